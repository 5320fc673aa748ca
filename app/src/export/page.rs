//! What surrounds the scene in a picture, laid out by an egui context that has no window.

use egui::{
    Align, CentralPanel, Color32, Context, Frame, FullOutput, Label, Layout, Margin, Panel, Pos2,
    RawInput, Rect, RichText, TextureId, Ui, ViewportId, emath::GuiRounding, pos2, vec2,
};

use super::Picture;
use crate::{
    overlay::{arrows, labels, legend},
    render::{COLOUR_FORMAT, Gpu, Target},
    theme::{self, strong},
    views::{self, Legend},
};

const LEGEND_WIDTH: f32 = 200.0;
/// Panels take their size from the pass before, so the layout needs a few to settle.
const SETTLING_PASSES: usize = 3;
/// A longer note is cut off, or it would leave no room for the scene.
const NOTE_SHARE: f32 = 0.25;

/// What is drawn over the scene, in points from its top left.
#[derive(Default)]
pub(super) struct Overlay {
    pub labels: Vec<views::Label>,
    pub arrows: Vec<[glam::Vec2; 2]>,
}

pub(super) struct Page {
    context: Context,
    painter: egui_wgpu::Renderer,
    output: FullOutput,
    view: Rect,
}

impl Page {
    pub fn new(gpu: &Gpu) -> Self {
        let context = Context::default();
        theme::install(&context);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let painter = egui_wgpu::Renderer::new(&gpu.device, COLOUR_FORMAT, options);
        Self { context, painter, output: FullOutput::default(), view: Rect::NOTHING }
    }

    pub fn lay_out(&mut self, picture: &Picture) {
        self.context.set_theme(egui::Theme::from(picture.subject.theme()));
        for _ in 0..SETTLING_PASSES {
            self.run(picture, TextureId::default(), &Overlay::default());
        }
    }

    /// The room that the latest layout has left for the scene, in points.
    pub fn viewport(&self) -> glam::Vec2 {
        glam::Vec2::new(self.view.width(), self.view.height()).max(glam::Vec2::ONE)
    }

    /// Draws the page with a rendered scene in its place.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        picture: &Picture,
        scene: &Target,
        overlay: &Overlay,
    ) -> Target {
        let Gpu { device, queue } = gpu;
        let scene =
            self.painter.register_native_texture(device, scene.view(), wgpu::FilterMode::Nearest);
        self.run(picture, scene, overlay);
        let Self { context, painter, output, .. } = self;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| painter.update_texture(device, queue, id, delta));
        }
        output.textures_delta.free.clear();

        let (size, pixels_per_point) = (picture.size.pixels(), picture.pixels_per_point());
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point };
        let meshes = context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point);
        let target = Target::new(gpu, size);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = painter.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("page"),
            color_attachments: &[Some(target.cleared_to(picture.subject.theme().palette().panel))],
            ..Default::default()
        });
        painter.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        painter.free_texture(&scene);
        target
    }

    fn run(&mut self, picture: &Picture, scene: TextureId, overlay: &Overlay) {
        let scale = picture.pixels_per_point();
        let points = vec2(picture.size.width() as f32, picture.size.height() as f32) / scale;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);

        let palette = picture.subject.theme().palette();
        let band = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(14, 9));
        let output = self.context.run_ui(input, |ui| {
            Panel::top("caption").frame(band).show(ui, |ui| {
                caption(ui, picture);
                note(ui, picture.annotations.note.trim(), points.y * NOTE_SHARE);
            });
            Panel::bottom("legends")
                .frame(band)
                .resizable(false)
                .show(ui, |ui| legends(ui, &picture.subject.legends()));
            CentralPanel::no_frame().show(ui, |ui| {
                self.view = ui.max_rect().round_to_pixels(scale);
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                ui.painter().image(scene, self.view, whole, Color32::WHITE);
                labels::paint(&ui.painter_at(self.view), &overlay.labels, Rect::NOTHING, palette);
                arrows::paint(&ui.painter_at(self.view), &overlay.arrows, palette);
            });
        });
        self.output.append(output);
    }
}

fn note(ui: &mut Ui, note: &str, height: f32) {
    if !note.is_empty() {
        let font = egui::TextStyle::Body.resolve(ui.style());
        let rows = (height / ui.fonts_mut(|fonts| fonts.row_height(&font))).max(1.0) as usize;
        let mut text = egui::text::LayoutJob::simple(
            note.into(),
            font,
            ui.visuals().text_color(),
            ui.available_width(),
        );
        text.wrap.max_rows = rows;
        ui.label(ui.painter().layout_job(text));
    }
}

fn caption(ui: &mut Ui, picture: &Picture) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(picture.subject.facts().join("  ·  "));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(strong(&picture.title).size(16.0)).truncate());
            });
        });
    });
}

fn legends(ui: &mut Ui, all: &[(&str, Legend)]) {
    ui.spacing_mut().item_spacing = vec2(18.0, 3.0);
    let across = ((ui.available_width() / LEGEND_WIDTH) as usize).max(1);
    for row in all.chunks(across) {
        ui.columns(across.min(all.len().max(4)), |columns| {
            for (ui, (title, entry)) in columns.iter_mut().zip(row) {
                ui.label(RichText::new(*title).small().weak());
                legend::show(ui, entry);
            }
        });
    }
}
