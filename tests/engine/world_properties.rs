//! What must hold in every world.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use jamscope_engine::run::Outcome;
use jamscope_formats::{parse_world, write_world};
use jamscope_world::*;
use proptest::prelude::*;

use crate::arbitrary::config;
use crate::support::survey;

/// Some maps explored beforehand, and a journey into new ones.
fn world() -> impl Strategy<Value = World> {
    (any::<u64>(), 1..25usize, 0..300u32).prop_map(|(seed, maps, ticks)| {
        let mut world = World::explored(seed, maps).unwrap();
        world.explore(0, ticks).unwrap();
        world
    })
}

fn places(world: &World) -> impl Iterator<Item = RoomPlace> {
    world.maps().flat_map(|(id, map)| map.rooms_with_ids().map(move |(room, _)| id.room(room)))
}

/// The portals and cells of the best way to each room, by relaxing every door until none improves.
fn relaxed_costs(world: &World, from: RoomPlace, metric: Metric) -> BTreeMap<RoomPlace, [u64; 2]> {
    let order = |[portals, cells]: [u64; 2]| {
        if metric == Metric::FewestPortals { [portals, cells] } else { [cells, portals] }
    };
    let mut costs = BTreeMap::from([(from, [0, 0])]);
    loop {
        let before = costs.clone();
        for (&place, &[portals, cells]) in &before {
            for out in &world[place].passages {
                let (next, back, crossed) = match out.step {
                    Step::Room(room) => (place.map.room(room), Step::Room(place.room), 0),
                    Step::Portal(index) => match world[place.map.portal(index)].link {
                        Some(link) => (world.place_of(link), Step::Portal(link.index), 1),
                        None => continue,
                    },
                };
                let walked = out.length() + world[next].passage(back).unwrap().length();
                let cost = [portals + crossed, cells + u64::from(walked)];
                costs
                    .entry(next)
                    .and_modify(|old| *old = std::cmp::min_by_key(*old, cost, |&cost| order(cost)))
                    .or_insert(cost);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

/// Portals from one map to each other, with no thought of rooms.
fn hops(world: &World, from: MapId) -> BTreeMap<MapId, usize> {
    let (mut hops, mut queue) = (BTreeMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(map) = queue.pop_front() {
        let count = hops[&map] + 1;
        for link in world[map].portals().iter().filter_map(|portal| portal.link) {
            hops.entry(link.map).or_insert_with(|| {
                queue.push_back(link.map);
                count
            });
        }
    }
    hops
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn routes_between_rooms_are_as_short_as_an_independent_search_finds(world in world()) {
        let atlas = world.at(u32::MAX, Fog::Lifted);
        for metric in [Metric::FewestPortals, Metric::ShortestWalk] {
            let costs = relaxed_costs(&world, atlas.place(), metric);
            prop_assert_eq!(costs.len(), places(&world).count());
            for (&to, &cost) in costs.iter().step_by(7) {
                let route = atlas.route(atlas.place(), Destination::Room(to), metric).unwrap();
                prop_assert_eq!([route.crossings().len() as u64, route.length()], cost);
                let mut walked = world.clone();
                walked.walk(atlas.tick(), &route).unwrap();
                prop_assert_eq!(walked.journey().place(u32::MAX), to);
            }
        }
    }

    #[test]
    fn routes_between_maps_take_the_fewest_portals(seed: u64, count in 1..120usize) {
        let world = World::explored(seed, count).unwrap();
        let from = MapId(seed as u32 % count as u32);
        let hops = hops(&world, from);
        prop_assert_eq!(hops.len(), count);
        for (to, hops) in hops {
            let route = world.at(0, Fog::On).route_from_map(from, Destination::Map(to), Metric::FewestPortals);
            prop_assert_eq!(route.unwrap().crossings().len(), hops);
        }
    }

    #[test]
    fn maps_never_overlap_linked_ones_lie_close_and_none_moves_as_the_world_grows(world in world()) {
        let mut grown = world.clone();
        grown.explore(u32::MAX, 500).unwrap();
        prop_assert!(grown.maps().len() > world.maps().len());
        prop_assert!(world.maps().all(|(id, _)| world.bounds(id) == grown.bounds(id)));
        for (id, map) in grown.maps() {
            let bounds = grown.bounds(id);
            prop_assert!(grown.maps().all(|(other, _)| other == id || !grown.bounds(other).overlaps(bounds)));
            prop_assert!((1..=5).contains(&map.portals().len()));
            for portal in grown.portals_of(id) {
                let Some(link) = grown[portal].link else { continue };
                prop_assert_eq!(grown[link].link, Some(portal));
                prop_assert!(grown.bounds(link.map).middle().steps_to(bounds.middle()) < 240);
            }
        }
    }

    #[test]
    fn nothing_unexplored_leaks_into_the_table_or_a_route(seed: u64, tick in 0..200u32) {
        let mut world = World::new(seed);
        world.explore(0, 400).unwrap();
        let journey = world.journey();
        let entered: BTreeSet<_> = (0..=tick).map(|tick| journey.place(tick)).collect();
        let moves: BTreeSet<_> = (0..tick).map(|tick| [tick, tick + 1].map(|tick| journey.place(tick).map)).collect();
        let was_crossed = |a, b| moves.contains(&[a, b]) || moves.contains(&[b, a]);

        let atlas = world.at(tick, Fog::On);
        let table = atlas.table(&TableQuery::default());
        let listed: BTreeSet<_> = table.iter().map(|entry| entry.map).collect();
        prop_assert_eq!(&listed, &entered.iter().map(|place| place.map).collect());
        for entry in table {
            prop_assert_eq!(entry.explored_rooms as usize, entered.iter().filter(|place| place.map == entry.map).count());
            prop_assert!(atlas.connections(entry.map).into_iter().all(|other| was_crossed(entry.map, other)));
        }
        for to in places(&world) {
            let is_seen = world[to].neighbours().any(|room| entered.contains(&to.map.room(room)));
            match atlas.route(atlas.place(), Destination::Room(to), Metric::ShortestWalk) {
                Ok(route) => {
                    prop_assert!(is_seen || entered.contains(&to));
                    prop_assert!(route.places().iter().all(|place| *place == to || entered.contains(place)));
                    prop_assert!(route.crossings().iter().all(|crossing| was_crossed(crossing.portal.map, crossing.next_map)));
                }
                Err(error) => prop_assert!(error == WorldError::Unexplored && !is_seen && !entered.contains(&to)),
            }
        }
    }

    #[test]
    fn a_saved_world_opens_the_same_and_grows_the_same(mut world in world()) {
        let mut reopened = parse_world(&write_world(&world)).unwrap();
        prop_assert!(reopened == world);
        for copy in [&mut world, &mut reopened] {
            copy.explore(u32::MAX, 100).unwrap();
        }
        prop_assert!(reopened == world);
    }

    #[test]
    fn an_edit_that_moves_no_wall_keeps_every_room_door_and_step(world in world()) {
        let (mut edited, id) = (world.clone(), world.journey().place(u32::MAX).map);
        let mut maze = world[id].maze();
        Arc::make_mut(&mut maze).settings_mut().seed = 99;
        edited.set_maze(id, Arc::clone(&maze)).unwrap();

        let doors = |map: &Map| -> Vec<BTreeSet<_>> {
            map.rooms().iter().map(|room| room.passages.iter().map(|passage| passage.step).collect()).collect()
        };
        prop_assert_eq!(doors(&edited[id]), doors(&world[id]));
        prop_assert_eq!(edited.journey(), world.journey());
        prop_assert!(parse_world(&write_world(&edited)).unwrap()[id].maze() == maze);
        edited.set_maze(id, world[id].maze()).unwrap();
        prop_assert!(edited == world);
    }

    #[test]
    fn a_crowd_crosses_every_generated_map(seed: u64) {
        for (_, map) in World::explored(seed, 3).unwrap().maps() {
            let survey = survey((*map.maze()).clone(), 2000);
            prop_assert!(matches!(survey.outcome(), Some(Outcome::Cleared(_))));
            prop_assert_eq!(survey.run().frame().tally.exited, 120);
        }
    }
}

#[test]
fn a_generated_world_has_loops_and_every_kind_of_map_and_biome() {
    let world = World::explored(1, 300).unwrap();
    let maps = || world.maps().map(|(_, map)| map);
    let ends = maps().flat_map(|map| map.portals()).filter(|portal| portal.link.is_some());
    assert!(ends.count() / 2 > 330, "a tree would have 299 links");
    assert_eq!(maps().map(|map| map.kind()).collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(maps().map(|map| map.biome()).collect::<BTreeSet<_>>().len(), Biome::ALL.len());
    assert_eq!(maps().map(|map| map.name()).collect::<BTreeSet<_>>().len(), 300);
}
