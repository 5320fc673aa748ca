//! Another library's crowd, in a process of its own.
//!
//! It reads a line of the radius, the speed, the seconds in a tick, how many will be spawned and the
//! number of rows, and then those rows of a text maze. Each line after that is a number of ticks to
//! run, and the x and y of any agents to spawn first. It answers with a line: the seconds that they
//! took, and the id, x and y of each agent that has not left. Lengths are in cells.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use glam::Vec2;
use jamscope_engine::maze::{Maze, Number};
use jamscope_formats::Format;

use crate::Fallible;
use crate::outflow::Crowd;

/// What DetourCrowd has switched on.
#[derive(Clone, Copy)]
pub enum Detour {
    /// Separation alone, among the six nearest within the range that our agents look.
    Separation,
    /// As in Recast's demo: also obstacle avoidance, turn anticipation and path optimisation.
    Everything,
}

pub struct Peer {
    process: Child,
    answers: BufReader<ChildStdout>,
    pub time_in_ticks: Duration,
}

impl Peer {
    pub fn detour(maze: &Maze, features: Detour) -> Fallible<Self> {
        let argument = match features {
            Detour::Separation => "separation",
            Detour::Everything => "everything",
        };
        Self::start(Command::new(env!("DETOUR_CROWD")).arg(argument), maze)
    }

    /// `python` must have JuPedSim installed.
    pub fn jupedsim(maze: &Maze, python: &Path) -> Fallible<Self> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/jupedsim/crowd.py");
        let metres = maze.settings().get(Number::CellMetres).to_string();
        Self::start(Command::new(python).args([script, &metres]), maze)
    }

    fn start(command: &mut Command, maze: &Maze) -> Fallible<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("the peer has no output")?);
        let mut peer = Self { process, answers, time_in_ticks: Duration::ZERO };
        let (group, height) = (&maze.groups()[0], maze.size().height());
        let tick_seconds = f64::from(maze.settings().tick_ms()) / 1000.0;
        let (radius, speed, to_spawn) =
            (maze.radius_of(group), group.speed(), maze.agents_to_spawn());
        peer.send(&format!("{radius} {speed} {tick_seconds} {to_spawn} {height}"))?;
        peer.send(Format::Text.write(maze).trim_end())?;
        Ok(peer)
    }

    fn send(&mut self, lines: &str) -> Fallible {
        Ok(writeln!(self.process.stdin.as_mut().ok_or("the peer has no input")?, "{lines}")?)
    }

    /// Spawns agents of the first group, runs some ticks, and gives those who have not left.
    pub fn step(&mut self, spawned: &[Vec2], ticks: u32) -> Fallible<Vec<(u32, Vec2)>> {
        let places: String = spawned.iter().map(|at| format!(" {} {}", at.x, at.y)).collect();
        self.send(&format!("{ticks}{places}"))?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let numbers: Vec<f32> =
            answer.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let (&seconds, agents) = numbers.split_first().ok_or("the peer has stopped")?;
        self.time_in_ticks += Duration::from_secs_f32(seconds);
        Ok(agents
            .chunks_exact(3)
            .map(|agent| (agent[0] as u32, Vec2::from_slice(&agent[1..])))
            .collect())
    }
}

impl Crowd for Peer {
    fn advance(&mut self, ticks: u32) -> Fallible<Vec<Vec2>> {
        Ok(self.step(&[], ticks)?.into_iter().map(|(_, position)| position).collect())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        let _ = self.process.wait();
    }
}
