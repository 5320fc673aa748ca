//! Exploring and being guided, in a world small enough to follow by eye.

use std::sync::Arc;

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Change, Edit};
use jamscope_formats::parse_world;
use jamscope_world::GuidanceStatus::*;
use jamscope_world::*;

/// `a` has the rooms 0 1 2 above 3 4 5, and they make a ring; room 6 lies below 3. Room 2 has a
/// portal to `b`. `island` has no portal at all.
const RING: &str = r#######"World(version: 1, maps: [
    (id: "a", explored: true, portals: [(id: "out", at: (5, 1), to: ("b", "in")), (id: "new", at: (1, 5))],
     rooms: [(at: (1, 1), size: (1, 1)), (at: (3, 1), size: (1, 1)), (at: (5, 1), size: (1, 1)),
             (at: (1, 3), size: (1, 1)), (at: (3, 3), size: (1, 1)), (at: (5, 3), size: (1, 1)),
             (at: (1, 5), size: (1, 1))],
     maze: Maze(version: 1, rows: ["######", "#.....", "#.###.", "#.....", "#.####", "#.####"])),
    (id: "b", explored: true, portals: [(id: "in", at: (0, 0), to: ("a", "out"))], maze: Maze(version: 1, rows: ["..."])),
    (id: "island", explored: true, maze: Maze(version: 1, rows: ["..."])),
])"#######;

const TO_B: Order =
    Order::Navigate { to: Destination::Map(MapId(1)), by: Metric::FewestPortals, fog: Fog::On };

fn guided() -> World {
    let mut world = parse_world(RING).unwrap();
    world.order(0, TO_B).unwrap();
    world
}

fn state(world: &World, tick: u32) -> Option<(GuidanceStatus, usize)> {
    world.at(tick, Fog::On).guidance().map(|guidance| (guidance.status, guidance.reached))
}

fn go(world: &mut World, room: u32) -> (GuidanceStatus, usize) {
    world.step(u32::MAX, Step::Room(RoomId(room))).unwrap();
    state(world, u32::MAX).unwrap()
}

#[test]
fn one_room_off_is_silent_two_prompt_and_skipping_ahead_advances() {
    let mut world = guided();
    assert_eq!(
        [3, 4, 5, 2].map(|room| go(&mut world, room)),
        [(Active, 0), (OffRoute, 0), (Active, 0), (Active, 2)]
    );
    world.step(4, Step::Portal(0)).unwrap();
    assert_eq!(state(&world, 5), Some((Arrived, 3)));
    assert_eq!(state(&world, 2), Some((OffRoute, 0)), "the past stays as it was");
}

#[test]
fn recalculating_plots_from_where_the_explorer_is() {
    let mut world = guided();
    _ = [3, 4].map(|room| go(&mut world, room));
    world.order(2, TO_B).unwrap();
    let guidance = world.at(2, Fog::On).guidance().unwrap();
    let rooms: Vec<_> = guidance.route.places().iter().map(|place| place.room.0).collect();
    assert_eq!((guidance.status, rooms), (Active, vec![4, 5, 2, 0]));
}

#[test]
fn paused_guidance_says_nothing_until_it_resumes_and_none_is_left_after_a_stop() {
    let mut world = guided();
    world.order(0, Order::Pause).unwrap();
    assert_eq!([3, 4].map(|room| go(&mut world, room).0), [Paused; 2]);
    world.order(2, Order::Resume).unwrap();
    assert_eq!(state(&world, 2), Some((OffRoute, 0)));
    world.order(2, Order::Stop).unwrap();
    assert_eq!((state(&world, 1), state(&world, 2)), (Some((Paused, 0)), None));
}

#[test]
fn no_route_names_both_ends_and_changes_nothing() {
    let mut world = guided();
    let order = Order::Navigate {
        to: Destination::Map(MapId(2)),
        by: Metric::ShortestWalk,
        fog: Fog::Lifted,
    };
    assert_eq!(
        world.order(0, order).unwrap_err().to_string(),
        "no known way leads from a to island"
    );
    assert_eq!(world.step(0, Step::Room(RoomId(5))), Err(WorldError::NoPassage));
    assert!(world == guided());
}

#[test]
fn the_first_use_of_a_portal_generates_its_map_and_the_fog_returns_before_it() {
    let mut world = guided();
    let new = MapId(0).portal(1);
    assert_eq!(world.at(0, Fog::On).nearest_unused_portal(Metric::ShortestWalk), Some(new));
    _ = [3, 6].map(|room| go(&mut world, room));
    world.step(2, Step::Portal(1)).unwrap();

    let (before, after) = (world.at(2, Fog::On), world.at(3, Fog::On));
    assert_eq!((before.maps().count(), before.link(new)), (3, None));
    assert_eq!((after.maps().count(), after.link(new)), (4, Some(MapId(3).portal(0))));
    assert_eq!(after.last_location(), Some(MapId(0).room(RoomId(6))));
    let entry = after.entry(MapId(3));
    assert_eq!((entry.discovery(), entry.first_visit), (Discovery::JustDiscovered, Some(3)));
    assert_eq!(entry.discovered_rooms as usize, world[after.place()].neighbours().count());

    world.step(0, Step::Room(RoomId(1))).unwrap();
    assert_eq!((world.journey().last_tick(), world.at(1, Fog::On).maps().count()), (1, 3));
}

#[test]
fn a_wall_drawn_in_a_map_sends_its_routes_the_other_way_round() {
    let mut world = guided();
    let mut maze = world[MapId(0)].maze();
    Arc::make_mut(&mut maze).add_edit(Edit::new(0, Change::Wall(Cell::new(4, 1)))).unwrap();
    world.set_maze(MapId(0), maze).unwrap();
    let route = world.at(0, Fog::On).guidance().unwrap().route;
    assert_eq!(
        route.places().iter().map(|place| place.room.0).collect::<Vec<_>>(),
        [0, 3, 4, 5, 2, 0]
    );
}

#[test]
fn renaming_a_maps_maze_renames_the_map() {
    for mut world in [guided(), World::new(3)] {
        let mut maze = world[MapId(0)].maze();
        Arc::make_mut(&mut maze).set_name("Yard");
        world.set_maze(MapId(0), maze).unwrap();
        assert_eq!(world[MapId(0)].name(), "Yard");
    }
}
