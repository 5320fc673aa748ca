//! Checking and editing worlds of 10,000 maps, in the engine alone.
//!
//! `cargo bench -p jamscope-tests --bench world_check`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use jamscope_engine::geometry::{Cell, Random};
use jamscope_formats::{parse_world, write_world};
use jamscope_world::{FindingKind, Fog, MapId, PortalDirection, TableQuery, World, WorldError};

const MAPS: usize = 10_000;

type Edit = fn(&mut World) -> Result<(), WorldError>;

const EDITS: [Edit; 3] = [
    |world| world.move_map(MapId(1), Cell::new(-300, 7)),
    |world| world.link([MapId(1).portal(0), MapId(9).portal(0)], PortalDirection::Out),
    |world| world.remove_map(MapId(1)),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("ms               read    check  closure   routes     move     link   delete");
    let texts = [
        ("generated", write_world(&World::explored(1, MAPS)?)),
        ("ring", ring("...")),
        // The worst case for chokepoints: each map is reached in two parts, and is tried alone.
        ("split ring", ring(".#.")),
    ];
    for (name, text) in texts {
        let world = parse_world(&text)?;
        let times = [
            median_ms(|| parse_world(&text)),
            median_ms(|| world.check(world.start())),
            median_ms(|| world.closure(world.start(), &[MapId(0).portal(0)])),
            median_ms(|| world.traffic(|| true)),
        ];
        // What the window does for an edit, before it draws: copy, change, compare, and list the maps.
        let edits = EDITS.map(|edit| {
            median_ms(|| {
                let mut copy = world.clone();
                edit(&mut copy).expect("it has such maps and portals");
                (copy == world, copy.at(0, Fog::Lifted).table(&TableQuery::default()))
            })
        });
        let figures: String =
            times.into_iter().chain(edits).map(|time| format!("{time:9.1}")).collect();
        println!("{name:12}{figures}");
    }
    for seed in 0..5 {
        let world = parse_world(&locked(seed))?;
        let check = world.check(world.start())?;
        let [traps, undecided] =
            [FindingKind::Trap, FindingKind::Undecided].map(|kind| check.of_kind(kind).count());
        println!(
            "1,000 maps with 30 keys, {traps} traps and {undecided} undecided: {:.0} ms",
            median_ms(|| world.check(world.start()))
        );
    }
    Ok(())
}

/// Maps of one row, each joined to the next at both its ends.
fn ring(row: &str) -> String {
    let map = |number: usize| {
        let [before, after] = [number + MAPS - 1, number + 1].map(|other| other % MAPS);
        let portals = [0, 2].map(|x| {
            format!(
                r#"(id: "back {x}", at: ({x}, 0), to: ("{before}", "on {x}")), (id: "on {x}", at: ({x}, 0), to: ("{after}", "back {x}")),"#
            )
        });
        let (x, y) = (number % 100 * 20, number / 100 * 20);
        let maze = format!("Maze(version: 2, rows: [{row:?}])");
        format!(
            r#"(id: "{number}", position: ({x}, {y}), portals: [{}], maze: {maze}),"#,
            portals.concat()
        )
    };
    format!("World(version: 2, maps: [{}])", (0..MAPS).map(map).collect::<String>())
}

fn median_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [(); 3].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    times[1].as_secs_f64() * 1e3
}

/// A tree of 1,000 maps with loops, of which half lead one way. A key lies before each of 30 stretches, and
/// locks some of the doors from there on.
fn locked(seed: u64) -> String {
    let (mut random, mut portals) = (Random::new(seed, 0), vec![String::new(); 1000]);
    for door in 1..1150 {
        let is_in_tree = door < 1000;
        let far = if is_in_tree { door } else { random.between(20, 999) };
        let near = (far - random.between(1, 20)).max(0);
        let is_locked = near >= 33 && random.between(0, 9) == 0;
        let lock = if is_locked {
            format!("requires: [\"{}\"]", random.between(0, near / 33 - 1))
        } else {
            String::new()
        };
        let ways =
            if is_in_tree || random.between(0, 1) == 0 { ["BothWays"; 2] } else { ["Out", "In"] };
        for (side, [own, other]) in [[near, far], [far, near]].into_iter().enumerate() {
            portals[own as usize] += &format!(
                r#"(id: "{door}", at: (0, 0), to: ("{other}", "{door}"), direction: {}, {lock}),"#,
                ways[side]
            );
        }
    }
    let map = |(map, portals): (usize, &String)| {
        let key = if map % 33 == 16 && map < 990 {
            format!("(id: \"{}\", at: (0, 0))", map / 33)
        } else {
            String::new()
        };
        format!(
            r#"(id: "{map}", items: [{key}], portals: [{portals}], maze: Maze(version: 2, rows: ["."])),"#
        )
    };
    format!("World(version: 3, maps: [{}])", String::from_iter(portals.iter().enumerate().map(map)))
}
