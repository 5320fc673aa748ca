//! Slowing down, to a full stop if need be, for the unit ahead.

use glam::Vec2;

use super::{Throng, Tuning};
use crate::sim::AgentId;

/// A unit brushes past those it would overlap by less than the rest of this share of their radii.
const LANE: f32 = 0.8;

/// The share of its free speed that the gap ahead allows, and who limits it.
///
/// Within a group a unit yields only to those nearer the exit. That order has no circles, so some
/// unit in a doorway always moves and no arch can form.
#[inline]
pub(crate) fn throttle(
    throng: &Throng,
    own: usize,
    heading: Vec2,
    neighbours: &[u32],
    tuning: &Tuning,
) -> (f32, Option<AgentId>) {
    let body = &throng.bodies[own];
    // The gap's bits above the id, so that one comparison finds the least and breaks its ties.
    let mut nearest = u64::MAX;
    for (other, offset) in throng.around(own, neighbours) {
        let touching = body.touching(other);
        let is_in_lane =
            (offset.dot(heading) > 0.0) & (offset.perp_dot(heading).abs() < touching * LANE);
        let goes_first = if other.goes_with(body) {
            other.cost < body.cost
        } else {
            // Of another group, one that it would catch up with or that has crossed in front of it.
            other.heading != Vec2::ZERO && offset.dot(other.heading) > 0.0
        };
        let gap = (offset.length() - touching).max(0.0);
        let key = u64::from(gap.to_bits()) << 32 | u64::from(other.id.0);
        nearest = nearest.min(if is_in_lane & goes_first { key } else { u64::MAX });
    }
    let gap = f32::from_bits((nearest >> 32) as u32);
    if gap < tuning.headway {
        (gap / tuning.headway, Some(AgentId(nearest as u32)))
    } else {
        (1.0, None)
    }
}
