//! The game clients, each in a program that runs. `scripts/test-clients` installs what the ignored ones need.

mod cpp;
mod godot;
mod rust;
mod unity;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::listening::{Listening, untimed};
use crate::shell::{Shell, assert_fields, outcome};

const DEADLINE: Duration = Duration::from_secs(120);

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let outcome = outcome(command);
    assert_eq!(outcome.status, Some(0), "{}{}", outcome.stdout, outcome.stderr);
    let output = outcome.stdout + &outcome.stderr;
    // Godot goes on after an error in a script.
    assert!(!output.contains("SCRIPT ERROR"), "{output}");
    output
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < DEADLINE, "the deadline has passed");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Jamscope would wait for ever for a game that never connects.
#[track_caller]
fn result_of(mut link: Listening) -> (Value, String) {
    wait_until(|| link.child.try_wait().unwrap().is_some());
    link.result()
}

/// Godot stays open if a script fails before it can quit.
fn with_deadline(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command.arg(DEADLINE.as_secs().to_string()).arg(program);
    command
}

/// Two ports that no other test can take: one that listens, and one that refuses connections.
struct Ports {
    listener: TcpListener,
    caller: TcpStream,
    _callee: TcpStream,
}

impl Ports {
    fn new() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let caller = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (_callee, _) = listener.accept().unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { listener, caller, _callee }
    }

    fn open(&self) -> String {
        self.listener.local_addr().unwrap().port().to_string()
    }

    fn closed(&self) -> String {
        self.caller.local_addr().unwrap().port().to_string()
    }
}

/// Checks takes of 30 ticks with 1, 2 and 3 agents. Each had a door that swung 1,000 times and ended open.
#[track_caller]
fn assert_three_takes(shell: &Shell) {
    for (file, agents) in [("run-1.csv", 1), ("run-2.csv", 2), ("run.csv", 3)] {
        let text = shell.read(file);
        assert_eq!(count_rows(&text), 30 * agents, "{file}: {text}");
        assert_eq!(text.matches("#@circle").count(), 30, "{file}: {text}");
        let words = text.lines().filter_map(|line| line.split(',').next());
        let door: Vec<_> = words.filter(|word| ["#@wall", "#@floor"].contains(word)).collect();
        assert_eq!(door, ["#@wall", "#@floor"], "{file}");
        let messages = succeed(&mut shell.command(&format!("run {file}")));
        assert!(!messages.contains("left out"), "{file}: {messages}");
        assert_fields(&shell.json(&format!("run {file}")), json!({"spawned": agents}));
    }
    assert!(!shell.path("run-3.csv").exists());
}

fn count_rows(text: &str) -> usize {
    text.lines().filter(|line| line.starts_with(|letter: char| letter.is_ascii_digit())).count()
}

/// What a busy game's client held after drawings and a swinging door, and after each of two lots of
/// 200,000 different walls.
#[track_caller]
fn held_by(game: &mut Command) -> [u64; 3] {
    let output = succeed(game);
    let held = output.lines().filter_map(|line| line.strip_prefix("held ")?.trim().parse().ok());
    held.collect::<Vec<u64>>().try_into().expect(&output)
}

#[track_caller]
fn assert_bounded(held: [u64; 3], little: u64) {
    let [door, walls, more_walls] = held;
    assert!(door < little && walls >= 200_000 && more_walls < walls + little, "{held:?}");
}

/// The game was given the open port, or `run.csv` as its file.
#[track_caller]
fn assert_did_nothing(shell: &Shell, ports: &Ports) {
    assert!(ports.listener.accept().is_err(), "it has connected");
    assert!(!shell.path("run.csv").exists());
}

/// Runs a build of `walk.cpp` or `walk.rs`.
fn walk(shell: &Shell, arguments: [&str; 2], agents: u32) -> Command {
    let mut game = Command::new(shell.path(&format!("walk{EXE_SUFFIX}")));
    game.args(arguments).arg(agents.to_string()).current_dir(shell.path(""));
    game
}

fn check_walk(shell: &Shell) {
    for agents in [1, 2, 3, 0] {
        succeed(&mut walk(shell, ["walk", "run.csv"], agents));
    }
    assert_three_takes(shell);
    let ports = Ports::new();
    assert_bounded(held_by(&mut walk(shell, ["busy", &ports.closed()], 0)), 64 << 10);
}

fn check_disabled_walk(shell: &Shell) {
    let ports = Ports::new();
    succeed(&mut walk(shell, ["walk", "run.csv"], 2));
    assert_eq!(held_by(&mut walk(shell, ["busy", &ports.open()], 0)), [0; 3]);
    assert_did_nothing(shell, &ports);
}

/// An engine that plays the rooms of `tests/clients/godot` or `tests/clients/unity`.
#[derive(Clone, Copy)]
enum Engine {
    Godot3,
    Godot4,
    Unity,
}

impl Engine {
    fn project(self) -> Shell {
        let shell = Shell::new();
        let version = match self {
            Self::Godot3 => "godot3",
            Self::Godot4 => "godot4",
            Self::Unity => {
                let mut mcs = Command::new("mcs");
                mcs.args([
                    "-warnaserror",
                    "-define:UNITY_5_3_OR_NEWER;JAMSCOPE_ENTITIES",
                    "-out:game.exe",
                ]);
                mcs.arg(source("clients/unity/JamscopeLink.cs")).current_dir(shell.path(""));
                let game = ["StandIns.cs", "Rooms.cs", "Games.cs"];
                succeed(mcs.args(game.map(|file| source("tests/clients/unity").join(file))));
                return shell;
            }
        };
        let own = ["tests/clients", "clients"].map(|folder| source(folder).join(version));
        for folder in own.into_iter().chain([source("tests/clients/godot")]) {
            for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), shell.path("").join(file.file_name())).unwrap();
            }
        }
        shell
    }

    fn command(self, shell: &Shell, port: &str) -> Command {
        let (program, arguments): (PathBuf, &[&str]) = match self {
            Self::Godot3 => ("godot3-server".into(), &["--path", "."]),
            Self::Godot4 => (source("scripts/godot4"), &["--headless", "--path", "."]),
            Self::Unity => ("mono".into(), &["game.exe"]),
        };
        let mut game = with_deadline(program);
        game.args(arguments).current_dir(shell.path(""));
        game.env("HOME", shell.path("")).env("JAMSCOPE_PORT", port);
        game
    }

    fn rooms(self, shell: &Shell, port: &str, scenes: &str) -> Command {
        let mut game = self.command(shell, port);
        if !matches!(self, Self::Unity) {
            game.arg("res://room.tscn");
        }
        game.env("SCENES", scenes);
        game
    }

    fn busy(self, shell: &Shell, port: &str) -> Command {
        let mut game = self.command(shell, port);
        game.arg(if matches!(self, Self::Unity) { "busy" } else { "res://busy.tscn" });
        game
    }

    /// A game of `tests/clients`, which runs as fast as it can.
    fn game(self, shell: &Shell, name: &str) -> Command {
        let mut game = self.command(shell, "1");
        match self {
            Self::Unity => game.arg(name),
            _ => game.args(["--fixed-fps", "60", &format!("res://{name}.tscn")]),
        };
        game
    }

    /// The last run crashes in Godot, so its rows are there only if every tick was flushed.
    fn check_files(self) {
        let (shell, ports) = (self.project(), Ports::new());
        let record = |scenes: &str| {
            let mut game = self.rooms(&shell, &ports.closed(), scenes);
            if !matches!(self, Self::Unity) {
                // With one tick a frame, each scene has exactly 30.
                game.args(["--fixed-fps", "60"]);
            }
            game.env("RUN_FILE", shell.path("run.csv"));
            game
        };
        succeed(&mut record("0 change 1 reload 2 change 0"));
        succeed(&mut record("0"));
        assert_eq!(count_rows(&shell.read("run.csv")), 60);
        let last = outcome(&mut record("3 crash"));
        assert!(!last.stderr.contains("SCRIPT ERROR"), "{}", last.stderr);
        assert_three_takes(&shell);
    }

    fn check_menu_before_level(self) {
        let shell = self.project();
        let link = Listening::start(&shell, "--once");
        succeed(&mut self.rooms(&shell, &link.port.to_string(), "0 change 2 change 0"));
        assert_fields(&result_of(link).0, json!({"spawned": 2}));
    }

    fn check_bounded(self, little: u64) {
        let (shell, ports) = (self.project(), Ports::new());
        assert_bounded(held_by(&mut self.busy(&shell, &ports.closed())), little);
    }
}

/// Plays a game once over the link and once into a file, which must agree and raise no warning.
fn play(shell: &Shell, game: impl Fn(&str, &str)) -> Value {
    let link = Listening::start(shell, "--once -o take.ron");
    game("port", &link.port.to_string());
    let (live, messages) = result_of(link);
    assert!(!messages.contains("warning"), "{messages}");
    game("file", shell.path("run.csv").to_str().unwrap());
    assert_eq!(live, untimed(shell.json("run run.csv")));
    live
}

/// What `run` makes of the file that a game is told to write. It must raise no warning.
#[track_caller]
fn recorded(shell: &Shell, game: &mut Command, file: &str) -> Value {
    succeed(game.env("JAMSCOPE_FILE", shell.path(file)));
    let messages = shell.run(&format!("run {file}")).stderr;
    assert!(!messages.contains("warning"), "{messages}");
    shell.json(&format!("run {file}"))
}

/// The same over the link.
#[track_caller]
fn watched(shell: &Shell, game: &mut Command) -> Value {
    let link = Listening::start(shell, "--once");
    succeed(game.env("JAMSCOPE_PORT", link.port.to_string()));
    let (run, messages) = result_of(link);
    assert!(!messages.contains("warning"), "{messages}");
    run
}

/// Each jam's kind and cause, as in `stuck/corner`.
fn findings(run: &Value) -> Vec<String> {
    let name = |jam: &Value| format!("{}/{}", jam["kind"], jam["cause"]["kind"]).replace('"', "");
    run["jams"].as_array().unwrap().iter().map(name).collect()
}

#[track_caller]
fn assert_near(jam: &Value, place: &[f64], within: f64) {
    let found =
        Vec::from_iter(jam["position"].as_array().unwrap().iter().filter_map(Value::as_f64));
    let squared: f64 = found.iter().zip(place).map(|(found, known)| (found - known).powi(2)).sum();
    assert!(found.len() == place.len() && squared.sqrt() < within, "{jam}");
}
