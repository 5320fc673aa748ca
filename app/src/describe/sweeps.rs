use jamscope_engine::maze::Maze;

use super::decimal;
use crate::sweep::{Figures, Measure, Spread};

pub const SAME_FOR_EVERY_SEED: &str = "Every seed gives this maze the same run: a seed only places scattered agents and those of wide spawners.";

pub fn depends_on_seed(maze: &Maze) -> bool {
    maze.spawners().any(|spawner| spawner.size.area() > 1)
}

/// "12.5 s (11 to 14)", over runs that differ only in their seed.
pub fn spread((_, unit, measure): Measure, runs: &[Figures]) -> String {
    let Some(Spread { least, mean, greatest }) = Spread::of(runs.iter().filter_map(measure)) else {
        return "never".into();
    };
    let range =
        (least < greatest).then(|| format!(" ({} to {})", decimal(least), decimal(greatest)));
    let never =
        Some(runs.iter().filter(|run| measure(run).is_none()).count()).filter(|&never| never > 0);
    let never = never.map(|never| format!(", {never} never"));
    format!("{}{unit}{}{}", decimal(mean), range.unwrap_or_default(), never.unwrap_or_default())
}
