//! Editing and saving keep what the designer has set up.

use std::fs;

use egui::{Key, Modifiers, vec2};
use jamscope::command::MazeCommand;
use jamscope::edit::MazeChange;
use jamscope_assets::{QUEUE, TWO_DOORS};
use jamscope_engine::diagnosis::Breakpoint;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Number, Target};
use jamscope_engine::sim::AgentId;

use crate::driver::Driver;

fn on_text(text: &str) -> Driver {
    let mut driver = Driver::on(QUEUE);
    let path = driver.path("level.ron");
    fs::write(&path, text).unwrap();
    driver.open(&path);
    driver
}

#[test]
fn two_drags_of_one_slider_are_two_steps_of_undo() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.click("Setup");
    let slider = driver.rect_of(&format!("{} slider", Number::Lookahead.spec().label));
    let mut states = vec![driver.maze()];
    for share in [0.5, 0.9] {
        let end = slider.lerp_inside([share, 0.5]);
        driver.drag(Modifiers::NONE, &[end - vec2(40.0, 0.0), end - vec2(20.0, 0.0), end]);
        states.push(driver.maze());
    }
    assert!(states[0] != states[1] && states[1] != states[2]);
    for state in [&states[1], &states[0]] {
        driver.press_with(Modifiers::COMMAND, Key::Z);
        assert_eq!(&driver.maze(), state);
    }
}

#[test]
fn an_edit_far_along_the_timeline_leaves_the_playhead_there() {
    let long = "spawners: [(at: (0, 0), waves: [(count: 4000)])]";
    let stuck = "name: \"Stuck\"";
    for (rows, more) in [(r#"["....E", "....."]"#, long), (r##"["b.#.E", "..#.."]"##, stuck)] {
        let mut driver = on_text(&format!("Maze(version: 1, rows: {rows}, {more})"));
        driver.enter("Go to tick", "12000");
        driver.click("Door tool");
        driver.click_cell(Cell::new(3, 1));
        assert_eq!(driver.maze().edits()[0].tick, 12_000);
        assert_eq!(
            (driver.workbench().playback().tick(), driver.subject().tick()),
            (12_000, 12_000)
        );
    }
}

#[test]
fn a_target_and_the_selection_stay_with_their_agent_as_others_come_and_it_is_dragged() {
    let mut driver =
        on_text(r#"Maze(version: 1, model: Navmesh, rows: ["........", "..b.b..E", "........"])"#);
    let target = Some(Target::new([6.5, 0.5], None));
    driver.apply(MazeChange::SetTarget(0, AgentId(1), target));
    driver.apply(MazeCommand::Select(AgentId(1)));
    driver.click("Agent tool");
    driver.click_cell(Cell::new(0, 0));
    let targets = |driver: &Driver| [0, 1, 2].map(|agent| driver.maze().target_at(agent, 0));
    assert_eq!(targets(&driver), [None, None, target]);
    assert_eq!(driver.subject().selected_agent().unwrap().cell(), Cell::new(4, 1));

    driver.click("Move tool");
    driver.stroke(&[[4.5, 1.5], [4.0, 1.0], [3.5, 0.5]]);
    assert_eq!(targets(&driver), [None, target, None]);
}

#[test]
fn breakpoints_and_the_pinned_run_are_saved_and_a_pin_outlasts_undo() {
    let mut driver = Driver::on(TWO_DOORS);
    let (original, path) = (driver.maze(), driver.path("fixed.ron"));
    driver.press_with(Modifiers::SHIFT, Key::P);
    assert!(!driver.workbench().info().is_unsaved, "a pin on the maze as it is loses nothing");
    driver.click("Wall tool");
    driver.click("Floor");
    driver.click_cell(Cell::new(16, 7));
    let breakpoint = Breakpoint::Waited(Some(AgentId(3)), 2);
    driver.apply(MazeChange::ToggleBreakpoint(breakpoint));
    driver.menu("File", "Save by path…");
    driver.enter_path(&path);
    let headline = driver.workbench().maze_bench().what_if().unwrap().headline().unwrap();

    let mut later = Driver::on(QUEUE);
    later.open(&path);
    let bench = later.workbench().maze_bench();
    assert_eq!(
        (bench.maze(), bench.maze().annotations().breakpoints()),
        (&driver.maze(), &[breakpoint][..])
    );
    assert_eq!(
        bench.hits(breakpoint).count(),
        driver.workbench().maze_bench().hits(breakpoint).count()
    );
    let what_if = bench.what_if().unwrap();
    assert_eq!((what_if.maze(), what_if.headline()), (&original, Some(headline)));
    assert!(!later.workbench().info().is_unsaved);
    later.press_with(Modifiers::SHIFT, Key::P);
    assert!(later.workbench().info().is_unsaved, "the file still has the pin");

    (0..2).for_each(|_| driver.press_with(Modifiers::COMMAND, Key::Z));
    assert!(driver.maze() == original && driver.workbench().maze_bench().what_if().is_some());
}

#[test]
fn an_export_does_not_land_on_the_picture_under_the_maze() {
    let mut driver = Driver::on(QUEUE);
    let picture = driver.path("floor.png");
    let export = |driver: &mut Driver| {
        driver.press_with(Modifiers::COMMAND, Key::E);
        driver.enter_path(&picture);
    };
    export(&mut driver);
    driver.menu("File", "Lay a picture under the maze…");
    driver.enter_path(&picture);
    let before = fs::read(&picture).unwrap();
    export(&mut driver);
    driver.click("Replace");
    assert!(driver.shows("refers to; choose another name"));
    assert_eq!(fs::read(&picture).unwrap(), before);
}
