//! Every flag either works or is refused.

use crate::cases::fixtures;
use crate::shell::Shell;

#[test]
fn allow_lets_a_kind_of_jam_pass() {
    let shell = Shell::new();
    for file in ["stacked-at-point.txt", "stacked-at-point.csv"] {
        std::fs::copy(fixtures("symptoms").join(file), shell.path(file)).unwrap();
    }
    let check = "check stacked-at-point.txt --recording stacked-at-point.csv --fps 10";
    let statuses = ["", "--allow deadlock", "--allow island,Overlap,stuck"];
    assert_eq!(
        statuses.map(|flag| shell.run(&format!("{check} {flag}")).status),
        [1, 1, 0].map(Some)
    );
}

#[test]
fn a_comparison_is_held_to_the_budgets() {
    let shell = Shell::new();
    shell.json("report --compare two-doors.txt exit-row.txt --max-wait 20 -o page.html");
    let page = shell.read("page.html");
    assert_eq!(page.matches("--max-wait is 20").count(), 1);
    assert!(page.contains("verdict fail") && page.contains("verdict pass"));
}

#[test]
fn a_flag_that_cannot_apply_is_refused() {
    let shell = Shell::new();
    shell.write("floor.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 2 3 4\n");
    for (arguments, cause) in [
        ("check queue.txt --allow nonsense", "expected a kind of jam"),
        ("check queue.txt --lint-only", "--lint-only is for navigation meshes"),
        ("check floor.obj --lint-only --max-wait 5", "--max-wait"),
        ("check queue.txt bypass.txt --cell-size 8", "--cell-size"),
        ("check queue.txt bypass.txt --fps 8", "are about a recording"),
        ("compare queue.txt bypass.txt --wall-layer walls", "--wall-layer"),
        ("compare queue.txt bypass.txt --scale 2", "are about a recording"),
        ("world table keep.ron --wall-layer walls", "--wall-layer"),
        ("listen --port 0 --level cellar", "need a level"),
        ("completions bash --json", "--json is for"),
        ("field queue.txt --kind wall --group 1 -o wall.csv", "--group"),
        ("shot keep.ron --by walk -o keep.png", "--route"),
        ("run queue.txt --set replan_ms=500", "every edit counts from its own tick"),
    ] {
        let outcome = shell.run(arguments);
        assert!(
            outcome.status == Some(2) && outcome.stderr.contains(cause),
            "{arguments}: {}",
            outcome.stderr
        );
    }
    shell.json("run queue.txt --ticks 5 --set replan_ms=0");
}
