//! The picture under the maze.

use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::maze::Underlay;
use jamscope_formats as formats;
use jamscope_formats::{FileError, Image};

use super::MazeBench;
use crate::edit::MazeChange;
use crate::tasks::{Task, take_result};
use crate::workbench::prompt::Reply;

#[derive(Default)]
pub(super) struct UnderlayImage {
    path: Option<PathBuf>,
    /// It is absent while it loads, or if it cannot.
    pub image: Option<Arc<Image>>,
    loading: Option<Task<Result<Image, FileError>>>,
}

impl UnderlayImage {
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}

impl MazeBench {
    /// A picture that is new to the maze is stretched over all of it.
    pub(in crate::workbench) fn lay_under(&mut self, path: PathBuf, image: Image) -> Reply {
        if self.maze().underlay().is_none_or(|underlay| underlay.path != path) {
            let size = self.maze().size();
            let area = [[0.0; 2], [size.width().into(), size.height().into()]];
            self.alter(MazeChange::SetUnderlay(Some(Underlay::new(&path, area))))?;
        }
        self.underlay =
            UnderlayImage { path: Some(path), image: Some(image.into()), loading: None };
        Ok(None)
    }

    /// Loads the picture that the maze names, after it has been opened or an undo.
    pub(super) fn follow_underlay(&mut self) -> Reply {
        let path = self.maze().underlay().map(|underlay| underlay.path.clone());
        if path != self.underlay.path {
            let load = |path: PathBuf| {
                self.tasks.run("reading a picture", move |_| formats::load_image(&path))
            };
            self.underlay = UnderlayImage { loading: path.clone().map(load), path, image: None };
        }
        if let Some(loaded) = take_result(&mut self.underlay.loading) {
            let image = loaded
                .map_err(|error| format!("The picture under the maze is missing: {error}"))?;
            self.underlay.image = Some(image.into());
        }
        Ok(None)
    }
}
