//! PNG pixels, a row at a time, for masks and underlays.

use std::io::Cursor;
use std::path::Path;

use jamscope_engine::geometry::{Cell, Size};

use crate::{FileError, disk};

/// Every graphics adapter takes a texture this large.
const LONGEST_IMAGE_SIDE: u32 = 4096;

/// A picture to lay under a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The width and height of `rgba`, at most 4,096 each.
    pub size: Size,
    /// Those of the file, which is thinned if it is larger.
    pub full_size: Size,
    /// Four bytes a pixel, in reading order, with straight alpha.
    pub rgba: Vec<u8>,
}

/// Reads a PNG of at most as many pixels as a maze can have cells.
pub fn load_image(path: &Path) -> Result<Image, FileError> {
    disk::check_is_file(path)?;
    thinned(&disk::read(path)?).map_err(|cause| FileError::Picture { path: path.into(), cause })
}

pub(super) fn thinned(bytes: &[u8]) -> Result<Image, String> {
    let pixels = Pixels::open(bytes)?;
    let full_size = pixels.size;
    let step = full_size.width().max(full_size.height()).div_ceil(LONGEST_IMAGE_SIDE);
    let [width, height] =
        [full_size.width(), full_size.height()].map(|side| side.div_ceil(step).into());
    let size = Size::new(width, height).map_err(|error| error.to_string())?;
    let mut rgba = Vec::new();
    pixels.visit(|cell, pixel| {
        if (cell.x as u32).is_multiple_of(step) && (cell.y as u32).is_multiple_of(step) {
            rgba.extend(pixel);
        }
    })?;
    Ok(Image { size, full_size, rgba })
}

pub(super) struct Pixels<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    pub size: Size,
}

fn damaged(cause: png::DecodingError) -> String {
    format!("this picture is damaged or cut short ({cause})")
}

impl<'a> Pixels<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err("this is not a PNG picture".into());
        }
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let size = Size::new(width.into(), height.into()).map_err(|error| error.to_string())?;
        Ok(Self { reader: decoder.read_info().map_err(damaged)?, size })
    }

    /// Gives each pixel as RGBA, in reading order.
    pub fn visit(mut self, mut see: impl FnMut(Cell, [u8; 4])) -> Result<(), String> {
        let samples = self.reader.output_color_type().0.samples();
        let mut see_row = |y: i32, row: &[u8]| {
            for (x, pixel) in (0..).zip(row.chunks_exact(samples)) {
                see(
                    Cell::new(x, y),
                    match *pixel {
                        [red, green, blue, alpha] => [red, green, blue, alpha],
                        [red, green, blue] => [red, green, blue, u8::MAX],
                        [grey, alpha] => [grey, grey, grey, alpha],
                        _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
                    },
                );
            }
        };
        if self.reader.info().interlaced {
            let mut whole = vec![0; self.reader.output_buffer_size().unwrap_or(0)];
            let frame = self.reader.next_frame(&mut whole).map_err(damaged)?;
            (0..).zip(whole.chunks_exact(frame.line_size)).for_each(|(y, row)| see_row(y, row));
            return Ok(());
        }
        for y in 0..self.size.height() as i32 {
            let row = self.reader.next_row().map_err(damaged)?;
            see_row(y, row.ok_or("this picture is cut short")?.data());
        }
        Ok(())
    }
}
