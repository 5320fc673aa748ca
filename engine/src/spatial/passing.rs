//! Steering round those who are in the way and are not going the same way.

use glam::Vec2;

use super::{FixedSum, Throng, Tuning};
use crate::sim::AgentId;

/// Headings that agree less than this, as a cosine, are opposed.
const OPPOSED: f32 = -0.2;

/// The heading after swerving, and who is most in the way.
///
/// Opposing units both keep to their right, as mirror images would otherwise pick the same side
/// for ever. One that stands still is passed on whichever side is nearer.
#[inline]
pub(crate) fn swerve(
    throng: &Throng,
    own: usize,
    neighbours: &[u32],
    tuning: &Tuning,
) -> (Vec2, Option<AgentId>) {
    let body = &throng.bodies[own];
    if !tuning.is_mixed {
        return (body.heading, None);
    }
    let right = body.heading.perp();
    let mut sideways = FixedSum::default();
    let mut nearest: Option<(f32, AgentId)> = None;
    for (other, offset) in throng.around(own, neighbours) {
        let is_opposed = !other.goes_with(body) && other.heading.dot(body.heading) < OPPOSED;
        if !(is_opposed || other.is_frozen) {
            continue;
        }
        let (ahead, aside, touching) =
            (offset.dot(body.heading), offset.dot(right), body.touching(other));
        if ahead > 0.0 && aside.abs() < touching {
            // Once the other is well over to the right, it is too late to cross in front of it.
            let too_late = if is_opposed { touching / 2.0 } else { 0.0 };
            sideways.add(if aside > too_late { -right } else { right });
            nearest = Some(
                nearest.filter(|&known| known < (ahead, other.id)).unwrap_or((ahead, other.id)),
            );
        }
    }
    let Some((_, obstacle)) = nearest else { return (body.heading, None) };
    let turn = sideways.total().clamp_length_max(1.0) * tuning.passing;
    ((body.heading + turn).normalize(), Some(obstacle))
}
