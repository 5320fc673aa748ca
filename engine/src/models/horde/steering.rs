//! The first stage: which way each unit wants to go.

use std::sync::Arc;

use glam::Vec2;

use super::layout::Layout;
use super::routes::way_onto_field;
use super::state::Unit;
use crate::models::avoidance::{Body, SQUEEZED_AMONG_UNITS, squeezed};
use crate::models::routing::TravelField;
use crate::sim::Role;

const NOWHERE: (Vec2, f32) = (Vec2::ZERO, f32::INFINITY);

/// `fields` are those in force under spread steering. With none, it follows the flow field.
#[inline(always)]
pub(super) fn steer(
    unit: &Unit,
    position: Vec2,
    fields: &[Arc<TravelField>],
    layout: &Layout,
) -> Body {
    let (group, is_frozen) = (&layout.groups[unit.group.index()], unit.role == Role::Frozen);
    let (heading, cost) = match fields.get(unit.group.index()) {
        _ if is_frozen => NOWHERE,
        Some(field) => match field.sample(position) {
            (_, f32::INFINITY) => head_for_field(field, position, group.radius, layout),
            found => found,
        },
        None => group.flow.sample(position),
    };
    let squeeze = unit.squeeze(&layout.tuning);
    Body {
        id: unit.id,
        group: unit.group,
        is_frozen,
        is_alone: false,
        radius: squeezed(group.radius, SQUEEZED_AMONG_UNITS, squeeze),
        stride: group.stride * layout.rules.speed_at(position),
        heading,
        cost,
        squeeze,
        urgency: unit.delay.urgency(),
        lane_width: layout.routes.as_ref().map_or(u8::MAX, |routes| routes.lane_width(position)),
    }
}

#[cold]
fn head_for_field(
    field: &TravelField,
    position: Vec2,
    radius: f32,
    layout: &Layout,
) -> (Vec2, f32) {
    let Some(node) = way_onto_field(field, position, radius, &layout.arena) else { return NOWHERE };
    match field.sample(node).1 {
        f32::INFINITY => NOWHERE,
        cost => ((node - position).normalize_or_zero(), cost + node.distance(position)),
    }
}
