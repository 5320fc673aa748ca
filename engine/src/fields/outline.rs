//! The outline of the free ground, and that outline moved in by a radius. A mesh starts from these.
//!
//! They work on whole multiples of a quantum. It is coarse enough that on the largest maze, the
//! cross product of two edges is still exact in an `f64`.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
pub(crate) use polygon::nearest_on;

use crate::fields::Arena;
use crate::fields::cell_outline::cell_rings;
use crate::geometry::polygon;
use crate::maze::Obstacle;

pub(crate) const QUANTUM: f64 = 1.0 / 4096.0;
/// Just under the cosine of 45°, the most that one facet of a rounded corner turns.
const FACET: f64 = 0.7;

/// A closed outline. The ground is on the side that `perp` turns each edge to.
pub(crate) type Ring = Vec<DVec2>;

/// The open cells, less the footprints.
pub(crate) fn free_ground(arena: &Arena, obstacles: &[Obstacle]) -> Vec<Ring> {
    without_obstacles(&cell_rings(arena), obstacles)
}

pub(crate) fn without_obstacles(ground: &[Ring], obstacles: &[Obstacle]) -> Vec<Ring> {
    let footprint = |obstacle: &Obstacle| {
        let mut ring: Ring = obstacle.footprint.iter().map(|&corner| corner.into()).collect();
        if polygon::signed_area(&obstacle.footprint) < 0.0 {
            ring.reverse();
        }
        ring
    };
    without(
        ground,
        &Vec::from_iter(obstacles.iter().filter(|obstacle| !obstacle.passable).map(footprint)),
    )
}

pub(crate) fn without(ground: &[Ring], holes: &[Ring]) -> Vec<Ring> {
    let mut overlay = Overlay::new(0);
    ground.iter().for_each(|ring| add(&mut overlay, ring, ShapeType::Subject));
    holes.iter().for_each(|ring| add(&mut overlay, ring, ShapeType::Clip));
    solve(overlay, OverlayRule::Difference)
}

/// All that is within a radius of an edge, with its ends rounded as corners are.
pub(crate) fn capsule([from, to]: [DVec2; 2], radius: f64) -> Ring {
    let (side, mut ring) = ((to - from).normalize_or(DVec2::X).perp(), Vec::new());
    round(side, -side, &mut |way| ring.push(to + way * radius));
    round(-side, side, &mut |way| ring.push(from + way * radius));
    ring.reverse();
    ring
}

/// The ground that is at least `radius` from every edge of some other.
///
/// Each ring is moved inwards edge by edge. Where it then crosses itself or another, the winding
/// falls to zero or below, and the overlay drops that part.
pub(crate) fn shrunk(rings: Vec<Ring>, radius: f64) -> Vec<Ring> {
    if radius == 0.0 {
        return rings;
    }
    let mut overlay = Overlay::new(0);
    rings.iter().for_each(|ring| add(&mut overlay, &offset(ring, radius), ShapeType::Subject));
    solve(overlay, OverlayRule::Subject)
}

/// Each corner, with the ways to the ground from the edge before it and from the edge after.
pub(super) fn normals(ring: &Ring) -> impl Iterator<Item = (DVec2, [DVec2; 2])> {
    ring.iter().enumerate().map(|(index, &corner)| {
        let [before, after] = [ring.len() - 1, 1].map(|step| ring[(index + step) % ring.len()]);
        (corner, [corner - before, after - corner].map(|edge| edge.normalize().perp()))
    })
}

fn offset(ring: &Ring, radius: f64) -> Ring {
    let mut moved = Vec::new();
    for (corner, [first, last]) in normals(ring) {
        if first.perp_dot(last) < 0.0 {
            round(first, last, &mut |way| moved.push(corner + way * radius));
        } else {
            moved.extend([corner + first * radius, corner, corner + last * radius]);
        }
    }
    moved
}

/// Goes round a jutting corner outside the unit circle, so that no facet cuts into the clearance.
pub(super) fn round(first: DVec2, last: DVec2, emit: &mut impl FnMut(DVec2)) {
    if first.dot(last) >= FACET {
        return emit((first + last) / (1.0 + first.dot(last)));
    }
    // Unlike their sum, this stays well defined for a needle, whose two normals are opposite.
    let middle = (last - first).perp().normalize();
    round(first, middle, emit);
    round(middle, last, emit);
}

fn add(overlay: &mut Overlay<i64>, ring: &Ring, role: ShapeType) {
    let points = ring.iter().map(|&point| (point / QUANTUM).round().as_i64vec2());
    overlay.add_path_iter(points.map(|point| IntPoint::new(point.x, point.y)), role);
}

fn solve(mut overlay: Overlay<i64>, rule: OverlayRule) -> Vec<Ring> {
    let point = |point: IntPoint<i64>| DVec2::new(point.x as f64, point.y as f64) * QUANTUM;
    let contours = overlay.overlay(rule, FillRule::Positive).into_iter().flatten();
    contours.map(|contour| contour.into_iter().map(point).collect()).collect()
}
