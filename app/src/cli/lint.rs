//! What commands say of a game's own mesh.

use std::collections::BTreeSet;

use jamscope_engine::level::mesh::Problem;
use jamscope_engine::maze::Maze;
use serde_json::{Value, json};

use super::report::CommandReport;
use crate::describe;

const SHOWN_OF_A_KIND: usize = 3;

pub fn problem_json(problem: &Problem) -> Value {
    let Problem { kind, at: [x, y], height, storey, faces, size, .. } = problem;
    json!({
        "kind": kind.name(), "x": x, "y": y, "height": height, "storey": storey,
        "faces": faces, "size": size, "message": problem.to_string(),
    })
}

/// Adds a maze's mesh, if it has one.
pub fn with_mesh(report: CommandReport, maze: &Maze) -> CommandReport {
    let Some(storey) = maze.placed_mesh() else { return report };
    let (mesh, problems) = (storey.mesh(), maze.mesh_problems());
    let fields = json!({
        "faces": mesh.faces().len(), "vertices": mesh.vertices().len(), "islands": mesh.islands(),
        "storeys": mesh.storeys(), "storey": storey.sheets().first(), "areas": BTreeSet::from_iter(mesh.areas()),
    "links": maze.links().len(),
    "up": mesh.up().name(),
        "cell_size": storey.cell_size(), "origin": storey.to_ground([0.0; 2]),
        "problems": problems.iter().map(problem_json).collect::<Value>(),
    });
    let list = |same: &[Problem]| {
        let shown = same.iter().take(SHOWN_OF_A_KIND);
        let lines =
            shown.map(|problem| format!("\n  {}", describe::problem_sentence(problem, mesh)));
        let more = if same.len() > SHOWN_OF_A_KIND { "; --json lists all" } else { "" };
        format!("{}{more}:{}", describe::problem_count(same), String::from_iter(lines))
    };
    let lists: Vec<_> = problems.chunk_by(|a, b| a.kind == b.kind).map(list).collect();
    report.field("mesh", fields).row("mesh problems", problems.len()).paragraph(lists.join("\n"))
}
