//! Nothing is lost: unsaved work outlives a crash, and a file that changes on disk is noticed.

mod autosave;
mod orphan;
mod watch;

use std::path::Path;

use autosave::{Autosave, Draft, Work};
pub use orphan::Orphan;
use watch::Watch;

use super::{Opened, Prompt, Wake, Workbench, Workspace, document::Stamp, files::Finished};

pub(super) struct Safekeeping {
    autosave: Option<Autosave>,
    /// Those that have not been offered yet.
    orphans: Vec<Orphan>,
    watch: Watch,
}

impl Safekeeping {
    /// With no folder of its own, it keeps no drafts.
    pub fn new(home: Option<&Path>, wake: Wake) -> Self {
        let folder = home.map(|home| home.join("recovery"));
        let orphans = folder.as_deref().map(Orphan::all_in).unwrap_or_default();
        Self {
            autosave: folder.map(|folder| Autosave::start(folder, wake.clone())),
            orphans,
            watch: Watch::new(wake),
        }
    }
}

impl Workbench {
    pub(super) fn keep_safe(&mut self) {
        let drafts =
            Workspace::BOTH.map(|workspace| self.draft_of(workspace).filter(|_| !self.is_closing));
        if let Some(cause) =
            self.safekeeping.autosave.as_mut().and_then(|autosave| autosave.keep(drafts))
        {
            self.refuse(format!("Unsaved work cannot be kept safe from a crash: {cause}."));
        }
        let files = Workspace::BOTH
            .iter()
            .filter_map(|&workspace| self.record_of(workspace)?.path().map(Path::to_owned))
            .chain(self.maze().source().map(|source| source.path.clone()))
            .collect();
        self.safekeeping.watch.follow(files);

        // A save of our own changes the file too, and is known for what it is once its job is done.
        if matches!(self.prompt, None | Some(Prompt::Welcome))
            && !self.jobs.is_busy()
            && !self.document.is_drafting()
        {
            if let Some(orphan) = self.safekeeping.orphans.pop() {
                // One that would replace work just recovered waits for the next launch.
                self.prompt =
                    self.draft_of(orphan.workspace).is_none().then_some(Prompt::Recover(orphan));
            } else if self.safekeeping.watch.take_alarm() {
                Workspace::BOTH.into_iter().for_each(|workspace| self.notice_change(workspace));
            }
        }
    }

    fn draft_of(&self, workspace: Workspace) -> Option<Draft> {
        let record = self.record_of(workspace).filter(|record| record.is_unsaved)?;
        let work = match workspace {
            Workspace::Maze => Work::maze(self.maze()),
            Workspace::World => Work::world(self.world.as_ref()?.document.contents()),
        };
        Some(Draft { work, title: record.title(), file: record.own_file().map(Path::to_owned) })
    }

    fn notice_change(&mut self, workspace: Workspace) {
        let (Some(record), watch) = (self.record_of(workspace), &self.safekeeping.watch) else {
            return;
        };
        let source = self
            .maze()
            .source()
            .filter(|_| workspace == Workspace::Maze)
            .map(|source| &source.path);
        let [own, linked] = [
            record.change_on_disk(),
            source.and_then(|path| Some((path.clone(), Stamp::of(path)?))),
        ]
        .map(|change| change.filter(|(path, stamp)| watch.is_news(path, stamp)));
        // An import that has been worked on keeps that work, and takes only the new walls.
        let (is_unsaved, is_own_source) =
            (record.is_unsaved, record.choices().is_some() && source.is_some());
        match (&own, &linked) {
            (Some(_), _) if !is_unsaved => self.reread(workspace),
            (Some((path, _)), _) if !is_own_source => {
                self.prompt = Some(Prompt::Changed(workspace, path.clone()))
            }
            (_, Some(_)) => self.reload_walls(None),
            _ => {}
        }
        own.into_iter()
            .chain(linked)
            .for_each(|(path, stamp)| self.safekeeping.watch.note(path, stamp));
    }

    /// For a maze just opened, whose source may have been saved since it was.
    pub(super) fn catch_up_with_source(&mut self) {
        let files =
            [self.document.record().own_file(), self.maze().source().map(|source| &*source.path)];
        if let [Some(own), Some(source)] = files.map(|file| file?.metadata().ok()?.modified().ok())
            && source > own
        {
            self.reload_walls(None);
        }
    }

    /// A file that is still being written fails to parse, and its next change is tried again.
    pub(super) fn reread(&mut self, workspace: Workspace) {
        let Some(record) = self.record_of(workspace) else { return };
        let (path, choices) = (
            record.path().map(Path::to_owned).unwrap_or_default(),
            record.choices().cloned().unwrap_or_default(),
        );
        self.jobs.start(move || match Opened::file_with(&path, choices) {
            Ok(opened) => Finished::Reread(opened.into()),
            Err(error) => {
                Finished::Refused(format!("The file has changed, and cannot be read: {error}"))
            }
        });
    }

    pub(super) fn recover(&mut self, orphan: &Orphan) {
        match orphan.open() {
            Ok(opened) => {
                // From now on it is our own draft, so that it is never nowhere.
                self.safekeeping
                    .autosave
                    .iter()
                    .for_each(|autosave| autosave.adopt(orphan, opened.workspace()));
                self.open(opened);
            }
            Err(error) => {
                self.prompt = Some(Prompt::Failure {
                    title: "This work cannot be recovered",
                    cause: error.to_string(),
                })
            }
        }
    }
}
