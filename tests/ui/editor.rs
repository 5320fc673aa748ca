use std::sync::Arc;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use jamscope::command::{Command, MazeCommand};
use jamscope::edit::{BrushShape, Ink, MazeChange, Pen, RULE_KINDS, Timing, Tool};
use jamscope::render::Gpu;
use jamscope::tasks::Tasks;
use jamscope::workbench::{Host, OpenedDocument, Workbench};
use jamscope_assets::{ARENA, PORTCULLIS, TWO_DOORS};
use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{GroupId, Maze, Occupant, Tile};
use jamscope_engine::run::Run;
use jamscope_engine::sim::Simulation;
use jamscope_formats::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::driver::Driver;

fn walls(maze: &Maze) -> usize {
    maze.tiles().rows().flatten().filter(|&&tile| tile == Tile::Wall).count()
}

#[test]
fn each_shape_draws_its_cells_and_a_stroke_is_one_step_of_undo() {
    let mut driver = Driver::on(TWO_DOORS);
    let before = driver.maze();
    driver.click("Wall tool");
    for (shape, cells) in [("Brush", 8), ("Line", 6), ("Rectangle", 12)] {
        driver.click(shape);
        driver.stroke(&[[19.5, 2.5], [21.5, 2.5], [23.5, 2.5], [23.5, 4.5], [22.5, 4.5]]);
        assert_eq!(walls(&driver.maze()) - walls(&before), cells, "{shape}");
        assert_eq!(driver.moment().maze, driver.maze());
        driver.press_with(Modifiers::COMMAND, Key::Z);
        assert_eq!(driver.maze(), before);
    }
    driver.click("Floor");
    driver.click("Fill");
    driver.click_cell(Cell::new(0, 0));
    assert_eq!(walls(&driver.maze()), 0);
}

#[test]
fn things_are_placed_moved_and_deleted() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.click("Spawner tool");
    driver.stroke(&[[19.5, 2.5], [20.5, 3.5], [21.5, 3.5]]);
    driver.click("Obstacle tool");
    [(23, 10), (27, 10), (25, 14), (23, 10)]
        .into_iter()
        .for_each(|(x, y)| driver.click_cell(Cell::new(x, y)));
    assert_eq!(driver.maze().obstacles()[0].footprint, [[23.5, 10.5], [27.5, 10.5], [25.5, 14.5]]);

    driver.click("Move tool");
    for [x, y] in [[20.5, 3.5], [25.5, 11.5], [41.5, 3.5], [10.5, 1.5]] {
        let goal = if x == 10.5 { x + 8.0 } else { x - 1.0 };
        driver.stroke(&[[x, y], [x, y + 1.0], [goal, y]]);
    }
    let maze = driver.maze();
    assert_eq!(
        maze.spawners().map(|spawner| (spawner.at, spawner.size.area())).collect::<Vec<_>>(),
        [(Cell::new(18, 2), 6)]
    );
    assert_eq!(maze.obstacles()[0].footprint[0], [22.5, 10.5]);
    assert!(
        maze.groups()[0].exits_at(Cell::new(40, 3)) && !maze.groups()[0].exits_at(Cell::new(41, 3))
    );
    assert!(maze.agent_at(Cell::new(18, 1)).is_some() && maze.agent_at(Cell::new(10, 1)).is_none());

    driver.click_cell(Cell::new(24, 11));
    driver.enter("Id", "cart");
    assert_eq!(driver.maze().obstacles()[0].id, "cart");
    driver.press(Key::Delete);
    assert!(driver.maze().obstacles().is_empty());
}

#[test]
fn a_maze_is_generated_resized_and_named_and_an_agent_is_frozen() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.enter("Find agent by id", "0");
    driver.click("Freeze");
    assert_eq!(driver.maze().agents().next().unwrap().1, Occupant::Frozen);

    driver.menu("File", "New maze…");
    driver.click("Caves");
    driver.click("Create");
    driver.click("Discard");
    assert!(driver.shows("Untitled") && driver.shows("Clears at "));
    driver.menu("Edit", "Resize…");
    driver.enter("Columns", "70");
    driver.click("Resize");
    assert_eq!(driver.maze().size(), Size::new(70, 41).unwrap());
    driver.click("Region tool");
    driver.click_cell(Cell::new(65, 20));
    driver.enter("Region name", "Annex");
    assert_eq!(driver.maze().region_names().collect::<Vec<_>>(), [(Cell::new(65, 20), "Annex")]);
}

#[test]
fn a_wall_that_seals_a_spawner_off_is_flagged() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.click("Spawner tool");
    driver.click_cell(Cell::new(20, 3));
    assert!(!driver.shows("sealed off"));
    driver.click("Wall tool");
    driver.click_cell(Cell::new(29, 8));
    assert!(driver.shows("The spawner at (20, 3) is sealed off"));
}

#[test]
fn a_stroke_from_the_playhead_simulates_only_the_future_and_can_be_moved_or_removed() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.enter("Go to tick", "60");
    let before = driver.workbench().maze_bench().findings().clone();
    ["Wall tool", "Floor", "From now"].into_iter().for_each(|label| driver.click(label));
    driver.stroke(&[[16.5, 5.5], [16.5, 6.5], [16.5, 7.5]]);
    let (ticks, after) = (
        |driver: &Driver| driver.maze().edits().iter().map(|edit| edit.tick).collect::<Vec<_>>(),
        driver.workbench().maze_bench().findings().clone(),
    );
    assert_eq!((ticks(&driver), after.resumed_at), (vec![60; 3], 56));
    assert!(
        after.fingerprints[..=60] == before.fingerprints[..=60]
            && after.fingerprints[70] != before.fingerprints[70]
    );

    driver.enter("Go to tick", "120");
    let mut fresh =
        Run::new(Format::Ron.parse(&Format::Ron.write(&driver.maze())).unwrap()).unwrap();
    (0..120).for_each(|_| fresh.step());
    assert_eq!(driver.moment().hash, fresh.hash());

    let (mark, last) =
        (driver.rect_of("Edits at tick 60").center(), driver.workbench().last_tick() as f32);
    driver.drag(
        Modifiers::NONE,
        &[mark, driver.on_timeline(45.0 / last), driver.on_timeline(30.0 / last)],
    );
    assert_eq!(ticks(&driver), [30; 3]);
    driver.harness.get_by_label("Edits at tick 30").click_secondary();
    driver.settle();
    driver.click("Remove these edits");
    assert_eq!(driver.workbench().maze_bench().findings().fingerprints, before.fingerprints);
}

fn command() -> impl Strategy<Value = Vec<Command>> {
    let point = || (-2.0..54.0f32, -2.0..34.0f32).prop_map(Vec2::from);
    let tools = [
        Tool::Move,
        Tool::Paint,
        Tool::Obstacle,
        Tool::Door,
        Tool::Region,
        Tool::Exit,
        Tool::Agent,
        Tool::Spawner,
        Tool::Line,
        Tool::Area,
        Tool::Rule,
        Tool::Rule,
    ];
    let pen = (0..4usize, 0..4usize, 1..4u32, any::<bool>(), 0..6usize).prop_map(
        |(ink, shape, width, is_timed, rule)| Pen {
            ink: [Ink::Wall, Ink::Floor, Ink::Lock, Ink::Unlock][ink],
            shape: [BrushShape::Brush, BrushShape::Line, BrushShape::Rectangle, BrushShape::Fill]
                [shape],
            width,
            timing: if is_timed { Timing::Playhead } else { Timing::Start },
            rule: RULE_KINDS[rule],
        },
    );
    let gesture = (0..tools.len(), pen, vec(point(), 1..4)).prop_map(move |(tool, pen, points)| {
        let pointer = match points[..] {
            [at] => vec![MazeCommand::UseTool(at)],
            _ => points
                .into_iter()
                .map(MazeCommand::DragTool)
                .chain([MazeCommand::EndStroke])
                .collect(),
        };
        [vec![MazeCommand::ChooseTool(tools[tool]), MazeCommand::SetPen(pen)], pointer]
            .concat()
            .into_iter()
            .map(Command::Maze)
            .collect::<Vec<_>>()
    });
    let single = prop_oneof![
        (0..40u32).prop_map(Command::Seek),
        Just(MazeCommand::DeletePicked.into()),
        (1..60u64, 1..40u64).prop_map(|(width, height)| MazeChange::Resize(
            Size::new(width, height).unwrap(),
            Cell::new(width as i32 % 3 - 1, height as i32 % 3 - 1)
        )
        .into()),
        Just(MazeChange::AddGroup.into()),
        Just(MazeChange::RemoveGroup(GroupId::FIRST).into()),
        (0..40u32).prop_map(|to| MazeChange::MoveEdits(20, to).into()),
    ];
    prop_oneof![3 => gesture, 1 => single.prop_map(|command| vec![command])]
}

#[test]
fn any_edits_and_then_as_many_undos_restore_the_document() {
    let (gpu, host) = (Gpu::headless().unwrap(), Host::default());
    let config = ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |(steps in vec(command(), 1..20), has_obstacles: bool)| {
        let opened = OpenedDocument::sample(if has_obstacles { ARENA } else { PORTCULLIS });
        let mut workbench = Workbench::new(Some(opened), gpu.clone(), &host, Tasks::new(|| {}));
        let mut states = vec![Arc::clone(workbench.maze_bench().maze())];
        for step in steps {
            step.into_iter().for_each(|command| workbench.apply(command));
            states.push(Arc::clone(workbench.maze_bench().maze()));
        }
        states.dedup();
        prop_assert_eq!(&Format::Ron.parse(&Format::Ron.write(workbench.maze_bench().maze())).unwrap(), &**workbench.maze_bench().maze());
        for state in states.iter().rev() {
            prop_assert_eq!(workbench.maze_bench().maze(), state);
            workbench.apply(Command::Undo);
        }
        prop_assert!(!workbench.info().is_unsaved);
        states.iter().for_each(|_| workbench.apply(Command::Redo));
        prop_assert_eq!(Some(workbench.maze_bench().maze()), states.last());
    });
}
