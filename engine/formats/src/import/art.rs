//! A level's tile art, which is drawn from its file when it is wanted and is no part of any document.

use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{Choices, Source};
use jamscope_world::ArtSource;

use super::backdrop::Backdrop;
use super::job::ImportJob;
use super::reader::FileData;
use super::sprite::SpriteSheets;
use super::{SourceFormat, ldtk, tiled};
use crate::disk;

/// A level as its editor draws it.
#[derive(Clone, PartialEq, Eq)]
pub struct Art {
    /// The cells that it covers.
    pub cells: Size,
    /// Its width and height in pixels.
    pub size: Size,
    /// In reading order, with red, green and blue multiplied by alpha.
    pub pixels: Vec<[u8; 4]>,
}

impl Art {
    /// Every graphics adapter takes a texture this large.
    pub const LONGEST_SIDE: u32 = 4096;
}

/// Where an imported maze may have art.
pub fn art_source_of(source: &Source) -> Option<ArtSource> {
    disk::has_extension(&source.path, &["tmx", "tmj", "json", "xml", "ldtk", "ldtkl"]).then(|| {
        ArtSource {
            path: source.path.clone(),
            level: source.choices.level.clone(),
            cell_pixels: source.units_per_cell[0].round() as u32,
        }
    })
}

/// Draws levels. It keeps their tilesets and the latest project for the next, so drop it when it is idle.
#[derive(Default)]
pub struct ArtReader {
    sheets: SpriteSheets,
    project: Option<ldtk::ProjectArt>,
}

impl ArtReader {
    /// A cell gets so many pixels, or fewer if the level has fewer or is very large. There is no art if the
    /// file cannot be read, or if most of its tiles have no picture.
    pub fn read(&mut self, source: &ArtSource, pixels_a_cell: u32) -> Option<Art> {
        let choices = Choices::default();
        let job = |format| ImportJob::new(&source.path, format, &choices);
        let pixels = pixels_a_cell.min(source.cell_pixels).max(1).into();
        let blank =
            |cells| Backdrop::new(cells, pixels, Art::LONGEST_SIDE.into(), self.sheets.clone());
        if self.project.as_ref().is_none_or(|project| project.path != source.path) {
            disk::check_is_file(&source.path).ok()?;
            let bytes = disk::read(&source.path).ok()?;
            let file = FileData::new(&source.path, &bytes).ok()?;
            match SourceFormat::of(&file)? {
                format @ SourceFormat::Tiled => {
                    return tiled::draw(file.text(), job(format), blank)?.into_art();
                }
                format @ SourceFormat::Ldtk => {
                    self.project = ldtk::ProjectArt::read(file.text(), job(format))
                }
                _ => return None,
            }
        }
        self.project.as_mut()?.draw(source, job(SourceFormat::Ldtk), blank)?.into_art()
    }
}
