use egui::{Key, Modifiers};
use jamscope_assets::{BYPASS, QUEUE, TWO_DOORS};

use crate::driver::Driver;

fn tick(driver: &Driver) -> u32 {
    driver.moment().frame.tick
}

#[test]
fn buttons_and_keys_step_either_way_and_stop_at_the_ends() {
    let mut driver = Driver::on(BYPASS);
    driver.click("Step back");
    assert_eq!(tick(&driver), 0);
    driver.click("Step forward");
    driver.press_with(Modifiers::SHIFT, Key::ArrowRight);
    driver.press(Key::ArrowLeft);
    assert_eq!(tick(&driver), 10);
    driver.click("Go to end");
    driver.press(Key::ArrowRight);
    assert_eq!((tick(&driver), driver.workbench().playback().tick()), (31, 31));
    driver.press(Key::Home);
    assert_eq!(tick(&driver), 0);
}

#[test]
fn a_click_on_the_chart_seeks() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.drag(Modifiers::NONE, &[driver.on_timeline(1.0 / 3.0)]);
    assert_eq!((tick(&driver), driver.workbench().maze_bench().findings().last_tick()), (63, 189));
}

#[test]
fn a_stuck_run_ends_early_but_goes_on_to_a_typed_tick() {
    let mut driver = Driver::on(QUEUE);
    assert!(driver.shows("Stuck from "));
    assert!(driver.workbench().maze_bench().findings().last_tick() < 60);
    driver.enter("Go to tick", "12,000");
    assert_eq!(tick(&driver), 12_000);
}

#[test]
fn agents_glide_between_ticks_and_rest_on_one_when_paused() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.press(Key::Space);
    let glides: Vec<_> =
        (0..10).map(|_| (driver.settle(), driver.workbench().maze_bench().glide()).1).collect();
    assert!(glides.iter().any(|glide| (0.1..0.9).contains(glide)), "{glides:?}");
    driver.press(Key::Space);
    assert_eq!(driver.workbench().maze_bench().glide(), 0.0);
}

#[test]
fn a_shift_drag_loops_a_range() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.drag(Modifiers::SHIFT, &[21.0, 18.0, 15.0].map(|tick| driver.on_timeline(tick / 189.0)));
    assert_eq!(driver.workbench().playback().loop_range(189), Some((15, 21)));

    driver.press(Key::Space);
    let ticks: Vec<_> =
        (0..70).map(|_| (driver.harness.step(), driver.workbench().playback().tick()).1).collect();
    assert_eq!((ticks.iter().min(), ticks.iter().max()), (Some(&15), Some(&20)));
    assert!(!ticks.is_sorted());
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.harness.run_steps(10);
    assert_eq!(driver.harness.run(), 1);
}

#[test]
fn the_overlay_accounts_for_every_tick_by_phase() {
    let mut driver = Driver::on(jamscope_assets::TWO_DOORS);
    assert!(!driver.shows("Diagnosis"));
    driver.press(Key::F12);
    let times = driver.workbench().maze_bench().findings().times;
    assert!(driver.shows("Diagnosis") && driver.shows("Latest seek"));
    assert!(
        times.ticks == 189
            && [times.model, times.frames, times.diagnosis].iter().all(|time| !time.is_zero())
    );
}
