//! What is under the pointer.

use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_world::{MapId, PortalId, RoomPlace};

use super::links::{shown_link, shown_portals, stub_end};
use super::visible::CORRIDOR_HEIGHT;
use super::{PlacedMap, Selection, VisibleMaps};

/// How far beside a small thing a click still hits it, in points.
const SLACK: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldHit {
    Map(MapId),
    Room(RoomPlace),
    Portal(PortalId),
}

impl WorldHit {
    pub fn selection(self) -> Selection {
        match self {
            Self::Map(map) => map.into(),
            Self::Portal(portal) => portal.into(),
            Self::Room(place) => place.into(),
        }
    }
}

/// A portal or room where those are drawn, or else the nearest map that covers the point.
pub fn pick(visible: &VisibleMaps, point: Vec2) -> Option<WorldHit> {
    let detailed = || visible.in_view().filter(|placed| placed.blend.rooms > 0.5);
    let portal = detailed().find_map(|placed| portal_at(visible, placed, point));
    let room = || detailed().find_map(|placed| room_at(visible, placed, point));
    let map = || {
        let reach = |placed: &PlacedMap| {
            let gap =
                visible.camera.to_plane(point, placed.middle.z).distance(placed.middle.truncate());
            gap / (placed.radius * (1.0 + 0.5 * placed.blend.shape))
                .max(SLACK / visible.camera.zoom)
        };
        let nearest = visible.in_view().min_by(|a, b| reach(a).total_cmp(&reach(b)));
        nearest.filter(|placed| reach(placed) <= 1.0).map(|placed| WorldHit::Map(placed.map))
    };
    portal.map(WorldHit::Portal).or_else(|| room().map(WorldHit::Room)).or_else(map)
}

/// The cell of a map on which a portal would be drawn at a point. It may lie outside the map.
pub fn cell_at(visible: &VisibleMaps, map: MapId, point: Vec2) -> Cell {
    let placed = visible.placed(map);
    let ground = visible.camera.to_plane(point, placed.origin.z + CORRIDOR_HEIGHT * placed.rise());
    Cell::containing(ground - placed.origin.truncate())
}

fn portal_at(visible: &VisibleMaps, placed: &PlacedMap, point: Vec2) -> Option<PortalId> {
    let is_near =
        |at| visible.camera.to_viewport(at).is_some_and(|spot| spot.distance(point) <= SLACK);
    shown_portals(visible, placed).find(|&portal| {
        is_near(visible.portal_spot(portal))
            || shown_link(visible, portal).is_none() && is_near(stub_end(visible, placed, portal))
    })
}

/// Follows the ray down from the highest roof, a cell at a time.
fn room_at(visible: &VisibleMaps, placed: &PlacedMap, point: Vec2) -> Option<RoomPlace> {
    let map = &visible.subject.world[placed.map];
    let highest = map.rooms().iter().map(|room| room.height).max()?;
    (0..=highest).rev().find_map(|height| {
        let ground =
            visible.camera.to_plane(point, placed.origin.z + height as f32 * placed.rise());
        let place =
            placed.map.room(map.room_at(Cell::containing(ground - placed.origin.truncate()))?);
        (visible.atlas.shows_room(place) && visible.subject.world[place].height >= height)
            .then_some(place)
    })
}
