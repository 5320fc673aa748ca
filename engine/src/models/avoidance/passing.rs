//! Steering round those who are in the way and are not going the same way.

use super::{Body, FixedSum, SortedDiscs, Tuning};
use crate::fields::Arena;
use crate::geometry::cell_at;
use crate::maze::Steering;

/// Headings that agree less than this, as a cosine, are opposed.
pub(super) const OPPOSED: f32 = -0.2;
/// A unit overtakes one that has less than this share of its speed.
pub(super) const WORTH_OVERTAKING: f32 = 0.95;

/// Finds each unit's heading after swerving, and who is most in the way.
///
/// Opposing units both keep to their right, as mirror images would otherwise pick the same side
/// for ever. One that stands still is passed on whichever side is nearer. Under spread steering so
/// is a slower one, and in either case not on the side of a wall.
pub(crate) fn swerve(discs: &mut SortedDiscs, tuning: &Tuning, arena: &Arena) {
    if !tuning.is_mixed {
        return;
    }
    let spreads = tuning.steering == Steering::Spread;
    let SortedDiscs { links, bodies, positions, intents, sums, nearest, sheets, .. } = discs;
    for link in links.iter() {
        let [first, second] = link.ends();
        let is_opposed = !bodies[first].goes_with(&bodies[second])
            && bodies[first].heading.dot(bodies[second].heading) < OPPOSED;
        for [own, other] in [[first, second], [second, first]] {
            if !(is_opposed
                || bodies[other].is_frozen
                || spreads && overtakes(&bodies[own], &bodies[other]))
            {
                continue;
            }
            let (offset, heading) = (positions[other] - positions[own], bodies[own].heading);
            let (ahead, right) = (offset.dot(heading), heading.perp());
            let aside = offset.dot(right);
            if ahead > 0.0 && aside.abs() < link.touching() {
                // Once the other is well over to the right, it is too late to cross in front of it.
                let too_late = if is_opposed { link.touching() / 2.0 } else { 0.0 };
                let mut side = if aside > too_late { -right } else { right };
                let has_room = |side| {
                    let there = positions[other] + sheets.get(other).copied().unwrap_or_default();
                    arena.is_open(cell_at(there + side * (link.radii + bodies[own].radius)))
                };
                if spreads && !is_opposed && !has_room(side) && has_room(-side) {
                    side = -side;
                }
                sums[own] += FixedSum::of(side);
                nearest[own].offer(ahead, bodies[other].id);
            }
        }
    }
    for (own, (sideways, nearest)) in sums.iter_mut().zip(nearest).enumerate() {
        if let Some((_, obstacle)) = nearest.take_within(f32::INFINITY) {
            let turn = sideways.take().clamp_length_max(1.0) * tuning.passing;
            intents.headings[own] = (intents.headings[own] + turn).normalize();
            intents.obstacles[own] = Some(obstacle);
        }
    }
}

/// Whether one unit would catch up with another of a different group that goes its way, or nowhere.
#[inline]
fn overtakes(own: &Body, other: &Body) -> bool {
    let is_slower =
        other.stride < own.stride * WORTH_OVERTAKING && own.heading.dot(other.heading) > 0.5;
    !own.goes_with(other) && (is_slower || other.cost == f32::INFINITY)
}
