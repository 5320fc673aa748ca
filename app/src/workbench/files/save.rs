//! Saving a document, and the way that every file of the window's is written.

use std::error::Error;
use std::path::{Path, PathBuf};

use jamscope_formats::{FileKind, Loss};

use super::DiskAccess;
use crate::command::{Command, PathPurpose, Workspace};
use crate::describe;
use crate::outputs::OutputGuard;
use crate::tasks::Progress;
use crate::workbench::document::{DocumentOrigin, Snapshot};
use crate::workbench::{Prompt, Workbench};

impl Workbench {
    pub(in crate::workbench) fn save(&mut self) {
        let workspace = if self.owner().is_some() { Workspace::World } else { self.workspace };
        if workspace == Workspace::World && self.save_only_travel() {
            return;
        }
        let purpose = PathPurpose::Save(workspace);
        match self.info_for(purpose).own_file() {
            Some(path) => self.use_typed_path(purpose, path.to_owned()),
            None => self.browse(purpose),
        }
    }

    pub(in crate::workbench) fn save_as(&mut self, workspace: Workspace, path: PathBuf) {
        let Some(snapshot) = self.snapshot_of(workspace) else { return };
        let losses = snapshot.losses(&path);
        if losses.is_empty() {
            self.write_document(workspace, path, &losses);
        } else {
            self.prompt = Some(Prompt::Lossy { workspace, path, losses });
        }
    }

    pub(in crate::workbench) fn write_document(
        &mut self,
        workspace: Workspace,
        path: PathBuf,
        losses: &[Loss],
    ) {
        let (Some(info), Some(snapshot)) = (self.info_of(workspace), self.snapshot_of(workspace))
        else {
            return;
        };
        // With any other loss the document stays unsaved, since some of it is nowhere else.
        let is_whole = losses.iter().all(|loss| matches!(loss, Loss::Comments | Loss::Pinned));
        let (id, written) = (info.id, snapshot.clone());
        let kind = match workspace {
            Workspace::Maze => FileKind::Maze,
            Workspace::World => FileKind::World,
        };
        let work = move |path: &Path, guard: &mut OutputGuard, _: &Progress| {
            guard.claim(path, kind)?;
            Ok(written.save(path)?)
        };
        self.write(PathPurpose::Save(workspace), path, work, move |workbench, path| {
            workbench.preferences.note_file(path);
            workbench.announce(format!("Saved {}", path.display()));
            if workbench.workspace_of(id).is_some() {
                workbench.note_saved(workspace, path, snapshot, is_whole);
            }
        });
    }

    fn note_saved(&mut self, workspace: Workspace, path: &Path, saved: Snapshot, is_whole: bool) {
        let is_changed_since = self.snapshot_of(workspace).as_ref() != Some(&saved);
        if is_whole {
            let header = self.header_of(workspace);
            (header.origin, header.stored) = (DocumentOrigin::file(path), Some(saved));
            self.apply(Command::EndGesture);
        }
        self.close_after_saving(workspace, path, is_changed_since);
    }

    /// Writes a file in the background. `work` must claim its paths from the guard, which knows the
    /// files that the document depends on.
    pub(in crate::workbench) fn write(
        &mut self,
        purpose: PathPurpose,
        path: PathBuf,
        work: impl FnOnce(&Path, &mut OutputGuard, &Progress) -> Result<(), Box<dyn Error>>
        + Send
        + 'static,
        then: impl FnOnce(&mut Self, &Path) + Send + 'static,
    ) {
        let info = self.info_for(purpose);
        let (id, is_save) = (info.id, matches!(purpose, PathPurpose::Save(_)));
        let own = info.path().filter(|_| !is_save || info.own_file().is_none()).map(PathBuf::from);
        let title = info.title();
        let snapshot = self.workspace_of(id).and_then(|workspace| self.snapshot_of(workspace));
        let work = move |progress: &Progress| {
            let mut guard = OutputGuard::default();
            guard.keep_inputs(own);
            guard.keep_links_of(
                &title,
                snapshot.map_or(Vec::new(), |snapshot| snapshot.linked_files()),
            );
            let written = work(&path, &mut guard, progress).map_err(|error| error.to_string());
            (written, progress.is_wanted(), path)
        };
        self.start_file_task(("writing a file", DiskAccess::Write), Some(id), work, move |workbench, written| match written {
            (Ok(()), _, path) => {
                workbench.prompt.take_if(|prompt| matches!(prompt, Prompt::Path { purpose: asked, .. } if *asked == purpose));
                then(workbench, &path);
            }
            (Err(cause), false, _) => workbench.refuse(describe::sentence(cause)),
            (Err(cause), _, path) if workbench.workspace_of(id).is_some() => workbench.report_failure(purpose, path, cause),
            (Err(cause), ..) => {
                workbench.stop_closing();
                workbench.prompt = Some(Prompt::Failure { title: "This file was not written", cause });
            }
        });
    }
}
