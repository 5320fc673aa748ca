//! What can be asked of a world.

use egui::Key;
use glam::Vec2;
use jamscope_world::{Destination, Metric, PortalId, RoomPlace, TableQuery, Travel};

use super::ListStep;
use super::keys::{Binding, alt, control, plain, shift};
use crate::edit::WorldEdit;
use crate::views::world::{Colouring, Selection, WorldHit, ZoomLevel};

/// Where the keys and the gamepad act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    MegaMap,
    Table,
    /// The minimap, enlarged to take the mega map's place.
    Minimap,
    /// The keys above the table, by which a gamepad sorts, filters and searches.
    Keypad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeypadKey {
    Filter,
    Sort,
    Reverse,
    ScoreJams,
    Check,
    Letter(char),
    Backspace,
}

/// What a click on a map does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WorldTool {
    #[default]
    Select,
    Walk,
    /// It drags maps and portals.
    Move,
    /// It places portals, and links them both ways.
    Portal,
    OneWay,
}

impl WorldTool {
    pub const FOR_BUILDING: [Self; 3] = [Self::Move, Self::Portal, Self::OneWay];

    pub fn builds(self) -> bool {
        Self::FOR_BUILDING.contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snapping {
    On,
    Off,
}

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

#[derive(Clone, Debug, PartialEq)]
pub enum WorldCommand {
    Walk(Heading),
    TakePortal,
    WalkTo(WorldHit),
    FollowRoute,
    ToggleExploring,
    ChooseTool(WorldTool),

    ToggleBuilding,
    Edit(WorldEdit),
    /// These three carry a point of the view.
    PlacePortal(Vec2),
    Grab(Vec2),
    DragTo(Vec2, Snapping),
    Release,
    DeleteSelection,
    ChangeFloor(ListStep),
    StartAtSelection,
    AddBlankMap,
    DeclareTravel(Box<Travel>),

    ToggleCheck,
    CountRoutes,
    /// Asks what would happen if a portal were closed, or no longer does.
    ToggleClosed(PortalId),
    ReopenPortals,

    /// Navigates to the selection.
    SetDestination,
    NavigateTo(Destination),
    /// The next routes start in the selected map, and not at the explorer.
    RouteFromSelection,
    ToUnusedPortal,
    ToLastLocation,
    SetMetric(Metric),
    Recalculate,
    ToggleGuidance,
    EndGuidance,
    TogglePin,
    NamePin(RoomPlace, String),
    Unpin(RoomPlace),
    Activate,
    BackOut,

    Select(Option<Selection>),
    /// Selects something and brings it into view.
    Find(Selection),
    Search,
    SetQuery(TableQuery),
    MoveOnKeypad(Heading),
    Press(KeypadKey),
    Row(ListStep),
    Page(ListStep),
    End(ListStep),
    StepMap(ListStep),
    StepRoom(ListStep),
    ViewOnMap,
    Focus(Pane),
    TogglePane(Pane),

    Fit,
    FitRoute,
    ToggleFollow,
    Level(ZoomLevel),
    /// Zooms about a point of the view, or else its middle.
    ZoomAt(Option<Vec2>, f32),
    Pan(Vec2),
    ResizeView(Vec2),
    Nudge(Heading),
    /// Turns the camera by radians of yaw and of tilt.
    Turn(Vec2),
    Rotate(ListStep),
    Tilt(ListStep),
    FaceNorth,
    ToggleTopDown,
    ToggleFog,
    ToggleArt,
    SwitchColouring,
    ColourBy(Colouring),
    /// One of the world's properties, by its place among them.
    ColourByProperty(usize),
    /// Colours and sorts the maps by their jams.
    ScoreJams,
}

impl WorldCommand {
    pub(super) fn binding(&self) -> Binding {
        use Heading::*;
        use ListStep::*;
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
            Self::ChooseTool(WorldTool::Move) => ("Move", shift(Key::M)),
            Self::ChooseTool(WorldTool::Portal) => ("Portal", plain(Key::H)),
            Self::ChooseTool(WorldTool::OneWay) => ("One-way portal", shift(Key::H)),
            Self::ToggleBuilding => ("Build", shift(Key::B)),
            Self::Edit(edit) => (edit.label(), None),
            Self::DeleteSelection => ("Delete the selection", plain(Key::Delete)),
            Self::ChangeFloor(Next) => ("A floor up", shift(Key::PageUp)),
            Self::ChangeFloor(Previous) => ("A floor down", shift(Key::PageDown)),
            Self::AddBlankMap => ("Add a blank map", None),
            Self::StartAtSelection => ("Start here", None),
            Self::ToggleCheck => ("Check the world", shift(Key::C)),
            Self::CountRoutes => ("Colour by routes", shift(Key::R)),
            Self::ToggleClosed(_) => ("What if it were closed?", None),
            Self::ReopenPortals => ("Reopen the portals", None),
            Self::SetDestination => ("Set destination", plain(Key::G)),
            Self::RouteFromSelection => ("Route from here", shift(Key::O)),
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
            Self::StepMap(Previous) => ("Previous map", plain(Key::Comma)),
            Self::StepMap(Next) => ("Next map", plain(Key::Period)),
            Self::StepRoom(Previous) => ("Previous room", plain(Key::J)),
            Self::StepRoom(Next) => ("Next room", plain(Key::K)),
            Self::Search => ("Search maps", control(Key::F)),
            Self::ViewOnMap => ("View on map", plain(Key::V)),
            Self::TogglePane(Pane::Table) => ("Give the keyboard to the table", plain(Key::F2)),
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
            Self::ToggleArt => ("Tile art", shift(Key::E)),
            Self::SwitchColouring => ("Switch the colouring", plain(Key::U)),
            Self::ScoreJams => ("Score jams", shift(Key::J)),
            // These carry a value, and the widget that supplies it has its own label.
            _ => ("", None),
        }
    }
}
