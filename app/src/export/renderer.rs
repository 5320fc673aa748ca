use glam::Vec2;

use super::{
    Picture, PictureSubject,
    page::{Overlay, Page},
};
use crate::{
    render::{Camera, Gpu, GpuError, Renderer, relief::ReliefRenderer},
    views::{
        SceneBuilder, maze_area, maze_labels,
        world::{MapBuilder, VisibleMaps},
    },
};

/// Points kept clear round a whole maze.
const MARGIN: f32 = 14.0;

/// Renders pictures, and keeps its pipelines from one to the next.
pub struct PictureRenderer {
    gpu: Gpu,
    page: Page,
    flat: Option<(SceneBuilder, Renderer)>,
    relief: Option<(MapBuilder, ReliefRenderer)>,
}

impl PictureRenderer {
    pub fn new(gpu: Gpu) -> Self {
        Self { page: Page::new(&gpu), flat: None, relief: None, gpu }
    }

    /// The size in points of the scene within the latest picture.
    pub(super) fn viewport(&self) -> Vec2 {
        self.page.viewport()
    }

    /// Draws a picture and gives its pixels, three bytes each, row by row.
    pub fn render(&mut self, picture: &Picture) -> Result<Vec<u8>, GpuError> {
        self.page.lay_out(picture);
        let (viewport, scale, gpu) = (self.viewport(), picture.pixels_per_point(), &self.gpu);
        let (scene, overlay) = match &picture.subject {
            PictureSubject::Maze(subject, area) => {
                let (shown, margin) =
                    area.map_or((maze_area(&subject.maze), MARGIN), |area| (area, 0.0));
                let camera = Camera::framing(shown, viewport, margin);
                let (builder, renderer) = self
                    .flat
                    .get_or_insert_with(|| (SceneBuilder::default(), Renderer::new(gpu.clone())));
                renderer.draw(builder.build(subject, camera, scale, 0.0));
                let arrows = picture.annotations.project(|at| Some(camera.to_viewport(at)));
                (renderer.target(), Overlay { labels: maze_labels(subject, camera), arrows })
            }
            PictureSubject::World(subject, scope, viewpoint) => {
                let (camera, detail_drop) = viewpoint.camera(viewport);
                let (builder, renderer) = self.relief.get_or_insert_with(|| {
                    (MapBuilder::patient(), ReliefRenderer::new(gpu.clone()))
                });
                let map =
                    builder.build(&VisibleMaps::new(subject, camera, *scope, detail_drop), scale);
                renderer.draw(map.scene);
                let arrows = picture.annotations.project(|at| camera.to_viewport(at.extend(0.0)));
                (renderer.target(), Overlay { labels: map.labels, arrows })
            }
        };
        self.page.paint(gpu, picture, scene, &overlay).read_rgb(gpu)
    }
}
