//! Where a unit's body fits among the cells, and where it leaves.

use std::sync::Arc;

use glam::Vec2;

use super::contact::{SKIN, clearance, pushed_clear};
use crate::fields::{Arena, WallField};
use crate::maze::GroupId;
use crate::maze::MazeAtTick;
use crate::models::avoidance::Tuning;
use crate::models::routing::{ExitNode, Resolution, Roadmap, Routes, TravelField};
use crate::sim::ReusableEpochs;

/// How many cells a body can be from the nearest node, though it overlaps no wall.
const DEEPEST_NOOK: f32 = 1.5;
/// A straight line out of a nook may graze a corner by the rest of this share. The body slides round.
const ROOM_KEPT: f32 = 0.97;

pub(super) fn routes(
    maze: &MazeAtTick,
    arena: &Arc<Arena>,
    tuning: &Tuning,
    reusable: ReusableEpochs<Routes>,
) -> Routes {
    let group = |id: GroupId| maze.leg(id);
    let mut at_half_cells = None;
    let roadmap = |id| {
        let radius = group(id).radius;
        match Resolution::of(maze, radius) {
            Resolution::Cells => Roadmap::of_open_cells(arena),
            resolution => {
                let walls = at_half_cells.get_or_insert_with(|| WallField::build(arena, 2));
                let fits = |point: Vec2| (walls.distance(point) >= radius as f32).then_some(());
                Roadmap::new(arena, resolution, fits, |(), ()| true)
            }
        }
    };
    let exit_nodes = |id, roadmap: &Roadmap| {
        let radius = group(id).radius as f32;
        let middles = arena.exits(group(id)).map(|cell| cell.centre());
        let goals = middles.filter_map(|exit| Some((goal(exit, radius, arena)?, exit)));
        let near = |(goal, exit)| {
            roadmap.nodes_near(goal, ExitNode::REACH).map(move |node| ExitNode { node, goal, exit })
        };
        goals.flat_map(near).collect()
    };
    Routes::new(maze, (Arc::clone(arena), reusable), tuning, roadmap, exit_nodes)
}

/// Where a unit can stand and cover the middle of an exit, if it can anywhere.
fn goal(middle: Vec2, radius: f32, arena: &Arena) -> Option<Vec2> {
    pushed_clear(middle, radius, arena)
        .filter(|goal| goal.distance(middle) <= (radius - 2.0 * SKIN).max(0.0))
}

/// The node that a large unit heads for when it has none round it: in a nook, or partly in a wall.
pub(super) fn way_onto_field(
    field: &TravelField,
    position: Vec2,
    radius: f32,
    arena: &Arena,
) -> Option<Vec2> {
    const CHECKS: u8 = 8;
    let room = clearance(position, radius, arena);
    // Walls push it out as it goes, and it never gives back the room that it has gained.
    let keeps_its_room = |node: &Vec2| {
        let mut points =
            (1..CHECKS).map(|check| position.lerp(*node, f32::from(check) / f32::from(CHECKS)));
        let gained = |most: f32, point| {
            Some(clearance(point, radius, arena))
                .filter(|&now| now >= most * ROOM_KEPT)
                .map(|now| now.max(most))
        };
        points.try_fold(room, gained).is_some()
    };
    let nodes = field.nodes_if_off_roadmap(position, radius - room + DEEPEST_NOOK);
    nodes
        .filter(keeps_its_room)
        .min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)))
}
