//! The live link, against a socket that plays the game.

use std::io::Write;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;

use crate::listening::{Listening, untimed};
use crate::shell::{Shell, assert_fields};

fn ticks(range: std::ops::Range<u32>) -> String {
    let rows = |tick| format!("{tick},0,{}.5,1.5\n{tick},1,{}.5,3.5\n", tick / 4, tick / 4);
    range.map(rows).collect()
}

fn stream(range: std::ops::Range<u32>) -> String {
    format!("tick,id,x,y\n{}", ticks(range))
}

#[test]
fn a_run_gives_what_its_file_does_and_saves_whole() {
    let shell = Shell::new();
    shell.json("run two-doors.txt --model horde --ticks 400 --trace run.csv");
    for (level, file) in [("two-doors.txt", "two-doors.txt --recording run.csv"), ("", "run.csv")] {
        let link = Listening::start(&shell, &format!("{level} --once --fps 30 -o take.ron"));
        drop(link.send(shell.read("run.csv")));
        let (live, _) = link.result();
        assert!(!live["jams"].as_array().unwrap().is_empty());
        assert_eq!(live, untimed(shell.json(&format!("run {file} --fps 30"))));
        assert_eq!(live, untimed(shell.json("run take.ron")));
    }
    assert_eq!(fs::read_dir(shell.path("home/takes")).unwrap().count(), 2);
}

#[test]
fn each_fault_is_named_and_what_had_arrived_stays() {
    let endless = "7".repeat(3 << 20);
    for (rest, last_tick, message) in [
        ("20,0,5.5,1.5\n20,1,5", 19, "the tick at 20 is left out"),
        ("2", 19, "Line 42 is cut off"),
        ("%$ nonsense\n20,0,5.5,1.5\n", 20, "Line 42 is left out"),
        ("20,0,NaN,1.5\n20,1,5.5,3.5\n", 20, "`x` must be a number such as 12.5, not `NaN`"),
        ("3,0,1,1\n4,0,1,1\n", 19, "Time runs backwards at line 42, from 19 to 3"),
        ("99999999999,0,1,1\n", 19, "is too far on"),
        (&endless, 19, "line 42 is too long"),
        ("#@save,/tmp/x\n", 19, "`#@save` is none of"),
    ] {
        let shell = Shell::new();
        let link = Listening::start(&shell, "--once");
        drop(link.send(stream(0..20) + rest));
        let (run, messages) = link.result();
        assert!(messages.contains(message), "{messages}");
        assert_fields(&run, json!({"ticks": last_tick, "spawned": 2}));
    }
}

#[test]
fn what_is_no_recording_is_refused() {
    for (bytes, message) in [
        (&b"hello\nthere\n"[..], "it needs a header"),
        (b"\x16\x03\x01\0\0\n", "not text"),
        (b"0,1,2.5,3\n1,1,2.5,4\n", "must start with a header"),
        (b"tick,id,x,y\n0,1,2", "whole rows"),
    ] {
        let shell = Shell::new();
        let link = Listening::start(&shell, "--once -o take.ron");
        drop(link.send(bytes));
        let outcome = link.finish();
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(message),
            "{}",
            outcome.stderr
        );
        assert!(!shell.path("take.ron").exists());
    }
}

#[test]
fn a_web_page_a_silent_connection_and_a_second_game_do_not_disturb_the_first() {
    let shell = Shell::new();
    let mut link = Listening::start(&shell, "--once");
    let _silent = link.send("");
    drop(link.send(""));
    drop(link.send(format!("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n{}", stream(0..99))));
    link.wait_for("it speaks HTTP");
    let mut first = link.send(stream(0..10));
    link.wait_for("A game has connected");
    let _second = link.send(stream(0..50));
    link.wait_for("A second game was turned away");
    first.write_all(ticks(10..30).as_bytes()).unwrap();
    drop(first);
    assert_eq!(link.result().0["ticks"], 29);
}

#[test]
fn each_restart_is_a_take_and_all_outlive_a_crash() {
    let shell = Shell::new();
    shell.write("take-2.ron", "a file of the designer's");
    let mut link = Listening::start(&shell, "-o take.ron");
    drop(link.send(stream(0..20)));
    let _game = link.send(stream(0..30) + &stream(0..41));
    link.wait_for("Saved take-3.ron");
    let unfinished = "home/takes/take-3.csv";
    while !fs::read_to_string(shell.path(unfinished)).is_ok_and(|text| text.contains("\n39,1,")) {
        thread::sleep(Duration::from_millis(5));
    }
    drop(link);
    let ticks = ["take.ron", "take-3.ron", unfinished]
        .map(|file| shell.json(&format!("run {file}"))["ticks"].clone());
    assert_eq!(ticks, [19, 29, 39]);
    assert_eq!(shell.read("take-2.ron"), "a file of the designer's");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_take_and_saves_it() {
    for flags in ["--once", ""] {
        let shell = Shell::new();
        let mut link = Listening::start(&shell, &format!("{flags} -o take.ron"));
        let _game = link.send(stream(0..30) + "#@end\n");
        link.wait_for("A game has connected");
        let id = link.child.id().to_string();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", "kill -INT $0", &id])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(link.result().0["ticks"], 29);
        assert_eq!(shell.json("run take.ron")["ticks"], 29);
    }
}

#[test]
fn no_take_is_deleted_however_many_and_large_they_are() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("home/takes")).unwrap();
    for number in 1..=120 {
        let file = fs::File::create(shell.path(&format!("home/takes/take-{number}.csv"))).unwrap();
        file.set_len(if cfg!(unix) { 40 << 20 } else { 0 }).unwrap();
    }
    let link = Listening::start(&shell, "--once");
    drop(link.send(stream(0..20)));
    let (_, messages) = link.result();
    assert!(!cfg!(unix) || messages.contains("fill 5.0 GB"), "{messages}");
    assert_eq!(fs::read_dir(shell.path("home/takes")).unwrap().count(), 121);
    assert_eq!(shell.json("run home/takes/take-121.csv")["ticks"], 19);
}

#[test]
fn what_cannot_work_is_refused_before_it_listens() {
    let shell = Shell::new();
    let link = Listening::start(&shell, "");
    for (arguments, message) in [
        (format!("--port {}", link.port), "is in use"),
        ("--port 0 gate.ron -o gate.ron".into(), "is the input itself"),
        ("--port 0 -o take.txt".into(), "name a .ron file"),
        ("--port 0 --fps 0".into(), "`fps` must be"),
    ] {
        shell.write("gate.ron", r#"(version: 2, rows: ["b.E"])"#);
        let outcome = shell.run(&format!("listen {arguments}"));
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(message),
            "{}",
            outcome.stderr
        );
    }
}
