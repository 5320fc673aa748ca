//! Those who have been to a checkpoint get out through those who press towards it.
//!
//! No planner backs off for its own group, so without this the first to arrive would be walled in.

use glam::Vec2;

use super::{Bodies, Fates, Rules, Walker};
use crate::{
    fields::cell_at,
    grid::{Cell, Rect},
    maze::{GroupId, Tick},
};

/// Bodies touch if there is less than this many cells between them.
const GAP: f32 = 0.15;
/// Squeezing past is this many times slower than walking.
const SLOWNESS: f32 = 1.5;
/// Each must get nearer its goal by this share of the way between them.
const LEAST_GAIN: f64 = 0.2;

#[derive(Clone, Copy)]
struct Held {
    square: Cell,
    index: usize,
    walker: Walker,
    stage: GroupId,
}

impl Rules {
    /// Two that are held up, and each in the other's way, change places.
    pub(super) fn squeeze_past(&self, fates: &Fates, bodies: &mut impl Bodies, tick: Tick) {
        let (maze, has_discs) = (self.maze(), self.maze().settings().model.has_discs());
        let group = |leg: GroupId| &maze.groups()[leg.index()];
        let width = |leg| if has_discs { 2.0 * maze.radius_of(group(leg)) as f32 } else { 1.0 };
        let has_turn = |leg| {
            let ms = 1000.0 * SLOWNESS * width(leg) / group(leg).speed() as f32;
            tick.is_multiple_of(((ms / maze.settings().tick_ms() as f32).ceil() as Tick).max(1))
        };
        let turns: Vec<_> = maze.groups_with_ids().map(|(leg, _)| has_turn(leg)).collect();
        if !self.has_two_way_legs || !turns.contains(&true) {
            return;
        }
        let side = maze.groups_with_ids().map(|(leg, _)| width(leg)).fold(0.0, f32::max) + GAP;
        let held = (0..bodies.len()).filter(|&index| bodies.is_held(index)).filter_map(|index| {
            let walker = bodies.walker(index)?;
            let [stage, _] = fates.legs_of(walker.id)?;
            Some(Held { square: cell_at(walker.position / side), index, walker, stage })
        });
        let mut held: Vec<_> = held.collect();
        if held.iter().all(|own| own.walker.leg == held[0].walker.leg) {
            return;
        }
        held.sort_by_key(|own| own.square);

        let mut has_moved = vec![false; held.len()];
        for (number, own) in
            held.iter().enumerate().filter(|(_, own)| turns[own.walker.leg.index()])
        {
            let near = Rect::new(own.square, 1, 1).grown(1).cells().flat_map(|square| {
                held.partition_point(|other| other.square < square)
                    ..held.partition_point(|other| other.square <= square)
            });
            let is_match = |&other: &usize| {
                let (legs, distance) = (
                    [own, &held[other]].map(|one| one.walker.leg),
                    own.walker.position.distance(held[other].walker.position),
                );
                legs[0] != legs[1]
                    && !has_moved[number]
                    && !has_moved[other]
                    && width(legs[0]) == width(legs[1])
                    && distance <= width(legs[0]) + GAP
                    && self.share_a_way([own, &held[other]])
                    && self.gains(own, held[other].walker.position)
                    && self.gains(&held[other], own.walker.position)
            };
            if let Some(other) = near.into_iter().find(is_match) {
                bodies.change_places([own.index, held[other].index]);
                (has_moved[number], has_moved[other]) = (true, true);
            }
        }
    }

    /// Whether they are of one group, or one makes for a checkpoint that is the other's too.
    fn share_a_way(&self, pair: [&Held; 2]) -> bool {
        let (groups, owners) = (self.maze().groups(), pair.map(|own| self.ways.owner(own.stage)));
        let is_shared = |own: usize| {
            let mut goal = groups[pair[own].stage.index()].exits().take(1);
            goal.any(|cell| groups[owners[1 - own].index()].checkpoints().contains(&cell))
        };
        owners[0] == owners[1] || is_shared(0) || is_shared(1)
    }

    fn gains(&self, own: &Held, there: Vec2) -> bool {
        let [before, after] =
            [own.walker.position, there].map(|at| self.ways.way_left(own.stage, at.into()));
        before - after >= LEAST_GAIN * f64::from(own.walker.position.distance(there))
    }
}
