use std::{io, path::Path};

use glam::Vec2;
use jamscope_engine::formats::{AtomicFile, FileError};

use super::{PictureSize, page::Page};
use crate::{
    render::{Area, Camera, Gpu, GpuError, Renderer},
    views::{SceneBuilder, Subject, maze_area},
};

/// Points kept clear round a whole maze.
const MARGIN: f32 = 14.0;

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
    pub subject: Subject,
    /// The least that it must show, or `None` for the whole maze.
    pub area: Option<Area>,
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
        let camera = match self.area {
            Some(area) => Camera::framing(area, viewport, 0.0),
            None => Camera::framing(maze_area(&self.subject.maze), viewport, MARGIN),
        };
        let mut renderer = Renderer::new(gpu.clone());
        renderer.draw(SceneBuilder::default().build(
            &self.subject,
            camera,
            page.pixels_per_point(),
            0.0,
        ));
        page.paint(gpu, renderer.target()).read_rgb(gpu)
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
