//! Draws marks as instances.

use std::collections::HashMap;

use super::{
    Gpu, Item, Mark, Same, Scene,
    pipeline::{Recipe, instance_buffer},
};

/// Keeps every buffer well within the smallest size limit that a device may have.
const MARKS_PER_BUFFER: usize = 1 << 20;

pub(super) struct MarkPass {
    pipeline: wgpu::RenderPipeline,
    buffers: HashMap<Same<Vec<Mark>>, Vec<wgpu::Buffer>>,
}

impl MarkPass {
    pub fn new(device: &wgpu::Device, view_layout: &wgpu::BindGroupLayout) -> Self {
        let (shader, layouts) = (include_str!("marks.wgsl"), [Some(view_layout)]);
        let pipeline =
            Recipe::flat("marks", shader, &Mark::ATTRIBUTES, &layouts).build::<Mark>(device);
        Self { pipeline, buffers: HashMap::new() }
    }

    /// Uploads the marks that are new in this scene, and frees those that are gone.
    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let mut previous = std::mem::take(&mut self.buffers);
        for item in &scene.items {
            let Item::Marks(marks) = item else { continue };
            let buffers = previous.remove(marks).unwrap_or_else(|| {
                marks
                    .chunks(MARKS_PER_BUFFER)
                    .map(|chunk| instance_buffer(&gpu.device, chunk))
                    .collect()
            });
            self.buffers.insert(marks.clone(), buffers);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, marks: &Same<Vec<Mark>>) {
        pass.set_pipeline(&self.pipeline);
        for buffer in self.buffers.get(marks).into_iter().flatten() {
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, 0..(buffer.size() / size_of::<Mark>() as u64) as u32);
        }
    }
}
