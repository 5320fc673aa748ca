use crate::describe;
use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Trails",
    help: "Where agents have just been, fading with age.",
    legend,
    shown_for: ShownFor::EveryRun,
    key: egui::Key::Num7,
    trail_ms: LENGTH_MS,
    passes: &[Pass::new(SceneBand::UnderAgents, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

const LENGTH_MS: u32 = 2500;

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let trails = &subject.moment.as_ref()?.trails;
    let mut is_shown = window.thinner(2.0);
    let segments = trails.segments().filter(|&(_, [from, _])| is_shown(from));
    let marks = segments.map(|(age, [from, to])| {
        let freshness = 1.0 - age as f32 / trails.ticks() as f32;
        Mark::line(
            from,
            to,
            0.06 + 0.14 * freshness,
            subject.palette().moving.gamma_multiply(0.45 * freshness),
        )
    });
    Some(marks.collect())
}

fn legend(subject: &Subject) -> Legend {
    let ticks = subject.moment.as_ref().map_or(0, |moment| moment.trails.ticks());
    let label =
        format!("The last {}", describe::seconds(ticks, subject.maze.settings().exact_tick_ms()));
    Legend::Keys(vec![Key::new(Swatch::Line, subject.palette().moving, label)])
}
