//! Building a world, and maps that follow their files.

use std::fs;

use jamscope_assets::KEEP;
use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::Choices;
use jamscope_formats as formats;
use jamscope_formats::{Format, MapTie, parse_world, write_world};
use jamscope_world::*;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::arbitrary::config;
use crate::imports::Folder;

fn room(id: &str) -> World {
    World::of_maze(id, Format::Text.parse(".....\n..#..\n..#..").unwrap()).unwrap()
}

/// One of every kind of edit, on whatever the indices pick. Some are refused.
fn edit(
    world: &mut World,
    kind: u8,
    [first, second]: [Index; 2],
    cell: Cell,
) -> Result<(), WorldError> {
    let map = MapId(first.index(world.maps().len()) as u32);
    let portals: Vec<_> = world.maps().flat_map(|(id, _)| world.portals_of(id)).collect();
    let portal = |index: Index| {
        portals.get(index.index(portals.len().max(1))).copied().unwrap_or(map.portal(0))
    };
    match kind {
        0 => world.add_maps(&room("room"), cell).map(drop),
        1 => world.add_maps(&parse_world(KEEP.source).unwrap(), cell).map(drop),
        2 => world.remove_map(map),
        3 => world.move_map(map, cell),
        4 => world.set_floor(map, cell.x * 2),
        5 => world.rename_map(map, "Renamed"),
        6 => world.add_portal(map, cell).map(drop),
        7 => world.move_portal(portal(first), cell),
        8 => world.remove_portal(portal(first)),
        9 => world.rename_portal(portal(first), ["Gate", "East Door", ""][second.index(3)]),
        10 => world.link([first, second].map(portal), PortalDirection::BothWays),
        11 => world.link([first, second].map(portal), PortalDirection::Out),
        12 => world.unlink(portal(first)),
        13 => world.set_start(Start::Map(map)),
        14 => world.add_pin(map.room(RoomId(second.index(3) as u32)), "Pin"),
        _ => world.explore(u32::MAX, 25),
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn after_any_edits_a_world_is_sound_and_opens_as_it_was_saved(
        seed: u64,
        edits in prop::collection::vec((0..17u8, any::<[Index; 2]>(), -60..60, -60..60), 1..25),
    ) {
        let mut world = World::explored(seed, 4).unwrap();
        for (kind, picks, x, y) in edits {
            let before = world.clone();
            if edit(&mut world, kind, picks, Cell::new(x, y)).is_err() {
                prop_assert!(world == before, "edit {kind} failed half way");
            }
            let moved = world.maps().filter(|&(id, map)| {
                before.find(map.key()).is_some_and(|old| before.bounds(old) != world.bounds(id))
            });
            prop_assert!(moved.count() <= usize::from(kind == 3), "edit {kind} moved other maps");
            for portal in world.maps().flat_map(|(id, _)| world.portals_of(id)) {
                let Some(link) = world[portal].link else { continue };
                prop_assert_eq!((world[link].link, world[link].direction), (Some(portal), world[portal].direction.opposite()));
            }
            prop_assert!(parse_world(&write_world(&world)).unwrap() == world, "after edit {kind}");
        }
    }

    #[test]
    fn a_generated_map_keeps_its_cells_rooms_and_links_when_it_gets_a_portal(seed: u64) {
        let mut world = World::explored(seed, 5).unwrap();
        world.explore(0, 40).unwrap();
        let (before, map) = (world.clone(), MapId(0));
        let portal = world.add_portal(map, Cell::new(-5, 1000)).unwrap();
        prop_assert!(world[map].cells() == before[map].cells() && !world[portal].is_in_wall);
        prop_assert_eq!(&world[map].portals()[..portal.index as usize], before[map].portals());
        prop_assert_eq!(world.journey(), before.journey());
    }
}

#[test]
fn removing_a_map_keeps_the_pins_and_the_journey_that_do_not_need_it() {
    let mut world = parse_world(KEEP.source).unwrap();
    let [hall, tower, cellars] = ["hall", "tower", "cellars"].map(|key| world.find(key).unwrap());
    world.add_pin(cellars.room(RoomId(1)), "Wine").unwrap();
    world.add_pin(tower.room(RoomId(0)), "Bell").unwrap();
    for map in [cellars, hall, tower] {
        let atlas = world.at(u32::MAX, Fog::Lifted);
        let route =
            atlas.route(atlas.place(), Destination::Map(map), Metric::FewestPortals).unwrap();
        world.walk(u32::MAX, &route).unwrap();
    }
    let last = world.journey().last_tick();
    world.remove_map(tower).unwrap();

    let pins = world.pins().iter().map(|pin| (&*pin.name, world[pin.place.map].key()));
    assert_eq!(Vec::from_iter(pins), [("Kitchens", "hall"), ("Wine", "cellars")]);
    assert_eq!((world.journey().last_tick(), world.journey().place(last).map), (last - 1, hall));
    let check = world.check(world.start()).unwrap();
    assert_eq!(
        check.findings_of(hall)[0].message,
        "portal `Tower Stair` of map `hall` leads nowhere"
    );
}

#[test]
fn added_maps_get_free_ground_and_ids_and_only_maps_of_one_floor_overlap() {
    let mut world = room("a");
    let second = world.add_maps(&room("a"), Cell::new(0, 0)).unwrap();
    assert_eq!((world[second].key(), world.overlapping(second)), ("a-2", vec![]));
    world.move_map(second, Cell::new(5, 0)).unwrap();
    assert_eq!(world.overlapping(second), []);
    world.move_map(second, Cell::new(4, 2)).unwrap();
    assert_eq!(world.overlapping(second), [MapId(0)]);
    world.set_floor(second, 1).unwrap();
    assert_eq!(world.overlapping(second), []);
    assert!(
        world.move_map(second, Cell::new(i32::MAX, 0)).is_err()
            && world.set_floor(second, 101).is_err()
    );
}

fn linked_to(path: &std::path::Path) -> World {
    formats::read_maps(path, &Choices::default(), MapTie::Link).unwrap().0
}

#[test]
fn a_linked_map_follows_its_file_wherever_the_two_are_moved_and_a_copy_does_not() {
    let folder = Folder::new();
    let level = folder.write("game/levels/yard.txt", ".....");
    let mut world = linked_to(&level);
    world
        .add_maps(
            &formats::read_maps(&level, &Choices::default(), MapTie::Copy).unwrap().0,
            Cell::new(0, 0),
        )
        .unwrap();
    let portal = world.add_portal(MapId(0), Cell::new(2, 0)).unwrap();
    formats::save_world(&world, &folder.path("game/world.ron")).unwrap();
    fs::rename(folder.path("game"), folder.path("moved")).unwrap();

    let level = folder.write("moved/levels/yard.txt", "..#....");
    let mut world = formats::load_world(&folder.path("moved/world.ron")).unwrap();
    assert_eq!([0, 1].map(|map| world[MapId(map)].size().width()), [7, 5]);
    assert!(world[portal].is_in_wall);
    assert_eq!(
        formats::linked_files(&folder.path("moved/world.ron")),
        [level.canonicalize().unwrap()]
    );

    let maze = world[MapId(1)].maze();
    assert!(matches!(
        world.set_maze(MapId(0), maze.clone()),
        Err(WorldError::FollowsSource { .. })
    ));
    world.make_copy(MapId(0)).unwrap();
    assert_eq!(world.set_maze(MapId(0), maze), Ok(()));
}

#[test]
fn a_source_that_is_gone_or_will_not_do_is_a_finding_and_loses_nothing() {
    let folder = Folder::new();
    let (level, file) = (folder.write("yard.txt", "....."), folder.path("world.ron"));
    let mut world = linked_to(&level);
    world.add_portal(MapId(0), Cell::new(4, 0)).unwrap();
    formats::save_world(&world, &file).unwrap();
    let saved = fs::read_to_string(&file).unwrap();

    for (text, cause) in
        [(None, "cannot read"), (Some(".."), "not within its"), (Some(&*saved), "is a world")]
    {
        text.map_or_else(|| fs::remove_file(&level), |text| fs::write(&level, text)).unwrap();
        let world = formats::load_world(&file).unwrap();
        let check = world.check(world.start()).unwrap();
        let message = &check.of_kind(FindingKind::BrokenSource).next().unwrap().message;
        assert!(
            ["map `yard`", "yard.txt", cause].iter().all(|part| message.contains(part)),
            "{message}"
        );
        formats::save_world(&world, &file).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    }
}

#[test]
fn each_level_of_a_linked_project_follows_its_own_part_of_the_file() {
    let (folder, text) = (Folder::new(), include_str!("../../docs/examples/game.ldtk"));
    let project = folder.write("game.ldtk", text);
    let mut world = linked_to(&project);
    assert!(world.maps().len() > 1);
    assert_eq!(world.follow_sources(&formats::read_sources(&world)), []);
    assert!(world == linked_to(&project));

    folder.write("game.ldtk", text.replacen("1,1,1", "1,0,1", 1));
    assert_eq!(world.follow_sources(&formats::read_sources(&world)), [MapId(0)]);
}

#[test]
fn the_version_2_fixture_of_a_built_world_opens_whole() {
    let text = include_str!("../fixtures/built-v2.ron");
    let world = parse_world(text).unwrap();
    let (yard, hall) = (MapId(0), MapId(1));
    assert_eq!((world.start(), world.journey().place(0)), (Start::Map(hall), hall.room(RoomId(1))));
    let source = world[yard].source_file().unwrap();
    assert_eq!(
        (source.path.to_str(), source.choices.level.as_deref()),
        (Some("levels/game.ldtk"), Some("Yard"))
    );
    assert_eq!(world.bounds(hall), Rect::new(Cell::new(20, 0), 5, 1));
    let check = world.check(world.start()).unwrap();
    let kinds = check.findings().iter().map(|finding| finding.kind.name());
    assert_eq!(
        Vec::from_iter(kinds),
        ["trap", "broken_link", "portal_in_wall", "portal_to_nowhere", "parted_portals"]
    );
    assert!(parse_world(&write_world(&world)).unwrap() == world);
    assert!(write_world(&world).contains("Portal(\"Stair\"),\n        Room(3), Stop,"));
}
