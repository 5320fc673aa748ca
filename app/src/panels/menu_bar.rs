use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use jamscope_assets::{SAMPLES, WORLDS};
use jamscope_engine::maze::Model;
use lucide_icons::Icon;

use super::PanelContext;
use super::import::live_panel;
use super::widgets::{IconButton, section, segmented, shortcut_text};
use super::world::destinations;
use crate::command::{
    Command, Heading, ListStep, MazeCommand, Pane, PathPurpose, Workspace, WorldCommand,
};
use crate::describe;
use crate::edit::{MazeChange, Tool};
use crate::theme::{Theme, strong};
use crate::views::world::ZoomLevel;
use crate::workbench::{LinkState, WorldBench};

const WORKSPACES: [(Workspace, &str, &str); 2] = [
    (Workspace::Maze, "Maze", "One level and its crowd."),
    (Workspace::World, "World", "Many maps, joined by portals."),
];

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.menu_button("File", |ui| file_menu(ui, cx));
        ui.menu_button("Edit", |ui| edit_menu(ui, cx));
        ui.menu_button("View", |ui| view_menu(ui, cx));
        if let Some(world) = cx.workbench.world() {
            ui.menu_button("Navigate", |ui| navigate_menu(ui, world, cx));
        }
        ui.menu_button("Playback", |ui| playback_menu(ui, cx));
        ui.menu_button("Export", |ui| export_menu(ui, cx));
        ui.menu_button("Samples", |ui| samples_menu(ui, cx));
        ui.menu_button("Help", |ui| {
            items(ui, cx, [Command::ShowPalette, Command::ShowShortcuts, Command::ShowWelcome]);
            ui.separator();
            items(ui, cx, [Command::ShowClients, Command::CopyDiagnostics]);
            ui.weak(concat!("Jamscope ", env!("CARGO_PKG_VERSION")));
        });
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let icon = if cx.subject.look.theme == Theme::Dark { Icon::Sun } else { Icon::Moon };
            IconButton::new(icon, Command::ToggleTheme).show(ui, cx);
            IconButton::new(Icon::Camera, Command::Export).show(ui, cx);
            ui.separator();
            workspace_choice(ui, cx);
            ui.separator();
            live_panel::status(ui, cx);
            if cx.workbench.world().is_none() && cx.bench.maze().recording().is_some() {
                ui.label("Recording")
                    .on_hover_text("It plays in place of a model. Its placement is under Source.");
                ui.separator();
            } else if cx.workbench.world().is_none() {
                model_choice(ui, cx);
                ui.separator();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, cx));
        });
    });
}

fn switch_key(ui: &Ui) -> String {
    shortcut_text(ui, &Command::Show(Workspace::World)).unwrap_or_default()
}

fn workspace_choice(ui: &mut Ui, cx: &mut PanelContext) {
    let helps = WORKSPACES.map(|(.., help)| format!("{help} {} switches.", switch_key(ui)));
    let choices = [0, 1].map(|index| (WORKSPACES[index].0, WORKSPACES[index].1, &*helps[index]));
    cx.commands.extend(segmented(ui, cx.workbench.workspace(), &choices).map(Command::Show));
}

/// The bar fills from the right. The steering comes last, so that the models stay in place as it comes and goes.
fn model_choice(ui: &mut Ui, cx: &mut PanelContext) {
    let settings = cx.bench.maze().settings();
    let texts = |&model: &Model| {
        (
            model,
            describe::capitalised(model.name()),
            format!("Run the maze with {}.", model.summary()),
        )
    };
    let texts: Vec<_> = Model::ALL.iter().map(texts).collect();
    let choices: Vec<_> =
        texts.iter().map(|(model, label, help)| (*model, &**label, &**help)).collect();
    cx.commands.extend(
        segmented(ui, cx.bench.maze().settings().model, &choices).map(MazeChange::SetModel),
    );
    if settings.model.has_discs() {
        ui.separator();
        let chosen = segmented(ui, settings.steering, &describe::STEERINGS);
        cx.commands.extend(chosen.map(MazeChange::SetSteering));
    }
}

fn title(ui: &mut Ui, cx: &PanelContext) {
    let document = cx.workbench.info();
    let name = ui
        .scope(|ui| {
            ui.set_max_width(ui.available_width() / 2.0);
            ui.add(Label::new(strong(document.title())).truncate())
        })
        .inner;
    if let Some(path) = document.path() {
        name.on_hover_text(path.display().to_string());
    }
    let (size, owner) = (cx.bench.maze().size(), cx.workbench.owner());
    let mut notes = Vec::new();
    notes.extend(
        cx.workbench.world().is_none().then(|| format!("{} × {}", size.width(), size.height())),
    );
    notes.extend(
        owner.as_ref().map(|world| format!("in {}; {} returns", world.title(), switch_key(ui))),
    );
    notes.extend(owner.as_ref().unwrap_or(&document).is_unsaved.then(|| "unsaved".into()));
    let note = document.lesson().map_or(notes.join("  ·  "), str::to_owned);
    ui.add(Label::new(RichText::new(note).weak()).truncate());
}

fn item(ui: &mut Ui, cx: &mut PanelContext, command: Command) -> egui::Response {
    let document = cx.workbench.info();
    let enabled = match command {
        Command::Undo => document.can_undo,
        Command::ReviseImport => cx.workbench.imported_from().is_some(),
        Command::Redo => document.can_redo,
        Command::ClearAnnotations => !cx.workbench.annotations().is_empty(),
        Command::Browse(PathPurpose::ExportReadings) => {
            !cx.bench.maze().annotations().gauges().is_empty()
        }
        _ => true,
    };
    let keys = shortcut_text(ui, &command);
    let button = Button::new(command.label()).shortcut_text(keys.unwrap_or_default());
    let response = ui.add_enabled(enabled, button).accessible_name(command.label());
    if response.clicked() {
        cx.emit(command);
    }
    response
}

pub fn items(ui: &mut Ui, cx: &mut PanelContext, commands: impl IntoIterator<Item = Command>) {
    ui.set_min_width(210.0);
    ui.spacing_mut().button_padding.x = 7.0;
    commands.into_iter().for_each(|command| _ = item(ui, cx, command));
}

fn groups(ui: &mut Ui, cx: &mut PanelContext, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        items(ui, cx, group.iter().cloned());
    }
}

fn of_world(commands: &[WorldCommand]) -> Vec<Command> {
    commands.iter().cloned().map(Command::World).collect()
}

fn file_menu(ui: &mut Ui, cx: &mut PanelContext) {
    use Command::*;
    let overlays = [Browse(PathPurpose::Recording), Browse(PathPurpose::Underlay)];
    let overlays = if cx.workbench.world().is_some() { &[][..] } else { &overlays };
    groups(
        ui,
        cx,
        &[
            &[&[NewMaze, NewWorld, Open, OpenByPath, ReviseImport, Reload], overlays].concat(),
            &[if cx.workbench.live().state() == LinkState::Off { Listen } else { StopListening }],
            &[Save, SaveAs, SaveByPath],
            &[Quit],
        ],
    );
}

fn export_menu(ui: &mut Ui, cx: &mut PanelContext) {
    use Command::*;
    let tables = match cx.workbench.world() {
        Some(_) => vec![ExportTable],
        None => vec![Browse(PathPurpose::ExportReadings), Browse(PathPurpose::ExportTravel)],
    };
    let mut copies = vec![CopyPicture, CopySummary];
    copies.extend(cx.workbench.has_line().then_some(CopyLine));
    let files = [Export, ExportPage, Browse(PathPurpose::CheckFolder)];
    groups(ui, cx, &[&files, &copies, &[DrawArrow, ClearAnnotations], &tables]);
}

fn edit_menu(ui: &mut Ui, cx: &mut PanelContext) {
    use Command::*;
    if cx.workbench.world().is_some() {
        use WorldCommand::*;
        let building = of_world(&[ToggleBuilding, StartAtSelection, DeleteSelection]);
        groups(
            ui,
            cx,
            &[&[Undo, Redo], &Command::ADD_MAP, &building, &[TogglePin.into(), EnterMap]],
        );
    } else {
        let tools =
            Tool::of(cx.bench.maze()).iter().map(|&tool| MazeCommand::ChooseTool(tool).into());
        let others = [
            MazeCommand::DeletePicked.into(),
            MazeChange::ClearAgents.into(),
            Resize,
            MazeCommand::find_fixes().into(),
        ];
        groups(ui, cx, &[&[Undo, Redo], &Vec::from_iter(tools), &others]);
    }
}

fn view_menu(ui: &mut Ui, cx: &mut PanelContext) {
    if cx.workbench.world().is_some() {
        use WorldCommand::*;
        let framing = of_world(&[Fit, FitRoute, ToggleFollow, ToggleTopDown, FaceNorth]);
        let maps = of_world(&[
            StepMap(ListStep::Previous),
            StepMap(ListStep::Next),
            TogglePane(Pane::Minimap),
        ]);
        let art = cx.workbench.world().filter(|world| world.has_art()).map(|_| ToggleArt.into());
        let look = [ToggleFog.into(), SwitchColouring.into(), Command::ToggleTheme];
        let look = Vec::from_iter(art.into_iter().chain(look));
        let questions = of_world(&[ToggleCheck, CountRoutes, ScoreJams]);
        groups(
            ui,
            cx,
            &[&of_world(&ZoomLevel::ALL.map(Level)), &framing, &maps, &questions, &look],
        );
    } else {
        use MazeCommand::*;
        let storeys = [ToggleTopDown, StepStorey(ListStep::Next), StepStorey(ListStep::Previous)]
            .map(Command::from);
        let storeys = storeys.into_iter().filter(|_| cx.bench.stack().is_some());
        let framing = Vec::from_iter(
            [Fit.into(), Command::ZoomIn, Command::ZoomOut].into_iter().chain(storeys),
        );
        groups(
            ui,
            cx,
            &[
                &framing,
                &ListStep::BOTH.map(|step| StepJam(step).into()),
                &[TogglePin.into(), ToggleSideBySide.into()],
                &[ToggleFollow.into(), Command::Deselect],
                &[Command::ToggleTheme, Command::ToggleTimings],
            ],
        );
    }
}

fn navigate_menu(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    use WorldCommand::*;
    destinations(ui, world, cx);
    ui.separator();
    let guidance = of_world(&[FollowRoute, Recalculate, ToggleGuidance, EndGuidance]);
    groups(
        ui,
        cx,
        &[&guidance, &of_world(&Heading::ALL.map(Walk)), &of_world(&[TakePortal, ToggleExploring])],
    );
}

fn playback_menu(ui: &mut Ui, cx: &mut PanelContext) {
    use Command::*;
    let moves = [StepBack, StepForward, SkipBack, SkipForward, ToStart, ToEnd];
    groups(
        ui,
        cx,
        &[&[TogglePlay, Slower, Faster], &moves, &[ToggleLoop, LoopFromHere, LoopToHere]],
    );
}

fn samples_menu(ui: &mut Ui, cx: &mut PanelContext) {
    items(ui, cx, [Command::ShowWelcome]);
    for (title, samples) in [("Mazes", SAMPLES), ("Worlds", WORLDS)] {
        section(ui, title);
        for &sample in samples {
            item(ui, cx, Command::OpenSample(sample)).on_hover_text(sample.lesson);
        }
    }
}
