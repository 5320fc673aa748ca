use egui::{Align, ComboBox, Layout, Ui};
use lucide_icons::Icon;

use super::{
    Desk,
    widgets::{IconButton, text_button, whole_number},
};
use crate::{
    command::Command,
    describe,
    workbench::{Alteration, Tool},
};

pub struct Toolbar {
    to_scatter: usize,
}

impl Default for Toolbar {
    fn default() -> Self {
        Self { to_scatter: 200 }
    }
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &tool in Tool::of(desk.workbench.maze().settings().model)
                .iter()
                .filter(|it| !matches!(it, Tool::Line | Tool::Box))
            {
                IconButton::new(tool_icon(tool), Command::ChooseTool(tool))
                    .help(tool.help())
                    .selected(desk.workbench.tool() == tool)
                    .show(ui, desk);
            }
            ui.separator();
            group_choice(ui, desk);
            self.scatter(ui, desk);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                IconButton::new(Icon::Maximize, Command::Fit).show(ui, desk);
                if ui.available_width() > 60.0 {
                    IconButton::new(Icon::ZoomIn, Command::ZoomIn).show(ui, desk);
                    IconButton::new(Icon::ZoomOut, Command::ZoomOut).show(ui, desk);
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

pub fn tool_icon(tool: Tool) -> Icon {
    match tool {
        Tool::Select => Icon::MousePointer2,
        Tool::Exit => Icon::LogOut,
        Tool::Agent => Icon::User,
        Tool::Frozen => Icon::Snowflake,
        Tool::Spawner => Icon::CirclePlus,
        Tool::Door => Icon::DoorOpen,
        Tool::Line => Icon::Ruler,
        Tool::Box => Icon::SquareDashed,
        Tool::Probe => Icon::Route,
        Tool::Target => Icon::Target,
    }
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
