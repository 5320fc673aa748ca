//! Other people's levels and a measured crowd, which are not in this repository.

use std::path::{Path, PathBuf};

use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::maze::{Gauge, Maze, Tile};
use jamscope_engine::recording::Columns;
use jamscope_engine::run::{Run, Survey};
use jamscope_engine::sim::Simulation;
use jamscope_formats as formats;
use jamscope_formats::{Content, FileError};
use jamscope_world::{Destination, Fog, Metric};

use super::{portal_names, rows, walls};

pub fn data(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("JAMSCOPE_DATA").unwrap()).join(path)
}

fn maze(path: &str, sources: &[&str]) -> Maze {
    let Content::Maze(maze) = formats::open_with(&data(path), &walls(sources)).unwrap().content
    else {
        panic!("{path}")
    };
    *maze
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn every_level_opens_or_offers_candidates_that_do_or_is_hexagonal() {
    let mut levels =
        ["tiled", "ldtk"].map(|folder| formats::levels_in(&data(folder)).unwrap()).concat();
    levels.retain(|path| !path.ends_with("LICENSE.map"));
    assert_eq!(levels.len(), 34);
    for path in levels {
        match formats::open(&path) {
            Ok(_) => {}
            Err(FileError::UnclearWalls { offer, .. }) if offer.walls.len() > 1 => {
                offer.walls.iter().for_each(|candidate| {
                    _ = formats::open_with(&path, &walls(&[&candidate.source.to_string()])).unwrap()
                });
            }
            Err(other) => assert!(other.to_string().contains("it is a hexagonal map"), "{other}"),
        }
    }
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn wall_counts_are_those_of_the_files() {
    for (path, expected) in [
        ("tiled/themanaworld/maps/009-1.tmx", (7377, "117 x 75")),
        ("tiled/rs-tiled/tiled_xml.tmx", (70, "100 x 100")),
        ("tiled/pytiled_parser/layer_tests/infinite_map_b64/map.json", (48, "16 x 16")),
        ("tiled/workadventure/office.tmj", (285, "31 x 21")),
    ] {
        let maze = maze(path, &[]);
        let count = maze.tiles().rows().flatten().filter(|&&tile| tile == Tile::Wall).count();
        assert_eq!((count, maze.size().to_string().as_str()), expected);
    }
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn the_encodings_of_one_map_agree() {
    let agree = |paths: Vec<String>| {
        let all: Vec<_> = paths.iter().map(|path| rows(&maze(path, &["Tile Layer 1"]))).collect();
        assert!(
            all[0].concat().contains('#') && all.iter().all(|other| *other == all[0]),
            "{paths:?}"
        );
    };
    agree(
        ["csv", "base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"]
            .map(|encoding| format!("tiled/rs-tiled/tiled_{encoding}.tmx"))
            .into(),
    );
    let layers = |name: &str| format!("tiled/pytiled_parser/layer_tests/{name}");
    agree(
        [
            "all_layer_types/map.tmx",
            "all_layer_types/map.json",
            "b64/map.json",
            "b64_gzip/map.json",
            "b64_zlib/map.json",
            "b64_zstd/map.json",
        ]
        .map(layers)
        .into(),
    );
    agree(["infinite_map/map.tmx", "infinite_map/map.json"].map(layers).into());
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn gridvania_is_a_world_of_21_maps_on_two_floors() {
    let world = formats::load_world(&data("ldtk/WorldMap_GridVania_layout.ldtk")).unwrap();
    assert_eq!((world.maps().len(), world.floors()), (21, (0, 1)));
    for (_, map) in world.maps() {
        let sealed = jamscope_engine::diagnosis::sealed_spawners(&map.maze());
        assert!(sealed.is_empty(), "{}: {sealed:?}", map.name());
    }
    assert_eq!(portal_names(&world, "Shop"), ["Teleport to Shop_entrance"]);
    let [from, to] = ["Entrance", "Exit"].map(|key| world.find(key).unwrap());
    assert!(
        world
            .at(0, Fog::On)
            .route_from_map(from, Destination::Map(to), Metric::FewestPortals)
            .is_ok()
    );
}

#[test]
#[ignore = "needs the public data: run scripts/test-data"]
fn the_measured_crowd_flows_at_its_published_rate_and_has_one_queue_at_the_gap() {
    let path = data("pedestrian/040_c_56_h-.txt");
    let at_scale = |scale| {
        let (mut recorded, _) = formats::load_recording(&path, &Columns::default()).unwrap();
        recorded.placement.scale = scale;
        recorded.fit_offset();
        Maze::around(recorded).unwrap()
    };
    for mut maze in [formats::load(&path).unwrap(), at_scale(1.0), at_scale(4.0)] {
        let placement = maze.recording().unwrap().placement;
        maze.annotations_mut()
            .add_gauge(Gauge::Line(
                [[-3.0, 0.0], [3.0, 0.0]].map(|point| placement.to_cells(point)),
            ))
            .unwrap();
        let (mut survey, mut crossings) = (Survey::new(Run::new(maze).unwrap()), Vec::new());
        while !survey.is_over() {
            let reading = survey.readings().next().unwrap();
            crossings.extend((0..reading.agents + reading.back).map(|_| survey.tick()));
            survey.advance();
        }
        let seconds = f64::from(
            (crossings[crossings.len() - 1] - crossings[0])
                * survey.run().maze().settings().tick_ms(),
        ) / 1000.0;
        assert_eq!((crossings.len(), format!("{:.2}", 74.0 / seconds)), (75, "1.15".into()));
        let jams = survey.jams();
        assert_eq!(
            jams.iter().map(|jam| jam.kind).collect::<Vec<_>>(),
            [JamKind::Queue],
            "{jams:?}"
        );
        let [x, y] = placement.to_units(jams[0].cell.centre().to_array().map(f64::from));
        assert!(x.abs() <= 0.5 && y.abs() <= 0.5, "{x}, {y}");
    }
}
