//! Everything that a designer can ask for. Menus, buttons, keys and the help sheet all speak this.

mod keys;
mod world;

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};
use glam::Vec2;
use jamscope_assets::Sample;
use jamscope_engine::{
    diagnosis::{Breakpoint, Jam},
    generate::Layout,
    grid::{Cell, Size},
    maze::{Choices, GroupId, Tick},
    recording::Columns,
    run::Limits,
    sim::AgentId,
    world::PortalId,
};
use keys::{Face, control, plain, shift};
pub use keys::{Keymap, Topic};
pub use world::{Heading, Jog, WorldCommand};

use crate::{
    preferences::PanelWidths,
    views::Layer,
    workbench::{
        Alteration, ExportOptions, PathPurpose, Pen, ProbeEnd, Shape, Speed, Tool, Workspace,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    NewMaze,
    /// With its seed.
    Create(Layout, Size, u64),
    Open,
    OpenByPath,
    OpenSample(Sample),
    ReviseImport,
    Choose(Choices),
    /// From the source, read as before or in another way.
    ReloadWalls(Option<Choices>),
    DismissSummary,
    ReviseColumns,
    SetColumns(Columns),
    CompareWithSimulation,
    Reload,
    Save,
    SaveAs,
    SaveByPath,
    Export,
    CopyPicture,
    CopySummary,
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

    /// The open prompt's answers.
    Confirm,
    Decline,
    Cancel,

    Undo,
    Redo,
    Alter(Alteration),
    ChooseTool(Tool),
    ChooseGroup(GroupId),
    /// A click in the view with the current tool, at a position in cells.
    UseTool(Vec2),
    /// A drag with it has begun at, or come to, this position.
    DragTool(Vec2),
    EndStroke,
    MoveProbe(ProbeEnd, Vec2),
    SetPen(Pen),
    ChooseShape(Shape),
    SwapInk,
    DeletePicked,
    Resize,

    TogglePin,
    ToggleSideBySide,
    /// Each of at most this many edits.
    FindFixes(usize),
    StopSearch,
    PreviewFix(Option<usize>),
    ApplyFix(usize),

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

    Select(AgentId),
    /// Selects an agent and brings it into view.
    Find(AgentId),
    Deselect,
    ToggleFollow,
    ShowJam(Jam),
    JogJam(Jog),
    ToggleBreakpoint(Breakpoint),
    ShowCell(Cell),

    Fit,
    ZoomIn,
    ZoomOut,
    /// Zooms by a factor about the middle of the view.
    Zoom(f32),
    /// Zooms by a factor, keeping still a point measured from the viewport's top left.
    ZoomAt(Vec2, f32),
    /// Drags the picture by this many points.
    Pan(Vec2),
    ResizeView(Vec2),
    ToggleLayer(Layer),
    ToggleTheme,
    ToggleTimings,
    ShowShortcuts,
    ShowWelcome,
    ShowPalette,
    SetPanelWidths(PanelWidths),

    Show(Workspace),
    /// Opens the world's selected map as a maze.
    EnterMap,
    /// Copies the open maze into the world, behind a portal.
    AttachMaze(PortalId),
    World(WorldCommand),
}

impl From<WorldCommand> for Command {
    fn from(command: WorldCommand) -> Self {
        Self::World(command)
    }
}

impl Command {
    pub fn find_fixes() -> Self {
        Self::FindFixes(Limits::default().edits)
    }

    pub fn label(&self) -> &'static str {
        self.face().0
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        self.face().1
    }

    fn face(&self) -> Face {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let control_shift = |key| with(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::NewMaze => ("New maze…", control(Key::N)),
            Self::Resize => ("Resize…", None),
            Self::ChooseShape(Shape::Brush) => ("Brush", shift(Key::B)),
            Self::ChooseShape(Shape::Line) => ("Line", shift(Key::L)),
            Self::ChooseShape(Shape::Rectangle) => ("Rectangle", shift(Key::R)),
            Self::ChooseShape(Shape::Fill) => ("Fill", shift(Key::F)),
            Self::SwapInk => ("Swap wall and floor", shift(Key::X)),
            Self::DeletePicked => ("Delete", plain(Key::Delete)),
            Self::TogglePin => ("Pin or unpin the run", shift(Key::P)),
            Self::ToggleSideBySide => ("Side by side", shift(Key::C)),
            Self::FindFixes(_) => ("Suggest fixes", shift(Key::S)),
            Self::Open => ("Open…", control(Key::O)),
            Self::OpenByPath => ("Open by path…", control(Key::L)),
            Self::OpenSample(sample) => (sample.title, None),
            Self::ReviseImport => ("Import options…", control(Key::I)),
            Self::ReloadWalls(_) => ("Take only the walls", None),
            Self::DismissSummary => ("Close the summary", None),
            Self::ReviseColumns => ("Columns…", None),
            Self::CompareWithSimulation => ("Compare with the simulation", None),
            Self::Reload => ("Reload", control(Key::R)),
            Self::Save => ("Save", control(Key::S)),
            Self::SaveAs => ("Save as…", control_shift(Key::S)),
            Self::SaveByPath => ("Save by path…", None),
            Self::Export => ("Export picture…", control(Key::E)),
            Self::CopyPicture => ("Copy picture", control_shift(Key::E)),
            Self::CopySummary => ("Copy summary", control(Key::M)),
            Self::DrawArrow => ("Draw an arrow", shift(Key::A)),
            Self::ClearAnnotations => ("Clear the note and arrows", None),
            Self::JogJam(Jog::Next) => ("Next jam", plain(Key::Period)),
            Self::JogJam(Jog::Previous) => ("Previous jam", plain(Key::Comma)),
            Self::ToggleBreakpoint(_) => ("Remove breakpoint", None),
            Self::Browse(
                purpose @ (PathPurpose::ExportReadings
                | PathPurpose::ExportTravel
                | PathPurpose::Recording
                | PathPurpose::Underlay),
            ) => (purpose.title(), None),
            Self::ExportTable => ("Export table…", None),
            Self::Quit => ("Quit", control(Key::Q)),
            Self::Browse(_) => ("Browse…", None),
            Self::Cancel => ("Cancel", None),
            Self::Undo => ("Undo", control(Key::Z)),
            Self::Redo => ("Redo", control_shift(Key::Z)),
            Self::Alter(alteration) => (alteration.label(), None),
            Self::ChooseTool(tool) => (tool.label(), tool_key(*tool)),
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
            Self::ToggleFollow => ("Follow agent", plain(Key::C)),
            Self::Fit => ("Fit maze", plain(Key::F)),
            Self::ZoomIn => ("Zoom in", plain(Key::Equals)),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus)),
            Self::ToggleLayer(layer) => (layer.title(), layer_key(*layer)),
            Self::ToggleTheme => ("Switch theme", plain(Key::T)),
            Self::ToggleTimings => ("Show timings", plain(Key::F12)),
            Self::ShowWelcome => ("Gallery and recent files…", control(Key::G)),
            Self::ShowPalette => ("Find a command…", control(Key::K)),
            Self::ShowShortcuts => ("Shortcuts", plain(Key::F1)),
            Self::Show(Workspace::Maze) => ("Switch to the maze", plain(Key::Backspace)),
            Self::Show(Workspace::World) => ("Switch to the world", plain(Key::Backspace)),
            Self::EnterMap => ("Open as maze", plain(Key::Enter)),
            Self::AttachMaze(_) => ("Attach the open maze", None),
            Self::World(command) => command.face(),
            // These carry a value, and the widget that supplies it has its own label.
            _ => ("", None),
        }
    }
}

fn tool_key(tool: Tool) -> Option<KeyboardShortcut> {
    plain(match tool {
        Tool::Move => return shift(Key::V),
        Tool::Region => return shift(Key::N),
        Tool::Paint => Key::B,
        Tool::Obstacle => Key::Y,
        Tool::Select => Key::V,
        Tool::Exit => Key::E,
        Tool::Agent => Key::A,
        Tool::Frozen => Key::Z,
        Tool::Spawner => Key::S,
        Tool::Door => Key::D,
        Tool::Line => Key::K,
        Tool::Box => Key::U,
        Tool::Probe => Key::Q,
        Tool::Target => Key::G,
    })
}

/// Layers of different models share a key where they play the same part.
fn layer_key(layer: Layer) -> Option<KeyboardShortcut> {
    plain(match layer {
        Layer::Ghosts => return shift(Key::G),
        Layer::Difference => return shift(Key::D),
        Layer::Agents => Key::Num1,
        Layer::Distance | Layer::Navmesh => Key::Num2,
        Layer::Flow | Layer::Paths => Key::Num3,
        Layer::Congestion | Layer::Pressure | Layer::PathStatus => Key::Num4,
        Layer::Waiting => Key::Num5,
        Layer::Reservations | Layer::WallField | Layer::Corridor => Key::Num6,
        Layer::Trails => Key::Num7,
        Layer::Detour | Layer::Pushes | Layer::Searched => Key::Num8,
        Layer::Jams => Key::Num9,
        Layer::Velocities | Layer::RawPath => Key::Num0,
        Layer::WallDistance | Layer::Outlines => Key::W,
        Layer::Contacts | Layer::CutOff => Key::X,
        Layer::Projections | Layer::Footprints => Key::P,
        Layer::Chains => Key::H,
        Layer::Margin => Key::M,
        Layer::Triangles => Key::N,
        Layer::Adjacency => Key::J,
        Layer::Regions => Key::R,
    })
}
