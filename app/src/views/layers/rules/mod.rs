//! The layers of a maze that has towers, zones, checkpoints, links, barricades or a moving target.

pub mod deaths;
pub mod ground;
pub mod stops;
pub mod towers;

use glam::Vec2;

use crate::render::Camera;
use crate::views::{Emphasis, Label, Subject};

/// More would hide what they name.
const MOST_LABELS: usize = 200;

/// Labels for the places that are in view, each clear of its place by so many cells.
fn labels(
    places: impl Iterator<Item = (Vec2, String)>,
    clearance: f32,
    subject: &Subject,
    camera: Camera,
) -> Vec<Label> {
    let label = |(at, text)| Label {
        text,
        at: subject.to_viewport(camera, at),
        clearance: clearance * camera.zoom,
        emphasis: Emphasis::Aside,
        opacity: 1.0,
    };
    places.filter(|place| subject.shows(camera, place.0)).take(MOST_LABELS).map(label).collect()
}
