//! Users' text stays text.

use crate::shell::Shell;

const HOSTILE: &str = r"\u{1b}]0;owned\u{7}\u{9b}2J\r\u{202e}";

#[test]
fn no_name_from_a_file_steers_the_terminal() {
    let shell = Shell::new();
    shell.write("named.ron", &format!(r#"Maze(version: 1, name: "{HOSTILE}", rows: ["b.E"])"#));
    shell.write("broken.ron", &format!(r#"Maze(version: 1, rows: ["b.E"], obstacles: [(id: "{HOSTILE}", kind: Pillar, footprint: [])])"#));
    shell.write(
        "world.ron",
        &format!(
            r#"World(version: 1, generator: 1, maps: [(id: "a", name: "{HOSTILE}", seed: 1)])"#
        ),
    );
    shell.write("walk.csv", "tick,id,x,y,\u{1b}[2Jowned\n0,0,1.5,1.5,0\n1,0,2.5,1.5,0\n");
    for arguments in [
        "info named.ron",
        "info named.ron --json",
        "check broken.ron",
        "info walk.csv",
        "convert walk.csv walk.ron",
        "world table world.ron --no-fog",
        "world table world.ron --no-fog -o /dev/stdout",
        "info a \u{1b}[2Jowned",
    ] {
        let outcome = shell.run(arguments);
        let text = outcome.stdout + &outcome.stderr;
        assert!(text.contains("owned"), "{arguments}: {text}");
        assert!(!text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\r']), "{arguments}: {text:?}");
    }
    assert_eq!(shell.json("info named.ron")["name"], "\u{1b}]0;owned\u{7}\u{9b}2J\r\u{202e}");
}

#[test]
fn no_cell_of_a_table_is_a_formula_whichever_separator_a_spreadsheet_expects() {
    let shell = Shell::new();
    let names = ["=1+1", " +A1", "\t-2", "@SUM(A1)", "a;=1+1", "b\n=1+1"];
    let map = |(index, name)| format!("(id: \"={index}\", name: {name:?}, seed: 1),");
    shell.write(
        "world.ron",
        &format!(
            "World(version: 1, generator: 1, maps: [{}])",
            names.iter().enumerate().map(map).collect::<String>()
        ),
    );
    shell.json("world table world.ron --no-fog -o table.csv");
    let table = shell.read("table.csv");
    assert_eq!(table.matches("'=").count(), names.len() + 3, "{table}");
    assert!(
        table.split([',', ';', '\n']).all(|cell| !cell
            .trim_start_matches(['"', ' ', '\t'])
            .starts_with(['=', '+', '-', '@'])),
        "{table}"
    );
}
