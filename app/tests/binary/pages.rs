//! Web pages, for readers who have no Jamscope.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::shell::{Shell, assert_fields, outcome};

#[test]
fn a_page_has_the_jams_that_run_finds_and_needs_no_adapter_and_no_other_file() {
    let shell = Shell::new();
    let mut command = shell.command("report two-doors.txt -o page.html");
    let written = outcome(command.env("WGPU_BACKEND", "none").env("VK_ICD_FILENAMES", "none"));
    assert_eq!(written.status, Some(0), "{}", written.stderr);
    let page = shell.read("page.html");
    for part in [
        "Clears at 47.3 s (tick 189)",
        "Door at (16, 8), 1 cell wide",
        "The worst jam",
        "class=\"plot\"",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script"));
    for link in
        ["href=\"", "src=\"", "url("].into_iter().flat_map(|start| page.split(start).skip(1))
    {
        assert!(link.starts_with("data:") || link.starts_with('#'), "{}", &link[..20]);
    }

    let attached = page.split("data:text/plain;base64,").nth(1).unwrap().split('"').next().unwrap();
    std::fs::write(shell.path("moment.jam"), BASE64_STANDARD.decode(attached).unwrap()).unwrap();
    assert_fields(&shell.json("run moment.jam"), json!({"matches_report": true}));
}

#[test]
fn names_and_notes_stay_text() {
    let shell = Shell::new();
    let hostile = "</title><img src=x onerror=alert(1)></svg><script>&amp;迷路";
    let mut maze = jamscope_formats::load(&shell.path("crossing.ron")).unwrap();
    maze.set_name(hostile);
    maze.set_group_name(Default::default(), hostile.to_owned()).unwrap();
    jamscope_formats::save(&maze, &shell.path("a&b'.ron")).unwrap();
    let written =
        outcome(shell.command("report a&b'.ron queue.txt -o page.html --note").arg(hostile));
    assert_eq!(written.status, Some(0), "{}", written.stderr);
    let page = shell.read("page.html");
    assert!(
        !page.contains("<img src=x") && !page.contains("<script") && page.contains("a&amp;b'.ron")
    );
    assert_eq!(page.matches("&lt;script&gt;&amp;amp;迷路").count(), 2);
    assert!(page.contains("Exit of &lt;/title&gt;"));
}

#[test]
fn a_comparison_gives_both_runs_and_takes_two_mazes() {
    let shell = Shell::new();
    shell.write("before.txt", "bbb#..\nbbb..E\nbbb#..");
    shell.write("after.txt", "bbb..E\nbbb..E\nbbb..E");
    shell.json("report --compare before.txt after.txt -o page.html");
    let [before, after] = ["before", "after"]
        .map(|name| shell.json(&format!("run {name}.txt"))["ticks"].as_f64().unwrap() / 4.0);
    assert!(shell.read("page.html").contains(&format!("Clears in {after} s, was {before} s")));
    assert_eq!(shell.run("report --compare before.txt -o other.html").status, Some(2));
    assert!(!shell.path("other.html").exists());
}

#[test]
fn a_folder_s_page_lists_what_cannot_be_read_first_and_no_page_overwrites_a_level() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("levels")).unwrap();
    for (name, text) in [("a.txt", "b.E"), ("b.txt", "b#E"), ("c.ron", "(version: ")] {
        shell.write(&format!("levels/{name}"), text);
    }
    assert_eq!(shell.run("report levels -o page.html").status, Some(2));
    let page = shell.read("page.html");
    assert!(page.contains("1 passed, 1 failed, 1 could not be run"));
    assert!(["c.ron", "b.txt", "a.txt"].map(|name| page.find(name).unwrap()).is_sorted());
    assert_eq!(shell.run("report levels -o levels/a.txt").status, Some(2));
    assert_eq!(shell.read("levels/a.txt"), "b.E");
}

#[test]
fn no_page_or_report_says_where_its_input_lies() {
    let shell = Shell::new();
    std::fs::create_dir_all(shell.path("secret/levels")).unwrap();
    shell.write("secret/levels/lane.txt", &shell.read("head-on.txt"));
    shell.write("secret/broken.txt", "b?E");
    let whole = |name: &str| shell.path(name).display().to_string();
    let lane = whole("secret/levels/lane.txt");
    shell.run(&format!("report {lane} {} -o page.html", whole("secret/broken.txt")));
    let page = shell.read("page.html");
    assert!(
        page.contains("levels/lane.txt") && page.contains("broken.txt") && !page.contains("secret")
    );

    let attached = page.split("data:text/plain;base64,").nth(1).unwrap().split('"').next().unwrap();
    std::fs::write(shell.path("moment.jam"), BASE64_STANDARD.decode(attached).unwrap()).unwrap();
    shell.run(&format!("check {lane} --reports failures"));
    let picture =
        std::fs::read_dir(shell.path("failures")).unwrap().next().unwrap().unwrap().path();
    for file in [shell.path("moment.jam"), picture] {
        let opened = jamscope_formats::open_with(&file, &Default::default()).unwrap();
        let text = opened.report.unwrap().write(&opened.content);
        assert!(text.contains("title: \"lane.txt\"") && !text.contains("levels"), "{text}");
    }
}

#[test]
fn a_page_grows_no_faster_than_its_maze() {
    let shell = Shell::new();
    let line = std::fs::read_to_string(crate::cases::fixtures("faults/long-300.txt")).unwrap();
    let bytes = [100, 300].map(|rows| {
        shell.write("long.txt", &line.replace("8x300", &format!("8x{rows}")));
        shell.json("report long.txt -o page.html")["bytes"].as_u64().unwrap()
    });
    assert!(bytes[1] < 3 * bytes[0] && bytes[1] < 2_000_000, "{bytes:?}");
}
