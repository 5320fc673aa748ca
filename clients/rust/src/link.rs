//! Sends a game's agents to Jamscope, where File > Listen for a game shows their jams.
//! Set `JAMSCOPE_DISABLED=1` while you compile the build that you ship, and every call does nothing.
//! Release builds still send, since crowds are tested in them. In WebAssembly every call does nothing.
//! When the game runs, `JAMSCOPE_PORT` sets the port, and `JAMSCOPE_FILE` makes it write to that file.
//! MIT or Apache-2.0, as you choose.

use std::collections::{HashMap, HashSet};
use std::env;
use std::fmt::{Display, Write as _};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The port that Jamscope listens on unless it is told another.
pub const PORT: u16 = 7747;
/// With this much unsent, ticks are dropped.
const BACKLOG: usize = 1 << 20;
const RETRY: Duration = Duration::from_millis(500);
/// A take holds no more shapes than this.
const MOST_SHAPES: usize = 200_000;
const IS_ON: bool = option_env!("JAMSCOPE_DISABLED").is_none() && !cfg!(target_family = "wasm");
const COLUMNS: &str = "tick,id,x,y,group,radius,goal_x,goal_y,state,z,goal_z,stopping_distance,desired_speed,finished";

/// The axis that is the height in a 3D game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// As in Bevy.
    Y,
    /// As in Blender.
    Z,
}

/// What a game may say of an agent beside where it is. Start from the default.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Details<'a> {
    /// What findings call it, in place of its id. It is read when the id is first sent.
    pub name: &'a str,
    /// Its side or its kind.
    pub group: &'a str,
    /// What it is doing, in a word.
    pub state: &'a str,
    /// How much room it takes.
    pub radius: Option<f32>,
    /// Where it is going.
    pub goal: Option<[f32; 2]>,
    /// Where it is going in a 3D game.
    pub goal_3d: Option<[f32; 3]>,
    /// How near its goal it has arrived.
    pub stopping_distance: Option<f32>,
    /// How fast it wants to move. One that wants to stand is not stuck.
    pub desired_speed: Option<f32>,
    /// Whether its navigation says that the path is finished.
    pub finished: Option<bool>,
}

/// A game's end of the link. No call waits for Jamscope: while that is away or slow, whole ticks are dropped.
///
/// ```no_run
/// let mut link = jamscope_link::Link::new(60.0);
/// link.cell(0.5);
/// link.wall(&[[10.0, 0.0], [11.0, 8.0]]);
/// link.agent(7, [3.5, 2.0]);
/// link.end_tick();
/// ```
pub struct Link {
    header: String,
    port: u16,
    out: Option<Box<dyn Write + Send + Sync>>,
    connecting: Option<JoinHandle<io::Result<TcpStream>>>,
    retry_at: Option<Instant>,
    ticks: u64,
    /// The file's path until the first agent comes. A run without agents leaves the file as it is.
    waiting_path: Option<PathBuf>,
    has_rows: bool,
    /// The level's lines with their order, which are sent again on each connection.
    level: HashMap<String, u64>,
    level_order: u64,
    is_level_sent: bool,
    /// The lines of the latest navigation mesh.
    navmesh: String,
    is_navmesh_sent: bool,
    /// The ids whose names have been sent.
    named: HashSet<u64>,
    /// Changes to the level, which outlive a tick that is dropped.
    changes: String,
    /// Paths and notes, which do too.
    lasting: String,
    tick: String,
    unsent: Vec<u8>,
}

impl Link {
    /// A link to Jamscope on this computer.
    pub fn new(ticks_a_second: f64) -> Self {
        let chosen = env::var("JAMSCOPE_PORT").ok().and_then(|port| port.trim().parse().ok());
        Self::to_port(ticks_a_second, chosen.unwrap_or(PORT))
    }

    /// The same, where Jamscope listens on another port.
    pub fn to_port(ticks_a_second: f64, port: u16) -> Self {
        let Some(path) = chosen_file() else { return Self::closed(ticks_a_second, port) };
        Self::to_file(ticks_a_second, &path).unwrap_or_else(|error| {
            eprintln!("Jamscope cannot write {}: {error}", path.display());
            Self::closed(ticks_a_second, 0)
        })
    }

    fn closed(ticks_a_second: f64, port: u16) -> Self {
        Self {
            header: format!("{COLUMNS}\n# fps: {ticks_a_second}\n"),
            port,
            out: None,
            connecting: None,
            retry_at: None,
            ticks: 0,
            waiting_path: None,
            has_rows: false,
            level: HashMap::new(),
            level_order: 0,
            is_level_sent: false,
            navmesh: String::new(),
            is_navmesh_sent: false,
            named: HashSet::new(),
            changes: String::new(),
            lasting: String::new(),
            tick: String::new(),
            unsent: Vec::new(),
        }
    }

    /// Writes a file instead, which is whole after every tick. With the first agent, an earlier
    /// `run.csv` moves to `run-1.csv`, `run-2.csv` and so on.
    pub fn to_file(ticks_a_second: f64, path: impl AsRef<Path>) -> io::Result<Self> {
        let mut link = Self::closed(ticks_a_second, 0);
        if IS_ON {
            let path = &chosen_file().unwrap_or_else(|| path.as_ref().into());
            link.open(File::options().append(true).create(true).open(path)?);
            link.waiting_path = Some(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        }
        Ok(link)
    }

    /// Whether this tick is being sent. The game can skip its own work if not.
    pub fn is_open(&self) -> bool {
        IS_ON && self.out.is_some()
    }

    /// Names the level.
    pub fn name(&mut self, name: &str) {
        self.add_to_level(|entry| _ = writeln!(entry, "#@name,{}", one_line(name)));
    }

    /// The side of one of Jamscope's cells, in the game's units: about an agent's width.
    pub fn cell(&mut self, side: f32) {
        self.add_to_level(|entry| _ = writeln!(entry, "#@cell,{side}"));
    }

    /// Says that y points up the screen.
    pub fn y_points_up(&mut self) {
        self.add_to_level(|entry| entry.push_str("#@up\n"));
    }

    /// Says which axis is the height in a 3D game. Call it before the first agent.
    pub fn up(&mut self, axis: Up) {
        self.add_to_level(|entry| {
            entry.push_str(if axis == Up::Y { "# up: y\n" } else { "# up: z\n" })
        });
    }

    /// Begins a 3D navigation mesh, in place of any other. Give all its parts before the tick ends. Its
    /// regions are joined where their edges are within `margin` of each other.
    pub fn navmesh(&mut self, margin: f32) {
        self.navmesh.clear();
        self.add_to_navmesh("#@navmesh", &[margin]);
    }

    /// The faces that follow are another region or tile, with vertices of its own.
    pub fn region(&mut self) {
        self.add_to_navmesh("#@region", &[]);
    }

    /// A polygon of the mesh, by its corners in order.
    pub fn face(&mut self, corners: &[[f32; 3]]) {
        self.add_to_navmesh("#@face", corners.as_flattened());
    }

    /// A way off the mesh, such as a ladder or a jump.
    pub fn off_mesh_link(&mut self, from: [f32; 3], to: [f32; 3], two_way: bool) {
        self.add_to_navmesh("#@link", &[&from[..], &to, &[two_way.into()]].concat());
    }

    /// A wall from this tick on: two corners of a box, or a polygon. It covers earlier shapes.
    pub fn wall(&mut self, points: &[[f32; 2]]) {
        self.add_to_level(|entry| list(entry, "#@wall", points));
    }

    /// The same for floor.
    pub fn floor(&mut self, points: &[[f32; 2]]) {
        self.add_to_level(|entry| list(entry, "#@floor", points));
    }

    /// The same for a place where agents leave.
    pub fn exit(&mut self, points: &[[f32; 2]]) {
        self.add_to_level(|entry| list(entry, "#@exit", points));
    }

    /// Where an agent is at this tick.
    pub fn agent(&mut self, id: u64, at: [f32; 2]) {
        self.agent_with(id, at, Details::default());
    }

    /// The same, with more to say.
    pub fn agent_with(&mut self, id: u64, at: [f32; 2], details: Details) {
        self.add_row(id, at, None, details);
    }

    /// Where an agent of a 3D game is, on the game's own axes. Paths and drawings stay on the ground.
    pub fn agent_3d(&mut self, id: u64, [x, y, z]: [f32; 3], details: Details) {
        self.add_row(id, [x, y], Some(z), details);
    }

    /// An agent's path, until it is given another.
    pub fn path(&mut self, id: u64, points: &[[f32; 2]]) {
        if self.is_open() {
            list(&mut self.lasting, format_args!("#@path,{id}"), points);
        }
    }

    /// A line of text about an agent, until it is given another.
    pub fn note(&mut self, id: u64, text: &str) {
        if self.is_open() {
            _ = writeln!(self.lasting, "#@note,{id},{}", one_line(text));
        }
    }

    /// Draws a line through some points, at this tick only.
    pub fn line(&mut self, category: &str, points: &[[f32; 2]]) {
        if self.is_open() {
            list(&mut self.tick, format_args!("#@line,{}", word(category)), points);
        }
    }

    /// Draws a circle, at this tick only.
    pub fn circle(&mut self, category: &str, [x, y]: [f32; 2], radius: f32) {
        if self.is_open() {
            _ = writeln!(self.tick, "#@circle,{},{x},{y},{radius}", word(category));
        }
    }

    /// Draws text, at this tick only.
    pub fn label(&mut self, category: &str, [x, y]: [f32; 2], text: &str) {
        if self.is_open() {
            _ = writeln!(self.tick, "#@label,{},{x},{y},{}", word(category), one_line(text));
        }
    }

    /// Sends the tick, or tries to connect.
    pub fn end_tick(&mut self) {
        if !IS_ON {
            return;
        }
        if let Some(path) = self.waiting_path.take_if(|_| self.has_rows) {
            self.begin_file(&path);
        }
        if self.is_open() && self.waiting_path.is_none() && self.unsent.len() < BACKLOG {
            self.queue_tick();
        }
        self.tick.clear();
        self.ticks += 1;
        let is_overfull = self.changes.len() + self.lasting.len() > 16 * BACKLOG;
        if !self.is_open() {
            self.connect();
        } else if self.waiting_path.is_some() {
            if is_overfull {
                self.lasting.clear();
            }
        } else if self.flush().is_err() || is_overfull {
            self.out = None;
        }
    }

    fn add_row(&mut self, id: u64, [x, y]: [f32; 2], z: Option<f32>, details: Details) {
        if !self.is_open() {
            return;
        }
        self.has_rows = true;
        if self.named.len() == MOST_SHAPES {
            self.named.clear();
        }
        if !details.name.is_empty() && self.named.insert(id) {
            _ = writeln!(self.lasting, "#@agent,{id},{}", one_line(details.name));
        }
        let goal = details.goal_3d.map(|[x, y, _]| [x, y]).or(details.goal);
        _ = write!(self.tick, "{},{id},{x},{y},{}", self.ticks, word(details.group));
        optional(
            &mut self.tick,
            [details.radius, goal.map(|goal| goal[0]), goal.map(|goal| goal[1])],
        );
        _ = write!(self.tick, ",{}", word(details.state));
        optional(&mut self.tick, [z, details.goal_3d.map(|goal| goal[2])]);
        optional(
            &mut self.tick,
            [details.stopping_distance, details.desired_speed, details.finished.map(f32::from)],
        );
        self.tick.push('\n');
    }

    fn add_to_navmesh(&mut self, start: &str, values: &[f32]) {
        if IS_ON {
            self.navmesh += start;
            optional(&mut self.navmesh, values.iter().copied().map(Some));
            self.navmesh.push('\n');
            self.is_navmesh_sent = false;
        }
    }

    /// A repeated shape only moves to the end, so a door that opens and closes does not grow the level.
    fn add_to_level(&mut self, write: impl FnOnce(&mut String)) {
        if !IS_ON {
            return;
        }
        let mut entry = String::new();
        write(&mut entry);
        if self.is_open() && self.is_level_sent {
            self.changes += &entry;
        }
        if self.level.len() < MOST_SHAPES || self.level.contains_key(&entry) {
            self.level_order += 1;
            self.level.insert(entry, self.level_order);
        }
    }

    fn queue_tick(&mut self) {
        if !self.is_level_sent {
            let mut entries = Vec::from_iter(&self.level);
            entries.sort_unstable_by_key(|&(_, order)| order);
            self.changes = entries.into_iter().map(|(entry, _)| entry.as_str()).collect();
            self.is_level_sent = true;
        }
        if !self.is_navmesh_sent {
            self.changes += &self.navmesh;
            self.is_navmesh_sent = true;
        }
        for part in [&self.changes, &self.tick, &self.lasting, "#@end\n"] {
            self.unsent.extend(part.as_bytes());
        }
        self.changes.clear();
        self.lasting.clear();
    }

    /// A file holds one take, so the one before moves aside. If it cannot, the new take gets the spare name.
    fn begin_file(&mut self, path: &Path) {
        if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            self.out = None;
            let spare = spare_path(path);
            let target = if fs::rename(path, &spare).is_ok() { path } else { &spare };
            if let Ok(file) = File::create(target) {
                self.out = Some(Box::new(file));
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        while let Some(out) = self.out.as_mut().filter(|_| !self.unsent.is_empty()) {
            match out.write(&self.unsent) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// On a thread, since Windows takes seconds to find that nobody listens.
    fn connect(&mut self) {
        if let Some(attempt) = self.connecting.take_if(|attempt| attempt.is_finished()) {
            if let Ok(Ok(stream)) = attempt.join() {
                self.open(stream);
            }
        } else if self.port != 0
            && self.connecting.is_none()
            && Some(Instant::now()) >= self.retry_at
        {
            let address = (Ipv4Addr::LOCALHOST, self.port);
            self.retry_at = Some(Instant::now() + RETRY);
            let attempt = thread::Builder::new().spawn(move || {
                let stream = TcpStream::connect(address)?;
                stream.set_nodelay(true).and(stream.set_nonblocking(true)).map(|()| stream)
            });
            self.connecting = attempt.ok();
        }
    }

    fn open(&mut self, out: impl Write + Send + Sync + 'static) {
        self.out = Some(Box::new(out));
        self.unsent = self.header.clone().into();
        self.ticks = 0;
        self.is_level_sent = false;
        self.is_navmesh_sent = false;
        self.named.clear();
        self.changes.clear();
        self.lasting.clear();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if self.waiting_path.is_none() {
            _ = self.flush();
        }
    }
}

fn chosen_file() -> Option<PathBuf> {
    env::var_os("JAMSCOPE_FILE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn optional(out: &mut String, values: impl IntoIterator<Item = Option<f32>>) {
    for value in values {
        out.push(',');
        if let Some(value) = value {
            _ = write!(out, "{value}");
        }
    }
}

fn spare_path(path: &Path) -> PathBuf {
    let mut number = 1;
    loop {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        let spare = path.with_file_name(name);
        if !spare.exists() {
            return spare;
        }
        number += 1;
    }
}

fn list(out: &mut String, start: impl Display, points: &[[f32; 2]]) {
    _ = write!(out, "{start}");
    points.iter().for_each(|[x, y]| _ = write!(out, ",{x},{y}"));
    out.push('\n');
}

fn word(text: &str) -> String {
    text.replace([',', '"', '\r', '\n'], " ")
}

fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}
