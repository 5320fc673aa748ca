//! Results that must never change: the same file gives the same hash on every platform and build.

use jamscope_assets::SAMPLES;
use jamscope_engine::{
    formats::Format,
    generate::scatter,
    grid::Cell,
    maze::{GroupId, Maze, Number, Occupant, Planner},
    sim::Simulation,
};

use crate::support::*;

const VERSION_1: &str = include_str!("../fixtures/maze-v1.ron");

fn hash_at(maze: Maze, tick: u32) -> String {
    run_to(maze, tick).hash().to_string()
}

#[test]
fn every_sample_has_its_pinned_hashes() {
    let grid = |it| with(sample(it), &["model=grid"]);
    let line = |&it: &jamscope_assets::Sample| {
        let hashes =
            [5, 40].map(|tick| [grid(it), literal(grid(it))].map(|maze| hash_at(maze, tick)));
        format!("{} {}\n", hashes.as_flattened().join(" "), it.file)
    };
    let measured: String = SAMPLES.iter().map(line).collect();
    assert!(
        measured.lines().eq(include_str!("../fixtures/grid-hashes.txt").lines().skip(1)),
        "{measured}"
    );
}

#[test]
fn every_sample_has_its_pinned_hashes_as_a_horde() {
    assert_pinned(horde, include_str!("../fixtures/horde-hashes.txt"));
}

#[test]
fn every_sample_has_its_pinned_hashes_on_the_navmesh() {
    assert_pinned(navmesh, include_str!("../fixtures/navmesh-hashes.txt"));
}

#[track_caller]
fn assert_pinned(model: fn(Maze) -> Maze, pinned: &str) {
    let line = |&it: &jamscope_assets::Sample| {
        format!(
            "{} {}\n",
            [20, 200].map(|tick| hash_at(model(sample(it)), tick)).join(" "),
            it.file
        )
    };
    let measured: String = SAMPLES.iter().map(line).collect();
    assert!(measured.lines().eq(pinned.lines().skip(1)), "\n{measured}");
}

#[test]
fn a_seed_always_scatters_to_the_same_cells() {
    let mut maze = with(text(&["..........", ".........E"]), &["seed=7"]);
    scatter(&mut maze, GroupId::FIRST, 4).unwrap();
    assert_eq!(cells(&run_to(maze, 0)), [(0, 0), (7, 0), (9, 0), (5, 1)]);
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let maze = Format::Ron.parse(VERSION_1).unwrap();
    let settings = maze.settings();
    assert_eq!(
        (maze.name(), settings.planner, settings.seed, settings.exit_row),
        ("Gatehouse", Planner::Literal, 7, true)
    );
    use Number::*;
    let horde = [
        Passing,
        Headway,
        PressurePush,
        PressureThreshold,
        PersonalSpace,
        SoftSeparation,
        HardPasses,
        MaxWallPush,
        WallSamples,
        MaxSubstep,
        PatienceMs,
    ];
    assert_eq!(
        horde.map(|number| settings.get(number)),
        [1.5, 0.5, 3.0, 0.8, 0.05, 5.0, 3.0, 6.0, 4.0, 0.12, 2500.0]
    );
    assert_eq!((maze.spawn_margin(), maze.groups()[2].own_radius()), (2, Some(0.15)));
    let numbers = [TickMs, Lookahead, DetourRadius, Radius, CellMetres, WaitWindowMs, WaitFraction];
    assert_eq!(
        numbers.map(|number| settings.get(number)),
        [200.0, 4.0, 5.0, 0.25, 0.5, 800.0, 0.4]
    );

    let groups: Vec<_> =
        maze.groups().iter().map(|it| (it.name(), it.speed(), it.exits().len())).collect();
    assert_eq!(groups, [("Guards", 5.0, 2), ("Cooks", 2.5, 2), ("Cats", 4.0, 1)]);
    assert_eq!(maze.agent_at(Cell::new(10, 3)), Some(Occupant::Agent(GroupId(2))));
    assert_eq!(maze.agent_at(Cell::new(8, 1)), Some(Occupant::Frozen));
    assert_eq!((maze.agents().len(), maze.agents_to_spawn()), (8, 23));
    let obstacles: Vec<_> =
        maze.obstacles().iter().map(|it| (&*it.id, it.height, it.passable)).collect();
    assert_eq!(obstacles, [("well", 2.0, false), ("rug", 1.0, true)]);
    assert_eq!(
        maze.edits().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "6:wall:5,4",
            "30:floor:5,1",
            "40:vanish:well",
            "41:move:well,-1,0.5",
            "42:appear:well",
            "43:target:1,6.5,2,3",
            "44:release:1"
        ]
    );
    assert_eq!([PathsPerTick, PathCache].map(|number| settings.get(number)), [20.0, 50.0]);
    assert_eq!(hash_at(maze, 35), "afa1338a409d4d37");
}

#[test]
fn the_defaults_of_version_1_hold() {
    let parse =
        |more: &str| Format::Ron.parse(&format!(r#"(version: 1, rows: ["b."], {more})"#)).unwrap();
    let maze = parse("");
    let settings = maze.settings();
    assert_eq!((settings.planner, settings.seed, settings.exit_row), (Planner::Settled, 0, false));
    let defaults: Vec<_> =
        Number::ALL.iter().map(|&it| format!("{}={}", it.spec().name, settings.get(it))).collect();
    assert_eq!(
        defaults.join(" "),
        "tick_ms=250 lookahead=5 detour_radius=6 radius=0.3 cell_metres=1 wait_window_ms=1000 wait_fraction=0.5 \
         passing=1 headway=0.4 pressure_push=4 pressure_threshold=0.7 personal_space=0.1 \
         soft_separation=6 hard_passes=1 max_wall_push=8 wall_samples=2 max_substep=0.14 \
         patience_ms=3000 paths_per_tick=100 path_cache=1000"
    );
    assert_eq!(maze.groups()[0].speed(), 4.0);
    assert_eq!(parse("model: Horde").settings().tick_ms(), 33);
}
