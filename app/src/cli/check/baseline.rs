//! The figures of an earlier check, by maze.

use std::collections::BTreeMap;
use std::path::Path;

use jamscope_engine::run::Assessment;
use serde::{Deserialize, Serialize};

use super::CheckedLevel;
use crate::cli::Failure;
use crate::verdict::Fault;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Baseline {
    version: u64,
    mazes: BTreeMap<String, BaselineFigures>,
}

#[derive(Serialize, Deserialize)]
struct BaselineFigures {
    cleared_at: Option<u64>,
    longest_wait: u64,
    ticks_lost: u64,
}

impl BaselineFigures {
    fn of(run: &Assessment) -> Self {
        Self {
            cleared_at: run.cleared_at.map(Into::into),
            longest_wait: run.longest_wait.into(),
            ticks_lost: run.ticks_lost(),
        }
    }

    fn named(&self) -> [(&'static str, Option<u64>); 3] {
        [
            ("clear time", self.cleared_at),
            ("longest wait", Some(self.longest_wait)),
            ("count of ticks lost", Some(self.ticks_lost)),
        ]
    }
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Self, Failure> {
        let fail = |cause: String| Failure::Baseline { path: path.into(), cause };
        let text = jamscope_formats::read_text(path)?;
        let value: serde_json::Value =
            serde_json::from_str(&text).map_err(|error| fail(error.to_string()))?;
        match value["version"].as_u64() {
            Some(VERSION) => serde_json::from_value(value).map_err(|error| fail(error.to_string())),
            Some(other) => Err(fail(format!(
                "it is version {other}, and this Jamscope reads version {VERSION}"
            ))),
            None => Err(fail("it has no `version`; make one with --save-baseline".into())),
        }
    }

    pub fn text(findings: &[CheckedLevel]) -> String {
        let figures = |(level, judged): &CheckedLevel| {
            Some((level.name.clone(), BaselineFigures::of(&judged.as_ref().ok()?.assessment)))
        };
        let baseline =
            Self { version: VERSION, mazes: findings.iter().filter_map(figures).collect() };
        serde_json::to_string_pretty(&baseline).expect("it holds only text and numbers") + "\n"
    }

    pub fn has(&self, name: &str) -> bool {
        self.mazes.contains_key(name)
    }

    /// A maze that no longer clears has a fault of its own for that.
    pub fn regressions(&self, name: &str, run: &Assessment, tolerance: u32) -> Vec<Fault> {
        let pairs = self
            .mazes
            .get(name)
            .into_iter()
            .flat_map(|old| old.named().into_iter().zip(BaselineFigures::of(run).named()));
        let regression = |((figure, was), (_, found)): ((_, Option<u64>), (_, Option<u64>))| {
            let (was, found) = was.zip(found)?;
            (u128::from(found) * 100 > u128::from(was) * (100 + u128::from(tolerance)))
                .then_some(Fault::Regression { figure, was, found })
        };
        pairs.filter_map(regression).collect()
    }
}
