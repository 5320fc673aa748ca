//! Leaving a document, with the questions that keep work from being lost.

use super::{Opened, Prompt, Workbench, Workspace};

/// Something that would drop an open document.
pub(super) enum Departure {
    Open(Box<Opened>),
    Quit,
}

pub(super) struct Leaving {
    pub departure: Departure,
    /// The documents that it would drop, and that have not been asked about yet.
    unasked: Vec<Workspace>,
}

impl Workbench {
    pub(super) fn open(&mut self, opened: Opened) {
        let unasked = vec![opened.workspace()];
        self.leaving = Some(Leaving { departure: Departure::Open(opened.into()), unasked });
        self.go_on_leaving();
    }

    pub(super) fn quit(&mut self) {
        let unasked = vec![Workspace::World, Workspace::Maze];
        self.leaving = Some(Leaving { departure: Departure::Quit, unasked });
        self.go_on_leaving();
    }

    /// Asks about the next unsaved document, or with none left, leaves.
    pub(super) fn go_on_leaving(&mut self) {
        self.prompt = None;
        let Some(mut leaving) = self.leaving.take() else { return };
        while let Some(workspace) = leaving.unasked.pop() {
            if self.record_of(workspace).is_some_and(|record| record.is_unsaved) {
                self.workspace = workspace;
                self.prompt = Some(Prompt::Unsaved);
                self.leaving = Some(leaving);
                return;
            }
        }
        match leaving.departure {
            Departure::Open(opened) => self.take_up(*opened),
            Departure::Quit => self.is_closing = true,
        }
    }
}
