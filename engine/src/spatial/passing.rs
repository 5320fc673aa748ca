//! Steering round those who are in the way and are not going the same way.

use super::{FixedSum, SortedDiscs, Tuning};

/// Headings that agree less than this, as a cosine, are opposed.
const OPPOSED: f32 = -0.2;

/// Finds each unit's heading after swerving, and who is most in the way.
///
/// Opposing units both keep to their right, as mirror images would otherwise pick the same side
/// for ever. One that stands still is passed on whichever side is nearer.
pub(crate) fn swerve(discs: &mut SortedDiscs, tuning: &Tuning) {
    if !tuning.is_mixed {
        return;
    }
    let SortedDiscs { links, bodies, positions, intents, sums, nearest, .. } = discs;
    for link in links.iter() {
        let [first, second] = link.ends();
        let is_opposed = !bodies[first].goes_with(&bodies[second])
            && bodies[first].heading.dot(bodies[second].heading) < OPPOSED;
        for [own, other] in [[first, second], [second, first]] {
            if !(is_opposed || bodies[other].is_frozen) {
                continue;
            }
            let (offset, heading) = (positions[other] - positions[own], bodies[own].heading);
            let (ahead, right) = (offset.dot(heading), heading.perp());
            let aside = offset.dot(right);
            if ahead > 0.0 && aside.abs() < link.touching() {
                // Once the other is well over to the right, it is too late to cross in front of it.
                let too_late = if is_opposed { link.touching() / 2.0 } else { 0.0 };
                sums[own] += FixedSum::of(if aside > too_late { -right } else { right });
                nearest[own].offer_if(true, ahead, bodies[other].id);
            }
        }
    }
    for ((intent, sideways), nearest) in intents.iter_mut().zip(sums).zip(nearest) {
        if let Some((_, obstacle)) = nearest.take_within(f32::INFINITY) {
            let turn = sideways.take().clamp_length_max(1.0) * tuning.passing;
            (intent.heading, intent.obstacle) =
                ((intent.heading + turn).normalize(), Some(obstacle));
        }
    }
}
