//! Drafts that a Jamscope has left behind by ending without a goodbye.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use jamscope_formats::FileError;
use serde::{Deserialize, Serialize};

use crate::command::Workspace;
use crate::workbench::OpenedDocument;

pub(super) const LOCK: &str = "lock";

pub(super) fn draft_path(folder: &Path, workspace: Workspace) -> PathBuf {
    folder.join(["maze.ron", "world.ron"][workspace as usize])
}

/// What a draft is of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct DraftLabel {
    pub title: String,
    pub file: Option<PathBuf>,
}

impl DraftLabel {
    pub fn path_for(draft: &Path) -> PathBuf {
        draft.with_extension("json")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AbandonedDraft {
    pub(super) workspace: Workspace,
    draft: PathBuf,
    label: DraftLabel,
}

impl AbandonedDraft {
    /// Finds the drafts in a folder, the newest last.
    pub(super) fn all_in(recovery: &Path) -> Vec<Self> {
        let mut folders: Vec<_> = fs::read_dir(recovery)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        folders.retain(|folder| {
            File::open(folder.join(LOCK)).map_or(true, |lock| lock.try_lock().is_ok())
        });
        folders.sort();
        let drafts = folders
            .iter()
            .flat_map(|folder| {
                Workspace::BOTH.map(|workspace| (workspace, draft_path(folder, workspace)))
            })
            .filter(|draft| draft.1.is_file());
        let label = |draft: &Path| {
            serde_json::from_slice(&fs::read(DraftLabel::path_for(draft)).ok()?).ok()
        };
        drafts
            .map(|(workspace, draft)| Self {
                workspace,
                label: label(&draft).unwrap_or_default(),
                draft,
            })
            .collect()
    }

    pub fn title(&self) -> &str {
        if self.label.title.is_empty() { "a level" } else { &self.label.title }
    }

    pub(super) fn draft(&self) -> &Path {
        &self.draft
    }

    pub(super) fn open(&self) -> Result<OpenedDocument, FileError> {
        let mut opened = OpenedDocument::file(&self.draft)?;
        opened.header_mut().mark_recovered(self.label.file.as_deref());
        Ok(opened)
    }

    pub(in crate::workbench) fn discard(&self) {
        _ = fs::remove_file(&self.draft);
        let is_spent = |folder: &&Path| {
            Workspace::BOTH.iter().all(|&workspace| !draft_path(folder, workspace).exists())
        };
        self.draft
            .parent()
            .filter(is_spent)
            .into_iter()
            .for_each(|folder| _ = fs::remove_dir_all(folder));
    }
}
