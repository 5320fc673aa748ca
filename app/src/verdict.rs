//! What makes a maze pass or fail its check.

use std::path::PathBuf;
use std::str::FromStr;

use jamscope_engine::diagnosis::{Jam, JamKind};
use jamscope_engine::level::mesh::{Problem, ProblemKind};
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Assessment, RunError};

use crate::describe;
use crate::describe::Terms;

/// A maze that was run.
pub struct Judged {
    pub assessment: Assessment,
    pub faults: Vec<Fault>,
    /// The bug report that was written of it.
    pub report: Option<PathBuf>,
    pub terms: Terms,
}

impl Judged {
    /// With no limit of `ticks`, a recording is played to its end.
    pub fn of(maze: Maze, ticks: Option<Tick>, budget: &Budget) -> Result<Self, RunError> {
        let (terms, ticks) = (Terms::of(&maze), ticks.unwrap_or(maze.tick_limit()));
        let (mut faults, judges_crowd) = (budget.mesh_faults(&maze), budget.judges_crowd_of(&maze));
        let assessment = Assessment::until_standstill(maze, ticks)?;
        if judges_crowd {
            faults.extend(not_cleared(&assessment).filter(|_| !terms.is_recording()));
            faults.extend(budget.faults(&assessment));
        }
        Ok(Self { assessment, faults, report: None, terms })
    }

    pub fn verdict(&self) -> &'static str {
        if self.faults.is_empty() { "pass" } else { "fail" }
    }
}

pub fn verdict(judged: &Result<Judged, String>) -> &'static str {
    judged.as_ref().map_or("error", Judged::verdict)
}

/// Why a maze fails its check.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it has not cleared by tick {ticks}; agents left: {remaining}")]
    NotCleared { ticks: Tick, remaining: u32 },
    #[error("by tick {ticks} nothing more can happen in it; agents left: {remaining}")]
    Standstill { ticks: Tick, remaining: u32 },
    #[error("it has no agents; give it agents or a spawner, or pass --agents or --spawn")]
    Nobody,
    #[error("it has {0}")]
    Jams(String),
    #[error("an agent waits {found} ticks in a row, and --max-wait is {limit}")]
    Wait { found: Tick, limit: Tick },
    #[error("its jams cost {found} ticks, and --max-ticks-lost is {limit}")]
    TicksLost { found: u64, limit: u64 },
    #[error("it leaks {found}, and --max-leaks is {limit}")]
    Leaks { found: u32, limit: u32 },
    #[error("its {figure} has risen from {was} in the baseline to {found}")]
    Regression { figure: &'static str, was: u64, found: u64 },
    #[error("its mesh has {count}. The first: {first}")]
    Mesh { kind: ProblemKind, count: String, first: String },
}

impl Fault {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::NotCleared { .. } | Self::Standstill { .. } => "not_cleared",
            Self::Nobody => "no_agents",
            Self::Jams(_) => "jam",
            Self::Wait { .. } => "max_wait",
            Self::TicksLost { .. } => "max_ticks_lost",
            Self::Leaks { .. } => "max_leaks",
            Self::Regression { .. } => "regression",
            Self::Mesh { kind, .. } => kind.name(),
        }
    }
}

#[derive(clap::Args, Default)]
pub struct Budget {
    /// No agent may wait more ticks in a row
    #[arg(long, value_name = "TICKS")]
    max_wait: Option<Tick>,
    /// A maze's jams may cost no more together
    #[arg(long, value_name = "N")]
    max_ticks_lost: Option<u64>,
    /// No more agents may reach an exit alive. Where any group has health, only those with health count
    #[arg(long, value_name = "N")]
    max_leaks: Option<u32>,
    /// Kinds of jam or of mesh problem that do not fail a maze, such as slow_leader,sliver
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    allow: Vec<Allowed>,
    /// Judge a game's mesh by its problems alone, so that it needs no crowd
    #[arg(long)]
    lint_only: bool,
}

/// What one word of `--allow` names. `overlap` is both a jam and a problem of a mesh.
#[derive(Clone, Copy)]
struct Allowed {
    jam: Option<JamKind>,
    problem: Option<ProblemKind>,
}

impl FromStr for Allowed {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let name = word.trim().to_lowercase().replace(['-', ' '], "_");
        let jam = JamKind::ALL.iter().copied().find(|kind| kind.name() == name);
        let problem = ProblemKind::ALL.iter().copied().find(|kind| kind.name() == name);
        if jam.is_some() || problem.is_some() {
            return Ok(Self { jam, problem });
        }
        let jams = Vec::from_iter(JamKind::ALL.iter().map(|kind| kind.name())).join(", ");
        let problems = Vec::from_iter(ProblemKind::ALL.iter().map(|kind| kind.name())).join(", ");
        Err(format!("expected a kind of jam ({jams}) or of mesh problem ({problems})"))
    }
}

impl Budget {
    /// Why its flags would be ignored for some mazes, if they would. `meshes` of them have a mesh.
    pub fn misfit(&self, mazes: usize, meshes: usize) -> Option<&'static str> {
        let limits_crowd =
            self.max_wait.is_some() || self.max_ticks_lost.is_some() || self.max_leaks.is_some();
        match self.lint_only {
            true if meshes == 0 && mazes > 0 => {
                Some("--lint-only is for navigation meshes, and none of these files is one")
            }
            true if meshes == mazes && limits_crowd => Some(
                "--lint-only judges no crowd, so --max-wait, --max-ticks-lost and --max-leaks cannot apply",
            ),
            _ => None,
        }
    }

    fn judges_crowd_of(&self, maze: &Maze) -> bool {
        !self.lint_only || maze.placed_mesh().is_none()
    }

    fn mesh_faults(&self, maze: &Maze) -> Vec<Fault> {
        // A recording is judged by what its agents met.
        let Some(storey) =
            maze.placed_mesh().filter(|_| self.lint_only || maze.recording().is_none())
        else {
            return Vec::new();
        };
        let fault = |same: &[Problem]| Fault::Mesh {
            kind: same[0].kind,
            count: describe::problem_count(same),
            first: describe::problem_sentence(&same[0], storey.mesh()).trim_end_matches('.').into(),
        };
        let problems = maze.mesh_problems();
        let kinds = problems.chunk_by(|a, b| a.kind == b.kind);
        let is_allowed = |kind| self.allow.iter().any(|allowed| allowed.problem == Some(kind));
        kinds.filter(|same| !is_allowed(same[0].kind)).map(fault).collect()
    }

    fn faults(&self, run: &Assessment) -> Vec<Fault> {
        let kinds = JamKind::ALL
            .iter()
            .filter(|&&kind| self.allow.iter().all(|allowed| allowed.jam != Some(kind)))
            .filter(|&&kind| kind.fails_check() && run.jams.iter().any(|jam| jam.kind == kind));
        let (wait, lost) = (run.longest_wait, run.ticks_lost());
        kinds
            .map(|&kind| {
                Fault::Jams(describe::findings_counted(
                    run.jams.iter().filter(|jam| jam.kind == kind),
                ))
            })
            .chain(
                self.max_wait
                    .filter(|&limit| wait > limit)
                    .map(|limit| Fault::Wait { found: wait, limit }),
            )
            .chain(
                self.max_ticks_lost
                    .filter(|&limit| lost > limit)
                    .map(|limit| Fault::TicksLost { found: lost, limit }),
            )
            .chain(
                self.max_leaks
                    .filter(|&limit| run.leaked > limit)
                    .map(|limit| Fault::Leaks { found: run.leaked, limit }),
            )
            .collect()
    }
}

fn not_cleared(run: &Assessment) -> Option<Fault> {
    // Those who follow a target or go round a loop are not meant to leave.
    let (ticks, remaining) = (run.ticks, run.remaining - run.staying);
    match run.cleared_at.is_some() || remaining == 0 {
        true => (run.spawned == 0).then_some(Fault::Nobody),
        false if run.is_at_standstill => Some(Fault::Standstill { ticks, remaining }),
        false => Some(Fault::NotCleared { ticks, remaining }),
    }
}

/// The jams, with those that fail a check by themselves before the queues.
pub fn culprits(run: &Assessment) -> Vec<&Jam> {
    let mut jams: Vec<_> = run.jams.iter().collect();
    jams.sort_by_key(|jam| !jam.kind.fails_check());
    jams
}
