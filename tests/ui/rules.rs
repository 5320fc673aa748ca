//! Building a tower defence, a horde and an RTS level in the window.

use egui::{Event, Key, Modifiers, vec2};
use jamscope::command::MazeCommand;
use jamscope::edit::{MazeChange, Tool};
use jamscope::views::Layer;
use jamscope_assets::{QUEUE, TOWER_MAZE};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze, Model};
use jamscope_formats as formats;
use jamscope_formats::Format;

use crate::driver::Driver;

const YARD: [&str; 5] =
    ["......#.....", "......#.....", "S..........E", "......#.....", "............"];

fn on(maze: &Maze) -> Driver {
    let mut driver = Driver::on(QUEUE);
    formats::save(maze, &driver.path("level.ron")).unwrap();
    driver.open(&driver.path("level.ron"));
    driver
}

fn on_rows(rows: &[&str]) -> Driver {
    on(&Format::Text.parse(&rows.join("\n")).unwrap())
}

fn features(driver: &Driver) -> Vec<String> {
    driver
        .maze()
        .features()
        .map(|feature| feature.to_string())
        .filter(|text| !text.starts_with("exit"))
        .collect()
}

fn edits(driver: &Driver) -> Vec<String> {
    driver.maze().edits().iter().map(ToString::to_string).collect()
}

fn hover(driver: &mut Driver, x: i32, y: i32) {
    driver.harness.event(Event::PointerMoved(driver.on_screen(Cell::new(x, y).centre())));
    driver.settle();
}

#[test]
fn a_tower_shows_its_route_and_a_seal_before_the_click_and_then_shoots() {
    let mut driver = on_rows(&YARD);
    driver.press_with(Modifiers::ALT, Key::T);
    hover(&mut driver, 6, 2);
    assert!(
        driver.shows("the route from (0, 2) is 15 cells (+4)") && driver.maze().towers().is_empty()
    );
    driver.click_cell(Cell::new(6, 2));
    hover(&mut driver, 6, 4);
    assert!(driver.shows("would seal the way from (0, 2)"));

    assert!(driver.maze().has_health(), "the first tower makes its targets hurtable");
    driver.enter("Damage", "10");
    driver.press(Key::End);
    assert!(driver.moment().frame.tally.killed == 20 && driver.shows("dealt 200 and killed 20"));
    (0..2).for_each(|_| driver.press_with(Modifiers::COMMAND, Key::Z));
    assert!(!driver.maze().has_health());
    assert!(driver.maze().towers().is_empty() && driver.maze().tiles().is_floor(Cell::new(6, 2)));
}

#[test]
fn each_rule_is_placed_changed_dragged_and_deleted() {
    let mut driver = on_rows(&YARD);
    driver.click("Towers and terrain tool");
    driver.click("Zone");
    driver.stroke(&[[1.5, 0.5], [2.5, 1.0], [3.5, 1.5]]);
    driver.enter("Cost", "7");
    driver.click("Checkpoint");
    [(9, 0), (9, 4)].into_iter().for_each(|(x, y)| driver.click_cell(Cell::new(x, y)));
    driver.click("Link");
    driver.stroke(&[[4.5, 4.5], [6.5, 4.0], [8.5, 3.5]]);
    driver.click("Both ways");
    driver.click("Barricade");
    driver.click_cell(Cell::new(6, 2));
    driver.click("Move tool");
    driver.stroke(&[[9.5, 0.5], [10.0, 0.5], [10.5, 1.5]]);
    driver.stroke(&[[8.5, 3.5], [8.0, 3.5], [7.5, 3.5]]);
    assert_eq!(
        features(&driver),
        [
            "zone:1,0,3,2,speed=0.5,cost=7,damage=0",
            "barricade:6,2,1,1",
            "checkpoint:10,1,group=0",
            "checkpoint:9,4,group=0",
            "link:4,4,7,3,ms=1000,two_way=true,capacity=0"
        ]
    );

    driver.enter("Go to tick", "8");
    driver.click("From now");
    driver.click_cell(Cell::new(6, 2));
    driver.press(Key::Delete);
    driver.click("Exit tool");
    driver.click_cell(Cell::new(11, 0));
    assert_eq!(edits(&driver), ["8:remove:barricade,6,2", "8:exit:11,0,group=0"]);
}

#[test]
fn a_target_is_dragged_at_the_playhead_as_a_timed_edit() {
    let mut driver = on_rows(&YARD);
    driver.press_with(Modifiers::ALT, Key::M);
    [(8, 0), (10, 0)].into_iter().for_each(|(x, y)| driver.click_cell(Cell::new(x, y)));
    driver.enter("Go to tick", "20");
    driver.click("Move tool");
    driver.stroke(&[[10.5, 0.5], [10.5, 2.5], [9.5, 4.5]]);
    assert_eq!(
        (features(&driver), edits(&driver)),
        (
            vec!["moving_target:8,0,10,0,group=0,speed=2".into()],
            vec!["20:moving_target:9,4,group=0,speed=2".into()]
        )
    );
}

#[test]
fn an_area_is_mirrored_moved_copied_and_deleted() {
    let mut driver = on_rows(&["#b........", "##........", "..........", ".........E"]);
    let rows = |driver: &Driver| {
        Format::Text.write(&driver.maze()).lines().map(str::to_owned).collect::<Vec<_>>()
    };
    driver.click("Area tool");
    driver.stroke(&[[0.5, 0.5], [1.5, 1.0], [2.5, 1.5]]);
    driver.click("Mirror left to right");
    assert_eq!(rows(&driver), [".b#.......", ".##.......", "..........", ".........E"]);
    driver.stroke(&[[1.5, 0.5], [2.0, 1.0], [2.5, 1.5]]);
    assert_eq!(rows(&driver), ["..........", "..b#......", "..##......", ".........E"]);
    for event in [Event::Copy, Event::Paste("..#\n.##\n".into())] {
        driver.harness.event(event);
        driver.settle();
    }
    driver.click_cell(Cell::new(7, 1));
    driver.click("Mirror top to bottom");
    assert_eq!(rows(&driver), [".......##.", "..b#...b#.", "..##......", ".........E"]);
    driver.press(Key::Delete);
    assert_eq!(rows(&driver), ["..........", "..b#......", "..##......", ".........E"]);
    (0..5).for_each(|_| driver.press_with(Modifiers::COMMAND, Key::Z));
    assert_eq!(rows(&driver)[..2], ["#b........", "##........"]);
}

#[test]
fn a_box_of_agents_is_sent_somewhere() {
    let mut driver = on_rows(&["bb........", "bb........", "..........", "b........E"]);
    driver.apply(MazeChange::SetModel(Model::Navmesh));
    driver.apply(MazeCommand::ChooseTool(Tool::Target));
    driver.settle();
    driver.stroke(&[[0.1, 0.1], [1.5, 1.5], [2.5, 2.5]]);
    assert!(driver.shows("Click where to send 4 agents"));
    driver.click_cell(Cell::new(7, 0));
    driver.press(Key::End);
    assert_eq!((driver.moment().frame.tally.exited, driver.maze().edits().len()), (1, 4));
    assert!(
        driver
            .moment()
            .frame
            .agents
            .iter()
            .all(|agent| agent.cell().steps_to(Cell::new(7, 0)) <= 2)
    );
}

#[test]
fn every_layer_of_the_rules_draws_something() {
    let mut maze = formats::load(
        &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/rules-v2.ron"),
    )
    .unwrap();
    maze.remove_edit(&"12:remove:barricade,9,3".parse().unwrap());
    let mut seen = Vec::new();
    for (mut driver, tick) in [(on(&maze), "60"), (Driver::on(TOWER_MAZE), "200")] {
        driver.enter("Go to tick", tick);
        driver.harness.remove_cursor();
        for layer in Layer::of_maze(&driver.maze())
            .filter(|layer| Layer::of_rules().any(|own| own == *layer))
        {
            let before = driver.screenshot();
            driver.press_with(layer.shortcut().modifiers, layer.shortcut().logical_key);
            assert!(
                driver.screenshot().differences(&before, driver.rect_of("Maze view")) > 30,
                "{layer:?}"
            );
            seen.push(layer);
        }
    }
    assert!(Layer::of_rules().all(|layer| seen.contains(&layer)));
}

#[test]
fn a_waves_group_is_changed_and_routes_are_compared() {
    let mut driver = on_rows(&YARD);
    driver.apply(MazeChange::AddGroup);
    driver.click("Pin or unpin the run");
    driver.click("Door tool");
    driver.click_cell(Cell::new(6, 2));
    assert!(driver.shows("Route (0, 2)") && driver.shows("11 cells") && driver.shows("15 cells"));
    driver.click("Move tool");
    driver.click_cell(Cell::new(0, 2));
    driver.click("Wave's group");
    driver.click("Group 1");
    assert_eq!(driver.maze().spawners().next().unwrap().waves[0].group, GroupId(1));
    assert!(!driver.shows("sealed off"));
}

#[test]
fn the_timeline_zooms_about_the_pointer() {
    let mut driver = Driver::on(TOWER_MAZE);
    let tick_at = |driver: &mut Driver, share| {
        driver.drag(Modifiers::NONE, &[driver.on_timeline(share)]);
        driver.workbench().playback().tick()
    };
    let [wide, middle] = [0.9, 0.5].map(|share| tick_at(&mut driver, share));
    driver.harness.event(Event::Zoom(4.0));
    driver.settle();
    let [same, near] = [0.5, 0.9].map(|share| tick_at(&mut driver, share));
    assert!(
        same.abs_diff(middle) <= 1 && (near - middle).abs_diff((wide - middle) / 4) <= 2,
        "{wide} {middle} {same} {near}"
    );
    driver.harness.event(Event::PointerMoved(driver.on_timeline(0.5) + vec2(1.0, 0.0)));
    driver.harness.event(Event::Zoom(0.1));
    driver.settle();
    assert_eq!(tick_at(&mut driver, 0.9), wide);
}

#[test]
fn a_click_on_a_sweeps_dot_opens_that_run() {
    let mut driver = on_rows(&YARD);
    driver.click("Sweep");
    driver.enter("Values 1", "1, 2");
    driver.click("Run the sweep");
    driver.click_on("Clear time with speed 1, seed 0: 30 s");
    assert!(
        driver.maze().groups()[0].speed() == 1.0
            && driver.shows("Clears at ")
            && driver.shows("s (tick 120")
    );
    driver.click_on("Clear time with speed 2");
    assert_eq!(driver.maze().groups()[0].speed(), 2.0);
}
