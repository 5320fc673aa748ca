//! What a crowd's jam is blamed on, and what is said of it.

use jamscope_assets::{BEND, TWO_DOORS};
use jamscope_engine::diagnosis::{Cause, Jam, JamKind};
use jamscope_engine::geometry::{Cell, Grid, Rect, Size};
use jamscope_engine::maze::{GroupId, Maze, Occupant, Spawner, Tile, Wave};

use crate::support::*;

fn first(maze: Maze, ticks: u32) -> Jam {
    survey(maze, ticks).jams().remove(0)
}

fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(Cell::new(x, y), width, height)
}

fn fill(maze: &mut Maze, cells: impl IntoIterator<Item = Cell>) {
    cells
        .into_iter()
        .for_each(|cell| maze.add_agent(cell, Occupant::Agent(GroupId::FIRST)).unwrap());
}

#[test]
fn a_hugged_bend_is_a_corner_and_a_full_one_is_not() {
    for maze in [horde(sample(BEND)), navmesh(sample(BEND))] {
        let hugged = first(shortest(maze.clone()), 1500);
        let Cause::Corner { wall } = hugged.cause else { panic!("{hugged:?}") };
        assert!(maze.tiles().is_wall(wall) && wall.steps_to(hugged.cell) == 2, "{hugged:?}");
        let spread = survey(with(maze, &["steering=spread"]), 1500).jams();
        assert!(spread.iter().all(|jam| !matches!(jam.cause, Cause::Corner { .. })), "{spread:?}");
    }
}

#[test]
fn the_gap_between_a_pillar_and_a_wall_is_no_door() {
    let rows = [
        "#######################",
        "#bbbbbbb......#.......#",
        "#bbbbbbb...#..#.......E",
        "#bbbbbbb..............E",
        "#bbbbbbb..............E",
        "#bbbbbbb...#..#.......E",
        "#bbbbbbb......#.......E",
        "#bbbbbbb..##..#.......E",
        "#bbbbbbb..##..#.......#",
        "#bbbbbbb......#.......#",
        "#######################",
    ];
    for maze in [text(&rows), horde(text(&rows)), navmesh(text(&rows))] {
        let jams = survey(maze, 3000).jams();
        let doors: Vec<_> =
            jams.iter().filter(|jam| matches!(jam.cause, Cause::Door { .. })).collect();
        assert_eq!(doors, [&jams[0]]);
        assert_eq!((jams[0].cell.x, jams[0].cause), (14, Cause::Door { width: 2 }));
    }
}

#[test]
fn of_two_rings_of_walls_the_gates_where_the_crowd_waits_are_blamed() {
    let is_ring = |cell: Cell, radius: i32| {
        let (x, y) = ((cell.x - 40).abs(), (cell.y - 40).abs());
        x.max(y) == radius && x.min(y) > 1
    };
    let tile = |cell| if is_ring(cell, 22) || is_ring(cell, 10) { Tile::Wall } else { Tile::Floor };
    let mut maze = Maze::new(Grid::from_fn(Size::new(81, 81).unwrap(), tile));
    rect(37, 37, 7, 7).cells().for_each(|cell| maze.add_exit(GroupId::FIRST, cell).unwrap());
    fill(
        &mut maze,
        rect(0, 0, 81, 81).cells().filter(|cell| !rect(12, 12, 57, 57).contains(*cell)),
    );
    for (maze, ticks) in [(maze.clone(), 100), (horde(maze), 600)] {
        let mut gates: Vec<_> =
            survey(maze, ticks).jams()[..4].iter().map(|jam| pair(jam.cell)).collect();
        gates.sort_unstable();
        assert_eq!(gates, [(18, 40), (40, 18), (40, 62), (62, 40)]);
    }
}

#[test]
fn a_queue_gives_the_rates_that_its_spawner_and_its_door_set() {
    let mut maze = text(&[".........#......E"; 7]);
    maze.paint([Cell::new(9, 3)], Tile::Floor);
    let mut wave = Wave::new(GroupId::FIRST, 120);
    wave.interval_ms = 125;
    let mut spawner = Spawner::new(Cell::new(0, 0), vec![wave]);
    spawner.size = Size::new(1, 7).unwrap();
    maze.add_spawner(spawner).unwrap();
    let flow = first(maze, 1000).flow.unwrap();
    // Eight are sent a second, and a door of one cell passes one a tick.
    assert!(
        flow.arriving_per_minute.abs_diff(480) <= 60 && flow.passing_per_minute.abs_diff(240) <= 20,
        "{flow:?}"
    );
}

#[test]
fn a_way_round_is_pointed_out_only_while_it_stands_idle() {
    let mut rows = [".................#..........E"; 19];
    rows[..6].fill("bbbbbbbbbbbb.....#..........E");
    let mut maze = horde(text(&rows));
    maze.paint([Cell::new(17, 2), Cell::new(17, 14), Cell::new(17, 15)], Tile::Floor);
    let hugging = first(shortest(maze.clone()), 3000);
    assert_eq!((pair(hugging.cell), hugging.idle_way.map(pair)), ((17, 2), Some((17, 14))));
    assert_eq!(first(maze, 3000).idle_way, None);
    assert_eq!(first(sample(TWO_DOORS), 1000).idle_way, None);
}

#[test]
fn a_spawner_that_outruns_its_lane_is_the_cause_unless_a_door_backs_up_to_it() {
    let with_wave = |mut maze: Maze, interval_ms| {
        let mut wave = Wave::new(GroupId::FIRST, 100);
        wave.interval_ms = interval_ms;
        maze.add_spawner(Spawner::new(Cell::new(0, 0), vec![wave])).unwrap();
        maze
    };
    let lane = || text(&["...............E"]);
    let jam = first(with_wave(lane(), 100), 1000);
    assert_eq!((jam.kind, jam.cause, pair(jam.cell)), (JamKind::Queue, Cause::Spawner, (0, 0)));
    assert_eq!(survey(with_wave(lane(), 0), 1000).jams(), []);
    assert_eq!(
        jams(&survey(with_wave(text(&["..........z....E"]), 500), 400)),
        [(JamKind::Blocked, (10, 0))]
    );
}

#[test]
fn nine_thousand_agents_elsewhere_change_no_finding() {
    let small = sample(TWO_DOORS);
    let mut large = small.clone();
    large.resize(Size::new(100, 140).unwrap()).unwrap();
    large.paint(
        rect(0, 0, 100, 140).cells().filter(|cell| !small.size().contains(*cell)),
        Tile::Wall,
    );
    large.paint(rect(0, 40, 100, 90).cells(), Tile::Floor);
    fill(&mut large, rect(0, 40, 100, 90).cells());
    let near =
        |maze| Vec::from_iter(survey(maze, 200).jams().into_iter().filter(|jam| jam.cell.y < 30));
    let (few, many) = (near(small), near(large));
    assert!(!few.is_empty() && few == many, "{few:?} and {many:?}");
}
