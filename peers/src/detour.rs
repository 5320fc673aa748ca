//! Drives `detour/door.cpp`.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::Duration,
};

use jamscope_engine::maze::Maze;

use crate::{Fallible, scenes::Door};

pub struct DetourCrowd {
    process: Child,
    answers: BufReader<ChildStdout>,
    pub time_in_ticks: Duration,
    pub left: u32,
}

impl DetourCrowd {
    /// The same units as in the door's maze, with its radius, speed and tick.
    pub fn at(door: &Door, maze: &Maze) -> Fallible<Self> {
        let (group, gap) = (&maze.groups()[0], door.gap());
        let counts = [door.units, door.side(), door.wall_x(), gap.start, gap.end, door.exit_x()];
        let tick_seconds = f64::from(maze.settings().tick_ms()) / 1000.0;
        let mut process = Command::new(env!("DETOUR_DOOR"))
            .args(counts.map(|count| count.to_string()))
            .args(
                [maze.radius_of(group), group.speed(), tick_seconds].map(|value| value.to_string()),
            )
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("Detour has no output")?);
        Ok(Self { process, answers, time_in_ticks: Duration::ZERO, left: 0 })
    }

    pub fn advance(&mut self, ticks: u32) -> Fallible {
        writeln!(self.process.stdin.as_mut().ok_or("Detour has no input")?, "{ticks}")?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let (seconds, left) = answer.trim().split_once(' ').ok_or("Detour has stopped")?;
        self.time_in_ticks += Duration::from_secs_f64(seconds.parse()?);
        self.left = left.parse()?;
        Ok(())
    }
}

impl Drop for DetourCrowd {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        let _ = self.process.wait();
    }
}
