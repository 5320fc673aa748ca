//! One import under way: what was asked for, and what has been found so far.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{CellSize, Choices, Maze, Role, Source, WallSource};

use super::offer::{self, Guess};
use super::{ObjectType, SourceFormat, Summary, WallCandidate};
use crate::{Content, FileError, ParseError, disk, encoding};

/// The tiles in 1 GiB of ids.
pub const MOST_WALL_WORK: u64 = 1 << 28;
const MOST_NOTES: usize = 40;
const MOST_CANDIDATES: usize = 4096;
/// A level's size is only a claim. Up to this many cells it is believed.
const CELLS_ON_TRUST: usize = 4096 * 4096;
/// Beyond that its files need a byte for this many, which even an empty layer has under zlib or gzip.
const CELLS_A_BYTE: usize = 1024;

/// What a file of a single level is to open as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Maze,
    World,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Use,
    /// The level's own tiles are drawn too.
    Preview,
}

pub struct ImportJob<'a> {
    /// The file being read, which errors name.
    pub path: PathBuf,
    pub choices: &'a Choices,
    pub summary: Summary,
    pub wanted: Wanted,
    pub purpose: Purpose,
    /// In a world, a choice of walls need not apply to every map.
    pub is_one_of_many: bool,
    objects: BTreeMap<(String, Role), usize>,
    files: BTreeSet<PathBuf>,
    pub bytes_read: usize,
    cells_made: usize,
    /// That of a level which is not read by a grid of its own.
    cell_size: Option<CellSize>,
}

impl<'a> ImportJob<'a> {
    pub fn new(path: &Path, format: SourceFormat, choices: &'a Choices) -> Self {
        Self {
            path: path.into(),
            choices,
            summary: Summary::new(format),
            wanted: Wanted::Maze,
            purpose: Purpose::Use,
            is_one_of_many: false,
            objects: BTreeMap::new(),
            bytes_read: 0,
            cells_made: 0,
            cell_size: None,
            files: [disk::absolute(path)].into(),
        }
    }

    pub fn fault(&self, cause: impl ToString) -> FileError {
        FileError::Import { path: self.path.clone(), cause: cause.to_string() }
    }

    pub fn note(&mut self, note: String) {
        let notes = &mut self.summary.notes;
        if notes.len() == MOST_NOTES {
            notes.push("Further notes are left out.".into());
        } else if notes.len() < MOST_NOTES && !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Notes what may make the result wrong.
    pub fn warn(&mut self, note: String) {
        let known = self.summary.notes.len();
        self.note(note);
        self.summary.warnings.extend_from_slice(&self.summary.notes[known..]);
    }

    /// The place of a file that the one being read names.
    pub fn beside(&self, relative: &str) -> PathBuf {
        self.path.with_file_name("").join(relative.replace('\\', "/"))
    }

    /// Reads a file that another names. A pipe or a device could keep us waiting for ever.
    pub fn read_linked(&mut self, path: &Path) -> Result<String, FileError> {
        encoding::text(&self.read_linked_bytes(path)?)
            .map(Into::into)
            .map_err(FileError::parsing(path))
    }

    /// The same for a file that may be binary.
    pub fn read_linked_bytes(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.files.insert(disk::absolute(path));
        disk::check_is_file(path)?;
        let bytes = disk::read(path)?;
        self.bytes_read += bytes.len();
        let too_much = || self.fault("with the files that it names, it is larger than 1 GiB");
        (self.bytes_read as u64 <= disk::MAX_FILE_BYTES).then_some(bytes).ok_or_else(too_much)
    }

    /// Refuses cells that the files read so far are too short to describe.
    pub fn make_room_for(&mut self, size: Size) -> Result<(), FileError> {
        self.cells_made += size.area();
        if self.cells_made > CELLS_ON_TRUST.max(self.bytes_read * CELLS_A_BYTE) {
            return Err(self.fault(format!("it claims {} cells in only {} bytes, so nearly all of it is empty; crop it to what it uses, or to 4096 x 4096", self.cells_made, self.bytes_read)));
        }
        Ok(())
    }

    /// Refuses tiles, or cells of shapes, that would take too long to paint.
    pub fn check_wall_work(&self, cells: u64) -> Result<(), FileError> {
        let too_many = || {
            self.fault("the layers that make its walls come to more than 1 GiB once decompressed")
        };
        (cells <= MOST_WALL_WORK).then_some(()).ok_or_else(too_many)
    }

    /// Records the size that its cells are given, so that reading it again gives them the same.
    pub fn take_cell_size(&mut self, units: f64) -> Result<f64, FileError> {
        self.cell_size = Some(CellSize::new(units).map_err(|cause| self.fault(cause))?);
        self.summary.offer.cell_size = self.cell_size;
        Ok(units)
    }

    pub fn count_object(&mut self, name: &str, role: Role) {
        *self.objects.entry((name.into(), role)).or_default() += 1;
    }

    /// Takes an object that has found a use off the count of ignored ones.
    pub fn count_as_used(&mut self, name: &str) {
        let key = (name.into(), Role::Ignored);
        if let Some(others) =
            self.objects.remove(&key).map(|count| count - 1).filter(|&count| count > 0)
        {
            self.objects.insert(key, others);
        }
    }

    /// The walls that were chosen among these candidates, or else those that are guessed.
    pub(super) fn choose_walls(
        &mut self,
        candidates: &[WallCandidate],
        guess: Guess,
    ) -> Result<Vec<WallSource>, FileError> {
        if candidates.len() > MOST_CANDIDATES {
            return Err(self.fault(format!(
                "it has more than {MOST_CANDIDATES} layers, values and properties"
            )));
        }
        for candidate in candidates {
            let known = &mut self.summary.offer.walls;
            if known.len() < MOST_CANDIDATES && !known.contains(candidate) {
                known.push(candidate.clone());
            }
        }
        if !self.is_one_of_many {
            self.check_choices()?;
        }
        let chosen: Vec<_> = self
            .choices
            .walls
            .iter()
            .flat_map(|choice| offer::meant_by(choice, candidates))
            .collect();
        match guess {
            _ if !chosen.is_empty() => Ok(chosen),
            Guess::Sure(walls, why) => {
                self.summary.walls_reason.get_or_insert(why);
                Ok(walls)
            }
            Guess::Weak(walls, why) => {
                self.summary.walls_reason.get_or_insert(why);
                let names = walls.iter().map(|source| format!("`{source}`"));
                self.warn(match super::listing(names, walls.len()).as_str() {
                    "" => format!("All is taken for floor: {why}."),
                    names => format!("The walls are only a guess, {names}: {why}."),
                });
                Ok(walls)
            }
            // Objects that were made walls are an answer too.
            Guess::Unclear(..) if self.choices.roles.values().any(|&role| role == Role::Wall) => {
                Ok(Vec::new())
            }
            Guess::Unclear(likely, why) => {
                self.summary.offer.likely = likely;
                Err(self.unclear(why.into()))
            }
        }
    }

    /// Asks again if walls that were guessed have left no floor.
    pub fn check_floor(&self, has_floor: bool) -> Result<(), FileError> {
        if has_floor || self.summary.walls_reason.is_none() || self.summary.walls.is_empty() {
            return Ok(());
        }
        let names = self.summary.walls.iter().map(|source| format!("`{source}`"));
        let names = super::listing(names, self.summary.walls.len());
        Err(self.unclear(format!(
            "with {names} for walls it has no floor, so it is unclear what the walls are"
        )))
    }

    /// Records what has become walls.
    pub fn took_walls(&mut self, sources: impl IntoIterator<Item = WallSource>) {
        for source in sources {
            if !self.summary.walls.contains(&source) {
                self.summary.walls.push(source);
            }
        }
    }

    pub fn check_choices(&self) -> Result<(), FileError> {
        let candidates = &self.summary.offer.walls;
        match self
            .choices
            .walls
            .iter()
            .find(|choice| offer::meant_by(choice, candidates).is_empty())
        {
            Some(choice) if candidates.is_empty() => {
                Err(self.fault(format!("it has no layers, so no `{choice}`")))
            }
            Some(choice) => Err(self.unclear(format!("it has no `{choice}`"))),
            None => Ok(()),
        }
    }

    fn unclear(&self, reason: String) -> FileError {
        FileError::UnclearWalls {
            path: self.path.clone(),
            reason,
            offer: self.summary.offer.clone().into(),
        }
    }

    /// The position of the level that was chosen among those on offer.
    pub fn chosen_level(&self) -> Result<Option<usize>, FileError> {
        let Some(name) = &self.choices.level else { return Ok(None) };
        let levels = &self.summary.offer.levels;
        let loosely =
            || levels.iter().position(|level| level.to_lowercase() == name.to_lowercase());
        let found = levels.iter().position(|level| level == name).or_else(loosely);
        found.map(Some).ok_or_else(|| match levels.len() {
            0 => self.fault(format!("it is a single level, with no `{name}` to choose")),
            count => {
                let known =
                    super::summary::listing(levels.iter().map(|level| format!("`{level}`")), count);
                self.fault(format!("it has no level `{name}`; it has {known}"))
            }
        })
    }

    /// Finishes with a maze from a format that leaves nothing to choose.
    pub fn finish_plain(
        mut self,
        parsed: Result<(Maze, Vec<String>), ParseError>,
    ) -> Result<(Content, Summary), FileError> {
        let (mut maze, notes) = parsed.map_err(FileError::parsing(&self.path))?;
        self.check_choices()?;
        notes.into_iter().for_each(|note| self.note(note));
        self.summary.count(&maze);
        self.link(&mut maze, [1.0; 2], [0.0; 2], Source::UPRIGHT)?;
        self.finish(maze)
    }

    /// Makes a maze remember the file being read. The walls are those taken, so that a layer added
    /// later does not change which they are.
    pub fn link(
        &self,
        maze: &mut Maze,
        units_per_cell: [f64; 2],
        origin: [f64; 2],
        axes: [[f64; 2]; 2],
    ) -> Result<(), FileError> {
        let choices = Choices {
            level: None,
            walls: self.summary.walls.clone(),
            roles: self.choices.roles.clone(),
            cell_size: self.cell_size,
            ..Choices::default()
        };
        let source =
            Source { path: disk::absolute(&self.path), choices, units_per_cell, origin, axes };
        maze.set_source(Some(source)).map_err(|cause| self.fault(cause))
    }

    pub fn finish(mut self, maze: Maze) -> Result<(Content, Summary), FileError> {
        self.chosen_level()?;
        self.summary.find_cut_off(&maze);
        Ok((Content::Maze(maze.into()), self.into_summary()))
    }

    pub fn into_summary(mut self) -> Summary {
        for name in self.choices.roles.keys() {
            if !self.objects.keys().any(|(found, _)| found.to_lowercase() == name.to_lowercase()) {
                self.note(format!("No object is of the type `{name}`."));
            }
        }
        match (self.cell_size, self.choices.cell_size) {
            (Some(size), _) => self.note(format!("A cell is {size} of its units across.")),
            (None, Some(_)) => {
                self.warn("It has cells of its own, so the cell size plays no part.".into())
            }
            (None, None) => {}
        }
        let Self { mut summary, objects, files, .. } = self;
        let is_used = |source: &WallSource| {
            let is_layer = |source: &WallSource| {
                matches!(
                    source,
                    WallSource::Layer(_) | WallSource::Inverted(_) | WallSource::Shapes(_)
                )
            };
            summary.walls.iter().any(|wall| {
                let is_of_layer = is_layer(wall) || matches!(wall, WallSource::Navigation(_));
                wall == source || is_of_layer && is_layer(source) && wall.name() == source.name()
            })
        };
        let unused = summary
            .offer
            .walls
            .iter()
            .filter(|candidate| candidate.is_part && !is_used(&candidate.source));
        summary.ignored = unused
            .map(|candidate| super::Ignored {
                kind: candidate.kind,
                name: candidate.source.name().into(),
            })
            .collect();
        summary.offer.objects = objects
            .into_iter()
            .map(|((name, role), count)| ObjectType { name, role, count })
            .collect();
        summary.files = files.into_iter().collect();
        summary
    }
}
