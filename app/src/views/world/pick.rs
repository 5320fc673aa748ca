//! What is under the pointer.

use glam::Vec2;
use jamscope_engine::{
    grid::Cell,
    world::{MapId, Place, PortalId},
};

use super::{
    Selection, Stage, Stand,
    links::{shown_link, shown_portals, stub_end},
};

/// How far beside a small thing a click still hits it, in points.
const SLACK: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Map(MapId),
    Room(Place),
    Portal(PortalId),
}

impl Hit {
    pub fn selection(self) -> Selection {
        match self {
            Self::Map(map) | Self::Portal(PortalId { map, .. }) => map.into(),
            Self::Room(place) => place.into(),
        }
    }
}

/// A portal or room where those are drawn, or else the nearest map that covers the point.
pub fn pick(stage: &Stage, point: Vec2) -> Option<Hit> {
    let detailed = || stage.in_view().filter(|stand| stand.blend.rooms > 0.5);
    let portal = detailed().find_map(|stand| portal_at(stage, stand, point));
    let room = || detailed().find_map(|stand| room_at(stage, stand, point));
    let map = || {
        let reach = |stand: &Stand| {
            let gap =
                stage.camera.to_plane(point, stand.middle.z).distance(stand.middle.truncate());
            gap / (stand.radius * (1.0 + 0.5 * stand.blend.shape)).max(SLACK / stage.camera.zoom)
        };
        let nearest = stage.in_view().min_by(|a, b| reach(a).total_cmp(&reach(b)));
        nearest.filter(|stand| reach(stand) <= 1.0).map(|stand| Hit::Map(stand.map))
    };
    portal.map(Hit::Portal).or_else(|| room().map(Hit::Room)).or_else(map)
}

fn portal_at(stage: &Stage, stand: &Stand, point: Vec2) -> Option<PortalId> {
    let is_near =
        |at| stage.camera.to_viewport(at).is_some_and(|spot| spot.distance(point) <= SLACK);
    shown_portals(stage, stand).find(|&portal| {
        is_near(stage.portal_spot(portal))
            || shown_link(stage, portal).is_none() && is_near(stub_end(stage, stand, portal))
    })
}

/// Follows the ray down from the highest roof, a cell at a time.
fn room_at(stage: &Stage, stand: &Stand, point: Vec2) -> Option<Place> {
    let map = &stage.subject.world[stand.map];
    let highest = map.rooms().iter().map(|room| room.height).max()?;
    (0..=highest).rev().find_map(|height| {
        let ground = stage.camera.to_plane(point, stand.origin.z + height as f32 * stand.rise());
        let place = stand
            .map
            .room(map.room_at(Cell::containing((ground - stand.origin.truncate()).into()))?);
        (stage.atlas.shows_room(place) && stage.subject.world[place].height >= height)
            .then_some(place)
    })
}
