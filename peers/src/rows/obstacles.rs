use std::path::Path;

use jamscope_engine::geometry::{Grid, Size};
use jamscope_engine::maze::{Maze, Obstacle, ObstacleKind, Tile};
use jamscope_engine::run::Run;
use jamscope_formats::Format;

use crate::Fallible;
use crate::measure::{Goal, judge, show_time, timed};

pub fn run(_: &Path) -> Fallible {
    println!("Obstacles: reading a maze file of pillars, and starting its run");
    let mut times = Vec::new();
    for count in [10_000, 100_000] {
        let mut maze = Maze::new(Grid::filled(Size::new(1000, count / 250)?, Tile::Floor));
        for number in 0..count as u32 {
            let [x, y] = [number % 500, number / 500].map(|place| 2.0 * f64::from(place));
            let corners = vec![[x + 0.2, y + 0.2], [x + 0.8, y + 0.2], [x + 0.5, y + 0.8]];
            maze.add_obstacle(Obstacle::new(
                format!("pillar_{number}"),
                ObstacleKind::Pillar,
                corners,
            ))?;
        }
        let text = Format::Ron.write(&maze);
        let (run, time) = timed(|| -> Fallible<_> { Ok(Run::new(Format::Ron.parse(&text)?)?) });
        show_time(&format!("{} of them", run?.maze().obstacles().len()), time);
        times.push(time);
    }
    judge(
        "ten times as many take",
        times[1].div_duration_f64(times[0]),
        "times",
        Goal::AtMost(15.0),
    );
    Ok(())
}
