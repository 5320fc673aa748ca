//! Good files, as people and other systems write them, and saving.

use std::io::Write;
use std::{fs, io};

use jamscope_assets::{CROSSING, EXIT_ROW, HEAD_ON, PORTCULLIS};
use jamscope_engine::maze::Maze;
use jamscope_formats as formats;
use jamscope_formats::{AtomicFile, Format, Loss};

use crate::support::*;

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Maze {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    formats::load(&folder.path().join(name)).unwrap()
}

#[test]
fn every_format_survives_other_systems_line_ends_and_encodings() {
    for &format in Format::ALL {
        let plain = format.write(&sample(HEAD_ON));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{plain}").encode_utf16().flat_map(bytes).collect()
        };
        let variants: [Vec<u8>; 8] = [
            plain.replace('\n', "\r\n").into(),
            plain.replace('\n', "\r").into(),
            plain.replace('\n', " \t\n").into(),
            plain.trim_end().into(),
            format!("\n \n{plain}\n\n").into(),
            format!("\u{feff}{plain}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(
                load("maze.TXT", variant),
                format.parse(&plain).unwrap(),
                "{format:?} {index}"
            );
        }
    }
}

#[test]
fn spaces_are_floor_but_trailing_ones_do_not_widen_a_text_maze() {
    assert_eq!(text(&["# E#      ", "#   ", "    "]), text(&["#.E#", "#...", "...."]));
    assert_eq!(text(&["bG"]), text(&["bE"]));
}

#[test]
fn only_a_text_maze_with_no_exit_gets_the_exit_row() {
    assert!(text(&["b."]).settings().exit_row);
    assert!(!text(&["bF"]).settings().exit_row);
    assert!(!text(&["b.", "##"]).has_way_out());
    assert!(!load("a.map", "type octile\nheight 1\nwidth 2\nmap\n..").has_way_out());
}

#[test]
fn a_map_has_its_height_first_and_seven_kinds_of_terrain() {
    let maze = load("a.map", "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n");
    assert_eq!(maze.tiles(), text(&["....", "####"]).tiles());
}

#[test]
fn a_saved_maze_is_laid_out_for_people_and_diffs() {
    let maze = edited(with(text(&["#S#", "b.E"]), &["lookahead=4"]), &["3:wall:1,1"]);
    let expected = r##"Maze(
    version: 2,
    rows: [
        "#S#",
        "b.E",
    ],
    model: Grid,
    planner: Settled,
    steering: Spread,
    seed: 0,
    lookahead: 4,
    groups: [
        (name: "Group 0", speed: 4),
    ],
    edits: [
        (tick: 3, change: Wall(1, 1)),
    ],
)
"##;
    assert_eq!(Format::Ron.write(&maze), expected);
}

#[test]
fn a_format_names_exactly_what_it_would_drop() {
    use Loss::*;
    assert_eq!(Format::Text.losses(&sample(HEAD_ON)), []);
    assert_eq!(Format::Text.losses(&sample(PORTCULLIS)), [Name, Edits]);
    assert_eq!(Format::Text.losses(&sample(CROSSING)), [Name, Spawners, Groups, Settings]);
    assert_eq!(Format::MovingAi.losses(&sample(HEAD_ON)), [Exits, Agents]);
    assert_eq!(Format::MovingAi.losses(&sample(EXIT_ROW)), [ExitRow, Agents]);
    assert_eq!(Format::Text.losses(&with(sample(EXIT_ROW), &["exit_row=false"])), [ExitRow]);
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.ron");
    formats::save(&sample(CROSSING), &path).unwrap();

    let failed = AtomicFile::write(&path, |file| {
        file.write_all(&[b'x'; 100_000])?;
        Err::<(), _>(io::Error::other("the disk is full"))
    });
    assert!(failed.unwrap_err().to_string().ends_with("maze.ron: the disk is full"));
    assert_eq!(formats::load(&path).unwrap(), sample(CROSSING));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.txt"), folder.path().join("link.txt"));
    fs::write(&real, "E").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();

    formats::save(&text(&["b.E"]), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), "b.E\n");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn saving_over_a_file_with_comments_is_a_loss() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut maze) = (folder.path().join("maze.ron"), text(&["b.E"]));
    maze.set_name("a \" // b");
    formats::save(&maze, &path).unwrap();
    assert_eq!(formats::losses(&maze, &path), []);
    fs::write(&path, Format::Ron.write(&maze) + "// why the door is here").unwrap();
    assert_eq!(formats::losses(&maze, &path), [Loss::Comments]);
}
