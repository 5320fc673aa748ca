use std::{path::PathBuf, time::Instant};

use jamscope_engine::{
    formats,
    maze::{Number, Tick},
    navmesh::{Mesh, Path, PathFailure, PathFinder},
};
use serde_json::{Value, json};

use super::{
    Failure,
    maze_args::MazeArgs,
    report::{Report, columns, milliseconds},
};
use crate::describe;

const ROWS_IN_TABLE: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Where to start, in cells; the middle of a cell is at +0.5
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "to", required_unless_present = "queries")]
    from: Option<[f64; 2]>,
    /// Where to end
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<[f64; 2]>,
    /// Many paths, from a file with the columns sx sy gx gy
    #[arg(long, value_name = "IN.tsv", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    /// Use the walls and obstacles of this tick
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: Tick,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn point(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or("expected X,Y, as in 3.5,12")
}

type Answer = Result<Path, PathFailure>;

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let maze = args.maze.load()?;
    let queries = match &args.queries {
        Some(file) => formats::load_path_queries(file)?,
        None => args.from.zip(args.to).map(Into::into).into_iter().collect(),
    };
    let mesh = Mesh::of(&maze, args.tick, maze.settings().get(Number::Radius))
        .map_err(Failure::of_flag("--radius"))?;
    let (mut finder, start) = (PathFinder::default(), Instant::now());
    let answers: Vec<_> = queries.iter().map(|&[from, to]| finder.find(&mesh, from, to)).collect();
    let time = start.elapsed();

    let report = if args.queries.is_some() { many(&answers) } else { one(&answers[0]) };
    Ok(report
        .fact("mesh_polygons", mesh.polygons().len())
        .fact("build_ms", milliseconds(mesh.info().build_time))
        .fact("query_ms", milliseconds(time))
        .failing_if(answers.iter().any(Result::is_err)))
}

fn status(answer: &Answer) -> &'static str {
    answer.as_ref().map_or_else(|failure| failure.status(), Path::status).name()
}

fn length(answer: &Answer) -> String {
    describe::or_dash(answer.as_ref().ok().map(|path| format!("{:.3}", path.length())))
}

fn object(answer: &Answer) -> [(&'static str, Value); 4] {
    let path = answer.as_ref().ok();
    [
        ("status", status(answer).into()),
        ("reason", json!(answer.as_ref().err().map(|failure| failure.name()))),
        ("length", json!(path.map(Path::length))),
        ("waypoints", json!(path.into_iter().flat_map(Path::waypoints).collect::<Vec<_>>())),
    ]
}

fn one(answer: &Answer) -> Report {
    let report = object(answer)
        .into_iter()
        .fold(Report::default(), |report, (name, value)| report.field(name, value));
    report.row("status", status(answer)).row("length", length(answer)).paragraph(match answer {
        Ok(path) => path.waypoints().map(describe::point).collect::<Vec<_>>().join("\n"),
        Err(failure) => describe::sentence(failure),
    })
}

fn many(answers: &[Answer]) -> Report {
    let row = |(number, answer): (usize, &Answer)| {
        let reason = answer.as_ref().err().map_or("", |failure| failure.name());
        [number.to_string(), status(answer).into(), length(answer), reason.into()]
    };
    let header = ["query", "status", "length", ""].map(String::from);
    let rows: Vec<_> =
        [header].into_iter().chain((1..).zip(answers).take(ROWS_IN_TABLE).map(row)).collect();
    let more = answers.len().checked_sub(ROWS_IN_TABLE).filter(|&more| more > 0);
    Report::default()
        .field(
            "paths",
            answers.iter().map(|answer| Value::from_iter(object(answer))).collect::<Value>(),
        )
        .row("queries", answers.len())
        .row("with a path", answers.iter().flatten().count())
        .paragraph(columns(&rows))
        .paragraph(more.map_or(String::new(), |more| format!("and {more} more; --json lists all")))
}
