//! Opening, saving, closing and watching files, all off the UI thread.

mod choose_path;
mod close_document;
mod dialogs;
mod open;
mod save;
mod typed_path;
mod watch;

use close_document::Closing;
pub use typed_path::typed_path;
use watch::FileWatch;

use super::{FileDialogs, FileDrops, Host, Prompt, Workbench};
use crate::tasks::{DocumentId, Poll, Progress, Task};

pub(super) struct Files {
    dialogs: FileDialogs,
    drops: FileDrops,
    running: Vec<(DiskAccess, Task<FileOutcome>)>,
    closing: Closing,
    watch: FileWatch,
}

/// What a task does with the disk, which decides what it holds up and what stops it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DiskAccess {
    /// The system's file dialog, which does not block the window.
    Dialog,
    Read,
    /// Quitting waits for it, and its outcome is told even if its document has gone.
    Write,
}

/// What a finished task has the workbench do.
type FileOutcome = Box<dyn FnOnce(&mut Workbench) + Send>;

impl Files {
    pub fn new(host: &Host) -> Self {
        Self {
            dialogs: host.dialogs,
            drops: host.drops,
            running: Vec::new(),
            closing: Closing::default(),
            watch: FileWatch::default(),
        }
    }

    fn running(&self, wanted: DiskAccess) -> impl Iterator<Item = &Task<FileOutcome>> {
        self.running.iter().filter(move |(access, _)| *access == wanted).map(|(_, task)| task)
    }
}

impl Workbench {
    pub fn has_file_dialog(&self) -> bool {
        self.files.dialogs != FileDialogs::TypedOnly
    }

    /// How a file is brought to the window from a file manager.
    pub fn file_gesture(&self) -> &'static str {
        if self.files.drops == FileDrops::Heard { "drop" } else { "copy and paste" }
    }

    pub fn is_handling_files(&self) -> bool {
        !self.files.running.is_empty()
    }

    /// How far each file that is being written has got.
    pub fn writes(&self) -> impl Iterator<Item = &Progress> {
        self.files.running(DiskAccess::Write).map(Task::progress)
    }

    /// Does `work` in the background, and `then` here with its result, unless the document has gone.
    pub(super) fn start_file_task<T: Send + 'static>(
        &mut self,
        (name, access): (&'static str, DiskAccess),
        document: Option<DocumentId>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let tasks = document.map_or(self.tasks.clone(), |id| self.tasks.about(id));
        let task = tasks.run(name, |progress| -> FileOutcome {
            let result = work(progress);
            Box::new(|workbench| then(workbench, result))
        });
        self.files.running.push((access, task));
    }

    pub(super) fn finish_file_tasks(&mut self) {
        let mut finished = Vec::new();
        self.files.running.retain(|(access, task)| match task.poll() {
            Poll::Working => true,
            poll => {
                finished.push((*access, task.document, poll));
                false
            }
        });
        for (access, document, poll) in finished {
            let is_gone = document.is_some_and(|id| self.workspace_of(id).is_none());
            match (poll, access) {
                (Poll::Result(_), DiskAccess::Read) if is_gone => {}
                (Poll::Result(_), DiskAccess::Dialog) if is_gone => {
                    self.refuse("That file dialog was for a document that has been closed since.");
                }
                (Poll::Result(outcome), _) => outcome(self),
                // It has crashed, and whatever waited for it must not go ahead.
                _ => self.stop_closing(),
            }
        }
        if self.prompt == Some(Prompt::Finishing) && self.writes().next().is_none() {
            self.go_on_closing();
        }
    }

    /// Closes the prompt, and gives up what it was for. Only an export can stop half way.
    pub(super) fn cancel(&mut self) {
        if let Some(Prompt::Path { .. }) = self.prompt.take() {
            self.files.running.retain(|(access, _)| *access != DiskAccess::Read);
            self.writes().for_each(Progress::cancel);
        }
        self.stop_closing();
    }
}
