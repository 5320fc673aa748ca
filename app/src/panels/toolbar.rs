//! The strip of tools beside the view, and the bar of their options above it.

use egui::{Align, ComboBox, Layout, Ui};
use lucide_icons::Icon;

use super::{
    Desk,
    widgets::{IconButton, segmented, text_button, whole_number},
};
use crate::{
    command::Command,
    describe,
    workbench::{Alteration, Ink, Pen, Shape, Timing, Tool},
};

pub const USUAL_SCATTER: usize = 200;
const INKS: [(Ink, &str, &str); 4] = [
    (Ink::Wall, "Wall", "Draw walls. They replace what stands there."),
    (Ink::Floor, "Floor", "Draw floor."),
    (Ink::Lock, "Lock", "Suggested fixes leave locked cells alone."),
    (Ink::Unlock, "Unlock", "Let suggested fixes change these cells again."),
];
const SHAPES: [(Shape, Icon); 4] = [
    (Shape::Brush, Icon::Brush),
    (Shape::Line, Icon::Slash),
    (Shape::Rectangle, Icon::Square),
    (Shape::Fill, Icon::PaintBucket),
];
const TIMINGS: [(Timing, &str, &str); 2] = [
    (Timing::Start, "From the start", "Changes the level itself."),
    (
        Timing::Playhead,
        "From now",
        "Makes timed edits at the playhead. Only the future is simulated again.",
    ),
];

pub fn strip(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::vertical()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            for &tool in Tool::of(desk.workbench.maze().settings().model) {
                if matches!(tool, Tool::Paint | Tool::Exit | Tool::Line | Tool::Probe) {
                    ui.add_space(7.0);
                }
                tool_button(ui, tool, desk);
            }
        });
}

fn tool_button(ui: &mut Ui, tool: Tool, desk: &mut Desk) {
    let icon = match tool {
        Tool::Select => Icon::MousePointer2,
        Tool::Move => Icon::Move,
        Tool::Paint => Icon::BrickWall,
        Tool::Obstacle => Icon::Pentagon,
        Tool::Door => Icon::DoorOpen,
        Tool::Region => Icon::Tag,
        Tool::Exit => Icon::LogOut,
        Tool::Agent => Icon::User,
        Tool::Frozen => Icon::Snowflake,
        Tool::Spawner => Icon::CirclePlus,
        Tool::Line => Icon::Ruler,
        Tool::Box => Icon::SquareDashed,
        Tool::Probe => Icon::Route,
        Tool::Target => Icon::Target,
    };
    IconButton::new(icon, Command::ChooseTool(tool))
        .help(tool.help())
        .selected(desk.workbench.tool() == tool)
        .show(ui, desk);
}

pub struct Toolbar {
    to_scatter: usize,
}

impl Default for Toolbar {
    fn default() -> Self {
        Self { to_scatter: USUAL_SCATTER }
    }
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            match desk.workbench.tool() {
                Tool::Paint | Tool::Move | Tool::Obstacle => pen(ui, desk),
                _ if desk.workbench.maze().recording().is_some() => {
                    _ = ui.weak("A recording plays in place of the maze's own crowd.")
                }
                _ => {
                    group_choice(ui, desk);
                    self.scatter(ui, desk);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                IconButton::new(Icon::Maximize, Command::Fit).show(ui, desk);
                if ui.available_width() > 100.0 {
                    IconButton::new(Icon::ZoomIn, Command::ZoomIn).show(ui, desk);
                    IconButton::new(Icon::ZoomOut, Command::ZoomOut).show(ui, desk);
                    IconButton::new(Icon::Pin, Command::TogglePin)
                        .help("Keeps this run, to compare changes with.")
                        .selected(desk.workbench.what_if().is_some())
                        .show(ui, desk);
                }
            });
        });
    }

    fn scatter(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let unit = if self.to_scatter == 1 { " agent" } else { " agents" };
        let count = whole_number(&mut self.to_scatter).range(1..=2_000_000).speed(5).suffix(unit);
        (ui.add_sized([112.0, 23.0], count).accessible_name("Agents to scatter"))
            .on_hover_text("How many agents to scatter. Drag, or click to type.");
        let command = Command::Alter(Alteration::Scatter(desk.subject.look.group, self.to_scatter));
        text_button(ui, desk, command, "Adds that many agents on free cells that reach an exit.");
    }
}

fn pen(ui: &mut Ui, desk: &mut Desk) {
    let old = desk.workbench.editor().pen;
    let mut pen: Pen = old;
    ui.spacing_mut().button_padding.x = 6.0;
    if desk.workbench.tool() == Tool::Paint {
        pen.ink = segmented(ui, pen.ink, &INKS).unwrap_or(pen.ink);
        ui.separator();
        for (shape, icon) in SHAPES {
            IconButton::new(icon, Command::ChooseShape(shape))
                .selected(pen.shape == shape)
                .show(ui, desk);
        }
        let width = whole_number(&mut pen.width).range(1..=64).speed(0.1).suffix(" wide");
        (ui.add_enabled(matches!(pen.shape, Shape::Brush | Shape::Line), width)
            .accessible_name("Brush width"))
        .on_hover_text("In cells.");
        ui.separator();
    }
    pen.timing = segmented(ui, pen.timing, &TIMINGS).unwrap_or(pen.timing);
    desk.commands.extend((pen != old).then_some(Command::SetPen(pen)));
}

fn group_choice(ui: &mut Ui, desk: &mut Desk) {
    let (maze, current) = (desk.workbench.maze(), desk.subject.look.group);
    let Some(group) = maze.group(current).ok().filter(|_| maze.groups().len() > 1) else { return };
    let choice = ComboBox::from_id_salt("group")
        .width(84.0)
        .truncate()
        .selected_text(describe::short(group.name()));
    let choice = ui.scope(|ui| {
        ui.set_max_width(96.0);
        choice.show_ui(ui, |ui| {
            for (id, group) in maze.groups_with_ids() {
                if ui.selectable_label(id == current, group.name()).clicked() {
                    desk.emit(Command::ChooseGroup(id));
                }
            }
        })
    });
    (choice.inner.response.accessible_name("Group"))
        .on_hover_text("The group that the tools place for, and whose fields the layers show.");
}
