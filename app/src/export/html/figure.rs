//! A page's pictures: the window's own scenes, as SVG.

use glam::Vec2;
use jamscope_engine::diagnosis::{Jam, JamKind};
use jamscope_engine::maze::Tick;
use maud::{Markup, PreEscaped, html};

use super::run_record::RunRecord;
use super::text;
use crate::describe;
use crate::render::{Area, Camera, Glyph, SvgParts};
use crate::theme::Theme;
use crate::views::{
    Layer, Legend, Look, SceneBuilder, Subject, Swatch, cell_area, map_legend, maze_labels,
};

/// In points.
const WIDTH: f32 = 1000.0;
const HEIGHTS: [f32; 2] = [120.0, 620.0];
const MARGIN: f32 = 12.0;
const LARGEST_CELL: f32 = 40.0;
/// The least and the most that an animation shows round its jam, in cells.
const CLOSE_UPS: [Vec2; 2] = [Vec2::new(22.0, 11.0), Vec2::new(48.0, 24.0)];
const MOST_FRAMES: u32 = 60;
const SHORTEST_FRAME_MS: u32 = 100;
/// It starts this long before the jam does.
const LEAD_MS: u32 = 1000;

fn look(theme: Theme, own: &[Layer]) -> Look {
    let usual = Look::default().layers;
    let rules = Layer::of_rules().filter(|&layer| usual.contains(layer));
    let layers = rules.chain([Layer::Agents, Layer::Jams]).chain(own.iter().copied());
    Look { layers: layers.collect(), theme, ..Look::default() }
}

pub fn look_of_still(theme: Theme) -> Look {
    look(theme, &[Layer::Waiting, Layer::CutOff])
}

fn camera_on(area: Area) -> Camera {
    let zoom = (WIDTH / area.size().x).min(LARGEST_CELL);
    let height = (zoom * area.size().y + 2.0 * MARGIN).clamp(HEIGHTS[0], HEIGHTS[1]).round();
    Camera::framing(area, Vec2::new(WIDTH, height), MARGIN)
}

fn picture(camera: Camera, title: &str, contents: &Markup) -> Markup {
    let view_box = format!("0 0 {} {}", camera.viewport.x, camera.viewport.y);
    html! { svg.scene viewBox=(view_box) role="img" aria-label=(title) { (contents) } }
}

/// The whole maze, with each of some jams numbered where its cause is.
pub fn still(subject: &Subject, jams: &[Jam], number: usize) -> Markup {
    let camera = camera_on(subject.extent());
    let mut parts = SvgParts::new(format!("s{number}"));
    let drawn = parts.add(&SceneBuilder::default().build(subject, camera, 1.0, 0.0));
    let inside = |at: Vec2| at.clamp(Vec2::splat(MARGIN), camera.viewport - MARGIN).round();
    let labels = maze_labels(subject, camera)
        .into_iter()
        .filter(|label| inside(label.at).distance(label.at) < 1.0);
    let contents = html! {
        (PreEscaped(parts.definitions())) (PreEscaped(drawn))
        @for label in labels.take(40) {
            text.label x=(label.at.x.round()) y=((label.at.y + label.clearance + 9.0).round()) { (label.text) }
        }
        @for (index, jam) in jams.iter().enumerate().rev() {
            @let cause = subject.to_viewport(camera, jam.at);
            @let at = inside(cause + Vec2::new(1.0, -1.0) * (0.6 * camera.zoom + 16.0));
            g.rank {
                path d=(format!("M{:.0} {:.0} {} {}", cause.x, cause.y, at.x, at.y)) {}
                circle cx=(at.x) cy=(at.y) r="11" {}
                text x=(at.x) y=(at.y + 4.5) { (index + 1) }
            }
        }
    };
    picture(camera, "The maze, with its jams numbered", &contents)
}

/// A jam close up. A queue is sped up to show all of it, and any other kind plays as it happened,
/// since a jitter or an orbit would be lost between frames.
pub fn animation(record: &mut RunRecord, jam: &Jam, number: usize, theme: Theme) -> Markup {
    let look = look(theme, &[]).focused_on(jam.at, &record.maze);
    let level = Subject::new(record.maze.clone(), None, look);
    let (tick_ms, maze) = (record.maze.settings().tick_ms(), level.extent());
    let natural = SHORTEST_FRAME_MS.div_ceil(tick_ms);
    let lead = LEAD_MS.div_ceil(tick_ms);
    let (start, end) = (
        jam.start_tick.saturating_sub(lead),
        jam.end_tick.saturating_add(lead).min(record.last_tick()),
    );
    let (first, step) = match jam.kind {
        JamKind::Queue => (start, natural.max((end - start).div_ceil(MOST_FRAMES - 1))),
        _ => (start.max(jam.peak_tick.saturating_sub(natural * MOST_FRAMES / 2)), natural),
    };
    let ticks: Vec<Tick> =
        (first..=end).step_by(step as usize).take(MOST_FRAMES as usize).collect();

    let (cause, crowd) = (jam.at, cell_area(jam.area));
    let reach = (crowd.min - cause).abs().max((crowd.max - cause).abs()) * 2.0 + 6.0;
    let size = Vec2::new(2.0, 1.0)
        * (reach.x / 2.0).max(reach.y).max(1.8 * (jam.most_at_once as f32).sqrt());
    let size = size.clamp(CLOSE_UPS[0], CLOSE_UPS[1]).min(maze.size());
    let centre = level.flatten(cause).max(maze.min + size / 2.0).min(maze.max - size / 2.0);
    let camera = camera_on(Area::around(centre, size));

    let (mut parts, mut builder) = (SvgParts::new(format!("a{number}")), SceneBuilder::default());
    let mut draw =
        |&tick: &Tick| parts.add(&builder.build(&record.subject(tick, look), camera, 1.0, 0.0));
    let frames: Vec<_> = ticks.iter().map(&mut draw).collect();
    // The frames lie in a column, which slides up past the picture's window.
    let (height, length) = (camera.viewport.y, frames.len());
    let timing = format!(
        "--end:{}px;animation-duration:{}ms;animation-timing-function:steps({length})",
        -height * length as f32,
        length as u32 * natural * tick_ms
    );
    let contents = html! {
        (PreEscaped(parts.definitions()))
        svg width=(WIDTH) height=(height) {
            g.frames style=(timing) {
                @for (index, (frame, &tick)) in frames.into_iter().zip(&ticks).enumerate() {
                    svg y=(height * index as f32) width=(WIDTH) height=(height) {
                        (PreEscaped(frame))
                        text.label.clock x=(MARGIN + 8.0) y=(MARGIN + 20.0) { "tick " (describe::thousands(tick)) }
                    }
                }
            }
        }
    };
    let speed = f64::from(step) / f64::from(natural);
    html! {
        figure.animation {
            (picture(camera, "The worst jam as it happens", &contents))
            figcaption.weak {
                (describe::jam_title(jam, &describe::Terms::of(&record.maze))) ", "
                @if step == natural { "at its own speed. " } @else { (describe::decimal((speed * 10.0).round() / 10.0)) " times as fast. " }
                label { input type="checkbox"; " Pause" }
            }
        }
    }
}

pub fn legends(subject: &Subject) -> Markup {
    let layers = subject.layers().map(|layer| layer.legend(subject));
    html! { div.legends { @for each in [map_legend(subject)].into_iter().chain(layers) { (legend(&each)) } } }
}

pub fn key(swatch: Swatch, colour: egui::Color32, label: &str) -> Markup {
    let shape = match swatch {
        Swatch::Glyph(Glyph::Disc) => "disc",
        Swatch::Glyph(Glyph::Ring) => "disc hollow",
        Swatch::Glyph(Glyph::Diamond) => "diamond",
        Swatch::Glyph(Glyph::Square) | Swatch::Cell => "",
        Swatch::Frame => "hollow",
        Swatch::Line | Swatch::Arrow => "line",
        Swatch::Dashes => "line dashed",
    };
    html! { span { i class=(shape) style={ "color:" (colour.to_hex()) } {} (text(label)) } }
}

fn legend(legend: &Legend) -> Markup {
    html! {
        @match legend {
            Legend::Keys(keys) => { @for each in keys { (key(each.swatch, each.colour, &each.label)) } }
            Legend::Scale { ramp, low, high, unit } => {
                @let stops = Vec::from_iter((0..=8).map(|step| ramp.at(step as f32 / 8.0).to_hex())).join(",");
                span { (low) i.scale style={ "background:linear-gradient(90deg," (stops) "),var(--floor)" } {} (high) " " (unit) }
            }
        }
    }
}
