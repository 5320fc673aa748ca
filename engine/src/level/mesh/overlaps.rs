//! Finds the polygons that cover the same ground: in one storey by mistake, or one above the other.

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::MeshError;
use super::faces::{Faces, sides};
use super::floor_mesh::WorkBudget;
use super::polygons::Polygons;
use super::scale::Scale;

#[derive(Default)]
pub struct Overlaps {
    /// Pairs of faces, with the ground that they share.
    pub level: Vec<([u32; 2], Vec<DVec2>)>,
    /// Pairs of faces with room for an agent between them.
    pub stacked: Vec<[u32; 2]>,
    /// The room between each of those pairs.
    pub clearances: Vec<f64>,
}

pub fn find(
    polygons: &Polygons,
    faces: &Faces,
    scale: Scale,
    budget: &mut WorkBudget,
) -> Result<Overlaps, MeshError> {
    // Boxes are drawn in a little, or each would meet those of all its neighbours.
    let bounds = |polygon| {
        let grow = |[min, max]: [DVec2; 2], point| [min.min(point), max.max(point)];
        let [min, max] = polygons.outline(polygon).fold([DVec2::MAX, DVec2::MIN], grow);
        let margin = ((max - min) / 2.0).min(DVec2::splat(scale.weld / 2.0));
        AABB::from_corners((min + margin).to_array(), (max - margin).to_array())
    };
    let boxes = polygons
        .ids()
        .map(|polygon| GeomWithData::new(Rectangle::from_aabb(bounds(polygon)), polygon));
    let (tree, mut overlaps) = (RTree::bulk_load(boxes.collect()), Overlaps::default());
    for own in polygons.ids() {
        let mut others: Vec<_> =
            tree.locate_in_envelope_intersecting(&bounds(own)).map(|found| found.data).collect();
        budget.spend(others.len())?;
        others.retain(|&other| other > own);
        others.sort_unstable();
        for other in others {
            let pair = [own, other].map(|polygon| polygons.faces[polygon as usize]);
            budget.spend(polygons.sides(own).len() * polygons.sides(other).len() / 16)?;
            if pair[0] == pair[1]
                || is_beside(own, other, polygons, scale)
                || is_beside(other, own, polygons, scale)
            {
                continue;
            }
            let shared = intersection(own, other, polygons);
            budget.spend(WorkBudget::OVERLAP)?;
            let gap = |&at: &DVec2| (faces.height(pair[0], at) - faces.height(pair[1], at)).abs();
            let clearance = shared.iter().map(gap).fold(0.0, f64::max);
            if clearance > scale.headroom {
                overlaps.stacked.push(pair);
                overlaps.clearances.push(clearance);
            } else if !shared.is_empty() {
                overlaps.level.push((pair, shared));
            }
        }
    }
    Ok(overlaps)
}

/// Whether one lies wholly beyond a side of the other, but for rounding.
fn is_beside(own: u32, other: u32, polygons: &Polygons, scale: Scale) -> bool {
    polygons.sides(own).iter().map(|side| polygons.ends(side)).any(|[from, to]| {
        let slack = 2.0 * scale.weld * from.distance(to);
        polygons.outline(other).all(|point| (to - from).perp_dot(point - from) <= slack)
    })
}

fn intersection(own: u32, other: u32, polygons: &Polygons) -> Vec<DVec2> {
    let clip = |corners: Vec<DVec2>, [from, to]: [DVec2; 2]| {
        let mut kept = Vec::new();
        for [a, b] in sides(&corners) {
            let [near, far] = [a, b].map(|point| (to - from).perp_dot(point - from));
            kept.extend((near >= 0.0).then_some(a));
            kept.extend((near * far < 0.0).then(|| a.lerp(b, near / (near - far))));
        }
        kept
    };
    polygons
        .sides(own)
        .iter()
        .map(|side| polygons.ends(side))
        .fold(polygons.outline(other).collect(), clip)
}
