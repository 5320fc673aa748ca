//! The first stage: which way each unit wants to go.

use std::sync::Arc;

use glam::Vec2;

use super::layout::HordeLayout;
use super::routes::way_onto_field;
use super::state::Unit;
use super::walls::is_in_the_open;
use crate::geometry::{LANES, Vec2x4};
use crate::models::avoidance::{Body, SQUEEZED_AMONG_UNITS, squeezed};
use crate::models::routing::TravelField;
use crate::sim::AgentRole;

const NOWHERE: (Vec2, f32) = (Vec2::ZERO, f32::INFINITY);

/// A unit's body, before it is steered.
#[inline(always)]
pub(super) fn body_of(unit: &Unit, position: Vec2, layout: &HordeLayout) -> Body {
    let (group, squeeze) = (&layout.groups[unit.group.index()], unit.squeeze(&layout.tuning));
    Body {
        id: unit.id,
        group: unit.group,
        is_frozen: unit.role == AgentRole::Frozen,
        is_alone: false,
        is_in_the_open: false,
        radius: squeezed(group.radius, SQUEEZED_AMONG_UNITS, squeeze),
        stride: group.stride * layout.rules.speed_at(position),
        heading: NOWHERE.0,
        cost: NOWHERE.1,
        squeeze,
        urgency: unit.delay.urgency(),
        lane_width: layout.routes.as_ref().map_or(u8::MAX, |routes| routes.lane_width(position)),
    }
}

/// `fields` are those in force under spread steering. With none, units follow the flow field.
#[inline(never)]
pub(super) fn steer(
    bodies: &mut [Body],
    positions: &[Vec2],
    fields: &[Arc<TravelField>],
    layout: &HordeLayout,
) {
    let batches = positions.as_chunks().0.chunks(TravelField::BATCH);
    for (bodies, blocks) in bodies.chunks_mut(LANES * TravelField::BATCH).zip(batches) {
        // Neighbours are mostly of one group, so the first one's field is read for all of them.
        let group = bodies[0].group;
        let mut ways = [([Vec2::ZERO; LANES], [f32::NAN; LANES]); TravelField::BATCH];
        if let Some(field) = fields.get(group.index()) {
            field.sample_batch(blocks, |number, headings, costs| {
                ways[number] = (headings.to_array(), costs.to_array());
            });
        }
        let mut from_walls = [[0.0; LANES]; TravelField::BATCH];
        for (distances, positions) in from_walls.iter_mut().zip(blocks) {
            *distances = layout.wall_field.least_distances(Vec2x4::consecutive(positions));
        }
        let places = blocks.as_flattened().iter().zip(from_walls.as_flattened());
        for (own, (body, (&position, &from_wall))) in bodies.iter_mut().zip(places).enumerate() {
            let (headings, costs) = &ways[own / LANES];
            body.is_in_the_open = is_in_the_open(body.radius, from_wall);
            (body.heading, body.cost) = (headings[own % LANES], costs[own % LANES]);
            if body.is_frozen | (body.group != group) | !body.cost.is_finite() {
                (body.heading, body.cost) = way_of(body, position, fields, layout);
            }
        }
    }
}

#[inline(never)]
fn way_of(
    body: &Body,
    position: Vec2,
    fields: &[Arc<TravelField>],
    layout: &HordeLayout,
) -> (Vec2, f32) {
    let group = &layout.groups[body.group.index()];
    match fields.get(body.group.index()) {
        _ if body.is_frozen => NOWHERE,
        Some(field) => match field.sample(position) {
            (_, f32::INFINITY) => head_for_field(field, position, group.radius, layout),
            found => found,
        },
        None => group.flow.sample(position),
    }
}

#[cold]
fn head_for_field(
    field: &TravelField,
    position: Vec2,
    radius: f32,
    layout: &HordeLayout,
) -> (Vec2, f32) {
    let Some(node) = way_onto_field(field, position, radius, &layout.arena) else { return NOWHERE };
    match field.sample(node).1 {
        f32::INFINITY => NOWHERE,
        cost => ((node - position).normalize_or_zero(), cost + node.distance(position)),
    }
}
