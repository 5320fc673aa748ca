//! Draws models. A model that leaves the scene gives its buffer to the next that comes.

use std::collections::HashMap;

use super::renderer::SAMPLES;
use super::{Block, BlockModel, Pose};
use crate::render::pipeline::{Geometry, PipelineSpec, Uniform, writable_buffer};
use crate::render::{Gpu, Same};

const VERTICES: u32 = 30;
const MOST_SPARES: usize = 256;
/// The strictest alignment that a device may ask of a uniform's offset.
const POSE_STRIDE: usize = 256;
/// Keeps a model within the smallest buffer limit that a device may have.
const MOST_BLOCKS: usize = 1 << 22;

pub(super) struct BlockPass {
    pipeline: wgpu::RenderPipeline,
    poses: Uniform,
    resident: HashMap<Same<Vec<Block>>, wgpu::Buffer>,
    spare: Vec<wgpu::Buffer>,
}

impl BlockPass {
    pub fn new(device: &wgpu::Device, lens_layout: &wgpu::BindGroupLayout) -> Self {
        let poses = Uniform::new::<Pose>(device);
        let spec = PipelineSpec {
            label: "blocks",
            sources: [include_str!("lens.wgsl"), include_str!("blocks.wgsl")],
            attributes: &Block::ATTRIBUTES,
            layouts: &[Some(lens_layout), Some(&poses.layout)],
            geometry: Geometry::Solids,
            samples: SAMPLES,
        };
        let pipeline = spec.build::<Block>(device);
        Self { pipeline, poses, resident: HashMap::new(), spare: Vec::new() }
    }

    pub fn prepare(&mut self, gpu: &Gpu, models: &[BlockModel]) {
        let mut gone = std::mem::take(&mut self.resident);
        self.resident.extend(models.iter().filter_map(|model| gone.remove_entry(&model.blocks)));
        self.spare.extend(gone.into_values());

        let mut poses = vec![0; models.len() * POSE_STRIDE];
        for (model, pose) in models.iter().zip(poses.chunks_mut(POSE_STRIDE)) {
            pose[..size_of::<Pose>()].copy_from_slice(bytemuck::bytes_of(&model.pose));
            if !self.resident.contains_key(&model.blocks) {
                let buffer = self.upload(gpu, bytemuck::cast_slice(drawn_blocks(model)));
                self.resident.insert(model.blocks.clone(), buffer);
            }
        }
        self.spare.truncate(MOST_SPARES);
        self.poses.write(gpu, &poses);
    }

    fn upload(&mut self, gpu: &Gpu, bytes: &[u8]) -> wgpu::Buffer {
        let sizes = bytes.len() as u64..bytes.len().max(1024) as u64 * 4;
        let buffer = match self.spare.iter().position(|spare| sizes.contains(&spare.size())) {
            Some(index) => self.spare.swap_remove(index),
            None => writable_buffer(&gpu.device, wgpu::BufferUsages::VERTEX, bytes.len()),
        };
        gpu.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, models: &[BlockModel]) {
        pass.set_pipeline(&self.pipeline);
        for (index, model) in models.iter().enumerate() {
            pass.set_bind_group(1, &self.poses.group, &[(index * POSE_STRIDE) as u32]);
            pass.set_vertex_buffer(0, self.resident[&model.blocks].slice(..));
            pass.draw(0..VERTICES, 0..drawn_blocks(model).len() as u32);
        }
    }
}

fn drawn_blocks(model: &BlockModel) -> &[Block] {
    &model.blocks[..model.blocks.len().min(MOST_BLOCKS)]
}
