//! The game clients, each in a program that runs. `scripts/test-clients` installs what the ignored ones need.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use jamscope_link::{Details, Link};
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

fn rust_compiler(shell: &Shell) -> Command {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "-O", "-o"]).arg(shell.path(&format!("walk{EXE_SUFFIX}")));
    rustc.arg(source("tests/clients/walk.rs")).env_remove("JAMSCOPE_DISABLED");
    rustc
}

fn cpp_compiler(shell: &Shell) -> Command {
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++11", "-O2", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-o"]);
    compiler.arg(shell.path("walk")).arg(source("tests/clients/walk.cpp"));
    compiler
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
                mcs.args(["-warnaserror", "-define:UNITY_5_3_OR_NEWER", "-out:game.exe"]);
                mcs.arg(source("clients/unity/JamscopeLink.cs")).current_dir(shell.path(""));
                let game = ["tests/clients/unity/StandIns.cs", "tests/clients/unity/Rooms.cs"];
                succeed(mcs.args(game.map(source)));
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

fn wait_until_open(link: &mut Link) {
    wait_until(|| {
        if !link.is_open() {
            link.end_tick();
        }
        link.is_open()
    });
}

#[test]
fn the_rust_client_sends_a_level_a_door_that_closes_and_the_agent_that_it_stops() {
    let shell = Shell::new();
    let run = play(&shell, |kind, place| {
        let mut link = match kind {
            "port" => Link::to_port(20.0, place.parse().unwrap()),
            _ => Link::to_file(20.0, place).unwrap(),
        };
        link.cell(16.0);
        link.wall(&[[0.0, 0.0], [320.0, 48.0]]);
        link.floor(&[[0.0, 16.0], [320.0, 32.0]]);
        link.exit(&[[312.0, 24.0]]);
        wait_until_open(&mut link);
        for tick in 0..200u8 {
            if tick == 20 {
                link.wall(&[[168.0, 24.0]]);
            }
            let mut details = Details::default();
            (details.state, details.radius) = ("walk, fast", Some(6.0));
            link.agent_with(7, [(8.0 + 3.0 * f32::from(tick)).min(154.0), 24.0], details);
            link.note(7, "two\nlines");
            link.end_tick();
        }
    });
    assert_fields(&run["jams"][0], json!({"kind": "unreachable", "agents": 1}));
    assert_fields(
        &shell.json("info take.ron"),
        json!({"width": 20, "walls": 40, "exits": 1, "edits": 1}),
    );
}

#[test]
fn the_rust_client_drops_whole_ticks_for_a_slow_reader_and_comes_back_with_its_level() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut link = Link::to_port(60.0, listener.local_addr().unwrap().port());
    link.wall(&[[0.0, 0.0]]);
    wait_until_open(&mut link);
    drop(listener.accept().unwrap());
    wait_until(|| {
        link.end_tick();
        !link.is_open()
    });
    wait_until_open(&mut link);
    let (mut socket, _) = listener.accept().unwrap();
    let send = |link: &mut Link| {
        (0..1000).for_each(|id| link.agent(id, [1234.567, 7654.321]));
        link.end_tick();
    };
    // Nobody reads these 60 MB, so a client that waited would never end.
    (0..2000).for_each(|_| send(&mut link));
    link.wall(&[[5.0, 5.0]]);
    send(&mut link);
    let reader = thread::spawn(move || {
        let mut text = String::new();
        socket.read_to_string(&mut text).map(|_| text).unwrap()
    });
    for _ in 0..500 {
        link.end_tick();
        thread::sleep(Duration::from_millis(2));
    }
    drop(link);
    let text = reader.join().unwrap();
    let rows: Vec<_> = text.split("#@end").map(|tick| tick.matches("1234.567").count()).collect();
    assert!(rows.iter().all(|count| [0, 1000].contains(count)));
    assert!((1..2000).contains(&rows.iter().filter(|&&count| count > 0).count()));
    assert!(text.contains("#@wall,0,0\n") && text.contains("#@wall,5,5\n"));
}

#[test]
fn the_rust_client_keeps_every_run_and_holds_little_with_no_listener() {
    let shell = Shell::new();
    succeed(&mut rust_compiler(&shell));
    check_walk(&shell);
}

#[test]
fn the_rust_client_does_nothing_in_a_shipped_game() {
    let shell = Shell::new();
    succeed(rust_compiler(&shell).env("JAMSCOPE_DISABLED", "1"));
    check_disabled_walk(&shell);
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_client_keeps_every_run_and_holds_little_with_no_listener() {
    let shell = Shell::new();
    succeed(&mut cpp_compiler(&shell));
    check_walk(&shell);
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_client_does_nothing_in_a_shipped_game() {
    for definition in ["-DJAMSCOPE_DISABLED", "-DUE_BUILD_SHIPPING=1"] {
        let shell = Shell::new();
        succeed(cpp_compiler(&shell).arg(definition));
        check_disabled_walk(&shell);
    }
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_client_writes_the_same_under_fast_math() {
    let [plain, fast] = ["-fno-fast-math", "-ffast-math"].map(|flag| {
        let shell = Shell::new();
        succeed(cpp_compiler(&shell).arg(flag));
        succeed(&mut walk(&shell, ["walk", "run.csv"], 4));
        shell.read("run.csv")
    });
    assert_eq!(plain, fast);
    // The agents have no details, all details, NaN for a radius, and NaN for a position.
    let rows = [
        "0,0,0.000,0.000,,,,,",
        "0,1,0.000,16.000,,6.000,40.000,-16.000,",
        "0,2,0.000,32.000,,,,,",
        "0,3,NaN,48.000,,,,,",
    ];
    assert!(fast.contains(&rows.join("\n")), "{fast}");
}

#[test]
#[ignore = "needs g++ and librecast-dev"]
fn the_cpp_client_shows_a_detour_crowd_jamming_at_its_door() {
    let shell = Shell::new();
    let flags = ["-O1", "-std=c++17", "-I/usr/include/recastnavigation", "-o"];
    let mut compile = Command::new("c++");
    compile.args(flags).arg(shell.path("game")).arg(source("tests/clients/detour.cpp"));
    succeed(compile.args(["-lDetourCrowd", "-lDetour", "-lRecast"]));
    let strict = ["-std=c++11", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-fsyntax-only"];
    succeed(Command::new("c++").args(strict).arg(source("tests/clients/frame_cost.cpp")));

    let mut rows = ["#bbbbbbbb......#..........E.....#"; 13];
    (rows[0], rows[12]) =
        ("#################################", "#################################");
    rows[6] = "#bbbbbbbb.................E.....#";
    shell.write("scene", &format!("0.3 4 0.05 0 13\n{}\n", rows.join("\n")));
    let run = play(&shell, |kind, place| {
        let scene = fs::File::open(shell.path("scene")).unwrap();
        succeed(Command::new(shell.path("game")).args([kind, place]).stdin(scene));
    });
    assert_fields(&run, json!({"spawned": 88, "exited": 88}));
    assert_fields(&run["jams"][0], json!({"kind": "queue", "x": 15, "y": 6}));
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_s_core_shows_a_deadlock_under_mono() {
    let shell = Shell::new();
    let sources = ["clients/unity/JamscopeLink.cs", "tests/clients/Lane.cs"].map(source);
    let output = format!("-out:{}", shell.path("game.exe").display());
    succeed(Command::new("mcs").args(["-warnaserror", &output]).args(sources));
    let run = play(&shell, |kind, place| {
        succeed(Command::new("mono").arg(shell.path("game.exe")).args([kind, place]));
    });
    assert_fields(&run["jams"][0], json!({"kind": "deadlock", "x": 11, "y": 1, "agents": 2}));
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_keeps_every_scene_and_run_that_had_agents() {
    Engine::Unity.check_files();
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_sends_no_take_for_a_menu() {
    Engine::Unity.check_menu_before_level();
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_holds_little_with_no_listener() {
    Engine::Unity.check_bounded(1 << 20);
}

#[test]
#[ignore = "needs mono-mcs"]
fn a_second_unity_sender_takes_over_the_file() {
    let (shell, ports) = (Engine::Unity.project(), Ports::new());
    succeed(Engine::Unity.rooms(&shell, &ports.closed(), "1 add 2").env("RUN_FILE", "run.csv"));
    assert_eq!(["run-1.csv", "run.csv"].map(|file| count_rows(&shell.read(file))), [30, 90]);
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_does_nothing_in_a_release_build() {
    let (shell, ports) = (Engine::Unity.project(), Ports::new());
    for file in ["", "run.csv"] {
        let mut game = Engine::Unity.busy(&shell, &ports.open());
        let held = held_by(game.env("RELEASE", "1").env("RUN_FILE", file));
        // Mono's own heap moves a little.
        assert!(held.iter().all(|&bytes| bytes < 1 << 20), "{held:?}");
    }
    assert_did_nothing(&shell, &ports);
}

#[test]
#[ignore = "needs godot3-server"]
fn the_godot_3_client_keeps_every_scene_and_run_that_had_agents() {
    Engine::Godot3.check_files();
}

#[test]
#[ignore = "needs godot3-server"]
fn the_godot_3_client_sends_no_take_for_a_menu() {
    Engine::Godot3.check_menu_before_level();
}

#[test]
#[ignore = "needs godot3-server"]
fn the_godot_3_client_holds_little_with_no_listener() {
    Engine::Godot3.check_bounded(10);
}

#[test]
#[ignore = "needs godot3-runner and xvfb"]
fn the_godot_3_client_does_nothing_in_a_release_build() {
    let (shell, ports) = (Engine::Godot3.project(), Ports::new());
    for file in ["", "run.csv"] {
        // Debian's runner is a release build, and it needs a display.
        let mut game = with_deadline("xvfb-run");
        game.args([
            "-a",
            "godot3-runner",
            "--audio-driver",
            "Dummy",
            "--path",
            ".",
            "res://busy.tscn",
        ]);
        game.current_dir(shell.path("")).env("HOME", shell.path(""));
        assert_eq!(held_by(game.env("JAMSCOPE_PORT", ports.open()).env("RUN_FILE", file)), [0; 3]);
    }
    assert_did_nothing(&shell, &ports);
}

#[test]
#[ignore = "needs godot3-server"]
fn the_godot_3_client_finds_a_scene_s_bodies_and_walls_and_lands_on_that_scene() {
    check_gate(Engine::Godot3);
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_godot_4_client_keeps_every_scene_and_run_that_had_agents() {
    Engine::Godot4.check_files();
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_godot_4_client_sends_no_take_for_a_menu() {
    Engine::Godot4.check_menu_before_level();
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_godot_4_client_holds_little_with_no_listener() {
    Engine::Godot4.check_bounded(10);
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_godot_4_client_does_nothing_in_a_release_build() {
    let (shell, ports) = (Engine::Godot4.project(), Ports::new());
    // Debian has no release build of Godot 4, so the client is given the answer that one would give.
    let client = shell.read("jamscope_link.gd").replace("OS.is_debug_build()", "false");
    shell.write("jamscope_link.gd", &client);
    for file in ["", "run.csv"] {
        let mut game = Engine::Godot4.busy(&shell, &ports.open());
        assert_eq!(held_by(game.env("RUN_FILE", file)), [0; 3]);
    }
    assert_did_nothing(&shell, &ports);
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_godot_4_client_finds_a_scene_s_bodies_and_walls_and_lands_on_that_scene() {
    check_gate(Engine::Godot4);
}

fn check_gate(engine: Engine) {
    let shell = engine.project();
    for level in ["", "gate.tscn"] {
        let link = Listening::start(&shell, &format!("{level} --once"));
        succeed(engine.command(&shell, &link.port.to_string()).arg("res://gate.tscn"));
        let (run, messages) = result_of(link);
        assert!(!messages.contains("left out") && !messages.contains("beyond"), "{messages}");
        let (jam, placed) = (&run["jams"][0], &run["recording"]);
        let pixel = |axis: usize, name: &str| {
            let cells =
                jam[name].as_f64().unwrap() + 0.5 - placed["offset"][axis].as_f64().unwrap();
            cells / placed["scale"].as_f64().unwrap()
        };
        assert!(
            run["spawned"] == 60 && (pixel(0, "x") - 264.0).hypot(pixel(1, "y") - 144.0) < 40.0,
            "{run}"
        );
    }
}
