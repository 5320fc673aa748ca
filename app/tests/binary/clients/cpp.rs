use super::*;

const STRICT: [&str; 5] = ["-std=c++11", "-Wall", "-Wextra", "-Wshadow", "-Werror"];

fn cpp_compiler(shell: &Shell) -> Command {
    let mut compiler = Command::new("c++");
    compiler.args(STRICT).args(["-O2", "-o"]);
    compiler.arg(shell.path("walk")).arg(source("tests/clients/walk.cpp"));
    compiler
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
        "0,0,0.000,0.000,,,,,,,,,,",
        "0,1,0.000,16.000,,6.000,40.000,-16.000,,,,,,",
        "0,2,0.000,32.000,,,,,,,,,,",
        "0,3,NaN,48.000,,,,,,,,,,",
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

    succeed(
        Command::new("c++")
            .args(STRICT)
            .arg("-fsyntax-only")
            .arg(source("tests/clients/frame_cost.cpp")),
    );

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
#[ignore = "needs g++"]
fn the_cpp_client_sends_a_3d_game_where_the_environment_says() {
    let shell = Shell::new();
    succeed(
        Command::new("c++")
            .args(STRICT)
            .arg("-o")
            .arg(shell.path("game"))
            .arg(source("tests/clients/bridge.cpp")),
    );
    let game = || with_deadline(shell.path("game"));
    for run in [recorded(&shell, &mut game(), "run.csv"), watched(&shell, &mut game())] {
        assert_eq!(findings(&run), ["unreachable/break"]);
        assert_near(&run["jams"][0], &[0.0, 0.0, 10.5], 1.5);
    }
    assert!(shell.run("run run.csv").stdout.contains("Hopeful, the"));
}

#[test]
#[ignore = "needs g++ and mingw-w64"]
fn the_cpp_client_shares_a_file_with_raylib_or_with_windows_h() {
    let shell = Shell::new();
    let windows = "x86_64-w64-mingw32-g++-win32";
    for (compiler, neighbour) in [
        ("c++", "-DRAYLIB"),
        (windows, "-DRAYLIB"),
        (windows, "-DWINDOWS_FIRST"),
        (windows, "-DWINDOWS_LAST"),
    ] {
        let mut compile = Command::new(compiler);
        compile.args(STRICT).args([neighbour, "-o"]).arg(shell.path("game"));
        succeed(compile.arg(source("tests/clients/neighbours.cpp")));
    }
}
