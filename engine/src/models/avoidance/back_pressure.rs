//! Slowing down, to a full stop if need be, for the unit ahead.

use std::hint::select_unpredictable;

use super::{DiscIntents, SortedDiscs, Tuning, positive_part};

/// A unit brushes past those it would overlap by less than the rest of this share of their radii.
const LANE: f32 = 0.8;

/// Finds the share of its normal speed that the gap ahead allows each unit, and who limits it.
///
/// Within a group a unit yields only to those nearer the exit. That order has no circles, so some
/// unit in a doorway always moves and no arch can form.
pub(crate) fn throttle(discs: &mut SortedDiscs, tuning: &Tuning) {
    let (bodies, count) = (&discs.bodies[..], discs.bodies.len());
    let DiscIntents { headings, throttles, leaders, .. } = &mut discs.intents;
    let (positions, headings) = (&discs.positions[..count], &headings[..count]);
    let nearest = &mut discs.nearest[..count];
    for link in discs.links.iter() {
        let mut look = |own: usize, other: usize, goes_first: bool| {
            let (offset, heading) = (positions[other] - positions[own], headings[own]);
            let is_in_lane = (offset.dot(heading) > 0.0)
                & (offset.perp_dot(heading).abs() < link.touching() * LANE);
            let gap = positive_part(offset.length() - link.touching());
            nearest[own].offer_if(is_in_lane & goes_first, gap, bodies[other].id);
        };
        let [first, second] = link.ends();
        if bodies[first].goes_with(&bodies[second]) {
            let is_first_ahead = bodies[first].cost < bodies[second].cost;
            let behind = select_unpredictable(is_first_ahead, second, first);
            let ahead = first + second - behind;
            look(behind, ahead, bodies[ahead].cost < bodies[behind].cost);
        } else {
            // Of another group, one that it would catch up with or that has crossed in front of it.
            for [own, other] in [[first, second], [second, first]] {
                let offset = positions[other] - positions[own];
                look(own, other, offset.dot(bodies[other].heading) > 0.0);
            }
        }
    }
    for (own, nearest) in nearest.iter_mut().enumerate() {
        if let Some((gap, leader)) = nearest.take_within(tuning.headway) {
            (throttles[own], leaders[own]) = (gap / tuning.headway, Some(leader));
        }
    }
}
