//! Hears from the system when an open file may have changed.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::workbench::{Wake, document::Stamp};

pub(super) struct Watch {
    files: Vec<PathBuf>,
    /// `None` where the system cannot tell; Reload still works there.
    watcher: Option<RecommendedWatcher>,
    alarm: Arc<AtomicBool>,
    /// The changes that have been dealt with.
    seen: HashMap<PathBuf, Stamp>,
    wake: Wake,
}

impl Watch {
    pub fn new(wake: Wake) -> Self {
        Self { files: Vec::new(), watcher: None, alarm: Arc::default(), seen: HashMap::new(), wake }
    }

    pub fn follow(&mut self, files: Vec<PathBuf>) {
        if files == self.files {
            return;
        }
        let real: Vec<_> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
        let (names, alarm, wake) = (real.clone(), Arc::clone(&self.alarm), Arc::clone(&self.wake));
        let listen = move |event: notify::Result<Event>| {
            let is_ours =
                |path: &PathBuf| names.iter().any(|name| name.file_name() == path.file_name());
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                alarm.store(true, Relaxed);
                wake();
            }
        };
        self.watcher = notify::recommended_watcher(listen).ok();
        // Editors save by replacing a file, which only a watch on its folder outlives.
        for folder in real.iter().filter_map(|file| file.parent()) {
            self.watcher
                .iter_mut()
                .for_each(|watcher| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        for file in files.iter().filter(|file| !self.files.contains(file)) {
            self.seen.extend(Stamp::of(file).map(|stamp| (file.clone(), stamp)));
        }
        self.files = files;
    }

    pub fn take_alarm(&self) -> bool {
        self.alarm.swap(false, Relaxed)
    }

    pub fn is_news(&self, path: &Path, stamp: &Stamp) -> bool {
        self.seen.get(path) != Some(stamp)
    }

    pub fn note(&mut self, path: PathBuf, stamp: Stamp) {
        self.seen.insert(path, stamp);
    }
}
