use serde_json::json;

use crate::shell::{Shell, assert_fields};

const MAP: &str = r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
<layer name="Rocks"><data encoding="csv">1,0,0,0</data></layer>
<layer name="Pits"><data encoding="csv">0,1,0,0</data></layer>
<objectgroup name="Things"><object type="Door" x="24" y="0" width="8" height="8"/></objectgroup>
</map>"#;

#[test]
fn unclear_walls_list_the_flags_that_settle_them() {
    let shell = Shell::new();
    shell.write("a.tmx", MAP);
    let unclear = shell.run("info a.tmx");
    assert!(
        unclear.status == Some(2) && unclear.stderr.contains("--wall-layer \"Pits\""),
        "{}",
        unclear.stderr
    );
    let flags = "--wall-layer Rocks --wall-layer pits --object Door=exit";
    let info = shell.json(&format!("info a.tmx {flags}"));
    assert_fields(&info, json!({"walls": 2, "exits": 1}));
    assert_eq!(info["import"]["walls"], json!(["Rocks", "Pits"]));
    assert!(
        shell
            .run(&format!("convert a.tmx a.ron {flags}"))
            .stderr
            .contains("Exits: 1 cell, from 1 `Door`")
    );
    assert_fields(&shell.json("run a.ron --agents 1"), json!({"exited": 1}));
    assert_eq!(shell.run("info a.ron --wall-layer Rocks").status, Some(2));
}

#[test]
fn a_tiled_world_is_a_world_and_each_of_its_maps_a_level() {
    let shell = Shell::new();
    ["a.tmx", "b.tmx"].into_iter().for_each(|name| shell.write(name, MAP));
    shell.write("w.world", r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "y": 8}]}"#);
    assert_fields(&shell.json("info w.world --wall-layer Rocks"), json!({"maps": 2, "walls": 2}));
    assert_fields(
        &shell.json("info w.world --wall-layer Rocks --level b"),
        json!({"height": 1, "walls": 1}),
    );
    shell.json("convert w.world w.ron --wall-layer Rocks");
    for world in ["w.ron", "w.world --wall-layer Rocks"] {
        assert_eq!(
            shell.json(&format!("world route {world} --from a --to b"))["steps"][0]["portal"],
            "Way to b"
        );
    }
}

#[test]
fn a_trace_plays_as_a_recording_and_compares_with_the_simulation() {
    let shell = Shell::new();
    let simulated = shell.json("run two-doors.txt --trace t.csv");
    let played = shell.json("run two-doors.txt --recording t.csv");
    assert_fields(
        &played,
        json!({"cleared_at": simulated["cleared_at"], "exited": simulated["exited"], "removed": 0}),
    );
    assert_fields(&played["jams"][0], json!({"kind": "queue", "x": 16, "y": 8}));
    assert_fields(&shell.json("run t.csv"), json!({"spawned": simulated["spawned"], "exited": 0}));
    let compare = |flags: &str| {
        shell.json(&format!("compare two-doors.txt two-doors.txt --recording t.csv {flags}"))
    };
    assert_eq!(compare("")["first_divergence"], json!(null));
    assert_eq!(compare("--offset 0,0.25")["first_divergence"], 0);
    assert_eq!(shell.run("run two-doors.txt --recording t.csv --trace t.csv").status, Some(2));
}

#[test]
fn flags_map_and_place_a_recording_and_a_maze_file_keeps_it() {
    let shell = Shell::new();
    shell.write("room.txt", "...E\n....");
    shell.write("r.csv", "when;who;x;y;z\n0;Ann;25;1;15\n0,1;Ann;35;2;15\n");
    shell.json("convert room.txt r.ron --recording r.csv --column seconds=when,id=who,y=z --scale 0.1 --flip-y");
    let run = shell.json("run r.ron --trace out.csv");
    assert_fields(&run["recording"], json!({"offset": [0.0, 2.0], "tick_ms": 100}));
    assert_eq!(
        (shell.read("out.csv").as_str(), &run["exited"]),
        ("tick,id,x,y\n0,0,2.5,0.5\n1,0,3.5,0.5\n", &json!(1))
    );
    assert_fields(&shell.json("run r.ron --no-recording"), json!({"spawned": 0}));
    for (command, message) in [
        ("run r.csv", "--column"),
        ("run room.txt --scale 2", "--recording"),
        ("run r.ron --fps 0", "`fps` must be"),
        ("suggest r.ron", "--no-recording"),
    ] {
        let outcome = shell.run(command);
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(message),
            "{}",
            outcome.stderr
        );
    }
}
