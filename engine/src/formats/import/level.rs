//! What every editor's level comes down to, and how that becomes a maze.

use super::{job::ImportJob, shape::Shape};
use crate::{
    formats::FileError,
    grid::{Cell, Grid, Rect, Size},
    maze::{Choices, GroupId, Maze, MazeError, Role, Spawner, Tile, Wave},
};

/// Exits are kept cell by cell, so their area is what memory depends on.
const MOST_OBJECT_CELLS: u64 = 8_000_000;

pub(super) struct Level {
    pub name: String,
    pub tiles: Grid<Tile>,
    pub things: Vec<Thing>,
    pub units_per_cell: [f64; 2],
    /// The top-left corner, in the editor's units.
    pub origin: [f64; 2],
}

/// An object or an entity.
#[derive(Clone)]
pub(super) struct Thing {
    pub kind: String,
    pub name: String,
    pub shape: Shape,
}

impl Thing {
    /// Its role, and the type or name that gives it that. The designer's word comes first.
    pub fn role(&self, choices: &Choices) -> (Role, &str) {
        let words = || {
            [&self.kind, &self.name]
                .into_iter()
                .map(|word| word.trim())
                .filter(|word| !word.is_empty())
        };
        let by_default = |word: &str| match word.to_lowercase().as_str() {
            "exit" | "warp" => Some(Role::Exit),
            "spawn" => Some(Role::Spawner),
            _ => None,
        };
        let label = words().next().unwrap_or("unnamed");
        let chosen = words().chain([label]).find_map(|word| Some((choices.role_of(word)?, word)));
        chosen
            .or_else(|| words().find_map(|word| Some((by_default(word)?, word))))
            .unwrap_or((Role::Ignored, label))
    }
}

impl Level {
    /// The maze, linked to the file being read.
    pub fn into_maze(self, job: &mut ImportJob) -> Result<Maze, FileError> {
        let (units_per_cell, origin) = (self.units_per_cell, self.origin);
        let mut maze = self.furnish(job)?;
        job.link(&mut maze, units_per_cell, origin).map(|()| maze)
    }

    pub fn furnish(self, job: &mut ImportJob) -> Result<Maze, FileError> {
        let size = self.tiles.size();
        let used = self.things.iter().filter(|thing| thing.role(job.choices).0 != Role::Ignored);
        if used.map(|thing| thing.shape.cost(size)).sum::<u64>() > MOST_OBJECT_CELLS {
            return Err(job.fault(format!(
                "its exits and spawners cover more than {MOST_OBJECT_CELLS} cells"
            )));
        }
        let mut maze = Maze::new(self.tiles);
        maze.set_name(self.name);
        for thing in &self.things {
            let (role, label) = thing.role(job.choices);
            job.count_object(label, role);
            let left_out = match place(thing, role, &mut maze) {
                Ok(()) => continue,
                Err(MazeError::OnWall(_)) => "it covers no floor",
                Err(MazeError::SecondSpawner(_)) => "another spawner starts on the same cell",
                Err(cause) => return Err(job.fault(cause)),
            };
            let level = if maze.name().is_empty() {
                String::new()
            } else {
                format!(" in `{}`", maze.name())
            };
            job.note(format!(
                "The `{label}` at {}{level} is left out: {left_out}.",
                thing.shape.middle()
            ));
        }
        job.summary.count(&maze);
        Ok(maze)
    }
}

fn place(thing: &Thing, role: Role, maze: &mut Maze) -> Result<(), MazeError> {
    if role == Role::Ignored {
        return Ok(());
    }
    let mut cells = thing.shape.occupied(maze.size());
    cells.retain(|&cell| maze.tiles().is_floor(cell));
    let area = cells.iter().map(|&cell| Rect::new(cell, 1, 1)).reduce(Rect::union);
    let area = area.ok_or(MazeError::OnWall(Cell::new(0, 0)))?;
    if role == Role::Exit {
        return cells.into_iter().try_for_each(|cell| maze.add_exit(GroupId::FIRST, cell));
    }
    let size = Size::new(area.width() as u64, area.height() as u64).unwrap_or(Size::ONE);
    maze.add_spawner(Spawner { size, ..Spawner::new(area.min, vec![Wave::default()]) })
}
