use std::path::Path;

use glam::DVec2;
use jamscope_engine::models::navmesh::{ExactPaths, Mesh, PathEnd};
use jamscope_formats as formats;

use super::navmesh::{STRETCH, merged_mesh};
use crate::Fallible;
use crate::measure::{Goal, Times, judge, peak_megabytes, show_figure, show_time, timed};

pub fn run(data: &Path) -> Fallible {
    let queries = formats::load_path_queries(&data.join("anyangle/aurora.euclid.tsv"))?;
    println!("Exact paths: mean of {} on Aurora.map, on one thread", queries.len());
    let maze = formats::load(&data.join("movingai/Aurora.map"))?;
    let (mesh, building) = timed(|| Mesh::of(&maze, 0, 0.0));
    let mesh = mesh?;
    let (mut exact, preparing) = timed(|| {
        let mut exact = ExactPaths::new(&mesh);
        exact.prepare();
        exact
    });
    judge(
        "building the mesh and preparing",
        (building + preparing).as_secs_f64(),
        "s",
        Goal::AtMost(5.0),
    );
    show_figure("what is prepared", exact.bytes() as f64 / 1e6, "MB");
    judge("peak memory", peak_megabytes().unwrap_or(f64::NAN), "MB", Goal::AtMost(200.0));

    let peer = merged_mesh(&data.join("anyangle/aurora.mesh"))?;
    let ([mut ours, mut unprepared, mut theirs], mut worst) = (<[Times; 3]>::default(), 0f64);
    let mut searching = ExactPaths::new(&mesh);
    for stretch in queries.chunks(STRETCH) {
        let ends = |ends: &[[f64; 2]; 2]| ends.map(|at| PathEnd::new(at, 0));
        let find = |query| ours.take(|| exact.find(ends(query)).map(|path| path.length()));
        let lengths = stretch.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        for query in stretch.iter().step_by(10) {
            unprepared.take(|| searching.find(ends(query)))?;
        }
        for (ends, length) in stretch.iter().zip(lengths) {
            let [from, to] = ends.map(|end| DVec2::from(end).as_vec2());
            let shortest = theirs.take(|| peer.path(from, to)).ok_or("polyanya finds no path")?;
            worst = worst.max((length / f64::from(shortest.length) - 1.0).abs());
        }
    }
    show_time("Jamscope", ours.mean());
    show_time("unprepared, a tenth of them", unprepared.mean());
    show_time("polyanya", theirs.mean());
    judge(
        "faster than polyanya",
        theirs.mean().div_duration_f64(ours.mean()),
        "times",
        Goal::AtLeast(10.0),
    );
    judge("the lengths differ, at worst", 100.0 * worst, "%", Goal::AtMost(0.01));
    Ok(())
}
