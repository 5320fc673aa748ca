//! Agents that break the barricades which hold them up.

use glam::Vec2;

use super::{AgentId, Bodies, Fates, Rules, Walker};
use crate::geometry::cell_at;
use crate::geometry::{Cell, Grid, Rect, StableHasher};
use crate::maze::{Barricade, Maze, Tick};

/// A barricade holds a disc from this many cells beyond its radius.
pub(crate) const BARRICADE_REACH: f32 = 0.35;
/// A grid agent reaches the four cells beside its own, and not the diagonal ones.
const GRID_REACH: f32 = 0.6;
/// An agent is held once it has stayed within the first of these distances, in cells, for as long as it
/// takes to walk the second.
const HELD_WITHIN: f32 = 0.75;
const HELD_FOR: f32 = 1.5;
/// Damage that adds up to within this share of a barricade's health has broken it.
const ROUNDING: f64 = 1e-9;

/// What has happened to one barricade so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarricadeRecord {
    pub barricade: Barricade,
    /// Whether it has neither fallen nor been removed by an edit.
    pub is_standing: bool,
    /// The health that it has lost.
    pub damage: f64,
    /// The first tick on which it is gone, if attackers have broken it.
    pub fell_at: Option<Tick>,
}

/// An attacker that touches a barricade on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Attacker {
    id: AgentId,
    /// It has stayed near this point since this tick.
    anchor: Vec2,
    since: Tick,
    /// Its attacks up to this tick have been counted.
    counted_until: Tick,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Siege {
    /// Every barricade so far, in the order that they were put up.
    pub(super) records: Vec<BarricadeRecord>,
    /// For each barricade that stands, the index of its record.
    standing: Vec<usize>,
    /// In id order.
    attackers: Vec<Attacker>,
    /// The tick of the latest fall, or 0.
    pub(super) last_fall: Tick,
}

impl Siege {
    /// The tick and the top-left cell of each barricade that is gone by a tick.
    pub(super) fn falls(&self, tick: Tick) -> impl Iterator<Item = (Tick, Cell)> {
        let falls = self.records.iter().filter_map(|it| Some((it.fell_at?, it.barricade.area.min)));
        falls.filter(move |fall| fall.0 <= tick)
    }

    /// The tick of the latest fall by a tick, or 0.
    pub(super) fn last_fall_by(&self, tick: Tick) -> Tick {
        if self.last_fall <= tick {
            return self.last_fall;
        }
        self.falls(tick).map(|fall| fall.0).max().unwrap_or(0)
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.attackers.iter().any(|attacker| attacker.counted_until > attacker.since)
    }

    /// Gives each barricade its record, as the barricades may have changed.
    pub(super) fn list(&mut self, barricades: &[Barricade]) {
        self.attackers.retain(|_| barricades.iter().any(|barricade| barricade.health.is_some()));
        let mut known = std::mem::take(&mut self.standing);
        known.retain(|&index| self.records[index].fell_at.is_none());
        // Those that stay keep their order, and new ones come last.
        let mut known = known.into_iter();
        for &barricade in barricades {
            let index = known.find(|&index| self.records[index].barricade == barricade);
            self.standing.push(index.unwrap_or_else(|| {
                self.records.push(BarricadeRecord {
                    barricade,
                    is_standing: true,
                    damage: 0.0,
                    fell_at: None,
                });
                self.records.len() - 1
            }));
        }
        self.records.iter_mut().for_each(|record| record.is_standing = false);
        self.standing.iter().for_each(|&index| self.records[index].is_standing = true);
    }

    pub(super) fn hash_into(&self, hasher: &mut StableHasher) {
        for record in self.records.iter().filter(|record| record.damage > 0.0) {
            hasher.add(record.damage.to_bits());
        }
        self.attackers.iter().for_each(|attacker| hasher.add(attacker.counted_until));
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.records) + size_of_val(&*self.standing) + size_of_val(&*self.attackers)
    }
}

/// For each cell of a barricade that can fall, its index among the maze's. `None` if nothing can.
pub(super) fn breakable_cells(maze: &Maze) -> Option<Grid<Option<u16>>> {
    let breakable = || (0..).zip(maze.barricades()).filter(|it| it.1.health.is_some());
    breakable().next().filter(|_| maze.has_attackers())?;
    let mut cells = Grid::filled(maze.size(), None);
    for (index, barricade) in breakable() {
        barricade.area.cells().for_each(|cell| cells.set(cell, Some(index)));
    }
    Some(cells)
}

impl Rules {
    /// An agent that only brushes past a barricade does it no harm. One that turns out to be held has
    /// attacked from when it came.
    pub(super) fn attack(
        &self,
        cells: &Grid<Option<u16>>,
        fates: &mut Fates,
        bodies: &impl Bodies,
        tick: Tick,
    ) {
        let seconds = f64::from(self.maze().settings().tick_ms()) / 1000.0;
        let before = std::mem::take(&mut fates.siege.attackers);
        for walker in (0..bodies.len()).filter_map(|index| bodies.walker(index)) {
            let Walker { id, leg, position } = walker;
            let group = self.maze().leg(leg);
            let in_the_way = (group.attack > 0.0).then(|| self.in_the_way(walker, cells, fates));
            let Some(index) = in_the_way.flatten() else { continue };

            let known = before.binary_search_by_key(&id, |it| it.id).ok().map(|it| before[it]);
            let mut attacker = known
                .filter(|known| known.anchor.distance(position) <= HELD_WITHIN)
                .unwrap_or(Attacker { id, anchor: position, since: tick, counted_until: tick });
            let step = (group.speed * seconds) as f32 * self.speed_at(position);
            // A grid agent takes at most one step a tick.
            if (tick - attacker.since) as f32 * step.min(1.0) >= HELD_FOR {
                let ticks = tick - std::mem::replace(&mut attacker.counted_until, tick);
                let siege = &mut fates.siege;
                let record = &mut siege.records[siege.standing[usize::from(index)]];
                let health = record.barricade.health.unwrap_or(f64::INFINITY);
                record.damage += group.attack * seconds * f64::from(ticks);
                if record.damage >= health * (1.0 - ROUNDING) {
                    (record.damage, record.fell_at) = (health, Some(tick + 1));
                    siege.last_fall = tick + 1;
                }
            }
            fates.siege.attackers.push(attacker);
        }
    }

    /// The nearest barricade that an agent touches, and that lies on its way.
    fn in_the_way(&self, walker: Walker, cells: &Grid<Option<u16>>, fates: &Fates) -> Option<u16> {
        let (maze, position) = (self.maze(), walker.position);
        let radius = maze.leg(walker.leg).radius as f32;
        let reach =
            if maze.settings().model.has_discs() { radius + BARRICADE_REACH } else { GRID_REACH };
        let [first, last] = [-reach, reach].map(|by| Rect::new(cell_at(position + by), 1, 1));
        let gap = |cell: Cell| ((position - cell.centre()).abs() - 0.5).max(Vec2::ZERO).length();
        let stage = fates.legs_of(walker.id).map_or(walker.leg, |[stage, _]| stage);
        let way_left = |cell: Cell| self.ways.way_left(stage, cell.centre());
        // One with a target of its own may have no way in its group's field.
        let is_ahead = |cell: Cell| {
            let own = way_left(cell_at(position));
            way_left(cell) < own || own.is_infinite()
        };
        let near = first.union(last).cells().filter_map(|cell| Some((cell, cells.get(cell)??)));
        near.filter(|&(cell, _)| gap(cell) <= reach && is_ahead(cell))
            .min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)))
            .map(|(_, index)| index)
    }
}
