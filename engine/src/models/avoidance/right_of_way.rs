//! Under spread steering: which of two units goes first, as each one's part in undoing an overlap.

use super::passing::{OPPOSED, WORTH_OVERTAKING};
use super::{Body, DiscPair, Urgency};

/// By urgency, the part of an overlap that the unit with right of way undoes.
const LEADING_SHARE: [f32; 3] = [0.375, 0.25, 0.0];
/// By the urgency of each of two units, the first one's part if it goes second and if it goes first.
const SHARES_IN_A_GROUP: [[[f32; 2]; 3]; 3] = {
    const fn row(own: f32) -> [[f32; 2]; 3] {
        let [calm, held_up, stuck] = LEADING_SHARE;
        [[1.0 - calm, own], [1.0 - held_up, own], [1.0 - stuck, own]]
    }
    [row(LEADING_SHARE[0]), row(LEADING_SHARE[1]), row(LEADING_SHARE[2])]
};

/// A choice between two numbers would compile to a branch, and this does not.
#[inline(always)]
fn share_if(goes_first: bool, share: f32) -> f32 {
    (f32::from(u8::from(!goes_first)) - share).abs()
}

/// This order has no circles, so the unit nearest an exit gets there whatever the others do.
#[inline(always)]
pub(super) fn share_within_group([first, second]: [&Body; 2]) -> f32 {
    let rank = |body: &Body| u64::from(body.cost.to_bits()) << 32 | u64::from(body.id.0);
    let order = usize::from(rank(first) < rank(second));
    SHARES_IN_A_GROUP[first.urgency as usize][second.urgency as usize][order]
}

/// The first unit's part in undoing an overlap with the second. Whoever has the lesser part has
/// right of way.
#[inline(always)]
pub(super) fn first_share(link: &DiscPair, [first, second]: [&Body; 2]) -> f32 {
    let urgency = first.urgency.max(second.urgency);
    let has_room = |body: &Body| f32::from(body.lane_width) >= 2.0 * link.radii;
    if first.is_frozen | second.is_frozen {
        share_if(first.is_frozen, 0.0)
    } else if first.goes_with(second) {
        share_within_group([first, second])
    } else if first.heading.dot(second.heading) >= OPPOSED {
        let lead_of_second = link.offset.dot(first.heading + second.heading);
        let goes_first = (lead_of_second, first.id) < (0.0, second.id);
        let [ahead, behind] = if goes_first { [first, second] } else { [second, first] };
        // A faster one must not push a slower one along.
        let is_caught_up =
            ahead.stride < behind.stride * WORTH_OVERTAKING && ahead.cost.is_finite();
        share_if(goes_first, if is_caught_up { 0.0 } else { LEADING_SHARE[ahead.urgency as usize] })
    } else if urgency != Urgency::Calm && (has_room(first) || has_room(second)) {
        // One in a lane too narrow for both cannot make way.
        let rank = |body: &Body| (has_room(body), body.group, body.id);
        share_if(rank(first) < rank(second), 0.0)
    } else {
        0.5
    }
}
