use glam::Vec2;

use super::{Scope, Stage, blobs, labels::labels, links, markers, route, shelf::Shelf};
use crate::{render::relief::Relief, views::Label};

/// The most maps that get their models in one frame of the window.
const NEW_MAPS_A_FRAME: usize = 24;

pub struct MapPicture {
    pub scene: Relief,
    pub labels: Vec<Label>,
    /// The way on screen from the explorer to what it should make for.
    pub bearing: Option<Vec2>,
    /// Whether some maps are still blobs for want of time, so that another frame would show more.
    pub is_streaming: bool,
}

/// Makes pictures of a world, reusing the models of the ones before.
pub struct MapBuilder {
    shelf: Shelf,
    allowance: usize,
}

impl MapBuilder {
    /// For a window, which would rather show a blob than wait.
    pub fn streaming() -> Self {
        Self { shelf: Shelf::default(), allowance: NEW_MAPS_A_FRAME }
    }

    /// For a single picture, which must have everything at once.
    pub fn patient() -> Self {
        Self { shelf: Shelf::default(), allowance: usize::MAX }
    }

    pub fn build(&mut self, stage: &Stage, pixels_per_point: f32) -> MapPicture {
        let (models, waiting) = self.shelf.models(stage, self.allowance);
        let (mut under, mut over) = (Vec::new(), Vec::new());
        if stage.scope == Scope::World {
            blobs::ruling(stage, &mut under);
        }
        blobs::glows(stage, &mut under);
        links::lines(stage, &mut under);
        blobs::blobs(stage, &waiting, &mut under);
        markers::halos(stage, &mut under);
        route::line(stage, &mut over);
        links::markers(stage, &mut over);
        markers::marks(stage, &mut over);

        let (camera, background) = (stage.camera, stage.subject.palette().canvas);
        let way = markers::aim(stage).map(|aim| (aim - markers::explorer_spot(stage)).truncate());
        MapPicture {
            scene: Relief { camera, pixels_per_point, background, under, models, over },
            labels: labels(stage),
            bearing: way.and_then(|way| Vec2::from_angle(-camera.yaw).rotate(way).try_normalize()),
            is_streaming: !waiting.is_empty(),
        }
    }
}
