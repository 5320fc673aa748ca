//! Draws decals, each as one textured quad.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::renderer::SAMPLES;
use super::{Bitmap, Decal};
use crate::render::pipeline::{Geometry, PipelineSpec, writable_buffer};
use crate::render::textures::Textures;
use crate::render::{Gpu, Same};

/// A decal as `decals.wgsl` takes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DecalInstance {
    origin: Vec3,
    size: Vec2,
    opacity: f32,
    wash: f32,
    colour: [u8; 4],
}

pub(super) struct DecalPass {
    pipeline: wgpu::RenderPipeline,
    textures: Textures,
    instances: wgpu::Buffer,
    resident: HashMap<Same<Bitmap>, wgpu::BindGroup>,
}

impl DecalPass {
    pub fn new(device: &wgpu::Device, lens_layout: &wgpu::BindGroupLayout) -> Self {
        let textures = Textures::new(device);
        let spec = PipelineSpec {
            label: "decals",
            sources: [include_str!("lens.wgsl"), include_str!("decals.wgsl")],
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4],
            layouts: &[Some(lens_layout), Some(&textures.layout)],
            geometry: Geometry::Quads,
            samples: SAMPLES,
        };
        let pipeline = spec.build::<DecalInstance>(device);
        let instances = writable_buffer(device, wgpu::BufferUsages::VERTEX, 0);
        Self { pipeline, textures, instances, resident: HashMap::new() }
    }

    /// Uploads the bitmaps that are new in this scene, and frees those that are gone.
    pub fn prepare(&mut self, gpu: &Gpu, decals: &[Decal]) {
        self.resident.retain(|bitmap, _| decals.iter().any(|decal| decal.bitmap == *bitmap));
        let mut instances = Vec::new();
        for &Decal { ref bitmap, origin, size, opacity, colour, wash } in decals {
            let upload = || self.textures.upload(gpu, bitmap.size, &bitmap.pixels);
            self.resident.entry(bitmap.clone()).or_insert_with(upload);
            instances.push(DecalInstance {
                origin,
                size,
                opacity,
                wash,
                colour: colour.to_array(),
            });
        }
        let bytes = bytemuck::cast_slice(&instances);
        if self.instances.size() < bytes.len() as u64 {
            self.instances = writable_buffer(&gpu.device, self.instances.usage(), bytes.len());
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, decals: &[Decal]) {
        pass.set_pipeline(&self.pipeline);
        for (index, decal) in decals.iter().enumerate() {
            pass.set_bind_group(1, &self.resident[&decal.bitmap], &[]);
            pass.set_vertex_buffer(
                0,
                self.instances.slice((index * size_of::<DecalInstance>()) as u64..),
            );
            pass.draw(0..4, 0..1);
        }
    }
}
