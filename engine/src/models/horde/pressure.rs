//! How crowded each unit is, and the push from more crowded places to less.

use wide::f32x4;

use crate::geometry::{LANES, Vec2x4, lanes};
use crate::models::avoidance::{
    CROWDING_RANGE, FixedSum, PairBlock, SortedDiscs, Tuning, positive_parts,
};

/// What six touching neighbours add up to, which is as many as fit.
const PACKED: f32 = 6.0 * (1.0 - 1.0 / (CROWDING_RANGE * CROWDING_RANGE));

/// 1 for a neighbour at the same point, falling to 0 at the crowding range.
#[inline(always)]
fn closeness(block: &PairBlock, offset: Vec2x4) -> f32x4 {
    let range = block.touching() * CROWDING_RANGE;
    // Two points give NaN here, which counts as 0.
    positive_parts(1.0 - offset.length_squared() / (range * range))
}

/// The pressure on each disc, in whole blocks of four. It is 0 for a unit on its own, 1 for one that
/// is hemmed in on all sides, and more under compression.
#[derive(Clone)]
pub(super) struct Pressures {
    pub values: Vec<f32>,
    /// In fixed point, so that the order of the terms cannot change them.
    sums: Vec<i64>,
}

impl Pressures {
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.next_multiple_of(LANES);
        Self { values: Vec::with_capacity(capacity), sums: Vec::with_capacity(capacity) }
    }

    #[inline(never)]
    pub fn measure(&mut self, discs: &SortedDiscs) {
        self.sums.clear();
        self.sums.resize(discs.positions.len(), 0);
        let sums = &mut self.sums[..];
        for block in &discs.links.blocks {
            let terms = FixedSum::in_parts(closeness(block, block.offset));
            for (lane, term) in terms.into_iter().enumerate() {
                let [first, second] = block.ends(lane);
                sums[first] += i64::from(term);
                sums[second] += i64::from(term);
            }
        }
        self.values.resize(sums.len(), 0.0);
        for (values, sums) in
            self.values.as_chunks_mut().0.iter_mut().zip(sums.as_chunks::<LANES>().0)
        {
            let totals = f32x4::from_array(lanes(|lane| sums[lane] as f32)) * FixedSum::PART;
            *values = (totals / PACKED).to_array();
        }
    }
}

/// Sends each unit that is under too much pressure to the side on which it has most room.
#[inline(never)]
pub(super) fn pressure_push(discs: &mut SortedDiscs, pressures: &[f32], tuning: &Tuning) {
    let Tuning { pressure_threshold, pressure_push, max_substep, .. } = *tuning;
    discs.push(
        |block, _| {
            let at = |end: usize| f32x4::from_array(lanes(|lane| pressures[block.ends(lane)[end]]));
            ((), at(0).fast_max(at(1)).simd_gt(pressure_threshold).any())
        },
        |block, (), positions, _| {
            let offset = block.offset_at(positions);
            let terms = FixedSum::of_four(-offset * closeness(block, offset));
            lanes(|lane| [terms[lane]; 2])
        },
        |total, number| {
            let pressure = f32x4::from_array(pressures.as_chunks::<LANES>().0[number]);
            let excess = positive_parts(pressure - pressure_threshold);
            (total * (excess * pressure_push)).clamp_length_max(max_substep)
        },
    );
}
