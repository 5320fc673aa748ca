//! Where maps lie on the mega map.
//!
//! Maps that their designer has placed come first. The others are placed in order, each on the free
//! plot nearest to the portal that leads to it, so adding a map never moves another.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Random, Rect};

use crate::plot::{PLOT, Plot};
use crate::{Map, MapId, PortalId, WorldError};

/// The cells kept clear round a map within its plots.
const VERGE: i32 = 5;
/// Beyond this, positions on the mega map would lose their precision.
const FARTHEST: u32 = 1_000_000;

fn is_in_range(position: &Cell) -> bool {
    position.x.unsigned_abs().max(position.y.unsigned_abs()) <= FARTHEST
}

pub fn check_position(key: &str, position: Option<Cell>) -> Result<(), WorldError> {
    position.as_ref().is_none_or(is_in_range).then_some(()).ok_or_else(|| WorldError::BadMap {
        key: key.into(),
        fault: format!("lies more than {FARTHEST} cells from the origin"),
    })
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MapLayout {
    /// The top-left corners that the designer has given.
    positions: BTreeMap<MapId, Cell>,
    /// Each map's place on the mega map. Only while a layout is being made can one be missing.
    bounds: Vec<Option<Rect>>,
    claims: BTreeSet<(Plot, MapId)>,
    latest: Plot,
    /// How many plots from the origin the farthest map lies.
    pub radius: i32,
}

impl MapLayout {
    pub fn of(maps: &[Arc<Map>], positions: &[Option<Cell>]) -> Self {
        let given = (0..).map(MapId).zip(positions).filter_map(|(id, at)| Some((id, (*at)?)));
        let mut layout = Self { positions: given.clone().collect(), ..Self::default() };
        for (id, position) in given {
            let size = Rect::of(maps[id.index()].size());
            layout.claim(id, Rect::new(position, size.width(), size.height()));
        }
        for id in (0..maps.len() as u32).map(MapId) {
            for map in layout.chain_to(id, maps) {
                layout.place(map, maps);
            }
        }
        layout
    }

    pub fn given_position(&self, map: MapId) -> Option<Cell> {
        self.positions.get(&map).copied()
    }

    /// The positions that would keep every map where it lies now.
    pub fn present_positions(&self) -> Vec<Option<Cell>> {
        self.bounds.iter().map(|bounds| bounds.map(|rect| rect.min).filter(is_in_range)).collect()
    }

    pub fn bounds(&self, map: MapId) -> Option<Rect> {
        self.bounds.get(map.index()).copied().flatten()
    }

    /// The maps on the plots that an area touches. One that spans several plots is repeated.
    pub fn maps_near(&self, area: Rect) -> impl Iterator<Item = MapId> {
        Plot::rows_under(area).flat_map(|row| {
            let claims =
                self.claims.range((*row.start(), MapId(0))..=(*row.end(), MapId(u32::MAX)));
            claims.map(|&(_, map)| map)
        })
    }

    pub fn maps_on(&self, plot: Plot) -> impl Iterator<Item = MapId> + use<'_> {
        self.maps_near(Rect::new(plot.middle(), 1, 1))
    }

    /// The first plot outside a portal's own map, on the side that it faces.
    pub fn plot_beyond(&self, portal: PortalId, maps: &[Arc<Map>]) -> Option<Plot> {
        let side = maps[portal.map.index()].portals()[portal.index as usize].side;
        let mut plot = Plot::containing(self.bounds(portal.map)?.middle());
        while self.claims.contains(&(plot, portal.map)) {
            plot = plot.beside(side);
        }
        Some(plot)
    }

    /// Places a map beyond the first placed one that it links to, or else near the latest.
    pub fn place(&mut self, id: MapId, maps: &[Arc<Map>]) {
        let map = &maps[id.index()];
        let mut links = map.portals().iter().filter_map(|portal| portal.link);
        let wish = links.find_map(|link| self.plot_beyond(link, maps)).unwrap_or(self.latest);
        let sites = wish.spiral().map(|plot| site(map, plot));
        let mut free = sites.filter(|site| self.maps_near(site.grown(VERGE)).next().is_none());
        self.claim(id, free.next().expect("a spiral has no end, and the maps do"));
    }

    fn claim(&mut self, id: MapId, bounds: Rect) {
        if self.bounds.len() <= id.index() {
            self.bounds.resize(id.index() + 1, None);
        }
        self.bounds[id.index()] = Some(bounds);
        for row in Plot::rows_under(bounds.grown(VERGE)) {
            let columns = row.start().column..=row.end().column;
            self.claims.extend(columns.map(|column| (Plot { column, ..*row.start() }, id)));
        }
        self.latest = Plot::containing(bounds.middle());
        self.radius = self.radius.max(self.latest.distance(Plot::default()));
    }

    /// The maps to place, in order, so that `goal` comes last and each links to a placed one.
    /// The way leads only through drawn maps, since generated ones may have been added later.
    fn chain_to(&self, goal: MapId, maps: &[Arc<Map>]) -> Vec<MapId> {
        if self.bounds(goal).is_some() {
            return Vec::new();
        }
        let mut towards_goal = BTreeMap::from([(goal, None)]);
        let mut queue = VecDeque::from([goal]);
        while let Some(id) = queue.pop_front() {
            for link in maps[id.index()].portals().iter().filter_map(|portal| portal.link) {
                if self.bounds(link.map).is_some() {
                    return std::iter::successors(Some(id), |map| towards_goal[map]).collect();
                }
                if maps[link.map.index()].seed().is_none() && !towards_goal.contains_key(&link.map)
                {
                    towards_goal.insert(link.map, Some(id));
                    queue.push_back(link.map);
                }
            }
        }
        vec![goal]
    }
}

/// A map's bounds on a plot: off its middle by as much as there is room for, to hide the lattice.
fn site(map: &Map, plot: Plot) -> Rect {
    let mut random = Random::new(map.seed().unwrap_or(0), plot.stream());
    let mut start = |middle: i32, extent: i32| {
        let slack = ((PLOT - extent) / 2 - VERGE - 1).max(0);
        middle - extent / 2 + random.between(-slack, slack)
    };
    let (size, middle) = (Rect::of(map.size()), plot.middle());
    let corner = Cell::new(start(middle.x, size.width()), start(middle.y, size.height()));
    Rect::new(corner, size.width(), size.height())
}
