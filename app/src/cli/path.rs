use std::path::PathBuf;
use std::time::Instant;

use jamscope_engine::level::mesh::{MeshError, PlacedMesh, Problem};
use jamscope_engine::maze::{Number, Tick};
use jamscope_engine::models::navmesh::{
    ExactPaths, Mesh, Path, PathEnd, PathFailure, PathFinder, PathStatus, cheapest_path,
};
use jamscope_formats as formats;
use serde_json::{Value, json};

use super::Failure;
use super::lint::problem_json;
use super::maze_args::MazeArgs;
use super::report::{CommandReport, columns, milliseconds};
use crate::{describe, terminal};

const ROWS_IN_TABLE: usize = 20;
/// Fewer exact paths are found sooner without preparing for them.
const WORTH_PREPARING: usize = 100;

#[derive(clap::Args)]
pub struct PathArgs {
    /// Where to start, in cells; the middle of a cell is at +0.5. On a game's mesh, in that one's ground coordinates
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "to", required_unless_present = "queries")]
    from: Option<[f64; 2]>,
    /// Where to end
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<[f64; 2]>,
    /// The storey of a game's mesh to end on, where it has several at that place [default: as --level]
    #[arg(long, value_name = "N")]
    to_level: Option<usize>,
    /// Many paths, from a file with the columns sx sy gx gy
    #[arg(long, value_name = "IN.tsv", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    /// Find the shortest path there is, and not only a short one. It takes no account of zones' costs
    #[arg(long)]
    exact: bool,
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

/// A path or the lack of one, in the units that it was asked for in.
struct PathAnswer {
    status: PathStatus,
    failure: Option<PathFailure>,
    length: Option<f64>,
    waypoints: Vec<[f64; 2]>,
    /// On a game's own mesh: the storeys that it crosses, and the nearest break.
    on_mesh: Option<(Vec<usize>, Option<Problem>)>,
}

impl PathAnswer {
    fn new(
        result: Result<Path, PathFailure>,
        ends: [PathEnd; 2],
        mesh: &Mesh,
        storey: Option<&PlacedMesh>,
    ) -> Self {
        let (path, failure) = (result.as_ref().ok(), result.as_ref().err().copied());
        let in_units = |point| storey.map_or(point, |storey| storey.to_ground(point));
        Self {
            status: result.as_ref().map_or_else(|failure| failure.status(), Path::status),
            failure,
            length: path.map(|path| path.length() * storey.map_or(1.0, PlacedMesh::cell_size)),
            waypoints: path.into_iter().flat_map(Path::waypoints).map(in_units).collect(),
            on_mesh: storey.map(|_| match path {
                Some(path) => (path.storeys(mesh), None),
                None => (Vec::new(), mesh.nearest_break(ends)),
            }),
        }
    }
}

pub fn execute(args: &PathArgs) -> Result<CommandReport, Failure> {
    let maze = args.maze.load()?;
    let queries = match &args.queries {
        Some(file) => formats::load_path_queries(file)?,
        None => args.from.zip(args.to).map(Into::into).into_iter().collect(),
    };
    let mesh = &Mesh::of(&maze, args.tick, maze.settings().get(Number::Radius))
        .map_err(Failure::of_flag("--radius"))?;
    let storey = maze.placed_mesh();
    let (first, count) =
        storey.map_or((0, 1), |storey| (storey.sheets().first(), storey.mesh().storeys()));
    let last = args.to_level.unwrap_or(first);
    if last >= count {
        let cause = MeshError::NoStorey { wanted: last.to_string(), count };
        return Err(Failure::of_flag("--to-level")(cause.into()));
    }
    let end = |at, number| PathEnd::new(storey.map_or(at, |storey| storey.to_cells(at)), number);
    let queries: Vec<_> =
        queries.into_iter().map(|[from, to]| [end(from, first), end(to, last)]).collect();

    let preparing = Instant::now();
    let mut exact = args.exact.then(|| ExactPaths::new(mesh));
    if queries.len() >= WORTH_PREPARING && exact.as_mut().is_some_and(|exact| !exact.prepare()) {
        terminal::warn(
            "this mesh has too many corners to prepare, so each exact path takes a search",
        );
    }
    if args.exact && maze.as_at(args.tick).zones().iter().any(|zone| zone.cost != 1.0) {
        terminal::warn("--exact gives the shortest paths, whatever the zones cost");
    }
    let build_time = mesh.info().build_time + preparing.elapsed();

    let (mut finder, start) = (PathFinder::default(), Instant::now());
    let find = |&ends: &[PathEnd; 2]| {
        if let Some(exact) = &mut exact {
            return exact.find(ends);
        }
        let weighed = || {
            cheapest_path(
                &maze,
                args.tick,
                ends.map(|end| mesh.sheets().on_sheet(end.at.into(), end.storey).into()),
            )
            .filter(|_| first == last)
        };
        finder.find_between(mesh, ends).map(|shortest| weighed().unwrap_or(shortest))
    };
    let results: Vec<_> = queries.iter().map(find).collect();
    let time = start.elapsed();
    let answer = |(result, ends)| PathAnswer::new(result, ends, mesh, storey);
    let answers: Vec<_> = results.into_iter().zip(queries).map(answer).collect();

    let report = if args.queries.is_some() { many(&answers) } else { one(&answers[0], storey) };
    Ok(report
        .fact("mesh_polygons", mesh.polygons().len())
        .fact("build_ms", milliseconds(build_time))
        .fact("query_ms", milliseconds(time))
        .failing_if(answers.iter().any(|answer| answer.failure.is_some())))
}

fn length(answer: &PathAnswer) -> String {
    describe::or_dash(answer.length.map(|length| format!("{length:.3}")))
}

fn object(answer: &PathAnswer) -> Vec<(&'static str, Value)> {
    let mut fields = vec![
        ("status", answer.status.name().into()),
        ("reason", json!(answer.failure.map(PathFailure::name))),
        ("length", json!(answer.length)),
        ("waypoints", json!(answer.waypoints)),
    ];
    if let Some((storeys, problem)) = &answer.on_mesh {
        fields.extend([
            ("storeys", json!(storeys)),
            ("break", json!(problem.as_ref().map(problem_json))),
        ]);
    }
    fields
}

fn one(answer: &PathAnswer, storey: Option<&PlacedMesh>) -> CommandReport {
    let report = object(answer)
        .into_iter()
        .fold(CommandReport::default(), |report, (name, value)| report.field(name, value));
    let report = report.row("status", answer.status.name()).row("length", length(answer));
    let report = report.paragraph(match answer.failure {
        None => {
            answer.waypoints.iter().copied().map(describe::point).collect::<Vec<_>>().join("\n")
        }
        Some(failure) => describe::sentence(failure),
    });
    match answer.on_mesh.as_ref().zip(storey.map(PlacedMesh::mesh)) {
        Some(((_, Some(problem)), mesh)) => report
            .paragraph(format!("The nearest break: {}", describe::problem_sentence(problem, mesh))),
        Some(((storeys, _), mesh)) if mesh.storeys() > 1 && !storeys.is_empty() => {
            report.row("storeys", Vec::from_iter(storeys.iter().map(usize::to_string)).join(", "))
        }
        _ => report,
    }
}

fn many(answers: &[PathAnswer]) -> CommandReport {
    let row = |(number, answer): (usize, &PathAnswer)| {
        let reason = answer.failure.map_or("", PathFailure::name);
        [number.to_string(), answer.status.name().into(), length(answer), reason.into()]
    };
    let header = ["query", "status", "length", ""].map(String::from);
    let rows: Vec<_> =
        [header].into_iter().chain((1..).zip(answers).take(ROWS_IN_TABLE).map(row)).collect();
    let more = answers.len().checked_sub(ROWS_IN_TABLE).filter(|&more| more > 0);
    CommandReport::default()
        .field(
            "paths",
            answers.iter().map(|answer| Value::from_iter(object(answer))).collect::<Value>(),
        )
        .row("queries", answers.len())
        .row("with a path", answers.iter().filter(|answer| answer.failure.is_none()).count())
        .paragraph(columns(&rows))
        .paragraph(more.map_or(String::new(), |more| format!("and {more} more; --json lists all")))
}
