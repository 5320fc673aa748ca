use std::ops::Range;

use glam::{UVec2, Vec2};

use super::page::{Overlay, Page};
use super::{Picture, PictureSubject};
use crate::render::relief::{Relief, ReliefRenderer};
use crate::render::{Camera, Gpu, GpuError, RenderTarget, Renderer, Scene};
use crate::views::world::{ArtShelf, MapBuilder, VisibleMaps, art_wishes};
use crate::views::{SceneBuilder, maze_labels};

/// Points kept clear round a whole maze.
const MARGIN: f32 = 14.0;
/// A larger picture is drawn in bands. A world's takes 40 bytes a pixel on the device.
const BAND_PIXELS: u32 = 1 << 21;

enum AnyScene {
    Flat(Scene),
    Relief(Relief),
}

/// Renders pictures, and keeps its pipelines from one to the next.
pub struct PictureRenderer {
    gpu: Gpu,
    page: Page,
    /// One for each pane.
    flat: Vec<(SceneBuilder, Renderer)>,
    relief: Option<(MapBuilder, ReliefRenderer)>,
    art: ArtShelf,
}

impl PictureRenderer {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            page: Page::new(&gpu),
            flat: Vec::new(),
            relief: None,
            art: ArtShelf::default(),
            gpu,
        }
    }

    /// The size in points of the scene within the latest picture.
    pub(super) fn viewport(&self) -> Vec2 {
        self.page.viewport()
    }

    /// Draws a picture and gives its pixels, three bytes each, row by row.
    pub fn render(&mut self, picture: &Picture) -> Result<Vec<u8>, GpuError> {
        self.page.lay_out(picture);
        let (scenes, overlays): (Vec<_>, Vec<_>) = self.scenes(picture).into_iter().unzip();
        self.page.prepare(&self.gpu, picture, &overlays);

        let size = picture.size.pixels();
        let height = (BAND_PIXELS / size.x).max(1);
        let mut pixels = Vec::with_capacity(3 * size.element_product() as usize);
        for top in (0..size.y).step_by(height as usize) {
            pixels.extend(self.band(picture, &scenes, top..size.y.min(top + height))?);
        }
        Ok(pixels)
    }

    fn scenes(&mut self, picture: &Picture) -> Vec<(AnyScene, Overlay)> {
        let (viewport, scale, gpu) = (self.viewport(), picture.pixels_per_point(), &self.gpu);
        match &picture.subject {
            PictureSubject::Maze(subject, area) => {
                let (shown, margin) = area.map_or((subject.extent(), MARGIN), |area| (area, 0.0));
                let (camera, panes) = (Camera::framing(shown, viewport, margin), picture.panes());
                self.flat.resize_with(panes.len(), || {
                    (SceneBuilder::default(), Renderer::new(gpu.clone()))
                });
                let mut arrows =
                    picture.annotations.project(|at| Some(subject.to_viewport(camera, at)));
                (panes.into_iter().zip(&mut self.flat))
                    .map(|(pane, (builder, _))| {
                        let overlay = Overlay {
                            labels: maze_labels(pane, camera),
                            arrows: std::mem::take(&mut arrows),
                        };
                        (AnyScene::Flat(builder.build(pane, camera, scale, 0.0)), overlay)
                    })
                    .collect()
            }
            PictureSubject::World(subject, scope, viewpoint) => {
                let (camera, detail_drop) = viewpoint.camera(viewport);
                let (builder, _) = self.relief.get_or_insert_with(|| {
                    (MapBuilder::patient(), ReliefRenderer::new(gpu.clone()))
                });
                self.art.fill(&art_wishes(
                    &VisibleMaps::new(subject, camera, *scope, detail_drop),
                    None,
                ));
                let subject = subject.with_art(self.art.clone());
                let map =
                    builder.build(&VisibleMaps::new(&subject, camera, *scope, detail_drop), scale);
                let arrows = picture.annotations.project(|at| camera.to_viewport(at.extend(0.0)));
                vec![(AnyScene::Relief(map.scene), Overlay { labels: map.labels, arrows })]
            }
        }
    }

    fn band(
        &mut self,
        picture: &Picture,
        scenes: &[AnyScene],
        rows: Range<u32>,
    ) -> Result<Vec<u8>, GpuError> {
        let (gpu, scale) = (self.gpu.clone(), picture.pixels_per_point());
        let target = RenderTarget::new(&gpu, picture.size.pixels().with_y(rows.end - rows.start));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        drop(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target.cleared_to(picture.subject.theme().palette().border))],
            ..Default::default()
        }));
        let height = gpu.pixels_for(self.viewport(), scale).y;
        for (pane, (scene, corner)) in scenes.iter().zip(self.page.corners(picture)).enumerate() {
            let own =
                rows.start.saturating_sub(corner.y)..rows.end.saturating_sub(corner.y).min(height);
            let at = UVec2::new(corner.x, corner.y.saturating_sub(rows.start));
            if let Some(drawn) = self.draw(pane, scene, own) {
                target.paste(&mut encoder, drawn, at);
            }
        }
        gpu.queue.submit([encoder.finish()]);
        self.page.paint(&gpu, &target, rows, scale)?;
        target.read_rgb(&gpu)
    }

    fn draw(&mut self, pane: usize, scene: &AnyScene, rows: Range<u32>) -> Option<&RenderTarget> {
        match scene {
            _ if rows.is_empty() => None,
            AnyScene::Flat(scene) => {
                let (_, renderer) = self.flat.get_mut(pane)?;
                renderer.draw_rows(scene.clone(), Some(rows));
                Some(renderer.target())
            }
            AnyScene::Relief(scene) => {
                let (_, renderer) = self.relief.as_mut()?;
                renderer.draw_rows(scene.clone(), Some(rows));
                Some(renderer.target())
            }
        }
    }
}
