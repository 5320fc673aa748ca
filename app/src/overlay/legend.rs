//! Draws a legend, in the layer list and in exported pictures alike.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Mesh, Painter, Rect, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui, pos2,
    vec2,
};

use crate::render::Glyph;
use crate::theme::Theme;
use crate::views::{Key, Legend, Ramp, Swatch};

const SWATCH: f32 = 11.0;
const LINE_HEIGHT: f32 = 15.0;

pub fn show(ui: &mut Ui, legend: &Legend) {
    match legend {
        Legend::Keys(keys) => {
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = LINE_HEIGHT;
                ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
                ui.horizontal_wrapped(|ui| keys.iter().for_each(|entry| key(ui, entry)));
            });
        }
        Legend::Scale { ramp, low, high, unit } => scale(ui, ramp, [low, unit, high]),
    }
}

pub fn key(ui: &mut Ui, key: &Key) {
    let font = TextStyle::Small.resolve(ui.style());
    let mut job = LayoutJob::simple_singleline(key.label.clone(), font, ui.visuals().text_color());
    job.wrap = TextWrapping::truncate_at_width(ui.max_rect().width() - SWATCH - 6.0);
    let text = ui.painter().layout_job(job);
    let size = vec2(SWATCH + 5.0 + text.size().x, LINE_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let square = Align2::LEFT_CENTER.align_size_within_rect(vec2(SWATCH, SWATCH), rect);
    swatch(ui.painter(), square, key.swatch, key.colour);
    let corner = Align2::RIGHT_CENTER.align_size_within_rect(text.size(), rect).min;
    ui.painter().galley(corner, text, Color32::PLACEHOLDER);
}

pub fn swatch(painter: &Painter, rect: Rect, swatch: Swatch, colour: Color32) {
    let (stroke, radius) = (Stroke::new(1.5, colour), rect.width() / 2.0);
    let (left, right) = (rect.left_center(), rect.right_center());
    painter.add(match swatch {
        Swatch::Glyph(Glyph::Disc) => Shape::circle_filled(rect.center(), radius - 0.5, colour),
        Swatch::Glyph(Glyph::Ring) => Shape::circle_stroke(rect.center(), radius - 1.0, stroke),
        Swatch::Glyph(Glyph::Square) => Shape::rect_filled(rect.shrink(0.5), 2.5, colour),
        Swatch::Glyph(Glyph::Diamond) => Shape::convex_polygon(
            vec![rect.center_top(), right, rect.center_bottom(), left],
            colour,
            Stroke::NONE,
        ),
        Swatch::Cell => Shape::rect_filled(rect, 1.0, colour),
        Swatch::Frame => Shape::rect_stroke(rect, 1.0, stroke, StrokeKind::Inside),
        Swatch::Line => Shape::line_segment([left, right], stroke),
        Swatch::Dashes => Shape::Vec(Shape::dashed_line(&[left, right], stroke, 4.0, 3.0)),
        Swatch::Arrow => {
            let head = vec![right, right + vec2(-5.5, 3.5), right + vec2(-5.5, -3.5)];
            let shaft = Shape::line_segment([left, right - vec2(5.0, 0.0)], stroke);
            Shape::Vec(vec![shaft, Shape::convex_polygon(head, colour, Stroke::NONE)])
        }
    });
}

fn scale(ui: &mut Ui, ramp: &Ramp, labels: [&String; 3]) {
    const SLICES: u32 = 32;
    let size = vec2(ui.available_width().min(240.0), 10.0 + LINE_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let bar = rect.with_max_y(rect.top() + 8.0);

    // Over the floor's colour, as the translucent field is in the view.
    let floor = Theme::of(ui).palette().floor;
    let mut mesh = Mesh::default();
    for slice in 0..=SLICES {
        let share = slice as f32 / SLICES as f32;
        for y in [bar.top(), bar.bottom()] {
            mesh.colored_vertex(
                pos2(egui::lerp(bar.x_range(), share), y),
                floor.blend(ramp.at(share)),
            );
        }
    }
    (0..2 * SLICES).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    ui.painter().add(mesh);

    let visuals = ui.visuals();
    let styles = [
        (Align2::LEFT_BOTTOM, visuals.text_color()),
        (Align2::CENTER_BOTTOM, visuals.weak_text_color()),
        (Align2::RIGHT_BOTTOM, visuals.text_color()),
    ];
    for (label, (anchor, colour)) in labels.into_iter().zip(styles) {
        ui.painter().text(
            anchor.pos_in_rect(&rect),
            anchor,
            label,
            TextStyle::Small.resolve(ui.style()),
            colour,
        );
    }
}
