//! What surrounds the scene in a picture, laid out by an egui context that has no window.

use egui::{
    Align, CentralPanel, Color32, Context, Frame, FullOutput, Label, Layout, Margin, Panel, Pos2,
    RawInput, Rect, RichText, TextureId, Ui, ViewportId, emath::GuiRounding, pos2, vec2,
};

use super::Picture;
use crate::{
    panels::{labels, legend},
    render::{COLOUR_FORMAT, Gpu, Target},
    theme::{self, strong},
    views::{self, Legend},
};

/// A picture with this many pixels is laid out at one pixel a point; others scale with their area.
const REFERENCE_PIXELS: f32 = 1280.0 * 720.0;
/// Whatever the picture's shape, the layout gets at least this many points.
const SMALLEST_PAGE: egui::Vec2 = vec2(480.0, 300.0);
const LEGEND_WIDTH: f32 = 200.0;
/// Panels take their size from the pass before, so the layout needs a few to settle.
const SETTLING_PASSES: usize = 3;

pub(super) struct Page<'a> {
    picture: &'a Picture,
    context: Context,
    output: FullOutput,
    view: Rect,
}

impl<'a> Page<'a> {
    pub fn lay_out(picture: &'a Picture) -> Self {
        let context = Context::default();
        theme::install(&context);
        context.set_theme(egui::Theme::from(picture.motif.theme()));
        let mut page =
            Self { picture, context, output: FullOutput::default(), view: Rect::NOTHING };
        for _ in 0..SETTLING_PASSES {
            page.run(TextureId::default(), &[]);
        }
        page
    }

    pub fn view_size(&self) -> egui::Vec2 {
        self.view.size()
    }

    pub fn pixels_per_point(&self) -> f32 {
        let legible = (self.pixels().x * self.pixels().y / REFERENCE_PIXELS).sqrt().max(1.0);
        legible.min((self.pixels() / SMALLEST_PAGE).min_elem())
    }

    fn pixels(&self) -> egui::Vec2 {
        vec2(self.picture.size.width() as f32, self.picture.size.height() as f32)
    }

    /// Draws the page with a rendered scene in its place.
    pub fn paint(mut self, gpu: &Gpu, scene: &Target, labels: &[views::Label]) -> Target {
        let Gpu { device, queue } = gpu;
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let mut painter = egui_wgpu::Renderer::new(device, COLOUR_FORMAT, options);
        self.run(
            painter.register_native_texture(device, scene.view(), wgpu::FilterMode::Nearest),
            labels,
        );
        for (id, deltas) in self.output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| painter.update_texture(device, queue, id, delta));
        }
        self.output.textures_delta.free.clear();

        let (size, pixels_per_point) = (self.picture.size.pixels(), self.pixels_per_point());
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point };
        let meshes =
            self.context.tessellate(std::mem::take(&mut self.output.shapes), pixels_per_point);
        let target = Target::new(gpu, size);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = painter.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("page"),
            color_attachments: &[Some(
                target.cleared_to(self.picture.motif.theme().palette().panel),
            )],
            ..Default::default()
        });
        painter.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        target
    }

    fn run(&mut self, scene: TextureId, labels: &[views::Label]) {
        let scale = self.pixels_per_point();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.pixels() / scale));
        let mut input = RawInput { screen_rect, ..RawInput::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);

        let palette = self.picture.motif.theme().palette();
        let band = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(14, 9));
        let output = self.context.run_ui(input, |ui| {
            Panel::top("caption").frame(band).show(ui, |ui| caption(ui, self.picture));
            Panel::bottom("legends")
                .frame(band)
                .resizable(false)
                .show(ui, |ui| legends(ui, &self.picture.motif.legends()));
            CentralPanel::no_frame().show(ui, |ui| {
                self.view = ui.max_rect().round_to_pixels(scale);
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                ui.painter().image(scene, self.view, whole, Color32::WHITE);
                labels::paint(&ui.painter_at(self.view), labels, Rect::NOTHING, palette);
            });
        });
        self.output.append(output);
    }
}

fn caption(ui: &mut Ui, picture: &Picture) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(picture.motif.facts().join("  ·  "));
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
