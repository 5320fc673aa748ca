//! No output costs the user a file, however the command ends.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::shell::{Shell, outcome};

const OLD_TRACE: &str = "tick,id,x,y\n0,0,7.5,7.5\n";

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of = |path: PathBuf| {
        if path.is_dir() {
            files_in(&path)
        } else {
            [(path.clone(), fs::read(path).unwrap_or_default())].into()
        }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| of(entry.unwrap().path())).collect()
}

/// A saved maze, and the Tiled map, tileset and pictures that it depends on.
fn with_linked_files() -> Shell {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("art/game")).unwrap();
    shell.write(
        "town.tmx",
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="art/stone.tsx"/>
<layer name="collision" width="3" height="1"><data encoding="csv">0,0,0</data></layer></map>"#,
    );
    shell.write("art/stone.tsx", r#"<tileset name="stone"><image source="stone.png"/></tileset>"#);
    shell.write(
        "art/game.ldtk",
        r#"{"levels": [{"externalRelPath": "game/One.ldtkl", "bgRelPath": "sky.png"}]}"#,
    );
    for name in ["art/stone.png", "art/sky.png", "art/game/One.ldtkl", "floor.png"] {
        shell.write(name, "precious");
    }
    shell.json("convert town.tmx town.ron --exit 2,0 --agents 1");
    let underlay = r#"underlay: (path: "floor.png", area: ((0, 0), (3, 1))), rows:"#;
    shell.write("town.ron", &shell.read("town.ron").replace("rows:", underlay));
    shell.json("shot queue.txt -o report.png --side-file --size 200x200");
    shell.write("old.csv", OLD_TRACE);
    shell.write("grid.csv", "1,1,1\nb,0,E\n");
    symlink(shell.path("queue.txt"), shell.path("soft.csv")).unwrap();
    symlink(shell.path("new.csv"), shell.path("dangling.csv")).unwrap();
    fs::hard_link(shell.path("queue.txt"), shell.path("hard.csv")).unwrap();
    shell
}

#[test]
fn an_output_that_would_lose_something_is_refused_before_anything_is_written() {
    let shell = with_linked_files();
    shell.json("check exit-row.txt --save-baseline base.json");
    let before = files_in(&shell.path(""));
    for (arguments, cause) in [
        ("check --save-baseline queue.txt bypass.txt", "queue.txt is a maze"),
        ("check art queue.txt --save-baseline ./queue.txt", "is the input itself"),
        (
            "check exit-row.txt --baseline base.json --save-baseline base.json",
            "is the input itself",
        ),
        ("run --trace grid.csv queue.txt", "grid.csv is a spreadsheet grid"),
        ("field --kind wall -o town.tmx queue.txt", "town.tmx is a Tiled map"),
        ("convert town.ron ./art/../town.ron", "is the input itself"),
        ("run queue.txt --trace soft.csv", "is the input itself"),
        ("run queue.txt --trace hard.csv", "is the input itself"),
        ("run town.ron --trace town.tmx", "that town.ron refers to"),
        ("run town.ron --travel art/stone.tsx", "that town.ron refers to"),
        ("shot town.ron -o floor.png", "that town.ron refers to"),
        ("shot town.ron -o art/stone.png", "that town.ron refers to"),
        ("shot art/game.ldtk -o art/sky.png", "that art/game.ldtk refers to"),
        ("field art/game.ldtk --kind wall -o art/game/One.ldtkl", "that art/game.ldtk refers to"),
        ("run report.png --trace report.jam", "that report.png refers to"),
        ("shot report.jam -o report.png --side-file", "report.jam is the input itself"),
        ("run queue.txt --trace new.csv --travel ./new.csv", "two outputs"),
        ("run queue.txt --trace new.csv --travel dangling.csv", "two outputs"),
        ("run queue.txt --trace old.csv --travel no/folder.csv", "cannot write no/folder.csv"),
    ] {
        let outcome = shell.run(arguments);
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(cause),
            "{arguments}: {}",
            outcome.stderr
        );
        assert!(files_in(&shell.path("")) == before, "{arguments} has written something");
    }
}

#[test]
fn an_output_replaces_its_own_kind_and_no_other() {
    let shell = Shell::new();
    let commands = [
        "convert queue.txt",
        "world new --maps 2 -o",
        "run queue.txt --ticks 9 --trace",
        "run queue.txt --ticks 9 --travel",
        "run queue.txt --ticks 9 --line 3,0:3,3 --measure",
        "field two-doors.txt --kind flow -o",
        "world table keep.ron -o",
        "check exit-row.txt --save-baseline",
        "check exit-row.txt --junit",
        "report exit-row.txt -o",
        "shot queue.txt --size 200x200 -o",
    ];
    let name_for = |command: &str| if command.starts_with("shot") { "out.png" } else { "out.ron" };
    let written = commands.map(|command| {
        let name = name_for(command);
        _ = fs::remove_file(shell.path(name));
        shell.json(&format!("{command} {name}"));
        fs::read(shell.path(name)).unwrap()
    });
    let others = [
        "tick,id,x,y,state\n0,1,2.5,3.5,walk\n1,1,2.6,3.5,walk\n",
        "tick,id,x,y\n0,1,2.50,3.50\n1,1,2.60,3.50\n",
        "0,1,2.5,3.5\n1,1,2.6,3.5\n2,1,2.7,3.5\n",
        "1,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1\n",
        "0,0,0,0,0\n0,3,0,2,0\n0,0,0,0,0\n",
        "Enemy(name: \"Goblin\", speed: 3)",
        "(name: \"Goblin\", speed: 3)",
        "Notes on the second level.",
    ];
    let mask = fs::read(crate::cases::fixtures("imports/white-on-clear.png")).unwrap();
    let files =
        written.iter().map(Vec::as_slice).chain(others.map(str::as_bytes)).chain([&mask[..]]);
    for (kind, old) in files.enumerate() {
        for (own_kind, command) in commands.iter().enumerate() {
            let name = name_for(command);
            fs::write(shell.path(name), old).unwrap();
            let outcome = shell.run(&format!("{command} {name}"));
            let is_refused = outcome.stderr.contains("does not replace")
                && outcome.status == Some(2)
                && fs::read(shell.path(name)).unwrap() == old;
            let is_right = if kind == own_kind { outcome.status == Some(0) } else { is_refused };
            assert!(is_right, "`{command}` over file {kind}: {}", outcome.stderr);
        }
    }
}

#[test]
fn every_field_of_every_sample_is_known_again() {
    let shell = Shell::new();
    for sample in jamscope_assets::SAMPLES {
        for kind in ["distance", "flow", "wall"] {
            let command = format!("field {} --kind {kind} -o field.csv", sample.file);
            assert!(!shell.run(&command).stderr.contains("does not replace"), "{command}");
        }
    }
}

#[test]
fn a_command_may_replace_what_it_wrote_before() {
    let shell = Shell::new();
    shell.write("pair.txt", ".E\nE.");
    for arguments in [
        "run queue.txt --trace a.txt --travel b.csv --line 3,0:3,3 --measure c.csv",
        "field pair.txt --kind distance -o d.csv",
        "check exit-row.txt --save-baseline e.json",
        "convert queue.txt f.ron",
    ] {
        assert_eq!([0; 2].map(|_| shell.run(arguments).status), [Some(0); 2], "{arguments}");
    }
}

#[test]
fn a_check_that_cannot_run_every_maze_leaves_the_baseline() {
    let shell = Shell::new();
    shell.json("check exit-row.txt two-doors.txt --save-baseline base.json");
    let before = shell.read("base.json");
    shell.write("two-doors.txt", "b?E");
    let outcome = shell.run("check exit-row.txt two-doors.txt --save-baseline base.json");
    assert!(outcome.stderr.contains("base.json is not written"));
    assert_eq!((outcome.status, shell.read("base.json")), (Some(2), before));
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_is_killed_leaves_the_old_output_and_nothing_else() {
    let shell = Shell::new();
    shell.write("old.csv", OLD_TRACE);
    let before = files_in(&shell.path(""));
    let mut child =
        shell.command("run head-on.txt --ticks 4000000000 --trace old.csv").spawn().unwrap();
    let has_written = || {
        let mut open = fs::read_dir(format!("/proc/{}/fd", child.id()))
            .unwrap()
            .flatten()
            .map(|entry| entry.path());
        open.any(|file| {
            file.read_link()
                .is_ok_and(|real| real.starts_with(shell.path("").canonicalize().unwrap()))
                && file.metadata().is_ok_and(|found| found.len() > 10_000)
        })
    };
    let was_writing = (0..12_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        has_written()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(was_writing && files_in(&shell.path("")) == before);
}

#[test]
fn standard_output_gets_just_what_a_file_would_whether_it_is_a_pipe_or_a_file() {
    let shell = Shell::new();
    for (arguments, file) in [
        ("run queue.txt --trace", "a.csv"),
        ("field queue.txt --kind distance -o", "b.csv"),
        ("check exit-row.txt --save-baseline", "c.json"),
        ("convert queue.txt", "d.ron"),
        ("world new --maps 2 -o", "e.ron"),
        ("world table keep.ron -o", "f.csv"),
    ] {
        shell.json(&format!("{arguments} {file}"));
        let (expected, arguments) = (shell.read(file), format!("{arguments} /dev/stdout"));
        assert_eq!(shell.run(&arguments).stdout, expected);
        shell.write("log", "earlier\n");
        let log = fs::File::options().append(true).open(shell.path("log")).unwrap();
        assert_eq!(outcome(shell.command(&arguments).stdout(log)).status, Some(0), "{arguments}");
        assert_eq!(shell.read("log"), format!("earlier\n{expected}"));
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_other_outputs() {
    let shell = Shell::new();
    for (arguments, status) in [
        ("run head-on.txt --ticks 4000000000 --trace /dev/stdout", 0),
        ("run two-doors.txt --trace /dev/stdout --travel travel.csv", 0),
        ("check head-on.txt --ticks 50 --save-baseline /dev/stdout", 1),
        ("info absent.txt", 2),
        ("convert arena.ron arena.txt", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = shell.command(arguments);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments}");
    }
    shell.json("run two-doors.txt --travel whole.csv");
    assert_eq!(shell.read("travel.csv"), shell.read("whole.csv"));
}
