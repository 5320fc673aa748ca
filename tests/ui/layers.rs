use egui::{Key, Rect};
use jamscope::views::Layer;
use jamscope::workbench::Document;
use jamscope_assets::{CASTLE_GATE, PORTCULLIS, SIEGE, TWIN_DOORS};
use jamscope_engine::maze::Model;
use jamscope_engine::run::Run;
use jamscope_engine::sim::{Simulation, Status};
use jamscope_formats as formats;

use crate::driver::Driver;

/// Shows each layer alone, with an agent of some status selected.
fn assert_layers_draw(mut driver: Driver, tick: &str, status: Status, layers: &[Layer]) {
    driver.enter("Go to tick", tick);
    let moment = driver.moment();
    let selected = moment.frame.agents.iter().find(|agent| agent.status == status).unwrap();
    driver.enter("Find agent by id", &selected.id.to_string());
    driver.click("Fit maze");
    driver.harness.remove_cursor();
    driver.subject().layers().for_each(|layer| toggle(&mut driver, layer));

    let (view, bare) = (driver.rect_of("Maze view"), driver.screenshot());
    for &layer in layers {
        toggle(&mut driver, layer);
        assert!(driver.screenshot().differences(&bare, view) > 30, "{layer:?}");
        toggle(&mut driver, layer);
    }
    assert_eq!(driver.screenshot().differences(&bare, view), 0);
}

#[test]
fn every_grid_layer_draws_something_and_leaves_no_trace_when_off() {
    assert_layers_draw(
        Driver::on(CASTLE_GATE),
        "40",
        Status::Detouring,
        &Vec::from_iter(Layer::of(Model::Grid)),
    );
}

#[test]
fn every_horde_layer_draws_something_and_leaves_no_trace_when_off() {
    let mut layers = Vec::from_iter(Layer::of(Model::Horde));
    layers.retain(|&layer| ![Layer::Projections, Layer::Route].contains(&layer));
    assert_layers_draw(Driver::on(SIEGE), "700", Status::Stalled, &layers);
}

#[test]
fn projections_are_drawn_when_there_are_any() {
    // With no soft push and no back-pressure, some unit is soon projected out of a wall.
    let mut rough = Document::sample(SIEGE).contents().as_ref().clone();
    rough.set("max_wall_push", "0").unwrap();
    rough.set("headway", "0").unwrap();
    let mut driver = Driver::on(PORTCULLIS);
    formats::save(&rough, &driver.path("rough.ron")).unwrap();
    driver.open(&driver.path("rough.ron"));
    let mut run = Run::new(rough).unwrap();
    while run.tick() < 200 || run.view().horde().unwrap().projections().is_empty() {
        assert!(!run.frame().tally.is_cleared());
        run.step();
    }
    assert_layers_draw(driver, &run.tick().to_string(), Status::Moving, &[Layer::Projections]);
}

#[test]
fn the_flow_is_that_of_the_playhead_and_a_way_turned_down_is_drawn() {
    let mut driver = Driver::on(TWIN_DOORS);
    driver.subject().layers().for_each(|layer| toggle(&mut driver, layer));
    toggle(&mut driver, Layer::Flow);
    let view = driver.rect_of("Maze view");
    let [first, crowded, first_again] = ["0", "40", "0"].map(|tick| {
        driver.enter("Go to tick", tick);
        driver.harness.remove_cursor();
        driver.screenshot()
    });
    assert!(crowded.differences(&first, view) > 300);
    assert_eq!(first_again.differences(&first, view), 0);

    driver.enter("Go to tick", "40");
    driver.enter("Find agent by id", "87");
    driver.harness.remove_cursor();
    let before = driver.screenshot();
    toggle(&mut driver, Layer::Route);
    assert!(driver.screenshot().differences(&before, view) > 300);
}

fn toggle(driver: &mut Driver, layer: Layer) {
    driver.press_with(layer.shortcut().modifiers, layer.shortcut().logical_key);
}

#[test]
fn after_scrubbing_across_a_door_every_layer_is_as_if_it_had_never_moved() {
    let with_every_layer = || {
        let mut driver = Driver::on(PORTCULLIS);
        let hidden =
            Layer::of(Model::Grid).filter(|&layer| !driver.subject().look.layers.contains(layer));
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

#[test]
fn a_large_crowd_is_drawn_in_the_background_and_from_afar_as_specks() {
    let mut driver = Driver::on(jamscope_assets::QUEUE);
    let row = "z".repeat(100) + &".".repeat(500);
    std::fs::write(driver.path("field.txt"), [row.as_str(); 600].join("\n")).unwrap();
    driver.open(&driver.path("field.txt"));
    let (palette, [crowded, empty]) =
        (driver.subject().palette(), [50.0, 400.0].map(|x| driver.on_screen([x, 400.0])));
    let picture = (0..500)
        .map(|_| (driver.settle(), driver.screenshot()).1)
        .find(|picture| picture.at(crowded) == palette.frozen);
    assert_eq!(picture.unwrap().at(empty), palette.floor);
}
