//! A crowd to simulate, made from a recorded one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Group, GroupId, Maze, MazeError, Occupant, Spawner, Wave};
use crate::geometry::{Cell, Position, Rect};
use crate::recording::Recorded;
use crate::recording::track::Track;

/// How many cells from its own an agent may start, where several began in one.
const FARTHEST_SHIFT: i32 = 6;

impl Maze {
    /// Removes the recording. Unless the maze has a crowd of its own, it gets one that comes when and
    /// where the recorded one did and is as fast; with no exit, it leaves where that one did.
    pub fn simulate_recorded_crowd(&mut self) -> Result<(), MazeError> {
        let Some(recorded) = self.recording().cloned() else { return Ok(()) };
        let (mut maze, tick_ms) = (self.clone(), self.settings().tick_ms());
        maze.set_recording(None)?;
        if !maze.has_crowd() {
            maze.copy_crowd(&recorded, tick_ms)?;
        }
        *self = maze;
        Ok(())
    }

    fn copy_crowd(&mut self, recorded: &Recorded, tick_ms: u32) -> Result<(), MazeError> {
        let (recording, tiles) = (&recorded.recording, self.level.tiles.clone());
        let ms = |time: f64| recorded.tick_of(time) * f64::from(tick_ms);
        let level = self.clone();
        let mesh = level.placed_mesh().filter(|_| recording.has_height());
        let cell = |at: Position| {
            let own =
                Some(Cell::containing(at.plan.as_vec2())).filter(|&cell| tiles.is_floor(cell));
            mesh.map_or(own, |mesh| mesh.floor_cell(at))
        };
        if !self.has_way_out() {
            let ends = |track: &Track| match track.samples.last() {
                Some(last) if last.time < recording.times()[1] => {
                    cell(recorded.placement.place(last.at))
                }
                last => cell(
                    recorded.placement.goal(&track.details.read().at(track.span[1])?, || {
                        last.map_or(0.0, |it| recorded.placement.place(it.at).height)
                    })?,
                ),
            };
            let exits: BTreeSet<_> = recording.tracks.iter().filter_map(ends).collect();
            exits.into_iter().try_for_each(|exit| self.add_exit(GroupId::FIRST, exit))?;
        }

        let (mut starters, mut due) = (BTreeSet::new(), BTreeMap::<Cell, Vec<u32>>::new());
        for track in &recording.tracks {
            let Some(start) = cell(recorded.placement.place(track.samples.read().get(0).at)) else {
                continue;
            };
            let rings =
                (0..=FARTHEST_SHIFT).flat_map(|by| Rect::new(start, 1, 1).grown(by).cells());
            let mut free = rings.filter(|cell| tiles.is_floor(*cell) && !starters.contains(cell));
            match (track.span[0] == recording.times()[0]).then(|| free.next()).flatten() {
                Some(free) => _ = starters.insert(free),
                None => due.entry(start).or_default().push(ms(track.span[0]) as u32),
            }
        }
        self.add_agents(starters, Occupant::Agent(GroupId::FIRST))?;
        for (at, times) in due {
            self.add_spawner(Spawner::new(at, waves(times, tick_ms)))?;
        }

        let speed = recorded.usual_step() * 1000.0 / f64::from(tick_ms);
        let speed = (speed * 100.0).round() / 100.0;
        self.set_group_speed(GroupId::FIRST, speed.clamp(Group::SPEED.min, Group::SPEED.max))
    }
}

/// Times that follow one another evenly, to within a tick, are one wave.
fn waves(mut times: Vec<u32>, tick_ms: u32) -> Vec<Wave> {
    times.sort_unstable();
    let mut waves: Vec<Wave> = Vec::new();
    for time in times {
        match waves.last_mut() {
            Some(wave) if wave.count == 1 => {
                (wave.count, wave.interval_ms) = (2, time - wave.start_ms)
            }
            Some(wave)
                if (wave.start_ms + wave.count * wave.interval_ms).abs_diff(time) <= tick_ms =>
            {
                wave.count += 1
            }
            _ => waves.push(Wave { start_ms: time, ..Wave::new(GroupId::FIRST, 1) }),
        }
    }
    waves
}
