//! What leaves the window: pictures, tables and text, for files and for the clipboard.

mod clipboard;
mod export;
mod page;

use std::path::PathBuf;

pub use clipboard::Clipboard;
use glam::Vec2;

use super::Workbench;
use crate::export::{Beside, ExportOptions, Extent, Picture, PictureSubject};
use crate::render::Gpu;
use crate::views::PictureAnnotations;

pub(super) struct Sharing {
    pub options: ExportOptions,
    pub is_drawing_arrow: bool,
    copied: Option<Clipboard>,
    pub gpu: Gpu,
    /// The folder that the page being asked for is about, if not the document.
    pub checked_folder: Option<PathBuf>,
}

impl Sharing {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            options: ExportOptions::default(),
            is_drawing_arrow: false,
            copied: None,
            checked_folder: None,
            gpu,
        }
    }
}

impl Workbench {
    pub fn export_options(&self) -> ExportOptions {
        self.sharing.options
    }

    /// The note and the arrows of the document in front.
    pub fn annotations(&self) -> &PictureAnnotations {
        &self.header().annotations
    }

    pub fn is_drawing_arrow(&self) -> bool {
        self.sharing.is_drawing_arrow
    }

    pub(super) fn add_arrow(&mut self, arrow: [Vec2; 2]) {
        self.header_mut().annotations.arrows.push(arrow);
        self.sharing.is_drawing_arrow = false;
    }

    pub(super) fn clear_annotations(&mut self) {
        let header = self.header_mut();
        (header.annotations, header.report) = Default::default();
    }

    fn picture(&self) -> Picture {
        let ExportOptions { extent, size, .. } = self.sharing.options;
        let subject = match self.world() {
            Some(world) => world.picture_subject(extent),
            None => PictureSubject::Maze(
                self.maze.subject(),
                (extent == Extent::View).then(|| self.maze.camera().visible()),
            ),
        };
        let is_side_by_side = self.world().is_none() && self.maze.is_side_by_side();
        let beside = self.maze.what_if().filter(|_| is_side_by_side).map(|what_if| Beside {
            subject: what_if.subject(&self.maze.subject()),
            headline: what_if.headline(),
            comparison: what_if.comparison([self.maze.pinned_routes(), self.maze.routes()]),
        });
        Picture {
            beside,
            title: self.info().title(),
            subject,
            size,
            annotations: self.annotations().clone(),
        }
    }
}
