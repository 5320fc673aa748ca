use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;
use std::path::PathBuf;

use jamscope_engine::geometry::{Cell, Direction};
use jamscope_engine::level::mesh::PlacedMesh;
use jamscope_engine::maze::{Group, Maze, Role, Tile, WallSource};

use super::{Image, Offer, SourceFormat};
use crate::error::counted;

/// Longer lists end in a count of the rest.
const MOST_LISTED: usize = 12;

/// What an import made of a file. It prints as a few lines for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// What the file was.
    pub format: SourceFormat,
    /// What became walls, where there was a choice.
    pub walls: Vec<WallSource>,
    /// Why those were taken, unless they were chosen.
    pub walls_reason: Option<&'static str>,
    /// The cells that are walls, in all levels read.
    pub wall_cells: usize,
    /// The cells that are exits.
    pub exit_cells: usize,
    /// The spawners.
    pub spawners: usize,
    /// The layers, values and properties that play no part. Objects are in `offer`.
    pub ignored: Vec<Ignored>,
    /// What was assumed, changed or left out, a sentence each.
    pub notes: Vec<String>,
    /// Those of the notes that may make the result wrong, to be shown even where the summary is not.
    pub warnings: Vec<String>,
    /// The note or warning that says which of a recording's axes is taken for the height.
    pub(crate) guess_of_height: Option<String>,
    /// The largest pieces of a maze's floor that reach no exit, or with no exit, not its largest piece.
    pub cut_off: Vec<CutOff>,
    /// How many such pieces there are in all.
    pub cut_off_count: usize,
    /// What else could have been chosen.
    pub offer: Offer,
    /// Every file that was read: a change to any of them may change the result.
    pub files: Vec<PathBuf>,
    /// In a [preview](crate::preview) of one level, its own tiles over the maze's whole area.
    pub picture: Option<Image>,
}

/// A layer, value, property or column that plays no part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ignored {
    /// What its editor calls such a thing.
    pub kind: &'static str,
    /// Its name in the file.
    pub name: String,
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", self.kind, self.name)
    }
}

/// A connected piece of floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CutOff {
    /// Its first cell in reading order.
    pub at: Cell,
    /// How many cells it has.
    pub cells: usize,
}

impl Summary {
    pub(crate) fn new(format: SourceFormat) -> Self {
        Self {
            format,
            walls: Vec::new(),
            walls_reason: None,
            wall_cells: 0,
            exit_cells: 0,
            spawners: 0,
            ignored: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            guess_of_height: None,
            cut_off: Vec::new(),
            cut_off_count: 0,
            offer: Offer::default(),
            files: Vec::new(),
            picture: None,
        }
    }

    pub(crate) fn warn(&mut self, note: String) {
        self.notes.push(note.clone());
        self.warnings.push(note);
    }

    pub(super) fn count(&mut self, maze: &Maze) {
        self.wall_cells +=
            maze.tiles().rows().flatten().filter(|&&tile| tile == Tile::Wall).count();
        self.exit_cells += maze.groups().iter().flat_map(Group::exits).count();
        self.spawners += maze.spawners().len();
    }

    pub(crate) fn find_cut_off(&mut self, maze: &Maze) {
        let (mut left, mut queue) = (maze.tiles().clone(), VecDeque::new());
        let stairs = maze.placed_mesh().map(PlacedMesh::joined_cells).unwrap_or_default();
        let mut joins = HashMap::<Cell, Vec<Cell>>::new();
        for [from, to] in
            stairs.into_iter().chain(maze.links().iter().map(|link| [link.from, link.to]))
        {
            joins.entry(from).or_default().push(to);
            joins.entry(to).or_default().push(from);
        }
        let mut flood = |start: Cell| {
            let mut cells = 0;
            let mut reach = |cell, queue: &mut VecDeque<Cell>| {
                if left.is_floor(cell) {
                    left.set(cell, Tile::Wall);
                    queue.push_back(cell);
                }
            };
            reach(start, &mut queue);
            while let Some(cell) = queue.pop_front() {
                cells += 1;
                Direction::ALL.into_iter().for_each(|side| reach(cell.neighbour(side), &mut queue));
                joins.get(&cell).into_iter().flatten().for_each(|&other| reach(other, &mut queue));
            }
            cells
        };
        let served: usize = maze.groups().iter().flat_map(Group::exits).map(&mut flood).sum();
        let mut pieces = Vec::from_iter(
            maze.size()
                .cells()
                .map(|at| CutOff { at, cells: flood(at) })
                .filter(|piece| piece.cells > 0),
        );
        pieces.sort_by_key(|piece| Reverse(piece.cells));
        // Cells can part what a mesh joins, so there only the largest piece of each island counts.
        if let Some(mesh) = maze.placed_mesh() {
            let reached = maze.groups().iter().flat_map(Group::exits);
            let mut known = HashSet::<_>::from_iter(reached.map(|cell| mesh.island_of_cell(cell)));
            pieces.retain(|piece| known.insert(mesh.island_of_cell(piece.at)));
        }
        let count = pieces.len();
        let main = usize::from(served == 0).min(count);
        self.cut_off = pieces.into_iter().skip(main).take(MOST_LISTED).collect();
        self.cut_off_count = count - main;
    }

    /// Headings and what stands under them, for people. Names from the file are in backticks.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let all = |items: &[String]| listing(items.iter().cloned(), items.len());
        let from = |amount: String, items: &[String]| {
            if items.is_empty() { amount } else { format!("{amount}, from {}", all(items)) }
        };
        let mut facts = Vec::new();
        if self.format != SourceFormat::Recording {
            let sources = self.walls.iter().map(|source| format!("`{source}`"));
            let walls: Vec<_> = sources.chain(self.objects(Role::Wall)).collect();
            // A weak reason stands in its warning.
            let is_new = |why: &&str| !self.warnings.iter().any(|warning| warning.contains(why));
            let why = self.walls_reason.filter(is_new).unwrap_or_default();
            facts.extend([
                ("Walls", from(cells(self.wall_cells), &walls)),
                ("Why", why.into()),
                ("Exits", from(cells(self.exit_cells), &self.objects(Role::Exit))),
                ("Spawners", from(self.spawners.to_string(), &self.objects(Role::Spawner))),
            ]);
            let rules = [
                ("Towers", Role::Tower),
                ("Zones", Role::Zone),
                ("Checkpoints", Role::Checkpoint),
                ("Links", Role::Link),
                ("Barricades", Role::Barricade),
                ("Targets", Role::Target),
            ];
            facts.extend(rules.map(|(name, role)| (name, all(&self.objects(role)))));
        }
        let pieces =
            self.cut_off.iter().map(|piece| format!("{} at {}", cells(piece.cells), piece.at));
        facts.push(("Cut off", listing(pieces, self.cut_off_count)));
        facts.extend(self.notes.iter().map(|note| ("Note", note.clone())));
        facts.push(("Ignored", self.all_ignored()));
        facts.retain(|(_, text)| !text.is_empty());
        facts
    }

    fn all_ignored(&self) -> String {
        let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
        for Ignored { kind, name } in &self.ignored {
            match kinds.iter_mut().find(|list| list.0 == *kind) {
                Some((_, names)) => names.push(format!("`{name}`")),
                None => kinds.push((kind, vec![format!("`{name}`")])),
            }
        }
        kinds.push(("objects", self.objects(Role::Ignored)));
        let lists = kinds.into_iter().filter(|list| !list.1.is_empty());
        let list =
            |(kind, names): (_, Vec<_>)| format!("{kind} {}", listing(names.clone(), names.len()));
        lists.map(list).collect::<Vec<_>>().join("; ")
    }

    fn objects(&self, role: Role) -> Vec<String> {
        let types = self.offer.objects.iter().filter(|object| object.role == role);
        types.map(|object| format!("{} `{}`", object.count, object.name)).collect()
    }
}

/// The first few of `total` items.
pub(crate) fn listing(items: impl IntoIterator<Item = String>, total: usize) -> String {
    let shown: Vec<_> = items.into_iter().take(MOST_LISTED).collect();
    match total.saturating_sub(shown.len()) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

fn cells(count: usize) -> String {
    counted(count, "cell")
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported: {}", self.format.name())?;
        self.facts().iter().try_for_each(|(heading, text)| write!(f, "\n{heading}: {text}"))
    }
}

impl Summary {
    /// Takes back what it says of a recording's height, once a mesh has shown which axis that is.
    pub fn drop_guess_of_height(&mut self) {
        let guess = self.guess_of_height.take();
        for said in [&mut self.notes, &mut self.warnings] {
            said.retain(|own| Some(own) != guess.as_ref());
        }
    }
}
