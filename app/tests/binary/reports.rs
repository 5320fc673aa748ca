use std::fs;
use std::io::Cursor;

use serde_json::json;

use crate::shell::{Shell, assert_fields};

#[test]
fn a_picture_and_its_side_file_replay_to_the_pictured_hash_in_every_model() {
    let shell = Shell::new();
    for model in ["grid", "horde", "navmesh"] {
        let maze =
            format!("two-doors.txt --model {model} --agents 9 --seed 4 --edit 12:floor:16,7");
        let shot =
            shell.json(&format!("shot {maze} --tick 30 --size 400x300 --side-file -o r.png"));
        assert_eq!(shot["hash"], shell.json(&format!("run {maze} --ticks 30"))["hash"]);
        for report in ["r.png", "r.jam"] {
            assert_fields(
                &shell.json(&format!("run {report}")),
                json!({"ticks": 30, "hash": shot["hash"], "matches_report": true}),
            );
        }
    }
}

#[test]
fn a_world_s_picture_reopens_at_its_tick() {
    let shell = Shell::new();
    let shot = shell.json("shot underdeep.ron --tick 300 --size 400x300 -o w.png");
    assert_eq!(shell.json("world table w.png")["hash"], shot["hash"]);
    assert_ne!(shell.json("world table underdeep.ron")["hash"], shot["hash"]);
}

#[test]
fn a_damaged_or_stripped_picture_says_so() {
    let shell = Shell::new();
    shell.json("shot queue.txt --size 200x200 -o r.png");
    let whole = fs::read(shell.path("r.png")).unwrap();
    let chunk = whole.windows(4).position(|bytes| bytes == b"iTXt").unwrap() - 4;
    let after =
        chunk + 12 + u32::from_be_bytes(whole[chunk..chunk + 4].try_into().unwrap()) as usize;
    let mut altered = whole.clone();
    altered[after - 40] ^= 1;
    for (bytes, message) in [
        (whole[..after - 40].to_vec(), "damaged or cut short"),
        (whole[..whole.len() - 40].to_vec(), "damaged or cut short"),
        (altered, "damaged or cut short"),
        ([&whole[..chunk], &whole[after..]].concat(), "has been stripped"),
    ] {
        fs::write(shell.path("bad.png"), bytes).unwrap();
        let outcome = shell.run("run bad.png");
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(message),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn an_animation_has_a_different_frame_for_each_tick_and_is_a_report_too() {
    let shell = Shell::new();
    shell.json("shot two-doors.txt --tick 10 --until 14 --size 480x300 -o a.png");
    let mut reader =
        png::Decoder::new(Cursor::new(fs::read(shell.path("a.png")).unwrap())).read_info().unwrap();
    let mut frames = vec![
        vec![0; reader.output_buffer_size().unwrap()];
        reader.info().animation_control.unwrap().num_frames as usize
    ];
    frames.iter_mut().for_each(|frame| _ = reader.next_frame(frame).unwrap());
    frames.dedup();
    assert_eq!(frames.len(), 5);
    assert_fields(&shell.json("run a.png"), json!({"ticks": 10, "matches_report": true}));
}

#[test]
fn readings_and_travel_times_are_written_as_csv() {
    let shell = Shell::new();
    shell.write("m.txt", "b...E");
    shell.json("run m.txt --line 2,0:2,1 --box 0,0:2,1 --measure m.csv --travel t.csv");
    let rows =
        ["0,0,0,0,0,1,0.5000,4.0000", "1,0.25,1,0,1,1,0.5000,4.0000", "2,0.5,0,0,1,0,0.0000,"];
    assert_eq!(shell.read("m.csv").lines().skip(1).take(3).collect::<Vec<_>>(), rows);
    assert_eq!(shell.read("t.csv").lines().nth(1), Some("all,,,,1,1,4,4,4,4,4,4"));
}

#[test]
fn a_picture_that_is_drawn_in_two_bands_has_no_seam() {
    const SIDE: usize = 2048;
    let shell = Shell::new();
    for sample in ["siege.ron --tick 60", "underdeep.ron"] {
        shell.json(&format!("shot {sample} --size {SIDE}x{SIDE} -o r.png"));
        let mut reader = png::Decoder::new(Cursor::new(fs::read(shell.path("r.png")).unwrap()))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        let rows = Vec::from_iter(bytes.chunks(3 * SIDE));
        let step = |row: usize| {
            rows[row - 1].iter().zip(rows[row]).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
        };
        let beside =
            (1..6).flat_map(|away| [SIDE / 2 - away, SIDE / 2 + away]).map(step).max().unwrap();
        assert!(
            beside > 0 && step(SIDE / 2) <= 2 * beside,
            "{sample}: {} and {beside}",
            step(SIDE / 2)
        );
    }
}
