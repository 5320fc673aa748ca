//! Fields and meshes that are repaired after an edit.

use glam::Vec2;
use jamscope_engine::fields::FlowField;
use jamscope_engine::generate::{Layout, generate, scatter};
use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{Change, Edit, GroupId, Maze, Tick, Tile};
use jamscope_engine::models::navmesh::Mesh;
use jamscope_engine::run::{ModelView, Run};
use jamscope_engine::sim::Simulation;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary::config;
use crate::support::*;

const SIDE: i32 = 56;
const GROUP: GroupId = GroupId::FIRST;

fn crowded(layout: Layout, side: i32, seed: u64, agents: usize) -> Maze {
    let mut maze = generate(layout, Size::new(side as u64, side as u64).unwrap(), seed);
    scatter(&mut maze, GROUP, agents).unwrap();
    maze
}

fn any_maze() -> impl Strategy<Value = Maze> {
    let settings = (
        select(&["model=grid", "model=horde", "model=navmesh"]),
        select(&["steering=spread", "steering=shortest"]),
        select(&["radius=0.2", "radius=0.4", "radius=0.5", "radius=0.8"]),
    );
    (select(&[Layout::Maze, Layout::Rooms, Layout::Caves]), 0..1000u64, settings).prop_map(
        |(layout, seed, settings)| with(crowded(layout, SIDE, seed, 60), &<[_; 3]>::from(settings)),
    )
}

fn cell() -> impl Strategy<Value = Cell> {
    (0..SIDE, 0..SIDE).prop_map(|(x, y)| Cell::new(x, y))
}

fn toggle(maze: &mut Maze, cell: Cell, tick: Tick) {
    let change = if maze.tiles_at(tick).is_floor(cell) { Change::Wall } else { Change::Floor };
    maze.add_edit(Edit::new(tick, change(cell))).unwrap();
}

type Sample = (Option<f32>, Option<Vec2>);

fn flow_samples(flow: &FlowField, size: Size) -> Vec<Sample> {
    let sample = |cell: Cell| {
        (flow.get(cell), flow.heading(cell.centre().to_array().map(|at| at + 0.2).into()))
    };
    size.cells().map(sample).chain([(Some(flow.longest()), None)]).collect()
}

/// The costs and headings of a run's fields, all over its maze.
fn field_samples(run: &Run) -> Vec<Sample> {
    let (view, size) = (run.view(), run.maze().size());
    let (mut samples, travel) = match &view {
        ModelView::Horde(view) => {
            (flow_samples(view.flow(GROUP).unwrap(), size), view.travel_field(GROUP))
        }
        ModelView::Grid(view) => {
            let field = view.distances(GROUP).unwrap();
            let heading = |cell| field.downhill(cell).map(|side| Vec2::splat(side as u8 as f32));
            let samples =
                size.cells().map(|cell| (field.get(cell).map(|steps| steps as f32), heading(cell)));
            (samples.chain([(Some(field.longest() as f32), None)]).collect(), None)
        }
        view => (Vec::new(), view.navmesh().unwrap().travel_field(GROUP)),
    };
    for (field, cell) in
        travel.into_iter().flat_map(|field| size.cells().map(move |cell| (field, cell)))
    {
        let points = [0.0, 0.3].map(|shift| cell.centre().to_array().map(|at| at + shift));
        samples.extend(points.map(|point| (field.cost(point.into()), field.heading(point.into()))));
    }
    samples
}

/// A run that has built nothing since its start, brought to another's tick.
fn cold_copy(run: &Run) -> Run {
    let mut copy = Run::new(run.maze().clone()).unwrap();
    copy.restore(&run.snapshot());
    copy
}

proptest! {
    #![proptest_config(config(90))]

    #[test]
    fn a_run_that_repairs_an_earlier_one_s_fields_equals_one_that_builds_its_own(mut maze in any_maze(), strokes in vec(vec(cell(), 1..4), 6)) {
        let mut earlier = Run::new(maze.clone()).unwrap().view();
        for stroke in strokes {
            stroke.into_iter().for_each(|cell| toggle(&mut maze, cell, 0));
            let mut runs = [Run::after(maze.clone(), &earlier).unwrap(), Run::new(maze.clone()).unwrap()];
            prop_assert!(field_samples(&runs[0]) == field_samples(&runs[1]));
            earlier = runs[0].view();
            runs.iter_mut().for_each(|run| (0..8).for_each(|_| run.step()));
            prop_assert_eq!(runs[0].hash(), runs[1].hash());
        }
    }

    #[test]
    fn a_flow_field_repaired_at_every_tick_equals_a_rebuild(maze in any_maze(), cells in vec(cell(), 30)) {
        let mut maze = horde(maze);
        (1..).zip(cells).for_each(|(tick, cell)| toggle(&mut maze, cell, tick));
        let mut run = Run::new(maze.clone()).unwrap();
        for tick in 1..=30 {
            run.step();
            let repaired = flow_samples(run.view().horde().unwrap().flow(GROUP).unwrap(), maze.size());
            prop_assert!(repaired == flow_samples(&FlowField::of(&maze, GROUP, tick).unwrap(), maze.size()), "tick {}", tick);
        }
    }
}

/// A large maze, in which a cell beside some agent is toggled every tick.
fn stormy(model: &str, layout: Layout, ticks: Tick) -> Maze {
    let mut maze = with(crowded(layout, 192, 3, 300), &[model]);
    let starts = Vec::from_iter(maze.agents().map(|(cell, _)| cell));
    for (tick, start) in (1..=ticks).zip(starts.into_iter().step_by(2)) {
        let cell = Cell::new(start.x + tick as i32 % 3 - 1, start.y + tick as i32 / 3 % 3 - 1);
        toggle(&mut maze, cell, tick);
    }
    maze
}

#[test]
fn in_a_stream_of_edits_no_body_stands_in_a_wall_and_a_seek_is_exact() {
    for (model, layout) in [("model=horde", Layout::Caves), ("model=navmesh", Layout::Rooms)] {
        let maze = stormy(model, layout, 60);
        let mut run = Run::new(maze.clone()).unwrap();
        for tick in 1..=70 {
            let mut copy = (tick % 5 == 0).then(|| cold_copy(&run));
            run.step();
            copy.iter_mut().for_each(Run::step);
            assert!(copy.is_none_or(|copy| copy.hash() == run.hash()), "{model} at {tick}");
            let (frame, walls) = (run.frame(), maze.walls_at(tick));
            assert_eq!(frame.walls, walls);
            let buried = frame.agents.iter().find(|agent| !walls.is_floor(agent.cell()));
            assert_eq!(buried, None, "{model} at {tick}");
        }
    }
}

#[test]
fn a_large_mesh_repaired_at_every_tick_equals_a_rebuild() {
    for (layout, steering) in
        [(Layout::Rooms, "steering=shortest"), (Layout::Caves, "steering=spread")]
    {
        let mut maze = with(crowded(layout, 320, 5, 600), &["model=navmesh", steering]);
        (1..=12).for_each(|tick| toggle(&mut maze, Cell::new(23 * tick as i32, 160), tick));
        let mut run = Run::new(maze.clone()).unwrap();
        for tick in 1..=12 {
            let mut copy = cold_copy(&run);
            [&mut run, &mut copy].into_iter().for_each(Run::step);
            assert_eq!(copy.hash(), run.hash(), "{layout:?} at {tick}");
            let view = run.view();
            let repaired = view.navmesh().unwrap().mesh(GROUP).unwrap();
            let built = Mesh::of(&maze, tick, repaired.info().radius).unwrap();
            assert!(built.triangles().len() > 6000, "it is too small to be repaired");
            assert!(repaired.triangles().eq(built.triangles()), "{layout:?} at {tick}");
            assert_eq!(repaired.violations(), []);
        }
    }
}

#[test]
fn in_a_stream_of_edits_each_counts_from_its_own_tick() {
    let row = |y| if y == 60 { format!("b{}E\n", ".".repeat(198)) } else { ".".repeat(200) + "\n" };
    let (maze, wall) = (text(&[&String::from_iter((0..120).map(row))]), "3:wall:2,60");
    for model in [horde, navmesh] {
        let [alone, in_stream] = [&[wall][..], &["1:wall:50,10", "2:wall:52,10", wall]]
            .map(|edits| run_to(model(edited(maze.clone(), edits)), 6).frame().agents[0].position);
        // The ways round the wall to the north and to the south are as long.
        let [aside, in_stream_aside] = [alone, in_stream].map(|Vec2 { x: _, y }| (y - 60.5).abs());
        assert!(alone[0] == in_stream[0] && aside > 0.05, "{alone:?} and {in_stream:?}");
        assert_eq!(aside, in_stream_aside);
    }
}

#[test]
fn painting_from_a_tick_takes_back_the_opposite_edit_and_adds_none_that_changes_nothing() {
    let mut maze = edited(text(&["b.#..E"]), &["5:wall:1,0", "9:wall:4,0"]);
    maze.paint_from(5, &[1, 2, 3].map(|x| Cell::new(x, 0)), Tile::Floor).unwrap();
    assert_eq!(maze.edits(), edited(text(&["b.#..E"]), &["5:floor:2,0", "9:wall:4,0"]).edits());
    assert!(maze.paint_from(5, &[Cell::new(1, 0), Cell::new(6, 0)], Tile::Wall).is_err());
    assert_eq!(maze.edits().len(), 2);
}

#[test]
fn a_new_name_for_a_group_changes_no_tick() {
    let maze = text(&["b...E"]);
    let mut renamed = maze.clone();
    renamed.set_group_name(GROUP, "Orcs".to_owned()).unwrap();
    assert_eq!(renamed.ticks_shared_with(&maze), Tick::MAX);
}

#[test]
fn the_distance_to_a_wall_is_the_same_with_and_without_the_field() {
    let maze = horde(crowded(Layout::Caves, SIDE, 2, 1));
    let view = Run::new(maze.clone()).unwrap().view();
    let view = view.horde().unwrap();
    for cell in maze.size().cells() {
        let [direct, sampled] = [view.distance_to_wall(cell), view.wall_field().get(cell)];
        assert_eq!(direct.is_some(), sampled.is_some(), "{cell}");
        assert!(direct.zip(sampled).is_none_or(|(a, b)| (a - b).abs() < 1e-4), "{cell}");
    }
}
