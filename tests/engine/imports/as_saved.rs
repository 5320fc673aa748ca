//! Files as people really save them.

use jamscope_engine::{
    formats::{self, Content},
    sim::Simulation,
};

use super::{Folder, rows, samples::*};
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
