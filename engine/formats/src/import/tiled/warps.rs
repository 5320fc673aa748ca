//! Objects that send a walker to another map, as portals.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;
use jamscope_engine::geometry::{Cell, Direction, Grid, Rect};
use jamscope_engine::maze::{Role, Tile, WarpProperties};
use jamscope_world::PortalDirection;

use super::library::Completed;
use crate::import::job::ImportJob;
use crate::import::level::ImportedLevel;
use crate::import::world_builder::{End, LevelLink, LooseEnd, Placed, floor_near};

/// Two warps are one doorway if each lands within this many steps of the other.
const DOORWAY: u32 = 8;
const MOST_WARPS: usize = 1000;

/// Where an object leads: a map by its file's name, and a position in that map's cells.
#[derive(Clone)]
pub struct WarpTarget {
    map: String,
    at: Option<DVec2>,
}

/// A level's warps, and what it takes to land in it.
pub struct Warps {
    warps: Vec<Warp>,
    origin: DVec2,
    units_per_cell: DVec2,
}

struct Warp {
    kind: String,
    area: Rect,
    target: WarpTarget,
}

/// A way from one map to another.
#[derive(Clone, Copy)]
struct WarpTrip {
    from: End,
    to: End,
}

impl WarpTarget {
    pub fn of(object: &Completed, names: &WarpProperties) -> Option<Self> {
        let map = object.property(&names.map)?.trim().rsplit(['/', '\\']).next()?;
        let map =
            [".tmx", ".tmj", ".json"].iter().find_map(|end| map.strip_suffix(end)).unwrap_or(map);
        let [x, y] =
            [&names.x, &names.y].map(|name| object.property(name)?.trim().parse::<f64>().ok());
        let at = x.zip(y).map(DVec2::from).filter(|at| at.is_finite());
        (!map.is_empty()).then(|| Self { map: map.into(), at })
    }
}

impl Warps {
    pub fn of(level: &ImportedLevel, job: &mut ImportJob) -> Self {
        let size = level.tiles.size();
        let mut warps: Vec<_> = level
            .things
            .iter()
            .filter_map(|thing| {
                let (target, (_, kind)) = (thing.target.clone()?, thing.role(job.choices));
                let area = thing.shape.area(size).unwrap_or(Rect::new(thing.shape.middle(), 1, 1));
                (job.choices.role_of(kind) != Some(Role::Ignored)).then(|| Warp {
                    kind: kind.into(),
                    area,
                    target,
                })
            })
            .collect();
        if warps.len() > MOST_WARPS {
            job.warn(format!("Only the first {MOST_WARPS} warps of `{}` are portals.", level.name));
            warps.truncate(MOST_WARPS);
        }
        let units_per_cell = DVec2::from(level.units_per_cell);
        Self { warps, origin: DVec2::from(level.origin) / units_per_cell, units_per_cell }
    }

    /// The floor at a position, or else the wall there. One that is off the map may be in pixels.
    fn landing(&self, at: DVec2, placed: &Placed, job: &mut ImportJob) -> Option<Cell> {
        let [in_cells, in_pixels] = [at, at / self.units_per_cell].map(|at| {
            let at = (at - self.origin).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
            Cell::new(at.x as i32, at.y as i32)
        });
        let size = placed.maze.size();
        let is_far = at.max_element() > 2.0 * f64::from(size.width().max(size.height()));
        if !size.contains(in_cells) && is_far && size.contains(in_pixels) {
            job.warn(format!(
                "Warps to `{}` lead far beyond its cells, and are taken to be in pixels.",
                placed.key
            ));
            return cell_for(placed, in_pixels);
        }
        cell_for(placed, in_cells)
    }
}

/// With no floor near, an end stays in its wall, where a check finds it. Off the map there is none.
fn cell_for(placed: &Placed, at: Cell) -> Option<Cell> {
    floor_near(placed.maze.tiles(), at).or(placed.maze.size().contains(at).then_some(at))
}

/// The links that the warps of each map make. Those that lead nowhere are reported, and kept apart.
pub fn links(
    all: &[Warps],
    maps: &[Placed],
    job: &mut ImportJob,
) -> (Vec<LevelLink>, Vec<LooseEnd>) {
    let exactly: BTreeMap<_, _> = maps.iter().map(|map| map.key.clone()).zip(0..).collect();
    let loosely: BTreeMap<_, _> = maps.iter().map(|map| map.key.to_lowercase()).zip(0..).collect();
    let index_of =
        |name: &String| exactly.get(name).or_else(|| loosely.get(&name.to_lowercase())).copied();
    let end = |map, area| End { map, area, outward: None };
    let mut loose_ends = Vec::new();
    let mut trips = BTreeMap::<[usize; 2], Vec<WarpTrip>>::new();
    for (from, warp) in
        all.iter().enumerate().flat_map(|(map, own)| own.warps.iter().map(move |warp| (map, warp)))
    {
        let Warp { kind, area, target: WarpTarget { map: name, at } } = warp;
        let place = format!("The `{kind}` at {} in `{}`", area.min, maps[from].key);
        let Some(start) = cell_for(&maps[from], area.middle()) else {
            job.warn(format!("{place} is no portal: it lies outside the map."));
            continue;
        };
        let start = end(from, if start == area.middle() { *area } else { Rect::new(start, 1, 1) });
        let spot = at.map_or("anywhere".into(), |at| format!("({}, {})", at.x, at.y));
        let Some(to) = index_of(name) else {
            loose_ends.push(LooseEnd { end: start, to: (name.clone(), spot) });
            job.warn(format!("{place} leads to `{name}`, and there is no such map."));
            continue;
        };
        let way_back =
            || all[to].warps.iter().find(|back| index_of(&back.target.map) == Some(from));
        let landing = match at {
            Some(at) => all[to].landing(*at, &maps[to], job),
            None => way_back()
                .and_then(|back| floor_near(maps[to].maze.tiles(), back.area.middle()))
                .or_else(|| {
                    job.warn(format!(
                        "{place} does not say where in `{name}` it lands, so any floor is taken."
                    ));
                    maps[to].maze.size().cells().find(|&cell| maps[to].maze.tiles().is_floor(cell))
                }),
        };
        let Some(landing) = landing else {
            job.warn(format!("{place} lands outside `{name}`."));
            loose_ends.push(LooseEnd { end: start, to: (maps[to].key.clone(), spot) });
            continue;
        };
        let trip = WarpTrip { from: start, to: end(to, Rect::new(landing, 1, 1)) };
        let is_on_floor =
            |end: End| end.area.cells().any(|cell| maps[end.map].maze.tiles().is_floor(cell));
        if !(is_on_floor(trip.from) && is_on_floor(trip.to)) {
            job.warn(format!("{place} cannot be taken: it or where it lands is not near floor."));
        }
        trips.entry([from, to]).or_default().push(trip);
        job.count_as_used(kind);
    }
    let mut links = Vec::new();
    while let Some(([from, to], out)) = trips.pop_first() {
        links.extend(paired(out, trips.remove(&[to, from]).unwrap_or_default(), maps));
    }
    (links, loose_ends)
}

/// Makes one link of the trips through one doorway, which may be several warps wide.
fn paired(out: Vec<WarpTrip>, back: Vec<WarpTrip>, maps: &[Placed]) -> Vec<LevelLink> {
    let mut links = Vec::<LevelLink>::new();
    for trip in out.into_iter().chain(back) {
        let [near_start, near_landing] =
            [trip.from, trip.to].map(|end| surroundings(maps[end.map].maze.tiles(), end.area));
        let steps = |near: &BTreeMap<Cell, u32>, own: End, other: End| {
            near.get(&other.area.middle()).filter(|_| own.map == other.map).copied()
        };
        let is_beside = |link: &LevelLink| {
            let [[first, second], back] = [link.ends, [link.ends[1], link.ends[0]]];
            let runs_along = |[start, landing]: [End; 2]| {
                start.area.grown(1).overlaps(trip.from.area)
                    && steps(&near_start, trip.from, start)
                        .and(steps(&near_landing, trip.to, landing))
                        .is_some()
            };
            runs_along([first, second])
                || link.direction == PortalDirection::BothWays && runs_along(back)
        };
        if links.iter().any(is_beside) {
            continue;
        }
        let returns = links
            .iter_mut()
            .filter(|link| link.direction == PortalDirection::Out)
            .filter_map(|link| {
                let [start, landing] = link.ends;
                Some((
                    steps(&near_landing, trip.to, start)? + steps(&near_start, trip.from, landing)?,
                    link,
                ))
            });
        match returns.min_by_key(|found| found.0) {
            Some((_, link)) => {
                (link.ends[1], link.direction) = (trip.from, PortalDirection::BothWays)
            }
            None => links
                .push(LevelLink { ends: [trip.from, trip.to], direction: PortalDirection::Out }),
        }
    }
    links
}

/// The floor within a doorway's walk of an area's middle, with the steps to it.
fn surroundings(tiles: &Grid<Tile>, area: Rect) -> BTreeMap<Cell, u32> {
    let mut steps = BTreeMap::from([(area.middle(), 0)]);
    let mut open = VecDeque::from([(area.middle(), 0)]);
    while let Some((cell, count)) = open.pop_front().filter(|next| next.1 < DOORWAY) {
        for next in Direction::ALL.map(|side| cell.neighbour(side)) {
            if tiles.is_floor(next) && !steps.contains_key(&next) {
                steps.insert(next, count + 1);
                open.push_back((next, count + 1));
            }
        }
    }
    steps
}
