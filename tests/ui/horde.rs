use egui::{Key, Modifiers, vec2};
use jamscope_assets::{SIEGE, TWIN_DOORS, TWO_DOORS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Number, Steering};
use jamscope_engine::run::Run;
use jamscope_engine::sim::{Simulation, Status};

use crate::driver::Driver;

#[test]
fn one_click_runs_a_maze_as_a_horde_and_the_inspector_says_what_pushes_a_unit() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.click("Horde");
    assert!(
        driver.shows("Clears at ")
            && driver.shows("s (tick 1,")
            && driver.shows("Door at (16, 8), 1 cell wide")
            && driver.shows("Wall normals")
    );

    driver.enter("Go to tick", "300");
    let moment = driver.moment();
    let unit = moment.frame.agents.iter().find(|agent| agent.status == Status::Stalled).unwrap();
    driver.drag(Modifiers::NONE, &[driver.on_screen(unit.position.to_array())]);
    assert!(driver.shows(&format!("it keeps its distance from agent {}", unit.blocker.unwrap())));
    assert!(!driver.shows("Whole move"));
    driver.click("Pushes in this tick, in cells");
    assert!(driver.shows("Back-pressure") && driver.shows("Whole move"));

    driver.click("Grid");
    assert!(driver.shows("Clears at ") && driver.shows("s (tick 189"));
    assert_eq!(driver.moment().frame.tick, 40, "the same ten seconds in");
}

#[test]
fn every_setting_of_the_horde_has_a_slider_that_changes_it() {
    let mut driver = Driver::on(jamscope_assets::HEAD_ON_WIDE);
    driver.harness.set_size(vec2(1280.0, 1600.0));
    driver.click("Horde");
    driver.click("Shortest");
    driver.click("Setup");
    let original = driver.maze();
    let of_other_models =
        [Number::Lookahead, Number::DetourRadius, Number::PathsPerTick, Number::PathCache];
    for &number in Number::ALL.iter().filter(|number| !of_other_models.contains(number)) {
        let (spec, before) = (number.spec(), driver.maze().settings().get(number));
        let slider = driver.rect_of(&format!("{} slider", spec.label));
        driver.drag(Modifiers::NONE, &[slider.lerp_inside([0.4, 0.5])]);
        assert_ne!(driver.maze().settings().get(number), before, "{}", spec.name);
        driver.press_with(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(driver.maze(), original, "each drag is one step of undo");
}

#[test]
fn a_spawner_goes_in_the_margin_which_then_cannot_shrink_from_under_it() {
    let mut driver = Driver::on(SIEGE);
    driver.press(Key::S);
    driver.click_cell(Cell::new(36, 5));
    assert_eq!(driver.maze().spawners().len(), 4);

    driver.harness.set_size(vec2(1280.0, 1000.0));
    driver.click("Setup");
    driver.enter("Spawn margin", "2");
    assert!(driver.shows("needs a wider `spawn_margin`"));
    assert_eq!(driver.maze().spawn_margin(), 4);
}

#[test]
fn one_click_switches_the_steering_and_the_inspector_says_why_a_unit_goes_round() {
    let mut driver = Driver::on(TWIN_DOORS);
    driver.enter("Go to tick", "40");
    let moment = driver.moment();
    let run = {
        let mut run = Run::new(driver.maze()).unwrap();
        (0..40).for_each(|_| run.step());
        run
    };
    let goes_round =
        |id| run.explain(id).unwrap().choice().is_some_and(|choice| choice.rejected.is_some());
    let unit = moment.frame.agents.iter().find(|agent| goes_round(agent.id)).unwrap();
    driver.enter("Find agent by id", &unit.id.to_string());
    assert!(driver.shows("The nearer way is crowded at (") && driver.shows(" s against "));

    driver.click("Shortest");
    assert_eq!(driver.maze().settings().steering, Steering::Shortest);
    assert!(!driver.shows("The nearer way is crowded"));
}
