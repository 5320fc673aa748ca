//! Small files in each format.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

pub const MOUSE: &str = "o---o---o\n| G     |\no---o   o\n| S     |\no---o---o\n";
pub const SHEET: &str = "1,1,1,1\n1,b,0,E\n1,0,S,1\n1,1,1,1\n";
pub const RECORDING: &str =
    "tick,id,x,y\n0,0,0.5,1.5\n1,0,1.5,1.5\n1,1,0.5,1.5\n2,0,2.25,1.5\n2,1,1.5,1.5\n";
pub const PEDPY: &str = "# framerate: 25 fps\n# id frame x/m y/m z/m\n1\t0\t2.1\t2.6\t1.7\n1\t1\t2.1\t2.5\t1.7\n2\t1\t1.6\t2.5\t1.8\n";

pub fn tmx(width: u32, height: u32, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"{width}\" height=\"{height}\" tilewidth=\"16\" tileheight=\"16\">\n{body}\n</map>\n"
    )
}

pub fn layer(name: &str, ids: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding=\"csv\">\n{ids}\n</data></layer>")
}

pub fn objects(name: &str, objects: &str) -> String {
    format!("<objectgroup name=\"{name}\">\n{objects}\n</objectgroup>")
}

pub fn zlib(ids: &[u32]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

pub fn village() -> String {
    let tileset = r#"<tileset firstgid="1"><tile id="1"><properties><property name="deep" value="true"/></properties></tile></tileset>"#;
    let things = r#"<object type="warp" x="48" y="0" width="16" height="48"/>
<object name="Spawn" x="0" y="0" width="32" height="48"/>
<object type="Café" x="40" y="24" rotation="30"><polygon points="0,0 4,0 0,4"/></object>"#;
    tmx(
        4,
        3,
        &[
            tileset,
            &layer("Ground", "1,1,1,1,\n1,1,2,1,\n1,1,1,1"),
            &layer("Collision", "1,1,1,1,\n0,0,0,0,\n0,0,1,1"),
            &objects("Things", things),
        ]
        .join("\n"),
    )
}

pub fn infinite(chunks: &[(i32, &[u32; 4])]) -> String {
    let chunks: Vec<_> = chunks
        .iter()
        .map(|(x, ids)| json!({"x": x, "y": -2, "width": 2, "height": 2, "data": zlib(*ids)}))
        .collect();
    let layer = json!({"type": "tilelayer", "name": "Rock", "encoding": "base64", "compression": "zlib", "chunks": chunks});
    let map = json!({"orientation": "orthogonal", "infinite": true, "width": 9, "height": 9, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "group", "name": "Cave", "layers": [layer]}]});
    serde_json::to_string_pretty(&map).unwrap()
}

/// An LDtk level of 8-pixel cells at a cell and a depth. A digit is a value.
pub fn level(name: &str, [x, y, depth]: [i32; 3], rows: &[&str], entities: &[Value]) -> Value {
    let values: Vec<_> = rows.concat().chars().map(|digit| digit.to_digit(10).unwrap()).collect();
    let (width, height) = (rows[0].len(), rows.len());
    let layer = |name, kind, values: &[u32], entities: &[Value]| json!({"__identifier": name, "__type": kind, "__cWid": width, "__cHei": height, "__gridSize": 8, "intGridCsv": values, "entityInstances": entities});
    json!({"identifier": name, "worldX": x * 8, "worldY": y * 8, "worldDepth": depth, "pxWid": width * 8, "pxHei": height * 8,
        "layerInstances": [layer("Things", "Entities", &[], entities), layer("Ground", "IntGrid", &values, &[])]})
}

pub fn entity(kind: &str, id: &str, [x, y]: [i32; 2], target: Option<&str>) -> Value {
    json!({"__identifier": kind, "iid": id, "px": [x * 8 + 4, y * 8 + 8], "__pivot": [0.5, 1], "width": 8, "height": 8,
        "fieldInstances": [{"__value": target.map(|iid| json!({"entityIid": iid}))}]})
}

pub fn project(value_names: [Option<&str>; 2], levels: &[Value]) -> Value {
    let values = [
        json!({"value": 1, "identifier": value_names[0]}),
        json!({"value": 2, "identifier": value_names[1]}),
    ];
    json!({"defaultGridSize": 8, "worldLayout": "Free", "levels": levels, "defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]}})
}

/// A wall splits the hall, so the way from west to east is by teleport through the attic.
pub fn castle() -> String {
    let gate = |id, at, target| entity("Gate", id, at, Some(target));
    let levels = [
        level(
            "West",
            [0, 0, 0],
            &["111", "000", "020", "111"],
            &[gate("a", [0, 1], "b"), entity("Lever", "l", [1, 1], Some("a"))],
        ),
        level("Hall", [3, 0, 0], &["111", "010", "010", "111"], &[]),
        level(
            "East",
            [6, 1, 0],
            &["00", "10"],
            &[gate("d", [1, 1], "c"), entity("Exit", "e", [1, 0], None)],
        ),
        level(
            "Attic",
            [3, 0, 1],
            &["000", "000"],
            &[gate("b", [0, 0], "a"), gate("c", [2, 0], "d")],
        ),
    ];
    serde_json::to_string_pretty(&project([Some("walls"), Some("water")], &levels)).unwrap()
}

pub fn png([width, height]: [u32; 2], colour: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}
