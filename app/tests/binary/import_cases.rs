//! What is said and assumed about files that other tools have written.

use std::fs;

use crate::cases::fixtures;
use crate::shell::{Shell, outcome};

#[test]
fn a_doubt_is_told_by_commands_that_print_no_summary() {
    let shell = Shell::new();
    for (arguments, warning) in [
        ("run cut-off.csv", "Line 28 is cut off, and is left out."),
        (
            "path named-value.ldtk --from 1.5,1.5 --to 2.5,1.5",
            "The walls are only a guess, `value:IntGrid/rock`",
        ),
    ] {
        let found = outcome(shell.command(arguments).current_dir(fixtures("imports")));
        assert!(found.stderr.contains(warning), "{}", found.stderr);
    }
}

#[test]
fn a_recording_in_a_levels_pixels_is_scaled_to_it_unless_flags_place_it() {
    let shell = Shell::new();
    fs::copy(fixtures("imports").join("tile-shapes.tmx"), shell.path("yard.tmx")).unwrap();
    shell.write("run.csv", "tick,id,x,y\n0,1,24,56\n1,1,40,56\n2,1,136,56\n");
    let scale = |flags| {
        shell.json(&format!("info yard.tmx --recording run.csv {flags}"))["recording"]["scale"]
            .clone()
    };
    assert_eq!(["", "--flip-y", "--scale 0.05"].map(scale), [0.0625, 0.0625, 0.05]);
}
