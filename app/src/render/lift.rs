//! Takes items that were made flat, and lays them on floors that have height.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::mark::{ARROW, BOX, FRAME, LINE};
use super::{Area, Face, Field, Mark, SceneItem};

/// A line stays straight while it keeps within this many world units of its floor.
const SAG: f32 = 0.2;
/// A line is compared with its floor at no more points than these.
const MOST_STEPS: f32 = 128.0;
/// A face is halved this many times at most, to follow its floor.
const MOST_HALVINGS: u32 = 6;
/// A field is sampled at no more squares than these.
const MOST_SQUARES: f32 = 120_000.0;

/// Where a point of the flat world is in space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaceInSpace {
    pub storey: usize,
    pub at: Vec3,
}

pub trait Terrain {
    fn place(&self, point: Vec2) -> PlaceInSpace;

    /// The corners of a square round its floor, or `None` where there is no floor.
    fn square(&self, min: Vec2, side: f32) -> Option<(usize, [Vec3; 4])>;
}

/// An item for each storey that has a part of one.
pub type Lifted = Vec<(usize, SceneItem)>;

/// Only the part of a field that is `within` an area is lifted.
pub fn lift(item: &SceneItem, terrain: &impl Terrain, within: Area) -> Lifted {
    let mut parts = Parts { terrain, marks: BTreeMap::new(), faces: BTreeMap::new() };
    match item {
        SceneItem::Field(field) => parts.add_field(field, within),
        SceneItem::Marks(marks) => marks.iter().for_each(|&mark| parts.add_mark(mark)),
        SceneItem::Faces(faces) | SceneItem::Ground(faces) => {
            faces.iter().for_each(|&face| parts.add_face(face, MOST_HALVINGS))
        }
    }
    let faces =
        parts.faces.into_iter().map(|(storey, faces)| (storey, SceneItem::from_iter(faces)));
    faces
        .chain(parts.marks.into_iter().map(|(storey, marks)| (storey, SceneItem::from_iter(marks))))
        .collect()
}

struct Parts<'a, T> {
    terrain: &'a T,
    marks: BTreeMap<usize, Vec<Mark>>,
    faces: BTreeMap<usize, Vec<Face>>,
}

impl<T: Terrain> Parts<'_, T> {
    fn add_mark(&mut self, mark: Mark) {
        let corners = Area { min: mark.from, max: mark.to }.corners();
        match mark.shape {
            BOX => {
                for corner in [corners[1], corners[3]] {
                    self.add_face(
                        Face {
                            corners: [mark.from, corner, mark.to],
                            heights: [0.0; 3],
                            colour: mark.colour,
                        },
                        MOST_HALVINGS,
                    );
                }
            }
            FRAME => (0..4).for_each(|side| {
                self.add_line(Mark {
                    from: corners[side],
                    to: corners[(side + 1) % 4],
                    shape: LINE,
                    ..mark
                })
            }),
            LINE => self.add_line(mark),
            ARROW => self.add_piece(mark, [mark.from, mark.to].map(|end| self.terrain.place(end))),
            _ => {
                let [from, to] = [mark.from, mark.to].map(|end| self.terrain.place(end));
                self.add_piece(mark, [from, PlaceInSpace { storey: from.storey, ..to }]);
            }
        }
    }

    /// One between two storeys belongs to the lower.
    fn add_piece(&mut self, mark: Mark, [from, to]: [PlaceInSpace; 2]) {
        let heights = [from.at.z + mark.heights[0], to.at.z + mark.heights[1]];
        let lifted = Mark { from: from.at.xy(), to: to.at.xy(), heights, ..mark };
        self.marks.entry(from.storey.min(to.storey)).or_default().push(lifted);
    }

    /// It follows the floor, unless it leads from one storey to another or is given heights.
    fn add_line(&mut self, line: Mark) {
        let [first, last] = [line.from, line.to].map(|end| self.terrain.place(end));
        let steps = line.from.distance(line.to).ceil().min(MOST_STEPS);
        if first.storey != last.storey || steps <= 1.0 || line.heights != [0.0; 2] {
            return self.add_piece(line, [first, last]);
        }
        let (mut start, mut previous, mut slopes) = (first, first, [f32::MIN, f32::MAX]);
        for step in 1..=steps as u32 {
            let next = self.terrain.place(line.from.lerp(line.to, step as f32 / steps));
            let slope = |from: PlaceInSpace, offset: f32| {
                (next.at.z + offset - from.at.z) / from.at.xy().distance(next.at.xy())
            };
            // The slopes that keep a piece near every point so far narrow down, until none is left.
            if !(slopes[0]..=slopes[1]).contains(&slope(start, 0.0)) {
                self.add_piece(line, [start, previous]);
                (start, slopes) = (previous, [f32::MIN, f32::MAX]);
            }
            slopes = [slopes[0].max(slope(start, -SAG)), slopes[1].min(slope(start, SAG))];
            previous = next;
        }
        self.add_piece(line, [start, last]);
    }

    fn add_face(&mut self, face: Face, halvings: u32) {
        let length = |side: usize| face.corners[side].distance(face.corners[(side + 1) % 3]);
        let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
        let [a, b, c] = [0, 1, 2].map(|corner| face.corners[(longest + corner) % 3]);
        let places = [a, b, c].map(|corner| self.terrain.place(corner));
        let middle = self.terrain.place((a + b + c) / 3.0);
        let sag = middle.at.z - places.iter().map(|place| place.at.z).sum::<f32>() / 3.0;
        if halvings > 0 && length(longest) > 2.0 && sag.abs() > SAG {
            for corners in [[a, a.midpoint(b), c], [a.midpoint(b), b, c]] {
                self.add_face(Face { corners, ..face }, halvings - 1);
            }
        } else {
            self.faces
                .entry(middle.storey)
                .or_default()
                .push(Face::in_space(places.map(|place| place.at), face.colour));
        }
    }

    fn add_field(&mut self, field: &Field, within: Area) {
        let seen = field.area().intersection(within);
        let Some((area, size, texels)) =
            field.picture(seen, (seen.size().element_product() / MOST_SQUARES).sqrt())
        else {
            return;
        };
        let side = area.size().x / size.x as f32;
        for (index, &colour) in (0..).zip(&texels).filter(|(_, colour)| **colour != [0; 4]) {
            let min = area.min + side * Vec2::new((index % size.x) as f32, (index / size.x) as f32);
            if let Some((storey, [a, b, c, d])) = self.terrain.square(min, side) {
                self.faces
                    .entry(storey)
                    .or_default()
                    .extend([[a, b, c], [a, c, d]].map(|corners| Face::in_space(corners, colour)));
            }
        }
    }
}
