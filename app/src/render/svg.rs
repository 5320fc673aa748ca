//! Scenes as SVG. The shapes are those of `marks.wgsl`, without their rims.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::Color32;
use glam::Vec2;

use super::mark::{ARROW, BOX, FRAME, LINE};
use super::{Camera, Face, Field, Glyph, Mark, Scene, SceneItem};

const DISC: u32 = Glyph::Disc as u32;
const DIAMOND: u32 = Glyph::Diamond as u32;
const SQUARE: u32 = Glyph::Square as u32;
/// An arrow head's half-width, in half-widths of its shaft.
const HEAD: f32 = 3.6;

/// The items of one or more scenes. Each is written once, however many scenes have it.
pub struct SvgParts {
    /// Keeps its ids apart from those of other pictures on a page.
    prefix: String,
    numbers: HashMap<String, usize>,
    /// The latest scene's items, with their numbers.
    latest: Vec<(SceneItem, usize)>,
}

impl SvgParts {
    pub fn new(prefix: String) -> Self {
        Self { prefix, numbers: HashMap::new(), latest: Vec::new() }
    }

    /// The elements that draw a scene, in points. All must have the same camera.
    pub fn add(&mut self, scene: &Scene) -> String {
        let before = std::mem::take(&mut self.latest);
        for item in &scene.items {
            let known = before.iter().find(|(old, _)| old == item).map(|&(_, number)| number);
            let next = self.numbers.len();
            let number =
                known.unwrap_or_else(|| *self.numbers.entry(elements(item, scene)).or_insert(next));
            self.latest.push((item.clone(), number));
        }
        let uses = self
            .latest
            .iter()
            .map(|(_, number)| format!(r##"<use href="#{}-{number}"/>"##, self.prefix));
        uses.collect()
    }

    /// What those elements refer to.
    pub fn definitions(self) -> String {
        let mut parts = Vec::from_iter(self.numbers);
        parts.sort_unstable_by_key(|&(_, number)| number);
        let groups = parts
            .iter()
            .map(|(text, number)| format!(r#"<g id="{}-{number}">{text}</g>"#, self.prefix));
        format!("<defs>{}</defs>", groups.collect::<String>())
    }
}

fn elements(item: &SceneItem, scene: &Scene) -> String {
    let camera = scene.camera;
    let visible = camera.visible();
    let meets = |min: Vec2, max: Vec2| min.cmple(visible.max).all() && max.cmpge(visible.min).all();
    let flatten = |at: Vec2, height| scene.angles.flatten(at.extend(height));
    match item {
        SceneItem::Field(field) => image(field, scene).unwrap_or_default(),
        SceneItem::Marks(marks) => {
            let is_seen = |mark: &Mark| {
                let reach = mark.size.max(mark.least_size / camera.zoom) * HEAD;
                meets(mark.from.min(mark.to) - reach, mark.from.max(mark.to) + reach)
            };
            let flat = |mark: &Mark| Mark {
                from: flatten(mark.from, mark.heights[0]),
                to: flatten(mark.to, mark.heights[1]),
                ..*mark
            };
            paths(marks.iter().map(flat).filter(is_seen).map(|mark| outline(&mark, camera)))
        }
        SceneItem::Faces(faces) | SceneItem::Ground(faces) => {
            let flat = |face: &Face| Face {
                corners: [0, 1, 2]
                    .map(|corner| flatten(face.corners[corner], face.heights[corner])),
                ..*face
            };
            let is_seen =
                |&Face { corners: [a, b, c], .. }: &Face| meets(a.min(b).min(c), a.max(b).max(c));
            paths(faces.iter().map(flat).filter(is_seen).map(|face| {
                (
                    SvgPaint::Fill(face.colour),
                    polygon(&face.corners.map(|corner| camera.to_viewport(corner))),
                )
            }))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SvgPaint {
    Fill([u8; 4]),
    /// With its width.
    Stroke([u8; 4], f32),
}

/// Neighbours that are painted alike share one element.
fn paths(outlines: impl Iterator<Item = (SvgPaint, String)>) -> String {
    let hex = |[r, g, b, a]: [u8; 4]| Color32::from_rgba_premultiplied(r, g, b, a).to_hex();
    let element = |alike: &[(SvgPaint, String)]| {
        let data: String = alike.iter().map(|(_, data)| &**data).collect();
        match alike[0].0 {
            SvgPaint::Fill(colour) => format!(r#"<path fill="{}" d="{data}"/>"#, hex(colour)),
            SvgPaint::Stroke(colour, width) => format!(
                r#"<path fill="none" stroke-linecap="round" stroke="{}" stroke-width="{width:.1}" d="{data}"/>"#,
                hex(colour)
            ),
        }
    };
    Vec::from_iter(outlines).chunk_by(|a, b| a.0 == b.0).map(element).collect()
}

fn point(at: Vec2) -> String {
    let at = (at * 2.0).round() / 2.0;
    format!("{} {}", at.x, at.y)
}

fn polygon(corners: &[Vec2]) -> String {
    format!("M{}z", Vec::from_iter(corners.iter().copied().map(point)).join(" "))
}

fn outline(mark: &Mark, camera: Camera) -> (SvgPaint, String) {
    let [from, to] = [mark.from, mark.to].map(|at| camera.to_viewport(at));
    let size = (mark.size * camera.zoom).max(mark.least_size);
    let (fill, stroke) =
        (SvgPaint::Fill(mark.colour), |width| SvgPaint::Stroke(mark.colour, width));
    let rectangle =
        |min: Vec2, max: Vec2| polygon(&[min, min.with_x(max.x), max, max.with_x(min.x)]);
    match mark.shape {
        DISC => (stroke((2.0 * size - 1.0).max(1.5)), format!("M{}h0", point(from))),
        DIAMOND => (
            fill,
            polygon(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| from + way * size * 1.2)),
        ),
        SQUARE => (fill, rectangle(from - 0.9 * size, from + 0.9 * size)),
        LINE => (stroke(2.0 * size), format!("M{} {}", point(from), point(to))),
        BOX => (fill, rectangle(from, to)),
        FRAME => (stroke(2.0 * size), rectangle(from, to)),
        ARROW => {
            let (way, head) = (
                (to - from).normalize_or_zero(),
                (size * HEAD * 1.5).min(from.distance(to) * 0.65),
            );
            let (neck, shaft, barb) = (to - way * head, way.perp() * size, way.perp() * head / 1.5);
            (
                fill,
                polygon(&[
                    from + shaft,
                    neck + shaft,
                    neck + barb,
                    to,
                    neck - barb,
                    neck - shaft,
                    from - shaft,
                ]),
            )
        }
        _ => {
            let radius = (size - 1.0).max(0.5);
            (
                stroke(2.0),
                format!("M{}a{radius:.1} {radius:.1} 0 1 0 .1 0", point(from - Vec2::Y * radius)),
            )
        }
    }
}

fn image(field: &Field, scene: &Scene) -> Option<String> {
    let (area, size, texels) = field.picture(scene.camera.visible(), scene.pixel())?;
    texels.iter().find(|&&texel| texel != [0; 4])?;
    let straight = |&[r, g, b, a]: &[u8; 4]| {
        Color32::from_rgba_premultiplied(r, g, b, a).to_srgba_unmultiplied()
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .ok()?
        .write_image_data(&Vec::from_iter(texels.iter().flat_map(straight)))
        .ok()?;
    let (corner, extent) = (scene.camera.to_viewport(area.min), area.size() * scene.camera.zoom);
    Some(format!(
        r#"<image x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>"#,
        corner.x,
        corner.y,
        extent.x,
        extent.y,
        BASE64_STANDARD.encode(bytes)
    ))
}
