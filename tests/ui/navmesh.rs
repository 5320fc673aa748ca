use egui::{Key, Modifiers};
use jamscope::views::Layer;
use jamscope_assets::{ARENA, TWO_DOORS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Model, Target};
use jamscope_engine::models::navmesh::PathFailure;

use crate::driver::Driver;

#[test]
fn the_probe_follows_a_drag_and_a_larger_radius_closes_the_doors() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.click("Navmesh");
    assert!(driver.shows("Clears at ") && driver.shows("s (tick 1,"));
    driver.click("Path probe");
    let (camera, start) =
        (driver.workbench().maze_bench().camera(), driver.subject().probe.unwrap().ends[0]);
    let way = [start.map(|value| value as f32), [9.0, 5.0], [12.5, 2.5]]
        .map(|point| driver.on_screen(point));
    driver.drag(Modifiers::NONE, &way);

    let probe = driver.subject().probe.unwrap();
    assert_eq!((probe.ends[0], driver.workbench().maze_bench().camera()), ([12.5, 2.5], camera));
    assert!(probe.result.as_ref().unwrap().nodes().len() > 2 && driver.shows("Waypoints"));

    driver.click_cell(Cell::new(36, 3));
    let (room, door) = (driver.on_screen([22.5, 2.5]), driver.on_screen([16.5, 8.25]));
    let before = driver.screenshot();
    driver.enter("Radius", "0.6");
    assert_eq!(driver.subject().probe.unwrap().result, Err(PathFailure::NoPath));
    assert!(driver.shows("No way wide enough"));
    let after = driver.screenshot();
    assert!(
        [room, door]
            .iter()
            .all(|&at| after.at(at).r() > after.at(at).g() && after.at(at) != before.at(at))
    );

    driver.click_cell(Cell::new(16, 2));
    assert!(driver.shows("The start is off the mesh"));
}

#[test]
fn an_agent_is_sent_to_a_target_with_a_heading_and_released() {
    let mut driver = Driver::on(ARENA);
    driver.enter("Go to tick", "30");
    driver.enter("Find agent by id", "0");
    assert!(driver.shows("left to an exit"));
    driver.press(Key::G);
    driver.click_cell(Cell::new(3, 9));
    assert!(driver.shows("since its target changed"));
    driver.click("Has a heading");
    driver.enter("Heading", "90");
    assert_eq!(
        driver.maze().target_at(0, 30),
        Some(Target::new([3.5, 9.5], Some(90f64.to_radians())))
    );

    driver.enter("Go to tick", "150");
    assert!(driver.shows("It stands at its target"));
    driver.click("Release");
    assert_eq!([149, 150].map(|tick| driver.maze().target_at(0, tick).is_some()), [true, false]);
}

#[test]
fn the_mesh_tab_shows_the_state_the_memory_and_the_regions() {
    let mut driver = Driver::on(ARENA);
    driver.click("Mesh");
    assert!(!driver.shows("budget"));
    driver.click("Details");
    for text in
        ["Active, from tick 0", "All pass", "kB of a 5 MB budget", "33 of 1,000", "east room"]
    {
        assert!(driver.shows(text), "{text}");
    }
    driver.enter("Go to tick", "200");
    assert!(driver.shows("Active, from tick 180") && driver.shows("1 earlier"));
    driver.click("Grid");
    assert!(!driver.shows("budget"));
}

#[test]
fn every_navmesh_layer_draws_something() {
    let mut driver = Driver::on(ARENA);
    driver.click("Setup");
    driver.enter("Radius", "1.2");
    driver.enter("Spawn margin", "2");
    driver.enter("Paths per tick", "9");
    assert_eq!(driver.maze().settings().get(jamscope_engine::maze::Number::PathsPerTick), 9.0);
    driver.enter("Go to tick", "20");
    driver.enter("Find agent by id", "5");
    driver.press(Key::F);
    let view = driver.rect_of("Maze view");
    let shown_elsewhere = [Layer::Agents, Layer::Waiting, Layer::Trails, Layer::Jams, Layer::Route];
    for layer in Layer::of(Model::Navmesh).filter(|layer| !shown_elsewhere.contains(layer)) {
        let before = driver.screenshot();
        driver.press_with(layer.shortcut().modifiers, layer.shortcut().logical_key);
        assert!(driver.screenshot().differences(&before, view) > 30, "{layer:?}");
    }
}
