//! The second row of tools, which is there while a world is being built.

use egui::{Align, Layout, Ui};

use super::map_editor::name_field;
use crate::command::{Command, WorldCommand, WorldTool};
use crate::edit::WorldEdit;
use crate::panels::PanelContext;
use crate::panels::menu_bar::items;
use crate::panels::widgets::with_tooltip;
use crate::workbench::WorldBench;

const HELP: [&str; 3] = [
    "Drag a map or a portal. A map snaps to its neighbours' edges, unless Alt is held.",
    "Click to place a portal. Drag from a portal or a floor to another, to link them both ways.",
    "Drag from where it is taken to where it arrives.",
];

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let menu = ui.menu_button("Add map", |ui| items(ui, cx, Command::ADD_MAP));
        menu.response.on_hover_text("A copy is the world's own. A link follows its file.");
        ui.separator();
        for (tool, help) in WorldTool::FOR_BUILDING.into_iter().zip(HELP) {
            let command = Command::from(WorldCommand::ChooseTool(tool));
            let button = ui.selectable_label(world.tool() == tool, command.label());
            cx.commands.extend(with_tooltip(button, &command, help).clicked().then_some(command));
        }
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.set_max_width(ui.available_width().min(200.0));
            let name = name_field(ui, "World name", (), world.subject().world.name());
            cx.commands.extend(name.map(WorldEdit::RenameWorld));
        });
    });
}
