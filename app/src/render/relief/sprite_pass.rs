//! Draws sprites as instances. They change with the camera, so one buffer is written over.

use std::ops::Range;

use super::renderer::SAMPLES;
use super::{Relief, ReliefSprite};
use crate::render::Gpu;
use crate::render::pipeline::{Geometry, PipelineSpec, writable_buffer};

pub(super) struct SpritePass {
    pipeline: wgpu::RenderPipeline,
    buffer: wgpu::Buffer,
}

impl SpritePass {
    pub fn new(device: &wgpu::Device, lens_layout: &wgpu::BindGroupLayout) -> Self {
        let spec = PipelineSpec {
            label: "sprites",
            sources: [include_str!("lens.wgsl"), include_str!("sprites.wgsl")],
            attributes: &ReliefSprite::ATTRIBUTES,
            layouts: &[Some(lens_layout)],
            geometry: Geometry::Sprites,
            samples: SAMPLES,
        };
        let buffer = writable_buffer(device, wgpu::BufferUsages::VERTEX, 0);
        Self { pipeline: spec.build::<ReliefSprite>(device), buffer }
    }

    /// Uploads both layers, and returns the instances of each.
    pub fn prepare(&mut self, gpu: &Gpu, scene: &Relief) -> [Range<u32>; 2] {
        let [under, over] =
            [&scene.under, &scene.over].map(|sprites| bytemuck::cast_slice::<_, u8>(sprites));
        if self.buffer.size() < (under.len() + over.len()) as u64 {
            self.buffer =
                writable_buffer(&gpu.device, self.buffer.usage(), under.len() + over.len());
        }
        gpu.queue.write_buffer(&self.buffer, 0, under);
        gpu.queue.write_buffer(&self.buffer, under.len() as u64, over);
        let split = scene.under.len() as u32;
        [0..split, split..split + scene.over.len() as u32]
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: Range<u32>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, instances);
    }
}
