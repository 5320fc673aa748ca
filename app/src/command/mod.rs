//! Everything that a designer can ask for. Menus, buttons, keys and the help sheet all speak this.

mod keys;
mod maze;
mod values;
mod world;

use std::path::PathBuf;
use std::sync::Arc;

use egui::os::OperatingSystem;
use egui::{ColorImage, Key, KeyboardShortcut, Modifiers};
use glam::Vec2;
use jamscope_assets::Sample;
use jamscope_engine::generate::Layout;
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{Choices, Tick};
use jamscope_engine::recording::Columns;
use jamscope_formats::MapTie;
use jamscope_world::PortalId;
use keys::{Binding, control, plain, shift};
pub use keys::{Keymap, Topic};
pub use maze::MazeCommand;
pub use values::{ListStep, PathPurpose, Speed, Workspace};
pub use world::{Heading, KeypadKey, Pane, Snapping, WorldCommand, WorldTool};

use crate::edit::{MazeChange, WorldEdit};
use crate::export::ExportOptions;
use crate::preferences::PanelWidths;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    NewMaze,
    NewWorld,
    /// Generates a maze from a seed.
    Create(Layout, Size, u64),
    Open,
    OpenByPath,
    OpenSample(Sample),
    ReviseImport,
    Choose(Choices),
    /// Takes the walls from the source, read as before or in another way.
    ReloadWalls(Option<Choices>),
    DismissSummary,
    ReviseColumns,
    SetColumns(Columns),
    Reload,
    Save,
    SaveAs,
    SaveByPath,
    Export,
    ExportPage,
    CopyPicture,
    CopySummary,
    CopyDiagnostics,
    CopyLine,
    CopyArea,
    /// Opens the file that this text names, or the Maze Defence line in it.
    Paste(String),
    /// Opens the report in a picture's pixels.
    PastePicture(Arc<ColorImage>),
    SetNote(String),
    /// Makes the next drag in the view an arrow.
    DrawArrow,
    AddArrow([Vec2; 2]),
    ClearAnnotations,
    ExportTable,
    Quit,
    /// Asks the system's file dialog for a path.
    Browse(PathPurpose),
    UsePath(PathPurpose, PathBuf),
    SetExportOptions(ExportOptions),

    Listen,
    StopListening,
    SetPort(u16),
    ShowTake(PathBuf),
    LayTakesTogether,
    ShowClients,

    /// The open prompt's answers.
    Confirm,
    Decline,
    Cancel,

    Undo,
    Redo,
    /// A drag or an entry is over, so the next change is a step of undo of its own.
    EndGesture,
    Resize,

    TogglePlay,
    StepBack,
    StepForward,
    SkipBack,
    SkipForward,
    ToStart,
    ToEnd,
    Seek(Tick),
    Slower,
    Faster,
    SetSpeed(Speed),
    ToggleLoop,
    LoopFromHere,
    LoopToHere,
    SetLoop(Tick, Tick),

    Deselect,

    ZoomIn,
    ZoomOut,
    /// Zooms by a factor about the middle of the view.
    Zoom(f32),
    /// Zooms by a factor, keeping still a point measured from the viewport's top left.
    ZoomAt(Vec2, f32),
    /// Drags the picture by this many points.
    Pan(Vec2),
    ResizeView(Vec2),
    ToggleTheme,
    ToggleTimings,
    RestartGraphics,
    ShowShortcuts,
    ShowWelcome,
    ShowPalette,
    SetPanelWidths(PanelWidths),

    Show(Workspace),
    /// Opens the world's selected map as a maze.
    EnterMap,
    /// Copies the open maze into the world, behind a portal.
    AttachMaze(PortalId),
    AddOpenMaze(MapTie),
    /// Opens the file that the world's selected map follows.
    OpenSource,
    Maze(MazeCommand),
    World(WorldCommand),
}

impl From<MazeCommand> for Command {
    fn from(command: MazeCommand) -> Self {
        Self::Maze(command)
    }
}

impl From<MazeChange> for Command {
    fn from(change: MazeChange) -> Self {
        Self::Maze(MazeCommand::Alter(change))
    }
}

impl From<WorldCommand> for Command {
    fn from(command: WorldCommand) -> Self {
        Self::World(command)
    }
}

impl From<WorldEdit> for Command {
    fn from(edit: WorldEdit) -> Self {
        Self::World(WorldCommand::Edit(edit))
    }
}

impl Command {
    /// The ways to add a map to a world.
    pub const ADD_MAP: [Self; 5] = [
        Self::World(WorldCommand::AddBlankMap),
        Self::Browse(PathPurpose::AddMap(MapTie::Copy)),
        Self::Browse(PathPurpose::AddMap(MapTie::Link)),
        Self::AddOpenMaze(MapTie::Copy),
        Self::AddOpenMaze(MapTie::Link),
    ];

    pub fn label(&self) -> &'static str {
        self.binding().0
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        self.binding().1
    }

    /// A Mac's delete key is Backspace, so there the workspaces switch as a browser goes back.
    pub fn shortcut_on(&self, system: OperatingSystem) -> Option<KeyboardShortcut> {
        match (self.shortcut()?, system) {
            (KeyboardShortcut { logical_key: Key::Delete, .. }, OperatingSystem::Mac) => {
                plain(Key::Backspace)
            }
            (KeyboardShortcut { logical_key: Key::Backspace, .. }, OperatingSystem::Mac) => {
                control(Key::OpenBracket)
            }
            (shortcut, _) => Some(shortcut),
        }
    }

    fn binding(&self) -> Binding {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let control_shift = |key| with(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::NewMaze => ("New maze…", control(Key::N)),
            Self::NewWorld => ("New world", control_shift(Key::N)),
            Self::Resize => ("Resize…", None),
            Self::Open => ("Open…", control(Key::O)),
            Self::OpenByPath => ("Open by path…", control(Key::L)),
            Self::OpenSample(sample) => (sample.title, None),
            Self::ReviseImport => ("Import options…", control(Key::I)),
            Self::ReloadWalls(_) => ("Import only the walls", None),
            Self::DismissSummary => ("Close the summary", None),
            Self::ReviseColumns => ("Columns…", None),
            Self::Listen => ("Listen for a game", control_shift(Key::L)),
            Self::StopListening => ("Stop listening", None),
            Self::LayTakesTogether => ("Combine the takes", None),
            Self::ShowClients => ("Connect a game…", None),
            Self::Reload => ("Reload", control(Key::R)),
            Self::Save => ("Save", control(Key::S)),
            Self::SaveAs => ("Save as…", control_shift(Key::S)),
            Self::SaveByPath => ("Save by path…", None),
            Self::Export => ("Export picture…", control(Key::E)),
            Self::ExportPage => ("Export web page…", None),
            Self::RestartGraphics => ("Restart the graphics", None),
            Self::CopyPicture => ("Copy picture", control_shift(Key::E)),
            Self::CopySummary => ("Copy summary", control(Key::M)),
            Self::CopyArea => ("Copy the area", control(Key::C)),
            Self::CopyLine => ("Copy Maze Defence line", control(Key::C)),
            Self::CopyDiagnostics => ("Copy diagnostics", None),
            Self::DrawArrow => ("Draw an arrow", shift(Key::A)),
            Self::ClearAnnotations => ("Clear the note and arrows", None),

            Self::Browse(
                purpose @ (PathPurpose::ExportReadings
                | PathPurpose::ExportTravel
                | PathPurpose::CheckFolder
                | PathPurpose::Recording
                | PathPurpose::AddMap(_)
                | PathPurpose::Underlay),
            ) => (purpose.title(), None),
            Self::ExportTable => ("Export table…", None),
            Self::Quit => ("Quit", control(Key::Q)),
            Self::Browse(_) => ("Browse…", None),
            Self::Cancel => ("Cancel", None),
            Self::Undo => ("Undo", control(Key::Z)),
            Self::Redo => ("Redo", control_shift(Key::Z)),
            Self::TogglePlay => ("Play or pause", plain(Key::Space)),
            Self::StepBack => ("Step back", plain(Key::ArrowLeft)),
            Self::StepForward => ("Step forward", plain(Key::ArrowRight)),
            Self::SkipBack => ("Ten ticks back", shift(Key::ArrowLeft)),
            Self::SkipForward => ("Ten ticks forward", shift(Key::ArrowRight)),
            Self::ToStart => ("Go to start", plain(Key::Home)),
            Self::ToEnd => ("Go to end", plain(Key::End)),
            Self::Slower => ("Slower", plain(Key::ArrowDown)),
            Self::Faster => ("Faster", plain(Key::ArrowUp)),
            Self::ToggleLoop => ("Loop", plain(Key::L)),
            Self::LoopFromHere => ("Loop from here", plain(Key::I)),
            Self::LoopToHere => ("Loop to here", plain(Key::O)),
            Self::Deselect => ("Deselect", plain(Key::Escape)),
            Self::ZoomIn => ("Zoom in", plain(Key::Equals)),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus)),
            Self::ToggleTheme => ("Switch theme", plain(Key::T)),
            Self::ToggleTimings => ("Show timings", plain(Key::F12)),
            Self::ShowWelcome => ("Gallery and recent files…", control(Key::G)),
            Self::ShowPalette => ("Find a command…", control(Key::K)),
            Self::ShowShortcuts => ("Shortcuts", plain(Key::F1)),
            Self::Show(Workspace::Maze) => ("Switch to the maze", plain(Key::Backspace)),
            Self::Show(Workspace::World) => ("Switch to the world", plain(Key::Backspace)),
            Self::EnterMap => ("Open as maze", plain(Key::Enter)),
            Self::AttachMaze(_) => ("Attach the open maze", None),
            Self::AddOpenMaze(MapTie::Copy) => ("Add a copy of the open maze", None),
            Self::AddOpenMaze(MapTie::Link) => ("Add a link to the open maze", None),
            Self::OpenSource => ("Open its file", None),
            Self::Maze(command) => command.binding(),
            Self::World(command) => command.binding(),
            // These carry a value, and the widget that supplies it has its own label.
            _ => ("", None),
        }
    }
}
