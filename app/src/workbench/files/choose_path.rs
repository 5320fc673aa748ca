//! Getting a path from the designer, and putting it to the use that it was wanted for.

use std::path::PathBuf;

use super::DiskAccess;
use super::dialogs::native_dialog;
use crate::command::PathPurpose;
use crate::workbench::{DocumentInfo, FileDialogs, Prompt, Workbench};

impl Workbench {
    pub(in crate::workbench) fn ask_for_path(&mut self, purpose: PathPurpose) {
        let mut suggestion = self.suggested_path(purpose);
        if purpose.reads() {
            suggestion.set_file_name("");
        }
        self.prompt = Some(Prompt::Path { purpose, suggestion, trouble: None });
    }

    /// The document that a path is wanted for.
    pub fn info_for(&self, purpose: PathPurpose) -> DocumentInfo<'_> {
        let saved = if let PathPurpose::Save(workspace) = purpose { Some(workspace) } else { None };
        saved.and_then(|workspace| self.info_of(workspace)).unwrap_or(self.info())
    }

    fn suggested_path(&self, purpose: PathPurpose) -> PathBuf {
        let path = self.info_for(purpose).suggested_path(purpose.extension());
        match (purpose, &self.sharing.checked_folder) {
            (PathPurpose::Client(client), _) => {
                path.with_file_name(client.stem).with_extension(client.extension)
            }
            (PathPurpose::ExportPage, Some(folder)) => folder.with_extension(purpose.extension()),
            _ => path,
        }
    }

    pub(in crate::workbench) fn browse(&mut self, purpose: PathPurpose) {
        let is_typing =
            matches!(self.prompt, Some(Prompt::Path { purpose: own, .. }) if own == purpose);
        match self.files.dialogs {
            FileDialogs::Native => {}
            FileDialogs::Offered if is_typing => {}
            FileDialogs::Offered | FileDialogs::TypedOnly => return self.ask_for_path(purpose),
        }
        if self.files.running(DiskAccess::Dialog).next().is_some() {
            self.cancel();
            return self.refuse("A file dialog is open already.");
        }
        let wait_for_answer = native_dialog(purpose, &self.suggested_path(purpose));
        let document = (!matches!(purpose, PathPurpose::Open | PathPurpose::Client(_)))
            .then(|| self.info_for(purpose).id);
        let work = move |_: &_| wait_for_answer();
        self.start_file_task(
            ("asking for a file", DiskAccess::Dialog),
            document,
            work,
            move |workbench, path: Option<PathBuf>| {
                match path {
                    // An extension that we add names a file that the dialog has not asked about.
                    Some(path) if path.extension().is_none() => {
                        workbench.use_typed_path(purpose, path)
                    }
                    Some(path) => workbench.use_path(purpose, path),
                    None if workbench.prompt.is_none() => workbench.cancel(),
                    None => {}
                }
            },
        );
    }

    /// Asks before replacing a file, unless it holds just what the document read or wrote.
    pub(in crate::workbench) fn use_typed_path(&mut self, purpose: PathPurpose, mut path: PathBuf) {
        if path.extension().is_none() && !path.is_dir() && !purpose.reads() {
            path.set_extension(purpose.extension());
        }
        let is_free = match purpose {
            _ if purpose.reads() => true,
            PathPurpose::Save(_) if self.info_for(purpose).is_stored_at(&path) => true,
            _ => !path.is_file(),
        };
        if is_free {
            self.use_path(purpose, path);
        } else {
            self.prompt = Some(Prompt::Overwrite { purpose, path });
        }
    }

    pub(in crate::workbench) fn use_path(&mut self, purpose: PathPurpose, path: PathBuf) {
        match purpose {
            PathPurpose::Open => self.open_file(path, Default::default()),
            PathPurpose::Recording => self.attach_recording(path),
            PathPurpose::AddMap(tie) => self.add_maps_from(path, Default::default(), tie),
            PathPurpose::Underlay => self.choose_underlay(path),
            PathPurpose::Save(workspace) => self.save_as(workspace, path),
            PathPurpose::Client(client) => self.save_client(client, path),
            PathPurpose::Export => self.export_picture(path),
            PathPurpose::CheckFolder => self.choose_page_of(Some(path)),
            PathPurpose::ExportPage => self.export_page(path),
            PathPurpose::ExportTable => self.export_table(path),
            PathPurpose::ExportReadings => self.export_readings(path),
            PathPurpose::ExportTravel => self.export_travel_times(path),
        }
    }

    /// Says why a path would not do, and asks for another if one was being typed or is to be written.
    pub(in crate::workbench) fn report_failure(
        &mut self,
        purpose: PathPurpose,
        path: PathBuf,
        cause: String,
    ) {
        tracing::warn!("{cause}");
        let is_typing = matches!(self.prompt, Some(Prompt::Path { .. }));
        self.prompt = Some(if purpose.reads() && !is_typing {
            Prompt::Failure { title: "This file cannot be opened", cause }
        } else {
            Prompt::Path { purpose, suggestion: path, trouble: Some(cause) }
        });
    }
}
