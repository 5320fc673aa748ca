//! One agent's samples, in pages. Only the last page stays in memory.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use parking_lot::{RwLock, RwLockReadGuard};

use super::RawSample;
use super::page_file::{PageFile, SamplePage};
use super::page_index::{IndexEntry, PageIndex, TableAtHand};

pub(super) const PAGE: usize = 128;
/// Fewer samples than this take no more room than their place in the cache would.
const WORTH_PACKING: usize = 8;
/// How many pages a reader keeps at hand.
const AT_HAND: usize = 4;

/// A stretch of a shared list that only grows, in order of time. Cloning it keeps what the list holds at
/// one moment.
#[derive(Clone)]
pub struct Samples {
    shared: Arc<RwLock<Pages>>,
    range: Range<usize>,
}

struct Pages {
    file: Arc<PageFile>,
    /// All of them are full, except perhaps the last while none is open.
    packed: PageIndex,
    open: Vec<RawSample>,
    len: usize,
}

/// Reads [`Samples`]. Their list cannot grow while this is held.
pub struct SampleReader<'a> {
    pages: RwLockReadGuard<'a, Pages>,
    range: Range<usize>,
    at_hand: RefCell<[Option<(usize, SamplePage)>; AT_HAND]>,
    table: RefCell<TableAtHand>,
}

impl Samples {
    pub(super) fn new(file: &Arc<PageFile>) -> Self {
        let pages = Pages {
            file: Arc::clone(file),
            packed: PageIndex::default(),
            open: Vec::new(),
            len: 0,
        };
        Self { shared: Arc::new(pages.into()), range: 0..0 }
    }

    /// An empty list that keeps its pages in the same place.
    pub(crate) fn sibling(&self) -> Self {
        Self::new(&self.shared.read_recursive().file)
    }

    /// Makes room for reading so many lists like this one side by side.
    pub(crate) fn expect_agents(&self, agents: usize) {
        self.shared.read_recursive().file.expect_agents(agents);
    }

    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Where it starts in the list that it is a stretch of.
    pub(super) fn start(&self) -> usize {
        self.range.start
    }

    pub fn slice(&self, Range { start, end }: Range<usize>) -> Self {
        Self { shared: Arc::clone(&self.shared), range: self.start() + start..self.start() + end }
    }

    #[inline]
    pub fn read(&self) -> SampleReader<'_> {
        let (pages, range) = (self.shared.read_recursive(), self.range.clone());
        SampleReader { pages, range, at_hand: RefCell::default(), table: RefCell::default() }
    }

    pub fn last(&self) -> Option<RawSample> {
        Some(self.read().get(self.len().checked_sub(1)?))
    }

    pub(crate) fn push(&mut self, sample: RawSample) {
        let mut pages = self.shared.write();
        self.range.end += 1;
        if pages.len + 1 == self.range.end {
            return pages.push(sample);
        }
        // A clone has gone on in another way.
        let mut own = pages.first(self.range.end - 1);
        drop(pages);
        own.push(sample);
        self.shared = Arc::new(own.into());
    }

    /// Frees the memory of a list that is not expected to grow.
    pub(crate) fn pack(&self) {
        // A reader may be holding it for long, and it does no harm to stay as it is.
        let Some(mut pages) = self.shared.try_write() else { return };
        if pages.open.len() >= WORTH_PACKING {
            pages.pack_open();
        }
        pages.open.shrink_to_fit();
        pages.packed.shrink_to_fit();
    }
}

impl Pages {
    fn push(&mut self, sample: RawSample) {
        if self.open.is_empty() && !self.len.is_multiple_of(PAGE) {
            *self = self.first(self.len);
        }
        self.open.push(sample);
        self.len += 1;
        if self.open.len() == PAGE {
            self.pack_open();
        }
    }

    fn pack_open(&mut self) {
        self.packed.push((self.open[0].time, self.file.add(&self.open)), &self.file);
        self.open.clear();
    }

    /// A list of its first samples, whose last page is open.
    fn first(&self, len: usize) -> Self {
        let (full, rest) = (len / PAGE, len % PAGE);
        let open = match full < self.packed.len() {
            true => self.file.get(self.packed.get(full, &self.file, &mut None).1)[..rest].into(),
            false => self.open[..rest].into(),
        };
        let packed = self.packed.first(full, &self.file);
        Self { file: Arc::clone(&self.file), packed, open, len }
    }
}

impl SampleReader<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.range.end - self.range.start
    }

    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    #[inline(always)]
    fn with_page<T>(&self, number: usize, read: impl FnOnce(&[RawSample]) -> T) -> T {
        let slot = &mut self.at_hand.borrow_mut()[number % AT_HAND];
        read(match slot {
            Some((own, page)) if *own == number => page,
            _ if number >= self.pages.packed.len() => &self.pages.open,
            _ => self.fetch(number, slot),
        })
    }

    #[cold]
    fn fetch<'s>(
        &self,
        number: usize,
        slot: &'s mut Option<(usize, SamplePage)>,
    ) -> &'s [RawSample] {
        &slot.insert((number, self.pages.file.get(self.entry(number).1))).1
    }

    #[inline]
    fn entry(&self, page: usize) -> IndexEntry {
        self.pages.packed.get(page, &self.pages.file, &mut self.table.borrow_mut())
    }

    #[inline]
    fn first_time(&self, page: usize) -> f64 {
        if page < self.pages.packed.len() { self.entry(page).0 } else { self.pages.open[0].time }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> RawSample {
        self.with(index, |sample| *sample)
    }

    /// Reads a sample where it lies. Copying it out first makes the processor wait.
    #[inline(always)]
    pub fn with<T>(&self, index: usize, read: impl FnOnce(&RawSample) -> T) -> T {
        debug_assert!(index < self.len());
        let index = self.range.start + index;
        self.with_page(index / PAGE, |page| read(&page[index % PAGE]))
    }

    /// Goes through some samples a page at a time, which is far quicker than fetching each.
    #[inline(always)]
    pub fn for_each_in(&self, indices: Range<usize>, mut visit: impl FnMut(&RawSample)) {
        let (mut next, end) = (self.range.start + indices.start, self.range.start + indices.end);
        while next < end {
            let (number, count) = (next / PAGE, (end - next).min(PAGE - next % PAGE));
            let packed = (number < self.pages.packed.len())
                .then(|| self.pages.file.get(self.entry(number).1));
            let page = packed.as_deref().unwrap_or(&self.pages.open);
            page[next % PAGE..][..count].iter().for_each(&mut visit);
            next += count;
        }
    }

    #[inline]
    pub fn iter_from(&self, index: usize) -> impl DoubleEndedIterator<Item = RawSample> + Clone {
        (index..self.len()).map(|index| self.get(index))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = RawSample> + Clone {
        self.iter_from(0)
    }

    /// Each sample with the next.
    pub fn steps(&self) -> impl Iterator<Item = [RawSample; 2]> {
        (1..self.len()).map(|index| [self.get(index - 1), self.get(index)])
    }

    /// How many samples there are before the first whose time fails a test. It is quickest if `guess` is
    /// the index of the last that passes.
    #[inline]
    pub fn count_while(&self, guess: usize, passes: impl Fn(f64) -> bool) -> usize {
        let (Range { start, end }, pages) = (self.range.clone(), &*self.pages);
        let guess = (start + guess).min(end - 1);
        let (mut number, last) = (guess / PAGE, (end - 1) / PAGE);
        let starts_by_then = |number: usize| passes(self.first_time(number));
        if !starts_by_then(number) || number < last && starts_by_then(number + 1) {
            let found = match starts_by_then(last) {
                true => last,
                false => {
                    let table = &mut self.table.borrow_mut();
                    pages.packed.count_while(&passes, &pages.file, table).saturating_sub(1)
                }
            };
            number = found.max(start / PAGE);
        }
        let within =
            self.with_page(number, |page| match page.get(guess % PAGE..guess % PAGE + 2) {
                Some([from, to]) if passes(from.time) && !passes(to.time) => guess % PAGE + 1,
                _ => page.partition_point(|sample| passes(sample.time)),
            });
        (number * PAGE + within).clamp(start, end) - start
    }

    /// The position at a time: on a straight line between two samples, and at an end beyond them.
    pub fn position(&self, time: f64) -> DVec3 {
        let after = self.count_while(0, |own| own <= time);
        let from = self.get(after.saturating_sub(1));
        if after == 0 || after == self.len() {
            return from.at;
        }
        let to = self.get(after);
        from.at + (to.at - from.at) * ((time - from.time) / (to.time - from.time))
    }
}

impl PartialEq for Samples {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) && self.range == other.range
            || self.len() == other.len() && self.read().iter().eq(other.read().iter())
    }
}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.read().iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    fn sample(index: usize, x: f64) -> RawSample {
        RawSample { time: (index * index) as f64, at: DVec3::new(x, 1.0 / (x + 0.5), index as f64) }
    }

    #[test]
    fn lists_that_grow_apart_and_are_packed_at_any_time_read_as_plain_ones() {
        let mut random = Random::new(2, 0);
        let mut lists = vec![(Samples::new(&Arc::default()), Vec::new())];
        for step in 0..200_000 {
            let chosen = random.below(lists.len());
            match random.below(10_000) {
                0 => lists.push(lists[chosen].clone()),
                1..200 => lists[chosen].0.pack(),
                _ => {
                    let (samples, plain) = &mut lists[chosen];
                    plain.push(sample(plain.len(), step.into()));
                    samples.push(plain[plain.len() - 1]);
                }
            }
        }
        assert!(lists.len() > 5);
        for (samples, plain) in &lists {
            assert!(samples.read().iter().eq(plain.iter().copied()));
            for _ in 0..300 {
                let start = random.below(plain.len());
                let range = start..start + 1 + random.below(plain.len() - start);
                let time = random.below(plain.len() + 2).pow(2) as f64 - random.below(2) as f64;
                let (slice, guess) = (samples.slice(range.clone()), random.below(plain.len()));
                let mut visited = Vec::new();
                slice.read().for_each_in(1..slice.len().min(300), |sample| visited.push(*sample));
                assert_eq!(visited, plain[range.clone()][1..slice.len().min(300)]);
                assert_eq!(
                    slice.read().count_while(guess, |own| own <= time),
                    plain[range].partition_point(|own| own.time <= time)
                );
            }
        }
    }

    #[test]
    fn a_list_that_has_gone_to_disk_comes_back() {
        let (mut samples, count) = (Samples::new(&Arc::default()), 1_500_000);
        (0..count).for_each(|index| samples.push(sample(index, index as f64)));
        assert!(samples.read().iter().eq((0..count).map(|index| sample(index, index as f64))));
    }
}
