use std::sync::Arc;

use glam::{Vec2, Vec4, Vec4Swizzles};
use wide::f32x4;

use super::roadmap::{NodeWeights, Roadmap, STEPS};
use crate::geometry::{LANES, Vec2x4};

/// Headings that blend to less than this squared length part on a ridge, where one must be chosen.
const PARTING: f32 = 0.45;

/// One node's heading and cost, times its weight in a blend, and then that weight. Blending is
/// then one sum of four vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct FieldNode(Vec4);

impl FieldNode {
    pub const UNREACHED: Self = Self(Vec4::ZERO);

    #[inline]
    pub fn new(heading: Vec2, cost: f32) -> Self {
        Self(Vec4::new(heading.x, heading.y, cost, 1.0))
    }

    /// This node with next to no say in the heading of anyone who stands beside it.
    pub fn faint(self) -> Self {
        Self(self.0 / 65_536.0)
    }

    /// Infinite if no exit can be reached.
    #[inline]
    pub fn cost(self) -> f32 {
        if self.0.w > 0.0 { self.0.z / self.0.w } else { f32::INFINITY }
    }

    fn heading(self) -> Vec2 {
        self.0.xy().normalize_or_zero()
    }
}

/// The quickest way to an exit from every place where one group's body fits.
///
/// Its cost is in cells of free walking, so a crowded cell counts as several.
#[derive(Clone, Debug)]
pub struct TravelField {
    pub(super) roadmap: Arc<Roadmap>,
    pub(super) nodes: Vec<FieldNode>,
}

impl TravelField {
    /// The most blocks that [`Self::sample_batch`] takes.
    pub(crate) const BATCH: usize = 32;

    /// The cost of the way from a position; `None` in a wall, and where the body cannot get out.
    pub fn cost(&self, position: Vec2) -> Option<f32> {
        Some(self.sample(position).1).filter(|cost| cost.is_finite())
    }

    /// The direction, of length 1, in which the way leads from a position. `None` where `cost` is.
    pub fn heading(&self, position: Vec2) -> Option<Vec2> {
        Some(self.sample(position).0).filter(|&way| way != Vec2::ZERO)
    }

    /// The heading at a position, or zero, and the cost from there, or infinity.
    #[inline(always)]
    pub(crate) fn sample(&self, position: Vec2) -> (Vec2, f32) {
        self.read(position, self.roadmap.blend(position, |_| true))
    }

    /// Gives `keep` the number of each block of four positions, and what `sample` gives there. Beside a
    /// wall or on a ridge, the cost is NaN instead.
    ///
    /// Each stage has a short loop of its own, so that the processor can overlap its rounds.
    #[inline(always)]
    pub(crate) fn sample_batch(
        &self,
        blocks: &[[Vec2; LANES]],
        mut keep: impl FnMut(usize, Vec2x4, f32x4),
    ) {
        let mut squares = [([0; LANES], [f32x4::ZERO; LANES]); Self::BATCH];
        for (square, positions) in squares.iter_mut().zip(blocks) {
            let (firsts, weights) = self.roadmap.blend_four(Vec2x4::consecutive(positions));
            *square = (firsts, f32x4::transpose(weights));
        }
        for (firsts, sums) in squares.iter_mut().take(blocks.len()) {
            for (&first, sum) in firsts.iter().zip(sums) {
                let weights = Vec4::from_array(sum.to_array());
                *sum = self.roadmap.open_square(first).map_or(f32x4::ZERO, |rows| {
                    f32x4::from_array(self.blended(NodeWeights { rows, weights }).0.to_array())
                });
            }
        }
        for (number, &(_, sums)) in squares.iter().take(blocks.len()).enumerate() {
            let [x, y, cost, weight] = f32x4::transpose(sums);
            let length_squared = Vec2x4 { x, y }.length_squared();
            let (agrees, length) =
                (length_squared.simd_gt(PARTING * weight * weight), length_squared.sqrt());
            keep(number, Vec2x4 { x, y }.map(|part| part / length), (cost / weight) | !agrees);
        }
    }

    /// What `sample` gives, and the cost in another field of this roadmap. It reads only nodes that are in
    /// sight, since an obstacle can be thinner than they are apart.
    #[inline(always)]
    pub(crate) fn sample_with(
        &self,
        other: &Self,
        position: Vec2,
        in_sight: impl FnMut(Vec2) -> bool,
    ) -> (Vec2, [f32; 2]) {
        let blend = self.roadmap.blend(position, in_sight);
        let (heading, cost) = self.read(position, blend);
        (heading, [cost, other.blended(blend).cost()])
    }

    #[inline(always)]
    fn blended(&self, NodeWeights { rows: [upper, lower], weights }: NodeWeights) -> FieldNode {
        let (upper, lower) = (&self.nodes[upper..upper + 2], &self.nodes[lower..lower + 2]);
        FieldNode(
            (upper[0].0 * weights.xxxx() + upper[1].0 * weights.yyyy())
                + (lower[0].0 * weights.zzzz() + lower[1].0 * weights.wwww()),
        )
    }

    #[inline(always)]
    fn read(&self, position: Vec2, blend: NodeWeights) -> (Vec2, f32) {
        let FieldNode(sum) = self.blended(blend);
        let length_squared = sum.xy().length_squared();
        if length_squared > PARTING * sum.w * sum.w {
            let length = length_squared.sqrt();
            let scaled = sum / Vec4::new(length, length, sum.w, sum.w);
            return (scaled.xy(), scaled.z);
        }
        (
            self.towards_next_node(position, blend.rows[0], blend.rows[1], blend.weights)
                .unwrap_or_default(),
            FieldNode(sum).cost(),
        )
    }

    /// Heads for where the nearest node leads, which also keeps clear of any corner on the way.
    ///
    /// It takes a blend in parts, which lets its caller keep them in registers.
    #[inline(never)]
    fn towards_next_node(
        &self,
        position: Vec2,
        upper: usize,
        lower: usize,
        weights: Vec4,
    ) -> Option<Vec2> {
        let node = self.heaviest(NodeWeights { rows: [upper, lower], weights })?;
        let step = self.nodes[node].heading() * self.roadmap.spacing();
        (self.roadmap.position(node) + step - position).try_normalize()
    }

    fn heaviest(&self, blend: NodeWeights) -> Option<usize> {
        let nodes = (0..4).map(|corner| (blend.node(corner), blend.weights[corner]));
        let weighted = nodes.map(|(node, weight)| (node, weight * self.nodes[node].0.w));
        let heaviest = weighted.filter(|entry| entry.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        heaviest.map(|entry| entry.0)
    }

    /// The nodes within reach of a position, unless it is among some already.
    pub(crate) fn nodes_if_off_roadmap(
        &self,
        position: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = Vec2> {
        let is_off = self.roadmap.blend(position, |_| true).weights == Vec4::ZERO;
        let nodes = is_off.then(|| self.roadmap.nodes_near(position, reach)).into_iter().flatten();
        nodes.map(|node| self.roadmap.position(node))
    }

    /// The points that the way from a position goes through, each a single step from the last.
    pub(crate) fn way_from(
        &self,
        position: Vec2,
        in_sight: impl FnMut(Vec2) -> bool,
    ) -> impl Iterator<Item = Vec2> {
        self.nodes_from(position, in_sight).map(|node| self.roadmap.position(node))
    }

    pub(super) fn nodes_from(
        &self,
        position: Vec2,
        in_sight: impl FnMut(Vec2) -> bool,
    ) -> impl Iterator<Item = usize> {
        // How far the steps have strayed to one side of the headings, as in drawing a line.
        let mut drift = 0.0;
        let first = self.heaviest(self.roadmap.blend(position, in_sight));
        std::iter::successors(first, move |&node| {
            let (own, links) = (self.nodes[node], self.roadmap.links(node));
            let downhill = (0..8).filter(|&step| {
                (if step % 2 == 0 { links.has(step) } else { links.has_only_diagonal(step) })
                    && self.nodes[self.roadmap.neighbour(node, step)].cost() < own.cost()
            });
            let offset = |step: usize| Vec2::new(STEPS[step].0 as f32, STEPS[step].1 as f32);
            let drifts = downhill
                .filter(|&step| own.0.xy().dot(offset(step)) > 0.0)
                .map(|step| (step, drift + own.heading().perp_dot(offset(step))));
            let (step, least) = drifts.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
            drift = least;
            Some(self.roadmap.neighbour(node, step))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.nodes)
    }
}
