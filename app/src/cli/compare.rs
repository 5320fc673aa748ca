use std::path::PathBuf;

use jamscope_engine::maze::Tick;
use jamscope_engine::run::{Outcome, Survey};
use jamscope_engine::sim::Simulation;
use serde_json::{Value, json};

use super::Failure;
use super::input::{Input, Uses};
use super::maze_args::{MazeArgs, MazeOptions};
use super::report::{CommandReport, columns, tidy};
use super::run::{JAMS_IN_TABLE, jam_json, summary};
use crate::describe::{
    Comparison, RunFigures, Terms, {self},
};
use crate::routes::{self, SpawnerRoute};

#[derive(clap::Args)]
pub struct CompareArgs {
    /// The maze as it was
    a: PathBuf,
    /// The maze as it might be
    b: PathBuf,
    /// Stop each at this tick if it has not cleared [default: 10000; a recording is played to its end]
    #[arg(long, value_name = "N")]
    ticks: Option<Tick>,
    /// Play this recording over B, as --recording does over A
    #[arg(long, value_name = "IN.csv", conflicts_with = "b_simulated")]
    b_recording: Option<PathBuf>,
    /// A setting for B alone, such as planner=literal or model=horde (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = super::maze_args::assignment)]
    b_set: Vec<(String, String)>,
    /// An edit for B alone (repeatable)
    #[arg(long, value_name = "TICK:KIND:…")]
    b_edit: Vec<jamscope_engine::maze::Edit>,
    /// Simulate B, even if it was saved with a recording. --recording is for A alone
    #[arg(long)]
    b_simulated: bool,
    #[command(flatten)]
    options: MazeOptions,
}

pub fn execute(args: &CompareArgs) -> Result<CommandReport, Failure> {
    let [first, mut second] = [&args.a, &args.b].map(|file| MazeArgs {
        file: file.clone(),
        options: args.options.clone().for_several(true),
    });
    // A recording is compared with the simulation, not with itself.
    let of_first =
        std::mem::replace(&mut second.options.recording.recording, args.b_recording.clone());
    let is_simulated = of_first.is_some() && args.b_recording.is_none() || args.b_simulated;
    let inputs = [first.input()?.warned(&args.a), second.input()?.warned(&args.b)];
    Uses::check(inputs.each_ref().map(Input::uses), &args.options)?;
    let [before, now] = inputs.map(|input| input.content);
    let (mut a, mut changed) =
        (Survey::new(first.start_on(first.maze_in(before)?)?), second.maze_in(now)?);
    if is_simulated {
        changed.simulate_recorded_crowd().map_err(Failure::of_flag("--b-simulated"))?;
    }
    args.b_set
        .iter()
        .try_for_each(|(name, value)| changed.set(name, value))
        .map_err(Failure::of_flag("--b-set"))?;
    args.b_edit
        .iter()
        .try_for_each(|edit| changed.add_edit(edit.clone()))
        .map_err(Failure::of_flag("--b-edit"))?;
    let mut b = Survey::new(second.start_on(changed)?);

    let mut first_divergence = None;
    for tick in 0.. {
        let differs = || a.run().frame().fingerprint() != b.run().frame().fingerprint();
        first_divergence = first_divergence.or_else(|| differs().then_some(tick));
        let going = [&mut a, &mut b].into_iter().filter(|survey| {
            tick < args.ticks.unwrap_or(survey.run().maze().tick_limit()) && !survey.is_over()
        });
        if going.map(Survey::advance).count() == 0 {
            break;
        }
    }

    let routes =
        [&a, &b].map(|survey| routes::of_spawners(survey.run().maze(), survey.run().tick()));
    let jams = [&a, &b].map(Survey::jams);
    let figures_of = |survey, jams| RunFigures {
        maze: Survey::run(survey).maze(),
        counts: &[],
        jams,
        travel: &[],
        routes: &[],
        trips: survey.findings().counts,
        outcome: survey.outcome(),
    };
    let Comparison { headline, changes, .. } =
        Comparison::of([figures_of(&a, &jams[0]), figures_of(&b, &jams[1])]);
    let [before, now] = [&a, &b].map(|survey| Terms::of(survey.run().maze()));
    let lists = [
        ("gone", &changes.gone, &before),
        ("new", &changes.new, &now),
        ("kept", &changes.kept, &now),
    ];
    let listed = lists.map(|(fate, jams, terms)| {
        (fate, Value::from_iter(jams.iter().map(|jam| jam_json(jam, terms))))
    });
    let told = lists.into_iter().filter(|list| !list.1.is_empty()).map(|(fate, jams, terms)| {
        let titles = jams
            .iter()
            .take(JAMS_IN_TABLE)
            .map(|jam| format!("\n  {}", describe::jam_title(jam, terms)));
        format!("{} ({}):{}", describe::capitalised(fate), jams.len(), String::from_iter(titles))
    });
    let has_health = a.run().maze().has_health() || b.run().maze().has_health();
    let figures = FIGURES.iter().chain(WOUNDS.iter().filter(|_| has_health));
    let rows = [["", "a", "b"].map(String::from)]
        .into_iter()
        .chain(figures.map(|&(name, figure)| [name.into(), figure(&a), figure(&b)]))
        .chain(
            describe::routes_compared([&routes[0], &routes[1]])
                .map(|(from, [a, b])| [format!("route from {from}"), a, b]),
        );
    let route = |route: &SpawnerRoute| json!({"x": route.from.x, "y": route.from.y, "length": route.length().map(tidy)});
    let object = |survey, routes: &[SpawnerRoute]| {
        summary(survey).field("routes", routes.iter().map(route).collect::<Value>()).into_value()
    };
    Ok(CommandReport::default()
        .field("a", object(&a, &routes[0]))
        .field("b", object(&b, &routes[1]))
        .fact("headline", headline)
        .fact("first_divergence", first_divergence)
        .field("findings", Value::from_iter(listed))
        .paragraph(Vec::from_iter(told).join("\n"))
        .paragraph(columns(&rows.collect::<Vec<_>>())))
}

type ComparedColumn = (&'static str, fn(&Survey) -> String);

const WOUNDS: [ComparedColumn; 2] = [
    ("killed", |survey| survey.counts().killed.to_string()),
    ("leaked", |survey| survey.run().frame().tally.leaked.to_string()),
];

const FIGURES: [ComparedColumn; 10] = [
    ("trips arrived", |survey| survey.findings().counts.arrived.to_string()),
    ("trips failed", |survey| survey.findings().counts.failed.to_string()),
    ("time lost", |survey| {
        Terms::of(survey.run().maze())
            .time(survey.jams().iter().map(|jam| jam.ticks_lost as f64).sum())
    }),
    ("ticks", |survey| survey.run().tick().to_string()),
    ("ms a tick", |survey| describe::decimal(survey.run().maze().settings().exact_tick_ms())),
    ("cleared", |survey| {
        if let Some(Outcome::Cleared(_)) = survey.outcome() { "yes" } else { "no" }.into()
    }),
    ("exited", |survey| survey.counts().left.to_string()),
    ("ticks lost", |survey| {
        survey.jams().iter().map(|jam| jam.ticks_lost).sum::<u64>().to_string()
    }),
    ("longest wait", |survey| survey.longest_wait().to_string()),
    ("worst jam", |survey| {
        describe::or_dash(
            survey
                .jams()
                .first()
                .map(|jam| describe::jam_title(jam, &describe::Terms::of(survey.run().maze()))),
        )
    }),
];
