use std::{
    io,
    path::{Path, PathBuf},
};

use glam::Vec2;
use jamscope_engine::{
    formats::{self, AtomicFile, FileError, Report},
    maze::Tick,
    run::RunError,
};

use super::{Headway, Motif, PictureSize, Studio, animation::Reel};
use crate::{render::GpuError, views::Annotations};

/// A picture with this many pixels is laid out at one pixel a point; others scale with their area.
const REFERENCE_PIXELS: f32 = 1280.0 * 720.0;
/// Whatever the picture's shape, the layout gets at least this many points.
const SMALLEST_PAGE: Vec2 = Vec2::new(480.0, 300.0);

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} does not end in .png, and pictures are PNG", .0.display())]
    NotPng(PathBuf),
    #[error("{} is in the way of the side file, and is no report", .0.display())]
    SideFileTaken(PathBuf),
    #[error("an animation must end after its first tick, which is {0}")]
    EmptyRange(Tick),
    #[error("the export was cancelled")]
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
    pub motif: Motif,
    pub size: PictureSize,
    pub annotations: Annotations,
}

/// What to make besides a still picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Its report again, in a file beside it.
    pub side_file: bool,
    /// More frames, up to this tick.
    pub until: Option<Tick>,
}

impl Picture {
    pub(super) fn pixels_per_point(&self) -> f32 {
        let pixels = self.size.pixels().as_vec2();
        let legible = (pixels.element_product() / REFERENCE_PIXELS).sqrt().max(1.0);
        legible.min((pixels / SMALLEST_PAGE).min_element())
    }

    /// After a failure or a cancellation, whatever was at the path is still there.
    pub fn save(
        &self,
        studio: &mut Studio,
        path: &Path,
        extras: Extras,
        headway: &Headway,
    ) -> Result<(), ExportError> {
        let side_file = Some(path.with_extension(Report::EXTENSION)).filter(|_| extras.side_file);
        let is_report = |path: &Path| {
            formats::open_with(path, &Default::default())
                .is_ok_and(|opened| opened.report.is_some())
        };
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
            return Err(ExportError::NotPng(path.into()));
        } else if let Some(taken) =
            side_file.clone().filter(|path| path.exists() && !is_report(path))
        {
            return Err(ExportError::SideFileTaken(taken));
        }
        let mut reel = extras.until.map(|until| Reel::new(self, until, headway)).transpose()?;
        let first = studio.render(self)?;
        let report = self.report(studio.viewport());

        let mut failure = None;
        let written = AtomicFile::write(path, |file| {
            let text = report.as_ref().map(|(content, report)| report.write(content));
            let mut writer = self.begin(file, text, reel.as_ref())?;
            writer.write_image_data(&first)?;
            while let Some(next) = reel.as_mut().and_then(|reel| reel.next_frame(headway)) {
                match next.and_then(|picture| Ok(studio.render(&picture)?)) {
                    Ok(pixels) => writer.write_image_data(&pixels)?,
                    Err(error) => return Err(io::Error::other(failure.insert(error).to_string())),
                }
            }
            Ok(writer.finish()?)
        });
        failure.map_or(written.map_err(ExportError::from), Err)?;
        if let Some((path, (content, report))) = side_file.zip(report) {
            report.save(&content, &path)?;
        }
        Ok(())
    }

    fn begin<W: io::Write>(
        &self,
        out: W,
        report: Option<String>,
        reel: Option<&Reel>,
    ) -> Result<png::Writer<W>, png::EncodingError> {
        let mut encoder = png::Encoder::new(out, self.size.width(), self.size.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        if let Some(reel) = reel {
            encoder.set_animated(reel.frames, 0)?;
            encoder.set_frame_delay(reel.frame_ms, 1000)?;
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
