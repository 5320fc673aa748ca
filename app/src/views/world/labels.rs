//! What could be written on the map, most important first.

use glam::{Vec2, Vec3};
use jamscope_world::{MapId, MapKind, PortalId};

use super::links::{shown_link, shown_portals, stub_end};
use super::markers::{destination_spot, explorer_spot};
use super::zoom::ease;
use super::{PlacedMap, Scope, VisibleMaps};
use crate::describe;
use crate::render::relief::Orbit;
use crate::views::{Emphasis, Label};

/// Points from a mark's middle to its label.
const MARK_CLEARANCE: f32 = 12.0;
/// A hub of an authored world has its name once its radius on screen is so many points.
const NAMED_RADIUS: f32 = 13.0;

struct Labels<'a> {
    visible: &'a VisibleMaps<'a>,
    found: Vec<Label>,
}

pub(super) fn labels(visible: &VisibleMaps) -> Vec<Label> {
    let mut labels = Labels { visible, found: Vec::new() };
    if visible.scope == Scope::World {
        labels.landmarks();
    } else if visible.includes(visible.atlas.place().map) {
        labels.add("", explorer_spot(visible), 0.0, Emphasis::Mark, 1.0);
    }
    let next_portal = visible.subject.directing().and_then(|guidance| guidance.next_portal());
    if let Some(portal) = next_portal.filter(|portal| visible.includes(portal.map)) {
        labels.add(
            "",
            visible.portal_spot(portal),
            0.0,
            Emphasis::Mark,
            visible.placed(portal.map).blend.shape,
        );
    }
    for pin in visible.atlas.pins().filter(|pin| visible.is_staged(pin.place.map)) {
        labels.add(
            &pin.name,
            visible.room_spot(pin.place),
            8.0,
            Emphasis::Pin,
            ease(visible.detail + 2.0),
        );
    }
    for placed in visible.in_view() {
        labels.map(placed);
        labels.portals(placed);
    }
    labels.found.sort_by_key(|label| label.emphasis);
    labels.found
}

fn is_inside(camera: Orbit, point: Vec2) -> bool {
    point.cmpge(Vec2::ZERO).all() && point.cmple(camera.viewport).all()
}

impl Labels<'_> {
    fn add(&mut self, text: &str, at: Vec3, clearance: f32, emphasis: Emphasis, opacity: f32) {
        let camera = self.visible.camera;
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
        let (visible, camera) = (self.visible, self.visible.camera);
        // Behind the eye, a point on the way there shows the direction just as well.
        let way = explorer_spot(visible) - camera.centre;
        let has_journey = visible.subject.world.has_journey();
        let nearby = camera.centre + way.clamp_length_max(camera.viewport.y / camera.zoom);
        let explorer = camera.to_viewport(camera.centre + way).or(camera.to_viewport(nearby));
        if !has_journey {
            self.add("Start", explorer_spot(visible), MARK_CLEARANCE, Emphasis::Explorer, 1.0);
        }
        self.found.extend(explorer.filter(|_| has_journey).map(|at| Label {
            text: if is_inside(camera, at) { "You are here" } else { "You are this way" }.into(),
            at,
            clearance: MARK_CLEARANCE,
            emphasis: Emphasis::Explorer,
            opacity: 1.0,
        }));
        if let Some(guidance) = visible.subject.under_way() {
            let name = describe::destination(&visible.subject.world, guidance.route.destination());
            self.add(
                &name,
                destination_spot(visible, guidance),
                MARK_CLEARANCE,
                Emphasis::Destination,
                1.0,
            );
        }
    }

    fn map(&mut self, placed: &PlacedMap) {
        let (visible, subject) = (self.visible, self.visible.subject);
        let is = |map: Option<MapId>| map == Some(placed.map);
        let radius = placed.radius * visible.camera.zoom / visible.camera.depth(placed.middle);
        let (emphasis, opacity) = match subject.world[placed.map].kind() {
            _ if visible.scope != Scope::World => return,
            _ if is(subject.under_way().map(|guidance| guidance.route.destination().map())) => {
                return;
            }
            _ if is(subject.selected().map(|selection| selection.map)) => (Emphasis::Selected, 1.0),
            // A game's maps can be so large that the whole world is seen only from beyond the Region level.
            MapKind::Hub if subject.world.is_authored() => {
                (Emphasis::Hub, f32::from(radius >= NAMED_RADIUS))
            }
            MapKind::Hub => (Emphasis::Hub, ease((visible.detail + 0.45) / 0.4)),
            _ => (Emphasis::Map, ease((visible.detail - 0.3) / 0.4)),
        };
        if opacity > 0.0 {
            // Beside a drawn map there is often another, so its name goes on it.
            let growth = if subject.world[placed.map].seed().is_some() { 0.35 } else { -1.0 };
            let clearance =
                radius * visible.camera.tilt.cos() * (1.0 + growth * placed.blend.shape) + 2.0;
            self.add(subject.world[placed.map].name(), placed.middle, clearance, emphasis, opacity);
        }
    }

    fn portals(&mut self, placed: &PlacedMap) {
        let visible = self.visible;
        let legible = ease((visible.detail + 0.6) / 0.4);
        let is_named = |&portal: &PortalId| {
            legible > 0.0 && visible.subject.world[portal].kind.door().is_none()
        };
        for portal in shown_portals(visible, placed).filter(is_named) {
            let (at, clearance, opacity) = match shown_link(visible, portal) {
                Some(_) => (visible.portal_spot(portal), MARK_CLEARANCE, placed.blend.cells),
                None => (stub_end(visible, placed, portal), 0.0, legible),
            };
            self.add(
                describe::beyond(visible.atlas, portal),
                at,
                clearance,
                Emphasis::Aside,
                opacity,
            );
        }
    }
}
