use std::fs;

use egui::{Event, Key, Modifiers, vec2};
use jamscope::preferences::Preferences;
use jamscope::theme::Theme;
use jamscope::views::Layer;
use jamscope_assets::{QUEUE, SAMPLES, WORLDS};
use jamscope_engine::maze::Model;

use crate::driver::Driver;

#[test]
fn the_gallery_has_every_sample_and_opens_one() {
    let mut driver = Driver::on(QUEUE);
    driver.menu("Samples", "Gallery and recent files…");
    assert!(SAMPLES.iter().chain(WORLDS).all(|sample| driver.shows(sample.title)));
    driver.click("Siege");
    assert!(
        driver.maze().settings().model == Model::Horde && driver.workbench().prompt().is_none()
    );
}

#[test]
fn the_palette_runs_what_is_typed() {
    let mut driver = Driver::on(QUEUE);
    for query in ["horde", "wall norm"] {
        driver.press_with(Modifiers::COMMAND, Key::K);
        driver.harness.event(Event::Text(query.into()));
        driver.settle();
        driver.press(Key::Enter);
    }
    assert!(
        driver.maze().settings().model == Model::Horde
            && driver.subject().look.layers.contains(Layer::WallField)
    );
}

#[test]
fn theme_panels_and_recent_files_are_there_at_the_next_launch() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Driver::launch_at_home(None, 1.0, Some(home.path()));
    fs::write(home.path().join("hall.txt"), "b..E").unwrap();
    first.open(&home.path().join("hall.txt"));
    first.click("Switch theme");
    let (narrow, edge) =
        (first.rect_of("Maze view"), first.rect_of("Maze view").right_center() + vec2(1.0, 0.0));
    first.drag(Modifiers::NONE, &[edge, edge - vec2(30.0, 0.0), edge - vec2(80.0, 0.0)]);
    let view = first.rect_of("Maze view");
    assert!(view.width() < narrow.width() - 50.0);
    drop(first);

    let mut second = Driver::launch_at_home(None, 1.0, Some(home.path()));
    second.click("Open hall.txt");
    assert_eq!(
        (second.subject().look.theme, second.rect_of("Maze view"), second.maze().size().width()),
        (Theme::Light, view, 4)
    );
}

#[test]
fn preferences_that_are_damaged_or_newer_do_no_harm() {
    for (text, theme, stays) in [
        ("{ nonsense", Theme::Dark, false),
        (r#"{"version": 9, "theme": "light", "more": 1}"#, Theme::Light, true),
        (r#"{"version": 9, "theme": {"name": "light"}}"#, Theme::Dark, true),
    ] {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("preferences.json");
        fs::write(&file, text).unwrap();
        assert_eq!(
            Driver::launch_at_home(None, 1.0, Some(home.path())).subject().look.theme,
            theme
        );
        assert_eq!(fs::read_to_string(&file).unwrap() == text, stays);
    }
}

#[test]
fn the_theme_is_stored_while_the_window_is_still_open() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::launch_at_home(None, 1.0, Some(home.path()));
    driver.press(Key::T);
    assert_eq!(Preferences::load(Some(home.path())).unwrap().theme(), Theme::Light);
}
