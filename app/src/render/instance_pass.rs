//! Draws lists of marks or of faces as instances.

use std::collections::HashMap;

use bytemuck::Pod;

use super::pipeline::{PipelineSpec, instance_buffer};
use super::{Gpu, Same};

/// Keeps every buffer well within the smallest size limit that a device may have.
const INSTANCES_PER_BUFFER: usize = 1 << 20;

pub(super) struct InstancePass<T> {
    pipeline: wgpu::RenderPipeline,
    buffers: HashMap<Same<Vec<T>>, Vec<wgpu::Buffer>>,
}

impl<T: Pod> InstancePass<T> {
    pub fn new(device: &wgpu::Device, spec: PipelineSpec) -> Self {
        Self { pipeline: spec.build::<T>(device), buffers: HashMap::new() }
    }

    /// Uploads the lists that are new in this scene, and frees those that are gone.
    pub fn prepare<'a>(&mut self, gpu: &Gpu, lists: impl Iterator<Item = &'a Same<Vec<T>>>) {
        let mut previous = std::mem::take(&mut self.buffers);
        for list in lists {
            let upload = || {
                list.chunks(INSTANCES_PER_BUFFER)
                    .map(|chunk| instance_buffer(&gpu.device, chunk))
                    .collect()
            };
            self.buffers.insert(list.clone(), previous.remove(list).unwrap_or_else(upload));
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, list: &Same<Vec<T>>) {
        pass.set_pipeline(&self.pipeline);
        for buffer in self.buffers.get(list).into_iter().flatten() {
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, 0..(buffer.size() / size_of::<T>() as u64) as u32);
        }
    }
}
