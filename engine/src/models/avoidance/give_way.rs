//! Spread steering's back-pressure: who goes first, and a step aside for whoever is held back.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec4};

use super::back_pressure::throttle;
use super::passing::{OPPOSED, WORTH_OVERTAKING, swerve};
use super::{Body, Company, DiscPair, SortedDiscs, Tuning, Urgency, positive_part};
use crate::fields::Arena;
use crate::geometry::cell_at;
use crate::maze::Steering;

/// Finds each unit's heading, and the share of its normal speed that the others leave it.
pub(crate) fn avoid_others(discs: &mut SortedDiscs, tuning: &Tuning, arena: &Arena) {
    swerve(discs, tuning, arena);
    match tuning.steering {
        Steering::Spread => give_way(discs, tuning, arena),
        Steering::Shortest => throttle(discs, tuning),
    }
}

/// The cosines and sines of the fan: 30° and 60°, to the right and to the left.
const FAN_COS: Vec4 = Vec4::new(0.866_025_4, 0.866_025_4, 0.5, 0.5);
const FAN_SIN: Vec4 = Vec4::new(0.5, -0.5, 0.866_025_4, -0.866_025_4);

/// A unit brushes past those that are farther to one side than this share of their radii: on its
/// own heading, and on one of the fan. The second is stricter, or units would shuffle in a press.
const LANE_AHEAD: f32 = 0.7;
const LANE_ASIDE: f32 = 0.84;
/// Nearer than this share of their radii, it waits for one who goes first on any side of it.
const SQUEEZING_IN: f32 = 0.92;
/// A step aside must gain at least this share of the unit's normal speed.
const WORTH_A_STEP_ASIDE: f32 = 0.02;
/// It must also leave this many cells to any wall.
const ROOM_FROM_WALL: f32 = 0.25;
/// By urgency, the part of an overlap that the unit with right of way undoes.
const LEADING_SHARE: [f32; 3] = [0.375, 0.25, 0.0];

/// Finds who has right of way in each pair, and each unit's heading and share of its normal speed.
///
/// A unit slows down only for those who go before it. If it must, it tries a fan of headings, and
/// takes the one that gets it on fastest.
fn give_way(discs: &mut SortedDiscs, tuning: &Tuning, arena: &Arena) {
    if tuning.is_mixed {
        look_around(discs, first_share);
    } else {
        look_around(discs, |_, pair, _| share_within_group(pair));
    }
    choose_headings(discs, tuning, arena);
}

/// Finds the gap to the nearest unit along each heading.
#[inline(always)]
fn look_around(discs: &mut SortedDiscs, first_share: impl Fn(&DiscPair, [&Body; 2], Vec2) -> f32) {
    let (bodies, count) = (&discs.bodies[..], discs.bodies.len());
    let (positions, intents) = (&discs.positions[..count], &discs.intents[..count]);
    let (nearest, side_gaps) = (&mut discs.nearest[..count], &mut discs.side_gaps[..count]);
    for link in &mut discs.links {
        let [first, second] = link.ends();
        let offset = positions[second] - positions[first];
        link.share = first_share(link, [&bodies[first], &bodies[second]], offset);
        let gap = positive_part(offset.length() - link.radii);
        // The other is in a heading's lane if it is at least the root of this along it.
        let side_lane = link.radii * LANE_ASIDE;
        let least_along = positive_part(offset.length_squared() - side_lane * side_lane);
        for (own, offset) in [(first, offset), (second, -offset)] {
            let heading = intents[own].heading;
            let along = FAN_COS * offset.dot(heading) + FAN_SIN * heading.perp_dot(offset);
            let gaps = Vec4::select(
                (along * along.abs()).cmpgt(Vec4::splat(least_along)),
                Vec4::splat(gap),
                Vec4::MAX,
            );
            side_gaps[own] = side_gaps[own].min(gaps);
        }
        let behind = select_unpredictable(link.share < 0.5, second, first);
        let ahead = first + second - behind;
        let is_in_lane = |own: usize, other: usize| {
            let (offset, heading) = (positions[other] - positions[own], intents[own].heading);
            (offset.dot(heading) > 0.0) & (offset.perp_dot(heading).abs() < link.radii * LANE_AHEAD)
        };
        let is_squeezing_in = offset.length() < link.radii * SQUEEZING_IN;
        nearest[behind].offer_if(
            is_in_lane(behind, ahead) | is_squeezing_in,
            gap,
            bodies[ahead].id,
        );
        if link.share == 0.5 {
            nearest[second].offer_if(is_in_lane(second, first), gap, bodies[first].id);
        }
    }
}

/// Whether a unit steps aside cannot be predicted, so this looks the choice up and does not branch.
fn choose_headings(discs: &mut SortedDiscs, tuning: &Tuning, arena: &Arena) {
    const STRAIGHT_ON: usize = 4;
    let mut turns = [Vec2::X; 5];
    (0..4).for_each(|side| turns[side] = Vec2::new(FAN_COS[side], FAN_SIN[side]));
    let SortedDiscs { bodies, positions, intents, nearest, side_gaps, sheets, .. } = discs;
    let sheets = sheets.iter().copied().chain(std::iter::repeat(Vec2::ZERO));
    let places = bodies.iter().zip(positions.iter().zip(sheets).map(|(&at, sheet)| at + sheet));
    for (((intent, nearest), gaps), (body, position)) in
        intents.iter_mut().zip(nearest).zip(side_gaps).zip(places)
    {
        let (gaps, (gap, leader)) =
            (std::mem::replace(gaps, Vec4::MAX), nearest.take_or(tuning.headway));
        intent.leader = leader;
        intent.company =
            Company { is_near: gaps.cmplt(Vec4::MAX).any(), holds_it_back: leader.is_some() };
        if tuning.headway == 0.0 {
            continue;
        }
        let sideways = gaps.min(Vec4::splat(tuning.headway)) / tuning.headway;
        let throttles = [sideways.x, sideways.y, sideways.z, sideways.w, gap / tuning.headway];
        let gains = sideways * FAN_COS;
        let is_best = gains.cmpeq(Vec4::splat(gains.max_element()));
        let is_worth_it = gains.cmpgt(Vec4::splat(throttles[STRAIGHT_ON] + WORTH_A_STEP_ASIDE));
        // Of two that are as good, the one to the right is tried first.
        let mut choices = (is_best & is_worth_it).bitmask() | 1 << STRAIGHT_ON;
        loop {
            let choice = (choices.trailing_zeros() as usize).min(STRAIGHT_ON);
            let heading = turns[choice].rotate(intent.heading);
            let beyond = position + heading * (body.radius + ROOM_FROM_WALL);
            if arena.is_open(cell_at(beyond)) || choice == STRAIGHT_ON {
                (intent.heading, intent.throttle) = (heading, throttles[choice]);
                break;
            }
            choices &= choices - 1;
        }
    }
}

/// A choice between two numbers would compile to a branch, and this does not.
#[inline(always)]
fn share_if(goes_first: bool, share: f32) -> f32 {
    (f32::from(u8::from(!goes_first)) - share).abs()
}

/// This order has no circles, so the unit nearest an exit gets there whatever the others do.
#[inline(always)]
fn share_within_group([first, second]: [&Body; 2]) -> f32 {
    let rank = |body: &Body| u64::from(body.cost.to_bits()) << 32 | u64::from(body.id.0);
    let goes_first = rank(first) < rank(second);
    share_if(
        goes_first,
        LEADING_SHARE[select_unpredictable(goes_first, first.urgency, second.urgency) as usize],
    )
}

/// The first unit's part in undoing an overlap with the second. Whoever has the lesser part has
/// right of way.
#[inline(always)]
fn first_share(link: &DiscPair, [first, second]: [&Body; 2], offset: Vec2) -> f32 {
    let urgency = first.urgency.max(second.urgency);
    let has_room = |body: &Body| f32::from(body.lane_width) >= 2.0 * link.radii;
    if first.is_frozen | second.is_frozen {
        share_if(first.is_frozen, 0.0)
    } else if first.goes_with(second) {
        share_within_group([first, second])
    } else if first.heading.dot(second.heading) >= OPPOSED {
        let lead_of_second = offset.dot(first.heading + second.heading);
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
