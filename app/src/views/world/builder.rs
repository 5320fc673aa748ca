use glam::Vec2;

use super::block_cache::BlockCache;
use super::labels::labels;
use super::{Scope, VisibleMaps, art, blobs, building, keys, links, markers, route};
use crate::render::relief::Relief;
use crate::views::Label;

/// The most maps that get their models in one frame of the window.
const NEW_MAPS_A_FRAME: usize = 24;

pub struct MapPicture {
    pub scene: Relief,
    pub labels: Vec<Label>,
    /// The way on screen from the explorer to what it should head for.
    pub bearing: Option<Vec2>,
    /// Whether some maps are still blobs for want of time, so that another frame would show more.
    pub is_streaming: bool,
}

/// Makes pictures of a world, reusing the models of the ones before.
pub struct MapBuilder {
    block_cache: BlockCache,
    allowance: usize,
}

impl MapBuilder {
    /// For a window, which would rather show a blob than wait.
    pub fn streaming() -> Self {
        Self { block_cache: BlockCache::default(), allowance: NEW_MAPS_A_FRAME }
    }

    /// For a single picture, which must have everything at once.
    pub fn patient() -> Self {
        Self { block_cache: BlockCache::default(), allowance: usize::MAX }
    }

    pub fn build(&mut self, visible: &VisibleMaps, pixels_per_point: f32) -> MapPicture {
        let (models, waiting) = self.block_cache.models(visible, self.allowance);
        let (mut under, mut over) = (Vec::new(), Vec::new());
        if visible.scope == Scope::World {
            blobs::ruling(visible, &mut under);
        }
        blobs::glows(visible, &mut under);
        links::lines(visible, &mut under, &mut over);
        blobs::blobs(visible, &waiting, &mut under);
        markers::halos(visible, &mut under);
        route::line(visible, &mut over);
        keys::fatal_play(visible, &mut over);
        links::arrowheads(visible, &mut over);
        links::markers(visible, &mut over);
        keys::marks(visible, &mut over);
        markers::marks(visible, &mut over);
        building::guides(visible, &mut over);

        let (camera, background) = (visible.camera, visible.subject.palette().canvas);
        let way =
            markers::aim(visible).map(|aim| (aim - markers::explorer_spot(visible)).truncate());
        MapPicture {
            scene: Relief {
                camera,
                pixels_per_point,
                background,
                under,
                models,
                decals: art::decals(visible),
                over,
            },
            labels: labels(visible),
            bearing: way.and_then(|way| Vec2::from_angle(-camera.yaw).rotate(way).try_normalize()),
            is_streaming: !waiting.is_empty(),
        }
    }
}
