//! A list that only grows, and whose copies share their items.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use parking_lot::{RwLock, RwLockReadGuard};

/// A stretch of a shared list. Its items never change, so cloning it is all that it takes to keep
/// what the list holds at one moment.
#[derive(Clone)]
pub struct Series<T> {
    shared: Option<Arc<RwLock<Vec<T>>>>,
    range: Range<usize>,
}

/// A series' items. The list cannot grow while this is held.
pub struct Items<'a, T> {
    guard: Option<RwLockReadGuard<'a, Vec<T>>>,
    range: Range<usize>,
}

impl<T> Series<T> {
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Where it starts in the list that it is a stretch of.
    pub fn start(&self) -> usize {
        self.range.start
    }

    pub fn read(&self) -> Items<'_, T> {
        let guard = self.shared.as_ref().map(|shared| shared.read_recursive());
        Items { guard, range: self.range.clone() }
    }

    pub fn slice(&self, Range { start, end }: Range<usize>) -> Self {
        Self { shared: self.shared.clone(), range: self.start() + start..self.start() + end }
    }
}

impl<T: Clone> Series<T> {
    pub fn push(&mut self, item: T) {
        if let Some(shared) = &self.shared {
            let mut all = shared.write();
            if all.len() == self.range.end {
                if all.len() == all.capacity() {
                    // The address staggers lists that grow in step, which would all move at once.
                    let least = all.len() / 8 + all.len().clamp(4, 16);
                    let stagger = Arc::as_ptr(shared).addr() / 16 % least;
                    all.reserve_exact(least + stagger);
                }
                all.push(item);
                self.range.end += 1;
                return;
            }
        }
        let own: Vec<_> = self.read().iter().cloned().chain([item]).collect();
        *self = own.into();
    }

    pub fn last(&self) -> Option<T> {
        self.read().last().cloned()
    }
}

impl<T> Deref for Items<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.guard.as_ref().map_or(&[], |all| &all[self.range.clone()])
    }
}

impl<T> Default for Series<T> {
    fn default() -> Self {
        Self { shared: None, range: 0..0 }
    }
}

impl<T> From<Vec<T>> for Series<T> {
    fn from(items: Vec<T>) -> Self {
        let range = 0..items.len();
        Self { shared: (!items.is_empty()).then(|| Arc::new(items.into())), range }
    }
}

impl<T: PartialEq> PartialEq for Series<T> {
    fn eq(&self, other: &Self) -> bool {
        let place = |series: &Self| (series.shared.as_ref().map(Arc::as_ptr), series.range.clone());
        place(self) == place(other) || *self.read() == *other.read()
    }
}

impl<T: fmt::Debug> fmt::Debug for Series<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.read().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_its_items_whichever_of_the_two_grows() {
        let mut first = Series::from(vec![1, 2]);
        let (kept, mut second) = (first.clone(), first.slice(1..2));
        first.push(3);
        second.push(4);
        let items = [&first, &kept, &second].map(|series| series.read().to_vec());
        assert_eq!(items, [vec![1, 2, 3], vec![1, 2], vec![2, 4]]);
    }
}
