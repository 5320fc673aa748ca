//! The discs of one substep. Stages go through its pairs, so each is worked out once for both.

use glam::Vec2;
use wide::f32x4;

use super::nearest::Nearest;
use super::pairs::PairFinder;
use super::{Body, DiscIntents, DiscLinks, FixedSum, PairBlock, Tuning};
use crate::geometry::{LANES, SpatialHash, Vec2x4};

/// Room for this many links a disc is set aside, which a crowd of one size does not exceed.
pub(super) const USUAL_MOST: usize = 8;
/// This many blocks of links fit in the nearest cache.
const BATCH: usize = 128;

/// The lists have an entry a disc, sorted so that neighbours on the map are neighbours in memory.
/// All but `bodies` and `sheets` are filled up to whole blocks of four.
#[derive(Clone)]
pub(crate) struct SortedDiscs {
    hash: SpatialHash,
    pairs: PairFinder,
    pub links: DiscLinks,
    pub bodies: Vec<Body>,
    pub intents: DiscIntents,
    pub positions: Vec<Vec2>,
    /// What takes each position to the sheet of its storey. It is empty on one storey.
    pub sheets: Vec<Vec2>,
    /// What the latest push added to each position.
    pub shifts: Vec<Vec2>,
    /// What a stage gathers from the pairs. It leaves them blank for the next.
    pub sums: Vec<FixedSum>,
    pub(super) nearest: Vec<Nearest>,
    /// The gap to the nearest disc along each heading of a fan.
    pub(super) side_gaps: Vec<f32x4>,
    /// The indices of the discs that no push moves.
    frozen: Vec<usize>,
}

impl SortedDiscs {
    pub fn new(range: f32, capacity: usize) -> Self {
        let capacity = capacity.next_multiple_of(LANES);
        Self {
            hash: SpatialHash::new(range, capacity),
            pairs: PairFinder::new(capacity, capacity * USUAL_MOST),
            links: DiscLinks::new(capacity * USUAL_MOST),
            bodies: Vec::with_capacity(capacity),
            intents: DiscIntents::new(capacity),
            positions: Vec::with_capacity(capacity),
            sheets: Vec::new(),
            shifts: Vec::with_capacity(capacity),
            sums: Vec::with_capacity(capacity),
            nearest: Vec::with_capacity(capacity),
            side_gaps: Vec::with_capacity(capacity),
            frozen: Vec::new(),
        }
    }

    /// Starts a substep with these labelled points.
    pub fn sort(&mut self, points: impl Iterator<Item = (u32, Vec2)>) {
        self.hash.sort(points);
        self.hash.points().clone_into(&mut self.positions);
        self.positions.resize(self.positions.len().next_multiple_of(LANES), Vec2::ZERO);
        self.shifts.resize(self.positions.len(), Vec2::ZERO);
        self.sums.resize(self.positions.len(), FixedSum::default());
        self.nearest.resize(self.positions.len(), Nearest::NOBODY);
        self.side_gaps.resize(self.positions.len(), f32x4::MAX);
    }

    /// Gives each point its body, in order.
    #[inline(never)]
    pub fn embody(&mut self, mut body: impl FnMut(usize, Vec2) -> Body) {
        let points = self.hash.labels().iter().zip(self.hash.points());
        self.bodies.clear();
        self.bodies.extend(points.map(|(&label, &point)| body(label as usize, point)));
    }

    /// Links the discs that are within range.
    pub fn link(&mut self, tuning: &Tuning) {
        self.intents.reset(&self.bodies);
        self.frozen.clear();
        let numbered = self.bodies.iter().enumerate();
        self.frozen.extend(numbered.filter_map(|(own, body)| body.is_frozen.then_some(own)));
        let ends = self.pairs.find(&self.hash);
        self.links.join(ends, &self.bodies, &self.positions, tuning);
    }

    pub fn labels(&self) -> &[u32] {
        self.hash.labels()
    }

    /// Where the discs began the substep.
    pub fn starts(&self) -> &[Vec2] {
        self.hash.points()
    }

    /// Moves each block of discs, given its number, by what `shift` makes of the sums of their terms.
    ///
    /// From the positions, `test` finds out something of a block of links and says whether it has any
    /// terms. From that, `terms` gives what to add to each first end and to take from each second.
    /// Every term comes from the old positions and sums are exact, so order cannot matter.
    #[inline(always)]
    pub fn push<Found: Copy + Default>(
        &mut self,
        test: impl Fn(&PairBlock, &[Vec2]) -> (Found, bool),
        terms: impl Fn(&PairBlock, Found, &[Vec2], &[Body]) -> [[FixedSum; 2]; LANES],
        shift: impl Fn(Vec2x4, usize) -> Vec2x4,
    ) {
        let (positions, bodies) = (&mut self.positions[..], &self.bodies[..]);
        let sums = &mut self.sums[..positions.len()];
        // The test cannot be predicted, so it fills a short list rather than branch.
        let mut passed = [(0, Found::default()); BATCH];
        for batch in self.links.blocks.chunks(BATCH) {
            let mut count = 0;
            for (index, block) in batch.iter().enumerate() {
                let (found, has_terms) = test(block, positions);
                passed[count % BATCH] = (index, found);
                count += usize::from(has_terms);
            }
            for &(index, found) in &passed[..count] {
                let block = &batch[index];
                for (lane, terms) in terms(block, found, positions, bodies).into_iter().enumerate()
                {
                    let [first, second] = block.ends(lane);
                    sums[first] += terms[0];
                    sums[second] -= terms[1];
                }
            }
        }
        self.frozen.iter().for_each(|&own| sums[own] = FixedSum::default());
        let moved = positions.as_chunks_mut().0.iter_mut().zip(self.shifts.as_chunks_mut().0);
        for (number, (sums, (positions, shifts))) in
            sums.as_chunks_mut().0.iter_mut().zip(moved).enumerate()
        {
            let shift = shift(FixedSum::take_four(sums), number);
            (*positions, *shifts) =
                ((Vec2x4::consecutive(positions) + shift).to_array(), shift.to_array());
        }
    }
}
