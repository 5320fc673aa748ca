use std::io;
use std::path::{Path, PathBuf};

use glam::Vec2;
use jamscope_engine::maze::Tick;
use jamscope_engine::run::RunError;
use jamscope_formats::{AtomicFile, FileError, Report};

use super::animation::Animation;
use super::{ExportExtras, PictureRenderer, PictureSize, PictureSubject};
use crate::describe::{self, Comparison, Terms};
use crate::render::GpuError;
use crate::tasks::Progress;
use crate::views::{Layer, PictureAnnotations, Subject};

/// A picture with this many pixels is laid out at one pixel a point; others scale with their area.
const REFERENCE_PIXELS: f32 = 1280.0 * 720.0;
/// Whatever the picture's shape, the layout gets at least this many points.
const SMALLEST_PAGE: Vec2 = Vec2::new(480.0, 300.0);

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} does not end in .png, and pictures are PNG", .0.display())]
    NotPng(PathBuf),

    #[error("an animation must end after its first tick, which is {0}")]
    EmptyRange(Tick),
    #[error("the export was cancelled; nothing was written")]
    Cancelled,
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// A picture to be made.
#[derive(Clone)]
pub struct Picture {
    pub title: String,
    pub subject: PictureSubject,
    pub size: PictureSize,
    pub annotations: PictureAnnotations,
    pub beside: Option<Beside>,
}

/// The pinned run, in a pane of its own beside a maze's.
#[derive(Clone)]
pub struct Beside {
    pub subject: Subject,
    pub headline: Option<String>,
    pub comparison: Comparison,
}

impl Picture {
    /// The maze's subject, and then that of the run beside it. A world has none.
    pub(super) fn panes(&self) -> Vec<&Subject> {
        let PictureSubject::Maze(subject, _) = &self.subject else { return Vec::new() };
        [subject].into_iter().chain(self.beside.as_ref().map(|beside| &beside.subject)).collect()
    }

    /// The sentence of the finding that it shows, and the designer's note.
    pub(super) fn words(&self) -> String {
        let (note, subject) = (&self.annotations.note, self.panes().first().copied());
        let shown = subject
            .filter(|subject| subject.layers().any(|layer| layer == Layer::Jams))
            .and_then(|subject| {
                let mut jams = subject.visited_jam.iter().chain(subject.jams.iter());
                let jam =
                    jams.find(|jam| (jam.start_tick..=jam.end_tick).contains(&subject.tick()))?;
                Some(describe::jam_sentence(jam, &Terms::of(&subject.maze)))
            });
        shown
            .filter(|sentence| !note.contains(sentence))
            .map_or(note.clone(), |sentence| format!("{note}\n{sentence}"))
    }

    pub(super) fn pixels_per_point(&self) -> f32 {
        let pixels = self.size.pixels().as_vec2();
        let legible = (pixels.element_product() / REFERENCE_PIXELS).sqrt().max(1.0);
        legible.min((pixels / SMALLEST_PAGE).min_element())
    }

    /// Its pixels, three bytes each, and whether its report has found room in them. A clipboard keeps
    /// nothing else of a picture.
    pub fn for_clipboard(
        &self,
        renderer: &mut PictureRenderer,
    ) -> Result<(Vec<u8>, bool), GpuError> {
        let mut pixels = renderer.render(self)?;
        let report = self.report(renderer.viewport());
        let reopens =
            report.is_some_and(|(content, report)| report.write_into_pixels(&content, &mut pixels));
        Ok((pixels, reopens))
    }

    /// After a failure or a cancellation, whatever was at the path is still there.
    pub fn save(
        &self,
        renderer: &mut PictureRenderer,
        path: &Path,
        extras: ExportExtras,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
            return Err(ExportError::NotPng(path.into()));
        }
        let mut animation =
            extras.until.map(|until| Animation::new(self, until, progress)).transpose()?;
        let first = renderer.render(self)?;
        let report = self.report(renderer.viewport());

        let mut failure = None;
        let written = AtomicFile::write(path, |file| {
            let text = report.as_ref().map(|(content, report)| report.write(content));
            let mut writer = self.begin(file, text, animation.as_ref())?;
            writer.write_image_data(&first)?;
            while let Some(next) =
                animation.as_mut().and_then(|animation| animation.next_frame(progress))
            {
                match next.and_then(|picture| Ok(renderer.render(&picture)?)) {
                    Ok(pixels) => writer.write_image_data(&pixels)?,
                    Err(error) => return Err(io::Error::other(failure.insert(error).to_string())),
                }
            }
            Ok(writer.finish()?)
        });
        failure.map_or(written.map_err(ExportError::from), Err)?;
        if let Some((path, (content, report))) = extras.side_file_of(path).zip(report) {
            report.save(&content, &path)?;
        }
        Ok(())
    }

    fn begin<W: io::Write>(
        &self,
        out: W,
        report: Option<String>,
        animation: Option<&Animation>,
    ) -> Result<png::Writer<W>, png::EncodingError> {
        let mut encoder = png::Encoder::new(out, self.size.width(), self.size.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        if let Some(animation) = animation {
            encoder.set_animated(animation.frames, 0)?;
            encoder.set_frame_delay(animation.frame_ms, 1000)?;
        }
        let mut writer = encoder.write_header()?;
        if let Some(text) = report {
            let mut chunk = png::text_metadata::ITXtChunk::new(Report::PNG_KEYWORD, text);
            chunk.compressed = true;
            writer.write_text_chunk(&chunk)?;
        }
        Ok(writer)
    }
}
