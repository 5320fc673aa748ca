use glam::Vec2;
use jamscope_engine::diagnosis::{Cause, Jam, JamKind, Sketch};
use jamscope_engine::geometry::Cell;

use crate::render::{Camera, Glyph, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::subject::corner;
use crate::views::window::Window;
use crate::views::{Emphasis, Key, Label, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Jams",
    help: "A ring round the cause of each jam that is going on at this tick, larger for worse ones.",
    legend,
    shown_for: ShownFor::EveryRun,
    key: egui::Key::Num9,
    starts_on: true,
    labels,
    passes: &[Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

/// How far back the trail of an agent at fault goes, and in how many pieces at most.
const TRAIL_MS: u32 = 4000;
const TRAIL_PIECES: u32 = 240;
const MOST_LABELS: usize = 20;

fn current(subject: &Subject) -> impl Iterator<Item = &Jam> {
    let unlisted = subject.visited_jam.iter().filter(|jam| !subject.jams.contains(jam));
    let all = unlisted.chain(subject.jams.iter());
    all.filter(|jam| (jam.start_tick..=jam.end_tick).contains(&subject.tick()))
}

/// Only one finding's ways are drawn, or they would hide each other.
fn sketched(subject: &Subject) -> Option<(&Jam, &Sketch)> {
    let jam = subject.visited_jam.as_ref().or_else(|| current(subject).next())?;
    Some((jam, jam.sketch.as_deref()?))
}

fn sketch(jam: &Jam, sketch: &Sketch, palette: &Palette) -> Vec<Mark> {
    let line = |points: &[Vec2], colour| {
        let pieces = points.windows(2).filter(|ends| ends[0] != ends[1]);
        Vec::from_iter(pieces.map(|ends| Mark::line(ends[0], ends[1], 0.1, colour).at_least(1.8)))
    };
    let mut marks = line(&sketch.shortest, palette.search);
    marks.extend(line(&sketch.taken, palette.jam));
    marks.extend(sketch.gap.map(|[from, to]| match jam.kind {
        JamKind::Teleport | JamKind::Fall => Mark::arrow(from, to, 0.1, palette.text).at_least(1.8),
        _ => Mark::line(from, to, 0.22, palette.text).at_least(3.5),
    }));
    marks.extend(
        sketch.goal.map(|at| Mark::glyph(Glyph::Disc, at, 0.25, palette.search).at_least(4.0)),
    );
    marks
}

/// A fault that moves is marked where its agent is now.
fn place(jam: &Jam, subject: &Subject) -> Vec2 {
    let moves = matches!(jam.kind, JamKind::Overlap | JamKind::SlowLeader);
    let agent = jam.agent.filter(|_| moves).and_then(|id| subject.moment.as_ref()?.frame.agent(id));
    agent.map_or(jam.at, |agent| agent.position)
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let worst =
        subject.jams.iter().chain(&subject.visited_jam).map(|jam| jam.ticks_lost).max()?.max(1)
            as f32;
    let (mut is_shown, palette) = (window.thinner(24.0), subject.palette());
    let mut marks = sketched(subject).map_or(Vec::new(), |(jam, own)| sketch(jam, own, palette));
    for jam in current(subject).filter(|jam| is_shown(place(jam, subject))) {
        let (at, severity) = (place(jam, subject), (jam.ticks_lost as f32 / worst).sqrt());
        marks.extend(trail(jam, subject));
        if let Cause::Corner { wall } | Cause::Wall { wall } = jam.cause {
            marks.push(Mark::frame(corner(wall), corner(wall) + 1.0, 0.16, palette.jam));
        }
        marks.extend(
            jam.idle_way.filter(|&way| is_unused(way, subject)).map(|way| {
                Mark::glyph(Glyph::Ring, way.centre(), 0.9, palette.search).at_least(5.0)
            }),
        );
        // A trail shows a loop better than a ring, which would pass for one.
        marks.push(if jam.kind == JamKind::Orbit {
            Mark::glyph(Glyph::Disc, at, 0.12, palette.jam).at_least(2.5)
        } else {
            Mark::glyph(Glyph::Ring, at, 0.8 + severity, palette.jam).at_least(5.0 + 9.0 * severity)
        });
    }
    Some(marks.into_iter().collect())
}

fn has_trail(jam: &Jam, subject: &Subject) -> bool {
    let kinds = [JamKind::Orbit, JamKind::Oscillation, JamKind::SlowLeader];
    subject.maze.recording().is_some() && kinds.contains(&jam.kind)
}

/// The way by which a recorded agent goes round in its fault.
fn trail(jam: &Jam, subject: &Subject) -> Vec<Mark> {
    let known = jam.agent.zip(subject.maze.recording()).filter(|_| has_trail(jam, subject));
    let Some((agent, recorded)) = known else { return Vec::new() };
    let end = subject.tick();
    let length = TRAIL_MS.div_ceil(subject.maze.settings().tick_ms()).min(end);
    let ticks = (end - length..=end).rev().step_by(length.div_ceil(TRAIL_PIECES).max(1) as usize);
    let points: Vec<_> = ticks
        .filter_map(|tick| recorded.position(agent, tick))
        .map(|at| subject.maze.on_sheet(at).as_vec2())
        .collect();
    let piece = |(age, ends): (usize, &[Vec2])| {
        let freshness = 1.0 - 0.75 * age as f32 / points.len() as f32;
        Mark::line(ends[0], ends[1], 0.09, subject.palette().jam.gamma_multiply(freshness))
    };
    points.windows(2).enumerate().filter(|(_, ends)| ends[0] != ends[1]).map(piece).collect()
}

/// Agents in a stack hide each other, so it says how many they are.
fn labels(subject: &Subject, camera: Camera) -> Vec<Label> {
    let label = |jam: &Jam| {
        let at = place(jam, subject);
        let stacked =
            subject.agents().iter().filter(|agent| at.distance(agent.position) <= agent.radius);
        let count = Some(stacked.count()).filter(|&count| count > 1)?;
        let (text, at) = (format!("{count} stacked"), subject.to_viewport(camera, at));
        Some(Label {
            text,
            at,
            clearance: 0.6 * camera.zoom,
            emphasis: Emphasis::Pin,
            opacity: 1.0,
        })
    };
    current(subject)
        .filter(|jam| jam.kind == JamKind::Overlap)
        .take(MOST_LABELS)
        .filter_map(label)
        .collect()
}

fn legend(subject: &Subject) -> Legend {
    let (palette, jams) = (subject.palette(), || subject.jams.iter());
    let has_wall = |jam: &Jam| matches!(jam.cause, Cause::Corner { .. } | Cause::Wall { .. });
    let shows = |part: fn(&Sketch) -> bool| sketched(subject).is_some_and(|(_, own)| part(own));
    let gap = match sketched(subject).map(|(jam, _)| jam.kind) {
        Some(JamKind::Teleport) => "Its jump",
        Some(JamKind::Fall) => "Its fall",
        Some(JamKind::LongRoute) => "The door that it missed",
        _ => "The break",
    };
    let keys = [
        (true, Swatch::Glyph(Glyph::Ring), palette.jam, "Cause, sized by time lost"),
        (shows(|own| own.taken.len() > 2), Swatch::Line, palette.jam, "The way that it took"),
        (shows(|own| !own.shortest.is_empty()), Swatch::Line, palette.search, "The shortest way"),
        (shows(|own| own.gap.is_some()), Swatch::Line, palette.text, gap),
        (shows(|own| own.goal.is_some()), Swatch::Glyph(Glyph::Disc), palette.search, "Its goal"),
        (jams().any(has_wall), Swatch::Frame, palette.jam, "The wall at fault"),
        (jams().any(|jam| has_trail(jam, subject)), Swatch::Line, palette.jam, "Its agent's trail"),
        (
            jams().any(|jam| jam.idle_way.is_some()),
            Swatch::Glyph(Glyph::Ring),
            palette.search,
            "An unused way round",
        ),
    ];
    let shown = keys.into_iter().filter(|key| key.0);
    Legend::Keys(shown.map(|(_, swatch, colour, label)| Key::new(swatch, colour, label)).collect())
}

/// A way that is idle over a whole jam may still be in use at this moment.
fn is_unused(way: Cell, subject: &Subject) -> bool {
    subject.agents().iter().all(|agent| agent.position.distance(way.centre()) > 2.0)
}
