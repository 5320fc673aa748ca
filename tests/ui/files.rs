//! No work is lost, whatever the designer answers and whatever the disk does.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use jamscope_assets::{BYPASS, SAMPLES};
use jamscope_engine::geometry::Cell;
use jamscope_formats as formats;

use crate::driver::Driver;

fn with_unsaved_exit() -> Driver {
    let mut driver = Driver::on(BYPASS);
    driver.click("Exit tool");
    driver.click_cell(Cell::new(8, 3));
    assert!(driver.workbench().info().is_unsaved);
    driver
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(driver: &mut Driver, name: &str, contents: &str) {
    let path = driver.path(name);
    fs::write(&path, contents).unwrap();
    driver.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    driver.settle();
}

#[test]
fn every_sample_opens_from_the_menu() {
    let mut driver = Driver::on(BYPASS);
    for sample in SAMPLES {
        // The largest would take minutes to come to rest.
        driver.harness.get_by_label("Samples").click();
        driver.harness.run_steps(3);
        driver.harness.get_all_by_label(sample.title).next_back().unwrap().click();
        driver
            .step_until(|driver| driver.subject().moment.is_some() && driver.shows(sample.lesson));
        assert!(driver.shows(sample.lesson) && !driver.moment().frame.agents.is_empty());
    }
}

#[test]
fn a_bad_file_names_its_fault_and_leaves_the_document_as_it_was() {
    let mut driver = with_unsaved_exit();
    let before = driver.maze();
    drop_file(&mut driver, "bad.txt", "####\n#?.#");
    assert!(driver.shows("bad.txt:2:2: '?' is not a maze character"));
    driver.click("Close");

    driver.open(&driver.path("absent.ron"));
    assert!(driver.shows("cannot read"));
    driver.click("Cancel");
    assert!(Arc::ptr_eq(&driver.maze(), &before) && driver.workbench().prompt().is_none());
}

#[test]
fn unsaved_work_can_be_kept_or_discarded() {
    let mut driver = with_unsaved_exit();
    drop_file(&mut driver, "new.txt", "b.E");
    driver.click("Cancel");
    assert_eq!(driver.workbench().info().title(), "Bypass");

    drop_file(&mut driver, "new.txt", "b.E");
    driver.click("Discard");
    assert_eq!(driver.workbench().info().title(), "new.txt");
}

#[test]
fn the_next_maze_opens_only_once_the_save_has_succeeded() {
    let mut driver = with_unsaved_exit();
    let edited = driver.maze();
    driver.menu("Samples", "Head on");
    driver.click("Save changes");
    driver.enter_path(&driver.path("no/such/folder.ron"));
    assert!(driver.shows("cannot write"));
    assert_eq!(driver.maze(), edited);

    driver.enter_path(&driver.path("kept.ron"));
    assert_eq!(formats::load(&driver.path("kept.ron")).unwrap(), *edited);
    assert_eq!(driver.workbench().info().title(), "Head on");
}

#[test]
fn closing_the_window_asks_first() {
    let mut driver = with_unsaved_exit();
    let window = driver.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    window.events.push(ViewportEvent::Close);
    driver.harness.step();
    let commands = &driver.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));

    driver.settle();
    assert!(!driver.workbench().is_closing());
    driver.click("Discard");
    assert!(driver.workbench().is_closing());
}

#[test]
fn a_format_that_would_drop_something_warns_before_it_writes() {
    let mut driver = with_unsaved_exit();
    let path = driver.path("walls.map");
    driver.menu("File", "Save by path…");
    driver.enter_path(&path);
    assert!(driver.shows("Some or all exits") && !path.exists());
    driver.click("Save anyway");
    assert!(path.exists() && driver.workbench().info().is_unsaved);
}

#[test]
fn a_typed_path_asks_before_it_replaces_another_file_but_save_does_not_ask_again() {
    let mut driver = with_unsaved_exit();
    let path = driver.path("other.ron");
    let precious = r#"(version: 2, rows: ["b.E"])"#;
    fs::write(&path, precious).unwrap();
    driver.press_with(Modifiers::COMMAND, Key::S);
    driver.enter_path(&path);
    assert_eq!(fs::read_to_string(&path).unwrap(), precious);
    driver.click("Replace");

    driver.click_cell(Cell::new(9, 3));
    driver.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(formats::load(&path).unwrap().groups()[0].exits().len(), 3);
}

#[test]
fn save_asks_before_replacing_what_another_program_wrote_and_reload_takes_it_in() {
    let mut driver = Driver::on(BYPASS);
    drop_file(&mut driver, "level.txt", "b.E");
    // With no unsaved change, the new file would be taken in at once.
    driver.click("Exit tool");
    driver.click_cell(Cell::new(1, 0));
    fs::write(driver.path("level.txt"), "b...E").unwrap();
    driver.wait_until(|driver| driver.shows("This file has changed on disk"));
    driver.click("Keep my changes");
    driver.press_with(Modifiers::COMMAND, Key::S);
    assert!(driver.shows("has been changed by another program"));
    driver.click("Cancel");
    assert_eq!(fs::read_to_string(driver.path("level.txt")).unwrap(), "b...E");
    driver.press(Key::ArrowRight);
    driver.menu("File", "Reload");
    driver.click("Discard");
    assert_eq!((driver.maze().size().width(), driver.moment().frame.tick), (5, 1));
}

#[test]
fn save_takes_in_a_value_that_is_still_being_typed() {
    let mut driver = Driver::on(BYPASS);
    drop_file(&mut driver, "level.ron", r#"(version: 1, rows: ["b.E"])"#);
    driver.click("Setup");
    driver.click("Lookahead");
    driver.harness.event(egui::Event::Text("9".into()));
    driver.press_with(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(driver.path("level.ron")).unwrap().contains("lookahead: 9,"));
}
