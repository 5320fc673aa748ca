//! The pairs of discs that started a substep within range of each other, kept four to a block.

use glam::Vec2;
use wide::f32x4;

use super::right_of_way::share_within_group;
use super::{Body, Tuning};
use crate::geometry::{LANES, Vec2x4, lanes};
use crate::maze::Steering;

/// Two discs that started the substep within range of each other.
#[derive(Clone, Copy)]
pub(crate) struct DiscPair {
    ends: [u32; 2],
    /// From where the first started to where the second did.
    pub offset: Vec2,
    /// The sum of their radii, or less while they [squeeze past](super::squeeze_past) each other.
    pub radii: f32,
    /// See [`Body::firmness`].
    pub firmness: f32,
    /// The first one's part in making room. Under shortest steering the second has the same: half,
    /// or all if the other cannot move. Under spread steering it has the rest.
    pub share: f32,
}

impl DiscPair {
    /// What fills up the last block. It fails every comparison, so no stage acts on it.
    const NONE: Self =
        Self { ends: [0; 2], offset: Vec2::NAN, radii: f32::NAN, firmness: 1.0, share: 0.5 };

    #[inline]
    pub fn ends(&self) -> [usize; 2] {
        [self.ends[0] as usize, self.ends[1] as usize]
    }

    /// The distance at which the two touch.
    #[inline]
    pub fn touching(&self) -> f32 {
        self.radii * self.firmness
    }
}

/// Four [`DiscPair`]s, field by field.
#[derive(Clone, Copy)]
pub(crate) struct PairBlock {
    ends: [[u32; 2]; LANES],
    pub offset: Vec2x4,
    pub radii: f32x4,
    pub firmness: f32x4,
    pub share: f32x4,
}

impl PairBlock {
    #[inline(always)]
    fn between(ends: [[u32; 2]; LANES], bodies: &[Body], positions: &[Vec2]) -> Self {
        let pairs =
            lanes(|lane| [&bodies[ends[lane][0] as usize], &bodies[ends[lane][1] as usize]]);
        Self {
            ends,
            offset: offsets(&ends, positions),
            radii: f32x4::from_array(lanes(|lane| pairs[lane][0].radius + pairs[lane][1].radius)),
            firmness: f32x4::ONE,
            share: f32x4::from_array(lanes(
                #[inline(always)]
                |lane| share_within_group(pairs[lane]),
            )),
        }
    }

    #[inline(always)]
    pub fn ends(&self, lane: usize) -> [usize; 2] {
        [self.ends[lane][0] as usize, self.ends[lane][1] as usize]
    }

    #[inline(always)]
    pub fn touching(&self) -> f32x4 {
        self.radii * self.firmness
    }

    /// From each first end to its second, when the discs are at these positions.
    #[inline(always)]
    pub fn offset_at(&self, positions: &[Vec2]) -> Vec2x4 {
        offsets(&self.ends, positions)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> DiscPair {
        DiscPair {
            ends: self.ends[lane],
            offset: self.offset.get(lane),
            radii: self.radii.as_array()[lane],
            firmness: self.firmness.as_array()[lane],
            share: self.share.as_array()[lane],
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, pair: DiscPair) {
        self.ends[lane] = pair.ends;
        self.offset.set(lane, pair.offset);
        self.radii.as_mut_array()[lane] = pair.radii;
        self.firmness.as_mut_array()[lane] = pair.firmness;
        self.share.as_mut_array()[lane] = pair.share;
    }
}

#[inline(always)]
fn offsets(ends: &[[u32; 2]; LANES], positions: &[Vec2]) -> Vec2x4 {
    let at = |end: usize| Vec2x4::new(lanes(|lane| positions[ends[lane][end] as usize]));
    at(1) - at(0)
}

#[derive(Clone)]
pub(crate) struct DiscLinks {
    pub blocks: Vec<PairBlock>,
    count: usize,
}

impl DiscLinks {
    pub const EMPTY: Self = Self { blocks: Vec::new(), count: 0 };

    pub(super) fn new(capacity: usize) -> Self {
        Self { blocks: Vec::with_capacity(capacity.div_ceil(LANES)), count: 0 }
    }

    /// Replaces the links with those between these ends.
    #[inline(never)]
    pub(super) fn join(
        &mut self,
        ends: &[[u32; 2]],
        bodies: &[Body],
        positions: &[Vec2],
        tuning: &Tuning,
    ) {
        let ((whole, rest), positions) = (ends.as_chunks(), &positions[..bodies.len()]);
        self.blocks.clear();
        self.blocks.extend(whole.iter().map(|&ends| PairBlock::between(ends, bodies, positions)));
        if !rest.is_empty() {
            let ends = lanes(|lane| rest[lane % rest.len()]);
            self.blocks.push(PairBlock::between(ends, bodies, positions));
        }
        self.truncate(ends.len());
        // Only under shortest steering do units run out of patience, and none has right of way.
        for block in self.blocks.iter_mut().filter(|_| tuning.steering == Steering::Shortest) {
            let pairs = lanes(|lane| block.ends(lane).map(|end| &bodies[end]));
            let share = |[a, b]: [&Body; 2]| if a.is_frozen | b.is_frozen { 1.0 } else { 0.5 };
            block.firmness =
                f32x4::from_array(lanes(|lane| pairs[lane][0].firmness(pairs[lane][1])));
            block.share = f32x4::from_array(lanes(|lane| share(pairs[lane])));
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = DiscPair> {
        (0..self.count).map(|index| self.get(index))
    }

    /// Keeps the links that `keeps` says to, as it leaves them.
    #[inline]
    pub fn retain(&mut self, mut keeps: impl FnMut(&mut DiscPair) -> bool) {
        let mut kept = 0;
        for index in 0..self.count {
            let mut pair = self.get(index);
            if keeps(&mut pair) {
                self.set(kept, pair);
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    fn truncate(&mut self, count: usize) {
        self.count = count;
        self.blocks.truncate(count.div_ceil(LANES));
        (count..count.next_multiple_of(LANES)).for_each(|index| self.set(index, DiscPair::NONE));
    }

    #[inline(always)]
    fn get(&self, index: usize) -> DiscPair {
        self.blocks[index / LANES].get(index % LANES)
    }

    #[inline(always)]
    fn set(&mut self, index: usize, pair: DiscPair) {
        self.blocks[index / LANES].set(index % LANES, pair);
    }
}
