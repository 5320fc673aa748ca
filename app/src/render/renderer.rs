use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::{
    Gpu, Item, Scene, Target,
    field_pass::FieldPass,
    mark_pass::MarkPass,
    pipeline::binding,
    target::{DEPTH_FORMAT, texture_descriptor},
};

/// `View` in `view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ViewUniform {
    view_projection: [f32; 16],
    rim: [f32; 4],
    pixel: f32,
    point: f32,
    glide: f32,
    padding: f32,
}

/// Draws scenes into a texture of its own, for the window and for export alike.
pub struct Renderer {
    gpu: Gpu,
    uniform: wgpu::Buffer,
    view: wgpu::BindGroup,
    fields: FieldPass,
    marks: MarkPass,
    target: Target,
    depth: wgpu::TextureView,
    drawn: Option<Scene>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let device = &gpu.device;
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("view"),
            size: size_of::<ViewUniform>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("view"),
            entries: &[binding(0, wgpu::ShaderStages::VERTEX_FRAGMENT, ty)],
        });
        let view = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("view"),
            layout: &layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        });
        Self {
            fields: FieldPass::new(device, &layout),
            marks: MarkPass::new(device, &layout),
            target: Target::new(&gpu, UVec2::ONE),
            depth: depth_buffer(&gpu, UVec2::ONE),
            drawn: None,
            uniform,
            view,
            gpu,
        }
    }

    /// The latest picture.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Draws a scene unless it is the one already there, and says whether it drew.
    pub fn draw(&mut self, scene: Scene) -> bool {
        if self.drawn.as_ref() == Some(&scene) {
            return false;
        }
        self.resize_for(&scene);
        self.write_uniform(&scene);
        self.fields.prepare(&self.gpu, &scene);
        self.marks.prepare(&self.gpu, &scene);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.record(&mut encoder, &scene);
        self.gpu.queue.submit([encoder.finish()]);
        self.drawn = Some(scene);
        true
    }

    fn resize_for(&mut self, scene: &Scene) {
        let largest = UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d);
        let pixels = (scene.camera.viewport * scene.pixels_per_point).round().as_uvec2();
        let size = pixels.clamp(UVec2::ONE, largest);
        if size != self.target.size() {
            self.target = Target::new(&self.gpu, size);
            self.depth = depth_buffer(&self.gpu, size);
        }
    }

    fn write_uniform(&self, scene: &Scene) {
        let uniform = ViewUniform {
            view_projection: scene.camera.view_projection().to_cols_array(),
            rim: scene.rim.to_normalized_gamma_f32(),
            pixel: scene.pixel(),
            point: scene.camera.zoom.recip(),
            glide: scene.glide,
            padding: 0.0,
        };
        self.gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, scene: &Scene) {
        let depth_ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(self.target.cleared_to(scene.background))],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(depth_ops),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view, &[]);
        for item in &scene.items {
            match item {
                Item::Field(field) => self.fields.draw(&mut pass, field),
                Item::Marks(marks) => self.marks.draw(&mut pass, marks),
            }
        }
    }
}

fn depth_buffer(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    let descriptor = texture_descriptor(size, DEPTH_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}
