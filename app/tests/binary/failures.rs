//! Bad input and usage end with status 2 and a message that names the cause.

use crate::shell::{Outcome, Shell};

#[track_caller]
fn assert_refused(outcome: &Outcome, cause: &str) {
    assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(2), ""));
}

#[test]
fn bad_files_and_flags_are_named() {
    let shell = Shell::new();
    shell.write("bad.txt", "###\n#x#");
    shell.write("sealed.txt", "#b#\n###");
    for (arguments, cause) in [
        ("bad.txt", "bad.txt:2:2: 'x' is not a maze character"),
        ("info bad.txt --json", "bad.txt:2:2:"),
        ("run keep.ron", "keep.ron is a world; choose one of its maps with --level ID"),
        ("run keep.ron --level attic", "keep.ron has no map `attic`"),
        ("convert keep.ron keep.ron --level hall", "keep.ron is the input itself"),
        ("world table queue.txt", "queue.txt is a maze, not a world"),
        ("world table keep.ron --tick 3", "--tick: the journey ends at tick 0"),
        ("world new --maps 0 -o none.ron", "--maps: a world holds 1 to"),
        ("world new -o world.txt", "end its name in .ron"),
        ("shot queue.txt --zoom map -o out.png", "queue.txt is a maze, so"),
        ("shot keep.ron --layers flow -o out.png", "keep.ron is a world, so"),
        ("path queue.txt --from 1,1", "--to <X,Y>"),
        ("path queue.txt --from 1,NaN --to 2,1", "expected X,Y"),
        ("path queue.txt --queries queue.ron", "cannot read queue.ron"),
        ("path queue.txt --queries arena.ron", "arena.ron:2:1: `sx` must be a number"),
        ("run queue.txt --edit 3:move:well,1,1", "--edit: obstacle `well` does not exist"),
        ("shot queue.txt --from 1,1 --to 2,1 -o out.png", "need --model navmesh"),
        ("info absent.txt", "cannot read absent.txt"),
        ("info .", "cannot read ."),
        ("run sealed.txt", "sealed.txt has no exit; give it one with --exit X,Y"),
        ("run queue.txt --exit 0,0", "--exit: (0, 0) is a wall"),
        ("run queue.txt --spawn -1,1", "--spawn: (-1, 1) is outside the maze, which is 16 x 3"),
        ("run queue.txt --exit 3", "`3` is not a cell"),
        ("run queue.txt --agents 9", "--agents: no room for 9 more agents: only 8 free cells"),
        ("run queue.txt --edit 3:lava:1,1", "TICK:wall:X,Y or TICK:floor:X,Y"),
        ("run queue.txt --tick-ms 0", "--tick-ms: `tick_ms` must be a whole number from 1"),
        ("run queue.txt --radius NaN", "--radius: `radius` must be a number"),
        ("run queue.txt --set lookahed=3", "no setting called `lookahed`; the settings are"),
        ("run queue.txt --planner eager", "settled or literal"),
        ("run queue.txt --trace no/folder.csv", "cannot write no/folder.csv"),
        ("explain queue.txt --tick 0 --agent 5", "the ids go from 0 to 4"),
        ("explain exit-row.txt --tick 7 --agent 0", "it has already left"),
        ("explain crossing.ron --tick 0 --agent 9", "it has not spawned yet"),
        ("field queue.txt --kind distance -o a.csv --group 1", "--group: there is no group 1"),
        ("run queue.txt --trace queue.txt", "is the input itself"),
        ("run siege.ron --set spawn_margin=1", "the spawner at (2, -4) needs a wider"),
        ("convert queue.txt a.bmp", "end its name in .ron, .txt or .map"),
        ("shot queue.txt -o a.png --size 9000x10", "each side from 64 to 8192"),
        ("shot queue.txt -o a.png --layers fog", "possible values: agents"),
        ("shot queue.txt -o a.txt", "does not end in .png"),
        ("shot queue.txt -o bypass.txt", "bypass.txt is a maze"),
        ("shot queue.txt -o queue.txt", "is the input itself"),
        ("shot queue.txt -o a.png --tick 5 --until 5", "must end after its first tick"),
        ("run queue.txt --measure a.csv", "has no gauge"),
        ("run queue.txt --line 1,1:1,1", "a line with a length"),
    ] {
        assert_refused(&shell.run(arguments), cause);
    }
    assert_eq!(shell.run("info sealed.txt").status, Some(0), "it still opens");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_what_to_install() {
    assert_refused(&Shell::new().run("queue.txt"), "install xvfb");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_adapter_it_says_what_to_install() {
    let shell = Shell::new();
    let mut command = shell.command("shot queue.txt -o a.png");
    let outcome = crate::shell::outcome(command.env("WGPU_BACKEND", "metal"));
    assert_refused(&outcome, "install mesa-vulkan-drivers");
}
