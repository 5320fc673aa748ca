//! Notices when another program changes an open file, or any that an import has read.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use jamscope_formats as formats;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::DiskAccess;
use crate::command::Workspace;
use crate::tasks::Tasks;
use crate::workbench::document::FileStamp;
use crate::workbench::{Prompt, Workbench};

#[derive(Default)]
pub(super) struct FileWatch {
    files: Vec<PathBuf>,
    /// `None` where the system cannot tell; Reload still works there.
    watcher: Option<RecommendedWatcher>,
    alarm: Arc<AtomicBool>,
    /// The changes that have been dealt with.
    seen: HashMap<PathBuf, FileStamp>,
    /// For each imported file, those that it refers to, as they last were.
    parts: HashMap<PathBuf, WatchedParts>,
    /// The imported files whose parts have changed, until that is dealt with.
    outdated: HashSet<PathBuf>,
    /// Whether the parts have been looked at since the last alarm, and wait to be acted on.
    is_due: bool,
}

/// Tilesets, templates, levels or maps. Pictures play no part in an import.
#[derive(PartialEq)]
struct WatchedParts(Vec<(PathBuf, Option<FileStamp>)>);

impl WatchedParts {
    fn of(import: &Path) -> Self {
        let files = formats::imported_files(import).into_iter();
        Self(files.map(|file| (file.clone(), FileStamp::of(&file))).collect())
    }
}

impl FileWatch {
    fn follow(&mut self, files: Vec<PathBuf>, tasks: &Tasks) {
        for file in files.iter().filter(|file| !self.files.contains(file)) {
            self.seen.extend(FileStamp::of(file).map(|stamp| (file.clone(), stamp)));
        }
        self.parts.retain(|import, _| files.contains(import));
        self.outdated.retain(|import| files.contains(import));
        self.files = files;
        self.listen(tasks);
    }

    fn listen(&mut self, tasks: &Tasks) {
        let parts = self.parts.values().flat_map(|parts| &parts.0).map(|part| &part.0);
        let real: HashSet<_> =
            self.files.iter().chain(parts).map(|file| formats::real_path(file)).collect();
        // Editors save by replacing a file, which only a watch on its folder outlives.
        let folders: HashSet<_> = real
            .iter()
            .filter_map(|file| if file.is_dir() { Some(&**file) } else { file.parent() })
            .collect();
        let names: HashSet<_> =
            real.iter().filter_map(|file| file.file_name()).map(OsStr::to_owned).collect();
        let (alarm, tasks) = (Arc::clone(&self.alarm), tasks.clone());
        let listen = move |event: notify::Result<Event>| {
            let is_ours =
                |path: &PathBuf| path.iter().rev().take(2).any(|name| names.contains(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                alarm.store(true, Relaxed);
                tasks.wake();
            }
        };
        let mut watcher = notify::recommended_watcher(listen).ok();
        for folder in folders {
            watcher
                .iter_mut()
                .for_each(|watcher| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        self.watcher = watcher;
    }

    fn take_parts(&mut self, found: Vec<(PathBuf, WatchedParts)>, tasks: &Tasks) {
        let mut has_changed = false;
        for (import, parts) in found {
            let old = self.parts.get(&import);
            has_changed |= old != Some(&parts);
            self.outdated.extend(old.filter(|&old| *old != parts).map(|_| import.clone()));
            self.parts.insert(import, parts);
        }
        if has_changed {
            self.listen(tasks);
        }
        self.is_due = true;
    }
}

impl Workbench {
    pub(in crate::workbench) fn watch_files(&mut self) {
        let own = Workspace::BOTH.iter().filter_map(|&workspace| self.info_of(workspace)?.path());
        let source = self.maze.maze().source().map(|source| &*source.path);
        let followed = self.world.iter().flat_map(|world| &world.source_files).map(|path| &**path);
        let source = source.into_iter().chain(followed);
        let files: Vec<_> = own.chain(source.clone()).map(Path::to_owned).collect();
        let infos = Workspace::BOTH.iter().filter_map(|&workspace| self.info_of(workspace));
        let imports = infos.filter_map(|info| info.choices().and(info.path()));
        let imports: HashSet<_> = imports.chain(source).map(Path::to_owned).collect();
        let is_new = files != self.files.watch.files;
        if is_new {
            self.files.watch.follow(files, &self.tasks);
        }
        if self.can_interrupt() && std::mem::take(&mut self.files.watch.is_due) {
            Workspace::BOTH.into_iter().for_each(|workspace| self.notice_change(workspace));
            self.files.watch.outdated.clear();
            self.follow_sources();
        }
        if is_new && !imports.is_empty()
            || self.can_interrupt() && self.files.watch.alarm.swap(false, Relaxed)
        {
            self.start_file_task(
                ("looking for changed files", DiskAccess::Read),
                None,
                |_| {
                    imports
                        .into_iter()
                        .map(|import| (import.clone(), WatchedParts::of(&import)))
                        .collect()
                },
                |workbench, found| {
                    workbench.files.watch.take_parts(found, &workbench.tasks);
                    workbench.tasks.wake();
                },
            );
        }
    }

    /// A save of our own changes the file too, and is known for what it is once its task is done.
    pub(in crate::workbench) fn can_interrupt(&self) -> bool {
        matches!(self.prompt, None | Some(Prompt::Welcome))
            && !self.is_handling_files()
            && !self.maze.document.history.is_drafting()
            && self.world.as_ref().is_none_or(|world| !world.document.history.is_drafting())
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
        let outdated = |path: Option<&Path>| {
            path.filter(|path| watch.outdated.contains(*path)).map(Path::to_owned)
        };
        let [own_parts, linked_parts] = [info.path(), source.map(|path| &**path)].map(outdated);
        let changed = own.as_ref().map(|(path, _)| path).or(own_parts.as_ref());
        // An import that has been worked on keeps that work, and takes only the new walls.
        let (is_unsaved, is_own_source) =
            (info.is_unsaved, info.choices().is_some() && source.is_some());
        match changed {
            Some(_) if !is_unsaved => self.reread(workspace),
            Some(path) if !is_own_source => {
                self.prompt = Some(Prompt::Changed(workspace, path.clone()))
            }
            _ if linked.is_some() || linked_parts.is_some() => self.reload_walls(None),
            _ => {}
        }
        self.files.watch.seen.extend(own.into_iter().chain(linked));
    }

    /// For a maze just opened, whose source may have been saved since it was.
    pub(in crate::workbench) fn catch_up_with_source(&mut self) {
        let (Some(own), Some(source)) =
            (self.maze.document.info().own_file(), self.maze.maze().source())
        else {
            return;
        };
        let (own, source) = (own.to_owned(), source.path.clone());
        let is_behind = move |_: &_| {
            let modified = |file: &PathBuf| file.metadata().ok()?.modified().ok();
            let latest =
                formats::imported_files(&source).iter().chain([&source]).filter_map(modified).max();
            modified(&own).zip(latest).is_some_and(|(own, latest)| latest > own)
        };
        let (task, document) =
            (("looking for changed files", DiskAccess::Read), self.maze.document.header.id);
        self.start_file_task(task, Some(document), is_behind, |workbench, is_behind| {
            if is_behind {
                workbench.reload_walls(None);
            }
        });
    }
}
