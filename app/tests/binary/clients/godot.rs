use super::*;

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

/// Plays a game with its fault and then without, live and to a file, and gives what the first file has.
fn see_the_fix(engine: Engine, shell: &Shell, name: &str, fault: &str) -> Value {
    let game = || engine.game(shell, name);
    let faulty = recorded(shell, &mut game(), "faulty.csv");
    for run in [&faulty, &watched(shell, &mut game())] {
        assert!(
            !findings(run).is_empty() && findings(run).iter().all(|found| found == fault),
            "{run}"
        );
    }
    for run in [
        recorded(shell, game().env("FIXED", "1"), "fixed.csv"),
        watched(shell, game().env("FIXED", "1")),
    ] {
        assert_eq!(run["jams"], json!([]));
        assert_fields(&run["trips"], json!({"arrived": 3, "failed": 0}));
    }
    assert_eq!(
        shell.json("compare faulty.csv fixed.csv")["findings"],
        json!({"gone": faulty["jams"], "new": [], "kept": []})
    );
    assert_eq!(
        ["check faulty.csv", "check fixed.csv"].map(|check| shell.run(check).status),
        [Some(1), Some(0)]
    );
    faulty
}

#[test]
#[ignore = "needs scripts/godot4"]
fn a_2d_game_in_godot_4_snags_on_a_corner_until_its_polygon_is_baked_for_its_agents() {
    let shell = Engine::Godot4.project();
    let run = see_the_fix(Engine::Godot4, &shell, "yard", "stuck/corner");
    assert_near(&run["jams"][0], &[384.0, 128.0], 40.0);
    let text = shell.run("run faulty.csv").stdout;
    assert!(
        run["spawned"] == 4 && text.contains("Goblin") && text.contains("path_postprocessing"),
        "{text}"
    );
}

#[test]
#[ignore = "needs scripts/godot4"]
fn a_3d_game_in_godot_4_cannot_reach_its_deck_until_a_step_is_lowered() {
    let shell = Engine::Godot4.project();
    let run = see_the_fix(Engine::Godot4, &shell, "station", "unreachable/break");
    assert_near(&run["jams"][0], &[43.7, 10.4, -17.4], 2.5);
    assert!(shell.run("run faulty.csv").stdout.contains("agent_max_climb"));
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_godot_4_client_sends_every_layer_in_use_and_names_the_states_of_any_enum() {
    let shell = Engine::Godot4.project();
    let run = recorded(&shell, &mut Engine::Godot4.game(&shell, "ford"), "ford.csv");
    assert_fields(&run, json!({"jams": [], "possible": []}));
    assert_fields(&run["trips"], json!({"arrived": 2, "failed": 0}));
    let take = shell.read("ford.csv");
    assert!(take.contains(",ATTACK,") && take.contains("#@layers"));
}

#[test]
#[ignore = "needs godot3-server"]
fn a_2d_game_in_godot_3_is_stopped_by_a_crate_and_by_no_wall_that_has_gone() {
    let shell = Engine::Godot3.project();
    let run = see_the_fix(Engine::Godot3, &shell, "yard", "stuck/wall");
    assert_near(&run["jams"][0], &[384.0, 128.0], 30.0);
    assert!(run["spawned"] == 4 && shell.run("run faulty.csv").stdout.contains("Goblin1"));
}

#[test]
#[ignore = "needs godot3-server"]
fn a_3d_game_in_godot_3_has_its_bridge_and_its_fall() {
    let shell = Engine::Godot3.project();
    let run = recorded(&shell, &mut Engine::Godot3.game(&shell, "bridge"), "run.csv");
    assert_eq!(
        run["jams"].as_array().unwrap().iter().map(|jam| &jam["kind"]).collect::<Vec<_>>(),
        ["fall"]
    );
    assert_near(&run["jams"][0], &[6.0, 3.0, 1.0], 1.0);
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_add_on_registers_itself_and_heeds_the_project_s_settings() {
    let shell = Engine::Godot4.project();
    fs::create_dir_all(shell.path("addons/jamscope")).unwrap();
    for file in ["jamscope_link.gd", "plugin.cfg", "plugin.gd"] {
        fs::rename(shell.path(file), shell.path("addons/jamscope").join(file)).unwrap();
    }
    shell.write("project.godot", "config_version=5\n[editor_plugins]\nenabled=PackedStringArray(\"res://addons/jamscope/plugin.cfg\")\n[jamscope]\nlink/file=\"res://run.csv\"\n");
    succeed(Engine::Godot4.command(&shell, "1").arg("--import"));
    assert!(shell.read("project.godot").contains("[autoload]"));
    succeed(&mut Engine::Godot4.game(&shell, "yard"));
    assert_fields(&shell.json("run run.csv"), json!({"spawned": 4}));
}

#[test]
#[ignore = "needs scripts/godot4"]
fn the_manual_s_recipe_for_ci_fails_a_faulty_game_and_passes_it_once_it_is_fixed() {
    let manual = fs::read_to_string(source("docs/check.md")).unwrap();
    let recipe =
        manual.split("```bash\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let programs = r#"godot() { "$GODOT" "$@"; }; jamscope() { "$JAMSCOPE" "$@"; }"#;
    for (variable, status) in [("FAULTY", 1), ("FIXED", 0)] {
        let shell = Engine::Godot4.project();
        let mut bash = with_deadline("bash");
        bash.args(["-ec", &format!("{programs}\n{recipe}")])
            .current_dir(shell.path(""))
            .env(variable, "1");
        bash.env("GODOT", source("scripts/godot4")).env("JAMSCOPE", env!("CARGO_BIN_EXE_jamscope"));
        let ran = outcome(bash.env("HOME", shell.path("")).env("XDG_RUNTIME_DIR", shell.path("")));
        assert_eq!(ran.status, Some(status), "{}{}", ran.stdout, ran.stderr);
        assert_eq!(shell.read("crowds.xml").contains("<failure"), status == 1);
    }
}
