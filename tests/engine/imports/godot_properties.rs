//! Seeded scenes: however a level is written, moved or padded, it gives the same walls.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Folder;
use super::scenes::{VERSIONS, tiled};

fn level() -> impl Strategy<Value = Vec<String>> {
    (1..9usize).prop_flat_map(|width| {
        vec(vec(select(&['.', '#'][..]), width), 0..8).prop_map(move |rows| {
            let rows = rows.into_iter().map(String::from_iter);
            rows.chain(["#".repeat(width), ".".repeat(width)]).collect()
        })
    })
}

/// Any value that Godot might write, with strings that look like syntax.
fn value() -> impl Strategy<Value = String> {
    let pieces =
        ["a", "é", "]", ")", "{", ";", "=", "\n", "\\\"", "\\\\", "\n[node name=\\\"x\\\"]\n"];
    let string = (select(&["", "&", "^"][..]), vec(select(pieces.to_vec()), 0..5))
        .prop_map(|(sigil, pieces)| format!("{sigil}\"{}\"", pieces.concat()));
    let word = select(&["null", "true", "-1.5e-07", "inf_neg", "nan", "SubResource( 77 )"][..])
        .prop_map(String::from);
    prop_oneof![string, word].prop_recursive(5, 40, 4, |inner| {
        let brackets =
            [("[ ", " ]"), ("Color(", ")"), ("Array[int]([", "])"), ("{\n\"key\": ", "\n}")];
        (select(brackets.to_vec()), vec(inner, 0..4), select(&[",", ", ", ",\n"][..]))
            .prop_map(|((open, close), items, comma)| format!("{open}{}{close}", items.join(comma)))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Default::default() })]

    #[test]
    fn tiles_give_their_walls_wherever_the_map_lies(
        rows in level(),
        version in select(&VERSIONS[..]),
        corner in [-32_000..32_000i16, -32_000..32_000i16],
        [x, y] in [-5e3..5e3f32, -5e3..5e3f32],
        scale in 0.1..8.0f32,
        is_upside_down: bool,
    ) {
        let turn = if is_upside_down { "rotation = 3.14159\n" } else { "" };
        let scene = tiled(version, corner, &rows) + &format!("position = Vector2({x}, {y})\nscale = Vector2({scale}, {scale})\n{turn}");
        let turned = rows.iter().rev().map(|row| row.chars().rev().collect()).collect();
        prop_assert_eq!(Folder::new().rows("a.tscn", scene, &[]), if is_upside_down { turned } else { rows });
    }

    #[test]
    fn other_properties_comments_and_line_endings_change_nothing(
        rows in level(),
        version in select(&VERSIONS[..]),
        values in [value(), value()],
        ending in select(&["\n", "\r\n", " \n"][..]),
    ) {
        let [first, second] = values;
        let padding = format!("\n; [a comment\n\"odd = key\" = {first}\n[connection binds= {second}]\n");
        let scene = format!("\u{feff}\n{}{padding}", tiled(version, [0, 0], &rows)).replace('\n', ending);
        prop_assert_eq!(Folder::new().rows("a.tscn", scene, &[]), rows);
    }
}
