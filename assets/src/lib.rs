//! The sample mazes and worlds, embedded so that an installed Jamscope has them wherever it runs.

/// A maze or a world that teaches one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The file's name, whose extension tells its format.
    pub file: &'static str,
    /// Its name in menus.
    pub title: &'static str,
    /// What to look for in it.
    pub lesson: &'static str,
    /// The file's text.
    pub source: &'static str,
}

macro_rules! samples {
    ($list:ident: $about:literal; $($name:ident: $file:literal, $title:literal, $lesson:literal;)+) => {
        $(
            #[doc = $lesson]
            pub const $name: Sample = Sample {
                file: $file,
                title: $title,
                lesson: $lesson,
                source: include_str!(concat!("../samples/", $file)),
            };
        )+

        #[doc = $about]
        pub const $list: &[Sample] = &[$($name),+];
    };
}

samples! {
    SAMPLES: "Every sample maze, in menu order.";
    CASTLE_GATE: "castle-gate.ron", "Castle gate",
        "A garrison piles up at the main gate, and few take the postern to the south.";
    CROSSING: "crossing.ron", "Crossing",
        "Waves of a fast group and a slow one cut across each other until they lock solid.";
    PORTCULLIS: "portcullis.ron", "Portcullis",
        "The gate closes at tick 20 and opens at tick 70, and the crowd turns each time.";
    SIEGE: "siege.ron", "Siege",
        "A horde spawns outside the walls, pours through three breaches, and packs the inner gate.";
    ARENA: "arena.ron", "Arena",
        "Paths bend round polygons. At tick 180 a cart blocks a gate, and only those bound for it turn.";
    STATION: "station.ron", "Station",
        "A crowd jams at a narrow stair and crosses a bridge. Drag with the right button to turn the view.";
    TOWER_MAZE: "tower-maze.ron", "Tower maze",
        "Towers form the maze, and a third of the agents leak through it. Press Alt+T, and see what one more would do.";
    ZOMBIES: "zombies.ron", "Zombies",
        "30,000 zombies chase a player in a base, and break through its four barricades.";
    TWO_DOORS: "two-doors.txt", "Two doors",
        "Of two equal doors in a row, only the first jams.";
    TWIN_DOORS: "twin-doors.ron", "Twin doors",
        "When the near door is crowded, half take the far one. With shortest steering nobody does.";
    BEND: "bend.ron", "Bend",
        "A crowd fans out round a corner. With shortest steering it goes in single file.";
    SEALED_ROOMS: "sealed-rooms.txt", "Sealed rooms",
        "A crowd presses on a thin wall, with one corridor out.";
    BYPASS: "bypass.txt", "Bypass",
        "Agents detour round a frozen one. With the literal planner the last never makes it.";
    QUEUE: "queue.txt", "Blocked corridor",
        "Agents close up behind a frozen one. With the literal planner the last one dithers.";
    HEAD_ON: "head-on.txt", "Head on",
        "Two groups meet in a corridor one cell wide, and deadlock.";
    HEAD_ON_WIDE: "head-on-wide.txt", "Head on, with room",
        "A mirror-image pair finds a way past each other.";
    CORNER_GAP: "corner-gap.txt", "Corner gap",
        "Walls that touch at a corner are closed.";
    EXIT_ROW: "exit-row.txt", "Bottom exit",
        "With no exit drawn, a gap in the bottom edge is the way out.";
}

samples! {
    WORLDS: "Every sample world, in menu order.";
    UNDERDEEP: "underdeep.ron", "The Underdeep",
        "A generated world, part explored. Scrub back and the fog returns; press X to explore on.";
    KEEP: "keep.ron", "The Keep",
        "Maps drawn by hand on three floors, with generated ones beyond the sally port.";
    MANOR: "manor.ron", "The Manor",
        "Keys and locks. Press Shift+C to see how a player can get stuck in the crypt.";
}
