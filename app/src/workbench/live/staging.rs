//! Puts a take on the designer's level or on a floor of its own, and keeps it there as it grows.

use std::sync::Arc;

use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{Maze, MazeError, Tile};
use jamscope_engine::recording::Recorded;
use jamscope_formats::Summary;

use crate::command::Workspace;
use crate::describe;
use crate::link::{LinkStage, Take};
use crate::tasks::DocumentId;
use crate::workbench::document::{Contents, DocumentOrigin, History, Snapshot};
use crate::workbench::import::placed_on;
use crate::workbench::{OpenedDocument, Workbench};

/// Packing more would keep a core from the diagnosis for seconds.
const MOST_ROWS_IN_A_DRAFT: usize = 1_000_000;

/// How a take lies in the open document.
pub(super) struct Staging {
    document: DocumentId,
    /// The take, as it was last put there.
    take: Take,
    /// The floor that was made for it, unless it is on a level.
    floor: Option<Arc<Maze>>,
    /// The level without it, to be kept safe from a crash while the take is too restless for that.
    level: Option<Arc<Maze>>,
    /// The take of the same scene that was on show before. This one is compared with it once it ends.
    previous: Option<Arc<Maze>>,
}

impl Workbench {
    /// Shows a take in place of any other.
    pub(super) fn stage(&mut self, take: Take) {
        let (document, info) = (&self.maze.document, self.maze.document.info());
        let before = self.live.staging.take().filter(|staging| staging.document == info.id);
        let scene = |recorded: &Recorded| recorded.recording.extras.name.clone();
        let is_last_take = |maze: &&Arc<Maze>| {
            let own = maze.recording().filter(|own| {
                own.path != take.recorded.path && scene(own) == scene(&take.recorded)
            });
            own.is_some() && before.is_some() && take.number > 0 && !take.is_sequel
        };
        let previous = Some(self.maze.maze()).filter(is_last_take).cloned();
        let is_lone_recording = self.maze.maze().recording().is_some_and(|recorded| {
            recorded.path.is_some()
                && recorded.path == info.path().and_then(|path| std::path::absolute(path).ok())
        });
        let is_no_level =
            matches!(document.header.origin, DocumentOrigin::Sample(_)) || is_lone_recording;
        let is_floor = before.as_ref().is_some_and(|staging| staging.is_floor(self.maze.maze()));
        let is_untitled = matches!(document.header.origin, DocumentOrigin::Untitled);
        let mut summary = take.summary.clone();
        let staged = if is_floor || is_no_level && !info.is_unsaved {
            floor_for(&take, is_floor.then(|| &**self.maze.maze())).map(|floor| {
                let floor = Arc::new(floor);
                // A take that was saved keeps its file, and the next is another document.
                if is_floor && is_untitled {
                    self.maze.document.history = History::new(Arc::clone(&floor));
                } else {
                    self.take_up(OpenedDocument::untitled(Arc::clone(&floor)));
                }
                Some(floor)
            })
        } else {
            let placed = self.maze.maze().recording().filter(|_| before.is_some());
            on_level(&take, self.maze.maze(), placed, &mut summary).map(|maze| {
                self.maze.document.history.replace(maze.into());
                None
            })
        };
        match staged {
            Ok(floor) => {
                self.notice = None;
                self.show(Workspace::Maze);
                self.maze.playback.seek(0);
                if take.number > 0 {
                    self.maze.playback.follow_head_from(0);
                }
                self.maze.document.header.summary =
                    (!summary.warnings.is_empty()).then(|| summary.into());
                let document = self.maze.document.header.id;
                let is_take = |maze: &mut Arc<Maze>| {
                    maze.recording()
                        .and_then(|own| self.live.folder.number_of(own.path.as_ref()?))
                        .is_some()
                };
                self.maze.document.pinned.take_if(|pinned| previous.is_some() && is_take(pinned));
                self.maze.show_together(None);
                self.live.staging = Some(Staging { document, take, floor, level: None, previous });
            }
            Err(error) => self.refuse(describe::sentence(error)),
        }
    }

    /// The take that the document plays, if that is the one last staged.
    fn staging(&self) -> Option<&Staging> {
        let (id, playing) = (self.maze.document.header.id, self.maze.maze().recording()?);
        let staging = self.live.staging.as_ref();
        staging
            .filter(|staging| staging.document == id && staging.take.recorded.path == playing.path)
    }

    /// Whether the document is a floor that was made for its take, and no level of the designer's.
    pub(super) fn shows_own_floor(&self) -> bool {
        self.staging().is_some_and(|staging| staging.floor.is_some())
    }

    /// Whether the document plays the take that a game is still sending, or has paused.
    pub fn shows_live_take(&self) -> bool {
        self.staging().is_some_and(|staging| staging.take.stage != LinkStage::Ended)
    }

    /// Gives the document the latest of its take, also after an undo. That is no step of undo itself.
    pub(in crate::workbench) fn keep_up_with_take(&mut self) {
        let update = self.staging().zip(self.live.latest.as_ref()).and_then(|(staging, latest)| {
            let is_due =
                staging.take.number == latest.number && !self.maze.document.history.is_drafting();
            is_due.then(|| (staging.updated(self.maze.maze(), latest), latest.clone()))
        });
        match (update, &mut self.live.staging) {
            (Some((Ok(maze), take)), Some(staging)) => {
                if let Some(maze) = maze.map(Arc::new) {
                    let is_floor = staging.is_floor(self.maze.maze());
                    staging.floor = is_floor.then(|| Arc::clone(&maze));
                    self.maze.document.history.amend_to(maze);
                }
                if take.stage != LinkStage::Growing && staging.take.stage == LinkStage::Growing {
                    let summary =
                        Some(&take.summary).filter(|summary| !summary.warnings.is_empty());
                    self.maze.document.header.summary = summary.cloned().map(Arc::new);
                }
                if take.stage == LinkStage::Ended && self.maze.document.pinned.is_none() {
                    self.maze.document.pinned = staging.previous.take();
                }
                staging.take = take;
            }
            (Some((Err(error), _)), _) => {
                self.live.staging = None;
                self.refuse(format!("The take can be followed no further: {error}."));
            }
            _ => {}
        }
        let is_growing =
            self.staging().is_some_and(|staging| staging.take.stage == LinkStage::Growing);
        self.maze.set_live(is_growing);
    }

    /// What to keep of the maze in case of a crash. A take that is live or long is left to its own file.
    pub(in crate::workbench) fn draft_of_maze(&mut self) -> Option<Snapshot> {
        let is_long = |take: &Recorded| {
            take.path.is_some() && take.recording.samples() > MOST_ROWS_IN_A_DRAFT
        };
        if !self.shows_live_take() && !self.staging().is_some_and(|it| is_long(&it.take.recorded)) {
            return Some(self.maze.document.snapshot());
        }
        let staging =
            self.live.staging.as_mut().filter(|staging| !staging.is_floor(self.maze.maze()))?;
        let mut level = Maze::clone(self.maze.maze());
        level.set_recording(None).ok()?;
        let level = staging.level.take().filter(|kept| **kept == level).unwrap_or(level.into());
        Some(Maze::snapshot(staging.level.insert(level), None))
    }
}

impl Staging {
    /// Whether a maze is the floor that was made, with nothing drawn on it and the take where it was put.
    fn is_floor(&self, maze: &Arc<Maze>) -> bool {
        self.floor.as_ref().is_some_and(|floor| {
            Arc::ptr_eq(floor, maze) || with_setup_of(maze, Maze::clone(floor)) == **maze
        })
    }

    /// `None` if the maze has all of the take already.
    fn updated(&self, maze: &Arc<Maze>, take: &Take) -> Result<Option<Maze>, MazeError> {
        let is_behind = |own: &&Recorded| !Arc::ptr_eq(&own.recording, &take.recorded.recording);
        let Some(own) = maze.recording().filter(is_behind) else { return Ok(None) };
        let mut grown = take.recorded.clone();
        grown.placement = own.placement;
        // Its summary changes whenever it has been worked through as a whole.
        let is_revised = take.summary != self.take.summary || take.stage != LinkStage::Growing;
        if self.is_floor(maze) && (is_revised || !maze.holds(&grown)) {
            return floor_for(take, Some(maze)).map(Some);
        } else if is_revised && !maze.holds(&grown) {
            return on_level(take, maze, Some(own), &mut take.summary.clone()).map(Some);
        }
        let mut maze = Maze::clone(maze);
        maze.play(Some(grown)).map(|()| Some(maze))
    }
}

/// A take keeps the placement that another had, for as long as it fits so.
fn on_level(
    take: &Take,
    level: &Maze,
    before: Option<&Recorded>,
    summary: &mut Summary,
) -> Result<Maze, MazeError> {
    let mut kept = take.recorded.clone();
    before.into_iter().for_each(|before| kept.placement = before.placement);
    let afresh = placed_on(level, take.recorded.clone(), summary);
    let is_kept = before.is_some() && (level.holds(&kept) || !level.holds(&afresh));
    let mut maze = level.clone();
    maze.play(Some(if is_kept { kept } else { afresh })).map(|()| maze)
}

/// The floor that its file would have. While it grows, open floor has room for agents to go further.
fn floor_for(take: &Take, before: Option<&Maze>) -> Result<Maze, MazeError> {
    let mut recorded = take.recorded.clone();
    recorded.fit();
    let mut floor = Maze::around(recorded.clone())?;
    let extents = [floor.size().width(), floor.size().height()];
    let is_open = floor.tiles().rows().flatten().all(|&tile| tile == Tile::Floor);
    let has_outgrown = before.and_then(|before| {
        let mut grown = take.recorded.clone();
        grown.placement = before.recording().filter(|own| own.path == grown.path)?.placement;
        Some(!before.holds(&grown))
    });
    if take.stage == LinkStage::Growing
        && floor.placed_mesh().is_none()
        && (is_open || has_outgrown == Some(true))
    {
        let margin = extents[0].max(extents[1]) / 4 + 4;
        let [width, height] = extents.map(|extent| u64::from(extent + 2 * margin));
        if let Ok(size) = Size::new(width, height) {
            recorded.placement.offset =
                recorded.placement.offset.map(|offset| offset + f64::from(margin));
            floor = Maze::around(recorded)?;
            floor.resize(size)?;
        }
    }
    Ok(match before {
        Some(before) => with_setup_of(before, floor),
        None => floor,
    })
}

/// Carries over the settings and breakpoints, which mean the same on any floor.
fn with_setup_of(before: &Maze, mut floor: Maze) -> Maze {
    let recorded = floor.recording().cloned();
    floor.settings_mut().clone_from(before.settings());
    // The floor's own recording and breakpoints are as good as they were, so none of this can fail.
    _ = floor.set_recording(recorded);
    floor
        .annotations()
        .breakpoints()
        .to_vec()
        .into_iter()
        .for_each(|old| _ = floor.annotations_mut().remove_breakpoint(old));
    before
        .annotations()
        .breakpoints()
        .iter()
        .for_each(|&breakpoint| _ = floor.annotations_mut().add_breakpoint(breakpoint));
    floor
}
