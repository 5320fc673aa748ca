//! Spread steering's back-pressure: who goes first, and a step aside for whoever is held back.

use glam::Vec2;
use wide::f32x4;

use super::back_pressure::throttle;
use super::passing::swerve;
use super::right_of_way::first_share;
use super::{Body, Company, DiscIntents, PairBlock, SortedDiscs, Tuning, positive_parts};
use crate::fields::Arena;
use crate::geometry::{LANES, Vec2x4, cell_at, lanes};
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
const FAN_COS: [f32; 4] = [0.866_025_4, 0.866_025_4, 0.5, 0.5];
const FAN_SIN: [f32; 4] = [0.5, -0.5, 0.866_025_4, -0.866_025_4];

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

/// Finds who has right of way in each pair, and each unit's heading and share of its normal speed.
///
/// A unit slows down only for those who go before it. If it must, it tries a fan of headings, and
/// takes the one that gets it on fastest.
fn give_way(discs: &mut SortedDiscs, tuning: &Tuning, arena: &Arena) {
    if tuning.is_mixed {
        settle_right_of_way(discs);
    }
    look_around(discs);
    choose_headings(discs, tuning, arena);
}

/// Links start out with the shares that hold within a group.
fn settle_right_of_way(discs: &mut SortedDiscs) {
    let bodies = &discs.bodies[..];
    for block in &mut discs.links.blocks {
        for lane in 0..LANES {
            let [first, second] = block.ends(lane);
            let share = first_share(&block.get(lane), [&bodies[first], &bodies[second]]);
            block.share.as_mut_array()[lane] = share;
        }
    }
}

/// Finds the gap to the nearest unit along each heading.
#[inline(never)]
fn look_around(discs: &mut SortedDiscs) {
    let (bodies, count) = (&discs.bodies[..], discs.bodies.len());
    let headings = &discs.intents.headings[..count];
    let (nearest, side_gaps) = (&mut discs.nearest[..count], &mut discs.side_gaps[..count]);
    for block in &discs.links.blocks {
        let ends = lanes(|lane| block.ends(lane));
        let heading = |end: usize| Vec2x4::new(lanes(|lane| headings[ends[lane][end]]));
        let distance = block.offset.length_squared().sqrt();
        let gap = positive_parts(distance - block.radii);
        let (first_sides, first_sees) = look(block, block.offset, heading(0), gap);
        let (second_sides, second_sees) = look(block, -block.offset, heading(1), gap);

        // Of two with equal shares, the first is behind and the second minds only its lane.
        let is_squeezing_in = distance.simd_lt(block.radii * SQUEEZING_IN);
        let first_waits = (first_sees | is_squeezing_in) & block.share.simd_ge(0.5);
        let second_waits =
            (second_sees & block.share.simd_le(0.5)) | (is_squeezing_in & block.share.simd_lt(0.5));
        let (first_gaps, second_gaps) = (gap | !first_waits, gap | !second_waits);
        lanes(
            #[inline(always)]
            |lane| {
                let [first, second] = ends[lane];
                side_gaps[first] = side_gaps[first].fast_min(first_sides[lane]);
                side_gaps[second] = side_gaps[second].fast_min(second_sides[lane]);
                nearest[first].offer(first_gaps.as_array()[lane], bodies[second].id);
                nearest[second].offer(second_gaps.as_array()[lane], bodies[first].id);
            },
        );
    }
}

/// What one end of each pair sees of the other: the gap along each heading of its fan, and whether
/// the other is in its own lane.
#[inline(always)]
fn look(block: &PairBlock, offset: Vec2x4, heading: Vec2x4, gap: f32x4) -> ([f32x4; LANES], f32x4) {
    // The other is in a heading's lane if it is at least the root of this along it.
    let side_lane = block.radii * LANE_ASIDE;
    let least_along = positive_parts(block.offset.length_squared() - side_lane * side_lane);
    let (ahead, aside) = (offset.dot(heading), heading.perp_dot(offset));
    let gaps = f32x4::transpose(lanes(|side| {
        let along = ahead * FAN_COS[side] + aside * FAN_SIN[side];
        (along * along.abs()).simd_gt(least_along).select(gap, f32x4::MAX)
    }));
    (gaps, ahead.simd_gt(0.0) & aside.abs().simd_lt(block.radii * LANE_AHEAD))
}

/// Gives each unit the heading that gets it on fastest, of those that leave it room from the walls.
#[inline(never)]
fn choose_headings(discs: &mut SortedDiscs, tuning: &Tuning, arena: &Arena) {
    let SortedDiscs { bodies, positions, intents, nearest, side_gaps, sheets, .. } = discs;
    let DiscIntents { headings, throttles, leaders, companies, .. } = intents;
    let (headway, count) = (tuning.headway, positions.len() / LANES);
    let (nearest, side_gaps) = (blocks(nearest, count), blocks(side_gaps, count));
    let (headings, throttles) = (blocks(headings, count), blocks(throttles, count));
    let (leaders, companies) = (blocks(leaders, count), blocks(companies, count));
    for (number, bodies) in (0..count).zip(bodies.chunks(LANES)) {
        let gaps = f32x4::transpose(std::mem::replace(&mut side_gaps[number], [f32x4::MAX; LANES]));
        let least = gaps[0].fast_min(gaps[1]).fast_min(gaps[2].fast_min(gaps[3]));
        let is_near = least.simd_lt(f32x4::MAX).to_bitmask();
        let gap_ahead = f32x4::from_array(lanes(|lane| {
            let (gap, leader) = nearest[number][lane].take_or(headway);
            leaders[number][lane] = leader;
            companies[number][lane] =
                Company { is_near: is_near >> lane & 1 == 1, holds_it_back: leader.is_some() };
            gap
        }));
        if headway == 0.0 {
            continue;
        }
        let mut fan = Fan::new(
            lanes(|side| gaps[side].fast_min(headway.into()) / headway),
            gap_ahead / headway,
        );
        loop {
            let (turn, throttle) = fan.first_choice();
            let heading = turn.rotate(Vec2x4::consecutive(&headings[number])).to_array();
            let lacks_room = |(lane, body): (usize, &Body)| {
                let own = number * LANES + lane;
                let position = positions[own] + sheets.get(own).copied().unwrap_or_default();
                let beyond = position + heading[lane] * (body.radius + ROOM_FROM_WALL);
                !arena.is_open(cell_at(beyond)) && fan.drop_first_choice(lane)
            };
            if bodies.iter().all(|body| body.is_in_the_open)
                || !bodies.iter().enumerate().any(lacks_room)
            {
                (headings[number], throttles[number]) = (heading, throttle.to_array());
                break;
            }
        }
    }
}

#[inline(always)]
fn blocks<T>(list: &mut [T], count: usize) -> &mut [[T; LANES]] {
    &mut list.as_chunks_mut().0[..count]
}

/// The headings that four units could take.
struct Fan {
    /// The share of its normal speed that each would have on each side, and straight on.
    sideways: [f32x4; 4],
    straight_on: f32x4,
    /// For each side, a mask of the units for which none is better and a step is worth it.
    is_choice: [f32x4; 4],
}

impl Fan {
    #[inline(always)]
    fn new(sideways: [f32x4; 4], straight_on: f32x4) -> Self {
        let gains = lanes(|side| sideways[side] * FAN_COS[side]);
        let best = gains[0].fast_max(gains[1]).fast_max(gains[2].fast_max(gains[3]));
        let is_worth_it = best.simd_gt(straight_on + WORTH_A_STEP_ASIDE);
        Self {
            sideways,
            straight_on,
            is_choice: lanes(|side| gains[side].simd_eq(best) & is_worth_it),
        }
    }

    /// Each unit's turn and its share of its normal speed. Of two that are as good, the one to the
    /// right comes first.
    #[inline(always)]
    fn first_choice(&self) -> (Vec2x4, f32x4) {
        let (mut turn, mut throttle) = (Vec2x4::splat(Vec2::X), self.straight_on);
        for (side, is_choice) in self.is_choice.into_iter().enumerate().rev() {
            turn.x = is_choice.select(FAN_COS[side].into(), turn.x);
            turn.y = is_choice.select(FAN_SIN[side].into(), turn.y);
            throttle = is_choice.select(self.sideways[side], throttle);
        }
        (turn, throttle)
    }

    /// Rules out one unit's first choice, unless that is straight on.
    fn drop_first_choice(&mut self, lane: usize) -> bool {
        let mut masks = self.is_choice.iter_mut().map(|mask| &mut mask.as_mut_array()[lane]);
        masks.any(|mask| std::mem::take(mask).to_bits() != 0)
    }
}
