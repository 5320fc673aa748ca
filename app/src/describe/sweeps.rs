use super::count;
use jamscope_engine::maze::Maze;

use super::{Table, decimal};
use crate::sweep::{Figures, Measure, Spread, Trial, measures};

/// A table of leaks has a column for this many waves at most.
const MOST_WAVES: usize = 20;

pub const SAME_FOR_EVERY_SEED: &str = "Every seed gives this maze the same run: a seed only places scattered agents and those of wide spawners.";

pub fn depends_on_seed(maze: &Maze) -> bool {
    maze.spawners().any(|spawner| spawner.size.area() > 1)
}

/// "12.5 s (11 to 14)", over runs that differ only in their seed.
pub fn spread((_, unit, measure): Measure, runs: &[Figures]) -> String {
    let never = runs.iter().filter(|run| measure(run).is_none()).count();
    match mean_and_range(runs.iter().filter_map(measure), unit) {
        Some(text) if never > 0 => format!("{text}, and not in {}", count(never as u64, "run")),
        text => text.unwrap_or("does not happen".into()),
    }
}

fn mean_and_range(values: impl Iterator<Item = f64> + Clone, unit: &str) -> Option<String> {
    let Spread { least, mean, greatest } = Spread::of(values)?;
    let range =
        (least < greatest).then(|| format!(" ({} to {})", decimal(least), decimal(greatest)));
    Some(format!("{}{unit}{}", decimal(mean), range.unwrap_or_default()))
}

/// The measures of each combination first, and then the waves and towers of a maze that has them.
pub fn sweep_tables(trials: &[Trial], runs: &[Figures], seeds: usize) -> Vec<Table> {
    let combinations = || trials.iter().step_by(seeds).map(Trial::label).zip(runs.chunks(seeds));
    let by_combination = |title,
                          headings: Vec<String>,
                          cell: &dyn Fn(usize, &[Figures]) -> String| {
        let row = |(label, same): (String, &[Figures])| {
            Vec::from_iter([label].into_iter().chain((0..headings.len()).map(|it| cell(it, same))))
        };
        Table::new(
            title,
            [""].into_iter().chain(headings.iter().map(|it| &**it)),
            combinations().map(row),
        )
    };
    let measures = measures(runs);
    let names = measures.iter().map(|measure| measure.0.into()).collect();
    let mut tables =
        vec![by_combination("Sweep", names, &|index, same| spread(measures[index], same))];
    let Some(first) = runs.first().map(|run| &run.defence).filter(|it| !it.towers.is_empty())
    else {
        return tables;
    };
    let over = |same: &[Figures], figure: &dyn Fn(&Figures) -> Option<f64>| {
        mean_and_range(same.iter().filter_map(figure), "").unwrap_or_default()
    };
    if !first.waves.is_empty() {
        let names =
            first.waves.iter().take(MOST_WAVES).map(|wave| format!("Wave {}", wave.id.number));
        tables.push(by_combination("Leaks by wave", names.collect(), &|index, same| {
            over(same, &|run| Some(run.defence.waves.get(index)?.leaked.into()))
        }));
    }
    let towers = first.towers.iter().enumerate().map(|(index, tower)| {
        [
            format!("At {}", tower.at),
            over(runs, &|run| Some(run.defence.towers.get(index)?.dealt.round())),
            over(runs, &|run| Some(run.defence.towers.get(index)?.kills.into())),
        ]
    });
    tables.push(Table::new("Towers, over all runs", ["", "Damage dealt", "Kills"], towers));
    tables
}
