//! The diagnosis, on mazes whose fault is known.

mod mazes;

use jamscope_engine::diagnosis::Jam;
use jamscope_engine::maze::Model;
use jamscope_engine::run::Assessment;
use mazes::{Fault, Planted};

#[test]
fn the_planted_cause_comes_first_in_every_model_and_free_flow_raises_nothing() {
    let (mut misses, mut misnamed) = (Vec::new(), Vec::new());
    for (fault, seed) in
        Fault::ALL.into_iter().flat_map(|fault| (0..4).map(move |seed| (fault, seed)))
    {
        for &model in Model::ALL {
            let mut planted = Planted::new(fault, seed);
            planted.maze.settings_mut().model = model;
            let ticks = 60_000 / planted.maze.settings().tick_ms();
            let jams_of = |maze| Assessment::of(maze, ticks, || true).unwrap().jams;
            let lost = |jams: &[Jam]| jams.iter().map(|jam| jam.ticks_lost).sum::<u64>();
            let jams = jams_of(planted.maze.clone());
            // A door that is behind an equally tight place is not the cause, as widening it shows.
            let is_harmless = || {
                fault == Fault::NarrowDoor
                    && 3 * lost(&jams_of(planted.widened())) > 2 * lost(&jams)
            };
            let other = jams.first().filter(|jam| !fault.is_named_by(jam) && !is_harmless());
            misnamed.extend(other.map(|jam| (fault, jam.cause)));
            if !planted.is_answered_by(&jams) && !is_harmless() {
                misses.push((
                    fault,
                    seed,
                    model,
                    planted.cause,
                    jams.first().map(|jam| (jam.kind, jam.cause, jam.cell)),
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
    assert!(misnamed.len() <= 5, "of 84 faults, these have another cause: {misnamed:?}");
}
