//! What surrounds the scene in a picture, laid out by an egui context that has no window.

use std::ops::Range;

use egui::emath::GuiRounding;
use egui::epaint::Primitive;
use egui::{
    Align, CentralPanel, ClippedPrimitive, Context, Frame, FullOutput, Label, Layout, Margin,
    Panel, Pos2, RawInput, Rect, RichText, Ui, ViewportId, vec2,
};
use glam::UVec2;

use super::{Beside, Picture, PictureSubject};
use crate::overlay::{arrows, labels, legend, panes};
use crate::render::{Area, COLOUR_FORMAT, Gpu, GpuError, RenderTarget};
use crate::theme::{self, strong};
use crate::views::{self, Legend};

const LEGEND_WIDTH: f32 = 200.0;
/// Panels take their size from the pass before, so the layout needs a few to settle.
const SETTLING_PASSES: usize = 3;
/// A longer note is cut off, or it would leave no room for the scene.
const NOTE_SHARE: f32 = 0.25;

/// What is drawn over a scene, in points from its top left.
#[derive(Default)]
pub(super) struct Overlay {
    pub labels: Vec<views::Label>,
    pub arrows: Vec<[glam::Vec2; 2]>,
}

pub(super) struct Page {
    context: Context,
    painter: egui_wgpu::Renderer,
    output: FullOutput,
    /// Where the scene goes, and then the one beside it.
    views: Vec<Rect>,
    meshes: Vec<ClippedPrimitive>,
}

impl Page {
    pub fn new(gpu: &Gpu) -> Self {
        let context = Context::default();
        theme::install(&context);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let painter = egui_wgpu::Renderer::new(&gpu.device, COLOUR_FORMAT, options);
        Self {
            context,
            painter,
            output: FullOutput::default(),
            views: Vec::new(),
            meshes: Vec::new(),
        }
    }

    pub fn lay_out(&mut self, picture: &Picture) {
        self.context.set_theme(egui::Theme::from(picture.subject.theme()));
        (0..SETTLING_PASSES).for_each(|_| self.run(picture, &[]));
    }

    /// The room that the latest layout has left for each scene, in points.
    pub fn viewport(&self) -> glam::Vec2 {
        let size = self.views.first().map_or(egui::Vec2::ZERO, Rect::size);
        glam::Vec2::new(size.x, size.y).max(glam::Vec2::ONE)
    }

    /// The top-left pixel of each scene.
    pub fn corners(&self, picture: &Picture) -> Vec<UVec2> {
        let pixel = |at: Pos2| {
            (glam::Vec2::new(at.x, at.y) * picture.pixels_per_point()).round().as_uvec2()
        };
        self.views.iter().map(|view| pixel(view.min)).collect()
    }

    /// Gets all but the scenes ready to be painted.
    pub fn prepare(&mut self, gpu: &Gpu, picture: &Picture, overlays: &[Overlay]) {
        self.run(picture, overlays);
        let Self { context, painter, output, .. } = self;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas
                .iter()
                .for_each(|delta| painter.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        output.textures_delta.free.clear();
        self.meshes =
            context.tessellate(std::mem::take(&mut output.shapes), picture.pixels_per_point());
    }

    /// Paints some rows of the page over a target that holds those rows of the scenes.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        target: &RenderTarget,
        rows: Range<u32>,
        pixels_per_point: f32,
    ) -> Result<(), GpuError> {
        // egui's painter panics on a lost device.
        gpu.check()?;
        let (shift, mut meshes) =
            (vec2(0.0, -(rows.start as f32) / pixels_per_point), self.meshes.clone());
        for ClippedPrimitive { clip_rect, primitive } in &mut meshes {
            *clip_rect = clip_rect.translate(shift);
            if let Primitive::Mesh(mesh) = primitive {
                mesh.translate(shift);
            }
        }
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: target.size().into(), pixels_per_point };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads =
            self.painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
        let mut kept = target.cleared_to(Default::default());
        kept.ops.load = wgpu::LoadOp::Load;
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("page"),
            color_attachments: &[Some(kept)],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &meshes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        Ok(())
    }

    fn run(&mut self, picture: &Picture, overlays: &[Overlay]) {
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
                picture.beside.iter().for_each(|beside| figures(ui, beside));
                note(ui, picture.words().trim(), points.y * NOTE_SHARE);
            });
            Panel::bottom("legends")
                .frame(band)
                .resizable(false)
                .show(ui, |ui| legends(ui, &picture.subject.legends()));
            CentralPanel::no_frame().show(ui, |ui| {
                self.views = views_in(ui.max_rect().round_to_pixels(scale), picture);
                for (index, (&view, overlay)) in self.views.iter().zip(overlays).enumerate() {
                    let painter = &ui.painter_at(view);
                    labels::paint(painter, &overlay.labels, Rect::NOTHING, palette);
                    arrows::paint(painter, &overlay.arrows, palette);
                    if let Some(beside) = &picture.beside {
                        panes::caption(painter, beside.comparison.titles[1 - index], palette);
                    }
                }
            });
        });
        self.output.append(output);
    }
}

fn views_in(whole: Rect, picture: &Picture) -> Vec<Rect> {
    let (PictureSubject::Maze(subject, area), Some(_)) = (&picture.subject, &picture.beside) else {
        return vec![whole];
    };
    let [pinned, now] = panes::halves(whole, area.map_or(subject.extent().size(), Area::size));
    vec![now, pinned]
}

/// The comparison's numbers, each as "earlier → later".
fn figures(ui: &mut Ui, Beside { headline, comparison, .. }: &Beside) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(20.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        headline.iter().for_each(|headline| _ = ui.label(strong(headline)));
        for (name, [before, now]) in &comparison.rows {
            ui.label(format!("{name} {before} → {now}"));
        }
        comparison.caveat.iter().for_each(|caveat| _ = ui.weak(caveat));
    });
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
