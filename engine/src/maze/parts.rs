//! The parts of a maze that decide its run. Equal parts give equal runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::starters::Starters;
use super::{
    Barricade, Edit, Group, GroupId, Link, MovingTarget, Obstacle, Settings, Spawner, Tile, Tower,
    Zone,
};
use crate::geometry::{Cell, Grid};
use crate::level::mesh::PlacedMesh;

/// Where one can walk, and how that changes in time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Level {
    pub tiles: Arc<Grid<Tile>>,
    pub placed_mesh: Option<PlacedMesh>,
    pub spawn_margin: u32,
    pub obstacles: Vec<Obstacle>,
    /// Their ids, so that adding one need not go through them all.
    pub obstacle_ids: Arc<BTreeSet<String>>,
    pub zones: Vec<Zone>,
    pub links: Vec<Link>,
    pub barricades: Vec<Barricade>,
    pub edits: Vec<Edit>,
}

impl Level {
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self {
            tiles: Arc::new(tiles),
            placed_mesh: None,
            spawn_margin: 0,
            obstacles: Vec::new(),
            obstacle_ids: Arc::default(),
            zones: Vec::new(),
            links: Vec::new(),
            barricades: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub fn is_same_but_for_edits(&self, other: &Self) -> bool {
        let Self {
            tiles,
            placed_mesh,
            spawn_margin,
            obstacles,
            zones,
            links,
            barricades,
            obstacle_ids: _,
            edits: _,
        } = self;
        (tiles, placed_mesh, spawn_margin, obstacles)
            == (&other.tiles, &other.placed_mesh, &other.spawn_margin, &other.obstacles)
            && (zones, links, barricades) == (&other.zones, &other.links, &other.barricades)
    }
}

/// Who walks in a simulation, and by what rules.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scenario {
    pub groups: Vec<Group>,
    pub agents: Starters,
    pub spawners: BTreeMap<Cell, Spawner>,
    /// The sum of the spawners' totals, kept so that adding an agent need not walk them.
    pub to_spawn: usize,
    pub towers: Vec<Tower>,
    pub moving_targets: Vec<MovingTarget>,
    pub settings: Settings,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            groups: vec![Group::numbered(GroupId::FIRST)],
            agents: Starters::default(),
            spawners: BTreeMap::new(),
            to_spawn: 0,
            towers: Vec::new(),
            moving_targets: Vec::new(),
            settings: Settings::default(),
        }
    }
}

impl Scenario {
    pub fn is_same_but_for_names(&self, other: &Self) -> bool {
        let Self { groups, agents, spawners, towers, moving_targets, settings, to_spawn: _ } = self;
        let unnamed = |group: &Group| Group { name: String::new(), ..group.clone() };
        (agents, spawners, towers, moving_targets, settings)
            == (
                &other.agents,
                &other.spawners,
                &other.towers,
                &other.moving_targets,
                &other.settings,
            )
            && (*groups == other.groups
                || groups.iter().map(unnamed).eq(other.groups.iter().map(unnamed)))
    }
}
