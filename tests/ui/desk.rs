//! Other systems' keys, other scripts' names, and forms worked from the keyboard.

use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, Rect, pos2};
use jamscope_assets::{BYPASS, CASTLE_GATE, SAMPLES, TWO_DOORS};
use jamscope_engine::geometry::{Cell, Size};

use crate::driver::Driver;
use crate::export::export;

fn type_text(driver: &mut Driver, text: &str) {
    driver.harness.event(Event::Text(text.into()));
    driver.settle();
}

#[test]
fn on_a_mac_backspace_deletes() {
    for (system, agents) in [(OperatingSystem::Windows, 1), (OperatingSystem::Mac, 0)] {
        let mut driver = Driver::on(BYPASS);
        driver.harness.ctx.set_os(system);
        std::fs::write(driver.path("one.txt"), "b....E").unwrap();
        driver.open(&driver.path("one.txt"));
        driver.click("Move tool");
        driver.click_cell(Cell::new(0, 0));
        driver.press(Key::Backspace);
        assert_eq!(driver.maze().agents().len(), agents);
    }
}

#[test]
fn names_in_other_scripts_are_drawn_as_letters_and_not_as_boxes() {
    let (mut driver, caption) =
        (Driver::on(BYPASS), Rect::from_min_max(pos2(0.0, 0.0), pos2(640.0, 40.0)));
    driver.click("Setup");
    // Boxes would make each pair alike.
    for names in [["迷路", "城門"], ["めいろ", "ゲート"], ["미로", "성문"], ["باب", "سور"]]
    {
        let [first, second] = names.map(|name| {
            driver.enter("Name", name);
            export(&mut driver, "Whole maze", [640, 400])
        });
        assert!(first.differences(&second, caption) > 20, "{names:?}");
    }
}

#[test]
fn tab_goes_from_the_columns_to_the_rows_and_enter_takes_both() {
    let mut driver = Driver::on(BYPASS);
    driver.menu("File", "New maze…");
    driver.click("Columns");
    driver.press_with(Modifiers::COMMAND, Key::A);
    type_text(&mut driver, "40");
    driver.press(Key::Tab);
    type_text(&mut driver, "40");
    driver.click("Create");
    assert_eq!(driver.maze().size(), Size::new(40, 40).unwrap());
}

#[test]
fn a_resize_keeps_its_anchor_in_place() {
    let mut driver = Driver::on(TWO_DOORS);
    let before = driver.maze();
    driver.menu("Edit", "Resize…");
    driver.enter("Columns", "53");
    driver.enter("Rows", "21");
    ["Bottom", "Resize"].into_iter().for_each(|label| driver.click(label));
    let (after, moved) = (driver.maze(), |cell: Cell| Cell::new(cell.x + 5, cell.y + 4));
    assert!(
        before
            .size()
            .cells()
            .all(|cell| before.tiles().get(cell) == after.tiles().get(moved(cell)))
    );
    assert!(before.agents().map(|(cell, _)| moved(cell)).eq(after.agents().map(|(cell, _)| cell)));
}

#[test]
fn arrow_keys_and_enter_open_a_sample_from_the_gallery() {
    let mut driver = Driver::on(BYPASS);
    driver.menu("Samples", "Gallery and recent files…");
    [Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft, Key::Enter]
        .into_iter()
        .for_each(|key| driver.press(key));
    assert_eq!(
        (driver.workbench().prompt().is_none(), driver.workbench().info().title()),
        (true, SAMPLES[1].title.to_owned())
    );
}

#[test]
fn a_layer_that_is_made_faint_shows_what_is_under_it() {
    let mut driver = Driver::on(CASTLE_GATE);
    driver.enter("Go to tick", "40");
    driver.click("Layers");
    let (view, before) = (driver.rect_of("Maze view"), driver.screenshot());
    driver.enter("Opacity of agents", "20");
    assert!(driver.screenshot().differences(&before, view) > 2000);
    driver.enter("Opacity of agents", "100");
    assert_eq!(driver.screenshot().differences(&before, view), 0);
}
