use std::{path::PathBuf, sync::Arc};

use jamscope_engine::{
    formats::{self, Image},
    maze::Underlay,
};

use super::{Arrival, ask_or_fail};
use crate::workbench::{Alteration, PathPurpose, Prompt, Workbench, files::Finished};

impl Workbench {
    pub(in crate::workbench) fn underlay_image(&self) -> Option<&Arc<Image>> {
        self.sources.underlay.as_ref()?.1.as_ref()
    }

    pub(in crate::workbench) fn choose_underlay(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.jobs.start(move || match formats::load_image(&path) {
            Ok(image) => Arrival::Picture(path, image.into()).into(),
            Err(error) => ask_or_fail(error, &path, PathPurpose::Underlay),
        });
    }

    /// A picture that is new to the maze is stretched over all of it.
    pub(super) fn lay_under(&mut self, path: PathBuf, image: Arc<Image>) {
        self.prompt.take_if(|prompt| {
            matches!(prompt, Prompt::Path { purpose: PathPurpose::Underlay, .. })
        });
        if self.maze().underlay().is_none_or(|underlay| underlay.path != path) {
            let size = self.maze().size();
            self.alter(Alteration::SetUnderlay(Some(Underlay::new(
                &path,
                [[0.0; 2], [size.width().into(), size.height().into()]],
            ))));
        }
        self.sources.underlay = Some((path, Some(image)));
    }

    /// Loads the picture that the maze names, after it has been opened or an undo.
    pub(in crate::workbench) fn follow_underlay(&mut self) {
        let wanted = self.maze().underlay().map(|underlay| underlay.path.clone());
        if wanted.as_ref() != self.sources.underlay.as_ref().map(|loaded| &loaded.0) {
            self.sources.underlay = wanted.clone().map(|path| (path, None));
            let Some(path) = wanted else { return };
            self.jobs.start(move || match formats::load_image(&path) {
                Ok(image) => Finished::UnderlayLoaded(path, image.into()),
                Err(error) => {
                    Finished::Refused(format!("The picture under the maze is missing: {error}"))
                }
            });
        }
    }

    pub(in crate::workbench) fn note_underlay(&mut self, path: PathBuf, image: Arc<Image>) {
        self.sources
            .underlay
            .iter_mut()
            .filter(|loaded| loaded.0 == path)
            .for_each(|loaded| loaded.1 = Some(Arc::clone(&image)));
    }
}
