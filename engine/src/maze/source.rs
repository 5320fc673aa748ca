//! The files that a maze was made from. None of this changes a run.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use super::{CellSize, Mask, Maze, MazeError, Tile};
use crate::geometry::{Cell, Rect};

/// Something in another editor's file that makes walls. It prints as it is parsed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WallSource {
    /// `NAME`: a layer of any kind, or a group of them. Failing that, a property or value so named.
    Layer(String),
    /// `property:NAME`: the tiles that have this Tiled property or Godot custom data set.
    Property(String),
    /// `value:LAYER/NAME`: an LDtk IntGrid value or a group of them, by its name or else its number;
    /// a tile of a Tiled layer, by its id; a number in a spreadsheet.
    Value(String),
    /// `not:NAME`: the cells that a layer leaves empty. With several, those that all leave empty.
    Inverted(String),
    /// `class:NAME`: the Tiled tiles of this class; Godot bodies by class or group, and tiles by name or terrain.
    Class(String),
    /// `shapes:LAYER`: the collision shapes of a layer's tiles.
    Shapes(String),
    /// `navigation:NAME`: what a Godot navigation region, or a layer's navigation polygons, leave out.
    Navigation(String),
}

/// What an object or an entity becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Its floor cells are exits.
    Exit,
    /// Agents appear on its floor cells.
    Spawner,
    /// Nothing.
    Ignored,
    /// The cells that it covers are walls.
    Wall,
    /// A tower, with the properties `range`, `damage`, `interval_ms` and `aim`.
    Tower,
    /// A zone, with `speed`, `cost` and `damage`.
    Zone,
    /// A checkpoint, in the place that its `order` gives.
    Checkpoint,
    /// A link from its first point to its last, or to `to`, with `ms`, `two_way` and `capacity`.
    Link,
    /// A barricade.
    Barricade,
    /// A moving target that walks its points, with `speed`.
    Target,
}

/// How to read another editor's file. The default takes what is usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// The one level to read, of a file that holds several.
    pub level: Option<String>,
    /// What makes walls, all together.
    pub walls: Vec<WallSource>,
    /// What objects become, by their type or name, in any case.
    pub roles: BTreeMap<String, Role>,
    /// How the maps of a world lead to one another.
    pub warps: WarpProperties,
    /// Square cells of this size, for a level that is made of shapes. It is else fitted to the level.
    pub cell_size: Option<CellSize>,
}

/// The properties by which a Tiled object leads to another map. The default is The Mana World's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WarpProperties {
    /// It holds the map's file name, with or without its extension.
    pub map: String,
    /// It holds the column to land in.
    pub x: String,
    /// It holds the row.
    pub y: String,
}

impl Default for WarpProperties {
    fn default() -> Self {
        Self { map: "dest_map".into(), x: "dest_x".into(), y: "dest_y".into() }
    }
}

/// The file that a maze's walls come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Absolute once the maze has been opened from a file.
    pub path: PathBuf,
    /// How it was read.
    pub choices: Choices,
    /// A cell's width and height in the editor's units.
    pub units_per_cell: [f64; 2],
    /// The maze's top-left corner in those units.
    pub origin: [f64; 2],
    /// The directions there of a row and of a column. They slant in an isometric Godot scene.
    pub axes: [[f64; 2]; 2],
}

/// A PNG that lies under the maze.
#[derive(Clone, Debug, PartialEq)]
pub struct Underlay {
    /// Absolute once the maze has been opened from a file.
    pub path: PathBuf,
    /// Its top-left and bottom-right corners, in cells.
    pub area: [[f64; 2]; 2],
}

impl WallSource {
    /// Its name, without its kind.
    pub fn name(&self) -> &str {
        let (Self::Layer(name)
        | Self::Property(name)
        | Self::Value(name)
        | Self::Inverted(name)
        | Self::Class(name)
        | Self::Shapes(name)
        | Self::Navigation(name)) = self;
        name
    }
}

impl fmt::Display for WallSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) if name.contains(':') => write!(f, "layer:{name}"),
            Self::Layer(name) => f.write_str(name),
            Self::Property(name) => write!(f, "property:{name}"),
            Self::Value(name) => write!(f, "value:{name}"),
            Self::Inverted(name) => write!(f, "not:{name}"),
            Self::Class(name) => write!(f, "class:{name}"),
            Self::Shapes(name) => write!(f, "shapes:{name}"),
            Self::Navigation(name) => write!(f, "navigation:{name}"),
        }
    }
}

impl FromStr for WallSource {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text.split_once(':') {
            Some(("layer", name)) => Self::Layer(name.into()),
            Some(("property", name)) => Self::Property(name.into()),
            Some(("value", name)) => Self::Value(name.into()),
            Some(("not", name)) => Self::Inverted(name.into()),
            Some(("class", name)) => Self::Class(name.into()),
            Some(("shapes", name)) => Self::Shapes(name.into()),
            Some(("navigation", name)) => Self::Navigation(name.into()),
            _ => Self::Layer(text.into()),
        })
    }
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::Exit,
        Self::Spawner,
        Self::Ignored,
        Self::Wall,
        Self::Tower,
        Self::Zone,
        Self::Checkpoint,
        Self::Link,
        Self::Barricade,
        Self::Target,
    ];

    /// The lower-case name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Spawner => "spawner",
            Self::Ignored => "ignored",
            Self::Wall => "wall",
            Self::Tower => "tower",
            Self::Zone => "zone",
            Self::Checkpoint => "checkpoint",
            Self::Link => "link",
            Self::Barricade => "barricade",
            Self::Target => "target",
        }
    }
}

impl FromStr for Role {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        match text.to_lowercase().as_str() {
            "spawn" => Ok(Self::Spawner),
            "ignore" => Ok(Self::Ignored),
            name => Self::ALL.iter().copied().find(|role| role.name() == name).ok_or_else(|| {
                let roles = "exit, spawner, wall or ignored, or tower, zone, checkpoint, link, barricade or target";
                MazeError::bad_value("role", roles, text)
            }),
        }
    }
}

impl Choices {
    pub fn role_of(&self, name: &str) -> Option<Role> {
        let loosely =
            || self.roles.iter().find(|role| role.0.to_lowercase() == name.to_lowercase());
        self.roles.get(name).or_else(|| Some(loosely()?.1)).copied()
    }
}

impl Source {
    pub const UPRIGHT: [[f64; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];

    /// How far cells have moved, between this reading of a file and a later one.
    pub fn shift_to(&self, later: &Self) -> Cell {
        let shift = later.transform().inverse().transform_point2(self.origin.into());
        let [x, y] = shift.to_array().map(|cells| cells.round().clamp(-1e5, 1e5) as i32);
        Cell::new(x, y)
    }

    /// A position in cells, in the editor's units.
    pub fn to_units(&self, cells: [f64; 2]) -> [f64; 2] {
        self.transform().transform_point2(cells.into()).into()
    }

    /// From cells to the editor's units.
    pub(crate) fn transform(&self) -> DAffine2 {
        let sides = DMat2::from_diagonal(self.units_per_cell.into());
        DAffine2::from_mat2_translation(
            DMat2::from_cols_array_2d(&self.axes) * sides,
            DVec2::from(self.origin),
        )
    }
}

impl Underlay {
    /// A picture between two corners, in cells.
    pub fn new(path: impl Into<PathBuf>, area: [[f64; 2]; 2]) -> Self {
        Self { path: path.into(), area }
    }
}

/// The files that a maze came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Origin {
    pub source: Option<Source>,
    /// The cells that differ from the source as it was last read.
    pub redrawn: Mask,
    pub underlay: Option<Underlay>,
}

impl Maze {
    /// The file that its walls were imported from.
    pub fn source(&self) -> Option<&Source> {
        self.origin.source.as_ref()
    }

    /// Links it to a file, or with `None` to none. The walls stay as they are.
    pub fn set_source(&mut self, source: Option<Source>) -> Result<(), MazeError> {
        if let Some(Source { units_per_cell: units, origin, .. }) = &source
            && !(units.iter().chain(origin).all(|value| value.is_finite())
                && units.iter().all(|&unit| unit > 0.0))
        {
            return Err(MazeError::bad_value(
                "source",
                "in finite units above 0",
                format!("{units:?} from {origin:?}"),
            ));
        }
        if let Some(Source { axes, .. }) = &source
            && !DMat2::from_cols_array_2d(axes).determinant().is_normal()
        {
            return Err(MazeError::bad_value(
                "axes",
                "two different directions",
                format!("{axes:?}"),
            ));
        }
        if source.is_none() {
            self.origin.redrawn = Mask::default();
        }
        self.origin.source = source;
        Ok(())
    }

    /// Whether a cell has been painted otherwise than its source has it. That outlasts a reload.
    pub fn is_redrawn(&self, cell: Cell) -> bool {
        self.origin.redrawn.contains(cell)
    }

    /// Whether any cell is redrawn.
    pub fn has_redrawn(&self) -> bool {
        !self.origin.redrawn.is_empty()
    }

    pub fn redrawn_areas(&self) -> impl Iterator<Item = Rect> + use<> {
        self.origin.redrawn.areas()
    }

    /// Paints the redrawn cells as the source had them.
    pub fn restore_redrawn(&mut self) {
        let cells = self.redrawn_areas().flat_map(Rect::cells);
        let (opened, closed): (Vec<_>, Vec<_>) =
            cells.partition(|&cell| self.level.tiles.is_floor(cell));
        self.paint(closed, Tile::Floor);
        self.paint(opened, Tile::Wall);
    }

    pub fn mark_redrawn(&mut self, cells: Vec<Cell>) {
        if self.origin.source.is_some() {
            self.origin.redrawn.change(self.size(), cells, |_| true);
        }
    }

    /// The picture under it.
    pub fn underlay(&self) -> Option<&Underlay> {
        self.origin.underlay.as_ref()
    }

    /// Lays a picture under it, or with `None` takes that away.
    pub fn set_underlay(&mut self, underlay: Option<Underlay>) -> Result<(), MazeError> {
        if let Some(Underlay { area: area @ [min, max], .. }) = &underlay
            && !(0..2).all(|axis| -1e6 <= min[axis] && min[axis] < max[axis] && max[axis] <= 1e6)
        {
            return Err(MazeError::bad_value(
                "underlay",
                "an area near the maze, from its top left to its bottom right",
                format!("{area:?}"),
            ));
        }
        self.origin.underlay = underlay;
        Ok(())
    }

    /// The files that it names: its source, its underlay and its recording's, and its pinned maze's.
    pub fn linked_files(&self) -> Vec<PathBuf> {
        self.clone().paths_mut().into_iter().map(std::mem::take).collect()
    }

    pub fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let mut paths = self
            .annotations
            .pinned
            .as_mut()
            .map_or(Vec::new(), |pinned| Arc::make_mut(pinned).paths_mut());
        paths.extend(self.origin.source.as_mut().map(|source| &mut source.path));
        paths.extend(self.origin.underlay.as_mut().map(|underlay| &mut underlay.path));
        paths.extend(self.recording.as_mut().and_then(|recorded| recorded.path.as_mut()));
        paths
    }

    /// Forgets those files, but keeps a recording's data.
    pub fn unlink(&mut self) {
        (self.origin.source, self.origin.redrawn, self.origin.underlay) = Default::default();
        self.recording.iter_mut().for_each(|recorded| recorded.path = None);
        self.annotations.pinned.iter_mut().for_each(|pinned| Arc::make_mut(pinned).unlink());
    }
}
