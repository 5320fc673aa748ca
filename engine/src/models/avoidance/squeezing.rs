//! Lets agents on different legs of one way get past each other.
//!
//! Those on one leg give way in an order that has no circles. Between legs there is no such order,
//! and a dead end has no room to back off in. So the more both are held up, the less distance they
//! keep. They go only as far into each other as they must, and never faster than they walk.

use glam::Vec2;

use super::body::SAME_WAY;
use super::{Delay, DiscLinks, DiscPair, SortedDiscs, Tuning};
use crate::maze::Steering;
use crate::sim::Rules;

/// The shares of their speed that both must have lost to start squeezing, and to squeeze fully.
const AT_ODDS: [f32; 2] = [0.3, 0.7];
/// The same for two that go the same way. They are usually just in one queue.
const IN_LINE: [f32; 2] = [0.9, 0.98];

/// `delay_of` takes a disc's label.
pub(crate) fn squeeze_past(
    discs: &mut SortedDiscs,
    rules: &Rules,
    tuning: &Tuning,
    delay_of: impl Fn(usize) -> Delay,
) {
    let mut links = std::mem::replace(&mut discs.links, DiscLinks::EMPTY);
    let (bodies, labels) = (&discs.bodies, discs.labels());
    let squeeze = |link: &DiscPair| {
        let [first, second] = link.ends().map(|end| &bodies[end]);
        let is_apart = first.is_frozen | second.is_frozen | first.is_alone | second.is_alone;
        if !is_apart && first.group == second.group && tuning.steering == Steering::Shortest {
            // One that waits for another can be pinned in that one's way.
            let [ahead, behind] = link.ends().map(|end| (&bodies[end], discs.positions[end]));
            let [(ahead, from), (behind, to)] =
                if first.cost < second.cost { [ahead, behind] } else { [behind, ahead] };
            let is_in_the_way = (to - from).dot(ahead.heading) > 0.0;
            return if is_in_the_way { ahead.squeeze.min(behind.squeeze) } else { 0.0 };
        } else if is_apart || !rules.can_squeeze_past([first.group, second.group]) {
            return 0.0;
        }
        if tuning.steering == Steering::Shortest {
            return first.squeeze.max(second.squeeze);
        }
        let [least, most] =
            if first.heading.dot(second.heading) < SAME_WAY { AT_ODDS } else { IN_LINE };
        // One that waits at its goal loses nothing, and must let others by all the same.
        let loss = |end: usize| match bodies[end].heading {
            Vec2::ZERO => 1.0,
            _ => delay_of(labels[end] as usize).loss(),
        };
        let [first, second] = link.ends().map(loss);
        ((first.min(second) - least) / (most - least)).clamp(0.0, 1.0)
    };
    links.retain(|link| {
        let squeeze = squeeze(link);
        link.radii *= 1.0 - squeeze;
        squeeze < 1.0
    });
    discs.links = links;
}
