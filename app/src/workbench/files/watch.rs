//! Notices when another program changes an open file.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{
    command::Workspace,
    tasks::Tasks,
    workbench::{Prompt, Workbench, document::FileStamp},
};

#[derive(Default)]
pub(super) struct FileWatch {
    files: Vec<PathBuf>,
    /// `None` where the system cannot tell; Reload still works there.
    watcher: Option<RecommendedWatcher>,
    alarm: Arc<AtomicBool>,
    /// The changes that have been dealt with.
    seen: HashMap<PathBuf, FileStamp>,
}

impl FileWatch {
    fn follow(&mut self, files: Vec<PathBuf>, tasks: &Tasks) {
        if files == self.files {
            return;
        }
        let real: Vec<_> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
        let (names, alarm, tasks) = (real.clone(), Arc::clone(&self.alarm), tasks.clone());
        let listen = move |event: notify::Result<Event>| {
            let is_ours =
                |path: &PathBuf| names.iter().any(|name| name.file_name() == path.file_name());
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                alarm.store(true, Relaxed);
                tasks.wake();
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
            self.seen.extend(FileStamp::of(file).map(|stamp| (file.clone(), stamp)));
        }
        self.files = files;
    }
}

impl Workbench {
    pub(in crate::workbench) fn watch_files(&mut self) {
        let own = Workspace::BOTH.iter().filter_map(|&workspace| self.info_of(workspace)?.path());
        let source = self.maze.maze().source().map(|source| &*source.path);
        let files = own.chain(source).map(Path::to_owned).collect();
        self.files.watch.follow(files, &self.tasks);
        if self.can_interrupt() && self.files.watch.alarm.swap(false, Relaxed) {
            Workspace::BOTH.into_iter().for_each(|workspace| self.notice_change(workspace));
        }
    }

    /// A save of our own changes the file too, and is known for what it is once its task is done.
    pub(in crate::workbench) fn can_interrupt(&self) -> bool {
        matches!(self.prompt, None | Some(Prompt::Welcome))
            && !self.is_handling_files()
            && !self.maze.document.history.is_drafting()
    }

    fn notice_change(&mut self, workspace: Workspace) {
        let (Some(info), watch) = (self.info_of(workspace), &self.files.watch) else {
            return;
        };
        let source = self
            .maze
            .maze()
            .source()
            .filter(|_| workspace == Workspace::Maze)
            .map(|source| &source.path);
        let [own, linked] = [
            info.change_on_disk(),
            source.and_then(|path| Some((path.clone(), FileStamp::of(path)?))),
        ]
        .map(|change| change.filter(|(path, stamp)| watch.seen.get(path) != Some(stamp)));
        // An import that has been worked on keeps that work, and takes only the new walls.
        let (is_unsaved, is_own_source) =
            (info.is_unsaved, info.choices().is_some() && source.is_some());
        match (&own, &linked) {
            (Some(_), _) if !is_unsaved => self.reread(workspace),
            (Some((path, _)), _) if !is_own_source => {
                self.prompt = Some(Prompt::Changed(workspace, path.clone()))
            }
            (_, Some(_)) => self.reload_walls(None),
            _ => {}
        }
        self.files.watch.seen.extend(own.into_iter().chain(linked));
    }

    /// For a maze just opened, whose source may have been saved since it was.
    pub(in crate::workbench) fn catch_up_with_source(&mut self) {
        let files = [
            self.maze.document.info().own_file(),
            self.maze.maze().source().map(|source| &*source.path),
        ];
        if let [Some(own), Some(source)] = files.map(|file| file?.metadata().ok()?.modified().ok())
            && source > own
        {
            self.reload_walls(None);
        }
    }
}
