//! Adding maps: what lies beyond a portal that leads nowhere yet.
//!
//! A new map answers every portal that faces its plot, which is how loops form, and aims its own at
//! free plots. So each link joins neighbours. The outermost map always has a portal outwards, so a
//! generated world never closes.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Random, Rect};
use jamscope_engine::maze::Maze;

use crate::blueprint::MOST_PORTALS;
use crate::document::MOST_MAPS;
use crate::plot::Plot;
use crate::{
    Biome, Map, MapId, MapSource, PortalId, PortalSource, RoomPlace, Side, World, WorldError,
};

/// How many portals a new map would like, each entry as likely as the next.
const PORTAL_COUNTS: [usize; 12] = [1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5];
const FIRST_PORTALS: usize = 4;
/// With no more portals than this aimed at a plot, its map can answer all and still lead on.
const MOST_SUITORS: usize = 3;
const KEY_PREFIX: &str = "map_";

/// What keeps new ids and names apart from those in use.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MapNames {
    taken: BTreeSet<Arc<str>>,
    highest_number: u64,
}

impl MapNames {
    pub fn note(&mut self, map: &Map) {
        self.taken.insert(map.name().into());
        let number =
            map.key().strip_prefix(KEY_PREFIX).and_then(|number| number.parse::<u32>().ok());
        self.highest_number = self.highest_number.max(number.unwrap_or(0).into());
    }

    fn next_key(&self) -> String {
        format!("{KEY_PREFIX}{:03}", self.highest_number + 1)
    }

    /// Only when several draws are all taken does a name get a number.
    fn unique(&self, mut draw: impl FnMut() -> String) -> String {
        let draws: [_; 8] = std::array::from_fn(|_| draw());
        let numbered = (2..).map(|number| format!("{} {number}", draws[0]));
        let mut choices = draws.iter().cloned().chain(numbered);
        choices.find(|choice| !self.taken.contains(choice.as_str())).unwrap_or_default()
    }
}

impl World {
    /// A world of one map, with the explorer in its first room.
    pub fn new(seed: u64) -> Self {
        Self::starting(seed, false)
    }

    /// A world of `count` maps that were explored before the journey began.
    pub fn explored(seed: u64, count: usize) -> Result<Self, WorldError> {
        if !(1..=MOST_MAPS).contains(&count) {
            return Err(WorldError::MapCount { limit: MOST_MAPS });
        }
        let mut world = Self::starting(seed, true);
        let mut random = Random::new(seed, u64::MAX);
        let (mut open, mut newest) = (BTreeSet::new(), MapId(0));
        while world.maps().len() < count {
            // Nearer portals first, give or take, so that the world is round with a ragged edge.
            let reach = world.plots_from_origin(newest);
            open.extend(
                world.portals_of(newest).map(|portal| (reach + random.between(0, 3), portal)),
            );
            let mut nearest = std::iter::from_fn(|| open.pop_first()).map(|(_, portal)| portal);
            let portal = nearest.find(|&portal| world[portal].link.is_none());
            newest = world.grow(portal.expect("a generated world never closes"), true)?;
        }
        Ok(world)
    }

    fn starting(seed: u64, explored: bool) -> Self {
        let mut random = Random::new(seed, Plot::default().stream());
        let sides = random.shuffled(Side::ALL);
        let source =
            generated(seed, Plot::default(), &sides[..FIRST_PORTALS], &MapNames::default());
        Map::new(MapSource { explored, ..source })
            .and_then(|map| Self::of_maps(seed, vec![(map, None)], RoomPlace::default()))
            .expect("a generated map is valid")
    }

    /// A map's portals. It panics for a map that the world lacks.
    pub fn portals_of(&self, map: MapId) -> impl Iterator<Item = PortalId> + use<> {
        (0..self[map].portals().len() as u32).map(move |index| map.portal(index))
    }

    /// Puts a maze behind a portal that leads nowhere yet. It is entered where its crowd starts,
    /// and its first exit is a portal onwards.
    pub fn attach(&mut self, portal: PortalId, maze: Arc<Maze>) -> Result<MapId, WorldError> {
        let gate = self.check_portal(portal)?;
        if gate.link.is_some() {
            return Err(WorldError::AlreadyLinked);
        }
        let spawns = maze.spawners().flat_map(|spawner| spawner.cells());
        let starts = spawns.chain(maze.agents().map(|agent| agent.0)).chain(maze.size().cells());
        let entrance = starts.into_iter().find(|&cell| maze.tiles().is_floor(cell));
        let exit = maze.groups().iter().flat_map(|group| group.exits()).next();
        let ends = entrance
            .map(|at| (at, gate.side.opposite()))
            .into_iter()
            .chain(exit.map(|at| (at, gate.side)));
        let end = |(at, side): (Cell, Side)| PortalSource {
            side: Some(side),
            area: Some(Rect::new(at, 1, 1)),
            ..PortalSource::default()
        };
        let map = Map::new(MapSource {
            key: self.map_set.names.next_key(),
            name: self.name_in_place_of(maze.name()).unwrap_or_default(),
            biome: self[portal.map].biome(),
            portals: ends.map(end).collect(),
            maze: Some(Arc::clone(&maze)),
            ..MapSource::default()
        })?;
        Arc::make_mut(&mut self.map_set).add(map, &[portal])
    }

    /// Generates the map beyond a portal that has no link.
    pub(crate) fn grow(&mut self, portal: PortalId, explored: bool) -> Result<MapId, WorldError> {
        let plot = self.plot_beyond(portal);
        let mut links = vec![portal];
        let mut sides = vec![self[portal].side.opposite()];
        for suitor in self.suitors(plot).filter(|_| self.is_free(plot)) {
            let side = self[suitor].side.opposite();
            if !sides.contains(&side) && sides.len() < MOST_PORTALS - 1 {
                links.push(suitor);
                sides.push(side);
            }
        }
        self.add_onward_sides(plot, &mut sides);
        let source = generated(self.seed(), plot, &sides, &self.map_set.names);
        Arc::make_mut(&mut self.map_set).add(Map::new(MapSource { explored, ..source })?, &links)
    }

    fn add_onward_sides(&self, plot: Plot, sides: &mut Vec<Side>) {
        let mut random = Random::new(self.seed(), plot.stream());
        let is_open = |side: &Side| {
            let next = plot.beside(*side);
            !sides.contains(side) && self.is_free(next) && self.suitors(next).count() < MOST_SUITORS
        };
        let mut open: Vec<_> = random.shuffled(Side::ALL).into_iter().filter(is_open).collect();
        let mut wanted = random.pick(&PORTAL_COUNTS);
        let from_origin = |plot: Plot| plot.distance(Plot::default());
        if from_origin(plot) > self.map_set.layout.radius {
            open.sort_by_key(|&side| -from_origin(plot.beside(side)));
            wanted = wanted.max(sides.len() + 2).min(MOST_PORTALS);
        }
        sides.extend(open.into_iter().take(wanted.saturating_sub(sides.len())));
    }

    pub(crate) fn plots_from_origin(&self, map: MapId) -> i32 {
        Plot::containing(self.bounds(map).middle()).distance(Plot::default())
    }

    fn plot_beyond(&self, portal: PortalId) -> Plot {
        self.map_set.layout.plot_beyond(portal, &self.map_set.maps).unwrap_or_default()
    }

    fn is_free(&self, plot: Plot) -> bool {
        self.map_set.layout.maps_on(plot).next().is_none()
    }

    /// The portals that lead nowhere yet and face a plot.
    fn suitors(&self, plot: Plot) -> impl Iterator<Item = PortalId> {
        Side::ALL.into_iter().flat_map(move |side| {
            let faces = move |&portal: &PortalId| {
                self[portal].side == side.opposite()
                    && self[portal].is_unlinked()
                    && self.plot_beyond(portal) == plot
            };
            let maps = self.map_set.layout.maps_on(plot.beside(side));
            maps.flat_map(|map| self.portals_of(map)).filter(faces)
        })
    }
}

fn generated(world_seed: u64, plot: Plot, sides: &[Side], names: &MapNames) -> MapSource {
    let seed = Random::new(world_seed.rotate_left(32), !plot.stream()).bits() >> 32;
    let (biome, mut random) = (Biome::at(world_seed, plot), Random::new(seed, 1));
    let portal = |&side: &Side| PortalSource { side: Some(side), ..PortalSource::default() };
    MapSource {
        key: names.next_key(),
        name: names.unique(|| biome.map_name(&mut random)),
        biome,
        seed: Some(seed),
        portals: sides.iter().map(portal).collect(),
        ..MapSource::default()
    }
}
