//! A large mesh with several storeys: opening it, playing on it, and diagnosing a recording on it.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::recording::Columns;
use jamscope_engine::run::{Run, Survey};
use jamscope_formats as formats;

use crate::busy::{Window, report};
use crate::{Outcome, quantile};

/// A deck of this many squares a side has 25,000 triangles, once its pillars are left out.
const SIDE: usize = 115;

/// Where a deck's corner is, by the deck's number.
type Layout = fn(usize) -> [f64; 2];
const STACKED: Layout = |deck| [0.0, 4.0 * deck as f64];
const SIDE_BY_SIDE: Layout = |deck| [((SIDE + 5) * deck) as f64, 0.0];

pub fn measure() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (path, text) = (folder.path().join("decks.obj"), decks(STACKED));
    std::fs::write(&path, text)?;
    let start = Instant::now();
    let mut maze = formats::load(&path)?;
    let faces = maze.placed_mesh().map_or(0, |placed| placed.mesh().faces().len());
    println!(
        "a mesh of {faces} faces on 4 storeys is read in {:.2} s",
        start.elapsed().as_secs_f64()
    );
    for storey in 0..4 {
        let corner = maze.sheets().on_sheet([5.5, 5.5].into(), storey).as_vec2();
        maze.add_exit(GroupId::FIRST, Cell::containing(corner))?;
    }
    println!(
        "its first picture takes {:.2} s",
        Window::open(maze.clone())?.opened_in.as_secs_f64()
    );
    scatter(&mut maze, GroupId::FIRST, 10_000)?;
    report("playing 10,000 agents on it", &Window::open(maze)?.play_to(60));

    let takes = [take(folder.path(), STACKED)?, take(folder.path(), SIDE_BY_SIDE)?];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..3 {
        for (take, times) in takes.iter().zip(&mut times) {
            let start = Instant::now();
            let mut survey = Survey::new(Run::new(take.clone())?);
            while !survey.is_over() {
                survey.advance();
            }
            assert!(!survey.jams().is_empty());
            times.push(start.elapsed());
        }
    }
    let [stacked, flat] = times.map(|times| quantile(&times, 0.5));
    println!(
        "diagnosing 2,000 agents there takes {stacked:.0} ms, and {flat:.0} ms with the decks side by side and no height: {:.2} times",
        stacked / flat
    );
    Ok(())
}

fn decks(layout: Layout) -> String {
    let mut text = String::new();
    for [left, height] in (0..4).map(layout) {
        for [x, z] in (0..SIDE * SIDE)
            .map(|index| [index % SIDE, index / SIDE])
            .filter(|[x, z]| x % 5 != 2 || z % 5 != 2)
        {
            for [x, z] in [[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]] {
                _ = writeln!(text, "v {} {height} {z}", left + x as f64);
            }
            text += "f -4 -3 -2\nf -4 -2 -1\n";
        }
    }
    text
}

/// On each deck, 500 agents walk along the aisles between the pillars for 30 seconds. Some halt early.
fn take(folder: &Path, layout: Layout) -> Outcome<Maze> {
    let has_height = layout(1)[1] > 0.0;
    let mut text = String::from(if has_height {
        "tick,id,x,y,z,goal_x,goal_y,goal_z\n"
    } else {
        "tick,id,x,y,goal_x,goal_y\n"
    });
    text += "# fps: 20\n";
    for (tick, id) in (0..600).flat_map(|tick| (0..2000).map(move |id| (tick, id))) {
        let ([left, height], aisle, place) = (layout(id / 500), id % 20, id % 500 / 20);
        let walked =
            f64::from(if place == 0 && aisle % 5 == 0 { tick.min(200) } else { tick }) / 10.0;
        let (start, z) = (left + 2.0 * place as f64 + 1.0, 5 * aisle + 5);
        let up = if has_height { format!("{height},") } else { String::new() };
        writeln!(text, "{tick},{id},{},{up}{z},{},{up}{z}", start + walked, start + 60.0)?;
    }
    let [mesh, rows] = ["level.obj", "run.csv"].map(|name| folder.join(name));
    std::fs::write(&mesh, decks(layout))?;
    std::fs::write(&rows, text)?;
    let mut maze = formats::load(&mesh)?;
    let (recorded, _) = formats::load_recording(&rows, &Columns::default())?;
    maze.play(Some(maze.in_source_units(&recorded).ok_or("the recording misses the mesh")?))?;
    Ok(maze)
}
