use std::{io, path::Path};

use glam::Vec2;
use jamscope_engine::formats::{AtomicFile, FileError};

use super::{Motif, PictureSize, page::Page};
use crate::render::{Gpu, GpuError};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} does not end in .png, and pictures are PNG", .0.display())]
    NotPng(std::path::PathBuf),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// A picture to be made.
pub struct Picture {
    pub title: String,
    pub motif: Motif,
    pub size: PictureSize,
}

impl Picture {
    pub fn save(&self, gpu: &Gpu, path: &Path) -> Result<(), ExportError> {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
            return Err(ExportError::NotPng(path.into()));
        }
        let pixels = self.render(gpu)?;
        Ok(AtomicFile::write(path, |file| self.encode(file, &pixels).map_err(io::Error::other))?)
    }

    fn render(&self, gpu: &Gpu) -> Result<Vec<u8>, GpuError> {
        let page = Page::lay_out(self);
        let viewport = Vec2::from(<[f32; 2]>::from(page.view_size()));
        let scale = page.pixels_per_point();
        self.motif.render(gpu, viewport, scale, |scene, labels| {
            page.paint(gpu, scene, &labels).read_rgb(gpu)
        })
    }

    fn encode(&self, out: impl io::Write, pixels: &[u8]) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(out, self.size.width(), self.size.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()
    }
}
