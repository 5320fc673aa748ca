//! Questioning a world in the window.

use egui::{Key, Modifiers};
use jamscope::command::WorldCommand;
use jamscope::views::world::{finding_colour, map_colour};
use jamscope_assets::KEEP;
use jamscope_world::FindingKind;

use crate::driver::Driver;

#[test]
fn a_check_lists_its_findings_and_colours_the_maps_and_ends_without_a_trace() {
    let mut driver = Driver::on(KEEP);
    let path = driver.path("broken.ron");
    std::fs::write(&path, KEEP.source.replace(r#"("tower", "#, r#"("attic", "#)).unwrap();
    driver.open(&path);
    let view = driver.rect_of("Mega map");
    driver.click("Check the world");
    assert!(
        driver.shows("1 unreachable map, 3 faults") && driver.shows("Unreachable: Watch Tower")
    );
    let pink = finding_colour(driver.world().palette(), FindingKind::Unreachable);
    assert_eq!(map_colour(driver.world(), driver.map("tower")), pink);

    driver.click("Broken link: Great Hall, Tower Stair");
    assert!(driver.shows("of map “attic”, but there is no such map."));
    driver.click("Sort by reach");
    driver.click("Sort by reach");
    assert_eq!(driver.listed()[0], "Watch Tower");
    driver.menu("Filter", "With findings");
    assert_eq!(driver.listed(), ["Watch Tower", "Outer Bailey", "Great Hall"]);
    driver.click("Export table…");
    driver.enter_path(&driver.path("maps"));
    let csv = std::fs::read_to_string(driver.path("maps.csv")).unwrap();
    assert!(csv.lines().nth(1).unwrap().ends_with(",unreachable | broken_link"), "{csv}");

    driver.press_with(Modifiers::SHIFT, Key::C);
    assert!(!driver.shows("Sort by reach") && !driver.workbench().info().is_unsaved);
    assert_eq!((driver.listed().len(), driver.rect_of("Mega map")), (4, view));
}

#[test]
fn closing_a_portal_shows_what_is_cut_off_and_which_routes_grow_and_changes_nothing() {
    let mut driver = Driver::on(KEEP);
    driver.click_row("Outer Bailey");
    driver.click("What if it were closed?");
    assert!(driver.shows("If Great Door were closed"));
    assert!(driver.shows("Outer Bailey to Watch Tower: 3 portals, not 2"));

    driver.apply(WorldCommand::ToggleClosed(driver.map("cellars").portal(0)));
    driver.settle();
    assert!(driver.shows("If 2 portals were closed") && driver.shows("3 maps cut off"));
    driver.click("Reopen the portals");
    assert!(driver.shows("Chokepoint: Great Hall") && !driver.workbench().info().is_unsaved);
}

#[test]
fn the_counts_of_routes_follow_an_edit() {
    let mut driver = Driver::on(KEEP);
    driver.press_with(Modifiers::SHIFT, Key::R);
    let busiest = |driver: &Driver| driver.world().answers.traffic.as_ref().unwrap().busiest();
    assert_eq!(busiest(&driver), 6.0);
    driver.click_row("Watch Tower");
    driver.press(Key::Delete);
    assert_eq!(busiest(&driver), 2.0);
}

#[test]
fn a_softlock_is_told_and_goes_once_a_rope_is_put_in_the_trap() {
    let mut driver = Driver::on(jamscope_assets::MANOR);
    driver.press_with(egui::Modifiers::SHIFT, egui::Key::C);
    driver.wait_until(|driver| driver.shows("Trap: Crypt"));
    driver.click("Trap: Crypt");
    assert!(driver.shows("To get stuck: go to Great Hall, go to Crypt."));
    driver.apply(WorldCommand::ToggleBuilding);
    driver.settle();
    driver.enter("Add an item", "rope");
    driver.wait_until(|driver| driver.shows("a player cannot get stuck"));

    driver.apply(WorldCommand::Select(Some(jamscope_world::MapId(0).portal(0).into())));
    driver.settle();
    driver.enter("Items to hold, separated by commas", "crown");
    driver.wait_until(|driver| driver.shows("5 maps cannot be reached"));
    for _ in 0..2 {
        driver.apply(WorldCommand::AddBlankMap);
    }
    driver.wait_until(|driver| driver.shows("Room 1") && driver.shows("Room 2"));
}
