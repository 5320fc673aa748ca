//! The problems of a game's own mesh, in words.

use jamscope_engine::level::mesh::{FloorMesh, Problem};

use super::{count, point};

/// "3 slivers", for some problems of one kind.
pub fn problem_count(same: &[Problem]) -> String {
    count(same.len() as u64, same.first().map_or("problem", |first| first.kind.noun()))
}

pub fn problem_place(problem: &Problem, mesh: &FloorMesh) -> String {
    let storey = (mesh.storeys() > 1).then(|| format!(" on storey {}", problem.storey));
    point(problem.at) + &storey.unwrap_or_default()
}

pub fn problem_sentence(problem: &Problem, mesh: &FloorMesh) -> String {
    format!("{problem}, at {}.", problem_place(problem, mesh))
}
