//! Keys and locks, against a search of every place and inventory.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jamscope_formats::{parse_world, write_world};
use jamscope_world::*;
use proptest::prelude::*;

use crate::arbitrary::config;

const ITEMS: [&str; 4] = ["red", "blue", "small", "missing"];

/// What one end of a door requires, and what it uses.
type End = (Vec<usize>, Option<usize>);

#[derive(Clone, Debug)]
struct Plan {
    maps: usize,
    /// A map and a kind for each.
    items: Vec<(usize, usize)>,
    /// Two maps, the lock at each, and whether it leads back.
    doors: Vec<([usize; 2], [End; 2], bool)>,
}

/// A map, the items that are taken, and for each door that has been opened the kind that it took.
type State = (usize, BTreeSet<usize>, BTreeMap<usize, usize>);

impl Plan {
    fn world(&self) -> World {
        let map = |map: usize| {
            let items = self
                .items
                .iter()
                .filter(|item| item.0 == map)
                .map(|item| format!(r#"(id: "{}", at: (0, 0)),"#, ITEMS[item.1]));
            let mut portals = String::new();
            for (door, (maps, ends, leads_back)) in self.doors.iter().enumerate() {
                for side in (0..2).filter(|&side| maps[side] == map) {
                    let requires = Vec::from_iter(ends[side].0.iter().map(|&kind| ITEMS[kind]));
                    let uses = ends[side]
                        .1
                        .map_or(String::new(), |kind| format!("uses: {:?},", ITEMS[kind]));
                    let direction = if *leads_back { "BothWays" } else { ["Out", "In"][side] };
                    portals += &format!(
                        r#"(id: "{door}.{side}", at: (0, 0), to: ("{}", "{door}.{}"), direction: {direction}, requires: {requires:?}, {uses}),"#,
                        maps[1 - side],
                        1 - side
                    );
                }
            }
            format!(
                r#"(id: "{map}", items: [{}], portals: [{portals}], maze: Maze(version: 2, rows: ["."])),"#,
                String::from_iter(items)
            )
        };
        parse_world(&format!(
            "World(version: 3, maps: [{}])",
            String::from_iter((0..self.maps).map(map))
        ))
        .unwrap()
    }

    fn through(&self, (_, taken, opened): &State, door: usize, side: usize) -> Option<State> {
        let (maps, ends, leads_back) = &self.doors[door];
        let held = |kind: usize| {
            taken.iter().filter(|&&item| self.items[item].1 == kind).count()
                - opened.values().filter(|&&spent| spent == kind).count()
        };
        let (requires, uses) = &ends[side];
        let has_all = requires
            .iter()
            .all(|&kind| held(kind) >= requires.iter().filter(|&&other| other == kind).count());
        let pays = uses.filter(|_| !opened.contains_key(&door));
        let opened = opened.clone().into_iter().chain(pays.map(|kind| (door, kind))).collect();
        (has_all && (side == 0 || *leads_back) && pays.is_none_or(|kind| held(kind) > 0))
            .then(|| (maps[1 - side], taken.clone(), opened))
    }

    /// Every state that can follow one, with the fewest portals to it.
    fn after(&self, first: State) -> BTreeMap<State, usize> {
        let (mut found, mut open) = (BTreeMap::new(), VecDeque::from([(first, 0)]));
        while let Some((state, portals)) = open.pop_front() {
            if found.contains_key(&state) {
                continue;
            }
            for item in (0..self.items.len()).filter(|&item| self.items[item].0 == state.0) {
                open.push_front((
                    (state.0, state.1.iter().copied().chain([item]).collect(), state.2.clone()),
                    portals,
                ));
            }
            for (door, side) in (0..self.doors.len())
                .flat_map(|door| [(door, 0), (door, 1)])
                .filter(|&(door, side)| self.doors[door].0[side] == state.0)
            {
                open.extend(self.through(&state, door, side).map(|next| (next, portals + 1)));
            }
            found.insert(state, portals);
        }
        found
    }

    fn is_stuck(&self, state: &State) -> bool {
        self.after(state.clone()).keys().all(|later| later.0 != 0)
    }

    /// The state that a play ends in. Each of its steps must be allowed.
    fn played(&self, steps: &[PlayStep], world: &World) -> State {
        steps.iter().fold(State::default(), |mut state, PlayStep { takes, portal }| {
            assert_eq!(portal.map.0 as usize, state.0);
            for id in takes {
                let is_it = |item: &usize| {
                    self.items[*item].0 == state.0
                        && ITEMS[self.items[*item].1] == id
                        && !state.1.contains(item)
                };
                let item = (0..self.items.len()).find(is_it).unwrap();
                state.1.insert(item);
            }
            let (door, side) = world[*portal].name.split_once('.').unwrap();
            self.through(&state, door.parse().unwrap(), side.parse().unwrap()).unwrap()
        })
    }
}

fn plans() -> impl Strategy<Value = Plan> {
    let kind = || prop_oneof![10 => 0..3usize, 1 => Just(3)];
    let end = move || {
        (
            prop_oneof![5 => Just(Vec::new()), 2 => prop::collection::vec(kind(), 1..3)],
            prop::option::weighted(0.2, prop_oneof![4 => Just(2), 1 => kind()]),
        )
    };
    (2..7usize).prop_flat_map(move |maps| {
        let doors = prop::collection::vec(
            ([0..maps, 0..maps], [end(), end()], prop::bool::weighted(0.6)),
            maps..maps + 4,
        );
        (prop::collection::vec((0..maps, 0..3usize), 1..6), doors)
            .prop_map(move |(items, doors)| Plan { maps, items, doors })
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn the_check_and_the_routes_agree_with_a_search_of_every_inventory(plan in plans()) {
        let (world, states) = (plan.world(), plan.after(State::default()));
        let check = world.check(world.start()).unwrap();
        let has = |map: MapId, kind| check.findings_of(map).iter().any(|finding| finding.kind == kind);
        for (map, _) in world.maps() {
            let there = || states.iter().filter(|(state, _)| state.0 == map.0 as usize);
            prop_assert_eq!(has(map, FindingKind::Unreachable), there().next().is_none());
            let route = world.at(0, Fog::Lifted).route_from_map(MapId(0), Destination::Map(map), Metric::FewestPortals).ok();
            prop_assert_eq!(route.as_ref().map(|route| route.crossings().len()), there().map(|(_, &portals)| portals).min());
            prop_assert!(route.is_none_or(|route| world.clone().walk(0, &route).is_ok()));

            let shortest = there().filter(|(state, _)| plan.is_stuck(state)).map(|(_, &portals)| portals).min();
            let play = check.play_into(map, &world);
            prop_assert_eq!(has(map, FindingKind::Trap), shortest.is_some());
            prop_assert_eq!(play.as_ref().map(|(steps, is_shortest)| (steps.len(), *is_shortest)), shortest.map(|portals| (portals, true)));
            prop_assert!(play.is_none_or(|(steps, _)| plan.is_stuck(&plan.played(&steps, &world))));
        }
        let collectable = BTreeSet::from_iter(states.keys().flat_map(|state| &state.1));
        prop_assert_eq!(check.order(&world).count(), collectable.len());
        prop_assert!(parse_world(&write_world(&world)).unwrap() == world);
    }
}

/// A corridor of rooms with two doors between each and the next. Each door has a key in the room before it.
fn corridor(rooms: usize, lock: &str, pit: &str) -> World {
    let room = |room: usize| {
        let doors = ["a", "b"].map(|door| {
            let key = if lock == "uses" {
                format!("\"{door}{room}\"")
            } else {
                format!("[\"{door}{room}\"]")
            };
            let on = (room + 1 < rooms).then(|| {
                format!(
                    r#"(id: "on {door}", at: (0, 0), to: ("{}", "back {door}"), {lock}: {key}),"#,
                    room + 1
                )
            });
            let back = room.checked_sub(1).map(|before| {
                format!(r#"(id: "back {door}", at: (0, 0), to: ("{before}", "on {door}")),"#)
            });
            on.unwrap_or_default() + &back.unwrap_or_default()
        });
        let down = if room + 1 == rooms {
            r#"(id: "down", at: (0, 0), to: ("pit", "in"), direction: Out), (id: "up", at: (0, 0), to: ("pit", "out"), direction: In)"#
        } else {
            ""
        };
        format!(
            r#"(id: "{room}", items: [(id: "a{room}", at: (0, 0)), (id: "b{room}", at: (0, 0))], portals: [{}{down}], maze: Maze(version: 2, rows: ["."])),"#,
            doors.concat()
        )
    };
    let pit = format!(
        r#"(id: "pit", portals: [(id: "in", at: (0, 0), to: ("{0}", "down"), direction: In), (id: "out", at: (0, 0), to: ("{0}", "up"), direction: Out, requires: [{pit}])], maze: Maze(version: 2, rows: ["."]))"#,
        rooms - 1
    );
    parse_world(&format!(
        "World(version: 3, maps: [{}{pit}])",
        String::from_iter((0..rooms).map(room))
    ))
    .unwrap()
}

fn grave_findings(world: &World) -> Vec<(FindingKind, String)> {
    let check = world.check(world.start()).unwrap();
    let grave = check.findings().iter().filter(|finding| finding.kind != FindingKind::Chokepoint);
    grave.map(|finding| (finding.kind, world[finding.map].key().into())).collect()
}

#[test]
fn forty_keys_that_can_each_be_skipped_are_decided() {
    assert_eq!(grave_findings(&corridor(21, "requires", "")), []);
    let world = corridor(21, "requires", r#""b3""#);
    assert_eq!(grave_findings(&world), [(FindingKind::Trap, "pit".into())]);
    let (play, _) = world.check(world.start()).unwrap().play_into(MapId(21), &world).unwrap();
    assert!(play.len() >= 21 && play.iter().all(|step| !step.takes.contains(&"b3".into())));
}

#[test]
fn a_world_with_too_many_states_or_keys_is_never_called_clean() {
    for world in [corridor(30, "uses", ""), corridor(70, "requires", "")] {
        assert_eq!(grave_findings(&world), [(FindingKind::Undecided, "0".into())]);
    }
}

#[test]
fn the_explorer_fetches_each_key_before_its_door_and_spends_the_small_one() {
    let mut world = parse_world(include_str!("../fixtures/locks-v3.ron")).unwrap();
    let to = Destination::Map(world.find("chapel").unwrap());
    world.order(0, Order::Navigate { to, by: Metric::FewestPortals, fog: Fog::On }).unwrap();
    let route = world.at(0, Fog::On).guidance().unwrap().route;
    let maps = Vec::from_iter(
        route.crossings().iter().map(|crossing| world[crossing.next_map].key().to_owned()),
    );
    assert_eq!(maps, ["hall", "library", "hall", "armoury", "hall", "chapel"]);
    let end = world.walk(0, &route).unwrap();
    for tick in 0..=end {
        assert_eq!(world.at(tick, Fog::On).guidance().unwrap().reached, tick as usize);
    }
    assert_eq!(world.at(end, Fog::On).carried(), ["rope", "red key", "crown"]);
    let in_hall = route.crossings()[0].index as u32 + 1;
    assert!(matches!(world.step(in_hall, Step::Portal(3)), Err(WorldError::Locked { .. })));
}
