use super::Gpu;
use super::target::{COLOUR_FORMAT, DEPTH_FORMAT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Geometry {
    /// One quad an instance, each over all that came before it.
    Sprites,
    /// The same, unless ground hides it.
    Quads,
    /// The same, and each hides what comes later and lies below it.
    Ground,
    /// Closed shapes that hide one another.
    Solids,
}

/// A pipeline that draws instances and blends them.
pub(super) struct PipelineSpec<'a> {
    pub label: &'a str,
    /// The shared declarations, and the shader.
    pub sources: [&'a str; 2],
    pub attributes: &'a [wgpu::VertexAttribute],
    pub layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub geometry: Geometry,
    pub samples: u32,
}

impl<'a> PipelineSpec<'a> {
    /// Describes a pipeline for quads that lie flat under the top-down camera.
    pub fn flat(
        label: &'a str,
        shader: &'a str,
        attributes: &'a [wgpu::VertexAttribute],
        layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    ) -> Self {
        let sources = [include_str!("view.wgsl"), shader];
        Self { label, sources, attributes, layouts, geometry: Geometry::Quads, samples: 1 }
    }

    pub fn build<Instance>(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let Self { attributes, layouts: bind_group_layouts, .. } = self;
        let (label, is_solid) = (Some(self.label), self.geometry == Geometry::Solids);
        let source = wgpu::ShaderSource::Wgsl(self.sources.concat().into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("vertex"),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Instance>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes,
                })],
                compilation_options: Default::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some("fragment"),
                targets: &[Some(wgpu::ColorTargetState {
                    format: COLOUR_FORMAT,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
                compilation_options: Default::default(),
            }),
            primitive: wgpu::PrimitiveState {
                topology: if is_solid {
                    wgpu::PrimitiveTopology::TriangleList
                } else {
                    wgpu::PrimitiveTopology::TriangleStrip
                },
                cull_mode: is_solid.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(is_solid || self.geometry == Geometry::Ground),
                depth_compare: Some(if self.geometry == Geometry::Sprites {
                    wgpu::CompareFunction::Always
                } else {
                    wgpu::CompareFunction::LessEqual
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A buffer of values for shaders, of which each draw reads the one at an offset.
pub(super) struct Uniform {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    value_bytes: Option<wgpu::BufferSize>,
}

impl Uniform {
    pub fn new<Value>(device: &wgpu::Device) -> Self {
        let value_bytes = wgpu::BufferSize::new(size_of::<Value>() as u64);
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: value_bytes,
        };
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("uniform"),
            entries: &[binding(0, wgpu::ShaderStages::VERTEX_FRAGMENT, ty)],
        });
        Self::with_room(device, layout, value_bytes, size_of::<Value>())
    }

    fn with_room(
        device: &wgpu::Device,
        layout: wgpu::BindGroupLayout,
        value_bytes: Option<wgpu::BufferSize>,
        bytes: usize,
    ) -> Self {
        let buffer = writable_buffer(device, wgpu::BufferUsages::UNIFORM, bytes);
        let value = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: value_bytes };
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("uniform"),
            layout: &layout,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::Buffer(value),
            }],
        });
        Self { layout, group, buffer, value_bytes }
    }

    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        if self.buffer.size() < bytes.len() as u64 {
            *self =
                Self::with_room(&gpu.device, self.layout.clone(), self.value_bytes, bytes.len());
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }
}

/// A buffer of at least this many bytes, rounded up so that it can be used again.
pub(super) fn writable_buffer(
    device: &wgpu::Device,
    usage: wgpu::BufferUsages,
    bytes: usize,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes.max(1024).next_power_of_two() as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub(super) fn binding(
    binding: u32,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BindingType,
) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}

pub(super) fn instance_buffer(
    device: &wgpu::Device,
    instances: &[impl bytemuck::Pod],
) -> wgpu::Buffer {
    let descriptor = wgpu::util::BufferInitDescriptor {
        label: Some("instances"),
        contents: bytemuck::cast_slice(instances),
        usage: wgpu::BufferUsages::VERTEX,
    };
    wgpu::util::DeviceExt::create_buffer_init(device, &descriptor)
}
