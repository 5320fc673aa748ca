//! What could be written on the map, most important first.

use glam::{Vec2, Vec3};
use jamscope_engine::world::{MapId, MapKind};

use super::{
    Scope, Stage, Stand,
    links::{shown_link, shown_portals, stub_end},
    markers::{destination_spot, explorer_spot},
    zoom::ease,
};
use crate::{
    describe,
    render::relief::Orbit,
    views::{Emphasis, Label},
};

/// Points from a mark's middle to its label.
const MARK_CLEARANCE: f32 = 12.0;

struct Labels<'a> {
    stage: &'a Stage<'a>,
    found: Vec<Label>,
}

pub(super) fn labels(stage: &Stage) -> Vec<Label> {
    let mut labels = Labels { stage, found: Vec::new() };
    if stage.scope == Scope::World {
        labels.landmarks();
    } else if stage.includes(stage.atlas.place().map) {
        labels.add("", explorer_spot(stage), 0.0, Emphasis::Mark, 1.0);
    }
    let next_portal = stage.subject.directing().and_then(|guidance| guidance.next_portal());
    if let Some(portal) = next_portal.filter(|portal| stage.includes(portal.map)) {
        labels.add(
            "",
            stage.portal_spot(portal),
            0.0,
            Emphasis::Mark,
            stage.stand(portal.map).blend.shape,
        );
    }
    for pin in stage.atlas.pins().filter(|pin| stage.is_staged(pin.place.map)) {
        labels.add(
            &pin.name,
            stage.room_spot(pin.place),
            8.0,
            Emphasis::Pin,
            ease(stage.detail + 2.0),
        );
    }
    for stand in stage.in_view() {
        labels.map(stand);
        labels.portals(stand);
    }
    labels.found.sort_by_key(|label| label.emphasis);
    labels.found
}

fn is_inside(camera: Orbit, point: Vec2) -> bool {
    point.cmpge(Vec2::ZERO).all() && point.cmple(camera.viewport).all()
}

impl Labels<'_> {
    fn add(&mut self, text: &str, at: Vec3, clearance: f32, emphasis: Emphasis, opacity: f32) {
        let camera = self.stage.camera;
        if let Some(at) =
            camera.to_viewport(at).filter(|&at| opacity > 0.0 && is_inside(camera, at))
        {
            self.found.push(Label {
                text: describe::shortened(text, 28),
                at,
                clearance,
                emphasis,
                opacity,
            });
        }
    }

    fn landmarks(&mut self) {
        let (stage, camera) = (self.stage, self.stage.camera);
        // Behind the eye, a point on the way there shows the direction just as well.
        let way = explorer_spot(stage) - camera.centre;
        let nearby = camera.centre + way.clamp_length_max(camera.viewport.y / camera.zoom);
        self.found.extend(
            camera.to_viewport(camera.centre + way).or(camera.to_viewport(nearby)).map(|at| {
                Label {
                    text: if is_inside(camera, at) { "You are here" } else { "You are this way" }
                        .into(),
                    at,
                    clearance: MARK_CLEARANCE,
                    emphasis: Emphasis::Explorer,
                    opacity: 1.0,
                }
            }),
        );
        if let Some(guidance) = stage.subject.under_way() {
            let name = describe::destination(&stage.subject.world, guidance.route.destination());
            self.add(
                &name,
                destination_spot(stage, guidance),
                MARK_CLEARANCE,
                Emphasis::Destination,
                1.0,
            );
        }
    }

    fn map(&mut self, stand: &Stand) {
        let (stage, subject) = (self.stage, self.stage.subject);
        let is = |map: Option<MapId>| map == Some(stand.map);
        let (emphasis, opacity) = match subject.world[stand.map].kind() {
            _ if stage.scope != Scope::World => return,
            _ if is(subject.under_way().map(|guidance| guidance.route.destination().map())) => {
                return;
            }
            _ if is(subject.selected().map(|selection| selection.map)) => (Emphasis::Selected, 1.0),
            MapKind::Hub => (Emphasis::Hub, ease((stage.detail + 0.45) / 0.4)),
            _ => (Emphasis::Map, ease((stage.detail - 0.3) / 0.4)),
        };
        if opacity > 0.0 {
            let radius = stand.radius * stage.camera.zoom / stage.camera.depth(stand.middle);
            // Beside a drawn map there is often another, so its name goes on it.
            let growth = if subject.world[stand.map].seed().is_some() { 0.35 } else { -1.0 };
            let clearance =
                radius * stage.camera.tilt.cos() * (1.0 + growth * stand.blend.shape) + 2.0;
            self.add(subject.world[stand.map].name(), stand.middle, clearance, emphasis, opacity);
        }
    }

    fn portals(&mut self, stand: &Stand) {
        let stage = self.stage;
        let legible = ease((stage.detail + 0.6) / 0.4);
        for portal in shown_portals(stage, stand).filter(|_| legible > 0.0) {
            let (at, clearance, opacity) = match shown_link(stage, portal) {
                Some(_) => (stage.portal_spot(portal), MARK_CLEARANCE, stand.blend.cells),
                None => (stub_end(stage, stand, portal), 0.0, legible),
            };
            self.add(
                describe::beyond(stage.atlas, portal),
                at,
                clearance,
                Emphasis::Aside,
                opacity,
            );
        }
    }
}
