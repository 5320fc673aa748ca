use egui::{Key, Modifiers, PointerButton};
use jamscope_assets::{KEEP, UNDERDEEP};
use jamscope_world::Destination;
use jamscope_world::GuidanceStatus::*;

use crate::driver::Driver;

#[test]
fn a_designer_sets_a_destination_strays_recalculates_and_arrives() {
    let mut driver = Driver::on(KEEP);
    driver.click_row("Great Hall");
    driver.click("Set destination");
    assert!(driver.shows("Navigating to Great Hall") && driver.shows("Portal: Great Door"));
    driver.click("1 portal, 28 cells on foot");
    assert!(driver.shows("1.  Great Door to Great Hall"));
    let (view, route) = (driver.rect_of("Mega map"), driver.world().palette().world.route);
    assert!(
        driver
            .screenshot()
            .find(route)
            .iter()
            .filter(|point| view.shrink(150.0).contains(**point))
            .count()
            > 150
    );

    driver.clicks(driver.room_on_screen(driver.room("bailey", 1)), PointerButton::Secondary, 1);
    assert_eq!((driver.here(), driver.status()), (driver.room("bailey", 1), Some(Active)));
    assert!(!driver.shows("left the route"));

    driver.press(Key::E);
    assert!(driver.shows("You have left the route.") && driver.shows("3 explored maps"));
    driver.click("Recalculate");
    assert!(!driver.shows("left the route") && driver.shows("0/2 portals"));

    driver.click("Follow the route");
    driver.play_out();
    assert!(driver.shows("Arrived at Great Hall") && !driver.shows("Navigating to"));
    driver.click("OK");
    assert_eq!((driver.here().map, driver.status()), (driver.map("hall"), None));
}

#[test]
fn pins_the_last_location_and_the_nearest_unused_portal_are_destinations() {
    let mut driver = Driver::on(KEEP);
    let destination =
        |driver: &Driver| driver.world().guidance.as_ref().unwrap().route.destination();
    driver.press(Key::B);
    assert!(driver.shows("The explorer has been in no other map."));
    driver.press(Key::N);
    assert_eq!(destination(&driver), Destination::Portal(driver.map("bailey").portal(2)));

    driver.menu("Go to…", "To Kitchens");
    assert_eq!(destination(&driver), Destination::Room(driver.room("hall", 2)));
    driver.press(Key::P);
    assert!(driver.shows("Guidance is paused"));
    driver.press(Key::P);
    [Key::D, Key::D].into_iter().for_each(|key| driver.press(key));
    assert!(driver.shows("It is in this map"));

    driver.press(Key::B);
    assert_eq!(destination(&driver), Destination::Room(driver.room("bailey", 3)));
    driver.press(Key::M);
    driver.enter("Pin name", "Throne");
    assert_eq!(driver.world().world.pins()[1].name, "Throne");
}

#[test]
fn a_destination_is_no_unsaved_work_and_no_step_of_undo() {
    let mut driver = Driver::on(KEEP);
    driver.press(Key::M);
    driver.click_row("Great Hall");
    driver.click("Set destination");
    driver.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!((driver.world().world.pins().len(), driver.status()), (1, Some(Active)));
    driver.press(Key::P);
    let info = driver.workbench().info();
    assert!(!info.is_unsaved && !info.can_undo && info.can_redo);
}

#[test]
fn the_list_of_pins_finds_navigates_to_and_removes_each() {
    let mut driver = Driver::on(KEEP);
    driver.click("1 pin");
    driver.harness.run_steps(10);
    driver.click("Kitchens, in Great Hall");
    assert_eq!(driver.world().selected().unwrap().place(), Some(driver.room("hall", 2)));
    driver.click("Navigate to Kitchens");
    assert!(driver.shows("Navigating to Kitchens"));
    driver.click("Unpin Kitchens");
    assert!(driver.world().world.pins().is_empty() && !driver.shows("1 pin"));
}

#[test]
fn the_explorer_wanders_by_itself_and_scrubbing_back_brings_the_fog_back() {
    let mut driver = Driver::on(KEEP);
    (0..4).for_each(|_| driver.press(Key::ArrowUp));
    assert!(driver.shows("No journey yet"));
    driver.click("Explore");
    driver.harness.run_steps(60);
    driver.press(Key::Space);
    assert!(!driver.shows("No journey yet"));
    let (found, last) = (driver.listed().len(), driver.workbench().last_tick());
    assert!(found > 4 && !driver.bench().is_exploring(), "{found} maps by tick {last}");

    assert_eq!(
        (driver.world().tick, driver.world().world.maps().len()),
        (last, found),
        "nothing lies ahead"
    );

    driver.press(Key::Home);
    assert_eq!(driver.listed(), ["Outer Bailey", "Great Hall"]);
    driver.press(Key::D);
    assert!(
        driver.shows(&format!("replaces the {last} ticks")) && driver.workbench().last_tick() == 1
    );
    driver.press_with(Modifiers::COMMAND, Key::Z);
    assert!(driver.listed().len() >= found && driver.workbench().last_tick() == last);
}

#[test]
fn the_camera_zooms_turns_and_fits_the_route() {
    let mut driver = Driver::on(UNDERDEEP);
    let zooms = [Key::Num1, Key::Num2, Key::Num3, Key::Num4].map(|key| {
        driver.press(key);
        driver.bench().camera().zoom
    });
    assert!(zooms == [1.0, 2.0, 4.0, 8.0] && driver.shows("1:50"));

    let (before, middle) = (driver.bench().camera(), driver.rect_of("Mega map").center());
    driver.drag(
        Modifiers::SHIFT,
        &[middle, middle + egui::vec2(20.0, 0.0), middle + egui::vec2(90.0, -40.0)],
    );
    let turned = driver.bench().camera();
    assert!(turned.yaw < before.yaw && turned.tilt > before.tilt);
    driver.click("Top-down");
    assert_eq!(driver.bench().camera().tilt, 0.0);
    driver.click("Top-down");
    assert_eq!(driver.bench().camera().tilt, turned.tilt);

    let route = driver.world().guidance.clone().unwrap().route;
    let is_in_view = |driver: &Driver| {
        route
            .places()
            .iter()
            .all(|&place| driver.rect_of("Mega map").contains(driver.room_on_screen(place)))
    };
    driver.click("Fit route");
    assert!(is_in_view(&driver) && driver.bench().camera().zoom > 1.0);
}
