use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamscope_formats as formats;
use jamscope_formats::{FileError, FileKind};

use crate::command::PathPurpose;
use crate::export::PictureRenderer;
use crate::outputs::OutputGuard;
use crate::tasks::Progress;
use crate::workbench::Workbench;

impl Workbench {
    /// A range that was chosen for another moment gives way to the loop, or else to the whole rest.
    pub(in crate::workbench) fn prepare_export(&mut self) {
        self.playback_mut().pause();
        let end = self.default_animation_end();
        self.sharing.options.extras.until = self.sharing.options.extras.until.map(|_| end);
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

    pub(in crate::workbench) fn export_picture(&mut self, path: PathBuf) {
        let (picture, extras, gpu) =
            (self.picture(), self.sharing.options.extras, self.sharing.gpu.clone());
        let work = move |path: &Path, guard: &mut OutputGuard, progress: &Progress| {
            extras.claim(path, guard)?;
            Ok(picture.save(&mut PictureRenderer::new(gpu), path, extras, progress)?)
        };
        self.write(PathPurpose::Export, path, work, Self::note_exported);
    }

    pub(in crate::workbench) fn export_readings(&mut self, path: PathBuf) {
        let (maze, readings) =
            (Arc::clone(self.maze.surveyed_maze()), self.maze.findings().readings.clone());
        self.export_csv((PathPurpose::ExportReadings, FileKind::Readings), path, move |path| {
            formats::save_readings(&maze, &readings, path)
        });
    }

    pub(in crate::workbench) fn export_travel_times(&mut self, path: PathBuf) {
        let times = self.maze.findings().travel.clone();
        self.export_csv((PathPurpose::ExportTravel, FileKind::TravelTimes), path, move |path| {
            formats::save_travel_times(&times, path)
        });
    }

    pub(in crate::workbench) fn export_table(&mut self, path: PathBuf) {
        let Some(world) = &self.world else { return };
        let (subject, rows) = (world.subject().clone(), world.rows().to_vec());
        self.export_csv((PathPurpose::ExportTable, FileKind::MapTable), path, move |path| {
            formats::save_table(subject.atlas(), &rows, path)
        });
    }

    fn export_csv(
        &mut self,
        (purpose, kind): (PathPurpose, FileKind),
        path: PathBuf,
        save: impl FnOnce(&Path) -> Result<(), FileError> + Send + 'static,
    ) {
        let work = move |path: &Path, guard: &mut OutputGuard, _: &Progress| {
            guard.claim(path, kind)?;
            Ok(save(path)?)
        };
        self.write(purpose, path, work, Self::note_exported);
    }

    pub(super) fn note_exported(&mut self, path: &Path) {
        self.announce(format!("Exported {}", path.display()));
    }
}
