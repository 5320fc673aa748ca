//! Copying, moving and mirroring all that is in an area. Timed edits stay where they are.

use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Grid, Rect};
use jamscope_engine::maze::{Feature, Maze, MazeError, Obstacle, Occupant, Spawner, Tile};

use super::compound::add_obstacle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    LeftRight,
    TopBottom,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rearrangement {
    /// Each gives the cell that the top left corner goes to.
    Move(Rect, Cell),
    Paste(Arc<Clip>, Cell),
    Mirror(Rect, Mirror),
    Clear(Rect),
}

/// What lies wholly inside an area of a maze.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    area: Rect,
    tiles: Grid<Tile>,
    agents: Vec<(Cell, Occupant)>,
    spawners: Vec<Spawner>,
    features: Vec<Feature>,
    obstacles: Vec<Obstacle>,
}

/// Takes an area to another place, perhaps mirrored.
#[derive(Clone, Copy)]
struct Placing {
    from: Rect,
    to: Cell,
    mirror: Option<Mirror>,
}

impl Placing {
    fn point(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Rect { min, max } = self.from;
        let along = |value: f64, [min, max, to]: [i32; 3], mirror| {
            f64::from(to)
                + if self.mirror == Some(mirror) {
                    f64::from(max) - value
                } else {
                    value - f64::from(min)
                }
        };
        [
            along(x, [min.x, max.x, self.to.x], Mirror::LeftRight),
            along(y, [min.y, max.y, self.to.y], Mirror::TopBottom),
        ]
    }

    /// The new top-left cell of a part. One that is outside the area stays.
    fn corner(self, part: Rect) -> Cell {
        let [a, b] = [part.min, part.max].map(|cell| self.point([cell.x.into(), cell.y.into()]));
        if holds(self.from, part) {
            Cell::new(a[0].min(b[0]) as i32, a[1].min(b[1]) as i32)
        } else {
            part.min
        }
    }

    fn cell(self, cell: Cell) -> Cell {
        self.corner(Rect::new(cell, 1, 1))
    }
}

fn holds(area: Rect, part: Rect) -> bool {
    area.union(part) == area
}

fn area_of(spawner: &Spawner) -> Rect {
    Rect::new(spawner.at, spawner.size.width() as i32, spawner.size.height() as i32)
}

/// These lead from place to place, and keep their order and their other ends when an area moves.
fn is_on_a_way(feature: &Feature) -> bool {
    matches!(feature, Feature::Checkpoint(..) | Feature::Link(_) | Feature::Target(_))
}

impl Clip {
    pub fn of(maze: &Maze, area: Rect) -> Option<Self> {
        let tile = |cell: Cell| {
            maze.tiles()
                .get(Cell::new(area.min.x + cell.x, area.min.y + cell.y))
                .unwrap_or(Tile::Floor)
        };
        let [across, down] = [(area.min.x, area.max.x), (area.min.y, area.max.y)]
            .map(|(min, max)| f64::from(min)..=f64::from(max));
        let is_inside = |obstacle: &&Obstacle| {
            obstacle.footprint.iter().all(|[x, y]| across.contains(x) && down.contains(y))
        };
        Some(Self {
            area,
            tiles: Grid::from_fn(area.size()?, tile),
            agents: maze.agents().filter(|agent| area.contains(agent.0)).collect(),
            spawners: maze
                .spawners()
                .filter(|spawner| holds(area, area_of(spawner)))
                .cloned()
                .collect(),
            features: maze
                .features()
                .filter(|feature| feature.areas().into_iter().all(|part| holds(area, part)))
                .collect(),
            obstacles: maze.obstacles().iter().filter(is_inside).cloned().collect(),
        })
    }

    /// The area that it takes with its top left corner on a cell.
    pub fn area_at(&self, corner: Cell) -> Rect {
        Rect::new(corner, self.area.width(), self.area.height())
    }

    /// Its walls, as a text maze.
    pub fn text(&self) -> String {
        let row = |tiles: &[Tile]| {
            String::from_iter(tiles.iter().map(|tile| if *tile == Tile::Floor { '.' } else { '#' }))
                + "\n"
        };
        self.tiles.rows().map(row).collect()
    }

    /// Takes all but its obstacles out of the maze that it is of.
    fn lift(&self, maze: &mut Maze) {
        self.features.iter().for_each(|feature| _ = maze.remove_feature(feature));
        self.spawners.iter().for_each(|spawner| _ = maze.remove_spawner(spawner.at));
        self.agents.iter().for_each(|agent| _ = maze.remove_agent(agent.0));
        maze.paint(self.area.cells(), Tile::Floor);
    }

    /// Puts it in the place of what is there, but for obstacles.
    fn stamp(&self, placing: Placing, maze: &mut Maze) -> Result<(), MazeError> {
        let area = self.area_at(placing.to);
        if let Some(cell) = [area.min, Cell::new(area.max.x - 1, area.max.y - 1)]
            .into_iter()
            .find(|&cell| !maze.size().contains(cell))
        {
            return Err(MazeError::Outside { cell, size: maze.size() });
        }
        Self::of(maze, area).into_iter().for_each(|covered| covered.lift(maze));
        let walls = self
            .area
            .cells()
            .zip(self.tiles.rows().flatten())
            .filter(|(_, tile)| **tile == Tile::Wall);
        maze.paint(walls.map(|(cell, _)| placing.cell(cell)), Tile::Wall);
        for feature in &self.features {
            maze.add_feature(feature.placed(|part| placing.corner(part)))?;
        }
        for mut spawner in self.spawners.iter().cloned() {
            spawner.at = placing.corner(area_of(&spawner));
            maze.add_spawner(spawner)?;
        }
        self.agents
            .iter()
            .try_for_each(|&(cell, occupant)| maze.add_agent(placing.cell(cell), occupant))
    }

    fn placed_obstacles(&self, placing: Placing) -> impl Iterator<Item = Obstacle> {
        self.obstacles.iter().cloned().map(move |mut obstacle| {
            obstacle.footprint.iter_mut().for_each(|corner| *corner = placing.point(*corner));
            obstacle
        })
    }
}

impl Rearrangement {
    pub fn apply(&self, maze: &mut Maze) -> Result<(), MazeError> {
        match *self {
            Self::Move(from, to) if from.min == to => Ok(()),
            Self::Move(from, to) => carry(Placing { from, to, mirror: None }, maze),
            Self::Mirror(from, mirror) => {
                carry(Placing { from, to: from.min, mirror: Some(mirror) }, maze)
            }
            Self::Paste(ref clip, to) => {
                let placing = Placing { from: clip.area, to, mirror: None };
                clip.stamp(placing, maze)?;
                clip.placed_obstacles(placing)
                    .try_for_each(|obstacle| add_obstacle(maze, obstacle, 0))
            }
            Self::Clear(area) => {
                for clip in Clip::of(maze, area).iter() {
                    clip.lift(maze);
                    clip.obstacles
                        .iter()
                        .for_each(|obstacle| _ = maze.remove_obstacle(&obstacle.id));
                }
                Ok(())
            }
        }
    }
}

fn carry(placing: Placing, maze: &mut Maze) -> Result<(), MazeError> {
    let ways: Vec<_> = maze.features().filter(is_on_a_way).collect();
    ways.iter().for_each(|feature| _ = maze.remove_feature(feature));
    let Some(clip) = Clip::of(maze, placing.from) else { return Ok(()) };
    clip.lift(maze);
    clip.stamp(placing, maze)?;
    clip.placed_obstacles(placing)
        .try_for_each(|obstacle| maze.replace_obstacle(&obstacle.id.clone(), obstacle))?;
    ways.iter()
        .try_for_each(|feature| maze.add_feature(feature.placed(|part| placing.corner(part))))
}
