//! Exports a web page: of the run, of it beside the pinned one, or of a check of many levels.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamscope_engine::maze::{Maze, Tick};
use jamscope_formats as formats;
use jamscope_formats::{Content, FileKind};
use jamscope_world::World;
use rayon::prelude::*;

use crate::command::PathPurpose;
use crate::describe::{Comparison, Table};
use crate::export::ExportError;
use crate::export::html::{self, ComparedRun, PageOptions};
use crate::outputs::OutputGuard;
use crate::tasks::Progress;
use crate::verdict::{Budget, Judged};
use crate::workbench::{RunFindings, SweepResults, Workbench, display_name};

/// A maze, and how far it is to be run.
type RunLimit = (Arc<Maze>, Tick);
/// A name, and its maze or else why there is none.
type NamedMaze = (String, Result<Arc<Maze>, String>);

enum PageTopic {
    /// With the tables of any sweep of it.
    Run(RunLimit, Vec<Table>),
    Comparison([RunLimit; 2]),
    World(Arc<World>),
    Folder(PathBuf),
}

impl Workbench {
    /// With no folder, the page is of the document in front.
    pub(in crate::workbench) fn choose_page_of(&mut self, folder: Option<PathBuf>) {
        self.sharing.checked_folder = folder;
        self.ask_for_path(PathPurpose::ExportPage);
    }

    pub(in crate::workbench) fn export_page(&mut self, path: PathBuf) {
        let limit = |maze: &Arc<Maze>, findings: &RunFindings| {
            let least = if findings.is_complete { 0 } else { maze.tick_limit() };
            (Arc::clone(maze), findings.last_tick().max(least))
        };
        let run = limit(self.maze.surveyed_maze(), self.maze.findings());
        let topic = match (self.sharing.checked_folder.clone(), self.world(), self.maze.what_if()) {
            (Some(folder), ..) => PageTopic::Folder(folder),
            (_, Some(world), _) => PageTopic::World(Arc::clone(&world.subject().world)),
            (.., Some(pinned)) => {
                PageTopic::Comparison([limit(pinned.maze(), pinned.findings()), run])
            }
            _ => PageTopic::Run(
                run,
                self.maze.sweep_results().map(SweepResults::tables).unwrap_or_default(),
            ),
        };
        let (title, note) = match &topic {
            PageTopic::Folder(folder) => (display_name("", folder), String::new()),
            _ => (self.info().title(), self.annotations().note.clone()),
        };
        let theme = self.preferences.theme();
        let work = move |path: &Path, guard: &mut OutputGuard, progress: &Progress| {
            let text = topic.page(path, guard, &PageOptions { title, note, theme, progress })?;
            Ok(html::save(&text, path)?)
        };
        self.write(PathPurpose::ExportPage, path, work, Self::note_exported);
    }
}

impl PageTopic {
    fn page(
        self,
        path: &Path,
        guard: &mut OutputGuard,
        page: &PageOptions,
    ) -> Result<String, Box<dyn Error>> {
        let files =
            if let Self::Folder(folder) = &self { formats::levels_in(folder)? } else { Vec::new() };
        guard.keep_inputs(&files);
        guard.claim(path, FileKind::Page)?;
        Ok(match self {
            Self::Run((maze, ticks), sweep) => html::run(maze, ticks, &sweep, page)?,
            Self::Comparison([before, now]) => {
                let titles = Comparison::titles([&before.0, &now.0]);
                let side = |name, (maze, ticks)| ComparedRun { name, maze, ticks, judged: None };
                html::comparison([side(titles[0], before), side(titles[1], now)], page)?
            }
            Self::World(world) => check(&maps_of(&world, ""), page)?,
            Self::Folder(folder) if files.is_empty() => {
                return Err(format!("{} has no maze or world in it", folder.display()).into());
            }
            Self::Folder(folder) => {
                check(&Vec::from_iter(files.iter().flat_map(|file| mazes_in(file, &folder))), page)?
            }
        })
    }
}

fn maps_of(world: &World, file: &str) -> Vec<NamedMaze> {
    world.maps().map(|(_, map)| (format!("{file}#{}", map.key()), Ok(map.maze()))).collect()
}

fn mazes_in(file: &Path, folder: &Path) -> Vec<NamedMaze> {
    let name = file.strip_prefix(folder).unwrap_or(file).display().to_string();
    match formats::open_with(file, &Default::default()).map(|opened| opened.content) {
        Ok(Content::Maze(maze)) => vec![(name, Ok(maze.into()))],
        Ok(Content::World(world)) => maps_of(&world, &name),
        Err(error) => vec![(name, Err(html::without_folder(&error.to_string(), folder)))],
    }
}

fn check(mazes: &[NamedMaze], page: &PageOptions) -> Result<String, ExportError> {
    let judge = |(_, maze): &NamedMaze| {
        let run = |maze: Arc<Maze>| {
            Judged::of(Maze::clone(&maze), None, &Budget::default())
                .map_err(|error| error.to_string())
        };
        page.progress.step_of(mazes.len()).then(|| maze.clone().and_then(run))
    };
    let judged: Vec<_> =
        mazes.par_iter().map(judge).collect::<Option<_>>().ok_or(ExportError::Cancelled)?;
    let verdicts = Vec::from_iter(mazes.iter().map(|(name, _)| &**name).zip(&judged));
    html::check(&verdicts, |index| mazes[index].1.as_deref().ok().cloned(), page)
}
