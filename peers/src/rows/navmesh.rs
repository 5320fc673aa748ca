use std::path::Path;

use glam::DVec2;
use jamscope_engine::models::navmesh::{Mesh, PathFinder};
use jamscope_formats as formats;
use polyanya::PolyanyaFile;

use crate::Fallible;
use crate::measure::{Goal, Times, judge, show, show_figure, show_time, timed};

/// Each side answers this many queries in its turn.
pub const STRETCH: usize = 299;

pub fn run(data: &Path) -> Fallible {
    let queries = formats::load_path_queries(&data.join("anyangle/aurora.euclid.tsv"))?;
    println!("Navmesh query: mean of {} on Aurora.map, uncached, on one thread", queries.len());
    let maze = formats::load(&data.join("movingai/Aurora.map"))?;
    let (mesh, build) = timed(|| Mesh::of(&maze, 0, 0.0));
    let (mesh, peer) = (mesh?, merged_mesh(&data.join("anyangle/aurora.mesh"))?);

    let (mut finder, mut excesses) = (PathFinder::default(), Vec::new());
    let [mut ours, mut theirs] = <[Times; 2]>::default();
    for stretch in queries.chunks(STRETCH) {
        let find = |&[from, to]: &[_; 2]| {
            ours.take(|| finder.find(&mesh, from, to).map(|path| path.length()))
        };
        let lengths = stretch.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        for (ends, length) in stretch.iter().zip(lengths) {
            let [from, to] = ends.map(|end| DVec2::from(end).as_vec2());
            let shortest = theirs.take(|| peer.path(from, to)).ok_or("polyanya finds no path")?;
            excesses.push(100.0 * (length / f64::from(shortest.length) - 1.0));
        }
    }

    let (ours, theirs) = (ours.mean(), theirs.mean());
    show_time("Jamscope", ours);
    show_time("polyanya", theirs);
    judge("faster than polyanya", theirs.div_duration_f64(ours), "times", Goal::AtLeast(20.0));
    show_excesses(excesses);
    let polygons = format_args!(
        "{}, and {} of polyanya's",
        mesh.polygons().len(),
        peer.layers[0].polygons.len()
    );
    show("polygons", polygons);
    show_time("building the mesh", build);
    show_figure("its memory", mesh.bytes() as f64 / 1e6, "MB");
    Ok(())
}

/// The peer at its best: merged until no more can be, and with its indices baked.
pub fn merged_mesh(path: &Path) -> Fallible<polyanya::Mesh> {
    let mut mesh = polyanya::Mesh::try_from(PolyanyaFile::from_bytes(&std::fs::read(path)?))?;
    mesh.unbake();
    while mesh.merge_polygons() {}
    mesh.bake();
    Ok(mesh)
}

fn show_excesses(mut percents: Vec<f64>) {
    percents.sort_by(f64::total_cmp);
    let count = percents.len();
    let mean = percents.iter().sum::<f64>() / count as f64;
    judge("longer than polyanya's paths, mean", mean, "%", Goal::AtMost(0.5));
    judge("99th percentile", percents[count * 99 / 100], "%", Goal::AtMost(5.0));
    show_figure("worst", percents[count - 1], "%");
}
