use std::fs;

use egui::{Key, Modifiers};
use jamscope::views::world::Colouring;
use jamscope_assets::{CASTLE_GATE, QUEUE, TWO_DOORS, UNDERDEEP};
use jamscope_engine::maze::Gauge;

use crate::driver::Driver;

#[test]
fn a_key_goes_from_jam_to_jam_and_frames_each() {
    let mut driver = Driver::on(CASTLE_GATE);
    let jams = driver.subject().jams;
    assert!(jams.len() > 1);
    (0..4).for_each(|_| driver.press(Key::Equals));
    for jam in &jams[..2] {
        driver.press(Key::Period);
        assert_eq!(driver.subject().tick(), jam.peak_tick);
        assert!(driver.workbench().maze_bench().camera().visible().contains(jam.cell.centre()));
    }
}

#[test]
fn a_dragged_line_counts_the_crowd_and_exports() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.press(Key::K);
    driver.drag(
        Modifiers::NONE,
        &[[20.1, 2.0], [20.0, 9.0], [19.9, 15.1]].map(|point| driver.on_screen(point)),
    );
    assert_eq!(driver.maze().annotations().gauges(), [Gauge::Line([[20.0, 2.0], [20.0, 15.0]])]);
    assert!(driver.shows("0 crossings so far, of 150 in all"));
    driver.click("Export the readings");
    driver.enter_path(&driver.path("flow.csv"));
    assert!(fs::read_to_string(driver.path("flow.csv")).unwrap().ends_with(",150\n"));
}

#[test]
fn playback_pauses_at_a_breakpoint_however_fast_it_goes() {
    let mut driver = Driver::on(QUEUE);
    let start = driver.subject().jams[0].start_tick;
    driver.click("Breakpoints");
    driver.enter("Ticks waited", "12");
    driver.click("Add breakpoint");
    (0..6).for_each(|_| driver.press(Key::ArrowUp));
    driver.press(Key::Space);
    driver.play_out();
    assert_eq!(driver.subject().tick(), start + 11);
    assert!(driver.shows("has waited 12 ticks.") && driver.subject().look.selected.is_some());
}

#[test]
fn scoring_a_world_sorts_its_table_and_names_the_route_s_worst_map() {
    let mut driver = Driver::on(UNDERDEEP);
    assert!(!driver.shows("Worst jams"));
    driver.click("Score jams");
    let scores: Vec<_> = driver.bench().rows().iter().map(|row| row.jam_score.unwrap()).collect();
    assert!(scores.is_sorted_by(|a, b| a >= b) && scores[0] > scores[scores.len() - 1]);
    assert!(driver.shows("Worst jams"));
    assert_eq!(driver.world().look.colouring, Colouring::Jams);
}

#[test]
fn a_recorded_fault_is_told_with_its_evidence_and_its_columns_are_layers() {
    let mut driver = Driver::on(QUEUE);
    assert!(!driver.shows("Recorded states"));
    let row = |tick: u32| {
        format!(
            "{tick},0,{},2.5,18.5,2.5,{}\n",
            f64::from(tick.min(20)) / 2.0,
            ["walk", "idle"][usize::from(tick > 20)]
        )
    };
    let path = driver.path("run.csv");
    fs::write(
        &path,
        format!("tick,id,x,y,goal_x,goal_y,state\n{}", (0..200).map(row).collect::<String>()),
    )
    .unwrap();
    driver.open(&path);
    driver.press(Key::Period);
    assert!(
        driver.shows("Agent 0 stops short at (10, 2.5). It goes idle, with 8.5 units still to go")
    );
    assert!(driver.shows("Its path is probably partial") && driver.shows("failed"));

    let view = driver.rect_of("Maze view");
    for layer in ["Recorded states", "Recorded goals"] {
        let before = driver.screenshot();
        driver.click(layer);
        assert!(driver.screenshot().differences(&before, view) > 20, "{layer}");
    }
    assert!(!driver.shows("Recorded groups"));

    driver.click("May stand while \"idle\"");
    assert!(driver.shows("Agent 0 is stuck at"));
    driver.click("May stand while \"idle\"");
    assert!(driver.shows("None in this recording."));
}

#[test]
fn a_muted_jam_leaves_the_list_until_it_is_unmuted() {
    let mut driver = Driver::on(QUEUE);
    driver.press(Key::Period);
    driver.click("Mute here");
    assert!(driver.subject().jams.is_empty() && driver.maze().annotations().mutes().len() == 1);
    driver.click("Muted (1)");
    driver.click("Unmute");
    assert_eq!(driver.subject().jams.len(), 1);
}

#[test]
fn a_long_state_is_shown_by_its_end() {
    let mut driver = Driver::on(QUEUE);
    let path = driver.path("run.csv");
    let row = |tick: u32| {
        format!("{tick},0,{},2.5,18.5,2.5,UNIT.GATHERING.APPROACHING\n", tick.min(20) / 2)
    };
    fs::write(
        &path,
        format!("tick,id,x,y,goal_x,goal_y,state\n{}", String::from_iter((0..200).map(row))),
    )
    .unwrap();
    driver.open(&path);
    driver.press(Key::Period);
    assert!(driver.shows("May stand while \"APPROACHING\""));
}
