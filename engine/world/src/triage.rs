use jamscope_engine::run::Assessment;

use crate::Map;

/// A map that has not cleared after ten simulated minutes is scored by what it has lost till then.
const LONGEST_MS: u32 = 600_000;

/// The milliseconds that jams cost the average agent that crosses a map, as [`Map::maze`] has it.
///
/// `None` if it cannot be run, or if `is_wanted` has said no.
pub fn jam_score(map: &Map, mut is_wanted: impl FnMut() -> bool) -> Option<u32> {
    let maze = map.maze();
    let ticks = LONGEST_MS / maze.settings().tick_ms();
    Assessment::of(maze, ticks, &mut is_wanted)
        .ok()
        .filter(|_| is_wanted())
        .map(|assessment| assessment.score)
}
