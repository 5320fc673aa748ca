//! From a file and its flags to the maze or world that a command works on.

use std::path::Path;

use jamscope_engine::maze::Maze;
use jamscope_formats as formats;
use jamscope_formats::{Content, Report, SourceFormat, Summary};

use super::Failure;
use super::import_args::{ImportArgs, warn_of};
use super::maze_args::MazeOptions;
use super::world::find_map;

pub struct Input {
    pub content: Content,
    /// The report that it came in, unless that is of a world and this is one map.
    pub report: Option<Report>,
    /// Of the file if it was imported, and then of a recording laid over it.
    pub summaries: Vec<Summary>,
}

/// Flags that are for several files need not apply to each, but must to one.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    is_imported: bool,
    has_recording: bool,
}

impl Uses {
    pub fn check(
        all: impl IntoIterator<Item = Self> + Clone,
        options: &MazeOptions,
    ) -> Result<(), Failure> {
        let any = |has: fn(Self) -> bool| all.clone().into_iter().any(has);
        if options.import != ImportArgs::default() && !any(|uses| uses.is_imported) {
            Err(Failure::NoImport)
        } else if options.recording.has_details() && !any(|uses| uses.has_recording) {
            Err(Failure::NoRecording)
        } else {
            Ok(())
        }
    }
}

impl Input {
    /// Reads the level that `--level` names and the recording, but makes none of the other changes.
    pub fn read(file: &Path, options: &MazeOptions) -> Result<Self, Failure> {
        if let Some((maze, summary)) = options.recording.alone(file)? {
            return Ok(Self {
                content: Content::Maze(maze.into()),
                report: None,
                summaries: vec![summary],
            });
        }
        let misfit = |kind, flags| Err(Failure::OtherKind { file: file.into(), kind, flags });
        let mut choices = options.import.choices(options.level.clone());
        let mut opened = formats::open_with(file, &choices)?;
        if let (None, Some(size)) = (choices.cell_size, options.coarser_cells(&opened.content)) {
            choices.cell_size = Some(size);
            opened = formats::open_with(file, &choices)?;
        }
        let is_level = opened
            .summary
            .as_ref()
            .is_some_and(|summary| summary.format != SourceFormat::Recording);
        if !is_level && options.import != Default::default() && !options.is_for_several {
            return misfit("file with no layers or objects", ImportArgs::FLAGS);
        }
        let mut content = match (opened.content, options.level.as_ref().filter(|_| !is_level)) {
            (content, None) => content,
            (Content::Maze(mut maze), Some(name)) if maze.placed_mesh().is_some() => {
                let Ok(number) = name.parse() else {
                    return misfit("mesh with numbered storeys", "that --level");
                };
                maze.start_with_storey(number).map_err(Failure::of_flag("--level"))?;
                Content::Maze(maze)
            }
            (Content::Maze(_), Some(_)) => return misfit("single maze", "--level"),
            (Content::World(world), Some(name)) => {
                Content::Maze(Maze::clone(&world[find_map(&world, name, file)?].maze()).into())
            }
        };
        let mut summaries = Vec::from_iter(opened.summary);
        match &mut content {
            Content::Maze(maze) => {
                summaries.extend(options.recording.apply(maze)?);
                if !options.is_for_several {
                    options.recording.check_use(maze)?;
                }
            }
            Content::World(_) if options.recording != Default::default() => {
                return misfit("world", "without --level, the flags for a recording");
            }
            Content::World(_) => {}
        }
        Ok(Self { content, report: opened.report.filter(|_| options.level.is_none()), summaries })
    }

    /// What it gives the flags for importing and for recordings to apply to.
    pub fn uses(&self) -> Uses {
        Uses {
            is_imported: self.summaries.iter().any(|own| own.format != SourceFormat::Recording),
            has_recording: matches!(&self.content, Content::Maze(maze) if maze.recording().is_some()),
        }
    }

    /// For a command that does not print the summaries.
    pub fn warned(self, file: &Path) -> Self {
        self.summaries.iter().for_each(|summary| warn_of(summary, file));
        self
    }

    pub fn summary_text(&self) -> String {
        self.summaries.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n")
    }
}
