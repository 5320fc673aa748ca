use jamscope_engine::maze::Model;

use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Contacts",
    help: "A line between each two agents that touch.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::X,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

/// The share of their radii by which two units overlap before it is worth a second look.
const SQUEEZED: f32 = 0.1;

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (palette, mut is_shown) = (subject.palette(), window.thinner(3.0));
    let contacts =
        subject.horde()?.contacts().iter().filter(|contact| is_shown(contact.between[0]));
    let lines = contacts.map(|contact| {
        let (width, colour) = if contact.overlap > SQUEEZED {
            (0.14, palette.unreachable)
        } else {
            (0.06, palette.contact)
        };
        Mark::line(contact.between[0], contact.between[1], width, colour)
    });
    Some(lines.collect())
}

fn legend(subject: &Subject) -> Legend {
    Legend::Keys(vec![
        Key::new(Swatch::Line, subject.palette().contact, "Touching"),
        Key::new(
            Swatch::Line,
            subject.palette().unreachable,
            format!("Overlap over {:.0}%", SQUEEZED * 100.0),
        ),
    ])
}
