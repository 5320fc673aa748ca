use jamscope_assets::{KEEP, WORLDS};
use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::Maze;
use jamscope_formats::{Format, parse_world, save_table, write_world};
use jamscope_world::*;

const VERSION_1: &str = include_str!("../fixtures/world-v1.ron");

#[test]
fn the_version_1_fixture_opens_whole() {
    let world = parse_world(VERSION_1).unwrap();
    let (yard, kiln) = (MapId(0), MapId(1));
    assert_eq!((world.name(), world.seed()), ("Every field", 9));
    assert_eq!(world.bounds(yard), Rect::new(Cell::new(-200, 40), 9, 5));
    assert_eq!(
        (world[yard].floor(), world[yard].biome(), world[yard].rooms().len()),
        (2, Biome::Grove, 2)
    );
    assert_eq!(world[yard.portal(0)].area, Rect::new(Cell::new(8, 1), 1, 3));
    assert_eq!(
        (world[yard.portal(0)].link, world[yard.portal(1)].side),
        (Some(kiln.portal(0)), Side::NorthWest)
    );
    assert_eq!((world[kiln].name(), world[kiln].kind()), ("Ember Kiln", MapKind::Through));
    assert_eq!(
        (world.pins()[0].name.as_str(), world.pins()[0].place),
        ("Well", yard.room(RoomId(1)))
    );
    assert_eq!(world.journey().steps(), [Step::Room(RoomId(1)), Step::Portal(0)]);
    assert_eq!(
        world.journey().orders().map(|(tick, _)| tick).collect::<Vec<_>>(),
        [0, 1, 1, 2, 2, 2]
    );
    assert!(
        world.at(1, Fog::Lifted).guidance().is_some() && world.at(1, Fog::On).guidance().is_none()
    );
    assert!(parse_world(&write_world(&world)).unwrap() == world);
}

/// Saved worlds hold only seeds, so generator 1 must draw these cells for ever.
#[test]
fn a_seed_always_gives_the_same_map() {
    let world = parse_world(VERSION_1).unwrap();
    let cells = Format::MovingAi.write(&Maze::new((*world[MapId(1)].cells()).clone()));
    assert!(cells.lines().eq(include_str!("../fixtures/generated-v1.map").lines()), "\n{cells}");
}

#[test]
fn every_sample_world_opens_and_is_written_back_whole() {
    for sample in WORLDS {
        let world = parse_world(sample.source).unwrap();
        assert_eq!(world.name(), sample.title);
        assert!(parse_world(&write_world(&world)).unwrap() == world);
    }
}

#[test]
fn a_broken_world_is_refused_with_the_entry_and_its_line() {
    for (old, new, expected) in [
        (r#"(id: "map_007""#, r#"(id: "yard""#, "14:9: there is already a map with the id `yard`"),
        (r#"id: "Hatch""#, r#"id: "Gate""#, "map `yard` has two portals called `Gate`"),
        ("NorthWest, at: (1, 1)", "NorthWest, at: (2147483647, 1)", "that is not within its"),
        ("seed: 1234,", "", "map `map_007` needs a `seed` or a `maze`"),
        ("\"#........\"", "\"#...x....\"", "13:"),
        (r#"start: ("yard", 0)"#, r#"start: ("yard", 5)"#, "map `yard` has no room 5"),
        (r#"Portal("Gate"),"#, r#"Portal("Hatch"),"#, "portal `Hatch` of map `yard` leads nowhere"),
        ("    version: 1,\n", "    version: 4, weather: Rain,\n", "newer Jamscope"),
        ("generator: 1", "generator: 2", "come from generator 2"),
        ("floor: 2", "flor: 2", "flor"),
        ("(-200, 40)", "(-2147483648, 40)", "cells from the origin"),
    ] {
        assert_eq!(VERSION_1.matches(old).count(), 1, "{old}");
        let error = parse_world(&VERSION_1.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(
        parse_world("World(version: 1, maps: [])").unwrap_err().cause.contains("1 to 100000 maps")
    );
}

#[test]
fn a_broken_link_is_a_finding_that_names_the_entry_and_is_saved_as_it_was() {
    let whole = parse_world(VERSION_1).unwrap();
    for (old, new, cause) in [
        (
            r#"("map_007", "West Door")"#,
            r#"("nowhere", "West Door")"#,
            "`nowhere`, but there is no such map",
        ),
        (
            r#""West Door")"#,
            r#""Back Door")"#,
            "`Back Door` of map `map_007`, but that map has no such portal",
        ),
        (r#"("map_007", "West Door")"#, r#"("yard", "Gate")"#, "that is the portal itself"),
        (r#"to: ("yard", "Gate")"#, r#"to: ("yard", "Hatch")"#, "does not name this one"),
    ] {
        let mut world = parse_world(&VERSION_1.replace(old, new)).unwrap();
        let check = world.check(world.start()).unwrap();
        let message = &check.of_kind(FindingKind::BrokenLink).next().unwrap().message;
        assert!(
            message.starts_with("portal `Gate` of map `yard`") && message.contains(cause),
            "{message}"
        );
        assert_eq!(world.step(1, Step::Portal(0)), Err(WorldError::BrokenLink));

        // Its journey goes through that link, and is whole again once the file is put right.
        world.set_floor(MapId(0), 3).and(world.set_floor(MapId(0), 2)).unwrap();
        assert!(parse_world(&write_world(&world).replacen(new, old, 1)).unwrap() == whole, "{new}");
    }
}

#[test]
fn giving_a_portal_the_id_that_a_broken_link_names_mends_it() {
    let mut world = parse_world(&VERSION_1.replace(r#""West Door""#, r#""Back Door""#)).unwrap();
    world.rename_portal(MapId(1).portal(0), "Back Door").unwrap();
    assert_eq!(world[MapId(0).portal(0)].link, Some(MapId(1).portal(0)));
}

#[test]
fn no_truncated_world_panics_or_opens() {
    let whole = VERSION_1.trim_end();
    assert!((0..whole.len()).all(|length| parse_world(&whole[..length]).is_err()));
}

#[test]
fn an_attached_maze_is_entered_by_its_portal_and_leads_on() {
    let mut world = parse_world(KEEP.source).unwrap();
    let sally_port = MapId(0).portal(0);
    let maze = std::sync::Arc::new(Format::Text.parse("#####\n#b..E\n#####").unwrap());
    let map = world.attach(sally_port, maze.clone()).unwrap();
    assert_eq!(world[sally_port].link, Some(map.portal(0)));
    assert_eq!((world[map].kind(), world[map].maze()), (MapKind::Through, maze.clone()));
    assert_eq!(world.attach(sally_port, maze), Err(WorldError::AlreadyLinked));
    assert!(parse_world(&write_world(&world)).unwrap() == world);
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_the_csv() {
    let world = parse_world(&VERSION_1.replace(r#""Yard""#, r#""=SUM(A1, \"b\")""#)).unwrap();
    let (atlas, folder) = (world.at(2, Fog::On), tempfile::tempdir().unwrap());
    let path = folder.path().join("maps.csv");
    save_table(atlas, &atlas.table(&TableQuery::default()), &path).unwrap();
    let csv = std::fs::read_to_string(path).unwrap();
    assert_eq!(
        csv.lines().nth(1).unwrap(),
        r#"yard,"'=SUM(A1, ""b"")",grove,through,fully_explored,2,2,2,map_007,,1,"#
    );
}
