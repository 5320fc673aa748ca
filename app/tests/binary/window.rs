//! The real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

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
    // A server resets when its last client leaves, and drops any that is just then connecting.
    let arguments = "-displayfd 1 -noreset -nolisten tcp -screen 0 1440x860x24".split(' ');
    let server =
        Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Process(server.expect("Xvfb is missing; scripts/test installs it"));
    let mut number = String::new();
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

/// A display, and a folder with an open field in it.
struct Desktop {
    _server: Process,
    display: String,
    shell: Shell,
}

impl Desktop {
    fn new() -> Self {
        let ((_server, display), shell) = (start_x_server(), Shell::new());
        // All floor, so that a click anywhere near the middle of the view lands on some.
        shell.write(
            "field.txt",
            &format!("bE{}\n{}", ".".repeat(18), (".".repeat(20) + "\n").repeat(19)),
        );
        Self { _server, display, shell }
    }

    fn xdotool(&self, arguments: &str) -> String {
        outcome(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
            .stdout
    }

    #[track_caller]
    fn window_titled(&self, pattern: &str) -> String {
        wait_for(pattern, || {
            self.xdotool(&format!("search --onlyvisible --name {pattern}"))
                .lines()
                .next()
                .map(str::to_owned)
        })
    }

    fn launch(&self) -> Process {
        let mut command = self.shell.command("field.txt");
        let app = Process(command.env("DISPLAY", &self.display).spawn().unwrap());
        let window = self.window_titled("^field.txt");
        self.xdotool(&format!(
            "windowfocus --sync {window} mousemove --window {window} 680 400 sleep 1"
        ));
        app
    }
}

#[test]
fn the_window_opens_takes_a_click_and_keys_saves_and_quits() {
    let desktop = Desktop::new();
    let mut app = desktop.launch();
    desktop.xdotool("key e sleep 1 click 1");
    desktop.window_titled("^[*]field.txt");
    desktop.xdotool("key ctrl+s");
    desktop.window_titled("^field.txt");
    assert_eq!(desktop.shell.read("field.txt").matches('E').count(), 2);

    desktop.xdotool("key ctrl+q");
    assert!(wait_for("the program to end", || app.0.try_wait().unwrap()).success());
}

#[test]
fn work_is_recovered_after_the_process_is_killed_in_mid_stroke() {
    let desktop = Desktop::new();
    let app = desktop.launch();
    desktop.xdotool("key b sleep 1 mousedown 1 sleep 1 mousemove_relative 120 0");
    let draft = wait_for("the draft", || {
        let folder = std::fs::read_dir(desktop.shell.path("home/recovery")).ok()?.next()?.ok()?;
        std::fs::read_to_string(folder.path().join("maze.ron"))
            .ok()
            .filter(|text| text.contains("###"))
    });
    drop(app);
    desktop.xdotool("mouseup 1");
    assert!(!desktop.shell.read("field.txt").contains('#'));

    let _app = desktop.launch();
    desktop.xdotool("key Return");
    desktop.window_titled("^[*]field.txt");
    desktop.xdotool("key ctrl+s sleep 2 key Return");
    desktop.window_titled("^field.txt");
    assert_eq!(desktop.shell.read("field.txt").matches('#').count(), draft.matches('#').count());
}

#[test]
fn unsaved_work_outlives_the_graphics_device() {
    let desktop = Desktop::new();
    let _app = desktop.launch();
    desktop.xdotool("key e sleep 1 click 1");
    let first = desktop.window_titled("^[*]field.txt");
    desktop.xdotool("key ctrl+k sleep 1 type graphics");
    desktop.xdotool("sleep 1 key Return");
    let second = wait_for("a new window", || {
        Some(desktop.window_titled("^[*]field.txt")).filter(|own| *own != first)
    });
    desktop.xdotool(&format!("windowfocus --sync {second} sleep 2 key Escape sleep 1 key ctrl+s"));
    desktop.window_titled("^field.txt");
    assert_eq!(desktop.shell.read("field.txt").matches('E').count(), 2);
}
