//! Recordings that are read from the disk in pieces.

use std::fmt::Write;

use jamscope_engine::recording::{Columns, Recorded};
use jamscope_engine::sim::AgentId;
use jamscope_formats as formats;
use jamscope_formats::{Content, FileError, Summary};

use super::Folder;

const AGENTS: u32 = 10;
const TICKS: u32 = 9000;
/// The title and the header.
const FIRST_ROW: u32 = 3;

fn x_of(id: u32, tick: u32) -> f64 {
    f64::from((tick * (id + 1)) % 5000) / 100.0
}

/// About 20 MB, most of it in a column that is not read.
fn rows(row: impl Fn(u32, u32, &str) -> String) -> String {
    let (mut text, remark) = (String::from("A long run\ntick,id,x,y,remark\n"), "-".repeat(200));
    for (tick, id) in (0..TICKS).flat_map(|tick| (0..AGENTS).map(move |id| (tick, id))) {
        writeln!(text, "{}", row(tick, id, &remark)).unwrap();
    }
    text
}

fn plain(tick: u32, id: u32, remark: &str) -> String {
    format!("{tick},{id},{:.2},{id}.5,{remark}", x_of(id, tick))
}

fn read(text: impl AsRef<[u8]>) -> Result<(Recorded, Summary), FileError> {
    formats::load_recording(&Folder::new().write("run.csv", text), &Columns::default())
}

#[track_caller]
fn assert_has_every_row(text: impl AsRef<[u8]>) {
    let (recorded, summary) = read(text).unwrap();
    assert_eq!(
        (recorded.recording.samples(), summary.warnings),
        ((AGENTS * TICKS) as usize, vec![])
    );
    for (tick, id) in (0..TICKS).map(|tick| (tick, tick % AGENTS)) {
        let track = &recorded.recording.tracks[id as usize];
        assert_eq!(
            (track.id, track.samples.read().get(tick as usize).at.x),
            (AgentId(id), x_of(id, tick))
        );
    }
}

#[test]
fn line_ends_quotes_decimal_commas_and_order_change_nothing() {
    let text = rows(plain);
    assert_has_every_row(&text);
    assert_has_every_row(format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_has_every_row(text.replace(',', ";").replace('.', ","));
    assert_has_every_row(rows(|tick, id, remark| {
        plain(tick, id, &format!("\"{}\"", remark.replacen("----", "--\n-", 1)))
    }));
    assert_has_every_row(rows(|tick, id, remark| plain(TICKS - 1 - tick, id, remark)));
}

#[test]
fn a_fault_far_in_is_named_by_its_line() {
    let line = FIRST_ROW + 8000 * AGENTS + 3;
    let with = |x: &str| {
        rows(|tick, id, remark| match (tick, id) {
            (8000, 3) => format!("{tick},{id},{x},3.5,{remark}"),
            _ => plain(tick, id, remark),
        })
    };
    let error = |text: Vec<u8>| read(text).unwrap_err().to_string();
    for (text, cause) in [
        (with("east").into_bytes(), "`x` must be a number"),
        (with("\"1,5\"").into_bytes(), "`1,5` has `,` where line 3 has `.`"),
        (
            with("?").bytes().map(|byte| if byte == b'?' { 0xff } else { byte }).collect(),
            "not UTF-8",
        ),
    ] {
        let error = error(text);
        assert!(error.contains(&format!(":{line}:")) && error.contains(cause), "{error}");
    }
    let warnings = read(with("1000000000.0")).unwrap().1.warnings;
    assert!(warnings[0].starts_with(&format!("Line {line} is left out")), "{warnings:?}");
}

#[test]
fn a_last_row_that_is_cut_off_is_left_out() {
    let (recorded, summary) = read(rows(plain) + "9000,0,1").unwrap();
    assert_eq!(recorded.recording.samples(), (AGENTS * TICKS) as usize);
    assert_eq!(
        summary.warnings,
        [format!("Line {} is cut off, and is left out.", FIRST_ROW + AGENTS * TICKS)]
    );
}

#[test]
fn a_wall_that_is_sent_only_near_the_end_is_kept() {
    let (recorded, _) =
        read(rows(plain) + "#@wall,20,0,21,4\n" + &plain(TICKS, 0, "-") + "\n").unwrap();
    assert_eq!(recorded.recording.samples(), (AGENTS * TICKS + 1) as usize);
    assert_eq!(recorded.recording.extras.all().len(), 1);
}

#[test]
fn its_start_opens_by_itself_and_the_whole_with_every_tick() {
    let folder = Folder::new();
    let path = folder.write("run.csv", rows(plain));
    let Content::Maze(start) = formats::open_start(&path).unwrap().content else { panic!() };
    assert!((1000..TICKS / 2).contains(&start.last_recorded_tick().unwrap()));
    assert_eq!(formats::load(&path).unwrap().last_recorded_tick(), Some(TICKS - 1));
    assert!(formats::open_start(&folder.write("short.csv", "tick,id,x,y\n0,1,2,3\n")).is_none());
}
