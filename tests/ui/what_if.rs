use egui::{Key, Modifiers, Rect};
use jamscope_assets::{QUEUE, TWO_DOORS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::run::Outcome;

use crate::driver::Driver;

#[test]
fn a_pinned_run_stays_while_the_maze_changes_and_both_are_shown() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.enter("Go to tick", "80");
    let pinned = driver.moment();
    driver.click("Pin or unpin the run");
    assert!(driver.shows("Clears in 47.25 s, as before"));
    ["Wall tool", "Floor"].into_iter().for_each(|label| driver.click(label));
    [16, 29].into_iter().for_each(|x| driver.click_cell(Cell::new(x, 7)));
    let last = driver.workbench().maze_bench().findings().last_tick();
    assert!(
        last < 130
            && driver.shows(&format!("Clears in {} s, was 47.25 s", f64::from(last) / 4.0))
            && driver.shows("They first differ at 1.5 s (tick 6)")
    );
    assert_eq!(
        (driver.subject().pinned.unwrap().hash, driver.workbench().last_tick()),
        (pinned.hash, 189)
    );

    let maze = Rect::from_two_pos(driver.on_screen([0.0, 0.0]), driver.on_screen([43.0, 17.0]));
    for layer in ["Ghosts", "Difference in waiting"] {
        let before = driver.screenshot();
        driver.click(layer);
        assert!(driver.screenshot().differences(&before, maze) > 500, "{layer}");
    }
    driver.click("Side by side");
    assert!(!driver.rect_of("Pinned view").shrink(1.0).intersects(driver.rect_of("Maze view")));
}

#[test]
fn two_models_are_compared_at_the_same_simulated_time() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.enter("Go to tick", "33");
    driver.click("Pin or unpin the run");
    driver.click("Horde");
    assert_eq!((driver.subject().tick(), driver.subject().pinned.unwrap().frame.tick), (250, 33));
    assert!(driver.shows(" s, was 47.25 s"));
    let median = driver.workbench().maze_bench().what_if().unwrap().findings().travel[0]
        .quantile(0.5)
        .unwrap();
    assert!(driver.shows(&format!("{} s", (f64::from(median) * 2.5).round() / 10.0)));
}

#[test]
fn a_fix_is_previewed_applied_and_undone() {
    let mut driver = Driver::on(TWO_DOORS);
    let before = driver.maze();
    ["Fixes", "Suggest fixes"].into_iter().for_each(|label| driver.click(label));
    let promised = Some(Outcome::Cleared(
        driver.workbench().maze_bench().suggestions().unwrap().fixes[0].cleared_at.unwrap(),
    ));
    driver.click_on("Preview fix 1");
    assert_eq!(
        (driver.workbench().maze_bench().findings().outcome, driver.maze()),
        (promised, before.clone())
    );
    driver.press(Key::Escape);
    assert_eq!(driver.workbench().maze_bench().findings().outcome, Some(Outcome::Cleared(189)));

    driver.click("Apply fix 1");
    assert!(
        driver.workbench().maze_bench().findings().outcome == promised
            && driver.maze().edits().is_empty()
            && driver.shows("was 47.25 s")
    );
    driver.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.maze(), before);
}

#[test]
fn where_nothing_helps_it_says_so() {
    let mut driver = Driver::on(QUEUE);
    ["Fixes", "Suggest fixes"].into_iter().for_each(|label| driver.click(label));
    assert!(driver.shows("Nothing helps"));
}

#[test]
fn the_key_for_fixes_shows_them_however_soon_they_are_found() {
    let mut driver = Driver::on(jamscope_assets::EXIT_ROW);
    driver.press_with(egui::Modifiers::SHIFT, Key::S);
    assert!(driver.shows("Most moves"));
}
