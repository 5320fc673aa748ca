//! The order in which corners become hubs. It decides how large the labels are, and no result.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::SightGraph;
use super::labels::TIE;

const SAMPLES: usize = 96;

/// The shortest ways from one corner to all the others.
struct PathTree {
    parents: Vec<u32>,
    /// How many ways that no hub is on yet go through each corner.
    traffic: Vec<u32>,
    /// The corners, each before its children, and where each stands in that list with how many follow from it.
    preorder: Vec<u32>,
    spans: Vec<[u32; 2]>,
}

/// Takes, again and again, the corner that is on the most sampled ways that no earlier one is on.
pub(super) fn by_traffic(graph: &SightGraph) -> Vec<u32> {
    let roots =
        (0..graph.len() as u32).into_par_iter().step_by(graph.len().div_ceil(SAMPLES).max(1));
    let mut trees: Vec<_> = roots.map(|root| PathTree::from(root, graph)).collect();
    let traffic = |trees: &[PathTree], corner: u32| {
        // A root's own tree says nothing of it.
        let through = trees.iter().filter(|tree| tree.preorder[0] != corner);
        through.map(|tree| u64::from(tree.traffic[corner as usize])).sum::<u64>()
    };
    let rank = |trees: &[PathTree], corner: u32| {
        (traffic(trees, corner), graph[corner as usize].len(), corner)
    };
    let mut waiting =
        BinaryHeap::from_iter((0..graph.len() as u32).map(|corner| rank(&trees, corner)));
    let mut order = Vec::new();
    while let Some(known @ (.., corner)) = waiting.pop() {
        match rank(&trees, corner) {
            now if now < known => waiting.push(now),
            _ => {
                trees.iter_mut().for_each(|tree| tree.cover(corner));
                order.push(corner);
            }
        }
    }
    order
}

impl PathTree {
    fn from(root: u32, graph: &SightGraph) -> Self {
        let (mut lengths, mut parents) =
            (vec![f64::INFINITY; graph.len()], vec![root; graph.len()]);
        let (mut open, mut settled) = (BinaryHeap::from([Reverse((0, root))]), Vec::new());
        lengths[root as usize] = 0.0;
        while let Some(Reverse((bits, own))) = open.pop() {
            let length = f64::from_bits(bits);
            if length == lengths[own as usize] {
                settled.push(own as usize);
                for &(other, step) in &graph[own as usize] {
                    if length + step < lengths[other as usize] - TIE {
                        (lengths[other as usize], parents[other as usize]) = (length + step, own);
                        open.push(Reverse(((length + step).to_bits(), other)));
                    }
                }
            }
        }
        let mut traffic = vec![0; graph.len()];
        for &own in settled.iter().rev() {
            traffic[own] += 1;
            traffic[parents[own] as usize] += if own == root as usize { 0 } else { traffic[own] };
        }
        let (mut preorder, mut spans) = (vec![root; settled.len()], vec![[0, 0]; graph.len()]);
        spans[root as usize] = [0, 1];
        for &own in &settled[1..] {
            let start = spans[parents[own] as usize][1];
            spans[parents[own] as usize][1] += traffic[own];
            (spans[own], preorder[start as usize]) = ([start, start + 1], own as u32);
        }
        Self { parents, traffic, preorder, spans }
    }

    fn cover(&mut self, hub: u32) {
        let (covered, [start, end]) = (self.traffic[hub as usize], self.spans[hub as usize]);
        if covered > 0 {
            self.preorder[start as usize..end as usize]
                .iter()
                .for_each(|&own| self.traffic[own as usize] = 0);
            let mut own = hub;
            while own != self.preorder[0] {
                own = self.parents[own as usize];
                self.traffic[own as usize] -= covered;
            }
        }
    }
}
