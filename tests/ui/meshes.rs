use std::fs;

use egui::{Key, Modifiers};
use jamscope::command::{Command, MazeCommand};
use jamscope::views::ProbeEnd;
use jamscope_assets::{QUEUE, STATION};

use crate::driver::Driver;

fn bridge() -> Driver {
    let mut driver = Driver::on(QUEUE);
    fs::write(driver.path("bridge.obj"), include_str!("../../docs/examples/bridge.obj")).unwrap();
    driver.open(&driver.path("bridge.obj"));
    driver.click("Close the summary");
    driver
}

#[test]
fn problems_are_listed_and_marked_on_the_map() {
    let mut driver = bridge();
    assert!(driver.shows("Faces 1 and 7 miss each other by 0.05"));
    let (view, marked) = (driver.rect_of("Maze view"), driver.screenshot());
    driver.press_with(Modifiers::SHIFT, Key::M);
    assert!(driver.screenshot().differences(&marked, view) > 100);
}

#[test]
fn the_probe_shows_the_nearest_break_and_crosses_to_another_storey() {
    let mut driver = bridge();
    driver.press(Key::Q);
    driver.apply(MazeCommand::MoveProbe(ProbeEnd::Start, [6.0, 11.0].into()));
    driver.apply(MazeCommand::MoveProbe(ProbeEnd::Goal, [14.0, 16.0].into()));
    driver.settle();
    assert!(driver.shows("The nearest break"));

    let above = driver.subject().maze.sheets().on_sheet([6.0, 13.0].into(), 1);
    driver.apply(MazeCommand::MoveProbe(ProbeEnd::Goal, above.as_vec2()));
    driver.settle();
    let probe = driver.subject().probe.unwrap();
    assert_eq!(probe.result.as_ref().unwrap().storeys(&probe.mesh), [0, 1]);
}

#[test]
fn the_3d_view_turns_picks_on_any_storey_and_is_a_key_from_the_top_down_one() {
    let mut driver = Driver::on(STATION);
    driver.apply(Command::Seek(400));
    driver.settle();
    let (view, oblique) = (driver.rect_of("Maze view"), driver.screenshot());
    driver.apply(MazeCommand::Turn([0.7, -0.2].into()));
    driver.settle();
    assert!(driver.screenshot().differences(&oblique, view) > 5000);

    let (subject, camera) = (driver.subject(), driver.workbench().maze_bench().camera());
    // In the hall, on the stair, and on the bridge.
    for (plan, storey) in [([8.5, 20.5], 0), ([18.5, 23.7], 0), ([33.5, 14.5], 1)] {
        let cell = subject.maze.sheets().on_sheet(plan.into(), storey).as_vec2();
        let picked = subject.pick(camera, subject.to_viewport(camera, cell));
        assert!(
            picked.distance(cell) < 0.5
                && subject.maze.sheets().storey_at(picked.as_dvec2()) == storey,
            "{picked}"
        );
    }

    driver.press(Key::F3);
    let ground = driver.screenshot();
    driver.press(Key::PageUp);
    assert!(driver.subject().stack().unwrap().is_top_down() && driver.shows("Storey 1"));
    assert!(driver.screenshot().differences(&ground, view) > 5000);
}

#[test]
fn a_recorded_agent_s_card_gives_its_goal_and_radius_in_the_game_s_units_and_moves_no_tab() {
    let mut driver = Driver::on(QUEUE);
    let rows =
        String::from_iter((0..40).map(|tick| format!("{tick},0,{},100,6,600,200\n", 3 * tick)));
    fs::write(
        driver.path("run.csv"),
        format!("tick,id,x,y,radius,goal_x,goal_y\n# fps: 20\n#@cell,16\n{rows}"),
    )
    .unwrap();
    driver.open(&driver.path("run.csv"));
    let tab = driver.rect_of("Compare");
    driver.enter("Find agent by id", "0");
    assert!(driver.shows("6 units") && !driver.shows("9600") && driver.shows("(600, 200)"));
    assert_eq!(driver.rect_of("Compare"), tab);
}
