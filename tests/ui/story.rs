//! The main job, from opening a level to sending a picture.

use std::path::Path;

use egui::{Key, Modifiers};
use jamscope_engine::geometry::Cell;
use jamscope_engine::run::Run;
use jamscope_engine::sim::{Simulation, Status};
use jamscope_formats as formats;
use jamscope_formats::Format;

use crate::driver::Driver;
use crate::picture::Picture;

#[test]
fn the_first_launch_shows_a_sample_that_is_already_jamming() {
    let driver = Driver::launch(None, 1.0);
    assert!(driver.workbench().playback().is_playing());
    assert!(driver.moment().waiting.count() > 50);
    assert!(driver.shows("Door at (33, 16)"));
}

#[test]
fn a_designer_finds_out_why_an_agent_waits() {
    let driver = Driver::launch(None, 1.0);
    let rooms: Vec<_> =
        (0..40).map(|y| if y % 10 == 5 { "#".repeat(38) + ".." } else { ".".repeat(40) }).collect();
    let level = driver.path("rooms.map");
    formats::save(&Format::Text.parse(&rooms.join("\n")).unwrap(), &level).unwrap();
    tell_story(driver, &level, Cell::new(20, 20));
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn a_designer_finds_out_why_an_agent_waits_in_a_game_level() {
    let level = Path::new(&std::env::var_os("JAMSCOPE_DATA").unwrap()).join("movingai/den312d.map");
    tell_story(Driver::launch(None, 1.0), &level, Cell::new(30, 40));
}

fn tell_story(mut driver: Driver, level: &Path, exit: Cell) {
    driver.open(level);
    assert!(driver.shows("This maze has no exit yet"));
    driver.click_cell(exit);
    assert!(driver.maze().groups()[0].exits().eq([exit]));

    driver.enter("Agents to scatter", "800");
    driver.click("Scatter");
    assert_eq!(driver.moment().frame.agents.len(), 800);
    assert!(driver.shows("Clears at ") && driver.shows("s (tick 8"));

    (0..4).for_each(|_| driver.press(Key::ArrowUp));
    driver.click("Play or pause");
    driver.harness.run_steps(40);
    driver.click("Play or pause");
    let played_to = driver.moment().frame.tick;
    assert!(played_to > 120);

    driver.drag(Modifiers::NONE, &[0.15, 0.1, 0.05].map(|share| driver.on_timeline(share)));
    let moment = driver.moment();
    assert!((38..44).contains(&moment.frame.tick));
    let mut straight = Run::new(driver.maze()).unwrap();
    (0..moment.frame.tick).for_each(|_| straight.step());
    assert_eq!(moment.hash, straight.hash());

    let has_tree = |id| straight.explain(id).unwrap().grid().unwrap().detour_tree.len() > 8;
    let waiter = moment
        .frame
        .agents
        .iter()
        .find(|agent| agent.status == Status::Stalled && has_tree(agent.id))
        .unwrap();
    driver.click_cell(waiter.cell());
    assert!(
        driver.shows(&format!(
            "Held up by agent {}. It waits: it can reach",
            waiter.blocker.unwrap()
        ))
    );
    assert!(driver.shows("Occupied by") || driver.shows("Reserved by"));

    driver.click("Follow agent");
    let (view, search) = (driver.rect_of("Maze view"), driver.subject().palette().search);
    assert!(
        driver.screenshot().find(search).iter().filter(|&&point| view.contains(point)).count() > 20
    );

    driver.menu("File", "Save as…");
    driver.enter_path(&driver.path("jam"));
    assert_eq!(formats::load(&driver.path("jam.ron")).unwrap(), *driver.maze());
    assert!(!driver.workbench().info().is_unsaved);

    driver.menu("Export", "Export picture…");
    driver.enter_path(&driver.path("jam.png"));
    let picture = Picture::read(&driver.path("jam.png"));
    assert_eq!(picture.size(), (1920, 1080));
    assert!(picture.find(driver.subject().palette().stalled).len() > 10_000);
    assert!(driver.shows("Exported"));
}
