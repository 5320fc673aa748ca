//! Writes Godot scenes as each version of the editor does.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Version {
    Map3,
    Map4,
    Layer4,
}

pub const VERSIONS: [Version; 3] = [Version::Map3, Version::Map4, Version::Layer4];
pub const YARD: &str = include_str!("../../../docs/examples/yard.tscn");

pub const CRATE: &str = r#"[gd_scene format=3]
[sub_resource type="RectangleShape2D" id="1"]
size = Vector2(16, 16)
[node name="Crate" type="StaticBody2D"]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("1")
"#;

/// Nodes to follow those of [`tiled`].
pub const FURNITURE: &str = r#"
[node name="Crate" parent="." instance=ExtResource("9")]
position = Vector2(8, 56)
rotation = 1.5708
[node name="Exit" type="Marker2D" parent="." groups=["way out"]]
position = Vector2(24, 40)
"#;

const TILES_3: &str = r#"[gd_scene load_steps=3 format=2]
[ext_resource path="res://crate.tscn" type="PackedScene" id=9]
[sub_resource type="RectangleShape2D" id=1]
extents = Vector2( 8, 8 )
[sub_resource type="NavigationPolygon" id=3]
vertices = PoolVector2Array( 0, 0, 16, 0, 16, 16, 0, 16 )
polygons = [ PoolIntArray( 0, 1, 2, 3 ) ]
[sub_resource type="TileSet" id=2]
0/name = "grass"
0/region = Rect2( 0, 0, 16, 16 )
0/shapes = [  ]
1/name = "stone"
1/region = Rect2( 16, 0, 16, 16 )
1/shapes = [ {
"autotile_coord": Vector2( 0, 0 ),
"one_way": false,
"shape": SubResource( 1 ),
"shape_transform": Transform2D( 1, 0, 0, 1, 8, 8 )
} ]
2/name = "road"
2/region = Rect2( 32, 0, 16, 16 )
2/navigation = SubResource( 3 )
[node name="Level" type="Node2D"]
[node name="Map" type="TileMap" parent="."]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
format = 1
"#;

const TILES_4: &str = r#"[gd_scene load_steps=3 format=4 uid="uid://b1"]
[ext_resource type="PackedScene" path="res://crate.tscn" id="9"]
[sub_resource type="NavigationPolygon" id="road"]
vertices = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
2:0/0 = 0
2:0/0/navigation_layer_0/polygon = SubResource("road")
2:0/0/custom_data_0 = true
[sub_resource type="TileSet" id="set"]
physics_layer_0/collision_layer = 1
navigation_layer_0/layers = 1
custom_data_layer_0/name = "paved"
custom_data_layer_0/type = 1
sources/0 = SubResource("atlas")
[node name="Level" type="Node2D"]
[node name="Map" type="TileMap" parent="."]
tile_set = SubResource("set")
"#;

/// A scene of 16-pixel tiles that ends with its map, `Map`. A `.` is a plain tile, a `#` has
/// physics, a `=` has navigation, and a space is no tile.
pub fn tiled(version: Version, [left, top]: [i16; 2], rows: &[impl AsRef<str>]) -> String {
    let mut bytes = Vec::new();
    for (y, row) in (top..).zip(rows) {
        for (x, letter) in (left..).zip(row.as_ref().chars()) {
            let Some(tile) = ".#=".find(letter).map(|tile| tile as i16) else { continue };
            let halves = if version == Version::Map3 {
                [x, y, tile, 0, 0, 0]
            } else {
                [x, y, 0, tile, 0, 0]
            };
            bytes.extend(halves.into_iter().flat_map(i16::to_le_bytes));
        }
    }
    let words = || {
        let words = bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word).to_string());
        words.collect::<Vec<_>>().join(", ")
    };
    match version {
        Version::Map3 => format!("{TILES_3}tile_data = PoolIntArray( {} )\n", words()),
        Version::Map4 => {
            format!("{TILES_4}format = 2\nlayer_0/tile_data = PackedInt32Array({})\n", words())
        }
        Version::Layer4 => {
            let (head, data) = (
                TILES_4.replace("\"TileMap\"", "\"TileMapLayer\""),
                STANDARD.encode([&[0, 0], &bytes[..]].concat()),
            );
            format!("{head}tile_map_data = PackedByteArray(\"{data}\")\n")
        }
    }
}
