//! Where one list's full pages are, and when each begins. In a long recording, this too goes to the file.

use super::RawSample;
use super::page_file::{PageFile, PageId, SamplePage};

/// So many entries make a table, which is kept as a page is.
const TABLE: usize = 32;

/// A page's first time, and the page.
pub(super) type IndexEntry = (f64, PageId);
/// The table that was last read, and its number.
pub(super) type TableAtHand = Option<(usize, SamplePage)>;

#[derive(Default)]
pub(super) struct PageIndex {
    tables: Vec<IndexEntry>,
    /// The entries after those of the tables.
    recent: Vec<IndexEntry>,
}

impl PageIndex {
    #[inline]
    pub fn len(&self) -> usize {
        self.tables.len() * TABLE + self.recent.len()
    }

    pub fn push(&mut self, entry: IndexEntry, file: &PageFile) {
        if self.recent.len() >= 2 * TABLE && file.is_long() {
            let old = self.recent.drain(..(self.recent.len() / TABLE - 1) * TABLE);
            let old = Vec::from_iter(old.map(|(time, id)| RawSample { time, at: id.to_numbers() }));
            self.tables.extend(old.chunks(TABLE).map(|table| (table[0].time, file.add(table))));
            self.recent.shrink_to(2 * TABLE);
        }
        self.recent.push(entry);
    }

    #[inline]
    pub fn get(&self, page: usize, file: &PageFile, at_hand: &mut TableAtHand) -> IndexEntry {
        match page.checked_sub(self.tables.len() * TABLE) {
            Some(index) => self.recent[index],
            None => {
                let RawSample { time, at } = self.table(page / TABLE, file, at_hand)[page % TABLE];
                (time, PageId::from_numbers(at))
            }
        }
    }

    fn table<'a>(
        &self,
        number: usize,
        file: &PageFile,
        at_hand: &'a mut TableAtHand,
    ) -> &'a SamplePage {
        at_hand.take_if(|(own, _)| *own != number);
        &at_hand.get_or_insert_with(|| (number, file.get(self.tables[number].1))).1
    }

    /// How many pages there are before the first whose first time fails a test.
    pub fn count_while(
        &self,
        passes: impl Fn(f64) -> bool,
        file: &PageFile,
        at_hand: &mut TableAtHand,
    ) -> usize {
        let count = |entries: &[IndexEntry]| entries.partition_point(|entry| passes(entry.0));
        match (count(&self.recent), count(&self.tables).checked_sub(1)) {
            (0, Some(number)) => {
                let table = self.table(number, file, at_hand);
                number * TABLE + table.partition_point(|entry| passes(entry.time))
            }
            (0, None) => 0,
            (recent, _) => self.tables.len() * TABLE + recent,
        }
    }

    /// The index of its first pages.
    pub fn first(&self, pages: usize, file: &PageFile) -> Self {
        let (tables, mut at_hand) = (self.tables.len().min(pages / TABLE), None);
        let recent = (tables * TABLE..pages).map(|page| self.get(page, file, &mut at_hand));
        Self { tables: self.tables[..tables].into(), recent: recent.collect() }
    }

    pub fn shrink_to_fit(&mut self) {
        self.tables.shrink_to_fit();
        self.recent.shrink_to_fit();
    }
}
