//! The one way to do work off the UI thread.
//!
//! A task has a name and perhaps a document. Whoever holds it reads its results, and dropping it
//! cancels it. A panic is caught, and kept for the workbench to report.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

/// Tells an open document from every other, an earlier opening of the same file included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentId(u64);

impl DocumentId {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// How far some long work has got, and whether it is still wanted.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU32,
    total: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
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

    /// Counts one more of so many steps, from any thread, and says whether to go on.
    pub fn step_of(&self, total: usize) -> bool {
        self.done.fetch_add(1, Relaxed);
        self.total.store(total as u32, Relaxed);
        self.is_wanted()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Relaxed)
    }
}

/// A task that has panicked.
pub struct Crash {
    pub task: &'static str,
    pub document: Option<DocumentId>,
    pub message: String,
}

/// Starts tasks. Its clones wake the same window and share one list of crashes.
#[derive(Clone)]
pub struct Tasks {
    wake: Arc<Mutex<Arc<dyn Fn() + Send + Sync>>>,
    crashes: Arc<Mutex<Vec<Crash>>>,
    document: Option<DocumentId>,
}

impl Tasks {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(Mutex::new(Arc::new(wake))), crashes: Arc::default(), document: None }
    }

    /// The same runner, for tasks that belong to a document.
    pub fn about(&self, document: DocumentId) -> Self {
        Self { document: Some(document), ..self.clone() }
    }

    /// Tells the window, from any thread, that there is something new to show.
    pub fn wake(&self) {
        let wake = Arc::clone(&self.wake.lock().unwrap_or_else(PoisonError::into_inner));
        wake();
    }

    /// Has every task wake another window from now on.
    pub fn wake_instead(&self, wake: impl Fn() + Send + Sync + 'static) {
        *self.wake.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(wake);
    }

    /// Starts work with one result. The name completes "Jamscope hit a fault while …".
    pub fn run<T: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        self.serve(name, |worker| worker.send(work(&worker.progress)))
    }

    /// Starts work that takes requests and sends any number of results.
    pub fn serve<T: Send + 'static, R: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce(&Worker<T, R>) + Send + 'static,
    ) -> Task<T, R> {
        let ((requests, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        let (progress, tasks) = (Arc::<Progress>::default(), self.clone());
        let worker = Worker {
            requests: inbox,
            progress: Arc::clone(&progress),
            outbox,
            tasks: self.clone(),
        };
        let thread = thread::spawn(move || {
            let _span = tracing::info_span!("task", name).entered();
            if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| work(&worker))) {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let message = text.or(panic.downcast_ref().copied()).unwrap_or_default().into();
                tasks.crashes().push(Crash { task: name, document: tasks.document, message });
            }
            drop(worker);
            tasks.wake();
        });
        Task {
            document: self.document,
            requests,
            results,
            progress: CancelOnDrop(progress),
            thread,
        }
    }

    pub fn take_crashes(&self) -> Vec<Crash> {
        std::mem::take(&mut self.crashes())
    }

    fn crashes(&self) -> std::sync::MutexGuard<'_, Vec<Crash>> {
        self.crashes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The working thread's end of a task. Its requests end when the task is dropped.
pub struct Worker<T, R = ()> {
    pub requests: Receiver<R>,
    pub progress: Arc<Progress>,
    outbox: Sender<T>,
    tasks: Tasks,
}

impl<T, R> Worker<T, R> {
    pub fn send(&self, result: T) {
        self.sender()(result);
    }

    /// Sends as [`send`](Self::send) does, from any of the work's threads.
    pub fn sender(&self) -> impl Fn(T) + use<'_, T, R> {
        let (outbox, tasks) = (&self.outbox, &self.tasks);
        move |result| {
            if outbox.send(result).is_ok() {
                tasks.wake();
            }
        }
    }
}

/// The window's end of a task, which gives results of type `T` and takes requests of type `R`.
pub struct Task<T, R = ()> {
    pub document: Option<DocumentId>,
    requests: Sender<R>,
    results: Receiver<T>,
    progress: CancelOnDrop,
    thread: JoinHandle<()>,
}

pub enum Poll<T> {
    Working,
    Result(T),
    /// There will be no more results: the work is over, or has crashed.
    Ended,
}

impl<T, R> Task<T, R> {
    /// Says whether the worker is still there to hear it.
    pub fn ask(&self, request: R) -> bool {
        self.requests.send(request).is_ok()
    }

    pub fn poll(&self) -> Poll<T> {
        match self.results.try_recv() {
            Ok(result) => Poll::Result(result),
            Err(TryRecvError::Empty) => Poll::Working,
            Err(TryRecvError::Disconnected) => Poll::Ended,
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress.0
    }

    /// Sends no more requests, and waits until the worker has dealt with those that it has.
    pub fn finish(self) {
        drop(self.requests);
        _ = self.thread.join();
    }
}

/// The result of a task that has just one. The slot is emptied once the task is over.
pub fn take_result<T>(slot: &mut Option<Task<T>>) -> Option<T> {
    let result = match slot.as_ref()?.poll() {
        Poll::Working => return None,
        Poll::Result(result) => Some(result),
        Poll::Ended => None,
    };
    *slot = None;
    result
}

struct CancelOnDrop(Arc<Progress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_kept_with_its_task_and_document() {
        let (tasks, document) = (Tasks::new(|| ()), DocumentId::unique());
        tasks
            .about(document)
            .run("counting", |_| panic!("{} is too many", std::hint::black_box(3)))
            .finish();
        let crashes = tasks.take_crashes();
        let found: Vec<_> =
            crashes.iter().map(|crash| (crash.task, crash.document, &*crash.message)).collect();
        assert_eq!(found, [("counting", Some(document), "3 is too many")]);
    }

    #[test]
    fn dropping_a_task_cancels_it() {
        let (stopped, heard) = mpsc::channel();
        drop(Tasks::new(|| ()).run("spinning", move |progress| {
            while progress.is_wanted() {
                thread::yield_now();
            }
            stopped.send(())
        }));
        assert_eq!(heard.recv_timeout(std::time::Duration::from_secs(120)), Ok(()));
    }
}
