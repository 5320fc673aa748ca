use super::*;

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
#[ignore = "needs mono-mcs"]
fn a_recompile_during_play_begins_another_take() {
    let (shell, ports) = (Engine::Unity.project(), Ports::new());
    succeed(
        Engine::Unity.rooms(&shell, &ports.closed(), "2 recompile 2").env("RUN_FILE", "run.csv"),
    );
    assert_eq!(["run-1.csv", "run.csv"].map(|file| count_rows(&shell.read(file))), [60, 60]);
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_sends_2d_walls_as_they_change() {
    let shell = Engine::Unity.project();
    let run = recorded(&shell, &mut Engine::Unity.game(&shell, "yard"), "run.csv");
    assert_eq!(findings(&run), ["wall_breach/walked_through"]);
    assert_near(&run["jams"][0], &[23.0, 2.0], 2.0);
    assert!(shell.run("run run.csv").stdout.contains("Goblin0"));
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_sends_a_3d_game_with_its_mesh_and_it_is_not_mirrored() {
    let shell = Engine::Unity.project();
    let run = recorded(&shell, &mut Engine::Unity.game(&shell, "bridge"), "run.csv");
    assert_eq!((findings(&run), &run["spawned"]), (vec!["stuck/stopped_short".into()], &json!(2)));
    assert_near(&run["jams"][0], &[-1.0, 0.0, 8.0], 1.0);
    let text = shell.run("run run.csv").stdout;
    assert!(text.contains("Quitter") && text.contains("stoppingDistance"), "{text}");
    // Seen from above, Unity's z points up the screen.
    shell.json("convert run.csv take.ron");
    let saved = shell.json("run take.ron");
    assert_eq!((&saved["jams"], &saved["recording"]["flip_y"]), (&run["jams"], &json!(true)));
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_client_sends_entities() {
    let shell = Engine::Unity.project();
    let run = recorded(&shell, &mut Engine::Unity.game(&shell, "swarm"), "run.csv");
    assert_fields(&run, json!({"spawned": 3, "jams": [], "possible": []}));
}
