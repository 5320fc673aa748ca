//! The widgets. They read the workbench and emit commands, and change nothing themselves.

mod diagnose;
mod edit;
mod fix;
mod help;
mod import;
mod inspect;
mod keyboard;
mod layout;
mod menu_bar;
mod open;
mod prompts;
mod screen;
mod share;
mod timeline;
mod viewport;
mod widgets;
mod world;

pub use keyboard::keys_and_drops;
pub use layout::Panels;

use crate::command::Command;
use crate::preferences::PanelWidths;
use crate::theme::Palette;
use crate::views::Subject;
use crate::workbench::{MazeBench, Workbench};

/// What every panel reads, and where it puts what the designer asks for.
struct PanelContext<'a> {
    workbench: &'a Workbench,
    /// The maze's bench, whichever workspace is in front.
    bench: &'a MazeBench,
    subject: &'a Subject,
    palette: &'static Palette,
    commands: Commands,
}

#[derive(Default)]
struct Commands(Vec<Command>);

impl Commands {
    fn extend(&mut self, commands: impl IntoIterator<Item = impl Into<Command>>) {
        self.0.extend(commands.into_iter().map(Into::into));
    }
}

impl PanelContext<'_> {
    fn emit(&mut self, command: impl Into<Command>) {
        self.commands.extend([command]);
    }

    fn remember(&mut self, widths: PanelWidths) {
        if widths != self.workbench.preferences().panels {
            self.emit(Command::SetPanelWidths(widths));
        }
    }

    fn padded(&self, x: i8, y: i8) -> egui::Frame {
        egui::Frame::new().fill(self.palette.panel).inner_margin(egui::Margin::symmetric(x, y))
    }
}
