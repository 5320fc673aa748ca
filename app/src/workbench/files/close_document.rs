//! Closing a document, with the questions that keep work from being lost.

use std::path::Path;

use super::DiskAccess;
use crate::command::Workspace;
use crate::workbench::{OpenedDocument, Prompt, Workbench};

#[derive(Default)]
pub(super) struct Closing {
    /// What happens once every document in its way has been dealt with.
    then: Option<AfterClosing>,
    /// The documents that it would close, and that have not been asked about yet.
    unasked: Vec<Workspace>,
    has_quit: bool,
}

enum AfterClosing {
    Open(Box<OpenedDocument>),
    Quit,
}

impl Workbench {
    pub fn is_closing(&self) -> bool {
        self.files.closing.has_quit
    }

    pub(in crate::workbench) fn open(&mut self, opened: OpenedDocument) {
        self.files.closing.unasked = vec![opened.workspace()];
        self.files.closing.then = Some(AfterClosing::Open(opened.into()));
        self.go_on_closing();
    }

    pub(in crate::workbench) fn quit(&mut self) {
        self.files.closing.unasked = vec![Workspace::World, Workspace::Maze];
        self.files.closing.then = Some(AfterClosing::Quit);
        self.go_on_closing();
    }

    /// Stops waiting for files to be written. What they were to hold is still asked about.
    pub(in crate::workbench) fn quit_now(&mut self) {
        self.files.running.retain(|(access, _)| *access != DiskAccess::Write);
        self.go_on_closing();
    }

    pub(in crate::workbench) fn stop_closing(&mut self) {
        self.files.closing.then = None;
    }

    /// Asks about the next unsaved document or, with none left, goes ahead.
    pub(in crate::workbench) fn go_on_closing(&mut self) {
        self.prompt = None;
        match self.files.closing.then {
            None => return,
            Some(AfterClosing::Quit) if self.writes().next().is_some() => {
                return self.prompt = Some(Prompt::Finishing);
            }
            Some(_) => {}
        }
        while let Some(workspace) = self.files.closing.unasked.pop() {
            if self.info_of(workspace).is_some_and(|info| info.is_unsaved) {
                (self.workspace, self.prompt) = (workspace, Some(Prompt::Unsaved));
                return;
            }
        }
        match self.files.closing.then.take() {
            Some(AfterClosing::Open(opened)) => self.take_up(*opened),
            Some(AfterClosing::Quit) => self.files.closing.has_quit = true,
            None => {}
        }
    }

    pub(in crate::workbench) fn close_after_saving(
        &mut self,
        saved: Workspace,
        path: &Path,
        is_changed_since: bool,
    ) {
        let closing = &mut self.files.closing;
        match &closing.then {
            // What was about to be opened from this very file is out of date now.
            Some(AfterClosing::Open(next)) if next.info().path() == Some(path) => {
                self.stop_closing()
            }
            Some(AfterClosing::Open(next)) if next.workspace() != saved => return,
            // The question on show may be about the other document.
            Some(_) if self.prompt == Some(Prompt::Unsaved) => closing.unasked.push(self.workspace),
            Some(_) if self.prompt.is_some() => return,
            Some(_) => closing.unasked.extend(is_changed_since.then_some(saved)),
            None => return,
        }
        self.go_on_closing();
    }
}
