//! The real window, on an X server of its own.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use crate::shell::{Shell, outcome};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(90);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

fn start_x_server() -> (Process, String) {
    let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x860x24"];
    let server =
        Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Process(server.expect("Xvfb is missing; scripts/test installs it"));
    let mut number = String::new();
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

#[test]
fn the_window_opens_takes_a_click_and_keys_saves_and_quits() {
    let (_server, display) = start_x_server();
    let xdotool = |arguments: &str| {
        outcome(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &display))
    };
    let window_titled = |pattern: &str| {
        let found = xdotool(&format!("search --onlyvisible --name {pattern}")).stdout;
        found.lines().next().map(str::to_owned)
    };

    // All floor, so that a click anywhere near the middle of the view lands on some.
    let shell = Shell::new();
    shell.write(
        "field.txt",
        &format!("bE{}\n{}", ".".repeat(18), (".".repeat(20) + "\n").repeat(19)),
    );
    let mut app = Process(shell.command("field.txt").env("DISPLAY", &display).spawn().unwrap());
    let window = wait_for("the window", || window_titled("^field.txt"));

    xdotool(&format!("windowfocus --sync {window} mousemove --window {window} 680 400"));
    xdotool("sleep 1 key e sleep 1 click 1");
    wait_for("the unsaved mark", || window_titled("^[*]field.txt"));
    xdotool("key ctrl+s");
    wait_for("the save", || window_titled("^field.txt"));
    assert_eq!(shell.read("field.txt").matches('E').count(), 2);

    xdotool("key ctrl+q");
    assert!(wait_for("the program to end", || app.0.try_wait().unwrap()).success());
}
