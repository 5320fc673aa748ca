//! Unsaved work outlives a crash.

mod abandoned;
mod autosave;

use std::path::Path;

pub use abandoned::AbandonedDraft;
use autosave::{Autosave, Draft};

use super::{Prompt, Workbench};
use crate::command::Workspace;
use crate::tasks::Tasks;

pub(super) struct Recovery {
    autosave: Option<Autosave>,
    /// The drafts that have not been offered yet.
    abandoned: Vec<AbandonedDraft>,
}

impl Recovery {
    /// With no folder of its own, it keeps no drafts.
    pub fn new(home: Option<&Path>, tasks: &Tasks) -> Self {
        let folder = home.map(|home| home.join("recovery"));
        let abandoned = folder.as_deref().map(AbandonedDraft::all_in).unwrap_or_default();
        Self { autosave: folder.map(|folder| Autosave::start(folder, tasks)), abandoned }
    }
}

impl Workbench {
    pub(super) fn keep_drafts(&mut self) {
        let drafts = Workspace::BOTH
            .map(|workspace| self.draft_of(workspace).filter(|_| !self.is_closing()));
        if let Some(cause) =
            self.recovery.autosave.as_mut().and_then(|autosave| autosave.keep(drafts))
        {
            self.refuse(format!("Unsaved work cannot be kept safe from a crash: {cause}."));
        }
        if self.can_interrupt()
            && let Some(draft) = self.recovery.abandoned.pop()
        {
            // One that would replace work just recovered waits for the next launch.
            self.prompt =
                self.draft_of(draft.workspace).is_none().then_some(Prompt::Recover(draft));
        }
    }

    fn draft_of(&mut self, workspace: Workspace) -> Option<Draft> {
        let snapshot = match workspace {
            Workspace::Maze => self.draft_of_maze(),
            Workspace::World => self.snapshot_of(workspace),
        };
        let info = self.info_of(workspace).filter(|info| info.is_unsaved)?;
        Some(Draft {
            snapshot: snapshot?,
            title: info.title(),
            file: info.own_file().map(Path::to_owned),
        })
    }

    pub(super) fn recover(&mut self, draft: &AbandonedDraft) {
        match draft.open() {
            Ok(opened) => {
                // From now on it is our own draft, so that it is never nowhere.
                self.recovery
                    .autosave
                    .iter()
                    .for_each(|autosave| autosave.adopt(draft, opened.workspace()));
                self.open(opened);
            }
            Err(error) => {
                let (title, cause) = ("This work cannot be recovered", error.to_string());
                self.prompt = Some(Prompt::Failure { title, cause });
            }
        }
    }
}
