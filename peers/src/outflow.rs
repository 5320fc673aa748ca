//! Measures how a crowd leaves a maze, in the same way whoever simulates it.

use glam::Vec2;
use jamscope_engine::maze::Maze;
use jamscope_engine::run::Run;
use jamscope_engine::sim::{Simulation, Status};

use crate::Fallible;

/// A crowd is stuck once nobody has left for this long.
const STUCK_SECONDS: f64 = 60.0;

pub trait Crowd {
    /// Runs some ticks, and gives the positions of those who have not left.
    fn advance(&mut self, ticks: u32) -> Fallible<Vec<Vec2>>;
}

impl Crowd for Run {
    fn advance(&mut self, ticks: u32) -> Fallible<Vec<Vec2>> {
        (0..ticks).for_each(|_| self.step());
        let staying = self.frame().agents.iter().filter(|agent| agent.status != Status::Leaving);
        Ok(staying.map(|agent| agent.position.to_array().into()).collect())
    }
}

pub struct Outflow {
    /// Agents a second, unless the crowd got stuck before four in five had left.
    pub flow: Option<f64>,
    /// The spacing on the tick when one in five had left.
    pub spacing: f32,
}

impl Outflow {
    /// `watch` sees the positions on each tick.
    pub fn of(
        crowd: &mut dyn Crowd,
        maze: &Maze,
        mut watch: impl FnMut(&[Vec2]),
    ) -> Fallible<Self> {
        let (count, tick_seconds) =
            (maze.agents().len(), f64::from(maze.settings().tick_ms()) / 1e3);
        let (mut now, mut times, mut spacing_then) = (0.0, Vec::new(), f32::NAN);
        while times.len() < count && now - times.last().unwrap_or(&0.0) < STUCK_SECONDS {
            let positions = crowd.advance(1)?;
            now += tick_seconds;
            watch(&positions);
            if times.len() <= count / 5 && count - positions.len() > count / 5 {
                spacing_then = spacing(&positions, maze);
            }
            times.resize(count - positions.len(), now);
        }
        Ok(Self { flow: flow(&times, count), spacing: spacing_then })
    }
}

/// The rate between the 20th and the 80th percentile of a crowd to leave, from their sorted times.
pub fn flow(times: &[f64], count: usize) -> Option<f64> {
    let (first, last) = (count / 5, count * 4 / 5);
    Some((last - first) as f64 / (times.get(last)? - times[first]))
}

/// The 5th percentile of the distance to the nearest neighbour, in diameters.
pub fn spacing(positions: &[Vec2], maze: &Maze) -> f32 {
    let nearest = |(own, position): (usize, &Vec2)| {
        let others = positions.iter().enumerate().filter(|&(other, _)| other != own);
        others.map(|(_, other)| other.distance_squared(*position)).fold(f32::MAX, f32::min).sqrt()
    };
    let mut distances: Vec<f32> = positions.iter().enumerate().map(nearest).collect();
    distances.sort_by(f32::total_cmp);
    let diameter = 2.0 * maze.radius_of(&maze.groups()[0]) as f32;
    distances.get(distances.len() / 20).map_or(f32::NAN, |distance| distance / diameter)
}
