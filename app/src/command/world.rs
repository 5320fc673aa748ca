//! What can be asked of a world.

use egui::Key;
use glam::Vec2;
use jamscope_engine::world::{Destination, Metric, Place, TableQuery};

use super::keys::{Face, alt, control, plain, shift};
use crate::{
    views::world::{Hit, Selection, ZoomLevel},
    workbench::{Pane, WorldTool},
};

/// A way on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Up,
    Left,
    Down,
    Right,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub fn vector(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X][self as usize]
    }
}

/// A way through a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jog {
    Previous,
    Next,
}

impl Jog {
    pub const BOTH: [Self; 2] = [Self::Previous, Self::Next];

    pub fn sign(self) -> i32 {
        if self == Self::Next { 1 } else { -1 }
    }

    /// An item's neighbour in a ring, or the ring's first if it lacks that item.
    pub fn from<T: Copy + PartialEq>(self, item: T, ring: &[T]) -> Option<T> {
        let beside = |index: usize| {
            (index + ring.len()).saturating_add_signed(self.sign() as isize) % ring.len()
        };
        ring.get(ring.iter().position(|&other| other == item).map_or(0, beside)).copied()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum WorldCommand {
    Walk(Heading),
    TakePortal,
    WalkTo(Hit),
    FollowRoute,
    ToggleExploring,
    ChooseTool(WorldTool),

    /// Navigates to the selection.
    SetDestination,
    NavigateTo(Destination),
    ToUnusedPortal,
    ToLastLocation,
    SetMetric(Metric),
    Recalculate,
    ToggleGuidance,
    EndGuidance,
    TogglePin,
    NamePin(Place, String),
    Activate,
    BackOut,

    Select(Option<Selection>),
    /// Selects something and brings it into view.
    Find(Selection),
    Search,
    SetQuery(TableQuery),
    Row(Jog),
    Page(Jog),
    End(Jog),
    JogMap(Jog),
    JogRoom(Jog),
    ViewOnMap,
    Focus(Pane),
    TogglePane(Pane),

    Fit,
    FitRoute,
    ToggleFollow,
    Level(ZoomLevel),
    /// About a point of the view, or else its middle.
    ZoomAt(Option<Vec2>, f32),
    Pan(Vec2),
    ResizeView(Vec2),
    Nudge(Heading),
    /// By radians of yaw and of tilt.
    Turn(Vec2),
    Rotate(Jog),
    Tilt(Jog),
    FaceNorth,
    ToggleTopDown,
    ToggleFog,
    SwitchColouring,
    /// Colours and sorts the maps by their jams.
    ScoreJams,
}

impl WorldCommand {
    pub(super) fn face(&self) -> Face {
        use {Heading::*, Jog::*};
        match self {
            Self::Walk(Up) => ("Walk up", plain(Key::W)),
            Self::Walk(Left) => ("Walk left", plain(Key::A)),
            Self::Walk(Down) => ("Walk down", plain(Key::S)),
            Self::Walk(Right) => ("Walk right", plain(Key::D)),
            Self::TakePortal => ("Take the portal", plain(Key::E)),
            Self::WalkTo(_) => ("Walk here", None),
            Self::FollowRoute => ("Follow the route", shift(Key::G)),
            Self::ToggleExploring => ("Explore", plain(Key::X)),
            Self::ChooseTool(WorldTool::Select) => ("Select", plain(Key::Q)),
            Self::ChooseTool(WorldTool::Walk) => ("Walk by clicks", plain(Key::Z)),
            Self::SetDestination => ("Set destination", plain(Key::G)),
            Self::ToUnusedPortal => ("To the nearest unused portal", plain(Key::N)),
            Self::ToLastLocation => ("To the last location", plain(Key::B)),
            Self::Recalculate => ("Recalculate", plain(Key::R)),
            Self::ToggleGuidance => ("Pause or resume guidance", plain(Key::P)),
            Self::EndGuidance => ("Exit navigation", shift(Key::P)),
            Self::TogglePin => ("Pin or unpin", plain(Key::M)),
            Self::Select(None) => ("Close the details", plain(Key::Escape)),
            Self::Row(Previous) => ("Row above", plain(Key::ArrowUp)),
            Self::Row(Next) => ("Row below", plain(Key::ArrowDown)),
            Self::Page(Previous) => ("Page above", plain(Key::PageUp)),
            Self::Page(Next) => ("Page below", plain(Key::PageDown)),
            Self::End(Previous) => ("First row", plain(Key::Home)),
            Self::End(Next) => ("Last row", plain(Key::End)),
            Self::JogMap(Previous) => ("Previous map", plain(Key::Comma)),
            Self::JogMap(Next) => ("Next map", plain(Key::Period)),
            Self::JogRoom(Previous) => ("Previous room", plain(Key::J)),
            Self::JogRoom(Next) => ("Next room", plain(Key::K)),
            Self::Search => ("Search maps", control(Key::F)),
            Self::ViewOnMap => ("View on map", plain(Key::V)),
            Self::TogglePane(Pane::Table) => ("Keys to the table", plain(Key::F2)),
            Self::TogglePane(Pane::Minimap) => ("Enlarge the minimap", plain(Key::F3)),
            Self::Fit => ("Fit everything", plain(Key::F)),
            Self::FitRoute => ("Fit route", shift(Key::F)),
            Self::ToggleFollow => ("Follow the explorer", plain(Key::C)),
            Self::Level(level) => {
                (level.name(), plain([Key::Num1, Key::Num2, Key::Num3, Key::Num4][*level as usize]))
            }
            Self::Nudge(Up) => ("Pan up", alt(Key::ArrowUp)),
            Self::Nudge(Left) => ("Pan left", alt(Key::ArrowLeft)),
            Self::Nudge(Down) => ("Pan down", alt(Key::ArrowDown)),
            Self::Nudge(Right) => ("Pan right", alt(Key::ArrowRight)),
            Self::Rotate(Previous) => ("Rotate left", plain(Key::OpenBracket)),
            Self::Rotate(Next) => ("Rotate right", plain(Key::CloseBracket)),
            Self::Tilt(Previous) => ("Tilt less", plain(Key::PageUp)),
            Self::Tilt(Next) => ("Tilt more", plain(Key::PageDown)),
            Self::FaceNorth => ("Face north", plain(Key::Num9)),
            Self::ToggleTopDown => ("Top-down", plain(Key::Num0)),
            Self::ToggleFog => ("Lift the fog", plain(Key::Y)),
            Self::SwitchColouring => ("Switch the colouring", plain(Key::U)),
            Self::ScoreJams => ("Score jams", shift(Key::J)),
            // These carry a value, and the widget that supplies it has its own label.
            _ => ("", None),
        }
    }
}
