use std::io::{BufRead, BufReader};

use jamscope_link::{Details, Link, Up};

use super::*;

fn rust_compiler(shell: &Shell) -> Command {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "-O", "-o"]).arg(shell.path(&format!("walk{EXE_SUFFIX}")));
    rustc.arg(source("tests/clients/walk.rs")).env_remove("JAMSCOPE_DISABLED");
    rustc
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
    let (socket, _) = listener.accept().unwrap();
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
        let mut lines = BufReader::new(socket);
        while !text.ends_with("#@wall,5,5\n") {
            assert!(lines.read_line(&mut text).unwrap() > 0);
        }
        text
    });
    wait_until(|| {
        link.end_tick();
        reader.is_finished()
    });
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
fn the_rust_client_sends_height_names_and_a_mesh_that_is_baked_again() {
    let shell = Shell::new();
    let run = play(&shell, |kind, place| {
        let mut link = match kind {
            "port" => Link::to_port(20.0, place.parse().unwrap()),
            _ => Link::to_file(20.0, place).unwrap(),
        };
        let bake = |link: &mut Link, gap: f32| {
            link.navmesh(0.01);
            for [from, to] in [[0.0, 10.0], [10.0 + gap, 20.0]] {
                link.region();
                link.face(&[[from, 4.0, 0.0], [from, 4.0, 3.0], [to, 4.0, 3.0], [to, 4.0, 0.0]]);
            }
        };
        link.up(Up::Y);
        bake(&mut link, 0.0);
        wait_until_open(&mut link);
        for tick in 0..300u16 {
            if tick == 40 {
                bake(&mut link, 2.0);
            }
            let mut details = Details::default();
            details.name = "Scout, first";
            details.radius = Some(0.3);
            details.goal_3d = Some([19.0, 4.0, 1.5]);
            link.agent_3d(7, [(1.0 + f32::from(tick) / 10.0).min(9.8), 4.0, 1.5], details);
            link.end_tick();
        }
    });
    assert_eq!(findings(&run), ["unreachable/break"]);
    assert_near(&run["jams"][0], &[11.0, 4.0, 1.5], 2.0);
    assert!(shell.run("run run.csv").stdout.contains("Scout, first"));
}

#[test]
#[ignore = "needs the target wasm32-unknown-unknown, and nodejs"]
fn the_rust_client_runs_in_webassembly() {
    let shell = Shell::new();
    let flags =
        ["--edition", "2024", "--crate-type", "cdylib", "--target", "wasm32-unknown-unknown", "-o"];
    succeed(
        Command::new("rustc")
            .args(flags)
            .arg(shell.path("game.wasm"))
            .arg(source("tests/clients/browser.rs")),
    );
    let script = "WebAssembly.instantiate(fs.readFileSync('game.wasm')).then(game => console.log(game.instance.exports.play()))";
    assert_eq!(
        succeed(Command::new("node").args(["-e", script]).current_dir(shell.path(""))),
        "2\n"
    );
}

#[test]
#[ignore = "needs the Bevy example, which scripts/test-clients builds"]
fn the_bevy_example_queues_at_its_door() {
    let shell = Shell::new();
    let game = || with_deadline(source("target/bevy/debug/jamscope-bevy-example"));
    for run in [recorded(&shell, &mut game(), "run.csv"), watched(&shell, &mut game())] {
        assert_eq!(findings(&run), ["queue/door"]);
        assert_near(&run["jams"][0], &[12.5, 0.0, 6.0], 1.5);
        assert_fields(&run["trips"], json!({"arrived": 60, "failed": 0}));
    }
}
