use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::diagnosis::WaveResult;
use jamscope_engine::diagnosis::{Cause, Cohort, Jam, TravelTimes};
use jamscope_engine::maze::Maze;
use jamscope_engine::maze::{Gauge, Tick, WaveId};
use jamscope_engine::run::Defence;
use jamscope_engine::run::{Findings, Outcome, Run, Survey};
use jamscope_engine::sim::BarricadeRecord;
use jamscope_engine::sim::{Fate, Simulation, TowerRecord};
use jamscope_formats as formats;
use jamscope_formats::{AtomicFile, FileKind, TraceWriter};
use serde_json::{Value, json};

use super::Failure;
use super::failure::despite_closed_pipe;
use super::maze_args::MazeArgs;
use super::path::point;
use super::progress_bar::ProgressBar;
use super::recording_args::with_placement;
use super::report::{CommandReport, milliseconds, tidy};
use crate::describe::{self, Terms};
use crate::outputs::OutputGuard;
use crate::terminal;

pub const JAMS_IN_TABLE: usize = 10;

#[derive(clap::Args)]
pub struct RunArgs {
    /// Stop at this tick if the maze has not cleared [default: 10000, or the length of its run, report or recording]
    #[arg(long, value_name = "N")]
    ticks: Option<Tick>,
    /// Write every agent's position at every tick
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    /// Count the agents that cross a line (repeatable)
    #[arg(long, value_name = "X,Y:X,Y", value_parser = two_points, allow_hyphen_values = true)]
    line: Vec<[[f64; 2]; 2]>,
    /// Read density and speed in a box (repeatable)
    #[arg(long = "box", value_name = "X,Y:X,Y", value_parser = two_points, allow_hyphen_values = true)]
    boxes: Vec<[[f64; 2]; 2]>,
    /// Write what the lines and boxes read at every tick
    #[arg(long, value_name = "OUT.csv")]
    measure: Option<PathBuf>,
    /// Write the spread of travel times, overall and by wave
    #[arg(long, value_name = "OUT.csv")]
    travel: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeArgs,
}

fn two_points(text: &str) -> Result<[[f64; 2]; 2], &'static str> {
    let ends =
        text.split_once(':').and_then(|(from, to)| Some([point(from).ok()?, point(to).ok()?]));
    ends.ok_or("expected X,Y:X,Y, as in 16.5,6:16.5,11")
}

pub fn execute(args: &RunArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let (content, pictured) = args.maze.open_with_report()?;
    let mut maze = args.maze.maze_in(content)?;
    for gauge in
        args.line.iter().copied().map(Gauge::Line).chain(args.boxes.iter().copied().map(Gauge::Box))
    {
        maze.annotations_mut().add_gauge(gauge).map_err(Failure::of_flag("--line or --box"))?;
    }
    if args.measure.is_some() && maze.annotations().gauges().is_empty() {
        return Err(Failure::NoGauge);
    }
    guard.keep_inputs(args.maze.files());
    for (output, kind) in [
        (&args.trace, FileKind::Trace),
        (&args.measure, FileKind::Readings),
        (&args.travel, FileKind::TravelTimes),
    ] {
        output.iter().try_for_each(|path| guard.claim(path, kind))?;
    }

    let mut readings = vec![Vec::new(); maze.annotations().gauges().len()];
    let mut survey = Survey::new(args.maze.start_on(maze)?);
    let own_limit = survey.run().maze().tick_limit();
    let last_tick = args.ticks.or(pictured.as_ref().map(|report| report.tick)).unwrap_or(own_limit);
    // A picture may be of a tick after the maze has cleared.
    let stops_when_clear = args.ticks.is_some() || pictured.is_none();
    let progress = ProgressBar::new("ticks");
    let has_more_outputs = args.measure.is_some() || args.travel.is_some();
    let maze = Arc::clone(survey.run().maze());
    let mut run_out = |mut trace: Option<TraceWriter<&mut AtomicFile>>| -> io::Result<()> {
        loop {
            let frame = survey.run().frame();
            match trace.as_mut().map(|trace| trace.add(frame)) {
                Some(Err(error))
                    if error.kind() == io::ErrorKind::BrokenPipe && has_more_outputs =>
                {
                    trace = None
                }
                written => _ = written.transpose()?,
            }
            readings.iter_mut().zip(survey.readings()).for_each(|(all, new)| all.push(new));
            if frame.tick >= last_tick || stops_when_clear && survey.is_over() {
                return Ok(());
            }
            progress.show(frame.tick.into(), last_tick.into());
            survey.advance();
        }
    };
    match &args.trace {
        Some(path) => {
            let written =
                AtomicFile::write(path, |file| run_out(Some(TraceWriter::new(file, &maze)?)));
            if has_more_outputs { despite_closed_pipe(written) } else { written }?
        }
        None => run_out(None).map_err(Failure::Print)?,
    }

    let (run, travel) = (survey.run(), survey.travel_times());
    despite_closed_pipe(
        args.measure
            .iter()
            .try_for_each(|path| formats::save_readings(run.maze(), &readings, path)),
    )?;
    args.travel.iter().try_for_each(|path| formats::save_travel_times(&travel, path))?;
    let mut report = with_travel(summary(&survey), &survey);
    if let Some(pictured) =
        pictured.filter(|report| report.tick == run.tick() && !args.maze.changes_maze())
    {
        if pictured.hash != run.hash() {
            terminal::warn(format_args!(
                "this replay differs from the report, whose hash is {}",
                pictured.hash
            ));
        }
        report = report.fact("matches_report", pictured.hash == run.hash());
    }
    Ok(report)
}

/// What every command that runs a maze says of the run.
pub fn summary(survey: &Survey) -> CommandReport {
    let (run, Findings { jams: all, counts, .. }) = (survey.run(), survey.findings());
    let (muted, heard): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| it.is_muted_in(run.maze()));
    let (possible, jams): (Vec<_>, Vec<_>) = heard.into_iter().partition(|jam| jam.is_possible);
    let terms = Terms::of(run.maze());
    let listed = |jams: &[Jam]| jams.iter().map(|jam| jam_json(jam, &terms)).collect::<Value>();
    let trips = json!({
        "arrived": counts.arrived, "failed": counts.failed,
        "interrupted": counts.interrupted, "under_way": counts.under_way,
    });
    let tally = run.frame().tally;
    let cleared_at =
        if let Some(Outcome::Cleared(tick)) = survey.outcome() { Some(tick) } else { None };
    let report = CommandReport::default()
        .fact("ticks", run.tick())
        .fact("spawned", tally.spawned)
        .fact("exited", tally.exited)
        .field("killed", tally.killed)
        .field("leaked", tally.leaked);
    let report = with_defence(with_towers(report, run), &survey.defence(), run.maze())
        .fact("remaining", tally.remaining())
        .fact("queued", tally.queued)
        .fact("cleared_at", cleared_at)
        .row("outcome", describe::outcome(survey.outcome(), run.maze()).to_lowercase())
        .field("longest_wait", survey.longest_wait())
        .fact("hash", run.hash().to_string())
        .fact("sim_ms", milliseconds(run.time_in_ticks()))
        .row("trips", describe::trips(counts))
        .field("trips", trips)
        .row("jams", jams.len())
        .field("jams", listed(&jams))
        .field("possible", listed(&possible))
        .field("muted", listed(&muted))
        .paragraph(jam_table([&jams, &possible, &muted], &terms));
    match run.maze().recording() {
        Some(_) => with_placement(report.fact("removed", tally.removed), run.maze()),
        None => report.field("removed", tally.removed),
    }
}

fn with_towers(report: CommandReport, run: &Run) -> CommandReport {
    let frame = run.frame();
    let tower = |record: &TowerRecord| json!({"x": record.at.x, "y": record.at.y, "dealt": (record.dealt * 1e3).round() / 1e3, "kills": record.kills});
    let fates = |fates: Vec<Fate>| {
        let fate = |Fate { agent, tick, position, wound, .. }| {
            let [x, y] = position.to_array().map(tidy);
            json!({"id": agent.0, "tick": tick, "x": x, "y": y, "damage": tidy(wound)})
        };
        fates.into_iter().map(fate).collect::<Value>()
    };
    if !run.maze().has_health() {
        return report;
    }
    report
        .row("killed", frame.tally.killed)
        .row("leaked", frame.tally.leaked)
        .field("towers", frame.towers().iter().map(tower).collect::<Value>())
        .field("deaths", fates(frame.deaths()))
        .field("leaks", fates(frame.leaks()))
}

fn with_defence(report: CommandReport, defence: &Defence, maze: &Maze) -> CommandReport {
    let wave = |&WaveResult { id, wave, spawned, killed, leaked }: &WaveResult| {
        json!({
            "number": id.number, "x": id.spawner.x, "y": id.spawner.y, "index": id.index,
            "group": wave.group.0, "start_ms": wave.start_ms, "count": wave.count,
            "spawned": spawned, "killed": killed, "leaked": leaked,
        })
    };
    let barricade = |record: &BarricadeRecord| {
        let at = record.barricade.area.min;
        json!({
            "x": at.x, "y": at.y, "fell_at": record.fell_at,
            "health": record.barricade.health, "damage": tidy(record.damage),
        })
    };
    let headlines = describe::defence_headlines(defence, maze).into_iter().map(describe::sentence);
    report
        .field("waves", defence.waves.iter().map(wave).collect::<Value>())
        .field("barricades", defence.barricades.iter().map(barricade).collect::<Value>())
        .paragraph(Vec::from_iter(headlines).join(" "))
        .tables(&describe::defence_tables(defence, maze))
}

pub fn with_travel(report: CommandReport, survey: &Survey) -> CommandReport {
    report.field("travel", survey.travel_times().iter().map(travel_json).collect::<Value>())
}

fn travel_json(times: &TravelTimes) -> Value {
    let (cohort, wave) = match times.cohort {
        Cohort::Wave(WaveId { spawner, index, .. }) => {
            ("wave", Some(json!({"x": spawner.x, "y": spawner.y, "index": index})))
        }
        Cohort::Start => ("start", None),
        Cohort::All => ("all", None),
    };
    let [min, p10, median, p90, max] = [0.0, 0.1, 0.5, 0.9, 1.0].map(|share| times.quantile(share));
    json!({
        "cohort": cohort, "wave": wave, "agents": times.agents, "exited": times.ticks.len(),
        "cleared_at": times.cleared_at, "min": min, "p10": p10, "median": median, "p90": p90, "max": max,
    })
}

pub fn jam_json(jam: &Jam, terms: &Terms) -> Value {
    let width = match jam.cause {
        Cause::Door { width } | Cause::Exit { width } => json!(width),
        Cause::Gap { hundredths } => json!(f64::from(hundredths) / 100.0),
        _ => Value::Null,
    };
    let rounded = |value: f64| (value * 1e3).round() / 1e3 + 0.0;
    let seconds = |ticks: f64| rounded(terms.seconds_in(ticks));
    let per_second = |per_minute: u32| (f64::from(per_minute) / 0.6).round() / 100.0;
    let mut fields = json!({ "kind": jam.kind.name(),
        "x": jam.cell.x,
        "y": jam.cell.y,
        "position": Vec::from_iter(terms.position_of(jam).into_iter().map(rounded)),
        "start_seconds": seconds(jam.start_tick.into()),
        "end_seconds": seconds(jam.end_tick.into()),
        "seconds_lost": seconds(jam.ticks_lost as f64),
        "agent_name": jam.agent.map(|id| terms.own_name(id)),
        "start_tick": jam.start_tick,
        "end_tick": jam.end_tick,
        "agents": jam.agents,
        "ticks_lost": jam.ticks_lost,
        "peak_tick": jam.peak_tick,
        "cause": {"kind": jam.cause.name(), "width": width, "agent": jam.agent.map(|id| id.0)},
        "most_at_once": jam.most_at_once,
        "arriving_per_second": jam.flow.map(|flow| per_second(flow.arriving_per_minute)),
        "passing_per_second": jam.flow.map(|flow| per_second(flow.passing_per_minute)),
        "idle_way": jam.idle_way.map(|way| [way.x, way.y]),
        "evidence": describe::jam_evidence(jam, terms),
        "usual_causes": describe::advice(jam, terms),
        "sentence": describe::jam_sentence(jam, terms), });
    if let Some(storey) = terms.storey(jam.at) {
        fields["storey"] = storey.into();
    }
    fields
}

fn jam_table([jams, possible, muted]: [&[Jam]; 3], terms: &Terms) -> String {
    let listed = |jams: &[Jam]| {
        let lines = jams.iter().take(JAMS_IN_TABLE).map(|jam| describe::jam_sentence(jam, terms));
        let more = jams.len().checked_sub(JAMS_IN_TABLE).filter(|&more| more > 0);
        let more = more.map(|more| format!("and {more} smaller; --json lists all"));
        Vec::from_iter(lines.chain(more)).join("\n")
    };
    let parts = [
        jams.first().map(|_| listed(jams)),
        jams.first()
            .map(|jam| format!("Advice for the worst jam: {}", describe::advice(jam, terms))),
        possible.first().map(|_| format!("These may be on purpose:\n{}", listed(possible))),
        muted
            .first()
            .map(|_| format!("Muted: {}.", describe::count(muted.len() as u64, "finding"))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("\n\n")
}
