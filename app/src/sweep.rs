//! Many runs of one maze, with its settings and its seed varied.

use std::str::FromStr;
use std::sync::atomic::{AtomicU32, Ordering};

use jamscope_engine::maze::Number;
use jamscope_engine::maze::{Maze, MazeError, Tick};
use jamscope_engine::run::{Defence, Outcome, Run, Survey};
use jamscope_engine::sim::Simulation;
use rayon::prelude::*;

const MOST_RUNS: usize = 100_000;

/// A setting, by its name in files, and the values to try. A value may be a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Varied {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub varied: Vec<Varied>,
    /// How many seeds each combination is run with, from the maze's own upwards.
    pub seeds: u32,
    /// No run goes further. With `None`, each has the usual limit.
    pub ticks: Option<Tick>,
}

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error("expected NAME=A,B,…, as in speed=2,4,6, or a range, as in speed=2..6")]
    Form,
    #[error(
        "`{0}` is not a range: write it from low to high, as in 2..6, with a step above 0 after a colon, as in 0.2..0.4:0.05. Only whole numbers need no step"
    )]
    Range(String),
    #[error("`{0}` is varied twice")]
    Twice(String),
    #[error("a sweep can have at most {MOST_RUNS} runs")]
    TooManyRuns,
    #[error(transparent)]
    Setting(#[from] MazeError),
}

/// One run of a sweep.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub settings: Vec<(String, String)>,
    /// What is added to the seed.
    pub repeat: u32,
}

/// What is plotted of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    pub seed: u64,
    /// In seconds, as is the wait, since the length of a tick can be varied too.
    pub clear_time: Option<f64>,
    /// Whether the crowd is not meant to clear.
    pub is_open_ended: bool,
    /// Whether agents can be hurt, so that those who exit have leaked.
    pub has_health: bool,
    pub first_fall: Option<f64>,
    pub worst_wait: f64,
    pub defence: Defence,
}

/// The least, the mean and the greatest of some figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub least: f64,
    pub mean: f64,
    pub greatest: f64,
}

pub type Measure = (&'static str, &'static str, fn(&Figures) -> Option<f64>);

/// Those that say something of these runs, each with its name and its unit.
pub fn measures(runs: &[Figures]) -> Vec<Measure> {
    let mut barricades = runs.iter().flat_map(|run| &run.defence.barricades);
    let exits = if runs.iter().any(|run| run.has_health) { "Leaked" } else { "Exited" };
    let all: [(Measure, bool); 4] = [
        (("Clear time", " s", |run| run.clear_time), runs.iter().any(|run| !run.is_open_ended)),
        ((exits, "", |run| Some(run.defence.leaked.into())), true),
        (
            ("First fall", " s", |run| run.first_fall),
            barricades.any(|it| it.barricade.health.is_some()),
        ),
        (("Worst wait", " s", |run| Some(run.worst_wait)), true),
    ];
    all.into_iter().filter_map(|(measure, applies)| applies.then_some(measure)).collect()
}

/// The values of `2..6` or `2..6:0.5`, with both ends. Any other value stands for itself.
fn expanded(value: &str) -> Result<Vec<String>, SweepError> {
    let Some((from, rest)) = value.split_once("..") else { return Ok(vec![value.into()]) };
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let range = number(from).zip(number(to)).and_then(|(from, to)| {
        let whole_step = (from.fract() == 0.0 && to.fract() == 0.0).then_some(1.0);
        let step = step.map_or(whole_step, number).filter(|&step| step > 0.0 && from <= to)?;
        Some((from, step, ((to - from) / step + 1e-9).floor()))
    });
    let (from, step, steps) = range.ok_or_else(|| SweepError::Range(value.into()))?;
    if steps >= MOST_RUNS as f64 {
        return Err(SweepError::TooManyRuns);
    }
    let nth = |index: u32| (((from + f64::from(index) * step) * 1e9).round() / 1e9).to_string();
    Ok((0..=steps as u32).map(nth).collect())
}

impl FromStr for Varied {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let (name, values) = text.split_once('=').ok_or(SweepError::Form)?;
        let values: Vec<String> = values.split(',').map(|value| value.trim().into()).collect();
        if values.iter().any(String::is_empty) {
            return Err(SweepError::Form);
        }
        Ok(Self { name: name.trim().into(), values })
    }
}

impl Sweep {
    /// In order: the first setting changes most slowly, and the seed fastest. Every value is tried on
    /// the maze, so that a bad one is refused before anything runs.
    pub fn trials(&self, maze: &Maze) -> Result<Vec<Trial>, SweepError> {
        let (mut combinations, mut scratch) = (vec![Vec::new()], maze.clone());
        let mut runs = self.seeds as usize;
        for (index, Varied { name, values }) in self.varied.iter().enumerate() {
            let values =
                values.iter().map(|value| expanded(value)).collect::<Result<Vec<_>, _>>()?.concat();
            runs = runs.saturating_mul(values.len());
            if runs > MOST_RUNS {
                return Err(SweepError::TooManyRuns);
            }
            if self.varied[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(SweepError::Twice(name.clone()));
            }
            values.iter().try_for_each(|value| scratch.set(name, value))?;
            let extended = |settings: &Vec<_>| {
                Vec::from_iter(
                    values
                        .iter()
                        .map(|value| [&settings[..], &[(name.clone(), value.clone())]].concat()),
                )
            };
            combinations = combinations.iter().flat_map(extended).collect();
        }
        if runs > MOST_RUNS {
            return Err(SweepError::TooManyRuns);
        }
        let repeats = |settings: Vec<_>| {
            (0..self.seeds).map(move |repeat| Trial { settings: settings.clone(), repeat })
        };
        Ok(combinations.into_iter().flat_map(repeats).collect())
    }

    /// Runs the trials on all cores, and keeps what `read` says of each. `go_on` hears how many are
    /// done, and ends them all by saying no.
    pub fn run<T: Send, E: Send>(
        &self,
        trials: &[Trial],
        start: impl Fn(&Trial) -> Result<Run, E> + Sync,
        read: impl Fn(&Survey) -> T + Sync,
        go_on: impl Fn(u32) -> bool + Sync,
    ) -> Result<Option<Vec<T>>, E> {
        let done = AtomicU32::new(0);
        let is_wanted = || go_on(done.load(Ordering::Relaxed));
        let run_out = |trial| {
            let mut survey = Survey::new(start(is_wanted().then_some(trial).ok_or(None)?)?);
            let ticks = self.ticks.unwrap_or(survey.run().maze().tick_limit());
            while !survey.is_over() && survey.run().tick() < ticks {
                is_wanted().then(|| survey.advance()).ok_or(None)?;
            }
            done.fetch_add(1, Ordering::Relaxed);
            Ok(read(&survey))
        };
        match trials.par_iter().with_max_len(1).map(run_out).collect() {
            Ok(results) => Ok(Some(results)),
            Err(None) => Ok(None),
            Err(Some(error)) => Err(error),
        }
    }
}

/// What people call a setting, given its name in files, and the unit that its values need.
pub fn setting_label(name: &str) -> (String, &'static str) {
    let number = Number::ALL.iter().map(|number| number.spec()).find(|spec| spec.name == name);
    let label =
        number.map_or(name.trim_end_matches("_ms").replace('_', " "), |it| it.label.to_lowercase());
    (label, if name.ends_with("_ms") { " ms" } else { "" })
}

impl Trial {
    pub fn apply(&self, maze: &mut Maze) -> Result<(), MazeError> {
        self.settings.iter().try_for_each(|(name, value)| maze.set(name, value))?;
        maze.settings_mut().seed = maze.settings().seed.wrapping_add(self.repeat.into());
        Ok(())
    }

    /// "speed 2, radius 0.3".
    pub fn label(&self) -> String {
        let settings = self.settings.iter().map(|(name, value)| {
            let (label, unit) = setting_label(name);
            format!("{label} {value}{unit}")
        });
        Some(Vec::from_iter(settings).join(", "))
            .filter(|label| !label.is_empty())
            .unwrap_or("as it is".into())
    }
}

impl Figures {
    pub fn of(survey: &Survey) -> Self {
        let maze = survey.run().maze();
        let defence = survey.defence();
        let seconds = |ticks| maze.ms_at(ticks) as f64 / 1000.0;
        Self {
            seed: maze.settings().seed,
            clear_time: if let Some(Outcome::Cleared(tick)) = survey.outcome() {
                Some(seconds(tick))
            } else {
                None
            },
            is_open_ended: maze.is_endless() || matches!(survey.outcome(), Some(Outcome::Ended(_))),
            first_fall: defence.first_fall().and_then(|record| record.fell_at).map(seconds),
            has_health: survey.run().maze().has_health(),
            worst_wait: seconds(survey.longest_wait()),
            defence,
        }
    }
}

impl Spread {
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        Some(Self {
            least: values.clone().reduce(f64::min)?,
            mean: values.clone().sum::<f64>() / values.clone().count() as f64,
            greatest: values.reduce(f64::max)?,
        })
    }
}
