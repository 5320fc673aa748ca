/// Items that are sorted into numbered buckets, all in one list. Each bucket keeps their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets<T> {
    /// Where each bucket starts in `items`, and one more for the end.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Each item comes with the number of its bucket.
    pub fn new(count: usize, entries: &[(u32, T)]) -> Self {
        let (mut starts, mut items) = (vec![0; count + 1], vec![T::default(); entries.len()]);
        entries.iter().for_each(|entry| starts[entry.0 as usize] += 1);
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        for &(bucket, item) in entries.iter().rev() {
            starts[bucket as usize] -= 1;
            items[starts[bucket as usize] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn get(&self, bucket: usize) -> &[T] {
        &self.items[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.items)
    }
}
