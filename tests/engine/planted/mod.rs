//! The diagnosis, on mazes whose fault is known.

#[allow(dead_code, reason = "the score in `peers` uses the rest")]
mod mazes;

use jamscope_engine::{maze::Model, run::Assessment};
use mazes::{Fault, Planted};

#[test]
fn the_planted_cause_comes_first_in_every_model_and_free_flow_raises_nothing() {
    let mut misses = Vec::new();
    for (fault, seed) in
        Fault::ALL.into_iter().flat_map(|fault| (0..4).map(move |seed| (fault, seed)))
    {
        for &model in Model::ALL {
            let mut planted = Planted::new(fault, seed);
            planted.maze.settings_mut().model = model;
            let ticks = 60_000 / planted.maze.settings().tick_ms();
            let jams = Assessment::of(planted.maze.clone(), ticks, || true).unwrap().jams;
            if !planted.is_answered_by(&jams) {
                misses.push((fault, seed, model, planted.cause, jams.first().copied()));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
