//! Takes out the bends that a path has round vertices in open floor.
//!
//! Every vertex of a mesh that is built here lies on a wall. A game's mesh has others, and the
//! funnel bends round those as readily.

use super::goals::Goals;
use super::locator::MeshPoint;
use super::routes::Corridor;
use super::surface::MeshWalk;
use super::{Mesh, Path, PathFinder};

const MOST_ROUNDS: usize = 6;

pub(super) fn straightened(mut path: Path, mesh: &Mesh, goals: &Goals) -> Path {
    for _ in 0..MOST_ROUNDS {
        match with_shortcuts(&path, mesh, goals).filter(|new| new.length() < path.length()) {
            Some(shorter) => path = shorter,
            None => break,
        }
    }
    path
}

/// Goes from each bend to a later one that is in sight, and pulls taut the corridor of that.
fn with_shortcuts(path: &Path, mesh: &Mesh, goals: &Goals) -> Option<Path> {
    let bend = |index: usize| {
        let node = path.nodes()[index];
        MeshPoint { point: node.position.into(), polygon: node.polygon }
    };
    let last = Some(path.nodes().len() - 1).filter(|&last| last > 1)?;
    let (mut corridor, mut walk, mut from) =
        (Corridor::starting_at(bend(0)), MeshWalk::default(), 0);
    while from < last {
        let mut strides =
            std::iter::successors(Some(last - from), |&stride| (stride > 1).then_some(stride / 2));
        let (to, polygons) = strides.find_map(|stride| {
            Some((from + stride, walk.trace_to(mesh, bend(from), bend(from + stride))?))
        })?;
        corridor.extend(&polygons[1..], bend(to).point, mesh);
        from = to;
    }
    corridor.entries.push(path.end());
    Some(PathFinder::smoothed(mesh, corridor.polygons, corridor.entries, goals))
}
