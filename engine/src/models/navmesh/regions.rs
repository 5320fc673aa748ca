//! Groups polygons into rooms and corridors, parted where the way between them is narrow.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::polygon::bounds;
use super::{Mesh, PolygonId};
use crate::geometry::Cell;

/// Two parts are one region if the square of the opening between them is this share of the smaller.
const OPENNESS: f64 = 0.25;
/// A region is a corridor if it is this many times longer than wide.
const SLENDERNESS: f64 = 7.0;
const QUARTERS: [[&str; 3]; 3] = [
    ["northwest", "north", "northeast"],
    ["west", "central", "east"],
    ["southwest", "south", "southeast"],
];

/// A named part of a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Unique in the mesh. Unless the designer has given one, it is made from its place and shape: "north corridor", "west room 2".
    pub name: String,
    /// Its polygons.
    pub polygons: Vec<PolygonId>,
    /// Its least and greatest coordinates.
    pub bounds: [[f64; 2]; 2],
    /// In square cells.
    pub area: f64,
    /// The regions that it opens on, by their indices in [`Mesh::regions`].
    pub connections: Vec<usize>,
}

/// A mesh's regions, and the index of each polygon's.
#[derive(Clone, Debug)]
pub(super) struct Division {
    pub regions: Vec<Region>,
    pub region_of: Vec<u32>,
}

impl Division {
    pub fn bytes(&self) -> usize {
        let held = |own: &Region| {
            own.name.len() + size_of_val(&*own.polygons) + size_of_val(&*own.connections)
        };
        size_of_val(&*self.regions)
            + self.regions.iter().map(held).sum::<usize>()
            + size_of_val(&*self.region_of)
    }
}

pub(super) fn divide(mesh: &Mesh, names: &[(Cell, String)]) -> Division {
    let mut regions: Vec<_> =
        clusters(mesh).into_iter().map(|cluster| unnamed(mesh, cluster)).collect();
    regions.sort_by(|a, b| b.area.total_cmp(&a.area));
    let mut region_of = vec![0; mesh.polygons().len()];
    for (index, region) in (0..).zip(&regions) {
        region.polygons.iter().for_each(|polygon| region_of[polygon.index()] = index);
    }
    let mut given = BTreeMap::new();
    for (cell, name) in names.iter().filter(|(_, name)| !name.trim().is_empty()) {
        if let Some(polygon) = mesh.locate(cell.centre().to_array().map(f64::from)) {
            given.entry(region_of[polygon.id.index()] as usize).or_insert(name);
        }
    }
    let (mut uses, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (index, region) in regions.iter_mut().enumerate() {
        let beside = region.polygons.iter().flat_map(|&polygon| mesh.at(polygon).neighbours());
        let others = beside
            .map(|polygon| region_of[polygon.index()] as usize)
            .filter(|&other| other != index);
        region.connections = BTreeSet::from_iter(others).into_iter().collect();

        let stem = given.get(&index).map_or_else(
            || format!("{} {}", quarter(mesh, region), shape(mesh, region)),
            |&name| name.clone(),
        );
        let number = uses.entry(stem.clone()).or_insert(0);
        while region.name.is_empty() || !taken.insert(region.name.clone()) {
            *number += 1;
            region.name = if *number == 1 { stem.clone() } else { format!("{stem} {number}") };
        }
    }
    Division { regions, region_of }
}

/// Joins across the widest portals first, so that rooms are whole before their doors are judged.
fn clusters(mesh: &Mesh) -> Vec<Vec<PolygonId>> {
    let mut portals = Vec::new();
    for polygon in mesh.polygons() {
        let onward = polygon
            .edges()
            .filter_map(|edge| Some((edge, edge.across.filter(|&other| other > polygon.id)?)));
        portals
            .extend(onward.map(|(edge, other)| (edge.from.distance(edge.to), [polygon.id, other])));
    }
    portals.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut clusters: Vec<_> =
        mesh.polygons().map(|polygon| (polygon.area(), vec![polygon.id])).collect();
    let mut cluster_of: Vec<_> = (0..clusters.len()).collect();
    for (width, ends) in portals {
        let mut pair = ends.map(|polygon| cluster_of[polygon.index()]);
        let opening = width + 2.0 * mesh.info.radius;
        let smaller_area = clusters[pair[0]].0.min(clusters[pair[1]].0);
        if pair[0] != pair[1] && opening * opening >= OPENNESS * smaller_area {
            pair.sort_by_key(|&cluster| clusters[cluster].1.len());
            let (area, members) = std::mem::take(&mut clusters[pair[0]]);
            members.iter().for_each(|polygon| cluster_of[polygon.index()] = pair[1]);
            clusters[pair[1]].0 += area;
            clusters[pair[1]].1.extend(members);
        }
    }
    clusters.into_iter().map(|(_, members)| members).filter(|members| !members.is_empty()).collect()
}

fn unnamed(mesh: &Mesh, mut polygons: Vec<PolygonId>) -> Region {
    polygons.sort_unstable();
    polygons.shrink_to_fit();
    let members = || polygons.iter().map(|&id| mesh.at(id));
    Region {
        bounds: bounds(members().flat_map(|polygon| polygon.bounds())).map(Into::into),
        area: members().map(|polygon| polygon.area()).sum(),
        name: String::new(),
        connections: Vec::new(),
        polygons,
    }
}

fn quarter(mesh: &Mesh, region: &Region) -> &'static str {
    let ([min, max], [low, high]) =
        (mesh.info.bounds.map(DVec2::from), region.bounds.map(DVec2::from));
    let third = ((low.midpoint(high) - min) / (max - min) * 3.0).as_usizevec2();
    QUARTERS[third.y.min(2)][third.x.min(2)]
}

fn shape(mesh: &Mesh, region: &Region) -> &'static str {
    let [low, high] = region.bounds.map(DVec2::from);
    let span = low.distance(high);
    let width = region.area / span + 2.0 * mesh.info.radius;
    if span > SLENDERNESS * width { "corridor" } else { "room" }
}
