//! What can be asked of a maze.

use egui::Key;
use glam::Vec2;
use jamscope_engine::diagnosis::Jam;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{FeatureKind, GroupId};
use jamscope_engine::run::SearchLimits;
use jamscope_engine::sim::AgentId;

use super::ListStep;
use super::keys::{Binding, alt, control, plain, shift};
use crate::edit::{BrushShape, MazeChange, Mirror, Pen, Tool};
use crate::sweep::Sweep;
use crate::views::{Layer, ProbeEnd};

#[derive(Clone, Debug, PartialEq)]
pub enum MazeCommand {
    Alter(MazeChange),
    ChooseTool(Tool),
    ChooseGroup(GroupId),
    /// A click in the view with the current tool, at a position in cells.
    UseTool(Vec2),
    /// A drag with it has begun at, or come to, this position.
    DragTool(Vec2),
    EndStroke,
    MoveProbe(ProbeEnd, Vec2),
    SetPen(Pen),
    ChooseShape(BrushShape),
    SwapInk,
    DeletePicked,
    ChooseRule(FeatureKind),
    /// The cell under the pointer, for the tools that show what a click would do.
    Hover(Option<Cell>),
    /// What was copied follows the pointer until a click places it.
    PasteArea,
    MirrorArea(Mirror),

    TogglePin,
    ToggleSideBySide,
    CompareWithSimulation,
    /// Searches for fixes of at most this many edits each.
    FindFixes(usize),
    StopSearch,
    PreviewFix(Option<usize>),
    ApplyFix(usize),
    StartSweep(Sweep),
    StopSweep,
    /// Gives the maze the settings and the seed of one of the sweep's runs.
    OpenTrial(usize),

    Select(AgentId),
    /// Selects an agent and brings it into view.
    Find(AgentId),
    ToggleFollow,
    ShowJam(Box<Jam>),
    ShowPinnedJam(Box<Jam>),
    /// Stops showing several takes together.
    PartTakes,
    StepJam(ListStep),
    ShowCell(Cell),
    Fit,
    /// On a level with height: between 3D and the view from above.
    ToggleTopDown,
    /// Puts the storey above or below in focus.
    StepStorey(ListStep),
    /// Adds radians of yaw and of tilt.
    Turn(Vec2),
    ToggleLayer(Layer),
    /// In percent.
    SetOpacity(Layer, u8),
    /// Shows or hides one category of a game's drawings.
    ToggleCategory(usize),
    BackOut,
    /// Zooms about a point of the view, or else its middle.
    ZoomAt(Option<Vec2>, f32),
    Pan(Vec2),
    ResizeView(Vec2),
}

impl MazeCommand {
    pub fn find_fixes() -> Self {
        Self::FindFixes(SearchLimits::default().remedies)
    }

    pub fn label(&self) -> &'static str {
        self.binding().0
    }

    pub(super) fn binding(&self) -> Binding {
        match self {
            Self::Alter(change) => (change.label(), None),
            Self::ChooseTool(tool) => (tool.label(), tool_key(*tool)),
            Self::ChooseShape(BrushShape::Brush) => ("Brush", shift(Key::B)),
            Self::ChooseShape(BrushShape::Line) => ("Line", shift(Key::L)),
            Self::ChooseShape(BrushShape::Rectangle) => ("Rectangle", shift(Key::R)),
            Self::ChooseShape(BrushShape::Fill) => ("Fill", shift(Key::F)),
            Self::SwapInk => ("Swap wall and floor", shift(Key::X)),
            Self::DeletePicked => ("Delete", plain(Key::Delete)),
            Self::ChooseRule(FeatureKind::Tower) => ("Tower", alt(Key::T)),
            Self::ChooseRule(FeatureKind::Zone) => ("Zone", alt(Key::Z)),
            Self::ChooseRule(FeatureKind::Checkpoint) => ("Checkpoint", alt(Key::C)),
            Self::ChooseRule(FeatureKind::Link) => ("Link", alt(Key::L)),
            Self::ChooseRule(FeatureKind::Barricade) => ("Barricade", alt(Key::B)),
            Self::ChooseRule(FeatureKind::Target) => ("Moving target", alt(Key::M)),
            Self::PasteArea => ("Paste the area", control(Key::V)),
            Self::MirrorArea(Mirror::LeftRight) => ("Mirror left to right", alt(Key::X)),
            Self::MirrorArea(Mirror::TopBottom) => ("Mirror top to bottom", alt(Key::Y)),
            Self::StartSweep(_) => ("Run the sweep", None),
            Self::StopSweep => ("Stop the sweep", None),
            Self::PartTakes => ("Show this take alone", None),
            Self::TogglePin => ("Pin or unpin the run", shift(Key::P)),
            Self::ToggleSideBySide => ("Side by side", shift(Key::C)),
            Self::CompareWithSimulation => ("Compare with the simulation", None),
            Self::FindFixes(_) => ("Suggest fixes", shift(Key::S)),
            Self::ToggleFollow => ("Follow agent", plain(Key::C)),
            Self::StepJam(ListStep::Next) => ("Next jam", plain(Key::Period)),
            Self::StepJam(ListStep::Previous) => ("Previous jam", plain(Key::Comma)),
            Self::ToggleTopDown => ("3D or top-down", plain(Key::F3)),
            Self::StepStorey(ListStep::Next) => ("A storey up", plain(Key::PageUp)),
            Self::StepStorey(ListStep::Previous) => ("A storey down", plain(Key::PageDown)),
            Self::Fit => ("Fit maze", plain(Key::F)),
            Self::ToggleLayer(layer) => (layer.title(), Some(layer.shortcut())),
            // These carry a value, and the widget that supplies it has its own label.
            _ => ("", None),
        }
    }
}

fn tool_key(tool: Tool) -> Option<egui::KeyboardShortcut> {
    plain(match tool {
        Tool::Move => return shift(Key::V),
        Tool::Region => return shift(Key::N),
        Tool::Area => return shift(Key::J),
        Tool::Rule => return shift(Key::O),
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
