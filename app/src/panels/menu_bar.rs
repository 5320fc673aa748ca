use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use jamscope_assets::{SAMPLES, WORLDS};
use jamscope_engine::maze::Model;
use lucide_icons::Icon;

use super::{
    Desk,
    widgets::{IconButton, section, segmented, shortcut_text},
    world::destinations,
};
use crate::{
    command::{Command, Heading, Jog, WorldCommand},
    theme::{Theme, strong},
    views::world::ZoomLevel,
    workbench::{Alteration, Pane, PathPurpose, Tool, Workspace, WorldBench},
};

const MODELS: [(Model, &str, &str); 3] = [
    (Model::Grid, "Grid", "Run the maze with one agent a cell."),
    (Model::Horde, "Horde", "Run the maze with discs under crowd pressure."),
    (Model::Navmesh, "Navmesh", "Run the maze with agents that follow smoothed paths."),
];

const WORKSPACES: [(Workspace, &str, &str); 2] = [
    (Workspace::Maze, "Maze", "One level and its crowd. Backspace switches."),
    (Workspace::World, "World", "Many maps, joined by portals. Backspace switches."),
];

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.menu_button("File", |ui| file_menu(ui, desk));
        ui.menu_button("Edit", |ui| edit_menu(ui, desk));
        ui.menu_button("View", |ui| view_menu(ui, desk));
        if let Some(world) = desk.workbench.world() {
            ui.menu_button("Navigate", |ui| navigate_menu(ui, world, desk));
        }
        ui.menu_button("Playback", |ui| playback_menu(ui, desk));
        ui.menu_button("Samples", |ui| samples_menu(ui, desk));
        ui.menu_button("Help", |ui| {
            items(ui, desk, [Command::ShowPalette, Command::ShowShortcuts, Command::ShowWelcome]);
            ui.separator();
            ui.weak(concat!("Jamscope ", env!("CARGO_PKG_VERSION")));
        });
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let icon = if desk.subject.look.theme == Theme::Dark { Icon::Sun } else { Icon::Moon };
            IconButton::new(icon, Command::ToggleTheme).show(ui, desk);
            IconButton::new(Icon::Camera, Command::Export).show(ui, desk);
            ui.separator();
            desk.commands
                .extend(segmented(ui, desk.workbench.workspace(), &WORKSPACES).map(Command::Show));
            ui.separator();
            if desk.workbench.world().is_none() && desk.workbench.maze().recording().is_some() {
                ui.label("Recording")
                    .on_hover_text("It plays in place of a model. Its placement is under Source.");
                ui.separator();
            } else if desk.workbench.world().is_none() {
                let model = segmented(ui, desk.workbench.maze().settings().model, &MODELS);
                desk.commands
                    .extend(model.map(|model| Command::Alter(Alteration::SetModel(model))));
                ui.separator();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, desk));
        });
    });
}

fn title(ui: &mut Ui, desk: &Desk) {
    let document = desk.workbench.record();
    let name = ui
        .scope(|ui| {
            ui.set_max_width(ui.available_width() / 2.0);
            ui.add(Label::new(strong(document.title())).truncate())
        })
        .inner;
    if let Some(path) = document.path() {
        name.on_hover_text(path.display().to_string());
    }
    let (size, owner) = (desk.workbench.maze().size(), desk.workbench.owner());
    let mut notes = Vec::new();
    notes.extend(
        desk.workbench.world().is_none().then(|| format!("{} × {}", size.width(), size.height())),
    );
    notes.extend(owner.as_ref().map(|world| format!("in {}; Backspace returns", world.title())));
    notes.extend(owner.as_ref().unwrap_or(&document).is_unsaved.then(|| "unsaved".into()));
    let note = document.lesson().map_or(notes.join("  ·  "), str::to_owned);
    ui.add(Label::new(RichText::new(note).weak()).truncate());
}

fn item(ui: &mut Ui, desk: &mut Desk, command: Command) -> egui::Response {
    let document = desk.workbench.record();
    let enabled = match command {
        Command::Undo => document.can_undo,
        Command::ReviseImport => desk.workbench.imported_from().is_some(),
        Command::Redo => document.can_redo,
        Command::ClearAnnotations => !desk.workbench.annotations().is_empty(),
        Command::Browse(PathPurpose::ExportReadings) => !desk.workbench.maze().gauges().is_empty(),
        _ => true,
    };
    let keys = shortcut_text(ui, &command);
    let button = Button::new(command.label()).shortcut_text(keys.unwrap_or_default());
    let response = ui.add_enabled(enabled, button).accessible_name(command.label());
    if response.clicked() {
        desk.emit(command);
    }
    response
}

pub fn items(ui: &mut Ui, desk: &mut Desk, commands: impl IntoIterator<Item = Command>) {
    ui.set_min_width(210.0);
    ui.spacing_mut().button_padding.x = 7.0;
    commands.into_iter().for_each(|command| _ = item(ui, desk, command));
}

fn groups(ui: &mut Ui, desk: &mut Desk, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        items(ui, desk, group.iter().cloned());
    }
}

fn of_world(commands: &[WorldCommand]) -> Vec<Command> {
    commands.iter().cloned().map(Command::World).collect()
}

fn file_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    let tables = match desk.workbench.world() {
        Some(_) => vec![ExportTable],
        None => vec![
            Browse(PathPurpose::Recording),
            Browse(PathPurpose::Underlay),
            Browse(PathPurpose::ExportReadings),
            Browse(PathPurpose::ExportTravel),
        ],
    };
    let reports = [Export, CopyPicture, CopySummary, DrawArrow, ClearAnnotations];
    groups(
        ui,
        desk,
        &[
            &[NewMaze, Open, OpenByPath, ReviseImport, Reload],
            &[Save, SaveAs, SaveByPath],
            &reports,
            &tables,
            &[Quit],
        ],
    );
}

fn edit_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    if desk.workbench.world().is_some() {
        groups(ui, desk, &[&[Undo, Redo], &[WorldCommand::TogglePin.into(), EnterMap]]);
    } else {
        let tools: Vec<_> = Tool::of(desk.workbench.maze().settings().model)
            .iter()
            .copied()
            .map(ChooseTool)
            .collect();
        groups(
            ui,
            desk,
            &[
                &[Undo, Redo],
                &tools,
                &[DeletePicked, Alter(Alteration::ClearAgents), Resize, Command::find_fixes()],
            ],
        );
    }
}

fn view_menu(ui: &mut Ui, desk: &mut Desk) {
    if desk.workbench.world().is_some() {
        use WorldCommand::*;
        let framing = of_world(&[Fit, FitRoute, ToggleFollow, ToggleTopDown, FaceNorth]);
        let maps = of_world(&[JogMap(Jog::Previous), JogMap(Jog::Next), TogglePane(Pane::Minimap)]);
        let look =
            [ToggleFog.into(), SwitchColouring.into(), ScoreJams.into(), Command::ToggleTheme];
        groups(ui, desk, &[&of_world(&ZoomLevel::ALL.map(Level)), &framing, &maps, &look]);
    } else {
        use Command::*;
        groups(
            ui,
            desk,
            &[
                &[Fit, ZoomIn, ZoomOut],
                &Jog::BOTH.map(JogJam),
                &[TogglePin, ToggleSideBySide],
                &[ToggleFollow, Deselect],
                &[ToggleTheme, ToggleTimings],
            ],
        );
    }
}

fn navigate_menu(ui: &mut Ui, world: &WorldBench, desk: &mut Desk) {
    use WorldCommand::*;
    destinations(ui, world, desk);
    ui.separator();
    let guidance = of_world(&[FollowRoute, Recalculate, ToggleGuidance, EndGuidance]);
    groups(
        ui,
        desk,
        &[&guidance, &of_world(&Heading::ALL.map(Walk)), &of_world(&[TakePortal, ToggleExploring])],
    );
}

fn playback_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    let moves = [StepBack, StepForward, SkipBack, SkipForward, ToStart, ToEnd];
    groups(
        ui,
        desk,
        &[&[TogglePlay, Slower, Faster], &moves, &[ToggleLoop, LoopFromHere, LoopToHere]],
    );
}

fn samples_menu(ui: &mut Ui, desk: &mut Desk) {
    items(ui, desk, [Command::ShowWelcome]);
    for (title, samples) in [("Mazes", SAMPLES), ("Worlds", WORLDS)] {
        section(ui, title);
        for &sample in samples {
            item(ui, desk, Command::OpenSample(sample)).on_hover_text(sample.lesson);
        }
    }
}
