//! Pictures, animations and summaries: to files and to the clipboard.

use std::{path::PathBuf, sync::Arc};

use glam::Vec2;

use super::{
    Extent, PathPurpose, Workbench,
    files::{Finished, Written},
};
use crate::{
    export::{ExportError, Headway, Motif, Picture, PictureSize, Studio},
    views::Annotations,
};

/// Something for the window to put on the clipboard.
pub enum Clip {
    Text(String),
    /// Three bytes a pixel.
    Image(PictureSize, Vec<u8>),
}

impl Workbench {
    /// Those of the workspace in front.
    pub fn annotations(&self) -> &Annotations {
        &self.annotations[self.workspace as usize]
    }

    pub(super) fn annotations_mut(&mut self) -> &mut Annotations {
        &mut self.annotations[self.workspace as usize]
    }

    pub(super) fn add_arrow(&mut self, arrow: [Vec2; 2]) {
        self.annotations_mut().arrows.push(arrow);
        self.is_drawing_arrow = false;
    }

    pub fn is_drawing_arrow(&self) -> bool {
        self.is_drawing_arrow
    }

    /// How far the export under way has got.
    pub fn headway(&self) -> Option<&Headway> {
        self.headway.as_deref()
    }

    pub fn take_clip(&mut self) -> Option<Clip> {
        self.clip.take()
    }

    /// A range that was chosen for another moment gives way to the loop, or else to the whole rest.
    pub(super) fn prepare_export(&mut self) {
        self.playback_mut().pause();
        let end = self.default_animation_end();
        self.export_options.extras.until = self.export_options.extras.until.map(|_| end);
        self.ask_for_path(PathPurpose::Export);
    }

    pub fn default_animation_end(&self) -> u32 {
        let (playback, last) = (self.playback(), self.last_tick());
        playback
            .loop_range(last)
            .map(|(_, end)| end)
            .filter(|&end| end > playback.tick())
            .unwrap_or(last)
    }

    fn picture(&self) -> Picture {
        let options = self.export_options;
        let motif = match self.world() {
            Some(world) => world.motif(options.extent),
            None => Motif::Maze(
                self.subject(),
                (options.extent == Extent::View).then(|| self.camera().visible()),
            ),
        };
        Picture {
            title: self.record().title(),
            motif,
            size: options.size,
            annotations: self.annotations().clone(),
        }
    }

    pub(super) fn write_picture(&mut self, path: PathBuf) {
        let (picture, extras, gpu) = (self.picture(), self.export_options.extras, self.gpu.clone());
        let headway = Arc::clone(self.headway.insert(Arc::default()));
        self.jobs.start(move || {
            match picture.save(&mut Studio::new(gpu), &path, extras, &headway) {
                Ok(()) => Finished::Written(path, Written::Export),
                Err(ExportError::Cancelled) => {
                    Finished::Refused("The export was cancelled; nothing was written.".into())
                }
                Err(error) => Finished::Failed {
                    purpose: PathPurpose::Export,
                    path,
                    cause: error.to_string(),
                },
            }
        });
    }

    pub(super) fn copy_picture(&mut self) {
        let (picture, gpu) = (self.picture(), self.gpu.clone());
        self.prompt = None;
        self.jobs.start(move || match Studio::new(gpu).render(&picture) {
            Ok(pixels) => Finished::Copied(Clip::Image(picture.size, pixels)),
            Err(error) => Finished::Refused(error.to_string()),
        });
    }

    pub(super) fn copy_summary(&mut self) {
        self.prompt = None;
        self.note_copied(Clip::Text(self.picture().summary(self.progress().outcome)));
    }

    pub(super) fn note_copied(&mut self, clip: Clip) {
        self.announce(match clip {
            Clip::Text(_) => "Copied a summary in Markdown.",
            Clip::Image(..) => {
                "Copied the picture. A pasted one cannot reopen the moment; an exported one can."
            }
        });
        self.clip = Some(clip);
    }
}
