//! The widgets. They read the workbench and emit commands, and change nothing themselves.

mod breakpoints;
mod cell_card;
mod chart;
mod column_dialog;
mod command_palette;
mod edit_marks;
mod export_form;
mod findings;
mod fixes;
mod import_dialog;
mod import_summary;
mod input;
mod inspector;
mod jam_list;
pub mod labels;
mod layer_list;
mod layout;
pub mod legend;
mod measure;
mod menu_bar;
mod mesh_panel;
mod path_dialog;
mod plotted;
mod probe_card;
mod prompts;
mod remarks;
mod screen;
mod scrubber;
mod setup;
mod shortcut_sheet;
mod size_form;
pub mod sketch;
mod source_panel;
mod thing_card;
mod thumbnail;
mod timings;
mod toolbar;
mod transport;
mod viewport;
mod waves;
mod welcome;
mod what_if;
mod widgets;
mod world;

pub use input::keys_and_drops;
pub use layout::Panels;

use crate::{command::Command, theme::Palette, views::Subject, workbench::Workbench};

/// What every panel reads, and where it puts what the designer asks for.
struct Desk<'a> {
    workbench: &'a Workbench,
    subject: &'a Subject,
    palette: &'static Palette,
    commands: &'a mut Vec<Command>,
}

impl Desk<'_> {
    fn emit(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    fn remember(&mut self, widths: crate::preferences::PanelWidths) {
        if widths != self.workbench.preferences().panels {
            self.emit(Command::SetPanelWidths(widths));
        }
    }

    fn padded(&self, x: i8, y: i8) -> egui::Frame {
        egui::Frame::new().fill(self.palette.panel).inner_margin(egui::Margin::symmetric(x, y))
    }
}
