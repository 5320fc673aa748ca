use egui::{Key, Rect};
use jamscope::views::Layer;
use jamscope_assets::{CASTLE_GATE, PORTCULLIS};
use jamscope_engine::sim::Status;

use crate::driver::Driver;

#[test]
fn every_layer_draws_something_and_leaves_no_trace_when_off() {
    let mut driver = Driver::on(CASTLE_GATE);
    driver.enter("Go to tick", "40");
    let moment = driver.moment();
    let detouring =
        moment.frame.agents.iter().find(|agent| agent.status == Status::Detouring).unwrap();
    driver.click_cell(detouring.cell());
    driver.subject().look.layers.iter().for_each(|layer| toggle(&mut driver, layer));

    let (view, bare) = (driver.rect_of("Maze view"), driver.screenshot());
    for layer in Layer::ALL {
        toggle(&mut driver, layer);
        assert!(driver.screenshot().differences(&bare, view) > 30, "{layer:?}");
        toggle(&mut driver, layer);
    }
    assert_eq!(driver.screenshot().differences(&bare, view), 0);
}

fn toggle(driver: &mut Driver, layer: Layer) {
    let number = Layer::ALL.iter().position(|&other| other == layer).unwrap() + 1;
    driver.press(Key::from_name(&number.to_string()).unwrap());
}

#[test]
fn after_scrubbing_across_a_door_every_layer_is_as_if_it_had_never_moved() {
    let with_every_layer = || {
        let mut driver = Driver::on(PORTCULLIS);
        let hidden =
            Layer::ALL.into_iter().filter(|&layer| !driver.subject().look.layers.contains(layer));
        hidden.collect::<Vec<_>>().into_iter().for_each(|layer| toggle(&mut driver, layer));
        driver
    };
    let mut scrubbed = with_every_layer();
    scrubbed.enter("Go to tick", "25");
    for (tick, is_closed) in [("10", false), ("30", true)] {
        let mut fresh = with_every_layer();
        fresh.enter("Go to tick", tick);
        scrubbed.enter("Go to tick", tick);
        let picture = scrubbed.screenshot();
        assert_eq!(picture.differences(&fresh.screenshot(), scrubbed.rect_of("Maze view")), 0);

        let gate =
            Rect::from_two_pos(scrubbed.on_screen([20.2, 9.2]), scrubbed.on_screen([20.8, 11.8]));
        let wall = picture.find(scrubbed.subject().palette().wall);
        let walled = wall.iter().filter(|&&point| gate.contains(point)).count();
        assert_eq!(walled as f32 > gate.area() / 2.0, is_closed, "tick {tick}");
    }
}

#[test]
fn the_theme_changes_the_panels_and_the_view() {
    let mut driver = Driver::on(CASTLE_GATE);
    let dark = driver.subject().palette();
    driver.click("Switch theme");
    let (light, picture) = (driver.subject().palette(), driver.screenshot());
    assert!(picture.find(dark.panel).is_empty() && picture.find(dark.wall).len() < 100);
    assert!(picture.find(light.panel).len() > 100_000 && picture.find(light.wall).len() > 10_000);
}

#[test]
fn the_shortcut_sheet_fits_the_window() {
    let mut driver = Driver::on(CASTLE_GATE);
    driver.press(Key::F1);
    assert!(driver.shows("Ten ticks forward"));
    assert!(driver.harness.ctx.content_rect().contains_rect(driver.rect_of("Close")));
}
