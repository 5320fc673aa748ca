//! Meshes as engines save them. Godot 4 made those in `fixtures/meshes/godot`, and Recast `house.bin`. The
//! lengths of paths are those engines' own.

use std::fs;

use base64::prelude::*;
use glam::DVec3;
use jamscope_engine::level::mesh::PlacedMesh;
use jamscope_engine::maze::Maze;
use jamscope_engine::models::navmesh::{ExactPaths, Mesh, PathEnd};
use jamscope_formats as formats;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::Folder;
use super::data::data;
use crate::support::{cleared_at, survey};
use crate::version_1::fixture;

fn open(name: &str) -> Maze {
    formats::load(&fixture("meshes").join(name)).unwrap()
}

pub fn bytes(name: &str) -> Vec<u8> {
    fs::read(fixture("meshes").join(name)).unwrap()
}

/// Its faces, islands, storeys and links.
fn counts(maze: &Maze) -> [usize; 4] {
    let mesh = maze.placed_mesh().unwrap().mesh();
    [mesh.faces().len(), mesh.islands(), mesh.storeys(), maze.links().len()]
}

fn shortest(maze: &Maze, ends: [[f64; 3]; 2]) -> f64 {
    let placed = maze.placed_mesh().unwrap();
    let spots = ends.map(|end| placed.locate(placed.place(end.into())).unwrap());
    let ends = spots.map(|spot| PathEnd::new(spot.at.plan.into(), spot.storey));
    ExactPaths::new(&Mesh::of(maze, 0, 0.3).unwrap()).find(ends).unwrap().length()
        * placed.cell_size()
}

fn corners(placed: &PlacedMesh) -> Vec<Vec<DVec3>> {
    let vertices = Vec::from_iter(placed.mesh().vertices().map(DVec3::from));
    placed
        .mesh()
        .faces()
        .iter()
        .map(|face| face.iter().map(|&corner| vertices[corner as usize]).collect())
        .collect()
}

#[test]
fn a_godot_scene_has_its_regions_where_godot_has_them_and_a_crowd_takes_its_link() {
    let maze = open("godot/level.tscn");
    assert_eq!(counts(&maze), [21, 2, 2, 1]);
    assert_eq!(*maze.mesh_problems(), []);
    let length = shortest(&maze, [[15.3614, 2.3, -4.8317], [32.6934, 5.3, -16.6892]]);
    assert!((length / 27.4177 - 1.0).abs() < 0.02, "{length}");
    assert!(cleared_at(&survey(maze, 3000)).is_some());
}

#[test]
fn a_mesh_is_the_same_in_a_resource_and_in_gltf() {
    assert_eq!(open("godot/yard.res").placed_mesh(), open("godot/roof.tres").placed_mesh());
    let own = corners(open("godot/floors.res").placed_mesh().unwrap());
    let to_scene =
        |at: &DVec3| glam::DQuat::from_rotation_y(0.6) * *at + DVec3::new(30.0, 2.0, -10.0);
    for file in ["godot/model.glb", "godot/model.gltf"] {
        let exported = corners(open(file).placed_mesh().unwrap());
        let is_there = |face: &Vec<DVec3>| {
            exported.iter().any(|other| {
                face.iter().map(to_scene).all(|at| other.iter().any(|it| it.distance(at) < 1e-4))
            })
        };
        assert!(own.len() == 17 && exported.len() == 17 && own.iter().all(is_there), "{file}");
    }
}

#[test]
fn a_moved_binary_resource_is_found_by_its_uid() {
    let folder = Folder::new();
    let mut resource = bytes("godot/yard.res");
    // The uid follows the class, the offset of the import data and the flags.
    resource[55..63].copy_from_slice(&(34i64 * 34 + 25).to_le_bytes());
    folder.write("moved/yard.res", resource);
    folder.write("project.godot", "");
    let scene = "[gd_scene format=3]\n[ext_resource type=\"NavigationMesh\" uid=\"uid://ba0\" path=\"res://old.res\" id=\"1\"]\n\
        [node name=\"A\" type=\"NavigationRegion3D\"]\nnavigation_mesh = ExtResource(\"1\")\n";
    assert_eq!(counts(&formats::load(&folder.write("a.tscn", scene)).unwrap()), [2, 1, 1, 0]);
}

#[test]
fn the_tiles_of_a_detour_set_are_joined_as_detour_joins_them() {
    let maze = open("house.bin");
    assert_eq!(counts(&maze), [110, 1, 3, 1]);
    let length = shortest(&maze, [[-15.966, -11.312, -88.691], [-26.116, -19.645, -79.006]]);
    assert!((0.9..=1.001).contains(&(length / 60.138)), "{length}");
    assert!(!maze.links()[0].two_way);
}

#[test]
fn another_version_or_too_large_a_claim_is_called_what_it_is() {
    let folder = Folder::new();
    for (file, at, word, message) in [
        ("house.bin", 4, 2u32, "a Detour tile set of version 2"),
        ("house.bin", 4, 0x8802, "recast4j's own layout"),
        ("house.bin", 8, u32::MAX, "at most 1048576 can be read"),
        ("house.bin", 52, 8, "a Detour tile of version 8"),
        ("house.bin", 72, u32::MAX, "cut short"),
        ("godot/yard.res", 20, 9, "in binary format 9"),
        ("godot/floors.res", 4, 0, "compressed in mode 0"),
        ("godot/floors.res", 12, u32::MAX, "larger than 256 MiB"),
        ("godot/model.glb", 4, 1, "it is glTF 1"),
    ] {
        let mut changed = bytes(file);
        changed[at..at + 4].copy_from_slice(&word.to_le_bytes());
        folder.assert_refused(file, changed, message);
    }
    folder.assert_refused("a.bin", b"TEST\x01\0\0\0", "a Detour tile cache");
    let unbaked = "[gd_scene format=3]\n[node name=\"Floor\" type=\"NavigationRegion3D\"]\n";
    folder.assert_refused("a.tscn", unbaked, "`Floor` cannot be used: it has no navigation mesh");
}

type Quad = [[f32; 3]; 4];

/// A row of quads that each rise from the one before.
fn ramp(rises: &[f32]) -> Vec<Quad> {
    let height = |index: usize| rises[..index].iter().sum::<f32>();
    let corner = |index: usize, z: f32| [2.0 * index as f32, height(index), z];
    (0..rises.len())
        .map(|at| [corner(at, 0.0), corner(at, 3.0), corner(at + 1, 3.0), corner(at + 1, 0.0)])
        .collect()
}

/// A tile for each quad, with room for `spare` neighbours.
fn tile_set(quads: &[Quad], reference: usize, is_big_endian: bool, spare: u32) -> Vec<u8> {
    let ordered = |bytes: &[u8]| {
        Vec::from_iter(
            (0..bytes.len()).map(|at| bytes[if is_big_endian { bytes.len() - 1 - at } else { at }]),
        )
    };
    let words =
        |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| ordered(&word.to_le_bytes())));
    let mut set =
        [words(&[u32::from_be_bytes(*b"MSET"), 1, quads.len() as u32]), vec![0; 28]].concat();
    for (area, quad) in (0..).zip(quads) {
        let header =
            words(&[u32::from_be_bytes(*b"DNAV"), 7, 0, 0, 0, 0, 1, 4, spare, 0, 0, 0, 0, 0, 1]);
        let halves = [0u16, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 1]
            .map(|half| ordered(&half.to_le_bytes()))
            .concat();
        let vertices =
            words(&Vec::from_iter(quad.as_flattened().iter().map(|value| value.to_bits())));
        let tile = [
            header,
            vec![0; 40],
            vertices,
            vec![0; 4],
            halves,
            vec![4, area],
            vec![0; spare as usize * (8 + reference)],
        ]
        .concat();
        set.extend(
            [vec![1; reference], words(&[tile.len() as u32]), vec![0; reference - 4], tile]
                .concat(),
        );
    }
    set
}

fn binary_resource(quads: &[Quad], is_double: bool) -> Vec<u8> {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let string = |text: &str| [&words(&[text.len() as u32 + 1]), text.as_bytes(), &[0]].concat();
    let real = |&value: &f32| {
        if is_double {
            f64::from(value).to_le_bytes().to_vec()
        } else {
            value.to_le_bytes().to_vec()
        }
    };
    let (class, count) = (string("NavigationMesh"), quads.len() as u32);
    let head = [
        b"RSRC".into(),
        words(&[0, 0, 4, 4, 6]),
        class.clone(),
        words(&[0, 0, 1 + 4 * u32::from(is_double)]),
        vec![0; 52],
    ];
    let tables =
        [words(&[2]), string("vertices"), string("polygons"), words(&[0, 1]), string("local://a")];
    let mut file = [head.concat(), tables.concat()].concat();
    file.extend(
        [words(&[file.len() as u32 + 8, 0]), class, words(&[2, 0, 35, 4 * count])].concat(),
    );
    file.extend(quads.as_flattened().as_flattened().iter().flat_map(real));
    file.extend(words(&[1, 30, count]));
    file.extend(
        (0..count).flat_map(|at| words(&[32, 4, 4 * at, 4 * at + 1, 4 * at + 2, 4 * at + 3])),
    );
    file
}

/// Each quad is a fan, whose positions have `padding` bytes between them.
fn gltf(quads: &[Quad], padding: usize) -> String {
    let position = |at: &[f32; 3]| [at.map(f32::to_le_bytes).concat(), vec![7; padding]].concat();
    let (buffer, stride) =
        (Vec::from_iter(quads.as_flattened().iter().flat_map(position)), 12 + padding);
    let each =
        |make: &dyn Fn(usize) -> serde_json::Value| Vec::from_iter((0..quads.len()).map(make));
    json!({
        "asset": {"version": "2.0"},
        "meshes": [{"name": "NavMesh", "primitives": each(&|at| json!({"attributes": {"POSITION": at}, "mode": 6}))}],
        "accessors": each(&|at| json!({"bufferView": 0, "byteOffset": 4 * at * stride, "componentType": 5126, "count": 4})),
        "bufferViews": [{"buffer": 0, "byteLength": buffer.len(), "byteStride": stride}],
        "buffers": [{"uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&buffer))}],
    })
    .to_string()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(29), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_ramp_is_read_whole_from_every_format(rises in vec(-1.0..1.0f32, 2..12), flags: [bool; 3], spare in 0..4u32) {
        let (quads, folder) = (ramp(&rises), Folder::new());
        let files = [
            ("a.bin", tile_set(&quads, if flags[0] { 8 } else { 4 }, flags[1], spare)),
            ("a.res", binary_resource(&quads, flags[2])),
            ("a.gltf", gltf(&quads, 4 * spare as usize).into()),
        ];
        for (name, bytes) in files {
            let maze = formats::load(&folder.write(name, bytes)).unwrap();
            let mesh = maze.placed_mesh().unwrap().mesh();
            let is_there = |corner: &[f32; 3]| mesh.vertices().any(|at| DVec3::from(at).distance(corner.map(f64::from).into()) < 1e-5);
            prop_assert!(quads.as_flattened().iter().all(is_there), "{}", name);
            prop_assert_eq!((mesh.islands(), mesh.floor_area().round()), (1, 6.0 * quads.len() as f64), "{}", name);
            prop_assert_eq!(mesh.areas().len(), if name == "a.bin" { quads.len() } else { 0 });
        }
    }
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn public_files_have_their_known_counts() {
    // The islands are those of the tile set's own table of neighbours, which Jamscope does not read.
    let dungeon = formats::load(&data("navmesh/detour/dungeon_all_tiles_navmesh.bin")).unwrap();
    assert_eq!(counts(&dungeon)[..2], [143, 5]);
    assert_eq!(
        counts(&formats::load(&data("godot/navigation-3d/navmesh.tscn")).unwrap())[..2],
        [137, 1]
    );
    let flat = formats::load(&data("godot/navigation-4-binary/navigation.tscn")).unwrap();
    assert!(flat.placed_mesh().is_none() && flat.size().area() > 1000);
}
