//! Jams, gauges, travel times and breakpoints, under every model.

use jamscope_assets::{BYPASS, CORNER_GAP, EXIT_ROW, HEAD_ON, HEAD_ON_WIDE, QUEUE, TWO_DOORS};
use jamscope_engine::diagnosis::JamKind::*;
use jamscope_engine::diagnosis::{Breakpoint, Cause, Cohort, Reading, Watch};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Gauge, GroupId, Maze, Spawner, Wave};
use jamscope_engine::run::{Assessment, Run};
use jamscope_engine::sim::{AgentId, Simulation};

use crate::support::*;

fn in_every_model(maze: Maze) -> [Maze; 3] {
    [maze.clone(), horde(maze.clone()), navmesh(maze)]
}

fn readings(maze: Maze, gauge: Gauge, ticks: u32) -> Vec<Reading> {
    let (tick_ms, mut run) = (maze.settings().tick_ms(), Run::new(maze).unwrap());
    let read = |_| {
        let reading = gauge.read(run.frame(), tick_ms.into());
        run.step();
        reading
    };
    (0..ticks).map(read).collect()
}

#[test]
fn the_first_of_two_doors_is_one_entry_and_the_worst_in_every_model() {
    for maze in in_every_model(sample(TWO_DOORS)) {
        let (model, found) = (maze.settings().model, survey(maze, 10_000).jams());
        let worst = &found[0];
        assert_eq!(
            (worst.kind, pair(worst.cell), worst.cause),
            (Queue, (16, 8), Cause::Door { width: 1 }),
            "{model:?}"
        );
        assert!(
            worst.agents > 130 && (worst.start_tick..=worst.end_tick).contains(&worst.peak_tick)
        );
        let rest: u64 = found[1..].iter().map(|jam| jam.ticks_lost).sum();
        assert!(rest < worst.ticks_lost / 10, "{model:?}: {found:?}");
    }
}

#[test]
fn what_flows_freely_gives_no_jam_in_any_model() {
    let open = text(&["b..b..b......E", "..............", "b..b..b......E"]);
    for maze in [open, sample(HEAD_ON_WIDE), sample(EXIT_ROW)].into_iter().flat_map(in_every_model)
    {
        let survey = survey(maze, 1000);
        assert_eq!((cleared_at(&survey).is_some(), jams(&survey)), (true, vec![]));
    }
}

#[test]
fn each_small_case_names_its_cause() {
    let cause = |maze| survey(maze, 100).jams()[0].cause;
    assert_eq!(cause(sample(QUEUE)), Cause::Agent(AgentId(4)));
    assert!(matches!(cause(sample(HEAD_ON)), Cause::Agent(_)));
    assert!(jams(&survey(literal(sample(BYPASS)), 200)).iter().any(|jam| jam.0 == Oscillation));
    for maze in in_every_model(sample(CORNER_GAP)) {
        assert_eq!(jams(&survey(maze, 200)), [(Unreachable, (1, 1))]);
    }
}

#[test]
fn a_sealed_room_is_one_jam_however_large() {
    let row = format!("{}#E", "b.".repeat(20));
    let found = survey(text(&[row.as_str(); 12]), 50).jams();
    assert_eq!(
        found.iter().map(|jam| (jam.kind, jam.agents)).collect::<Vec<_>>(),
        [(Unreachable, 240)]
    );
}

/// Two waves of 30, each all at once and half a minute apart, behind one door.
fn two_waves() -> Maze {
    let mut maze = text(&[
        "......#...E",
        "......#...E",
        "..........E",
        "......#...E",
        "......#...E",
        "......#...E",
    ]);
    let mut waves = [Wave::new(GroupId::FIRST, 30); 2];
    (waves[0].interval_ms, waves[1].interval_ms, waves[1].start_ms) = (0, 0, 30_000);
    let mut spawner = Spawner::new(Cell::new(0, 0), waves.into());
    spawner.size = jamscope_engine::geometry::Size::new(5, 6).unwrap();
    maze.add_spawner(spawner).unwrap();
    maze
}

#[test]
fn a_door_that_jams_again_is_still_one_entry() {
    let found = survey(two_waves(), 1000).jams();
    assert_eq!(found.iter().map(|jam| pair(jam.cell)).collect::<Vec<_>>(), [(6, 2)]);
    assert!(
        found[0].start_tick < 10 && found[0].end_tick > 130 && found[0].agents > 40,
        "{found:?}"
    );
}

#[test]
fn travel_times_are_given_overall_and_by_wave() {
    let lone = survey(text(&["b....E"]), 100).travel_times();
    assert_eq!(
        lone.iter().map(|times| (times.cohort, times.ticks.clone())).collect::<Vec<_>>(),
        [(Cohort::All, vec![5])]
    );

    let survey = survey(two_waves(), 1000);
    let [all, first, second] = survey.travel_times().try_into().unwrap();
    assert_eq!(
        [&all, &first, &second].map(|times| (times.agents, times.ticks.len())),
        [(60, 60), (30, 30), (30, 30)]
    );
    assert_eq!([all.cleared_at, second.cleared_at], [cleared_at(&survey); 2]);
    assert_eq!(first.cleared_at, first.quantile(1.0));
    assert_eq!(second.cleared_at, second.quantile(1.0).map(|longest| 120 + longest));
}

#[test]
fn a_line_counts_everyone_who_passes_it_once_and_knows_the_direction() {
    for maze in in_every_model(sample(TWO_DOORS)) {
        let ticks = cleared_at(&survey(maze.clone(), 10_000)).unwrap();
        let net = |ends| {
            readings(maze.clone(), Gauge::Line(ends), ticks)
                .iter()
                .map(|reading| i64::from(reading.agents) - i64::from(reading.back))
                .sum::<i64>()
        };
        let ends =
            [[[16.5, 0.0], [16.5, 17.0]], [[16.5, 17.0], [16.5, 0.0]], [[16.5, 0.0], [16.5, 5.0]]];
        assert_eq!(ends.map(net), [150, -150, 0]);
    }
}

#[test]
fn a_box_reads_who_is_in_it_and_how_fast_they_go() {
    let series = readings(
        text(&["b......E", "########", "..z....."]),
        Gauge::Box([[4.0, 3.0], [2.0, 0.0]]),
        5,
    );
    let found: Vec<_> =
        series.iter().map(|reading| (reading.agents, reading.speed.unwrap())).collect();
    assert_eq!(found, [(1, 0.0), (1, 0.0), (2, 2.0), (2, 2.0), (1, 0.0)]);
}

#[test]
fn breakpoints_hit_on_the_tick_that_their_condition_comes_true() {
    let (enters, waits) =
        (Breakpoint::Enters(None, Cell::new(10, 1)), Breakpoint::Waited(Some(AgentId(0)), 5));
    let (mut watch, mut run) = (Watch::new(&[enters, waits]), Run::new(sample(QUEUE)).unwrap());
    let (mut hits, mut arrival, mut waiting) = (Vec::new(), None, Vec::new());
    for tick in 0..60 {
        hits.extend(
            watch.observe(run.frame(), run.waiting()).iter().map(|hit| (hit.breakpoint, hit.tick)),
        );
        arrival = arrival.or(cells(&run).contains(&(10, 1)).then_some(tick));
        waiting.extend(run.waiting().includes(&run.frame().agents[0]).then_some(tick));
        run.step();
    }
    let on_end = waiting.windows(5).find(|ticks| ticks[4] == ticks[0] + 4).unwrap();
    assert_eq!(hits, [(enters, arrival.unwrap()), (waits, on_end[4])]);

    let jams = survey(sample(QUEUE), 60).jams();
    let starts = |kind| {
        Breakpoint::JamStarts(kind).hits_among(&jams).map(|hit| hit.tick).collect::<Vec<_>>()
    };
    assert_eq!(
        [None, Some(Blocked), Some(Queue)].map(starts),
        [vec![jams[0].start_tick], vec![jams[0].start_tick], vec![]]
    );
}

#[test]
fn a_wider_door_gets_a_lower_score() {
    let score =
        |edits| Assessment::of(edited(sample(TWO_DOORS), edits), 1000, || true).unwrap().score;
    assert!(score(&["0:floor:16,7", "0:floor:29,7"]) < score(&[]) * 2 / 3);
}

#[test]
fn a_run_ten_times_as_long_holds_no_more_memory() {
    let stuck = || edited(sample(TWO_DOORS), &["20:wall:29,8"]);
    let held = |ticks| allocation_counter::measure(|| drop(survey(stuck(), ticks))).bytes_max;
    assert!(
        held(300) > 10_000 && held(3000) <= held(300) * 101 / 100,
        "{} and {}",
        held(300),
        held(3000)
    );
}
