//! The rules that every mesh and path must keep, checked from scratch.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use glam::DVec2;

use super::locator::SLACK;
use super::path::SHORTEST_LEG;
use super::{Mesh, Path, Polygon, PolygonId, Region};

/// A broken rule. Nodes are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("polygon {} has fewer than three vertices", .0.0)]
    TooFewVertices(PolygonId),
    #[error("polygon {} is not counter-clockwise", .0.0)]
    Winding(PolygonId),
    #[error("polygon {} is not convex", .0.0)]
    NotConvex(PolygonId),
    #[error("polygon {} does not share exactly one edge with each neighbour", .0.0)]
    Adjacency(PolygonId),
    #[error("two regions are called `{0}`")]
    RegionName(String),
    #[error("region `{0}` lists a polygon that is not its own")]
    RegionPolygons(String),
    #[error("region `{0}` reaches beyond its bounds")]
    RegionBounds(String),
    #[error("region `{0}` has another area than its polygons")]
    RegionArea(String),
    #[error("the path has one waypoint, and that is not its goal")]
    TooFewWaypoints,
    #[error("node {0} is outside the arena or its polygon")]
    NodeAstray(usize),
    #[error("node {0} is too near the one before")]
    ShortLeg(usize),
    #[error("the distance of node {0} is not the sum of the legs before it")]
    Distance(usize),
    #[error("the heading of node {0} is not from 0 to below 2π, or is not at the goal")]
    Heading(usize),
    #[error("the corridor has a gap")]
    Corridor,
}

/// The violations whose conditions hold.
fn those<const N: usize>(checks: [(bool, Violation); N]) -> impl Iterator<Item = Violation> {
    checks.into_iter().filter_map(|(is_broken, violation)| is_broken.then_some(violation))
}

impl Mesh {
    /// What is wrong with the mesh. Anything at all is a fault in Jamscope.
    pub fn violations(&self) -> Vec<Violation> {
        let mut names = BTreeSet::new();
        let twins = self.regions().iter().filter(|region| !names.insert(&region.name));
        (self.polygons().flat_map(polygon_violations))
            .chain(twins.map(|region| Violation::RegionName(region.name.clone())))
            .chain(
                (0..)
                    .zip(self.regions())
                    .flat_map(|(index, region)| self.region_violations(index, region)),
            )
            .collect()
    }

    fn region_violations(&self, index: u32, region: &Region) -> impl Iterator<Item = Violation> {
        let members = || region.polygons.iter().filter_map(|&id| self.polygon(id));
        let [min, max] = region.bounds.map(DVec2::from);
        let is_beyond = |[low, high]: [DVec2; 2]| low.cmplt(min).any() || high.cmpgt(max).any();
        let area: f64 = members().map(Polygon::area).sum();
        those([
            (
                region
                    .polygons
                    .iter()
                    .any(|polygon| self.division().region_of.get(polygon.index()) != Some(&index)),
                Violation::RegionPolygons(region.name.clone()),
            ),
            (
                members().map(Polygon::bounds).any(is_beyond),
                Violation::RegionBounds(region.name.clone()),
            ),
            ((area - region.area).abs() > area * 1e-9, Violation::RegionArea(region.name.clone())),
        ])
    }
}

fn polygon_violations(polygon: Polygon) -> impl Iterator<Item = Violation> {
    let (id, edges) = (polygon.id, polygon.edges());
    let is_reflex = edges
        .clone()
        .zip(edges.clone().cycle().skip(1))
        .any(|(edge, next)| edge.side(next.to) < 0.0);
    let is_mismatched = edges.clone().any(|edge| {
        edge.across.is_some_and(|other| {
            let Some(other) = polygon.mesh.polygon(other) else { return true };
            let is_own = |vertex| polygon.corners().iter().any(|corner| corner.vertex == vertex);
            other.portal_to(id).is_none_or(|back| (back.from, back.to) != (edge.to, edge.from))
                || other.corners().iter().filter(|corner| is_own(corner.vertex)).count() != 2
        })
    });
    those([
        (edges.len() < 3, Violation::TooFewVertices(id)),
        (polygon.area() <= 0.0, Violation::Winding(id)),
        (is_reflex, Violation::NotConvex(id)),
        (is_mismatched, Violation::Adjacency(id)),
    ])
}

impl Path {
    /// What is wrong with the path on its mesh. Anything at all is a fault in Jamscope.
    pub fn violations(&self, mesh: &Mesh) -> Vec<Violation> {
        let [min, max] = mesh.info.bounds.map(DVec2::from);
        let of_node = |index: usize| {
            let (node, before) = (&self.nodes[index], &self.nodes[index.saturating_sub(1)]);
            let at = DVec2::from(node.position);
            let is_held = mesh
                .polygon(node.polygon)
                .is_some_and(|polygon| polygon.nearest(at).distance(at) <= SLACK);
            let (leg, so_far) = (
                at.distance(before.position.into()),
                if index > 0 { before.distance } else { 0.0 },
            );
            let is_misplaced =
                |heading| index + 1 < self.nodes.len() || !(0.0..TAU).contains(&heading);
            those([
                (!is_held || at.clamp(min, max).distance(at) > SLACK, Violation::NodeAstray(index)),
                (index > 0 && leg <= SHORTEST_LEG, Violation::ShortLeg(index)),
                ((so_far + leg - node.distance).abs() > 1e-9, Violation::Distance(index)),
                (node.heading.is_some_and(is_misplaced), Violation::Heading(index)),
            ])
        };
        let is_short_of_goal =
            self.raw().last().is_some_and(|goal| self.end().distance(goal.into()) > SHORTEST_LEG);
        let has_gap = |pair: &[PolygonId]| {
            mesh.polygon(pair[0]).is_none_or(|polygon| polygon.portal_to(pair[1]).is_none())
        };
        let whole = those([
            (self.nodes.len() < 2 && is_short_of_goal, Violation::TooFewWaypoints),
            (self.corridor.windows(2).any(has_gap), Violation::Corridor),
        ]);
        whole.chain((0..self.nodes.len()).flat_map(of_node)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Violation::*;
    use super::*;
    use crate::maze::tests::text_maze;
    use crate::models::navmesh::PathFinder;

    fn regions(mesh: &mut Mesh) -> &mut [Region] {
        mesh.division();
        &mut mesh.division.get_mut().unwrap().regions
    }

    fn two_rooms() -> Mesh {
        Mesh::of(&text_maze(&("....#....\n".repeat(3) + "........E")), 0, 0.0).unwrap()
    }

    #[track_caller]
    fn assert_finds(found: Vec<Violation>, expected: Violation) {
        let kind = std::mem::discriminant;
        assert!(
            found.iter().any(|violation| kind(violation) == kind(&expected)),
            "{expected:?} is not in {found:?}"
        );
    }

    #[test]
    fn each_rule_of_a_mesh_is_caught_when_broken() {
        assert_eq!(two_rooms().violations(), []);
        let (id, name) = (PolygonId(0), String::new);
        let faults: [(fn(&mut Mesh), _); 8] = [
            (|mesh| mesh.starts[1] = 2, TooFewVertices(id)),
            (|mesh| mesh.vertices.iter_mut().for_each(|vertex| vertex.x *= -1.0), Winding(id)),
            (
                |mesh| {
                    mesh.vertices
                        .iter_mut()
                        .filter(|at| **at == DVec2::ZERO)
                        .for_each(|at| *at += 3.0)
                },
                NotConvex(id),
            ),
            (
                |mesh| {
                    mesh.corners
                        .iter_mut()
                        .filter(|corner| corner.across.is_some())
                        .take(1)
                        .for_each(|corner| corner.across = None)
                },
                Adjacency(id),
            ),
            (|mesh| regions(mesh)[1].name = mesh.regions()[0].name.clone(), RegionName(name())),
            (|mesh| regions(mesh)[0].polygons.push(PolygonId(99)), RegionPolygons(name())),
            (|mesh| regions(mesh)[0].bounds[1][1] -= 0.5, RegionBounds(name())),
            (|mesh| regions(mesh)[0].area += 0.01, RegionArea(name())),
        ];
        for (spoil, expected) in faults {
            let mut mesh = two_rooms();
            spoil(&mut mesh);
            assert_finds(mesh.violations(), expected);
        }
    }

    #[test]
    fn each_rule_of_a_path_is_caught_when_broken() {
        let mesh = two_rooms();
        let path = PathFinder::default().find(&mesh, [0.5, 0.5], [8.5, 0.5]).unwrap();
        assert_eq!(path.violations(&mesh), []);
        let faults: [(fn(&mut Path), _); 6] = [
            (|path| path.nodes = path.nodes[..1].into(), TooFewWaypoints),
            (|path| path.nodes[1].position = [4.5, 1.0], NodeAstray(1)),
            (|path| path.nodes[2].position = path.nodes[1].position, ShortLeg(2)),
            (|path| path.nodes[2].distance = 0.0, Distance(2)),
            (|path| path.nodes[3].heading = Some(TAU), Heading(3)),
            (|path| path.corridor[1] = path.corridor[0], Corridor),
        ];
        for (spoil, expected) in faults {
            let mut spoilt = path.clone();
            spoil(&mut spoilt);
            assert_finds(spoilt.violations(&mesh), expected);
        }
    }
}
