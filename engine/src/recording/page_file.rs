//! Where a recording's full pages of samples are kept: in memory at first, and then in a scratch file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use glam::DVec3;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{RawSample, page_code};
use crate::scratch::scratch_file;

/// A recording whose pages pack into less never touches the disk.
const MOST_IN_MEMORY: usize = 8 << 20;
/// How many unpacked pages a generation of the cache holds, at least and at most. A page takes 4 kB.
const CACHED_PAGES: [usize; 2] = [4096, 200_000];
/// With more pages than this, their index is worth keeping out of memory.
const MANY_PAGES: usize = if cfg!(test) { 0 } else { 500_000 };
const LENGTH_BITS: u32 = 16;

pub(super) type SamplePage = Arc<Vec<RawSample>>;

/// Where a page's bytes start, above their length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PageId(u64);

impl PageId {
    /// In a form that a sample can hold exactly.
    pub fn to_numbers(self) -> DVec3 {
        DVec3::new((self.0 >> LENGTH_BITS) as f64, (self.0 % (1 << LENGTH_BITS)) as f64, 0.0)
    }

    pub fn from_numbers(numbers: DVec3) -> Self {
        Self((numbers.x as u64) << LENGTH_BITS | numbers.y as u64)
    }
}

#[derive(Default)]
pub(super) struct PageFile {
    bytes: Mutex<PackedPages>,
    cache: Mutex<PageCache>,
}

#[derive(Default)]
struct PackedPages {
    file: Option<File>,
    /// How many bytes the file has. The buffer has those that come after.
    written: u64,
    buffer: Vec<u8>,
    /// What the buffer held when it last could not be written. It then grows instead.
    unwritable: usize,
    pages: usize,
}

/// When the newer generation is full, the older is dropped.
#[derive(Default)]
struct PageCache {
    newer: FxHashMap<PageId, SamplePage>,
    older: FxHashMap<PageId, SamplePage>,
    capacity: usize,
    /// Dropped pages, to unpack others into. Memory that one thread frees is of no use to the others.
    spare: Vec<SamplePage>,
}

impl PageFile {
    pub fn add(&self, samples: &[RawSample]) -> PageId {
        let packed = &mut *self.bytes.lock();
        if packed.buffer.len() >= packed.unwritable + MOST_IN_MEMORY {
            packed.unwritable = packed.flush().map_or(packed.buffer.len(), |()| 0);
        }
        packed.pages += 1;
        let start = packed.buffer.len();
        page_code::encode(samples, &mut packed.buffer);
        PageId(
            (packed.written + start as u64) << LENGTH_BITS | (packed.buffer.len() - start) as u64,
        )
    }

    pub fn is_long(&self) -> bool {
        self.bytes.lock().pages > MANY_PAGES
    }

    pub fn get(&self, id: PageId) -> SamplePage {
        let mut cache = self.cache.lock();
        if let Some(page) = cache.get(id) {
            return page;
        }
        let mut page = cache.spare.pop().unwrap_or_default();
        drop(cache);
        let bytes = self.bytes.lock().read(id).expect("a recording's scratch file can be read");
        page_code::decode(&bytes, Arc::make_mut(&mut page));
        self.cache.lock().insert(id, Arc::clone(&page));
        page
    }

    /// Makes room in the cache for playing so many agents at once.
    pub fn expect_agents(&self, agents: usize) {
        let cache = &mut *self.cache.lock();
        cache.capacity = cache.capacity.max(agents + agents / 2);
    }
}

impl PackedPages {
    fn flush(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(scratch_file()?),
        };
        file.seek(SeekFrom::Start(self.written))?;
        file.write_all(&self.buffer)?;
        self.written += self.buffer.len() as u64;
        self.buffer.clear();
        Ok(())
    }

    fn read(&mut self, PageId(id): PageId) -> io::Result<Vec<u8>> {
        let (start, length) = (id >> LENGTH_BITS, (id % (1 << LENGTH_BITS)) as usize);
        let Some(file) = self.file.as_mut().filter(|_| start < self.written) else {
            return Ok(self.buffer[(start - self.written) as usize..][..length].into());
        };
        let mut bytes = vec![0; length];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl PageCache {
    fn get(&mut self, id: PageId) -> Option<SamplePage> {
        self.newer.get(&id).cloned().or_else(|| {
            let page = self.older.remove(&id)?;
            self.insert(id, Arc::clone(&page));
            Some(page)
        })
    }

    fn insert(&mut self, id: PageId, page: SamplePage) {
        if self.newer.len() >= self.capacity.clamp(CACHED_PAGES[0], CACHED_PAGES[1]) {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.spare.extend(self.newer.drain().map(|(_, page)| page));
        }
        self.newer.insert(id, page);
    }
}
