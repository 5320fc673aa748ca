//! Files of format version 1, which every later Jamscope must open as they stand. Never make them again.

use std::path::{Path, PathBuf};

use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Gauge, GroupId, Number, Occupant, Planner, Role, Steering};
use jamscope_engine::sim::{AgentId, Simulation};
use jamscope_formats as formats;
use jamscope_formats::{Content, Format, Report};
use jamscope_world::Fog;

use crate::support::*;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(name)
}

pub fn report(name: &str) -> (Content, Report) {
    let opened = formats::open_with(&fixture(name), &Default::default()).unwrap();
    (opened.content, opened.report.unwrap())
}

#[test]
fn a_maze_opens_whole() {
    let maze = formats::load(&fixture("maze-v1.ron")).unwrap();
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

    let groups: Vec<_> = maze
        .groups()
        .iter()
        .map(|group| (group.name(), group.speed(), group.exits().len()))
        .collect();
    assert_eq!(groups, [("Guards", 5.0, 2), ("Cooks", 2.5, 2), ("Cats", 4.0, 1)]);
    assert_eq!(maze.agent_at(Cell::new(10, 3)), Some(Occupant::Agent(GroupId(2))));
    assert_eq!(maze.agent_at(Cell::new(8, 1)), Some(Occupant::Frozen));
    assert_eq!((maze.agents().len(), maze.agents_to_spawn()), (8, 23));
    let obstacles: Vec<_> = maze
        .obstacles()
        .iter()
        .map(|obstacle| (&*obstacle.id, obstacle.height, obstacle.passable))
        .collect();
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
    assert_eq!(
        maze.annotations().gauges(),
        [Gauge::Line([[5.5, 2.0], [5.5, 4.0]]), Gauge::Box([[1.0, 1.0], [4.0, 3.0]])]
    );
    assert_eq!(
        [(5, 1), (11, 0), (6, 1)].map(|(x, y)| maze.is_locked(Cell::new(x, y))),
        [true, true, false]
    );
    assert!(maze.region_names().eq([(Cell::new(2, 2), "Hall")]));
    assert_eq!(run_to(maze, 35).hash().to_string(), "afa1338a409d4d37");
}

#[test]
fn its_defaults_hold() {
    let parse =
        |more: &str| Format::Ron.parse(&format!(r#"(version: 1, rows: ["b."], {more})"#)).unwrap();
    let maze = parse("");
    let settings = maze.settings();
    assert_eq!((settings.planner, settings.seed, settings.exit_row), (Planner::Settled, 0, false));
    let defaults: Vec<_> = Number::ALL
        .iter()
        .map(|&number| format!("{}={}", number.spec().name, settings.get(number)))
        .collect();
    assert_eq!(
        defaults.join(" "),
        "tick_ms=250 duration_ms=0 lookahead=5 detour_radius=6 radius=0.3 cell_metres=1 wait_window_ms=1000 wait_fraction=0.5 \
         passing=1 headway=0.4 pressure_push=4 pressure_threshold=0.7 personal_space=0.1 \
         soft_separation=6 hard_passes=1 max_wall_push=8 wall_samples=2 max_substep=0.14 \
         patience_ms=3000 paths_per_tick=100 path_cache=1000"
    );
    assert_eq!((maze.groups()[0].speed(), settings.steering), (4.0, Steering::Shortest));
    assert_eq!(parse("model: Horde").settings().tick_ms(), 33);
}

#[test]
fn a_maze_keeps_its_source_picture_and_recording_though_their_files_are_gone() {
    let maze = formats::load(&fixture("linked-v1.ron")).unwrap();
    let (source, underlay) = (maze.source().unwrap(), maze.underlay().unwrap());
    assert!(
        source.path.ends_with("fixtures/game.ldtk") && underlay.path.ends_with("art/cellar.png")
    );
    assert_eq!(
        (source.choices.level.as_deref(), source.choices.roles["Player"]),
        (Some("Cellar"), Role::Spawner)
    );
    assert_eq!(source.choices.walls[0].to_string(), "value:Ground/walls");
    assert_eq!(
        (source.to_units([1.0, 2.0]), underlay.area),
        ([48.0, 32.0], [[-1.0, 0.0], [8.0, 5.5]])
    );
    assert!(maze.size().cells().filter(|&cell| maze.is_redrawn(cell)).eq([Cell::new(4, 2)]));
    assert_eq!(maze.settings().tick_ms(), 125);
    let positions: Vec<_> =
        run_to(maze, 8).frame().agents.iter().map(|agent| agent.position).collect();
    assert_eq!(positions, [Vec2::new(5.75, 2.5), Vec2::new(2.75, 2.5)]);
}

#[test]
fn a_picture_reopens_its_moment() {
    let (Content::Maze(maze), report) = report("report-v1.png") else { panic!("no maze") };
    let (view, pictured) = (report.view, report.frame.unwrap());
    assert_eq!(
        (&*view.note, view.agent, view.layers),
        ("Stuck at the door", Some(AgentId(1)), vec!["agents".into(), "jams".into()])
    );
    assert_eq!((report.tick, report.hash.to_string()), (12, "0d86e941f039ea33".into()));
    let run = run_to(*maze, 12);
    assert_eq!((run.hash(), &run.frame().agents), (report.hash, &pictured.agents));
}

#[test]
fn a_side_file_reopens_its_world() {
    let (Content::World(world), report) = report("world-report-v1.jam") else { panic!("no world") };
    assert!(*world == formats::load_world(&fixture("world-v1.ron")).unwrap());
    assert_eq!((report.tick, report.view.camera.unwrap().zoom), (1, 4.0));
    assert_eq!(world.at(1, Fog::On).hash(), report.hash);
}
