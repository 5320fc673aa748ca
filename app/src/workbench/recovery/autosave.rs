//! Writes drafts of unsaved documents, in the background.
//!
//! Each running Jamscope has a folder of drafts, and holds a lock on a file in it. The system lets go
//! of that however the program ends, which tells a crashed one's folder from a running one's.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use jamscope_formats::AtomicFile;

use super::abandoned::{AbandonedDraft, DraftLabel, LOCK, draft_path};
use crate::command::Workspace;
use crate::tasks::{Poll, Task, Tasks, Worker};
use crate::workbench::document::Snapshot;

/// The most work that a crash can cost.
const DELAY: Duration = Duration::from_millis(700);

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub snapshot: Snapshot,
    pub title: String,
    pub file: Option<PathBuf>,
}

/// One for each workspace.
type Drafts = [Option<Draft>; 2];

pub(super) struct Autosave {
    folder: PathBuf,
    sent: Drafts,
    /// Its one result, if any, is why a draft could not be written.
    task: Option<Task<String, Drafts>>,
}

impl Autosave {
    pub fn start(recovery: PathBuf, tasks: &Tasks) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let folder = recovery.join(format!("{started}-{}", std::process::id()));
        let writer = DraftWriter { folder: folder.clone(), lock: None, written: Drafts::default() };
        let task = tasks.serve("keeping a draft", |worker| writer.serve(worker));
        Self { folder, sent: Drafts::default(), task: Some(task) }
    }

    /// Returns why an earlier draft could not be written, the first time that this happens.
    pub fn keep(&mut self, drafts: Drafts) -> Option<String> {
        let task = self.task.as_ref()?;
        if drafts != self.sent {
            task.ask(drafts.clone());
            self.sent = drafts;
        }
        if let Poll::Result(cause) = task.poll() { Some(cause) } else { None }
    }

    pub fn adopt(&self, abandoned: &AbandonedDraft, workspace: Workspace) {
        if fs::create_dir_all(&self.folder).is_ok()
            && fs::copy(abandoned.draft(), draft_path(&self.folder, workspace)).is_ok()
        {
            abandoned.discard();
        }
    }
}

/// Waits for the last drafts to be written, or removed.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.task.take().into_iter().for_each(Task::finish);
    }
}

struct DraftWriter {
    folder: PathBuf,
    lock: Option<File>,
    written: Drafts,
}

impl DraftWriter {
    fn serve(mut self, worker: &Worker<String, Drafts>) {
        let mut has_complained = false;
        while let Ok(mut drafts) = worker.requests.recv() {
            let due = Instant::now() + DELAY;
            while let Some(later) = due
                .checked_duration_since(Instant::now())
                .and_then(|left| worker.requests.recv_timeout(left).ok())
            {
                drafts = later;
            }
            if let Err(cause) = self.write(drafts)
                && !std::mem::replace(&mut has_complained, true)
            {
                worker.send(cause.to_string());
            }
        }
    }

    fn write(&mut self, drafts: Drafts) -> Result<(), Box<dyn Error>> {
        if drafts == [None, None] {
            (self.lock, self.written) = (None, drafts);
            _ = fs::remove_dir_all(&self.folder);
            return Ok(());
        }
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder)?;
            self.lock.insert(File::create(self.folder.join(LOCK))?).lock()?;
        }
        for (workspace, draft) in Workspace::BOTH.into_iter().zip(drafts) {
            let (path, written) =
                (draft_path(&self.folder, workspace), &mut self.written[workspace as usize]);
            match &draft {
                None => _ = fs::remove_file(path),
                Some(Draft { snapshot, title, file }) if draft != *written => {
                    let label = serde_json::to_vec(&DraftLabel {
                        title: title.clone(),
                        file: file.as_deref().and_then(|file| std::path::absolute(file).ok()),
                    });
                    AtomicFile::write(&DraftLabel::path_for(&path), |out| {
                        out.write_all(&label.unwrap_or_default())
                    })?;
                    snapshot.save(&path)?;
                }
                Some(_) => {}
            }
            *written = draft;
        }
        Ok(())
    }
}
