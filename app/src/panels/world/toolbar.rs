use egui::{Align, Layout, Ui};
use jamscope_world::Fog;
use lucide_icons::Icon;

use super::colour_menu;
use crate::command::WorldCommand::{self, *};
use crate::command::WorldTool;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, with_tooltip};
use crate::views::world::ZoomLevel;
use crate::workbench::WorldBench;

/// The room that the levels' names need, and then the scale's too.
const NAMED_LEVELS: f32 = 236.0;
const WITH_SCALE: f32 = 290.0;

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    let (look, tool) = (world.subject().look, world.tool());
    let switch = |icon, command: WorldCommand, is_on, help| {
        IconButton::new(icon, command).selected(is_on).help(help)
    };
    let on_left = [
        switch(
            Icon::MousePointer2,
            ChooseTool(WorldTool::Select),
            tool == WorldTool::Select,
            "A click selects a map or a room; a right click walks there.",
        ),
        switch(
            Icon::Footprints,
            ChooseTool(WorldTool::Walk),
            tool == WorldTool::Walk,
            "A click walks the explorer to a room, or through a portal. So do W, A, S and D.",
        ),
    ];
    let explore = switch(
        Icon::Telescope,
        ToggleExploring,
        world.is_exploring(),
        "The explorer heads for the nearest room or portal that it has not tried.",
    );
    let build = switch(
        Icon::Hammer,
        ToggleBuilding,
        tool.builds(),
        "Add and move maps, and place and link portals.",
    );
    let on_right = [
        IconButton::new(Icon::Maximize, Fit),
        switch(
            Icon::LocateFixed,
            ToggleFollow,
            world.is_following(),
            "Keeps the explorer in the middle.",
        ),
        switch(
            Icon::Grid2X2,
            ToggleTopDown,
            world.camera().tilt == 0.0,
            "Looks straight down. Right-drag to rotate and tilt.",
        ),
    ];
    let has_fog = world.subject().world.has_fog();
    let fog = switch(
        Icon::Eye,
        ToggleFog,
        look.fog == Fog::Lifted,
        "Shows every map that exists, explored or not.",
    );
    let art = switch(
        Icon::Image,
        ToggleArt,
        !look.hides_art,
        "From the Map level on, shows each map's tiles in place of its rooms and walls.",
    );
    let if_in_use = [has_fog.then_some(fog), world.has_art().then_some(art)];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        on_left
            .into_iter()
            .chain(has_fog.then_some(explore))
            .chain([build])
            .for_each(|button| button.show(ui, cx));
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            on_right.into_iter().for_each(|button| button.show(ui, cx));
            colour_menu::show(ui, world, cx);
            if_in_use.into_iter().flatten().for_each(|button| button.show(ui, cx));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| levels(ui, world, cx));
        });
    });
}

fn levels(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    let (zoom, room) = (world.camera().zoom, ui.available_width());
    for level in ZoomLevel::ALL {
        let name =
            if room < NAMED_LEVELS { (level as u8 + 1).to_string() } else { level.name().into() };
        let button = ui.selectable_label(level == ZoomLevel::nearest(zoom), name);
        let command = Level(level);
        if with_tooltip(
            button.accessible_name(format!("{} level", level.name())),
            &command,
            level.help(),
        )
        .clicked()
        {
            cx.emit(command);
        }
    }
    if room >= WITH_SCALE {
        ui.weak(format!(" 1:{}", describe::thousands(ZoomLevel::scale(zoom))));
    }
}
