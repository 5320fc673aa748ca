//! Writes names on a map, in the window and in exported pictures alike. None overlaps another.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::theme::{Palette, semibold};
use crate::views::{Emphasis, Label};

const PADDING: Vec2 = vec2(5.0, 1.5);
const GAP: f32 = 2.0;
/// Half the side of what is kept clear round a mark.
const MARK: f32 = 10.0;
const POINTER: f32 = 6.0;

/// Paints within the painter's clip rectangle, and keeps out of `covered`.
pub fn paint(painter: &Painter, labels: &[Label], covered: Rect, palette: &Palette) {
    let mut sheet = Sheet::new(painter.clip_rect(), covered, labels);
    for label in labels.iter().filter(|label| label.emphasis != Emphasis::Mark) {
        let (font, text, plate) = style(label.emphasis, palette);
        let galley = painter.layout_no_wrap(label.text.clone(), font, Color32::PLACEHOLDER);
        let Some(rect) = sheet.place(label, galley.size() + 2.0 * PADDING) else { continue };
        if rect.distance_to_pos(sheet.position(label)) > label.clearance + GAP {
            painter.add(pointer(rect, sheet.position(label), plate));
        }
        painter.rect_filled(rect, 4.0, plate.gamma_multiply(label.opacity));
        painter.galley(rect.min + PADDING, galley, text.gamma_multiply(label.opacity));
    }
}

/// A font, and the colours of the text and the plate under it.
fn style(emphasis: Emphasis, palette: &Palette) -> (FontId, Color32, Color32) {
    let veil = palette.canvas.gamma_multiply(0.78);
    match emphasis {
        Emphasis::Explorer => (semibold(11.5), palette.on_accent, palette.accent),
        Emphasis::Destination => (semibold(11.5), palette.on_accent, palette.world.route),
        Emphasis::Selected => (semibold(11.5), palette.canvas, palette.ink),
        Emphasis::Pin => (FontId::proportional(11.0), palette.world.pin, veil),
        Emphasis::Hub => (semibold(11.0), palette.text, veil),
        Emphasis::Map => (FontId::proportional(11.0), palette.text, veil),
        Emphasis::Aside | Emphasis::Mark => (FontId::proportional(10.5), palette.weak_text, veil),
    }
}

/// A tip on a plate, towards something that it cannot lie beside.
fn pointer(plate: Rect, towards: Pos2, colour: Color32) -> Shape {
    let inner = plate.shrink(POINTER);
    let root = inner.clamp(towards);
    let way = (towards - root).normalized();
    let corners = vec![
        root + way * 3.0 * POINTER,
        root + way.rot90() * POINTER,
        root - way.rot90() * POINTER,
    ];
    Shape::convex_polygon(corners, colour, Stroke::NONE)
}

/// A picture, and the parts of it that are taken.
struct Sheet {
    bounds: Rect,
    taken: Vec<Rect>,
}

impl Sheet {
    fn new(bounds: Rect, covered: Rect, labels: &[Label]) -> Self {
        let mut sheet = Self { bounds, taken: vec![covered] };
        for label in labels.iter().filter(|label| label.emphasis <= Emphasis::Destination) {
            let mark = Rect::from_center_size(sheet.position(label), Vec2::splat(2.0 * MARK));
            sheet.taken.extend(bounds.contains(mark.center()).then_some(mark));
        }
        sheet
    }

    fn position(&self, label: &Label) -> Pos2 {
        self.bounds.min + vec2(label.at.x, label.at.y)
    }

    /// Takes the first free spot for a label. The names of maps have only one, since they would
    /// else hop about as the camera moves.
    fn place(&mut self, label: &Label, size: Vec2) -> Option<Rect> {
        let at = self.position(label);
        let beside =
            |anchor: Align2| anchor.anchor_size(at - anchor.to_sign() * label.clearance, size);
        let [above, below, right, left] =
            [Align2::CENTER_BOTTOM, Align2::CENTER_TOP, Align2::LEFT_CENTER, Align2::RIGHT_CENTER]
                .map(beside);
        let spots = match label.emphasis {
            Emphasis::Explorer => {
                [above, below, right, left].into_iter().chain(self.along_edge(at, size)).collect()
            }
            Emphasis::Destination | Emphasis::Pin => vec![above, below, right, left],
            Emphasis::Selected => vec![below, above, right, left],
            Emphasis::Aside if label.clearance == 0.0 => vec![Rect::from_center_size(at, size)],
            _ => vec![below],
        };
        let is_free = |spot: &Rect| {
            self.bounds.contains_rect(*spot)
                && !self.taken.iter().any(|other| other.intersects(spot.expand(GAP / 2.0)))
        };
        let spot = spots.into_iter().find(is_free)?;
        self.taken.push(spot);
        Some(spot)
    }

    /// Spots from the picture's edge nearest a position, inwards.
    fn along_edge(&self, at: Pos2, size: Vec2) -> impl Iterator<Item = Rect> + use<> {
        let inner = self
            .bounds
            .shrink2((size / 2.0 + Vec2::splat(2.4 * POINTER)).min(self.bounds.size() / 2.0));
        let (edge, middle) = (inner.clamp(at), inner.center());
        (0..10).map(move |step| Rect::from_center_size(edge.lerp(middle, step as f32 / 10.0), size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOUNDS: Rect = Rect::from_min_max(Pos2::new(50.0, 20.0), Pos2::new(450.0, 320.0));
    const HUD: Rect = Rect::from_min_max(BOUNDS.min, Pos2::new(200.0, 100.0));
    const SIZE: Vec2 = vec2(70.0, 16.0);

    fn label(emphasis: Emphasis, x: f32, y: f32) -> Label {
        Label { text: String::new(), at: glam::vec2(x, y), clearance: 12.0, emphasis, opacity: 1.0 }
    }

    #[test]
    fn crowded_labels_overlap_neither_each_other_nor_a_card() {
        let kinds = [Emphasis::Pin, Emphasis::Hub, Emphasis::Selected, Emphasis::Aside];
        let scattered =
            |n: usize| label(kinds[n % 4], (n * 137 % 400) as f32, (n * 71 % 300) as f32);
        let labels: Vec<_> = (0..300).map(scattered).collect();
        let mut sheet = Sheet::new(BOUNDS, HUD, &labels);
        let placed: Vec<_> = labels.iter().filter_map(|label| sheet.place(label, SIZE)).collect();
        assert!(placed.len() > 30);
        for (index, rect) in placed.iter().enumerate() {
            assert!(BOUNDS.contains_rect(*rect));
            assert!(placed[..index].iter().chain([&HUD]).all(|other| !other.intersects(*rect)));
        }
    }

    #[test]
    fn the_explorer_has_a_label_wherever_it_is() {
        for (x, y) in
            [(200.0, 150.0), (30.0, 30.0), (-900.0, -900.0), (5000.0, 10.0), (399.0, 299.0)]
        {
            let labels = [label(Emphasis::Explorer, x, y)];
            assert!(Sheet::new(BOUNDS, HUD, &labels).place(&labels[0], SIZE).is_some(), "{x}, {y}");
        }
    }
}
