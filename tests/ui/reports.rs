use std::fs;
use std::path::PathBuf;

use egui::{Event, Key, Modifiers, OutputCommand};
use jamscope::workbench::ReportMatch;
use jamscope_assets::{BYPASS, TWO_DOORS, UNDERDEEP};
use jamscope_engine::geometry::Cell;
use jamscope_formats as formats;
use jamscope_formats::Content;

use crate::driver::Driver;

fn export(driver: &mut Driver) -> PathBuf {
    driver.press_with(Modifiers::COMMAND, Key::E);
    driver.click("Note");
    driver.harness.event(Event::Text("It sticks here".into()));
    driver.enter("Width", "640");
    driver.enter("Height", "400");
    driver.enter_path(&driver.path("report.png"));
    driver.path("report.png")
}

fn verdict(driver: &Driver) -> ReportMatch {
    driver.workbench().reopened_report().unwrap().verdict
}

#[test]
fn an_exported_picture_brings_the_moment_back_in_every_model() {
    for model in ["Grid", "Horde", "Navmesh"] {
        let mut author = Driver::on(TWO_DOORS);
        author.click(model);
        author.enter("Go to tick", "20");
        author.click("Door tool");
        author.click_cell(Cell::new(16, 7));
        author.enter("Go to tick", "45");
        author.enter("Find agent by id", "3");
        [Key::Equals, Key::Num5].into_iter().for_each(|key| author.press(key));
        author.press_with(Modifiers::SHIFT, Key::A);
        author.drag(
            Modifiers::NONE,
            &[[22.0, 4.0], [20.0, 6.0], [17.0, 8.0]].map(|point| author.on_screen(point)),
        );
        let path = export(&mut author);

        let mut reader = Driver::on(BYPASS);
        reader.open(&path);
        assert_eq!(
            (verdict(&reader), reader.moment().hash),
            (ReportMatch::Same, author.moment().hash),
            "{model}"
        );
        assert_eq!(reader.subject().look.selected, author.subject().look.selected);
        assert!(reader.subject().layers().eq(author.subject().layers()));
        let [seen, meant] =
            [&reader, &author].map(|driver| driver.workbench().maze_bench().camera());
        assert!(
            seen.centre.distance(meant.centre) < 0.01
                && (seen.zoom / meant.zoom - 1.0).abs() < 0.01
        );
        assert_eq!(reader.workbench().annotations(), author.workbench().annotations());
        assert!(
            reader.shows("It sticks here") && reader.workbench().annotations().arrows.len() == 1
        );
    }
}

#[test]
fn so_does_one_of_a_world() {
    let mut author = Driver::on(UNDERDEEP);
    author.enter("Go to tick", "400");
    [Key::Num3, Key::CloseBracket, Key::U, Key::Period]
        .into_iter()
        .for_each(|key| author.press(key));
    let path = export(&mut author);

    let mut reader = Driver::on(BYPASS);
    reader.open(&path);
    assert_eq!((verdict(&reader), reader.world().tick), (ReportMatch::Same, 400));
    assert_eq!(
        (reader.world().look, reader.bench().camera()),
        (author.world().look, author.bench().camera())
    );
}

#[test]
fn a_replay_that_differs_shows_the_stored_frame_and_says_so() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.enter("Go to tick", "30");
    let (pictured, path) = (driver.moment(), export(&mut driver));
    // As if the rules had changed since: the same report round a maze that runs otherwise.
    let formats::Opened { content: Content::Maze(mut maze), report: Some(report), .. } =
        formats::open_with(&path, &Default::default()).unwrap()
    else {
        panic!("no report of a maze")
    };
    maze.set("lookahead", "0").unwrap();
    report.save(&Content::Maze(maze), &driver.path("old.jam")).unwrap();

    driver.open(&driver.path("old.jam"));
    assert!(
        matches!(verdict(&driver), ReportMatch::Different(_))
            && driver.shows("the replay differs from the report")
    );
    assert_eq!(driver.moment().frame.agents, pictured.frame.agents);
}

#[test]
fn the_picture_and_a_summary_go_to_the_clipboard() {
    let mut driver = Driver::on(TWO_DOORS);
    let mut copy = |modifiers, key| {
        driver.harness.input_mut().events.push(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        let copied = (0..20_000).find_map(|_| {
            driver.harness.step();
            let commands = driver.harness.output().platform_output.commands.iter();
            commands
                .into_iter()
                .find(|command| {
                    matches!(command, OutputCommand::CopyText(_) | OutputCommand::CopyImage(_))
                })
                .cloned()
        });
        copied.unwrap()
    };
    let summary = copy(Modifiers::COMMAND, Key::M);
    assert!(
        matches!(&summary, OutputCommand::CopyText(text) if text.contains("1. Door at (16, 8), 1 cell wide")),
        "{summary:?}"
    );
    assert!(
        matches!(copy(Modifiers::COMMAND | Modifiers::SHIFT, Key::E), OutputCommand::CopyImage(image) if image.size == [1920, 1080])
    );
}

#[test]
fn a_cancelled_animation_writes_nothing() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.press_with(Modifiers::COMMAND, Key::E);
    driver.click("Animate");
    driver.click("File path");
    driver.press_with(Modifiers::COMMAND, Key::A);
    driver.harness.event(Event::Text(driver.path("film.png").to_str().unwrap().into()));
    driver.harness.key_press(Key::Enter);
    while !driver.shows(" of 190") {
        driver.harness.step();
        assert!(driver.workbench().prompt().is_some());
    }
    // The dialog has just grown, and its buttons move once more.
    driver.harness.run_steps(3);
    driver.click("Cancel");
    assert!(driver.shows("was cancelled"));
    assert_eq!(fs::read_dir(driver.path("")).unwrap().count(), 0);
}
