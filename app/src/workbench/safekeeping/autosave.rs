//! Writes drafts of unsaved documents, on a thread of its own.
//!
//! Each running Jamscope has a folder of drafts, and holds a lock on a file in it. The system lets go
//! of that however the program ends, which tells a crashed one's folder from a running one's.

use std::{
    error::Error,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use jamscope_engine::{
    formats::{self, AtomicFile},
    maze::Maze,
    world::World,
};

use super::orphan::{LOCK, Label, Orphan};
use crate::{
    render::Same,
    workbench::{Wake, Workspace},
};

/// The most work that a crash can cost.
const DELAY: Duration = Duration::from_millis(700);

#[derive(Clone, PartialEq)]
pub(super) enum Work {
    Maze(Same<Maze>),
    World(Same<World>),
}

impl Work {
    pub fn maze(maze: &Arc<Maze>) -> Self {
        Self::Maze(Same(Arc::clone(maze)))
    }

    pub fn world(world: &Arc<World>) -> Self {
        Self::World(Same(Arc::clone(world)))
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub work: Work,
    pub title: String,
    pub file: Option<PathBuf>,
}

/// By workspace.
type Drafts = [Option<Draft>; 2];

pub(super) struct Autosave {
    folder: PathBuf,
    sent: Drafts,
    thread: Option<(Sender<Drafts>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

impl Autosave {
    pub fn start(recovery: PathBuf, wake: Wake) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let folder = recovery.join(format!("{started}-{}", std::process::id()));
        let ((sender, inbox), (complain, failures)) = (mpsc::channel(), mpsc::channel());
        let mut writer = Writer { folder: folder.clone(), lock: None, written: Drafts::default() };
        let thread = thread::spawn(move || {
            let mut has_complained = false;
            while let Ok(mut drafts) = inbox.recv() {
                let due = std::time::Instant::now() + DELAY;
                while let Some(later) = due
                    .checked_duration_since(std::time::Instant::now())
                    .and_then(|left| inbox.recv_timeout(left).ok())
                {
                    drafts = later;
                }
                if let Err(cause) = writer.write(drafts)
                    && !std::mem::replace(&mut has_complained, true)
                {
                    _ = complain.send(cause.to_string());
                    wake();
                }
            }
        });
        Self { folder, sent: Drafts::default(), thread: Some((sender, thread)), failures }
    }

    /// Returns why an earlier draft could not be written, the first time that this happens.
    pub fn keep(&mut self, drafts: Drafts) -> Option<String> {
        if drafts != self.sent {
            self.thread.iter().for_each(|(sender, _)| _ = sender.send(drafts.clone()));
            self.sent = drafts;
        }
        self.failures.try_recv().ok()
    }

    pub fn adopt(&self, orphan: &Orphan, workspace: Workspace) {
        if fs::create_dir_all(&self.folder).is_ok()
            && fs::copy(orphan.draft(), draft_path(&self.folder, workspace)).is_ok()
        {
            orphan.discard();
        }
    }
}

/// Waits for the last drafts to be written, or removed.
impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

pub(super) fn draft_path(folder: &Path, workspace: Workspace) -> PathBuf {
    folder.join(["maze.ron", "world.ron"][workspace as usize])
}

struct Writer {
    folder: PathBuf,
    lock: Option<File>,
    written: Drafts,
}

impl Writer {
    fn write(&mut self, drafts: Drafts) -> Result<(), Box<dyn Error>> {
        if drafts == [None, None] {
            (self.lock, self.written) = (None, drafts);
            _ = fs::remove_dir_all(&self.folder);
            return Ok(());
        }
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder)?;
            self.lock.insert(File::create(self.folder.join(LOCK))?).lock()?;
        }
        for (workspace, draft) in Workspace::BOTH.into_iter().zip(drafts) {
            let (path, written) =
                (draft_path(&self.folder, workspace), &mut self.written[workspace as usize]);
            match &draft {
                None => _ = fs::remove_file(path),
                Some(Draft { work, title, file }) if draft != *written => {
                    let label = serde_json::to_vec(&Label {
                        title: title.clone(),
                        file: file.as_deref().and_then(|file| std::path::absolute(file).ok()),
                    });
                    AtomicFile::write(&Label::path_for(&path), |out| {
                        out.write_all(&label.unwrap_or_default())
                    })?;
                    match work {
                        Work::Maze(maze) => formats::save(maze, &path)?,
                        Work::World(world) => formats::save_world(world, &path)?,
                    }
                }
                Some(_) => {}
            }
            *written = draft;
        }
        Ok(())
    }
}
