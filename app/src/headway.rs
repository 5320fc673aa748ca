use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// How far some long work has got, and the way to stop it. It is shared between threads.
#[derive(Debug, Default)]
pub struct Headway {
    done: AtomicU32,
    total: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Headway {
    /// The steps done, and how many there are known to be.
    pub fn steps(&self) -> [u32; 2] {
        [&self.done, &self.total].map(|count| count.load(Relaxed))
    }

    /// Notes the steps, and says whether to go on.
    pub fn reach(&self, done: u32, total: u32) -> bool {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        self.is_wanted()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Relaxed)
    }
}
