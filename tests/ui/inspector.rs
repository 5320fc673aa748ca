use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use jamscope_assets::{BYPASS, EXIT_ROW, TWO_DOORS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::sim::AgentId;

use crate::driver::Driver;

#[test]
fn it_says_who_holds_the_reservation_and_links_to_them() {
    let mut driver = Driver::on(EXIT_ROW);
    driver.enter("Go to tick", "3");
    driver.click_cell(Cell::new(4, 3));
    assert!(driver.shows("Held up by agent 0. It waits a tick"));
    assert!(driver.shows("Reserved by") && driver.shows("Farther from exit"));

    driver.harness.get_all_by_label("Select agent 0").for_each(|link| link.scroll_to_me());
    driver.settle();
    driver.click("Select agent 0");
    assert!(driver.shows("It steps east") && driver.shows("Progress"));
    driver.press(Key::Escape);
    assert_eq!(driver.subject().look.selected, None);
}

#[test]
fn an_agent_is_found_by_id_and_followed_until_the_view_is_dragged() {
    let mut driver = Driver::on(BYPASS);
    driver.enter("Find agent by id", "3");
    assert_eq!(driver.subject().look.selected, Some(AgentId(3)));
    driver.click("Follow agent");
    driver.enter("Go to tick", "4");
    assert!(driver.shows("It found a detour of 5 steps to (9, 2)"));
    assert_eq!(driver.workbench().maze_bench().camera().centre.to_array(), [7.5, 1.5]);

    let middle = driver.rect_of("Maze view").center();
    driver.drag(Modifiers::NONE, &[middle, middle + vec2(20.0, 0.0), middle + vec2(60.0, 0.0)]);
    assert!(!driver.workbench().maze_bench().is_following());
    assert!(driver.workbench().maze_bench().camera().centre.x < 7.0);

    driver.press(Key::End);
    assert!(driver.shows("Agent 3 is not in the maze at tick 31"));
    driver.enter("Find agent by id", "5");
    assert!(driver.shows("There is no agent 5"));
}

#[test]
fn hovering_shows_a_cells_values_and_zooming_keeps_it_under_the_pointer() {
    let mut driver = Driver::on(TWO_DOORS);
    let (fitted, door) = (driver.workbench().maze_bench().camera(), driver.on_screen([16.5, 8.5]));
    driver.harness.hover_at(door);
    driver.harness.event(Event::Zoom(3.0));
    driver.settle();
    assert!(driver.shows("Floor (16, 8)") && driver.shows("25 steps"));
    assert_eq!(driver.workbench().maze_bench().camera().zoom, fitted.zoom * 3.0);
    assert!(driver.on_screen([16.5, 8.5]).distance(door) < 0.5);

    driver.click("Fit maze");
    assert_eq!(driver.workbench().maze_bench().camera(), fitted);
}

#[test]
fn a_click_on_a_jam_goes_to_it() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.click_on("Door at (16, 8), 1 cell wide. ");
    assert!(driver.shows("142 agents lose"));
    assert!(driver.moment().waiting.count() > 50);
}
