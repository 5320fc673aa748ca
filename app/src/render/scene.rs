use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use egui::Color32;

use super::field::faded;
use super::{Angles, Camera, Face, Field, Mark};

/// Shared data that equals only itself, so "has it changed?" costs one comparison.
pub struct Same<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Eq for Same<T> {}

impl<T: ?Sized> Hash for Same<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).addr().hash(state);
    }
}

impl<T: ?Sized> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Something to draw. It stays on the GPU for as long as successive scenes hold the same one.
#[derive(Clone, PartialEq)]
pub enum SceneItem {
    Field(Same<Field>),
    Marks(Same<Vec<Mark>>),
    Faces(Same<Vec<Face>>),
    /// Faces that hide what is below them.
    Ground(Same<Vec<Face>>),
}

impl SceneItem {
    /// The same with its colours' opacity multiplied.
    pub fn faded(self, opacity: f32) -> Self {
        match self {
            _ if opacity >= 1.0 => self,
            Self::Field(field) => Field::faded(field.0, opacity).into(),
            Self::Marks(marks) => marks
                .iter()
                .map(|&mark| Mark { colour: faded(mark.colour, opacity), ..mark })
                .collect(),
            Self::Faces(faces) | Self::Ground(faces) => faces
                .iter()
                .map(|&face| Face { colour: faded(face.colour, opacity), ..face })
                .collect(),
        }
    }

    /// The same, never hidden by the ground.
    pub fn in_front(self) -> Self {
        let Self::Marks(marks) = self else { return self };
        marks.iter().map(|&mark| Mark { reach: f32::MAX, ..mark }).collect()
    }

    pub(super) fn ground(&self) -> Option<&Same<Vec<Face>>> {
        if let Self::Ground(faces) = self { Some(faces) } else { None }
    }

    pub(super) fn marks(&self) -> Option<&Same<Vec<Mark>>> {
        if let Self::Marks(marks) = self { Some(marks) } else { None }
    }

    pub(super) fn faces(&self) -> Option<&Same<Vec<Face>>> {
        if let Self::Faces(faces) = self { Some(faces) } else { None }
    }
}

impl From<Field> for SceneItem {
    fn from(field: Field) -> Self {
        Self::Field(Same(field.into()))
    }
}

impl FromIterator<Mark> for SceneItem {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        Self::Marks(Same(Arc::new(marks.into_iter().collect())))
    }
}

impl FromIterator<Face> for SceneItem {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        Self::Faces(Same(Arc::new(faces.into_iter().collect())))
    }
}

/// Everything that decides a picture.
#[derive(Clone, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub angles: Angles,
    pub pixels_per_point: f32,
    pub background: Color32,
    /// The colour of the thin rim that sets glyphs off from what is under them.
    pub rim: Color32,
    /// How far gliding marks have got, from 0 to 1.
    pub glide: f32,
    /// What to draw, from the bottom up.
    pub items: Vec<SceneItem>,
}

impl Scene {
    /// Paints the fields' tiles that are in view, so that the thread that draws need not.
    pub fn paint_ahead(&self) {
        for item in &self.items {
            let SceneItem::Field(field) = item else { continue };
            field
                .tiles(self.camera.visible(), self.pixel())
                .for_each(|tile| field.paint_ahead(tile));
        }
    }

    /// The width of a pixel in world units.
    pub(super) fn pixel(&self) -> f32 {
        (self.camera.zoom * self.pixels_per_point).recip()
    }
}
