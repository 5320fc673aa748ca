use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use egui::{Color32, Pos2, Rect, pos2};

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn read(path: &Path) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self { width: info.width as usize, pixels: bytes.as_chunks().0.into() }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    pub fn at(&self, point: Pos2) -> Color32 {
        let [r, g, b] = self.pixels[point.y as usize * self.width + point.x as usize];
        Color32::from_rgb(r, g, b)
    }

    pub fn points(&self) -> impl Iterator<Item = Pos2> {
        (0..self.pixels.len())
            .map(|index| pos2((index % self.width) as f32, (index / self.width) as f32))
    }

    /// The pixels of exactly this colour.
    pub fn find(&self, colour: Color32) -> Vec<Pos2> {
        self.points().filter(|&point| self.at(point) == colour).collect()
    }

    /// How many pixels of an area differ from another picture's.
    pub fn differences(&self, other: &Self, area: Rect) -> usize {
        self.points()
            .filter(|&point| area.contains(point) && self.at(point) != other.at(point))
            .count()
    }
}
