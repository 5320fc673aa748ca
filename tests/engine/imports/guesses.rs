//! What is taken for walls when nothing is chosen, and what is said about it.

use jamscope_engine::maze::Choices;
use jamscope_formats as formats;
use jamscope_formats::FileError;

use super::Folder;
use super::samples::*;

#[test]
fn a_floor_is_never_taken_for_walls_and_the_likely_choice_opens() {
    let folder = Folder::new();
    let ldtk = project([Some("grass"), Some("Floor")], &[level("A", [0; 3], &["120"], &[])]);
    for (name, text) in [
        ("a.tmx", tmx(3, 1, &layer("Ground 1", "1,2,0"))),
        ("a.tmx", tmx(3, 1, &(layer("Art", "1,1,1") + &layer("Walls", "0,0,1")))),
        ("a.ldtk", ldtk.to_string()),
        ("keep_Floor.csv", "0,7,-1\n".into()),
    ] {
        let Err(FileError::UnclearWalls { offer, .. }) =
            folder.import(name, &text, &Choices::default())
        else {
            panic!("{text}")
        };
        assert_eq!(folder.rows(name, &text, &[&offer.likely[0].to_string()]), ["..#"]);
    }
}

#[test]
fn a_guess_that_leaves_no_floor_asks_and_offers_the_tiles() {
    let folder = Folder::new();
    for name in ["Tile Layer 1", "Collision"] {
        let map = tmx(3, 1, &layer(name, "1,2,1"));
        folder.assert_refused("a.tmx", &map, "it is unclear what the walls are");
        assert_eq!(folder.rows("a.tmx", &map, &["value:2"]), [".#."]);
        assert_eq!(folder.rows("a.tmx", &map, &[name]), ["###"]);
    }
}

#[test]
fn a_guess_gives_its_reason_and_a_weak_one_warns() {
    let told = |name| {
        let map = tmx(2, 1, &layer(name, "1,0"));
        let (_, summary) = Folder::new().import("a.tmx", map, &Choices::default()).unwrap();
        (summary.walls_reason.unwrap(), summary.warnings.len())
    };
    assert_eq!(told("Collisions"), ("the layer is named for collision", 0));
    assert_eq!(told("Stuff"), ("no other layer has tiles or shapes", 1));
}

#[test]
fn exported_layers_keep_their_flipped_tiles_and_their_values() {
    let folder = Folder::new();
    assert_eq!(folder.rows("a.csv", "0,-1,-2147483645\n-1,1073741824,-1\n", &[]), ["#.#", ".#."]);
    assert_eq!(folder.rows("Walls.csv", "1,0,2,\n0,3,0", &[]), ["#.#", ".#."]);
    assert_eq!(folder.rows("Walls.csv", "1,0,2,\n0,3,0", &["value:2"]), ["..#", "..."]);
    folder.assert_refused(
        "a.csv",
        "12,-1,3\n-1,,3\n",
        "a.csv:2:1: `` in column 2 is not a tile id",
    );
}

#[test]
fn a_file_that_cannot_be_read_is_called_what_it_is() {
    let folder = Folder::new();
    folder.assert_refused("run.csv", b"SQLite format 3\0\x10\0", "this is an SQLite database");
    folder.assert_refused("run.h5", b"\x89HDF\r\n\x1a\n\0\0", "this is an HDF5 file");
    folder.assert_refused("level.scn", b"RSRC\0\0\0\0", "is the file cut short?");
}

#[test]
fn a_preview_has_the_levels_own_tiles_as_they_are_flipped() {
    let folder = Folder::new();
    folder.write("art/set.png", png([4, 1], png::ColorType::Grayscale, &[10, 20, 30, 40]));
    folder.write("art/set.tsx", r#"<tileset tilewidth="2" tileheight="1" tilerendersize="grid"><image source="set.png"/></tileset>"#);
    let layers = layer("art", "2,2147483649") + &layer("collision", "1,0");
    let path = folder.write(
        "a.tmx",
        tmx(2, 1, &format!(r#"<tileset firstgid="1" source="art/set.tsx"/>{layers}"#)),
    );
    let summary = formats::preview(&path, &Choices::default()).unwrap().summary.unwrap();
    let picture = summary.picture.unwrap();
    let mut greys: Vec<_> =
        picture.rgba.iter().step_by(4).take(picture.size.width() as usize).collect();
    greys.dedup();
    assert_eq!(greys, [&30, &40, &20, &10]);
}
