//! The discs of one substep. Stages go through its pairs, so each is worked out once for both.

use glam::{Vec2, Vec4};

use super::nearest::Nearest;
use super::pairs::PairFinder;
use super::{Body, FixedSum, Steer};
use crate::geometry::SpatialHash;

/// Room for this many links a disc is set aside, which a crowd of one size does not exceed.
pub(super) const USUAL_MOST: usize = 8;

/// Two discs that started the substep within range of each other.
#[derive(Clone, Copy)]
pub(crate) struct DiscPair {
    ends: [u32; 2],
    /// The sum of their radii, or less while they [squeeze past](super::squeeze_past) each other.
    pub radii: f32,
    /// See [`Body::firmness`].
    pub firmness: f32,
    /// The first one's part in making room. Under shortest steering the second has the same: half,
    /// or all if the other cannot move. Under spread steering it has the rest.
    pub share: f32,
}

impl DiscPair {
    #[inline]
    fn between(ends: [usize; 2], bodies: &[Body]) -> Self {
        let (first, second) = (&bodies[ends[0]], &bodies[ends[1]]);
        Self {
            ends: [ends[0] as u32, ends[1] as u32],
            radii: first.radius + second.radius,
            firmness: first.firmness(second),
            share: if first.is_frozen | second.is_frozen { 1.0 } else { 0.5 },
        }
    }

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

/// All lists but `links` have an entry a disc, sorted so that neighbours on the map are neighbours
/// in memory.
#[derive(Clone)]
pub(crate) struct SortedDiscs {
    hash: SpatialHash,
    pairs: PairFinder,
    pub links: Vec<DiscPair>,
    pub bodies: Vec<Body>,
    pub intents: Vec<Steer>,
    pub positions: Vec<Vec2>,
    /// What takes each position to the sheet of its storey. It is empty on one storey.
    pub sheets: Vec<Vec2>,
    /// What the latest push added to each position.
    pub shifts: Vec<Vec2>,
    /// What a stage gathers from the pairs. It leaves them blank for the next.
    pub sums: Vec<FixedSum>,
    pub(super) nearest: Vec<Nearest>,
    /// The gap to the nearest disc along each heading of a fan.
    pub(super) side_gaps: Vec<Vec4>,
}

impl SortedDiscs {
    pub fn new(range: f32, capacity: usize) -> Self {
        Self {
            hash: SpatialHash::new(range, capacity),
            pairs: PairFinder::new(capacity),
            links: Vec::with_capacity(capacity * USUAL_MOST),
            bodies: Vec::with_capacity(capacity),
            intents: Vec::with_capacity(capacity),
            positions: Vec::with_capacity(capacity),
            sheets: Vec::new(),
            shifts: Vec::with_capacity(capacity),
            sums: Vec::with_capacity(capacity),
            nearest: Vec::with_capacity(capacity),
            side_gaps: Vec::with_capacity(capacity),
        }
    }

    /// Starts a substep with these labelled points.
    pub fn sort(&mut self, points: impl Iterator<Item = (u32, Vec2)>) {
        self.hash.sort(points);
        self.hash.points().clone_into(&mut self.positions);
        self.shifts.resize(self.positions.len(), Vec2::ZERO);
        self.sums.resize(self.positions.len(), FixedSum::default());
        self.nearest.resize(self.positions.len(), Nearest::NOBODY);
        self.side_gaps.resize(self.positions.len(), Vec4::MAX);
    }

    /// Gives each point its body, in order, and links those within range.
    pub fn link(&mut self, mut body: impl FnMut(usize, Vec2) -> Body) {
        let points = self.hash.labels().iter().zip(self.hash.points());
        self.bodies.clear();
        self.bodies.extend(points.map(|(&label, &point)| body(label as usize, point)));
        self.intents.clear();
        self.intents.extend(self.bodies.iter().map(|body| Steer::free(body.heading)));
        self.links.clear();
        // As a local, the list keeps its length in a register.
        let (mut links, bodies) = (std::mem::take(&mut self.links), &self.bodies[..]);
        self.pairs.for_each(&self.hash, |ends| links.push(DiscPair::between(ends, bodies)));
        self.links = links;
    }

    pub fn labels(&self) -> &[u32] {
        self.hash.labels()
    }

    /// Where the discs began the substep.
    pub fn starts(&self) -> &[Vec2] {
        self.hash.points()
    }

    /// Moves each disc by what `shift` makes of the sum of its terms. Given the vector from a link's
    /// first end to its second, `terms` gives what to add to the first and to take from the second.
    ///
    /// Every term comes from the old positions and sums are exact, so order cannot matter.
    #[inline]
    pub fn push(
        &mut self,
        terms: impl Fn(&DiscPair, Vec2, &[Body]) -> Option<[FixedSum; 2]>,
        shift: impl Fn(Vec2, &Steer) -> Vec2,
    ) {
        let count = self.bodies.len();
        let (positions, sums) = (&mut self.positions[..count], &mut self.sums[..count]);
        for link in &self.links {
            let [first, second] = link.ends();
            if let Some(terms) = terms(link, positions[second] - positions[first], &self.bodies) {
                sums[first] += terms[0];
                sums[second] -= terms[1];
            }
        }
        let (intents, shifts) = (&self.intents[..count], &mut self.shifts[..count]);
        for (own, body) in self.bodies.iter().enumerate() {
            let total = sums[own].take();
            shifts[own] = if body.is_frozen { Vec2::ZERO } else { shift(total, &intents[own]) };
            positions[own] += shifts[own];
        }
    }
}
