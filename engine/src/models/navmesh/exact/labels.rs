//! Hub labels, by the pruned searches of Akiba, Iwata and Yoshida. Each corner lists its distance to a
//! few hubs, such that any two corners share a hub that is on the shortest way between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use rayon::prelude::*;

use super::SightGraph;
use super::corners::JuttingCorner;
use super::order::by_traffic;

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

pub(super) struct HubLabels {
    /// For each corner, sorted by the corner that comes next.
    entries: Vec<Vec<Entry>>,
    /// For each corner, the places of those next corners, and how many entries each has.
    branches: Vec<Vec<(DVec2, u32)>>,
    /// For each hub, the shortest way to it that a query has found, and its first corner. It is blank
    /// between queries.
    reached: Vec<(f64, u32)>,
}

impl HubLabels {
    /// `None` if they would take too much memory.
    pub fn of(graph: &SightGraph, corners: &[JuttingCorner]) -> Option<Self> {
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
        let branch = |run: &[Entry]| (corners[run[0].next as usize].spot.point, run.len() as u32);
        let branches = |label: &mut Vec<Entry>| {
            label.sort_by_key(|entry| entry.next);
            label.chunk_by(|a, b| a.next == b.next).map(branch).collect()
        };
        let branches = entries.par_iter_mut().map(branches).collect();
        Some(Self { entries, branches, reached: vec![(f64::INFINITY, 0); graph.len()] })
    }

    /// The corners of the shortest way between two points, each given with the corners in its sight.
    pub fn way(
        &mut self,
        [from, to]: [(DVec2, &[(u32, f64)]); 2],
        corners: &[JuttingCorner],
    ) -> Option<Vec<u32>> {
        let (Self { entries, branches, reached }, mut touched) = (self, Vec::new());
        // Most of a label is of no use, since a path that went that way would not be taut.
        let onward_from = |point: DVec2, corner: u32| {
            let mut rest = &entries[corner as usize][..];
            branches[corner as usize].iter().filter_map(move |&(next, count)| {
                rest.split_off(..count as usize)
                    .filter(|_| corners[corner as usize].holds_taut([point, next]))
            })
        };
        for &(corner, lead) in from.1 {
            for entry in onward_from(from.0, corner).flatten() {
                let best = &mut reached[entry.hub as usize];
                if lead + entry.length < best.0 {
                    touched.extend(best.0.is_infinite().then_some(entry.hub));
                    *best = (lead + entry.length, corner);
                }
            }
        }
        let (mut shortest, mut found) = (f64::INFINITY, None);
        for &(corner, rest) in to.1 {
            for entry in onward_from(to.0, corner).flatten() {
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
            let entry = entries[corner as usize].iter().find(|entry| entry.hub == hub)?;
            Some(entry.next).filter(|&next| next != corner)
        };
        let [mut way, back] =
            ends.map(|end| Vec::from_iter(std::iter::successors(Some(end), onward)));
        way.extend(back.into_iter().rev().skip(1));
        Some(way)
    }

    pub fn bytes(&self) -> usize {
        let entries: usize = self.entries.iter().map(Vec::capacity).sum();
        let branches: usize = self.branches.iter().map(|own| size_of_val(&**own)).sum();
        entries * size_of::<Entry>()
            + branches
            + 2 * size_of_val(&*self.entries)
            + size_of_val(&*self.reached)
    }
}
