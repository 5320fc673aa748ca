use std::fs;

use jamscope_assets::ARENA;
use jamscope_engine::maze::Gauge;
use jamscope_engine::sim::{AgentId, Simulation};
use jamscope_formats as formats;
use jamscope_formats::{Content, Report};

use crate::support::*;

fn report() -> (Content, Report) {
    let mut maze = sample(ARENA);
    maze.annotations_mut().add_gauge(Gauge::Line([[1.5, 2.0], [3.0, 4.0]])).unwrap();
    let run = run_to(maze.clone(), 40);
    let mut report = Report::new(40, run.hash());
    (report.title, report.frame) = ("Hall \"B\"".into(), Some(run.frame().clone()));
    report.view.note = "checksum: \"0\"\n  Türen, 門)".into();
    (report.view.arrows, report.view.agent) = (vec![[[1.0, 2.0], [3.5, 4.25]]], Some(AgentId(3)));
    (Content::Maze(maze.into()), report)
}

fn open(text: &str) -> Result<(Content, Option<Report>), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let opened = formats::open_with(file.path(), &Default::default());
    opened.map(|opened| (opened.content, opened.report)).map_err(|error| error.to_string())
}

#[test]
fn a_report_comes_back_whole_even_with_windows_line_endings() {
    let (content, report) = report();
    let text = report.write(&content);
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let (reopened, Some(found)) = open(&text).unwrap() else { panic!("it is no report") };
        let parts = |report: Report| {
            (
                report.title,
                report.tick,
                report.hash,
                report.view,
                report.frame.map(|frame| (frame.agents, frame.tally, frame.walls)),
            )
        };
        assert!(reopened == content && parts(found) == parts(report.clone()));
    }
}

#[test]
fn a_report_cut_anywhere_or_altered_is_refused_as_such() {
    let (content, report) = report();
    let text = report.write(&content);
    for end in (10..text.len() - 2).step_by(37).filter(|&end| text.is_char_boundary(end)) {
        let error = open(&text[..end]).unwrap_err();
        assert!(error.contains("cut short") || error.contains("altered"), "{end}: {error}");
    }
    for (old, new) in [("tick: 40", "tick: 41"), ("#.", "##"), ("Hall", "Hull")] {
        assert!(
            open(&text.replacen(old, new, 1)).unwrap_err().contains("has been altered"),
            "{old}"
        );
    }
}
