use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};

use super::Relief;
use super::block_pass::BlockPass;
use super::decal_pass::DecalPass;
use super::sprite_pass::SpritePass;
use crate::render::pipeline::Uniform;
use crate::render::target::{Band, DEPTH_FORMAT, attachment, cleared_depth};
use crate::render::{COLOUR_FORMAT, Gpu, RenderTarget};

pub(super) const SAMPLES: u32 = 4;

/// `Lens` in `lens.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Lens {
    projection: [f32; 16],
    background: [f32; 4],
    centre: Vec3,
    zoom: f32,
    viewport: Vec2,
    pixel: f32,
    padding: f32,
}

/// Draws 3D scenes into a texture of its own, for the window and for export alike.
pub struct ReliefRenderer {
    gpu: Gpu,
    lens: Uniform,
    blocks: BlockPass,
    decals: DecalPass,
    sprites: SpritePass,
    surfaces: Surfaces,
    drawn: Option<(Relief, Band)>,
}

struct Surfaces {
    target: RenderTarget,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Surfaces {
    fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            target: RenderTarget::new(gpu, size),
            samples: attachment(gpu, size, COLOUR_FORMAT, SAMPLES),
            depth: attachment(gpu, size, DEPTH_FORMAT, SAMPLES),
        }
    }
}

impl ReliefRenderer {
    pub fn new(gpu: Gpu) -> Self {
        let lens = Uniform::new::<Lens>(&gpu.device);
        Self {
            blocks: BlockPass::new(&gpu.device, &lens.layout),
            decals: DecalPass::new(&gpu.device, &lens.layout),
            sprites: SpritePass::new(&gpu.device, &lens.layout),
            surfaces: Surfaces::new(&gpu, UVec2::ONE),
            drawn: None,
            lens,
            gpu,
        }
    }

    /// The latest picture.
    pub fn target(&self) -> &RenderTarget {
        &self.surfaces.target
    }

    /// Draws a scene unless it is the one already there, and says whether it drew.
    pub fn draw(&mut self, scene: Relief) -> bool {
        self.draw_rows(scene, None)
    }

    /// The same for some of its rows of pixels, which are then all that the target holds.
    pub fn draw_rows(&mut self, scene: Relief, rows: Option<Range<u32>>) -> bool {
        let band =
            Band::new(self.gpu.pixels_for(scene.camera.viewport, scene.pixels_per_point), rows);
        let is_there =
            self.drawn.as_ref().is_some_and(|drawn| (&drawn.0, &drawn.1) == (&scene, &band));
        if is_there || self.gpu.fault().is_some() {
            return false;
        }
        if band.size() != self.target().size() {
            self.surfaces = Surfaces::new(&self.gpu, band.size());
        }
        self.lens.write(&self.gpu, bytemuck::bytes_of(&lens(&scene)));
        self.blocks.prepare(&self.gpu, &scene.models);
        self.decals.prepare(&self.gpu, &scene.decals);
        let [under, over] = self.sprites.prepare(&self.gpu, &scene);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = self.begin(&mut encoder, scene.background);
        band.frame(&mut pass);
        pass.set_bind_group(0, &self.lens.group, &[0]);
        self.sprites.draw(&mut pass, under);
        self.blocks.draw(&mut pass, &scene.models);
        self.decals.draw(&mut pass, &scene.decals);
        self.sprites.draw(&mut pass, over);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.drawn = Some((scene, band));
        true
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        background: egui::Color32,
    ) -> wgpu::RenderPass<'a> {
        let mut colour = self.target().cleared_to(background);
        colour.resolve_target = Some(std::mem::replace(&mut colour.view, &self.surfaces.samples));
        colour.ops.store = wgpu::StoreOp::Discard;
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("relief"),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: Some(cleared_depth(&self.surfaces.depth)),
            ..Default::default()
        })
    }
}

fn lens(scene: &Relief) -> Lens {
    Lens {
        projection: scene.camera.projection().to_cols_array(),
        background: scene.background.to_normalized_gamma_f32(),
        centre: scene.camera.centre,
        zoom: scene.camera.zoom,
        viewport: scene.camera.viewport,
        pixel: scene.pixels_per_point.recip(),
        padding: 0.0,
    }
}
