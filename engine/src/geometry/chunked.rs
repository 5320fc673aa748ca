use std::ops::Index;
use std::sync::Arc;

const CHUNK: usize = 2048;

/// A long list whose copies share all the chunks that they have not changed.
#[derive(Clone, Debug)]
pub(crate) struct Chunked<T>(Vec<Arc<[T; CHUNK]>>);

impl<T: Copy + PartialEq> Chunked<T> {
    /// The last chunk is filled up with the last value.
    pub fn new(values: &[T]) -> Self {
        let chunk = |part: &[T]| {
            let mut whole = [part[part.len() - 1]; CHUNK];
            whole[..part.len()].copy_from_slice(part);
            Arc::new(whole)
        };
        Self(values.chunks(CHUNK).map(chunk).collect())
    }

    pub fn set(&mut self, index: usize, value: T) {
        if self[index] != value {
            Arc::make_mut(&mut self.0[index / CHUNK])[index % CHUNK] = value;
        }
    }

    pub fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().flat_map(|chunk| chunk.iter().copied())
    }

    /// It counts the chunks that it shares too.
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<[T; CHUNK]>()
    }
}

impl<T> Index<usize> for Chunked<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.0[index / CHUNK][index % CHUNK]
    }
}

/// The places at which two lists differ, unless they do in length or at more than `most`.
pub(crate) fn differences<T: PartialEq>(old: &[T], new: &[T], most: usize) -> Option<Vec<usize>> {
    const STRETCH: usize = 512;
    let stretches = old.chunks(STRETCH).zip(new.chunks(STRETCH)).enumerate();
    // A loop that never stops early compares many at once.
    let differ = |old: &[T], new| old.iter().zip(new).fold(false, |any, (a, b)| any | (a != b));
    let unlike =
        stretches.filter(|&(_, (old, new))| differ(old, new)).flat_map(|(number, (old, new))| {
            let pairs = old.iter().zip(new).zip(number * STRETCH..);
            pairs.filter_map(|((old, new), place)| (old != new).then_some(place))
        });
    Some(Vec::from_iter(unlike.take(most + 1)))
        .filter(|places| places.len() <= most && old.len() == new.len())
}
