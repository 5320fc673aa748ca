//! Brings a flow field's costs up to date with a few changed cells. Most edits change few costs, since
//! most cells have several equally short ways.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Arena;
use super::ways::{STEPS, TIE, stepped, try_step};
use crate::geometry::Chunked;

/// A cell takes about this many times as long to repair as to build.
const DEARNESS: usize = 6;

/// Returns the cells whose costs may have changed, or gives up half way if those are too many.
pub(super) fn repair_costs(
    arena: &Arena,
    changed: &[usize],
    costs: &mut Chunked<f64>,
) -> Option<Vec<usize>> {
    let most = arena.cells().len() / DEARNESS;
    let steps_from = |index: usize| {
        (0..STEPS.len())
            .filter(move |_| arena.cells()[index])
            .filter_map(move |step| try_step(arena, index, step))
    };
    let best = |index, costs: &Chunked<f64>| {
        steps_from(index).map(|(next, length)| costs[next] + length).fold(f64::INFINITY, f64::min)
    };
    let near = Vec::from_iter(changed.iter().flat_map(|&index| arena.around(index, 1)));

    // First every cell forgets its cost that has lost all its shortest ways.
    let (mut doubted, mut touched) = (near.clone(), Vec::new());
    while let Some(index) = doubted.pop().filter(|_| touched.len() <= most) {
        let cost = costs[index];
        if cost > 0.0 && cost.is_finite() && best(index, costs) > cost + TIE {
            costs.set(index, f64::INFINITY);
            touched.push(index);
            let beside = STEPS.into_iter().map(|step| stepped(arena, index, step));
            doubted.extend(beside.filter(|&other| costs[other] > cost + 0.5));
        }
    }

    // Then Dijkstra's search fills those in, and lowers what an opening has brought nearer.
    let mut front = BinaryHeap::new();
    for &index in touched.iter().chain(&near).filter(|_| touched.len() <= most) {
        let cost = best(index, costs);
        front.extend((cost < costs[index] - TIE).then_some(Reverse((cost.to_bits(), index))));
    }
    while let Some(Reverse((bits, index))) = front.pop().filter(|_| touched.len() <= most) {
        let cost = f64::from_bits(bits);
        if cost < costs[index] - TIE {
            costs.set(index, cost);
            touched.push(index);
            let nearer =
                steps_from(index).filter(|&(next, length)| cost + length < costs[next] - TIE);
            front.extend(nearer.map(|(next, length)| Reverse(((cost + length).to_bits(), next))));
        }
    }
    Some(touched).filter(|touched| touched.len() <= most)
}
