use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::field_pass::FieldPass;
use super::instance_pass::InstancePass;
use super::pipeline::{Geometry, PipelineSpec, Uniform};
use super::target::{Band, DEPTH_FORMAT, attachment, cleared_depth};
use super::{Face, Gpu, Mark, RenderTarget, Scene, SceneItem};

/// `View` in `view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ViewUniform {
    view_projection: [f32; 16],
    plane: [[f32; 4]; 2],
    rim: [f32; 4],
    pixel: f32,
    point: f32,
    glide: f32,
    padding: f32,
}

/// Draws scenes into a texture of its own, for the window and for export alike.
pub struct Renderer {
    gpu: Gpu,
    view: Uniform,
    fields: FieldPass,
    marks: InstancePass<Mark>,
    faces: InstancePass<Face>,
    ground: InstancePass<Face>,
    target: RenderTarget,
    depth: wgpu::TextureView,
    drawn: Option<(Scene, Band)>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let device = &gpu.device;
        let view = Uniform::new::<ViewUniform>(device);
        let layouts = [Some(&view.layout)];
        let marks =
            PipelineSpec::flat("marks", include_str!("marks.wgsl"), &Mark::ATTRIBUTES, &layouts);
        let [over, under] = ["CLEARANCE", "0.0"]
            .map(|reach| format!("const REACH = {reach};\n{}", include_str!("faces.wgsl")));
        let faces = PipelineSpec::flat("faces", &over, &Face::ATTRIBUTES, &layouts);
        let ground = PipelineSpec {
            geometry: Geometry::Ground,
            ..PipelineSpec::flat("ground", &under, &Face::ATTRIBUTES, &layouts)
        };
        Self {
            fields: FieldPass::new(device, &view.layout),
            marks: InstancePass::new(device, marks),
            faces: InstancePass::new(device, faces),
            ground: InstancePass::new(device, ground),
            target: RenderTarget::new(&gpu, UVec2::ONE),
            depth: attachment(&gpu, UVec2::ONE, DEPTH_FORMAT, 1),
            drawn: None,
            view,
            gpu,
        }
    }

    /// The latest picture.
    pub fn target(&self) -> &RenderTarget {
        &self.target
    }

    /// Draws a scene unless it is the one already there, and says whether it drew.
    pub fn draw(&mut self, scene: Scene) -> bool {
        self.draw_rows(scene, None)
    }

    /// The same for some of its rows of pixels, which are then all that the target holds.
    pub fn draw_rows(&mut self, scene: Scene, rows: Option<Range<u32>>) -> bool {
        let band =
            Band::new(self.gpu.pixels_for(scene.camera.viewport, scene.pixels_per_point), rows);
        let is_there =
            self.drawn.as_ref().is_some_and(|drawn| (&drawn.0, &drawn.1) == (&scene, &band));
        if is_there || self.gpu.fault().is_some() {
            return false;
        }
        self.resize(band.size());
        self.write_uniform(&scene);
        self.fields.prepare(&self.gpu, &scene);
        self.marks.prepare(&self.gpu, scene.items.iter().filter_map(SceneItem::marks));
        self.faces.prepare(&self.gpu, scene.items.iter().filter_map(SceneItem::faces));

        self.ground.prepare(&self.gpu, scene.items.iter().filter_map(SceneItem::ground));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.record(&mut encoder, &scene, &band);
        self.gpu.queue.submit([encoder.finish()]);
        self.drawn = Some((scene, band));
        true
    }

    fn resize(&mut self, size: UVec2) {
        if size != self.target.size() {
            self.target = RenderTarget::new(&self.gpu, size);
            self.depth = attachment(&self.gpu, size, DEPTH_FORMAT, 1);
        }
    }

    fn write_uniform(&mut self, scene: &Scene) {
        let uniform = ViewUniform {
            view_projection: scene.camera.view_projection().to_cols_array(),
            plane: scene.angles.rows().map(|row| row.extend(0.0).into()),
            rim: scene.rim.to_normalized_gamma_f32(),
            pixel: scene.pixel(),
            point: scene.camera.zoom.recip(),
            glide: scene.glide,
            padding: 0.0,
        };
        self.view.write(&self.gpu, bytemuck::bytes_of(&uniform));
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, band: &Band) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(self.target.cleared_to(scene.background))],
            depth_stencil_attachment: Some(cleared_depth(&self.depth)),
            ..Default::default()
        });
        band.frame(&mut pass);
        pass.set_bind_group(0, &self.view.group, &[0]);
        for item in &scene.items {
            match item {
                SceneItem::Field(field) => self.fields.draw(&mut pass, field),
                SceneItem::Marks(marks) => self.marks.draw(&mut pass, marks),
                SceneItem::Ground(faces) => self.ground.draw(&mut pass, faces),
                SceneItem::Faces(faces) => self.faces.draw(&mut pass, faces),
            }
        }
    }
}
