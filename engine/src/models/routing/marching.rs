//! Sethian's fast marching method: Dijkstra's search for a front that may cross a grid at any angle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;
use std::sync::Arc;

use glam::Vec2;

use super::field::{FieldNode, TravelField};
use super::roadmap::{EAST, NORTH, Roadmap, SOUTH, WEST};
use crate::geometry::COMPASS;

/// A node from which an agent walks straight to where it leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExitNode {
    pub node: usize,
    /// The nearest point at which it does.
    pub goal: Vec2,
    /// What it heads for, which a large body may never get to.
    pub exit: Vec2,
}

impl ExitNode {
    /// The farthest that a node may be from its goal. Some node is that near to every point.
    pub const REACH: f32 = 0.75;
}

/// The buffers of a search. Each has an entry a node, but for the heap.
#[derive(Clone, Default)]
pub(super) struct FastMarching {
    /// The final cost, or infinity while there is none.
    settled: Vec<f32>,
    /// The least cost offered so far.
    offered: Vec<f32>,
    /// The bits of a cost above a node's index. Positive numbers sort as their bits do.
    front: BinaryHeap<Reverse<u64>>,
}

impl FastMarching {
    /// The field of an empty maze. `ground` has each node's cost, or is empty.
    pub fn solve(roadmap: Arc<Roadmap>, exits: &[ExitNode], ground: &[f32]) -> TravelField {
        let ground = |node: usize| ground.get(node).copied().unwrap_or(1.0);
        let mut nodes = vec![FieldNode::UNREACHED; roadmap.len()];
        for exit in exits {
            let from = roadmap.position(exit.node);
            if from.distance(exit.goal) < nodes[exit.node].cost() {
                let heading = (exit.exit - from).normalize_or_zero();
                nodes[exit.node] = FieldNode::new(heading, from.distance(exit.goal));
            }
        }
        let (mut search, mut field) = (Self::default(), TravelField { roadmap, nodes });
        search.begin(&field, f32::INFINITY);
        exits.iter().for_each(|exit| search.offer_around(exit.node, &field.roadmap, &ground));
        search.march(&mut field, &ground, |_, _| true);
        field
    }

    /// Solves a copy of an empty maze's field again, with what a cell's walk costs at each node.
    ///
    /// Nodes that cost less than `unchanged_below` stay as they are. So do those that are left once
    /// `goes_on` says no; it is told of each node that is settled, and its cost.
    pub fn solve_again(
        &mut self,
        field: &mut TravelField,
        (slowness, dearest_ground): (&[f32], f32),
        unchanged_below: f32,
        goes_on: impl FnMut(usize, f32) -> bool,
    ) {
        let limit = unchanged_below.max(ExitNode::REACH.next_up());
        let slowness = |node: usize| slowness[node];
        self.begin(field, limit);
        for node in 0..self.settled.len() {
            if (limit - SQRT_2 * dearest_ground..limit).contains(&self.settled[node]) {
                self.offer_around(node, &field.roadmap, &slowness);
            }
        }
        self.march(field, &slowness, goes_on);
    }

    fn begin(&mut self, field: &TravelField, settled_below: f32) {
        let kept = |cost: f32| if cost < settled_below { cost } else { f32::INFINITY };
        self.settled.clear();
        self.settled.extend(field.nodes.iter().map(|node| kept(node.cost())));
        self.offered.clear();
        self.offered.resize(field.nodes.len(), f32::INFINITY);
        self.front.clear();
        // A front is a line, or a few. This is room enough that it seldom has to grow.
        self.front.reserve(64 * field.nodes.len().isqrt());
    }

    fn march(
        &mut self,
        field: &mut TravelField,
        slowness: &impl Fn(usize) -> f32,
        mut goes_on: impl FnMut(usize, f32) -> bool,
    ) {
        let roadmap = &*field.roadmap;
        while let Some(Reverse(key)) = self.front.pop() {
            let (cost, node) = (f32::from_bits((key >> 32) as u32), key as u32 as usize);
            if self.settled[node].is_finite() {
                continue;
            }
            field.nodes[node] =
                FieldNode::new(heading(node, cost, roadmap, |node| self.settled[node]), cost);
            self.settled[node] = cost;
            if !goes_on(node, cost) {
                return;
            }
            self.offer_around(node, roadmap, slowness);
        }
    }

    /// Offers each neighbour of a settled node the cost of a front that comes by way of it.
    #[inline(always)]
    fn offer_around(&mut self, node: usize, roadmap: &Roadmap, slowness: &impl Fn(usize) -> f32) {
        let (links, own) = (roadmap.links(node), self.settled[node]);
        // Spelt out, each step is a constant.
        self.offer_along(node, [EAST, NORTH], roadmap, slowness);
        self.offer_along(node, [SOUTH, WEST], roadmap, slowness);
        self.offer_along(node, [WEST, NORTH], roadmap, slowness);
        self.offer_along(node, [NORTH, WEST], roadmap, slowness);
        if !links.has_all() {
            for step in [1, 3, 5, 7].into_iter().filter(|&step| links.has(step)) {
                let next = roadmap.neighbour(node, step);
                if roadmap.links(next).has_only_diagonal((step + 4) % 8) {
                    self.offer(next, own + slowness(next) * roadmap.spacing() * SQRT_2);
                }
            }
        }
    }

    #[inline(always)]
    fn offer_along(
        &mut self,
        node: usize,
        [step, across]: [usize; 2],
        roadmap: &Roadmap,
        slowness: &impl Fn(usize) -> f32,
    ) {
        let next = roadmap.neighbour(node, step);
        if roadmap.links(node).has(step) && self.settled[next] == f32::INFINITY {
            let walk = slowness(next) * roadmap.spacing();
            let (beside, _) = least_along(next, across, roadmap, |node| self.settled[node]);
            self.offer(next, crossing(self.settled[node], beside, walk));
        }
    }

    #[inline(always)]
    fn offer(&mut self, node: usize, cost: f32) {
        if cost < self.offered[node] {
            self.offered[node] = cost;
            self.front.push(Reverse(u64::from(cost.to_bits()) << 32 | node as u64));
        }
    }
}

/// What a node costs to a front that comes from a neighbour, and perhaps from one beside that too.
#[inline(always)]
pub(super) fn crossing(own: f32, beside: f32, walk: f32) -> f32 {
    let lead = (own - beside).abs();
    let cost = if lead < walk {
        (own + beside + (2.0 * walk * walk - lead * lead).sqrt()) / 2.0
    } else {
        own + walk
    };
    // Far from an exit a step can be too small to change the sum.
    cost.max(own.next_up())
}

/// The lesser cost of a node's two neighbours along an axis, given by its step west or north,
/// and which way that one lies.
#[inline(always)]
pub(super) fn least_along(
    node: usize,
    back: usize,
    roadmap: &Roadmap,
    settled: impl Fn(usize) -> f32,
) -> (f32, f32) {
    let (behind, ahead) = (
        cost_towards(node, back, roadmap, &settled),
        cost_towards(node, back - 4, roadmap, &settled),
    );
    if behind < ahead { (behind, -1.0) } else { (ahead, 1.0) }
}

#[inline(always)]
fn cost_towards(
    node: usize,
    step: usize,
    roadmap: &Roadmap,
    settled: impl Fn(usize) -> f32,
) -> f32 {
    let cost = settled(roadmap.neighbour(node, step));
    if roadmap.links(node).has(step) { cost } else { f32::INFINITY }
}

/// The way down from a node that is about to be settled.
#[inline]
pub(super) fn heading(
    node: usize,
    cost: f32,
    roadmap: &Roadmap,
    settled: impl Fn(usize) -> f32 + Copy,
) -> Vec2 {
    let links = roadmap.links(node);
    let [x, y] = [WEST, NORTH].map(|back| {
        let (least, side) = least_along(node, back, roadmap, settled);
        if least < cost { (cost - least) * side } else { 0.0 }
    });
    let mut down = Vec2::new(x, y);
    let diagonal = [[1, 7], [3, 5]][usize::from(x < 0.0)][usize::from(y < 0.0)];
    let beyond = settled(roadmap.neighbour(node, diagonal));
    if !links.has(diagonal) || beyond >= cost - x.abs().min(y.abs()) / 2.0 {
        // Two ways part here, with a wall or a crowd between them.
        down *= if x.abs() >= y.abs() { Vec2::X } else { Vec2::Y };
    }
    if !links.has_all() {
        for step in [1, 3, 5, 7].into_iter().filter(|&step| links.has_only_diagonal(step)) {
            let slope = (cost - settled(roadmap.neighbour(node, step))) / SQRT_2;
            if slope > down.length() {
                down = COMPASS[2 * step] * slope;
            }
        }
    }
    down.normalize_or_zero()
}
