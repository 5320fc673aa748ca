use crate::{
    render::{Glyph, Item, Mark},
    views::{
        Legend, Subject, Swatch,
        layer_spec::{Draw, Height, LayerSpec, Pass, Redraw, ShownFor},
        window::Window,
    },
};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Jams",
    help: "A ring round the cause of each jam that is going on at this tick, larger for worse ones.",
    legend,
    shown_for: ShownFor::EveryRun,
    key: egui::Key::Num9,
    starts_on: true,
    passes: &[Pass::new(Height::Findings, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

fn draw(subject: &Subject, window: &Window) -> Option<Item> {
    let worst = subject.jams.first()?.ticks_lost.max(1) as f32;
    let mut is_shown = window.thinner(24.0);
    let current = (subject.jams.iter())
        .filter(|jam| (jam.start_tick..=jam.end_tick).contains(&subject.tick()))
        .filter(|jam| is_shown(jam.cell.centre()));
    let marks = current.map(|jam| {
        let severity = (jam.ticks_lost as f32 / worst).sqrt();
        Mark::glyph(Glyph::Ring, jam.cell.centre(), 0.8 + severity, subject.palette().jam)
            .at_least(5.0 + 9.0 * severity)
    });
    Some(marks.collect())
}

fn legend(subject: &Subject) -> Legend {
    let label = "Cause, sized by ticks lost";
    Legend::one(Swatch::Glyph(Glyph::Ring), subject.palette().jam, label)
}
