//! Every fault is named with its line and column, and none panics.

use jamscope_engine::maze::{Maze, Number};
use jamscope_engine::run::{Run, Survey};
use jamscope_formats as formats;
use jamscope_formats::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::arbitrary::config;

#[track_caller]
fn refuses(format: Format, source: &str, start: &str) {
    let message = format.parse(source).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

/// Line 3 of the file is `field`.
#[track_caller]
fn refuses_field(field: &str, start: &str) {
    refuses(Format::Ron, &format!("Maze(version: 1,\nrows: [\"b.#E\"],\n{field}\n)"), start);
}

#[test]
fn a_bad_text_maze() {
    refuses(Format::Text, "", "1:1: the maze is empty");
    refuses(Format::Text, " \n\n", "1:1: the maze is empty");
    refuses(Format::Text, "\n####\n#b\n####", "3:3: this row has 2 cells, but the longest has 4");
    refuses(Format::Text, "####\n\n####", "2:1: this row has 0 cells");
    refuses(Format::Text, "####\n#bé#", "2:3: 'é' is not a maze character");
    refuses(Format::Text, "#\t#", "1:2: '\\t' is not a maze character");
    refuses(Format::Text, "###\n#\u{a0} ", "2:2: this row has 1 cell,");
    refuses(Format::Text, &"#".repeat(16_385), "1:1: a size of 16385 x 1 is out of range");
}

#[test]
fn a_bad_map() {
    let map = |rest: &str, start| refuses(Format::MovingAi, &format!("type octile\n{rest}"), start);
    map("height 2\nwidth 2\nmap\n..\n.x", "6:2: 'x' is not a map character");
    map(
        "height 2\nwidth 2\nmap\n...\n..",
        "5:3: this row has 3 cells, but the header's width is 2",
    );
    map("height 2\nwidth 2\nmap\n..\n", "6:1: the map ends after 1 of its 2 rows");
    map("height 1\nwidth 2\nmap\n..\n..", "6:1: there are more rows");
    map("height two\nwidth 2\nmap\n..", "2:8: `height` must be a whole number, not `two`");
    map("height 2\nmap\n..", "3:1: `height` and `width` must come before `map`");
    map("height 2\nwidth 2", "3:8: the header ends early");
    map("height 9000\nwidth 9000\nmap\n", "4:1: a size of 9000 x 9000 is out of range");
    map("height 99999999999\nwidth 99999999999\nmap\n", "4:1: a size of 99999999999 x");
}

#[test]
fn a_newer_version_is_refused_as_such_whatever_else_it_holds() {
    let newer = "Maze(\n  terrain: Hills(seed: 3),\n  version: 4,\n  rows: 5,\n)";
    refuses(Format::Ron, newer, "3:12: this maze is version 4, from a newer Jamscope");
    refuses(Format::Ron, "Maze(version: 0x4, rows: [\"E\"])", "1:15: this maze is version 4");
    refuses(Format::Ron, "Maze(version: 0, rows: [\"E\"])", "1:15: there is no version 0");
}

#[test]
fn a_missing_or_unknown_field_is_named() {
    let message = |source| Format::Ron.parse(source).unwrap_err().cause;
    assert!(message("Maze(rows: [\"E\"])").contains("`version`"));
    assert!(message("Maze(version: 1)").contains("`rows`"));
    refuses_field("lookahed: 4", "3:1: Unexpected field named `lookahed`");
    refuses_field("groups: [(sped: 4)]", "3:11: Unexpected field named `sped`");
}

#[test]
fn a_fault_in_the_rows_is_placed_at_its_character() {
    let source = "Maze(\n  version: 1,\n  rows: [\n    \"###\", // top\n    \"#?#\",\n  ],\n)";
    refuses(Format::Ron, source, "5:7: '?' is not a maze character");
    refuses(Format::Ron, &source.replace("#?#", "#."), "5:8: this row has 2 cells");
    refuses(Format::Ron, "Maze(version: 1, rows: [])", "1:24: the maze is empty");
}

#[test]
fn a_value_out_of_range_is_named_with_its_range() {
    refuses_field(
        "tick_ms: 0",
        "3:10: `tick_ms` must be a whole number from 1 to 10000 ms, not `0`",
    );
    refuses_field("lookahead: 2.5", "3:12: `lookahead` must be a whole number");
    refuses_field("radius: NaN", "3:9: `radius` must be a number from 0 to 4 cells, not `NaN`");
    refuses_field("groups: [(), (speed: -inf)]", "3:22: `speed` must be a number");
}

#[test]
fn every_numeric_setting_refuses_what_is_out_of_range_by_name() {
    for spec in Number::ALL.iter().map(|number| number.spec()).chain([Maze::SPAWN_MARGIN]) {
        for value in [f64::NAN, f64::INFINITY, spec.min - 1.0, spec.max + 1.0] {
            let (name, mut maze) = (spec.name, Format::Text.parse("E").unwrap());
            let from_flag = maze.set(name, &value.to_string()).unwrap_err().to_string();
            assert!(from_flag.starts_with(&format!("`{name}` must be")), "{from_flag}");
            refuses_field(
                &format!("{name}: {value}"),
                &format!("3:{}: {from_flag}", name.len() + 3),
            );
        }
    }
    refuses_field("groups: [(radius: NaN)]", "3:19: `radius` must be");
}

#[test]
fn a_misplaced_thing_is_placed_at_its_entry() {
    refuses_field("frozen: [(1, 0), (2, 0)]", "3:18: (2, 0) is a wall");
    refuses_field("groups: [(agents: [(0, 0)])]", "3:20: there is already an agent at (0, 0)");
    refuses_field(
        "groups: [Group(exits: [(-1, 0)])]",
        "3:24: (-1, 0) is outside the maze, which is 4 x 1",
    );
    refuses_field("edits: [(tick: 1, change: Wall(9, 9))]", "3:9: (9, 9) is outside");
    refuses_field("spawners: [(at: (1, 0), size: (4, 1))]", "3:12: (4, 0) is outside");
    refuses_field(
        "spawners: [(at: (1, 0), waves: [(group: 3, count: 1)])]",
        "3:12: there is no group 3",
    );
    refuses_field(
        "spawners: [(at: (1, 0), waves: [(count: 4000000000)])]",
        "3:12: a maze can hold at most 2000000",
    );
}

#[test]
fn a_bad_obstacle_is_named() {
    let obstacle = |rest: &str, fault: &str| {
        refuses_field(
            &format!("obstacles: [(id: \"well\", kind: Wall, {rest})]"),
            &format!("3:13: obstacle `well` {fault}"),
        );
    };
    obstacle("footprint: [(0, 0), (1, 1)]", "needs a footprint of 3");
    obstacle("footprint: [(0, 0), (1, 1), (2, 2)]", "has a footprint with no area");
    obstacle("footprint: [(0, 0), (2, 2), (2, 0), (0, 3)]", "has a footprint that crosses");
    obstacle("footprint: [(0, 0), (1, NaN), (2, 0)]", "has a corner that is not a number");
    obstacle("footprint: [(0, 0), (1, 1), (2, 0)], height: 0", "needs a height");
}

#[test]
fn deep_nesting_is_an_error_and_not_a_stack_overflow() {
    for opening in ["[", "(", "(a: ", "Some("] {
        assert!(Format::Ron.parse(&format!("Maze(name: {}", opening.repeat(100_000))).is_err());
    }
}

#[test]
fn an_error_from_a_file_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    let message = || formats::load(&path).unwrap_err().to_string();
    assert!(message().starts_with(&format!("cannot read {}: ", path.display())));
    std::fs::write(&path, b"###\n#\xe9#").unwrap();
    assert!(message().starts_with(&format!("{}:2:2: this is not UTF-8", path.display())));
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn a_damaged_file_either_runs_or_is_refused_at_a_place_in_it(
        format in prop::sample::select(Format::ALL),
        damage in vec((any::<Index>(), 0..4usize, "[-0-9#bzS@é\u{a0}\"(),:\\[\\] \n\\\\]{0,3}"), 1..4),
    ) {
        let whole = Format::Ron.parse(include_str!("../fixtures/maze-v1.ron")).unwrap();
        let mut characters: Vec<char> = format.write(&whole).chars().collect();
        for (at, cut, insert) in damage {
            let start = at.index(characters.len());
            characters.splice(start..characters.len().min(start + cut), insert.chars());
        }
        let source = String::from_iter(characters);
        match format.parse(&source) {
            Ok(maze) => {
                let mut survey = Survey::new(Run::new(maze).unwrap());
                (0..10).for_each(|_| survey.advance());
            }
            Err(error) => {
                let line = source.split('\n').nth(error.line - 1).unwrap();
                assert!((1..=line.chars().count() + 1).contains(&error.column), "{error}");
            }
        }
    }
}
