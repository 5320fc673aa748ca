//! Reads what held a queue up from the way that one of its agents took out of it.

use std::collections::{HashMap, HashSet};

use super::Cause;
use super::episode::Suspect;
use super::passage::{Axis, Cut, Passages};
use crate::geometry::{Cell, Rect};
use crate::maze::{Group, Maze};
use crate::sim::AgentId;

/// How many cells before the crowd's edge a door's mouth or a corner can lie.
const DOOR_BEHIND: usize = 6;
const CORNER_BEHIND: usize = 3;
const CORNER_AHEAD: usize = 4;
/// A gap or a row of exits that is wider than this holds nobody up.
const WIDEST_DOOR: u32 = 16;
/// Lanes up to this wide have no room to spare where they meet.
const NARROW_LANE: u32 = 2;

/// An agent's way out of a queue.
pub(super) struct WayOut<'a> {
    pub cells: &'a [Cell],
    /// The index of the cell at which it left the crowd behind.
    pub edge: usize,
    pub radius: f32,
    /// Whether that crowd is another group's, and so may lie beyond what holds both up.
    pub is_among_others: bool,
}

pub(super) struct Bottleneck {
    pub suspect: Suspect,
    /// The line that all who pass it cross, if it lies between walls.
    pub line: Option<Rect>,
    /// Each corner that the agent went close round though it had room: the floor's cell and the wall's.
    pub corners: Vec<[Cell; 2]>,
}

pub(super) struct Bottlenecks {
    pub passages: Passages,
    exits: HashSet<Cell>,
}

impl Bottlenecks {
    pub fn new(maze: &Maze) -> Self {
        let exits = maze.groups().iter().flat_map(Group::exits).collect();
        Self { passages: Passages::new(maze), exits }
    }

    /// `fixed` has the agents that never move.
    pub fn on(&mut self, way: &WayOut, fixed: &HashMap<Cell, AgentId>) -> Bottleneck {
        let cuts: Vec<_> = way.cells.iter().map(|&cell| self.passages.narrowest_at(cell)).collect();
        let mouth =
            mouth(&cuts, way.edge).filter(|&index| self.narrows(cuts[index], &way.cells[..index]));
        let narrowest = mouth.and_then(|index| cuts[index]).or(cuts[way.edge]);
        let bend = mouth.and_then(|index| self.inner_corner(cuts[index]?, &way.cells[..index]));
        let door = narrowest.filter(|_| mouth.is_some() && bend.is_none());
        // The latest of the narrowest: the end of the lane that the agent has come out of.
        let lane = cuts.iter().rev().flatten().min_by_key(|cut| cut.width).copied();
        let has_left =
            |lane: &Cut| cuts[..=way.edge].iter().flatten().any(|cut| cut.line == lane.line);
        let lane = lane.filter(|lane| {
            way.is_among_others
                && has_left(lane)
                && self.narrows(Some(*lane), &way.cells[way.edge..])
        });
        let slanted =
            self.passages.slanted_door(&way.cells[way.edge.saturating_sub(DOOR_BEHIND)..]);
        let door = door.into_iter().chain(lane).chain(slanted).min_by_key(|cut| cut.width);
        let exit =
            self.exit_at_end(way).filter(|exit| door.is_none_or(|door| exit.width <= door.width));

        let narrowest = exit.or(door).or(narrowest);
        let suspect = match (self.fixed_beside(way, fixed, door), exit, door) {
            (Some(agent), ..) => agent,
            (_, Some(exit), _) => Suspect::place(exit.middle, Cause::Exit { width: exit.width }),
            (_, _, Some(door)) => Suspect::place(door.middle, Cause::Door { width: door.width }),
            _ => bend
                .or_else(|| junction(way, &cuts))
                .map_or(Suspect::place(way.cells[way.edge], Cause::Crowd), |cell| {
                    Suspect::place(cell, Cause::Bend)
                }),
        };
        // Two files that take turns at a corner fill their lane, so only a third is room to spare.
        // A junction is open to every side, and has only the room of the lane that leaves it.
        let onward = || cuts[way.edge..].iter().flatten().min_by_key(|cut| cut.width).copied();
        let has_room = narrowest
            .or_else(onward)
            .is_none_or(|cut| cut.width as f32 >= 3.0 * (2.0 * way.radius).max(1.0));
        Bottleneck {
            suspect,

            line: narrowest.map(|cut| cut.line),
            corners: if has_room { self.corners(way, narrowest) } else { Vec::new() },
        }
    }

    /// Whether a cut is a door to some floor beside it: clearly narrower, and not a hall itself.
    fn narrows(&self, cut: Option<Cut>, beside: &[Cell]) -> bool {
        cut.filter(|cut| cut.width <= WIDEST_DOOR).is_some_and(|cut| {
            let is_wider = |&cell: &Cell| {
                self.passages.cut(cell, cut.axis).is_none_or(|wide| 4 * cut.width <= 3 * wide.width)
            };
            beside
                .iter()
                .rev()
                .take(DOOR_BEHIND)
                .filter(|&&cell| self.passages.is_open(cell))
                .any(is_wider)
        })
    }

    /// The floor at the inner corner, if a cut is only the far leg of a bend that gets no narrower.
    fn inner_corner(&self, cut: Cut, before: &[Cell]) -> Option<Cell> {
        let along = cut.axis.other();
        let mut offsets = before.iter().rev().map(|&cell| along.of(cell) - along.of(cut.middle));
        let back = offsets.find(|&offset| offset != 0)?.signum();
        let beside = cut.posts().map(|post| along.shift(post, back));
        let (inner, inwards) = match beside.map(|cell| self.passages.is_open(cell)) {
            [true, false] => (beside[0], 1),
            [false, true] => (beside[1], -1),
            _ => return None,
        };
        let near_leg = self.passages.cut(inner, along)?;
        (near_leg.width <= cut.width).then(|| cut.axis.shift(inner, inwards))
    }

    fn exit_at_end(&self, way: &WayOut) -> Option<Cut> {
        let end = *way.cells.last().filter(|end| self.exits.contains(end))?;
        let row = |axis: Axis| {
            let [first, last] = [-1, 1].map(|way| {
                let cells = (0..=WIDEST_DOOR as i32).map(|steps| axis.shift(end, way * steps));
                cells.take_while(|cell| self.exits.contains(cell)).last().unwrap_or(end)
            });
            let width = first.steps_to(last) + 1;
            let line = Rect::new(first, 1, 1).union(Rect::new(last, 1, 1));
            Cut { line, width, middle: axis.shift(first, (width as i32 - 1) / 2), axis }
        };
        let longer = [Axis::X, Axis::Y].map(row).into_iter().max_by_key(|row| row.width)?;
        (longer.width <= WIDEST_DOOR).then_some(longer)
    }

    /// An agent that never moves, and that the way squeezes past.
    fn fixed_beside(
        &mut self,
        way: &WayOut,
        fixed: &HashMap<Cell, AgentId>,
        door: Option<Cut>,
    ) -> Option<Suspect> {
        let near = way.cells[way.edge.saturating_sub(CORNER_BEHIND)..].iter();
        let beside = near
            .filter(|_| !fixed.is_empty())
            .flat_map(|&cell| Rect::new(cell, 1, 1).grown(1).cells());
        beside.filter_map(|cell| Some(Suspect::agent(cell, *fixed.get(&cell)?))).find(|suspect| {
            let room = self.passages.narrowest_at(suspect.cell);
            door.is_none_or(|door| room.is_some_and(|room| room.width <= door.width))
        })
    }

    fn corners(&self, way: &WayOut, passage: Option<Cut>) -> Vec<[Cell; 2]> {
        // Close is the quarter of the passage next to it, or as near as a large body's middle gets.
        let reach =
            (way.radius + 0.3) as i32 + passage.map_or(1, |cut| (cut.width as i32 / 4).min(2));
        let near = way.cells.iter().take(way.edge + 1 + CORNER_AHEAD);
        let near = near.skip(way.edge.saturating_sub(CORNER_BEHIND));
        let mut corners = Vec::new();
        for cell in near.flat_map(|&cell| Rect::new(cell, 1, 1).grown(reach).cells()) {
            for corner in self.passages.corners_at(cell).map(|wall| [cell, wall]) {
                if !corners.contains(&corner) {
                    corners.push(corner);
                }
            }
        }
        corners
    }
}

/// Where a way enters its narrowest passage near the crowd's edge, from floor that is wider.
fn mouth(cuts: &[Option<Cut>], edge: usize) -> Option<usize> {
    let width = |index: usize| cuts[index].map_or(u32::MAX, |cut| cut.width);
    let narrowest = (edge.saturating_sub(2)..cuts.len()).min_by_key(|&index| width(index))?;
    let mut behind = (edge.saturating_sub(DOOR_BEHIND)..narrowest).rev();
    let last_wider = behind.find(|&index| width(index) != width(narrowest))?;
    (width(last_wider) > width(narrowest)).then_some(last_wider + 1)
}

/// The crowd's edge, if that lies where a way goes from one narrow lane into another.
fn junction(way: &WayOut, cuts: &[Option<Cut>]) -> Option<Cell> {
    let is_lane = |cut: &&Cut| cut.width <= NARROW_LANE;
    let is_open = |index: &usize| cuts[*index].is_none_or(|cut| !is_lane(&&cut));
    // The crowd's edge may lie a step to either side of the junction.
    let open = (way.edge.saturating_sub(1)..cuts.len().min(way.edge + 2)).find(is_open);
    let (before, after) = cuts.split_at(open.unwrap_or(way.edge + 1));
    let before = before.iter().rev().take(DOOR_BEHIND).flatten().find(is_lane)?;
    let mut after = after.iter().take(DOOR_BEHIND).flatten().filter(is_lane);
    let meets = after.any(|cut| cut.axis != before.axis)
        || open.is_some() && cuts.last().is_some_and(|cut| cut.is_some());
    (meets && !way.is_among_others).then_some(way.cells[way.edge])
}
