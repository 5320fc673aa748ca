//! Files as people really save them.

use jamscope_engine::sim::Simulation;
use jamscope_formats as formats;
use jamscope_formats::Content;

use super::samples::*;
use super::{Folder, rows};
use crate::support::run_to;

fn result(folder: &Folder, name: &str, bytes: &[u8]) -> String {
    match formats::open(&folder.write(name, bytes)).unwrap_or_else(|error| panic!("{error}")) {
        Content::Maze(maze) => format!("{:?} {}", rows(&maze), run_to(*maze, 1).hash()),
        Content::World(world) => format!("{:?}", world.maps().collect::<Vec<_>>()),
    }
}

#[test]
fn line_ends_encodings_blanks_titles_and_names_change_nothing() {
    let folder = Folder::new();
    let tables = [MOUSE, SHEET, RECORDING, PEDPY].map(|text| (text.to_owned(), true));
    for (clean, takes_title) in tables
        .into_iter()
        .chain([village(), infinite(&[(0, &[1, 0, 0, 1])]), castle()].map(|text| (text, false)))
    {
        let mut texts = vec![
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            clean.trim_end().into(),
            format!("\n \n{clean}\n\n \n"),
            clean.replace('\n', "  \n"),
        ];
        texts.extend(takes_title.then(|| format!("Maze für Zoë, 第2版\n\n{clean}")));
        texts.extend(
            clean
                .contains("1,1")
                .then(|| clean.replace(',', ";").replace('.', ","))
                .filter(|_| takes_title),
        );
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{clean}").encode_utf16().flat_map(unit).collect()
        };
        let expected = result(&folder, "clean", clean.as_bytes());
        for bytes in texts
            .into_iter()
            .map(String::into_bytes)
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(
                result(&folder, "Niveau été/уровень 1.TXT", &bytes),
                expected,
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_quoted_cell_may_hold_a_line_break_a_separator_or_a_quote() {
    let folder = Folder::new();
    let table =
        |note: &str| format!("tick,id,x,y,note\n0,0,1.5,1.5,\n1,0,2.5,1.5,{note}\n2,0,3.5,1.5,\n");
    let expected = result(&folder, "run.csv", table("fine").as_bytes());
    for note in [
        "\"bumped,\nthen went on\"",
        "\"one\r\n\r\n3,0,9,9\"",
        " \"a, \"\"b\"\"\"",
        "5\" wide",
        "\"never closed",
    ] {
        assert_eq!(result(&folder, "run.csv", table(note).as_bytes()), expected, "{note}");
    }
}

#[test]
fn text_that_is_not_utf_8_and_has_no_byte_order_mark_is_refused_as_such() {
    let folder = Folder::new();
    let utf16: Vec<_> = "#b.E#".encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.assert_refused("a.txt", utf16, "this is not UTF-8 text; save it as UTF-8");
    folder.assert_refused("a.txt", b"#b.E#\n#\xe9", "2:2: this is not UTF-8 text");
}
