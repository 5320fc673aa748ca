//! Building the mesh of `Aurora.map`, and its queries, uncached on one thread.
//!
//! `cargo bench -p jamscope-engine --bench navmesh [-- FOLDER]`, where the folder holds `movingai`
//! and `anyangle`.

use std::{error::Error, path::PathBuf, time::Instant};

use jamscope_engine::{
    formats,
    navmesh::{Mesh, PathFinder},
};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data");
    let folder = PathBuf::from(folder.as_deref().unwrap_or(default));
    let maze = formats::load(&folder.join("movingai/Aurora.map"))?;
    let queries = formats::load_path_queries(&folder.join("anyangle/aurora.euclid.tsv"))?;

    // The queries name the corners of cells, which only a point can stand on.
    for (radius, shift) in [(0.0, 0.0), (0.3, 0.5)] {
        let start = Instant::now();
        let mesh = Mesh::of(&maze, 0, radius)?;
        let build = start.elapsed();

        let (mut finder, start) = (PathFinder::default(), Instant::now());
        let shifted = queries.iter().map(|ends| ends.map(|end| end.map(|it| it + shift)));
        let found = shifted.filter(|&[from, to]| finder.find(&mesh, from, to).is_ok()).count();
        println!(
            "radius {radius}: {} polygons, {:.1} MB, built in {:.0} ms; {found} of {} paths, {:.3} ms a query",
            mesh.polygons().len(),
            mesh.bytes() as f64 / 1e6,
            build.as_secs_f64() * 1e3,
            queries.len(),
            start.elapsed().as_secs_f64() * 1e3 / queries.len() as f64,
        );
    }
    Ok(())
}
