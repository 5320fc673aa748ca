//! Which commands the keyboard reaches, in each part of the window.

use egui::{Key, KeyboardShortcut, Modifiers};
use jamscope_engine::maze::Model;

use super::{
    Command, Heading, ListStep, MazeCommand, Pane, PathPurpose, Workspace, WorldCommand, WorldTool,
};
use crate::edit::{BrushShape, MazeChange, Mirror, RULE_KINDS, Tool};
use crate::views::Layer;
use crate::views::world::ZoomLevel;

/// A command's label and key.
pub(super) type Binding = (&'static str, Option<KeyboardShortcut>);
/// A heading of the help sheet, and its commands.
pub type Topic = (&'static str, Vec<Command>);

pub(super) fn plain(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::NONE, key))
}

pub(super) fn shift(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::SHIFT, key))
}

pub(super) fn control(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
}

pub(super) fn alt(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::ALT, key))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keymap {
    Maze(Model),
    World(Pane),
}

impl Keymap {
    pub fn topics(self) -> Vec<Topic> {
        use Command::*;
        let moves = [TogglePlay, StepBack, StepForward, SkipBack, SkipForward, ToStart, ToEnd];
        let pace = [Slower, Faster, ToggleLoop, LoopFromHere, LoopToHere];
        let mut topics = vec![
            ("Playback", moves.into_iter().chain(pace).collect()),
            (
                "File",
                vec![
                    ShowPalette,
                    NewMaze,
                    NewWorld,
                    Open,
                    OpenByPath,
                    ShowWelcome,
                    ReviseImport,
                    Reload,
                    Listen,
                    Save,
                    SaveAs,
                    Undo,
                    Redo,
                    Quit,
                ],
            ),
            ("Reports", vec![Export, CopyPicture, CopySummary, DrawArrow]),
        ];
        topics.extend(match self {
            Self::Maze(model) => maze_topics(model),
            Self::World(_) => world_topics(),
        });
        topics
    }

    /// The commands that have no key, each with its topic.
    pub fn keyless(self) -> Vec<(&'static str, Command)> {
        use Command::*;
        let own = match self {
            Self::Maze(_) => vec![
                ("File", Browse(PathPurpose::ExportReadings)),
                ("File", Browse(PathPurpose::ExportTravel)),
                ("File", Browse(PathPurpose::Recording)),
                ("File", Browse(PathPurpose::Underlay)),
                ("Edit", Resize),
                ("Edit", MazeChange::ClearAgents.into()),
                ("Edit", MazeChange::AddGroup.into()),
            ],
            Self::World(_) => {
                let building =
                    Command::ADD_MAP.into_iter().chain([WorldCommand::StartAtSelection.into()]);
                [("File", ExportTable)]
                    .into_iter()
                    .chain(building.map(|command| ("Build", command)))
                    .collect()
            }
        };
        [
            ("File", SaveByPath),
            ("File", StopListening),
            ("Reports", ExportPage),
            ("Reports", Browse(PathPurpose::CheckFolder)),
            ("Reports", ClearAnnotations),
            ("Help", ShowClients),
            ("Help", CopyDiagnostics),
            ("Help", RestartGraphics),
        ]
        .into_iter()
        .chain(own)
        .collect()
    }

    /// In order of precedence: the table takes over a few keys while it has the focus.
    pub fn commands(self) -> impl Iterator<Item = Command> {
        let moves = [WorldCommand::Row, WorldCommand::Page, WorldCommand::End];
        let table =
            moves.into_iter().flat_map(|command| ListStep::BOTH.map(command)).map(Command::World);
        let topics = self.topics().into_iter().flat_map(|(_, commands)| commands);
        table.filter(move |_| self == Self::World(Pane::Table)).chain(topics)
    }
}

fn maze_topics(model: Model) -> Vec<Topic> {
    use MazeCommand::*;
    fn all(commands: impl IntoIterator<Item = MazeCommand>) -> Vec<Command> {
        commands.into_iter().map(Command::Maze).collect()
    }
    let shapes = [BrushShape::Brush, BrushShape::Line, BrushShape::Rectangle, BrushShape::Fill]
        .map(ChooseShape);
    let view = vec![
        Fit.into(),
        Command::ZoomIn,
        Command::ZoomOut,
        ToggleFollow.into(),
        ToggleTopDown.into(),
        StepStorey(ListStep::Next).into(),
        StepStorey(ListStep::Previous).into(),
        Command::Deselect,
        Command::Show(Workspace::World),
        Command::ToggleTheme,
        Command::ToggleTimings,
        Command::ShowShortcuts,
    ];
    vec![
        (
            "Jams",
            all([StepJam(ListStep::Previous), StepJam(ListStep::Next), MazeCommand::find_fixes()]),
        ),
        (
            "Compare",
            all([TogglePin, ToggleSideBySide]
                .into_iter()
                .chain(Layer::of_pinned().map(ToggleLayer))),
        ),
        (
            "Drawing",
            all(shapes
                .into_iter()
                .chain([SwapInk, DeletePicked])
                .chain([Mirror::LeftRight, Mirror::TopBottom].map(MirrorArea))),
        ),
        ("Tools", all(Tool::of_model(model).iter().copied().map(ChooseTool))),
        (
            "Rules",
            all(RULE_KINDS.map(ChooseRule).into_iter().chain(Layer::of_rules().map(ToggleLayer))),
        ),
        ("View", view),
        (
            "Layers",
            all(Layer::of(model)
                .chain([Layer::Lint, Layer::TileArt])
                .chain(Layer::of_recordings())
                .map(ToggleLayer)),
        ),
    ]
}

fn world_topics() -> Vec<Topic> {
    use WorldCommand::*;
    let all = |groups: &[&[WorldCommand]], others: &[Command]| {
        groups.concat().into_iter().map(Command::World).chain(others.iter().cloned()).collect()
    };
    let tools = [WorldTool::Select, WorldTool::Walk].map(ChooseTool);
    let building = WorldTool::FOR_BUILDING.map(ChooseTool);
    let routes = [SetDestination, RouteFromSelection, ToUnusedPortal, ToLastLocation, FollowRoute];
    let (panes, both) =
        ([Pane::Table, Pane::Minimap].map(TogglePane), |command: fn(ListStep) -> _| {
            ListStep::BOTH.map(command)
        });
    let camera: [&[_]; 5] = [
        &ZoomLevel::ALL.map(Level),
        &[Fit, FitRoute, ToggleFollow, ToggleTopDown, FaceNorth],
        &both(Rotate),
        &both(Tilt),
        &Heading::ALL.map(Nudge),
    ];
    let maps = [Command::EnterMap, Command::Show(Workspace::Maze), Command::Deselect];
    vec![
        ("Explorer", all(&[&Heading::ALL.map(Walk), &[TakePortal, ToggleExploring], &tools], &[])),
        (
            "Navigation",
            all(&[&routes, &[Recalculate, ToggleGuidance, EndGuidance, TogglePin]], &[]),
        ),
        ("Maps", all(&[&both(StepMap), &both(StepRoom), &[Search, ViewOnMap], &panes], &maps)),
        (
            "Build",
            all(&[&[ToggleBuilding], &building, &both(ChangeFloor), &[DeleteSelection]], &[]),
        ),
        ("Camera", all(&camera, &[Command::ZoomIn, Command::ZoomOut])),
        (
            "View",
            all(
                &[&[ToggleFog, ToggleArt, SwitchColouring, ScoreJams, ToggleCheck, CountRoutes]],
                &[Command::ToggleTheme, Command::ShowShortcuts],
            ),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_command_has_a_label_and_a_shortcut_of_its_own() {
        let mazes = Model::ALL.iter().copied().map(Keymap::Maze);
        for keymap in mazes.chain([Keymap::World(Pane::MegaMap)]) {
            let mut taken = Vec::new();
            for command in keymap.commands() {
                let shortcut =
                    command.shortcut().unwrap_or_else(|| panic!("{command:?} has no key"));
                assert!(!taken.contains(&shortcut), "{command:?} clashes on {shortcut:?}");
                assert_ne!(command.label(), "", "{command:?}");
                taken.push(shortcut);
            }
        }
    }
}
