//! Hub labels, by the pruned searches of Akiba, Iwata and Yoshida. Each corner lists its distance to a
//! few hubs, such that any two corners share a hub that is on the shortest way between them.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Graph, order::by_traffic};

/// Lengths that differ by less are the same, added up in another order.
pub(super) const TIE: f64 = 1e-9;
/// That many entries take 128 MB.
const MOST_ENTRIES: usize = 8_000_000;

#[derive(Clone, Copy)]
struct Entry {
    /// Its place in the order of the hubs.
    hub: u32,
    /// The corner after this one on the way there. The hub has itself.
    next: u32,
    length: f64,
}

pub(super) struct Labels {
    /// For each corner, in the order of the hubs.
    entries: Vec<Vec<Entry>>,
    /// For each hub, the shortest way to it that a query has found, and its first corner. It is blank
    /// between queries.
    reached: Vec<(f64, u32)>,
}

impl Labels {
    /// `None` if they would take too much memory.
    pub fn of(graph: &Graph) -> Option<Self> {
        let (mut entries, mut total) = (vec![Vec::<Entry>::new(); graph.len()], 0);
        let (mut from_hubs, mut lengths) =
            (vec![f64::INFINITY; graph.len()], vec![f64::INFINITY; graph.len()]);
        let (mut open, mut touched) = (BinaryHeap::new(), Vec::new());
        for (hub, corner) in (0..).zip(by_traffic(graph)) {
            entries[corner as usize]
                .iter()
                .for_each(|entry| from_hubs[entry.hub as usize] = entry.length);
            open.push(Reverse((0, corner, corner)));
            touched.push(corner);
            lengths[corner as usize] = 0.0;
            while let Some(Reverse((bits, own, next))) = open.pop() {
                let (length, label) = (f64::from_bits(bits), &mut entries[own as usize]);
                let is_as_short =
                    |entry: &Entry| from_hubs[entry.hub as usize] + entry.length <= length + TIE;
                if length > lengths[own as usize] || label.iter().rev().any(is_as_short) {
                    continue;
                }
                // Doubling would waste a third of the memory.
                label.reserve_exact(if label.len() == label.capacity() {
                    8 + label.len() / 4
                } else {
                    0
                });
                label.push(Entry { hub, next, length });
                total += 1;
                for &(other, step) in &graph[own as usize] {
                    if length + step < lengths[other as usize] - TIE {
                        lengths[other as usize] = length + step;
                        touched.push(other);
                        open.push(Reverse(((length + step).to_bits(), other, own)));
                    }
                }
            }
            touched.drain(..).for_each(|own| lengths[own as usize] = f64::INFINITY);
            entries[corner as usize]
                .iter()
                .for_each(|entry| from_hubs[entry.hub as usize] = f64::INFINITY);
            (total <= MOST_ENTRIES).then_some(())?;
        }
        Some(Self { entries, reached: vec![(f64::INFINITY, 0); graph.len()] })
    }

    /// The corners of the shortest way from any of some to any of some others. Each has a length of its own.
    pub fn way(&mut self, first: &[(u32, f64)], last: &[(u32, f64)]) -> Option<Vec<u32>> {
        let (Self { entries, reached }, mut touched) = (self, Vec::new());
        for &(corner, lead) in first {
            for entry in &entries[corner as usize] {
                let best = &mut reached[entry.hub as usize];
                if lead + entry.length < best.0 {
                    touched.extend(best.0.is_infinite().then_some(entry.hub));
                    *best = (lead + entry.length, corner);
                }
            }
        }
        let (mut shortest, mut found) = (f64::INFINITY, None);
        for &(corner, rest) in last {
            for entry in &entries[corner as usize] {
                let (lead, start) = reached[entry.hub as usize];
                if lead + entry.length + rest < shortest {
                    (shortest, found) =
                        (lead + entry.length + rest, Some((entry.hub, [start, corner])));
                }
            }
        }
        touched.into_iter().for_each(|hub| reached[hub as usize].0 = f64::INFINITY);

        let (hub, ends) = found?;
        let onward = |&corner: &u32| {
            let label = &entries[corner as usize];
            Some(label[label.partition_point(|entry| entry.hub < hub)].next)
                .filter(|&next| next != corner)
        };
        let [mut way, back] =
            ends.map(|end| Vec::from_iter(std::iter::successors(Some(end), onward)));
        way.extend(back.into_iter().rev().skip(1));
        Some(way)
    }

    pub fn bytes(&self) -> usize {
        let entries: usize = self.entries.iter().map(Vec::capacity).sum();
        entries * size_of::<Entry>() + size_of_val(&*self.entries) + size_of_val(&*self.reached)
    }
}
