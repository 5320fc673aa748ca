//! Checking a world, against a walker who goes cell by cell.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jamscope_engine::geometry::{Cell, Direction};
use jamscope_formats::parse_world;
use jamscope_world::FindingKind::*;
use jamscope_world::*;
use proptest::prelude::*;

use crate::arbitrary::config;

/// A map's number and a column, at each end, and whether it leads both ways.
type Link = ([(usize, usize); 2], bool);

/// Maps of one row each, called `m0`, `m1` and so on.
fn world_of(rows: &[impl AsRef<str>], links: &[Link]) -> World {
    let mut portals = vec![String::new(); rows.len()];
    for (number, &(ends, is_two_way)) in links.iter().enumerate() {
        for (side, (map, x)) in ends.into_iter().enumerate() {
            let direction = if is_two_way { "BothWays" } else { ["Out", "In"][side] };
            let to = format!(r#"("m{}", "{number}.{}")"#, ends[1 - side].0, 1 - side);
            portals[map] += &format!(
                r#"(id: "{number}.{side}", at: ({x}, 0), to: {to}, direction: {direction}),"#
            );
        }
    }
    let map = |(number, (row, portals)): (usize, (&str, String))| {
        let maze = format!("Maze(version: 1, rows: [{row:?}])");
        format!(
            r#"(id: "m{number}", position: ({}, 0), portals: [{portals}], maze: {maze}),"#,
            number * 20
        )
    };
    let maps: String = rows.iter().map(AsRef::as_ref).zip(portals).enumerate().map(map).collect();
    parse_world(&format!("World(version: 2, maps: [{maps}])")).unwrap()
}

/// Up to three parts a map, and now and then a portal in a wall.
fn tangle() -> impl Strategy<Value = World> {
    let row = prop::sample::select(vec![".....", ".....", "..#..", ".#.#."]);
    prop::collection::vec(row, 2..12).prop_flat_map(|rows| {
        let end = (0..rows.len(), prop::sample::select(vec![0, 0, 0, 4, 4, 4, 2, 1]));
        let link = ([end.clone(), end], prop::bool::weighted(0.6));
        prop::collection::vec(link, rows.len()..3 * rows.len())
            .prop_map(move |links| world_of(&rows, &links))
    })
}

type Spot = (MapId, Cell);

#[derive(Clone, Copy)]
struct Walker<'a> {
    world: &'a World,
    without: Option<MapId>,
    closed: Option<PortalId>,
}

impl<'a> Walker<'a> {
    fn new(world: &'a World) -> Self {
        Self { world, without: None, closed: None }
    }

    fn is_floor(self, (map, cell): Spot) -> bool {
        Some(map) != self.without && self.world[map].cells().is_floor(cell)
    }

    fn floor_of(self, map: MapId) -> Vec<Spot> {
        self.world[map]
            .size()
            .cells()
            .map(|cell| (map, cell))
            .filter(|&spot| self.is_floor(spot))
            .collect()
    }

    /// The fewest portals to each cell.
    fn walk(self, from: &[Spot]) -> BTreeMap<Spot, u32> {
        let (mut seen, mut ahead) =
            (BTreeMap::new(), VecDeque::from_iter(from.iter().map(|&spot| (spot, 0))));
        while let Some((spot @ (map, cell), portals)) = ahead.pop_front() {
            if seen.contains_key(&spot) || !self.is_floor(spot) {
                continue;
            }
            seen.insert(spot, portals);
            Direction::ALL
                .into_iter()
                .for_each(|way| ahead.push_front(((map, cell.neighbour(way)), portals)));
            for id in self.world.portals_of(map) {
                let (portal, link) = (&self.world[id], self.world[id].link.unwrap());
                if portal.area.min == cell
                    && portal.leads_out()
                    && ![id, link].map(Some).contains(&self.closed)
                {
                    ahead.push_back(((link.map, self.world[link].area.min), portals + 1));
                }
            }
        }
        seen
    }

    fn distances(self, from: &[Spot]) -> BTreeMap<MapId, u32> {
        let mut farthest_first = Vec::from_iter(self.walk(from));
        farthest_first.sort_by_key(|&(_, portals)| std::cmp::Reverse(portals));
        let mut distances = BTreeMap::new();
        farthest_first
            .into_iter()
            .for_each(|((map, _), portals)| _ = distances.insert(map, portals));
        distances
    }

    fn traps(self, start: &[Spot]) -> BTreeSet<MapId> {
        let is_stuck = |&spot: &Spot| !self.walk(&[spot]).keys().any(|other| start.contains(other));
        self.walk(start).into_keys().filter(is_stuck).map(|(map, _)| map).collect()
    }
}

fn found(check: &Check, kind: FindingKind) -> BTreeSet<MapId> {
    check.of_kind(kind).map(|finding| finding.map).collect()
}

fn ids(world: &World) -> impl Iterator<Item = MapId> {
    world.maps().map(|(id, _)| id)
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_check_finds_what_a_walker_does(world in tangle(), is_one_room: bool) {
        let (walker, first) = (Walker::new(&world), MapId(0));
        let (start, spots) = if is_one_room {
            (Start::Room(RoomPlace::default()), vec![(first, world[RoomPlace::default()].anchor)])
        } else {
            (Start::Map(first), walker.floor_of(first))
        };
        let (check, reached) = (world.check(start).unwrap(), walker.distances(&spots));
        prop_assert_eq!(found(&check, Unreachable), ids(&world).filter(|map| !reached.contains_key(map)).collect());
        prop_assert_eq!(found(&check, Trap), walker.traps(&spots));

        let is_needed = |&map: &MapId| {
            map != first && Walker { without: Some(map), ..walker }.distances(&spots).len() + 1 < reached.len()
        };
        prop_assert_eq!(found(&check, Chokepoint), ids(&world).filter(is_needed).collect());
    }

    #[test]
    fn a_route_is_the_shortest_that_can_be_walked(world in tangle()) {
        let walker = Walker::new(&world);
        for from in ids(&world) {
            let distances = walker.distances(&walker.floor_of(from));
            for to in ids(&world) {
                let route = world.at(0, Fog::Lifted).route_from_map(from, Destination::Map(to), Metric::FewestPortals);
                prop_assert_eq!(route.ok().map(|route| route.crossings().len() as u32), distances.get(&to).copied());
            }
        }
    }

    #[test]
    fn closing_a_portal_changes_what_it_does_for_a_walker(world in tangle(), pick: prop::sample::Index) {
        let portal = *pick.get(&Vec::from_iter(ids(&world).flat_map(|map| world.portals_of(map))));
        let walkers = [None, Some(portal)].map(|closed| Walker { closed, ..Walker::new(&world) });
        let (first, far) = (MapId(0), world[portal].link.unwrap().map);
        let from = |map| walkers.map(|walker| walker.distances(&walker.floor_of(map)));
        let closure = world.closure(Start::Map(first), &[portal]).unwrap();

        let [before, after] = from(first);
        prop_assert_eq!(closure.cut_off, Vec::from_iter(before.into_keys().filter(|map| !after.contains_key(map))));
        let [before, after] = walkers.map(|walker| walker.traps(&walker.floor_of(first)));
        prop_assert_eq!(closure.trapped, Vec::from_iter(&after - &before));

        let asked = ids(&world).flat_map(|map| [(first, map), (map, first)]).chain([(portal.map, far), (far, portal.map)]);
        let grown = |(source, to)| {
            let [before, after] = from(source).map(|distances| distances.get(&to).copied());
            Some((source, to, before?, after?)).filter(|_| after > before)
        };
        let listed = closure.longer_routes.iter().map(|route| (route.from, route.to, route.before, route.after));
        prop_assert_eq!(BTreeSet::from_iter(listed), asked.filter_map(grown).collect());
    }

    #[test]
    fn the_portals_counts_add_up_to_the_lengths_of_all_routes(world in tangle()) {
        let (walker, traffic) = (Walker::new(&world), world.traffic(|| true).unwrap());
        let lengths = ids(&world).flat_map(|map| walker.distances(&walker.floor_of(map)).into_values());
        let lengths: Vec<_> = lengths.filter(|&portals| portals > 0).collect();
        prop_assert_eq!(traffic.routes(), lengths.len() as u64);
        let at_both_ends: f64 = ids(&world).flat_map(|map| world.portals_of(map)).map(|portal| traffic.through(portal)).sum();
        prop_assert!((at_both_ends / 2.0 - f64::from(lengths.iter().sum::<u32>())).abs() < 1e-6);
    }
}

#[test]
fn a_map_is_a_chokepoint_though_neither_of_its_halves_is_needed_and_a_way_round_seems_open() {
    // `m2` is entered through either half of `m1`. The way through `m3` ends at its wall.
    let links = [[(0, 0), (1, 0)], [(0, 0), (1, 2)], [(1, 0), (2, 0)], [(1, 2), (2, 0)]];
    let round = [[(0, 0), (3, 0)], [(3, 2), (2, 0)]];
    let links: Vec<_> = links.into_iter().chain(round).map(|ends| (ends, true)).collect();
    let world = world_of(&[".", ".#.", ".", ".#."], &links);
    let check = world.check(world.start()).unwrap();
    assert_eq!(found(&check, Chokepoint), [MapId(1)].into());
    assert_eq!(
        check.findings_of(MapId(3))[0].message,
        "portals `4.1` and `5.0` of map `m3` cannot reach each other on foot"
    );
}

#[test]
fn a_portal_in_a_wall_is_no_gap_in_it() {
    let links = [[(0, 0), (1, 0)], [(1, 2), (2, 0)], [(1, 1), (3, 0)]].map(|ends| (ends, true));
    let mut world = world_of(&[".", ".#.", ".", "."], &links);
    let check = world.check(world.start()).unwrap();
    assert_eq!(found(&check, Unreachable), [MapId(2), MapId(3)].into());
    assert_eq!(
        check.of_kind(PortalInWall).map(|finding| &*finding.message).collect::<Vec<_>>(),
        ["portal `2.0` of map `m1` stands in the wall at (1, 0)"]
    );
    world.set_start(Start::Map(MapId(3))).unwrap();
    assert_eq!(world.step(0, Step::Portal(0)), Err(WorldError::ArrivesInWall));
}

#[test]
fn tied_routes_share_their_count_even_when_there_are_too_many_to_count() {
    // Two doors between each two of 1,200 maps make 2 to the 1,199th ways from end to end.
    let doors = (0..1199).flat_map(|map| [([(map, 0), (map + 1, 0)], true); 2]);
    let world = world_of(&["."; 1200], &doors.collect::<Vec<_>>());
    let traffic = world.traffic(|| true).unwrap();
    assert_eq!(traffic.through(MapId(0).portal(0)), 1199.0);
    assert_eq!((traffic.busiest(), traffic.routes()), (600.0 * 600.0, 1200 * 1199));
    assert_eq!(world.traffic(|| false), None);
}

#[test]
fn the_unused_portals_of_a_generated_world_are_no_fault() {
    let world = World::explored(3, 200).unwrap();
    let check = world.check(world.start()).unwrap();
    assert!(!check.findings().is_empty());
    assert!(check.findings().iter().all(|finding| finding.kind == Chokepoint));
}

#[test]
fn a_search_finds_the_maps_that_lead_to_one_after_that_map_itself() {
    let links = [([(0, 0), (2, 0)], true), ([(2, 0), (1, 0)], false)];
    let world = world_of(&["."; 4], &links);
    let listed = |search: &str| {
        let query = TableQuery { search: search.into(), ..TableQuery::default() };
        let rows = world.at(0, Fog::Lifted).table(&query);
        Vec::from_iter(rows.iter().map(|row| (row.map.0, row.found_through.map(|map| map.0))))
    };
    assert_eq!(listed("M2"), [(2, None), (0, Some(2))]);
    assert_eq!(listed("through m1"), [(2, Some(1))]);
    assert_eq!(listed("isolated"), [(3, None)]);
}
