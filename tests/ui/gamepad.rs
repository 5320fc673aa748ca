//! The gamepad's bindings, with made-up events.

use glam::Vec2;
use jamscope::command::{Heading, Pane, Workspace};
use jamscope::gamepad::{Button, PadEvent, Stick};
use jamscope::render::relief::Orbit;
use jamscope_assets::{KEEP, UNDERDEEP};
use jamscope_world::{Destination, Filter, GuidanceStatus, SortKey};

use crate::driver::Driver;

/// Sends one event, lets some frames pass, and sends the other. Returns the camera, at rest.
fn hold(driver: &mut Driver, [start, end]: [PadEvent; 2], frames: usize) -> Option<Orbit> {
    let port = driver.harness.state().gamepad().port();
    port.send(start).unwrap();
    driver.harness.run_steps(frames);
    port.send(end).unwrap();
    driver.settle();
    driver.workbench().world().map(|world| world.camera())
}

fn tap(driver: &mut Driver, button: Button) {
    hold(driver, [PadEvent::Pressed(button), PadEvent::Released(button)], 1);
}

fn push(driver: &mut Driver, stick: Stick, to: Vec2) -> Orbit {
    hold(driver, [to, Vec2::ZERO].map(|position| PadEvent::Moved(stick, position)), 4).unwrap()
}

#[test]
fn the_sticks_pan_and_rotate_and_the_shoulders_zoom() {
    let driver = &mut Driver::on(KEEP);
    let start = driver.bench().camera();
    assert_eq!(push(driver, Stick::Left, Vec2::splat(0.1)), start, "within the dead zone");
    let panned = push(driver, Stick::Left, Vec2::X);
    assert!(panned.centre.x > start.centre.x + 30.0 && panned.yaw == start.yaw);
    let turned = push(driver, Stick::Right, Vec2::new(0.7, -0.7));
    assert!(turned.yaw > start.yaw && turned.tilt > start.tilt && turned.centre == panned.centre);

    let closer =
        hold(driver, [PadEvent::Pressed(Button::R1), PadEvent::Released(Button::R1)], 10).unwrap();
    assert!((closer.zoom / start.zoom - 2.0).abs() < 0.01);
    let back = hold(driver, [PadEvent::Pressed(Button::L1), PadEvent::Unplugged], 10).unwrap();
    assert!((back.zoom / start.zoom - 1.0).abs() < 0.01);
}

#[test]
fn the_triggers_jog_through_maps_or_rooms_and_the_south_button_navigates() {
    let driver = &mut Driver::on(KEEP);
    tap(driver, Button::South);
    assert_eq!((driver.selected_name(), driver.status()), (Some("Outer Bailey"), None));
    tap(driver, Button::R2);
    assert_eq!(driver.selected_name(), Some("Great Hall"));

    [Button::Select, Button::L2, Button::L2, Button::South]
        .into_iter()
        .for_each(|button| tap(driver, button));
    let destination = driver.world().guidance.as_ref().unwrap().route.destination();
    assert_eq!(
        (driver.bench().pane(), destination),
        (Pane::Minimap, Destination::Room(driver.room("hall", 2)))
    );

    [Button::East, Button::Pad(Heading::Right), Button::West]
        .into_iter()
        .for_each(|button| tap(driver, button));
    assert_eq!(
        (driver.here(), driver.status()),
        (driver.room("hall", 0), Some(GuidanceStatus::Active))
    );
}

#[test]
fn the_pad_and_the_left_stick_scroll_the_table_and_north_opens_the_map() {
    let driver = &mut Driver::on(KEEP);
    tap(driver, Button::Start);
    push(driver, Stick::Left, Vec2::Y);
    assert_eq!(driver.bench().selected_row(), Some(1));
    tap(driver, Button::Pad(Heading::Up));
    tap(driver, Button::North);
    assert_eq!(
        (driver.workbench().workspace(), driver.maze().name()),
        (Workspace::Maze, "Outer Bailey")
    );
    tap(driver, Button::East);
    assert_eq!(driver.workbench().workspace(), Workspace::World);
}

#[test]
fn the_keypad_filters_sorts_and_searches_the_table() {
    use Button::*;
    use Heading::*;
    let driver = &mut Driver::on(UNDERDEEP);
    let taps = |driver: &mut Driver, buttons: &[Button]| {
        buttons.iter().for_each(|&button| tap(driver, button))
    };
    taps(driver, &[Start, Select, South, Pad(Right), South, Pad(Right), South]);
    let query = driver.bench().query();
    assert_eq!(
        (query.filter, query.sort, query.descending),
        (Filter::Incomplete, SortKey::Name, true)
    );
    assert!(driver.listed().iter().rev().is_sorted());

    taps(driver, &[Pad(Down), South, Pad(Down), Pad(Left), South, South, West]);
    assert_eq!(driver.bench().query().search, "en");
    taps(driver, &[East, Pad(Down)]);
    assert_eq!((driver.bench().pane(), driver.bench().selected_row()), (Pane::Table, Some(0)));
}
