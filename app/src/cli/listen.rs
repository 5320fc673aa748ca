use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use jamscope_engine::diagnosis::{FindingChanges, Jam};
use jamscope_engine::maze::Maze;
use jamscope_engine::run::Survey;
use jamscope_formats as formats;
use jamscope_formats::{Content, FileKind, Format};

use super::input::Input;
use super::maze_args::{MazeArgs, MazeOptions};
use super::report::CommandReport;
use super::{Failure, run};
use crate::link::{Event, Listener, Surplus, Take, TakeFolder, Updates, usual_port};
use crate::outputs::OutputGuard;
use crate::workbench::Host;
use crate::{describe, terminal};

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The level to play the game's runs on [default: open floor, with the walls that the game sends]
    maze: Option<PathBuf>,
    /// The port, on this computer only; 0 picks a free one. JAMSCOPE_PORT sets the default, as it does for the clients
    #[arg(long, value_name = "N", default_value_t = usual_port())]
    port: u16,
    /// End when the game disconnects, and give its first take
    #[arg(long)]
    once: bool,
    /// Save the maze with its recording; later takes go to OUT-2.ron and so on
    #[arg(short, long, value_name = "OUT.ron")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: MazeOptions,
}

struct Session<'a> {
    args: &'a ListenArgs,
    maze_args: MazeArgs,
    level: Option<Input>,
    guard: &'a mut OutputGuard,
    takes: u32,
    /// The take before, with its findings.
    last: Option<(Arc<Maze>, Vec<Jam>)>,
}

/// Cleared by Ctrl+C, which ends the take as a game's disconnecting does.
static IS_WANTED: AtomicBool = AtomicBool::new(true);
/// The exit status of a program that Ctrl+C has stopped.
const INTERRUPTED: i32 = 130;

/// Without `--once` it prints each take as that ends, and goes on until it is stopped.
pub fn execute(
    args: &ListenArgs,
    guard: &mut OutputGuard,
    is_json: bool,
) -> Result<Option<CommandReport>, Failure> {
    let mut session = Session::prepare(args, guard)?;
    let folder = TakeFolder::new(Host::desktop().home.as_deref());
    let can_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
    if let Some(surplus) = folder.surplus().filter(|_| can_ask) {
        ask_to_delete(&surplus);
    }
    // A second Ctrl+C does not wait for the results. The take's own file is whole by then.
    ctrlc::set_handler(|| {
        if !IS_WANTED.swap(false, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    })?;
    let mut listener = Listener::bind(args.port)?;
    listener.columns = args.options.recording.columns();
    terminal::say(format_args!("Listening for a game on {}", listener.address));
    if let Some((level, file)) = session.level.take().zip(args.maze.as_ref()) {
        session.level = Some(level.warned(file));
    }

    if let Some((surplus, path)) = folder.surplus().zip(folder.path()).filter(|_| !can_ask) {
        let (total, path) = (describe::bytes(surplus.total_bytes as usize), path.display());
        terminal::warn(format_args!(
            "the takes in {path} fill {total}; delete those that you do not need"
        ));
    }

    // While a take is gone through, the next can come. Any further one waits, and its game drops ticks.
    let (sender, events) = mpsc::sync_channel(4);
    thread::scope(|scope| {
        scope.spawn(|| {
            let tell = &mut move |event| _ = sender.send(event);
            listener.serve((&folder, Updates::AtItsEnd), || IS_WANTED.load(Relaxed), tell);
        });
        let outcome = session.follow(events, &folder, is_json);
        IS_WANTED.store(false, Relaxed);
        outcome
    })
}

impl<'a> Session<'a> {
    /// Refuses now whatever can be told to be wrong before a game has run.
    fn prepare(args: &'a ListenArgs, guard: &'a mut OutputGuard) -> Result<Self, Failure> {
        let options = args.options.clone().for_several(true);
        options.cap_threads()?;
        options.recording.check_for_link()?;
        let level = args.maze.as_ref().map(|file| Input::read(file, &options)).transpose()?;
        if level.is_none() && (options.level.is_some() || options.import != Default::default()) {
            return Err(Failure::IdleFlag(
                "--level and the flags for importing need a level; name its file",
            ));
        }
        let file = args.maze.clone().unwrap_or_else(|| "the game's run".into());
        match level.as_ref().map(|level| &level.content) {
            Some(Content::Maze(maze)) => _ = options.change(Maze::clone(maze), &file)?,
            Some(Content::World(_)) => return Err(Failure::WhichMap(file)),
            None => {}
        }
        guard.keep_inputs(&args.maze);
        if let Some(output) = &args.output {
            if Format::of_path(output).is_some_and(|format| format != Format::Ron) {
                return Err(Failure::KeepsNoRecording(output.clone()));
            }
            guard.claim(output, FileKind::Maze)?;
        }
        Ok(Self { args, maze_args: MazeArgs { file, options }, level, guard, takes: 0, last: None })
    }

    fn follow(
        &mut self,
        events: Receiver<Event>,
        folder: &TakeFolder,
        is_json: bool,
    ) -> Result<Option<CommandReport>, Failure> {
        let mut first = None;
        for event in events {
            match event {
                Event::Connected => terminal::say(match folder.path() {
                    Some(path) => {
                        format!("A game has connected. Its takes go to {}.", path.display())
                    }
                    None => "A game has connected.".into(),
                }),
                Event::Warning(warning) => terminal::warn(warning),
                Event::Take(take) if self.args.once && first.is_none() => first = Some(take),
                Event::Take(take) if self.args.once => take.recorded.path.iter().for_each(|file| {
                    terminal::warn(format_args!(
                        "a later take is left out; it is in {}",
                        file.display()
                    ));
                }),
                Event::Take(take) => match self.report_on(*take) {
                    Ok(report) => report.print(is_json, self.guard)?,
                    Err(failure) => terminal::say(format_args!("error: {failure}")),
                },
                Event::Disconnected(cause) if self.args.once => {
                    return self.finish(first, cause).map(Some);
                }
                Event::Disconnected(cause) => cause.into_iter().for_each(warn_of_cut),
            }
        }
        match self.args.once {
            true => Err(Failure::NoTake("it was stopped before a game had connected".into())),
            false => Ok(None),
        }
    }

    fn finish(
        &mut self,
        take: Option<Box<Take>>,
        cause: Option<String>,
    ) -> Result<CommandReport, Failure> {
        let Some(take) = take else {
            return Err(Failure::NoTake(
                cause.unwrap_or("it ended before one complete tick had arrived".into()),
            ));
        };
        cause.into_iter().for_each(warn_of_cut);
        if let Some(file) = &take.recorded.path {
            terminal::say(format_args!("The take is in {}.", file.display()));
        }
        self.report_on(*take)
    }

    fn report_on(
        &mut self,
        Take { mut recorded, mut summary, .. }: Take,
    ) -> Result<CommandReport, Failure> {
        let MazeArgs { file, options } = &self.maze_args;
        recorded.path = None;
        let maze = match self.level.as_ref().map(|level| &level.content) {
            Some(Content::Maze(level)) => {
                let mut maze = Maze::clone(level);
                options.recording.attach(&mut maze, recorded, &mut summary)?;
                maze
            }
            _ => options.recording.on_open_floor(recorded)?,
        };
        summary.warnings.iter().for_each(terminal::warn);
        let maze = options.change(maze, file)?;
        self.takes += 1;
        if let Some(output) = self.next_output()? {
            formats::save(&maze, &output)?;
            terminal::say(format_args!("Saved {}", output.display()));
        }
        let mut survey = Survey::new(self.maze_args.start_on(maze)?);
        while !survey.is_over() {
            survey.advance();
        }
        let (report, maze, jams) =
            (run::with_travel(run::summary(&survey), &survey), survey.run().maze(), survey.jams());
        let before = self
            .last
            .replace((Arc::clone(maze), jams.clone()))
            .filter(|(before, _)| before.name() == maze.name());
        let changes =
            before.map(|(before, known)| FindingChanges::between((&before, &known), (maze, &jams)));
        Ok(report.paragraph(changes.map_or(String::new(), |changes| {
            format!("Since the last take: {}.", describe::finding_changes(&changes))
        })))
    }

    /// No take replaces a file but the one that was named.
    fn next_output(&mut self) -> Result<Option<PathBuf>, Failure> {
        let Some(first) = self.args.output.as_deref().filter(|_| self.takes > 1) else {
            return Ok(self.args.output.clone());
        };
        let free = (self.takes..).map(|number| numbered(first, number)).find(|path| !path.exists());
        free.iter().try_for_each(|path| self.guard.claim(path, FileKind::Maze))?;
        Ok(free)
    }
}

fn ask_to_delete(surplus: &Surplus) {
    terminal::say(format_args!("{} Delete them? [y/N]", describe::surplus(surplus)));
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
        && let Err(cause) = surplus.delete()
    {
        terminal::warn(format_args!("not all of them could be deleted: {cause}"));
    }
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.ron"));
    path.with_file_name(name)
}

fn warn_of_cut(cause: String) {
    terminal::warn(format_args!("the connection was closed: {cause}"));
}
