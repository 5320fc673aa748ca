//! The window, while a socket plays the game.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use egui::Key;
use jamscope::command::Command;
use jamscope::edit::MazeChange;
use jamscope::workbench::OpenedDocument;
use jamscope_assets::{QUEUE, TWO_DOORS};
use jamscope_engine::diagnosis::{Breakpoint, Jam};
use jamscope_engine::maze::Maze;
use jamscope_engine::run::{Run, Survey};
use jamscope_formats as formats;

use crate::driver::Driver;

const OPENING: &str =
    "tick,id,x,y\n# fps: 20\n#@cell,1\n#@wall,0,0,30,3\n#@floor,0,1,30,2\n#@exit,29.5,1.5\n";

/// Four agents walk down a lane, and stop for good behind the first.
struct Game {
    socket: TcpStream,
    tick: u32,
}

impl Game {
    fn connect(driver: &Driver) -> Self {
        let mut socket =
            TcpStream::connect((Ipv4Addr::LOCALHOST, driver.workbench().live().port)).unwrap();
        socket.write_all(OPENING.as_bytes()).unwrap();
        Self { socket, tick: 0 }
    }

    /// A tick a frame, until the window has them all.
    fn play(&mut self, ticks: u32, driver: &mut Driver) {
        for tick in self.tick..self.tick + ticks {
            let x = |id: u32| {
                6.5 - 2.0 * f64::from(id) + (f64::from(tick) / 5.0).min(8.0 + f64::from(id))
            };
            let rows = String::from_iter((0..4).map(|id| format!("{tick},{id},{},1.5\n", x(id))));
            writeln!(self.socket, "{rows}#@circle,sight,5,1.5,1\n#@note,0,tick {tick}\n#@end")
                .unwrap();
            driver.harness.step();
            std::thread::sleep(Duration::from_millis(3));
        }
        self.tick += ticks;
        driver.step_until(|driver| driver.maze().last_recorded_tick() == Some(self.tick - 1));
    }
}

fn listening(opened: OpenedDocument, home: &Path) -> Driver {
    let mut driver = Driver::launch_at_home(Some(opened), 1.0, Some(home));
    driver.apply(Command::SetPort(0));
    driver.menu("File", "Listen for a game");
    driver
}

fn jams_of(maze: Maze) -> Vec<Jam> {
    let mut survey = Survey::new(Run::new(maze).unwrap());
    while !survey.is_over() {
        survey.advance();
    }
    survey.jams()
}

#[test]
fn it_follows_the_game_until_scrubbed_and_ends_with_what_the_file_gives() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = listening(OpenedDocument::sample(TWO_DOORS), home.path());
    let mut game = Game::connect(&driver);
    game.play(200, &mut driver);
    driver.step_until(|driver| driver.subject().tick() == 199 && !driver.subject().jams.is_empty());
    assert!(driver.shows("Game connected") && driver.shows("sight"));

    driver.apply(Command::Seek(20));
    driver.apply(Command::StepForward);
    game.play(50, &mut driver);
    driver.settle();
    assert_eq!((driver.subject().tick(), driver.workbench().last_tick()), (21, 249));
    driver.click("Back to live");
    game.play(10, &mut driver);
    driver.step_until(|driver| driver.subject().tick() == 259);

    drop(game);
    driver.wait_until(|driver| !driver.workbench().shows_live_take());
    let from_file = formats::load(&home.path().join("takes/take-1.csv")).unwrap();
    assert_eq!(*driver.maze(), from_file);
    assert_eq!(*driver.subject().jams, jams_of(from_file));
    driver.enter("Find agent by id", "0");
    assert!(driver.shows("tick 259"));

    driver.menu("File", "Save");
    driver.enter_path(&driver.path("take.ron"));
    assert_eq!(jams_of(formats::load(&driver.path("take.ron")).unwrap()), *driver.subject().jams);
    driver.click("Source");
    driver.click("Compare with the simulation");
    assert_eq!((driver.maze().agents().len(), driver.subject().pinned.is_some()), (4, true));
}

#[test]
fn a_restart_is_a_new_take_and_the_old_one_is_there_at_the_next_launch_too() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = listening(OpenedDocument::sample(TWO_DOORS), home.path());
    for ticks in [60, 30] {
        Game::connect(&driver).play(ticks, &mut driver);
        driver.wait_until(|driver| !driver.workbench().shows_live_take());
    }
    driver.click("Source");
    driver.click("Take 1");
    assert_eq!(driver.workbench().last_tick(), 59);
    drop(driver);

    let mut driver =
        Driver::launch_at_home(Some(OpenedDocument::sample(QUEUE)), 1.0, Some(home.path()));
    driver.apply(Command::Cancel);
    driver.click("Source");
    driver.click("Take 2");
    assert_eq!(driver.workbench().last_tick(), 29);
}

#[test]
fn on_a_level_a_breakpoint_stops_the_playhead_and_an_undo_loses_no_tick() {
    let home = tempfile::tempdir().unwrap();
    let level = home.path().join("lane.txt");
    std::fs::write(&level, format!("{0}\n{1}E\n{0}\n", "#".repeat(30), ".".repeat(29))).unwrap();
    let mut driver = listening(OpenedDocument::file(&level).unwrap(), home.path());
    let mut game = Game::connect(&driver);
    game.play(10, &mut driver);
    driver.apply(MazeChange::ToggleBreakpoint(Breakpoint::Waited(None, 10)));
    game.play(150, &mut driver);
    driver.wait_until(|driver| driver.shows("has waited 10 ticks"));
    assert!(
        (45..80).contains(&driver.subject().tick())
            && driver.workbench().info().path() == Some(&level)
    );

    driver.press_with(egui::Modifiers::COMMAND, Key::Z);
    assert_eq!(
        (driver.maze().annotations().breakpoints().len(), driver.maze().last_recorded_tick()),
        (0, Some(159))
    );
    driver.press_with(egui::Modifiers::COMMAND, Key::Z);
    assert!(driver.maze().recording().is_none() && !driver.workbench().info().is_unsaved);
}

#[test]
fn a_client_is_saved_for_the_port_and_a_port_in_use_is_named() {
    let mut driver = Driver::on(QUEUE);
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    driver.apply(Command::SetPort(port));
    driver.menu("Help", "Connect a game…");
    driver.click("Godot 4…");
    driver.enter_path(&driver.path("jamscope_link.gd"));
    let saved = std::fs::read_to_string(driver.path("jamscope_link.gd")).unwrap();
    assert!(
        saved.contains("Godot 4") && saved.contains(&format!("\"jamscope/link/port\", {port}"))
    );
    assert!(driver.shows("is in use"));
}

#[cfg(unix)]
#[test]
fn over_the_budget_old_takes_go_only_if_the_designer_says_so() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("takes");
    std::fs::create_dir(&folder).unwrap();
    for number in 1..=5 {
        let file = std::fs::File::create(folder.join(format!("take-{number}.csv"))).unwrap();
        file.set_len(1 << 30).unwrap();
    }
    for (answer, kept) in [("Keep all", &[5, 4, 3, 2, 1][..]), ("Delete the oldest", &[5, 4])] {
        let mut driver = listening(OpenedDocument::sample(QUEUE), home.path());
        assert!(driver.shows("Your takes fill 5.4 GB"));
        driver.click(answer);
        assert!(driver.workbench().live().takes().iter().map(|take| &take.number).eq(kept));
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), kept.len());
    }
}

#[test]
fn a_new_take_is_compared_with_the_last_by_itself_and_takes_can_be_laid_together() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = listening(OpenedDocument::sample(TWO_DOORS), home.path());
    // The second run ends before anyone has stopped.
    for ticks in [300, 30] {
        let mut game = Game::connect(&driver);
        writeln!(game.socket, "#@name,Lane").unwrap();
        game.play(ticks, &mut driver);
        drop(game);
        driver.wait_until(|driver| !driver.workbench().shows_live_take());
    }
    driver.click("Compare");
    driver.wait_until(|driver| driver.shows("1 stuck agent gone"));
    driver.click_on("Agent 0");
    assert!(driver.subject().tick() > 0);

    driver.click("Source");
    assert!(driver.shows("Lane 1") && driver.shows("Lane 2"));
    driver.click("Combine the takes");
    driver.wait_until(|driver| driver.shows("In 1 of 2 takes"));
}

#[test]
fn a_take_that_follows_another_at_once_is_compared_with_all_of_it() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = listening(OpenedDocument::sample(TWO_DOORS), home.path());
    for ticks in [300, 200] {
        let mut game = Game::connect(&driver);
        let rows = String::from_iter((0..ticks).map(|tick| format!("{tick},1,2.5,1.5\n#@end\n")));
        game.socket.write_all(rows.as_bytes()).unwrap();
        // Jamscope closes its end once it has read all, and the window has had no frame meanwhile.
        game.socket.shutdown(Shutdown::Write).unwrap();
        game.socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        game.socket.read_to_end(&mut Vec::new()).unwrap();
    }
    driver.wait_until(|driver| driver.subject().pinned.is_some());
    assert_eq!(driver.subject().pinned.unwrap().maze.last_recorded_tick(), Some(299));
    assert_eq!(driver.maze().last_recorded_tick(), Some(199));
}
