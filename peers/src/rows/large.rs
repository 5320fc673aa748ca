use std::path::Path;
use std::sync::Arc;

use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::{Cell, Grid, Size};
use jamscope_engine::maze::{GroupId, Maze, Tile};
use jamscope_engine::run::{Detail, Replay, Run, Survey, Timeline};
use jamscope_formats::Format;

use crate::Fallible;
use crate::measure::{Goal, Times, judge, peak_megabytes, show_figure, show_time, timed};
use crate::scenes::{PARIS_EXIT, TIMELINE_BUDGET, paris, scattered_ticks};

const SCALE: i32 = 4;
const AGENTS: usize = 1_000_000;
const TICKS: u32 = 200;
const SEEKS: u32 = 8;

/// Holds what the app does for a run: a survey, a playhead, their keyframes and a moment.
pub fn run(data: &Path) -> Fallible {
    println!("Large maze: {AGENTS} grid agents on Paris enlarged to 4096 x 4096, {TICKS} ticks");
    let text = Format::Ron.write(&enlarged(&paris(data, 0)?)?);
    let timeline = Arc::new(Timeline::new(TIMELINE_BUDGET));
    let (opened, opening) = timed(|| -> Fallible<_> {
        let run = Run::new(Format::Ron.parse(&text)?)?;
        let mut replay = Replay::new(run.clone(), Arc::clone(&timeline));
        let first = replay.moment(0, Detail::default(), || true);
        Ok((Survey::new(run), replay, first))
    });
    let (mut survey, mut replay, mut _shown) = opened?;

    let [mut surveying, mut playing, mut seeks] = <[Times; 3]>::default();
    for tick in 1..=TICKS {
        surveying.take(|| {
            survey.advance();
            timeline.record(survey.run());
        });
        if tick <= TICKS / 10 {
            _shown = playing.take(|| replay.moment(tick, Detail::default(), || true));
        }
    }
    for tick in scattered_ticks(SEEKS, TICKS) {
        _shown = seeks.take(|| replay.moment(tick, Detail::default(), || true));
    }

    show_time("opening its RON text, to the first moment", opening);
    show_time("surveying a tick, mean", surveying.mean());
    show_time("playing a tick, mean", playing.mean());
    show_time(&format!("a seek, mean; keyframes {} apart", timeline.spacing()), seeks.mean());
    show_figure("keyframes", timeline.bytes() as f64 / 1e6, "MB");
    let peak = peak_megabytes().ok_or("no peak memory")?;
    judge("peak resident memory", peak, "MB", Goal::AtMost(4000.0));
    Ok(())
}

fn enlarged(city: &Maze) -> Fallible<Maze> {
    let side = u64::from(city.size().width()) * SCALE as u64;
    let tile = |cell: Cell| city.tiles().get(Cell::new(cell.x / SCALE, cell.y / SCALE));
    let mut maze =
        Maze::new(Grid::from_fn(Size::new(side, side)?, |cell| tile(cell).unwrap_or(Tile::Wall)));
    maze.add_exit(GroupId::FIRST, Cell::new(PARIS_EXIT.x * SCALE, PARIS_EXIT.y * SCALE))?;
    scatter(&mut maze, GroupId::FIRST, AGENTS)?;
    Ok(maze)
}
