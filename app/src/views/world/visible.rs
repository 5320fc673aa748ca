//! The maps that a camera sees, and where everything in them stands at the present detail.

use glam::{Vec2, Vec3};
use jamscope_engine::geometry::{Cell, Rect};
use jamscope_world::{Atlas, MapId, PortalId, RoomPlace, Step, World};

use super::{Blend, WorldSubject};
use crate::render::relief::Orbit;

const MOST_OUTLINED: usize = 1000;

/// The height from one floor of a world to the next, in cells.
const STOREY: f32 = 30.0;
pub(super) const CORRIDOR_HEIGHT: f32 = 1.2;
/// Beyond a map's own bounds, what belongs to it can reach this far: its glow, stubs and links.
const REACH: f32 = 60.0;
const ARC_PIECES: u32 = 10;

/// Which maps a picture is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    World,
    /// The minimap, which never shows less than rooms.
    One(MapId),
}

/// One map's place in a picture.
#[derive(Clone, Copy, Debug)]
pub struct PlacedMap {
    pub map: MapId,
    /// Its top-left corner.
    pub origin: Vec3,
    /// The middle and radius of as much of it as is known.
    pub middle: Vec3,
    pub radius: f32,
    pub blend: Blend,
    /// Whether its tile art stands for its rooms, which then lie flat.
    pub shows_art: bool,
}

impl PlacedMap {
    /// Where something in the map is drawn. From afar, all of it is drawn at the middle.
    pub fn spot(&self, cell: Cell, height: f32) -> Vec3 {
        let near = self.origin + cell.centre().extend(height * self.rise());
        self.middle.lerp(near, self.blend.shape)
    }

    /// The share of their height that rooms have: they grow out of the shape, and sink to floors.
    pub fn rise(&self) -> f32 {
        if self.shows_art { 0.0 } else { self.blend.rooms * (1.0 - self.blend.cells) }
    }
}

pub struct VisibleMaps<'a> {
    pub subject: &'a WorldSubject,
    pub atlas: Atlas<'a>,
    pub camera: Orbit,
    pub scope: Scope,
    /// 0 at the region level, and 1 more for each closer one.
    pub detail: f32,
    /// The maps in view, in the order of their ids.
    pub placed_maps: Vec<PlacedMap>,
}

impl<'a> VisibleMaps<'a> {
    /// `detail_drop` is how many levels coarser than its zoom the picture is drawn.
    pub fn new(subject: &'a WorldSubject, camera: Orbit, scope: Scope, detail_drop: f32) -> Self {
        let (atlas, detail) = (subject.atlas(), camera.zoom.log2() - detail_drop);
        let mut visible = Self { subject, atlas, camera, scope, detail, placed_maps: Vec::new() };
        let candidates = match scope {
            Scope::World => subject.world.maps_near(visible_cells(&subject.world, camera)),
            Scope::One(map) => {
                visible.detail = detail.max(2.3);
                vec![map]
            }
        };
        let shown = candidates.into_iter().filter(|&map| atlas.shows_map(map));
        visible.placed_maps = shown.map(|map| visible.work_out(map)).collect();
        visible
    }

    /// The maps that may themselves be in the picture.
    pub fn in_view(&self) -> impl Iterator<Item = &PlacedMap> {
        self.placed_maps.iter().filter(|placed| {
            // Art covers all of a map, however little of it is floor.
            let map = &self.subject.world[placed.map];
            let of_art = map.source().art.as_ref().map_or(0.0, |_| {
                let (middle, far_corner) =
                    ((placed.middle - placed.origin).truncate(), corners(Rect::of(map.size()))[1]);
                middle.max(far_corner - middle).length()
            });
            self.camera.sees(placed.middle, of_art.max(placed.radius * 1.8 + REACH / 4.0))
        })
    }

    pub fn includes(&self, map: MapId) -> bool {
        self.scope == Scope::World || self.scope == Scope::One(map)
    }

    pub fn is_staged(&self, map: MapId) -> bool {
        self.placed_maps.binary_search_by_key(&map, |placed| placed.map).is_ok()
    }

    pub fn placed(&self, map: MapId) -> PlacedMap {
        let index = self.placed_maps.binary_search_by_key(&map, |placed| placed.map);
        index.map_or_else(|_| self.work_out(map), |index| self.placed_maps[index])
    }

    fn work_out(&self, map: MapId) -> PlacedMap {
        let origin = origin(&self.subject.world, map);
        let [min, max] = corners(known_bounds(self.atlas, map));
        let middle = origin + min.midpoint(max).extend(0.0);
        let mut blend = Blend::at(self.detail, self.camera.depth(middle));
        // A designer knows their own maps by their outlines, and there are seldom too many to draw.
        if self.subject.world.is_authored() && self.subject.world.maps().len() <= MOST_OUTLINED {
            blend.shape = 1.0;
        }
        let radius = ((max - min).element_sum() * 0.23).max((max - min).max_element() * 0.4);
        let shows_art = blend.rooms > 0.0
            && self.subject.art.bitmap_of(&self.subject.world[map]).is_some()
            && self.subject.may_show_art_of(map);
        PlacedMap { map, origin, middle, radius: radius.max(7.0), blend, shows_art }
    }

    /// The point on top of a room, at its anchor.
    pub fn room_spot(&self, place: RoomPlace) -> Vec3 {
        let room = &self.subject.world[place];
        self.placed(place.map).spot(room.anchor, room.height as f32)
    }

    pub fn portal_spot(&self, portal: PortalId) -> Vec3 {
        self.placed(portal.map).spot(self.subject.world[portal].area.middle(), CORRIDOR_HEIGHT)
    }

    /// The way that a portal faces.
    pub fn facing(&self, portal: PortalId) -> Vec3 {
        let [x, y] = self.subject.world[portal].side.vector();
        Vec3::new(x as f32, y as f32, 0.0).normalize()
    }

    /// The line between two linked portals: straight from afar, and an arch from close by.
    pub fn arc(&self, ends: [PortalId; 2]) -> Vec<Vec3> {
        let [from, to] = ends.map(|portal| self.portal_spot(portal));
        let nearness = ends.iter().map(|end| self.placed(end.map).blend.shape).fold(0.0, f32::max);
        let pieces = if nearness > 0.0 { ARC_PIECES } else { 1 };
        let arch = Vec3::Z * from.distance(to).min(2.0 * REACH) * 0.5 * nearness;
        let point = |share: f32| from.lerp(to, share) + arch * share * (1.0 - share);
        (0..=pieces).map(|piece| point(piece as f32 / pieces as f32)).collect()
    }

    /// The line that a step follows, from one room's anchor to the next's.
    pub fn trail(&self, from: RoomPlace, step: Step, to: RoomPlace) -> Vec<Vec3> {
        let world = &self.subject.world;
        let link = match step {
            Step::Portal(index) => {
                let portal = from.map.portal(index);
                world[portal].link.map(|link| [portal, link])
            }
            _ => None,
        };
        let back = link.map_or(Step::Room(from.room), |ends| Step::Portal(ends[1].index));
        let mut trail = self.way_out(from, step);
        if self.includes(from.map) && self.includes(to.map) {
            trail.extend(link.into_iter().flat_map(|ends| self.arc(ends)));
        } else if self.includes(to.map) {
            trail.clear();
        }
        if self.includes(to.map) {
            trail.extend(self.way_out(to, back).into_iter().rev());
        }
        trail.dedup();
        trail
    }

    /// Over a room from its anchor, and down to where a step leaves it.
    pub fn way_out(&self, place: RoomPlace, step: Step) -> Vec<Vec3> {
        let (room, placed) = (&self.subject.world[place], self.placed(place.map));
        let path = room.passage(step).map_or(std::slice::from_ref(&room.anchor), |way| &way.path);
        let spot = |&cell: &Cell| {
            let is_in_corridor = room.corridors.iter().any(|corridor| corridor.contains(cell));
            placed.spot(cell, if is_in_corridor { CORRIDOR_HEIGHT } else { room.height as f32 })
        };
        path.iter().map(spot).collect()
    }
}

pub(super) fn corners(rect: Rect) -> [Vec2; 2] {
    [rect.min, rect.max].map(|cell| Vec2::new(cell.x as f32, cell.y as f32))
}

fn origin(world: &World, map: MapId) -> Vec3 {
    corners(world.bounds(map))[0].extend(world[map].floor() as f32 * STOREY)
}

pub(super) fn on_ground(world: &World, map: MapId, cell: Cell) -> Vec3 {
    origin(world, map) + cell.centre().extend(0.0)
}

/// The bounds of a map's rooms that may be shown, so that even its size gives nothing away.
fn known_bounds(atlas: Atlas, map: MapId) -> Rect {
    let rooms =
        atlas.world()[map].rooms_with_ids().filter(|(id, _)| atlas.shows_room(map.room(*id)));
    let halls = rooms.flat_map(|(_, room)| room.halls.iter().copied());
    halls.reduce(Rect::union).unwrap_or(Rect::of(atlas.world()[map].size()))
}

/// The corners of as much of a map as is known, for a camera to frame.
pub fn outline_of(atlas: Atlas, map: MapId) -> [Vec3; 4] {
    let [min, max] = corners(known_bounds(atlas, map).grown(3));
    [min, max, min.with_y(max.y), max.with_y(min.y)]
        .map(|corner| origin(atlas.world(), map) + corner.extend(0.0))
}

pub fn middle_of(atlas: Atlas, map: MapId) -> Vec3 {
    outline_of(atlas, map).into_iter().sum::<Vec3>() / 4.0
}

fn visible_cells(world: &World, camera: Orbit) -> Rect {
    /// Beyond every map, and well within what a cell can hold.
    const LIMIT: f32 = 4e6;
    let (lowest, highest) = world.floors();
    let area = camera.visible([lowest as f32 * STOREY, (highest as f32 + 0.5) * STOREY]);
    let cell = |at: Vec2| Cell::containing(at.clamp(Vec2::splat(-LIMIT), Vec2::splat(LIMIT)));
    Rect { min: cell(area.min), max: cell(area.max + 1.0) }
}
