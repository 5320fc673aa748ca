//! The game clients, each in a program that runs. `scripts/test-clients` installs what the ignored ones need.

use std::{
    fs,
    io::Read,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::Duration,
};

use jamscope_link::{Details, Link};
use serde_json::{Value, json};

use crate::{
    listening::{Listening, untimed},
    shell::{Shell, assert_fields, outcome},
};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let outcome = outcome(command);
    assert_eq!(outcome.status, Some(0), "{}{}", outcome.stdout, outcome.stderr);
    outcome.stdout + &outcome.stderr
}

/// Plays a game once over the link and once into a file, which must agree and raise no warning.
fn play(shell: &Shell, game: impl Fn(&str, &str)) -> Value {
    let link = Listening::start(shell, "--once -o take.ron");
    game("port", &link.port.to_string());
    let (live, messages) = link.result();
    assert!(!messages.contains("warning"), "{messages}");
    game("file", shell.path("run.csv").to_str().unwrap());
    assert_eq!(live, untimed(shell.json("run run.csv")));
    live
}

fn wait_until_open(link: &mut Link) {
    while !link.is_open() {
        link.end_tick();
        thread::sleep(Duration::from_millis(2));
    }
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
    while link.is_open() {
        link.end_tick();
    }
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
#[ignore = "needs godot3-server"]
fn the_godot_3_client_finds_a_scene_s_bodies_and_walls_and_lands_on_that_scene() {
    let shell = Shell::new();
    let files = ["project.godot", "gate.tscn", "gate.gd"]
        .map(|name| format!("tests/clients/godot3/{name}"));
    for file in files
        .into_iter()
        .chain(["clients/godot3/jamscope_link.gd".into()])
        .map(|file| source(&file))
    {
        fs::copy(&file, shell.path("").join(file.file_name().unwrap())).unwrap();
    }
    for level in ["", "gate.tscn"] {
        let link = Listening::start(&shell, &format!("{level} --once"));
        let mut godot = Command::new("godot3-server");
        godot.arg("--path").arg(shell.path("")).env("HOME", shell.path(""));
        let output = succeed(godot.env("JAMSCOPE_PORT", link.port.to_string()));
        assert!(!output.contains("SCRIPT ERROR"), "{output}");
        let (run, messages) = link.result();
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
