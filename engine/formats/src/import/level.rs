//! What every editor's level comes down to, and how that becomes a maze.

use std::collections::BTreeMap;
use std::fmt::Display;

use glam::{DAffine2, DMat2};
use jamscope_engine::geometry::{Cell, Grid, Rect, Size};
use jamscope_engine::maze::{
    Choices, Feature, GroupId, Maze, MazeError, Role, Source, Spawner, Tile, Wave,
};

use super::features::Values;
use super::job::ImportJob;
use super::shape::Shape;
use super::tiled::warps::WarpTarget;
use crate::FileError;

/// Exits are kept cell by cell, so their area is what memory depends on.
const MOST_OBJECT_CELLS: u64 = 8_000_000;

const UNNAMED: &str = "unnamed";

pub(super) struct ImportedLevel {
    pub name: String,
    pub tiles: Grid<Tile>,
    pub things: Vec<LevelObject>,
    pub units_per_cell: [f64; 2],
    /// The top-left corner, in the editor's units.
    pub origin: [f64; 2],
    /// As a [`Source`](jamscope_engine::maze::Source) has them.
    pub axes: [[f64; 2]; 2],
}

/// An object or an entity.
#[derive(Clone)]
pub(super) struct LevelObject {
    /// What others refer to it by.
    pub id: String,
    pub kind: String,
    pub name: String,
    /// Whatever else a choice may call it by.
    pub aliases: Vec<String>,
    /// What its format makes of it, unless the designer chooses otherwise.
    pub usual_role: Option<Role>,
    pub shape: Shape,
    /// What it blocks, if it is among the walls that were chosen.
    pub footprint: Vec<Shape>,
    pub target: Option<WarpTarget>,
    pub values: Values,
}

impl LevelObject {
    pub fn new(kind: String, name: String, shape: Shape) -> Self {
        Self {
            id: String::new(),
            kind,
            name,
            aliases: Vec::new(),
            usual_role: None,
            shape,
            footprint: Vec::new(),
            target: None,
            values: Values::new(),
        }
    }

    pub fn check_walls(things: &[Self], size: Size, job: &ImportJob) -> Result<(), FileError> {
        let walls = things.iter().filter(|thing| thing.role(job.choices).0 == Role::Wall);
        let costs = walls.flat_map(Self::walls).map(|shape| shape.cost(size));
        job.check_wall_work(costs.fold(0, u64::saturating_add))
    }

    pub fn walls(&self) -> &[Shape] {
        if self.footprint.is_empty() { std::slice::from_ref(&self.shape) } else { &self.footprint }
    }

    pub fn is_exit_or_spawner(&self, choices: &Choices) -> bool {
        matches!(self.role(choices).0, Role::Exit | Role::Spawner)
    }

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
            // Games use these words for other things too, so only one with the right values counts.
            "tower" if self.values.contains_key("range") => Some(Role::Tower),
            "zone"
                if ["speed", "cost", "damage"]
                    .iter()
                    .any(|name| self.values.contains_key(*name)) =>
            {
                Some(Role::Zone)
            }
            "checkpoint" if self.values.contains_key("order") => Some(Role::Checkpoint),
            "link" if self.values.contains_key("ms") => Some(Role::Link),
            _ => None,
        };
        let label = words().next().unwrap_or(UNNAMED);
        let chosen = words().chain([label]).find_map(|word| Some((choices.role_of(word)?, word)));
        let by_alias =
            || self.aliases.iter().find_map(|alias| Some((choices.role_of(alias)?, &**alias)));
        chosen
            .or_else(by_alias)
            .or(self.usual_role.map(|role| (role, label)))
            .or_else(|| words().find_map(|word| Some((by_default(word)?, word))))
            .unwrap_or((if self.footprint.is_empty() { Role::Ignored } else { Role::Wall }, label))
    }
}

impl ImportedLevel {
    /// Walls and nothing else, a unit to a cell.
    pub fn bare(tiles: Grid<Tile>) -> Self {
        Self {
            name: String::new(),
            tiles,
            things: Vec::new(),
            units_per_cell: [1.0; 2],
            origin: [0.0; 2],
            axes: Source::UPRIGHT,
        }
    }

    /// The same, with the transform from its cells to the editor's units.
    pub fn placed(tiles: Grid<Tile>, to_units: DAffine2) -> Self {
        let DMat2 { x_axis, y_axis } = to_units.matrix2;
        Self {
            units_per_cell: [x_axis, y_axis].map(|side| side.length()),
            origin: to_units.translation.into(),
            axes: [x_axis, y_axis].map(|side| (side / side.length()).into()),
            ..Self::bare(tiles)
        }
    }

    /// The maze, linked to the file being read.
    pub fn into_maze(self, job: &mut ImportJob) -> Result<Maze, FileError> {
        let Self { units_per_cell, origin, axes, .. } = self;
        let mut maze = self.furnish(job)?;
        job.check_floor(job.summary.wall_cells < maze.size().area())?;
        job.link(&mut maze, units_per_cell, origin, axes).map(|()| maze)
    }

    /// The tiles, with the cells that its objects make walls of.
    pub fn walls(&self, job: &ImportJob) -> Result<Grid<Tile>, FileError> {
        let (mut tiles, size) = (self.tiles.clone(), self.tiles.size());
        LevelObject::check_walls(&self.things, size, job)?;
        let walls = self.things.iter().filter(|thing| thing.role(job.choices).0 == Role::Wall);
        for shape in walls.flat_map(LevelObject::walls) {
            shape.blocked(size).for_each(|cell| tiles.set(cell, Tile::Wall));
        }
        Ok(tiles)
    }

    pub fn furnish(mut self, job: &mut ImportJob) -> Result<Maze, FileError> {
        self.tiles = self.walls(job)?;
        let size = self.tiles.size();
        let used = self.things.iter().filter(|thing| thing.is_exit_or_spawner(job.choices));
        if used.map(|thing| thing.shape.cost(size)).sum::<u64>() > MOST_OBJECT_CELLS {
            return Err(job.fault(format!(
                "its exits and spawners cover more than {MOST_OBJECT_CELLS} cells"
            )));
        }
        let mut maze = Maze::new(self.tiles);
        maze.set_name(self.name);
        add_features(&self.things, &mut maze, job)?;
        let mut spawners = BTreeMap::new();
        for thing in &self.things {
            let (role, label) = thing.role(job.choices);
            if (role, label) != (Role::Wall, UNNAMED) || job.choices.role_of(label).is_some() {
                job.count_object(label, role);
            }
            let (outcome, say): (_, fn(&mut _, _)) =
                match place(thing, role, &mut maze, &mut spawners) {
                    Ok(PlacedThing::Alone) => continue,
                    Ok(PlacedThing::Merged) => {
                        ("is merged with the spawner on the same cell", ImportJob::note)
                    }
                    Err(MazeError::OnWall(_)) => {
                        ("is left out: it covers no floor", ImportJob::warn)
                    }
                    Err(cause) => return Err(job.fault(cause)),
                };
            let level = if maze.name().is_empty() {
                String::new()
            } else {
                format!(" in `{}`", maze.name())
            };
            say(job, format!("The `{label}` at {}{level} {outcome}.", thing.shape.middle()));
        }
        spawners
            .into_values()
            .try_for_each(|spawner| maze.add_spawner(spawner))
            .map_err(|cause| job.fault(cause))?;
        job.summary.count(&maze);
        Ok(maze)
    }
}

/// Towers come first, since they are walls to the rest.
fn add_features(things: &[LevelObject], maze: &mut Maze, job: &ImportJob) -> Result<(), FileError> {
    let fault = |thing: &LevelObject, cause: &dyn Display| {
        job.fault(format!(
            "the `{}` at {}: {cause}",
            thing.role(job.choices).1,
            thing.shape.middle()
        ))
    };
    let (mut towers, mut others) = (Vec::new(), Vec::new());
    for thing in things {
        match thing
            .feature(thing.role(job.choices).0, maze.size())
            .map_err(|cause| fault(thing, &cause))?
        {
            Some((Feature::Tower(tower), _)) => towers.push(tower),
            other => others.extend(other.map(|(feature, order)| (order, feature, thing))),
        }
    }
    maze.set_towers(towers).map_err(|cause| job.fault(cause))?;
    others.sort_by_key(|entry| entry.0);
    others.into_iter().try_for_each(|(_, feature, thing)| {
        maze.add_feature(feature).map_err(|cause| fault(thing, &cause))
    })
}

enum PlacedThing {
    Alone,
    Merged,
}

fn place(
    thing: &LevelObject,
    role: Role,
    maze: &mut Maze,
    spawners: &mut BTreeMap<Cell, Spawner>,
) -> Result<PlacedThing, MazeError> {
    if !matches!(role, Role::Exit | Role::Spawner) {
        return Ok(PlacedThing::Alone);
    }
    let mut cells = thing.shape.occupied(maze.size());
    cells.retain(|&cell| maze.tiles().is_floor(cell));
    let area = cells.iter().map(|&cell| Rect::new(cell, 1, 1)).reduce(Rect::union);
    let area = area.ok_or(MazeError::OnWall(Cell::new(0, 0)))?;
    if role == Role::Exit {
        return cells
            .into_iter()
            .try_for_each(|cell| maze.add_exit(GroupId::FIRST, cell))
            .map(|()| PlacedThing::Alone);
    }
    let spawner = spawners.entry(area.min).or_insert(Spawner::new(area.min, Vec::new()));
    let [width, height] =
        [(area.width(), spawner.size.width()), (area.height(), spawner.size.height())]
            .map(|(own, others)| (own as u64).max(others.into()));
    spawner.size = Size::new(width, height).unwrap_or(Size::ONE);
    spawner.waves.push(Wave::default());
    Ok(if spawner.waves.len() == 1 { PlacedThing::Alone } else { PlacedThing::Merged })
}
