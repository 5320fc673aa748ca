//! The tile art of Tiled and LDtk levels.

use std::fs;

use jamscope_engine::maze::Choices;
use jamscope_formats as formats;
use jamscope_formats::{Art, ArtReader, MapTie};
use jamscope_world::{ArtSource, MapId};
use serde_json::json;

use super::Folder;
use super::samples::{layer, level, objects, png, project};

/// A map of two cells side by side, each of two pixels square.
fn map(body: &str) -> String {
    let walls = layer("collision", "1,0");
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">{body}{walls}</map>"#
    )
}

/// Two tiles, with a margin and a spacing of white.
const SET: &str = r#"<tileset firstgid="1" tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="set.png"/></tileset>"#;

fn with_tileset() -> Folder {
    let rows =
        [[255; 7], [255, 10, 20, 255, 100, 110, 255], [255, 30, 40, 255, 120, 130, 255], [255; 7]];
    let folder = Folder::new();
    folder.write("maps/set.png", png([7, 4], png::ColorType::Grayscale, rows.as_flattened()));
    folder
}

fn art_of(folder: &Folder, text: &str, pixels_a_cell: u32) -> Option<Art> {
    let source = ArtSource { path: folder.write("maps/a.tmx", text), level: None, cell_pixels: 2 };
    ArtReader::default().read(&source, pixels_a_cell)
}

fn greys(art: &Art) -> Vec<u8> {
    art.pixels.iter().map(|pixel| pixel[0]).collect()
}

#[track_caller]
fn drawn(folder: &Folder, body: &str) -> Vec<u8> {
    greys(&art_of(folder, &map(body), 2).unwrap())
}

#[test]
fn tiles_are_cut_out_between_margins_and_flipped_each_way() {
    let folder = with_tileset();
    let [across, down, diagonally] = [31, 30, 29].map(|bit| 1u32 << bit);
    let flipped = |first: u32, second: u32| {
        drawn(&folder, &format!("{SET}{}", layer("a", &format!("{first},{second}"))))
    };
    assert_eq!(flipped(1, 2), [10, 20, 100, 110, 30, 40, 120, 130]);
    assert_eq!(flipped(1 | across, 1 | down), [20, 10, 30, 40, 40, 30, 10, 20]);
    // The second is a quarter turn clockwise.
    assert_eq!(flipped(1 | diagonally, 1 | diagonally | across), [10, 30, 30, 10, 20, 40, 40, 20]);
}

#[test]
fn a_coarser_picture_has_the_mean_of_each_tile() {
    let art = art_of(&with_tileset(), &map(&format!("{SET}{}", layer("a", "1,2"))), 1).unwrap();
    assert_eq!(greys(&art), [25, 115]);
}

#[test]
fn later_layers_lie_over_earlier_ones_as_opaque_as_they_and_their_groups_are() {
    let faint = layer("b", "2,0").replace("<layer ", r#"<layer opacity="0.8" "#);
    let hidden = layer("c", "2,2").replace("<layer ", r#"<layer visible="0" "#);
    let body =
        format!(r#"{SET}{}<group opacity="0.25">{faint}</group>{hidden}"#, layer("a", "1,1"));
    assert_eq!(drawn(&with_tileset(), &body), [28, 38, 10, 20, 48, 58, 30, 40]);
}

#[test]
fn a_collection_has_a_picture_for_each_tile_and_objects_show_theirs() {
    let folder = Folder::new();
    folder.write("maps/wide.png", png([4, 1], png::ColorType::Grayscale, &[1, 2, 3, 4]));
    folder.write("maps/dot.png", png([1, 1], png::ColorType::Grayscale, &[9]));
    let set = r#"<tileset firstgid="1" tilewidth="4" tileheight="1">
        <tile id="0"><image source="wide.png" width="4" height="1"/></tile>
        <tile id="7"><image source="dot.png" width="1" height="1"/></tile></tileset>"#;
    let things =
        r#"<object gid="8" x="1" y="1" width="2" height="1"/><object gid="8" y="1" visible="0"/>"#;
    let body = format!("{set}{}{}", layer("a", "1,0"), objects("things", things));
    assert_eq!(drawn(&folder, &body), [0, 9, 9, 0, 1, 2, 3, 4]);
}

#[test]
fn a_map_whose_pictures_are_missing_or_damaged_has_no_art() {
    let (folder, text) = (with_tileset(), map(&format!("{SET}{}", layer("a", "1,2"))));
    folder.write("maps/set.png", b"\x89PNG and no more");
    assert!(art_of(&folder, &text, 2).is_none());
    fs::remove_file(folder.path("maps/set.png")).unwrap();
    assert!(art_of(&folder, &text, 2).is_none());
    let world = formats::load_world(&folder.path("maps")).unwrap();
    assert_eq!(world[MapId(0)].source().art, None);
    assert!(formats::write_world(&world).contains("version: 1,\n    name"));
}

#[test]
fn a_saved_world_finds_its_art_after_the_project_has_moved() {
    let folder = with_tileset();
    let level = folder.write("maps/a.tmx", map(&format!("{SET}{}", layer("a", "1,2"))));
    let alone = formats::read_maps(&level, &Choices::default(), MapTie::Copy).unwrap().0;
    for (name, world) in
        [("all", formats::load_world(&folder.path("maps")).unwrap()), ("one", alone)]
    {
        formats::save_world(&world, &folder.path(&format!("maps/{name}.ron"))).unwrap();
    }
    fs::rename(folder.path("maps"), folder.path("moved")).unwrap();
    for name in ["moved/all.ron", "moved/one.ron"] {
        let world = formats::load_world(&folder.path(name)).unwrap();
        let art = ArtReader::default().read(world[MapId(0)].source().art.as_ref().unwrap(), 1);
        assert_eq!(greys(&art.unwrap()), [25, 115]);
    }
}

#[test]
fn each_ldtk_level_has_its_own_tiles_over_its_background_and_its_fields() {
    let folder = Folder::new();
    let sheet = [[40; 4], [80; 4], [200; 4], [200; 4]].as_flattened().repeat(8);
    folder.write("set.png", png([16, 8], png::ColorType::Grayscale, &sheet));
    let with_tiles = |name, x, tiles| {
        let mut own = level(name, [x, 0, 0], &["01"], &[]);
        own["__bgColor"] = json!("#640000");
        own["fieldInstances"] = json!([{"__identifier": "Area", "__value": "Caves"}, {"__identifier": "Name", "__value": format!("The {name}")}]);
        let ground = &mut own["layerInstances"][1];
        (ground["__tilesetRelPath"], ground["autoLayerTiles"]) = (json!("set.png"), tiles);
        own
    };
    let levels = [
        with_tiles("West", 0, json!([{"px": [0, 0], "src": [0, 0], "f": 1}])),
        with_tiles("East", 9, json!([{"px": [8, 0], "src": [8, 0], "a": 0.2}])),
    ];
    let text = project([Some("wall"), None], &levels).to_string();
    let (world, mut reader) =
        (formats::load_world(&folder.write("game.ldtk", text)).unwrap(), ArtReader::default());
    let top_rows = [0, 1].map(|map| {
        greys(&reader.read(world[MapId(map)].source().art.as_ref().unwrap(), 2).unwrap())[..4]
            .to_vec()
    });
    assert_eq!(top_rows, [[80, 40, 100, 100], [100, 100, 120, 120]]);
    assert_eq!(
        (world[MapId(1)].name(), Vec::from_iter(world.property_names())),
        ("The East", vec!["Area"])
    );
}
