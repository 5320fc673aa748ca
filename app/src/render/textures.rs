//! Pictures on the GPU, as a shader's second bind group takes them: a texture and a linear sampler.

use glam::UVec2;
use wgpu::util::DeviceExt;

use super::Gpu;
use super::pipeline::binding;
use super::target::{COLOUR_FORMAT, texture_descriptor};

pub(super) struct Textures {
    pub layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Textures {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let stage = wgpu::ShaderStages::FRAGMENT;
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("texture"),
            entries: &[binding(0, stage, texture), binding(1, stage, sampler)],
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { layout, sampler }
    }

    pub fn upload(&self, gpu: &Gpu, size: UVec2, texels: &[[u8; 4]]) -> wgpu::BindGroup {
        let descriptor =
            texture_descriptor(size, COLOUR_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING);
        let view = (gpu.device)
            .create_texture_with_data(
                &gpu.queue,
                &descriptor,
                Default::default(),
                texels.as_flattened(),
            )
            .create_view(&Default::default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("texture"),
            layout: &self.layout,
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&view)),
                entry(1, wgpu::BindingResource::Sampler(&self.sampler)),
            ],
        })
    }
}
