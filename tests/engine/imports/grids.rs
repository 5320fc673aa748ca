use jamscope_formats as formats;
use jamscope_formats::FileError;
use png::ColorType;

use super::samples::*;
use super::{Folder, walls};

#[test]
fn a_micromouse_maze_has_a_cell_for_every_post_wall_and_square() {
    let (folder, expected) = (Folder::new(), ["#####", "#E..#", "###.#", "#b..#", "#####"]);
    assert_eq!(folder.rows("a.txt", MOUSE, &[]), expected);
    assert_eq!(
        folder.rows("a.maz", format!("Finals 2019\n{}", MOUSE.replace('o', "+")), &[]),
        expected
    );
    folder.assert_refused(
        "a.txt",
        MOUSE.replace('S', "X"),
        "a.txt:4:2: a square holds `S`, `G` or nothing, not `X`",
    );
    folder.assert_refused(
        "a.txt",
        MOUSE.replace("o---o   o", "o---o"),
        "a.txt:3:6: this row ends early",
    );
    folder.assert_refused("a.txt", MOUSE.trim_end_matches("o---o---o\n"), "without its bottom row");
}

#[test]
fn a_sheet_takes_digits_blanks_and_letters() {
    let (folder, expected) = (Folder::new(), ["####", "#b.E", "#.S#", "####"]);
    let framed: String = SHEET.lines().map(|row| format!(",{row},\n")).collect();
    for sheet in [
        SHEET.into(),
        SHEET.replace('0', "").replace(',', "\t"),
        SHEET.replace('1', "#").replace(',', ";"),
        format!("Level one,,,,,\n,,,,,\n{framed},,,,,"),
    ] {
        assert_eq!(folder.rows("a.txt", &sheet, &[]), expected, "{sheet}");
    }
    assert_eq!(folder.rows("a.csv", ",,\n,1,\n,,\n", &[]), ["...", ".#.", "..."]);
    folder.assert_refused(
        "a.csv",
        SHEET.replace("0,S,1", "0,S"),
        "a.csv:3:1: this row has 3 cells, but line 1 has 4",
    );
    folder.assert_refused(
        "a.csv",
        SHEET.replacen('1', "2", 1),
        "a.csv:1:1: `2` in column 1 is not a cell",
    );
    folder.assert_refused("a.csv", SHEET.replace('b', "#N/A"), "a.csv:2:3: `#N/A` in column 2");
}

#[test]
fn dark_pixels_are_walls_unless_they_are_transparent() {
    let folder = Folder::new();
    assert_eq!(
        folder.rows("a.png", png([2, 2], ColorType::Grayscale, &[0, 127, 128, 255]), &[]),
        ["##", ".."]
    );
    let coloured = png([3, 1], ColorType::Rgba, &[0, 0, 200, 255, 255, 255, 0, 255, 0, 0, 0, 0]);
    assert_eq!(folder.rows("a.bin", &coloured, &[]), ["#.."]);
    assert_eq!(folder.rows("a.png", &coloured, &["light", "transparent"]), [".##"]);
}

#[test]
fn a_picture_of_many_colours_is_a_mask_only_when_the_designer_says_so() {
    let (folder, ramp) =
        (Folder::new(), (0..=255).flat_map(|level| [level, 0, 60]).collect::<Vec<_>>());
    let picture = png([256, 1], ColorType::Rgb, &ramp);
    assert!(matches!(
        folder.import("a.png", &picture, &walls(&[])),
        Err(FileError::UnclearWalls { .. })
    ));
    assert_eq!(folder.rows("a.png", &picture, &["dark"]), ["#".repeat(256)]);
}

#[test]
fn a_large_underlay_is_thinned() {
    let stripes: Vec<_> = (0..3 * 5000).map(|index| (index % 2 * 255) as u8).collect();
    let image = formats::load_image(
        &Folder::new().write("a.png", png([5000, 3], ColorType::Grayscale, &stripes)),
    )
    .unwrap();
    assert_eq!(
        [image.size, image.full_size].map(|size| size.to_string()),
        ["2500 x 2", "5000 x 3"]
    );
    assert!(image.rgba == [0, 0, 0, 255].repeat(5000));
}

#[test]
fn a_folder_gives_its_levels_and_recordings_and_not_its_other_tables_json_and_pictures() {
    let folder = Folder::new();
    let tiled = infinite(&[]);
    let files = [
        ("a.tmx", ""),
        ("b.json", &tiled),
        ("c.json", "{}"),
        ("d.csv", SHEET),
        ("e.csv", RECORDING),
        ("e2.csv", "name,price\nsword,3\n"),
        ("f.ldtk", ""),
        ("g.ldtkl", ""),
        ("h.png", ""),
    ];
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    assert_eq!(
        formats::levels_in(&folder.path("")).unwrap(),
        ["a.tmx", "b.json", "d.csv", "e.csv", "f.ldtk"].map(|name| folder.path(name))
    );
}
