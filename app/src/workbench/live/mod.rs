//! Listening for a game, and the takes that it has sent.

mod staging;
mod together;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jamscope_clients::Client;
use jamscope_engine::recording::Columns;
use jamscope_formats as formats;
use jamscope_formats::{AtomicFile, FileError, FileKind};
use staging::Staging;

use super::{Prompt, Workbench};
use crate::command::PathPurpose;
use crate::describe;
use crate::link::{
    Event, KeptTake, LinkStage, Listener, PORT, Surplus, Take, TakeFolder, Updates, usual_port,
};
use crate::outputs::OutputGuard;
use crate::tasks::{Poll, Progress, Task};

pub struct Live {
    pub port: u16,
    link: Option<LiveLink>,
    folder: TakeFolder,
    /// The takes on disk, the newest first.
    takes: Vec<KeptTake>,
    /// The game's latest take. It and the one on show are the only ones in memory.
    latest: Option<Take>,
    staging: Option<Staging>,
    /// The latest things that went wrong, which a notice shows too briefly.
    warnings: Vec<String>,
    /// The designer is asked once a launch, unless they agree.
    has_asked_to_delete: bool,
}

struct LiveLink {
    task: Task<Event>,
    /// The latest state of each of the last two takes, however long the window has not looked.
    inbox: Arc<Mutex<Vec<Take>>>,
    is_connected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Off,
    Listening,
    Connected,
}

const MOST_WARNINGS: usize = 4;

impl Live {
    pub(super) fn new(home: Option<&Path>) -> Self {
        let folder = TakeFolder::new(home);
        let (takes, warnings) = (folder.named(), Vec::new());
        Self {
            port: usual_port(),
            link: None,
            folder,
            takes,
            latest: None,
            staging: None,
            warnings,
            has_asked_to_delete: false,
        }
    }

    pub fn state(&self) -> LinkState {
        match &self.link {
            Some(link) if !link.task.progress().is_wanted() => LinkState::Off,
            Some(link) if link.is_connected => LinkState::Connected,
            Some(_) => LinkState::Listening,
            None => LinkState::Off,
        }
    }

    pub fn takes(&self) -> &[KeptTake] {
        &self.takes
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The file of the take that a game is sending.
    pub fn growing_file(&self) -> Option<&Path> {
        self.latest.as_ref().filter(|take| take.stage != LinkStage::Ended)?.recorded.path.as_deref()
    }
}

impl Workbench {
    pub fn live(&self) -> &Live {
        &self.live
    }

    pub(super) fn listen(&mut self) {
        self.prompt.take_if(|prompt| *prompt == Prompt::Connect);
        if self.live.state() != LinkState::Off {
            return;
        }
        // The port is not free until the link before has ended.
        self.live.link.take().into_iter().for_each(|link| {
            link.task.finish();
            link.inbox
                .lock()
                .into_iter()
                .flat_map(|mut takes| std::mem::take(&mut *takes))
                .for_each(|take| self.receive_take(take));
        });
        let listener = match Listener::bind(self.live.port) {
            Ok(listener) => listener,
            Err(error) => {
                let cause =
                    format!("{} Choose another port in the Source tab.", describe::sentence(error));
                return self.prompt =
                    Some(Prompt::Failure { title: "Jamscope cannot listen", cause });
            }
        };
        let (address, folder, inbox) =
            (listener.address, self.live.folder.clone(), Arc::new(Mutex::new(Vec::new())));
        let (outbox, tasks) = (Arc::clone(&inbox), self.tasks.clone());
        let task = self.tasks.serve("listening for a game", move |worker| {
            let tell = &mut |event| match event {
                Event::Take(take) => {
                    let mut takes = outbox.lock().unwrap_or_else(PoisonError::into_inner);
                    // The end of the take before is kept, to be compared with.
                    let latest_other =
                        takes.iter().map(|it: &Take| it.number).rfind(|&it| it != take.number);
                    let is_outdated =
                        |it: &mut Take| it.number == take.number || Some(it.number) != latest_other;
                    let unseen = Vec::from_iter(takes.extract_if(.., is_outdated));
                    takes.push(*take);
                    drop(takes);
                    tasks.wake();
                    drop(unseen);
                }
                other => worker.send(other),
            };
            listener.serve((&folder, Updates::AsItGrows), || worker.progress.is_wanted(), tell);
        });
        (self.live.port, self.live.link) =
            (address.port(), Some(LiveLink { task, inbox, is_connected: false }));
        self.announce(format!(
            "Listening on {address}. Start your game; Help > Connect a game says how."
        ));
        self.ask_to_delete_takes();
    }

    /// It is asked between takes, so that it does not cover a running game.
    fn ask_to_delete_takes(&mut self) {
        if self.prompt.is_none() && !self.live.has_asked_to_delete {
            self.prompt = self.live.folder.surplus().map(Prompt::DeleteTakes);
            self.live.has_asked_to_delete = self.prompt.is_some();
        }
    }

    pub(super) fn delete_takes(&mut self, surplus: &Surplus) {
        let deleted = surplus.delete();
        (self.live.takes, self.live.has_asked_to_delete) =
            (self.live.folder.named(), deleted.is_err());
        match deleted {
            Ok(()) => self.announce(format!(
                "Deleted {}.",
                describe::count(surplus.files.len() as u64, "take")
            )),
            Err(cause) => self.refuse(format!("Not all of them could be deleted: {cause}.")),
        }
    }

    /// The link still delivers the end of its take.
    pub(super) fn stop_listening(&mut self) {
        self.live.link.iter().for_each(|link| link.task.progress().cancel());
    }

    pub(super) fn receive_from_game(&mut self) {
        let Some(link) = &mut self.live.link else { return };
        let (mut warnings, mut has_ended, was_connected) = (Vec::new(), false, link.is_connected);
        while !has_ended {
            match link.task.poll() {
                Poll::Result(Event::Connected) => {
                    link.is_connected = true;
                    self.live.warnings.clear();
                }
                Poll::Result(Event::Disconnected(cause)) => {
                    link.is_connected = false;
                    warnings
                        .extend(cause.map(|cause| format!("The connection was closed: {cause}.")));
                }
                Poll::Result(Event::Warning(warning)) => warnings.push(warning),
                Poll::Result(Event::Take(_)) => {}
                Poll::Ended => has_ended = true,
                Poll::Working => break,
            }
        }
        let takes = std::mem::take(&mut *link.inbox.lock().unwrap_or_else(PoisonError::into_inner));
        let has_left = was_connected && !link.is_connected;
        self.live.link.take_if(|_| has_ended);
        for take in takes {
            self.receive_take(take);
            self.keep_up_with_take();
        }
        if has_left {
            self.ask_to_delete_takes();
        }
        for warning in warnings {
            self.live.warnings.retain(|old| *old != warning);
            self.live.warnings.insert(0, warning.clone());
            self.live.warnings.truncate(MOST_WARNINGS);
            self.refuse(warning);
        }
    }

    fn receive_take(&mut self, mut take: Take) {
        let before = self.live.latest.take().filter(|before| before.number == take.number);
        let Some(before) = before else {
            self.live.takes = self.live.folder.named();
            // After a crash, it is among the recent files.
            if let Some((folder, file)) = self.live.folder.path().zip(take.recorded.path.as_ref()) {
                self.preferences.forget_files_in(folder);
                self.preferences.note_file(file);
            }
            // A designer who is looking at a long run is not torn from it when it goes on in another take.
            let is_wanted = !take.is_sequel || self.maze.playback.is_at_head();
            self.live.latest = Some(take.clone());
            return if is_wanted {
                self.stage(take)
            } else {
                self.announce("A new take has begun. It is in the Source tab.")
            };
        };
        let times = |take: &Take| take.recorded.recording.times();
        if before.stage == LinkStage::Paused
            && take.stage == LinkStage::Ended
            && times(&before) == times(&take)
        {
            take.recorded = before.recorded;
        }
        self.live.latest = Some(take);
    }

    pub(super) fn show_take(&mut self, file: PathBuf) {
        let is_it = |take: &&Take| take.recorded.path.as_ref() == Some(&file);
        if let Some(take) = self.live.latest.as_ref().filter(is_it) {
            return self.stage(take.clone());
        }
        let work = move || formats::load_recording(&file, &Columns::default());
        self.read_for_maze("reading a take", work, |workbench, read| match read {
            Ok((recorded, summary)) => {
                workbench.stage(Take {
                    number: 0,
                    recorded,
                    stage: LinkStage::Ended,
                    summary,
                    is_sequel: false,
                });
            }
            Err(error) => workbench.refuse(describe::sentence(error)),
        });
    }

    pub(super) fn save_client(&mut self, client: &'static Client, path: PathBuf) {
        // Godot looks for an add-on in a folder of its own.
        let is_in_project =
            !client.add_on.is_empty() && path.with_file_name("project.godot").is_file();
        let name = Path::new(client.stem).with_extension(client.extension);
        let path = match client.add_on {
            [] => path,
            _ => path.with_file_name(if is_in_project { "addons/jamscope" } else { "" }).join(name),
        };
        let source = client.source.replace(&PORT.to_string(), &self.live.port.to_string());
        let work = move |path: &Path, guard: &mut OutputGuard, _: &Progress| {
            let others =
                client.add_on.iter().map(|&(name, text)| (path.with_file_name(name), text));
            let files = Vec::from_iter(others.chain([(path.into(), &*source)]));
            files.iter().try_for_each(|(path, _)| guard.claim(path, FileKind::Client))?;
            if let Some(folder) = path.parent().filter(|_| files.len() > 1) {
                std::fs::create_dir_all(folder)
                    .map_err(|cause| FileError::Write { path: folder.into(), cause })?;
            }
            Ok(files.iter().try_for_each(|(path, text)| {
                AtomicFile::write(path, |file| file.write_all(text.as_bytes()))
            })?)
        };
        self.write(PathPurpose::Client(client), path, work, |workbench, path| {
            workbench.listen();
            let next =
                if workbench.live.state() == LinkState::Off { "" } else { " Now start your game." };
            workbench.announce(format!("Saved {}.{next}", path.display()));
        });
    }
}
