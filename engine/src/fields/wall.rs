use glam::{UVec2, Vec2};

use super::Arena;
use crate::geometry::{Cell, Chunked, LANES, Vec2x4, lanes};
use crate::maze::{Maze, Number, Tick};

/// The distance to the nearest wall face, sampled several times a cell over the map and its spawn
/// margin. The outer edge of that area counts as a wall.
#[derive(Debug)]
pub struct WallField {
    origin: Vec2,
    per_cell: u32,
    /// Samples along each axis.
    count: UVec2,
    /// No sample is farther than this, however far its wall is.
    limit: f32,
    distances: Chunked<f32>,
}

impl WallField {
    /// The field with the walls in force at a tick, sampled at every cell's corners and centre.
    pub fn of(maze: &Maze, tick: Tick) -> Self {
        Self::build(&Arena::new(maze, &maze.walls_at(tick)), 2)
    }

    /// How many samples the horde's field of a maze has.
    pub(crate) fn samples_for(maze: &Maze) -> usize {
        let (per_cell, (width, height)) =
            (maze.settings().get(Number::WallSamples) as usize, Arena::extent(maze));
        (width * per_cell + 1) * (height * per_cell + 1)
    }

    pub(crate) fn build(arena: &Arena, per_cell: u32) -> Self {
        Self::near_walls(arena, per_cell, f32::INFINITY)
    }

    /// The field out to a limit. That is all that a unit needs, and an edit changes only a patch of it.
    pub(crate) fn near_walls(arena: &Arena, per_cell: u32, limit: f32) -> Self {
        let count = UVec2::new(arena.width as u32, arena.height as u32) * per_cell + 1;
        let distances =
            Chunked::new(&transform(arena, [UVec2::ZERO, (count - 1) / per_cell], per_cell, limit));
        let origin = arena.origin.centre() - 0.5;
        Self { origin, per_cell, count, limit, distances }
    }

    /// The same from the field of an arena that differs in some cells, unless a build is quicker.
    pub(crate) fn repaired(
        &self,
        arena: &Arena,
        changed: &[usize],
        per_cell: u32,
        limit: f32,
    ) -> Option<Self> {
        let (reach, size) = (limit.ceil() as u32, (self.count - 1) / self.per_cell);
        let work = changed.len() * (4 * reach as usize + 1).pow(2);
        if (per_cell, limit) != (self.per_cell, self.limit) || work > arena.cells().len() {
            return None;
        }
        let mut distances = self.distances.clone();
        for &index in changed {
            let cell = UVec2::new((index % arena.width) as u32, (index / arena.width) as u32);
            let [patch, window] = [reach, 2 * reach].map(|reach| {
                [cell.saturating_sub(UVec2::splat(reach)), (cell + reach + 1).min(size)]
            });
            let (fresh, corner) = (transform(arena, window, per_cell, limit), window[0] * per_cell);
            let (across, [first, last]) =
                ((window[1].x - window[0].x) * per_cell + 1, patch.map(|at| at * per_cell));
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let value = fresh[((y - corner.y) * across + x - corner.x) as usize];
                    distances.set(y as usize * self.count.x as usize + x as usize, value);
                }
            }
        }
        Some(Self { distances, ..*self })
    }

    /// The position of the first sample.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The distance from one sample to the next, in cells.
    pub fn cell_size(&self) -> f32 {
        (self.per_cell as f32).recip()
    }

    /// The distance from a position to the nearest wall face in cells, and 0 inside a wall. It is
    /// exact at the samples and interpolated between them.
    #[inline]
    pub fn distance(&self, position: Vec2) -> f32 {
        self.sample(position).0
    }

    /// The direction, of length 1, straight away from the nearest wall. `None` inside walls, and
    /// where the field is flat.
    pub fn normal(&self, position: Vec2) -> Option<Vec2> {
        self.sample(position).1.try_normalize()
    }

    /// The distance from the centre of a cell; `None` for a wall.
    pub fn get(&self, cell: Cell) -> Option<f32> {
        Some(self.distance(cell.centre())).filter(|&distance| distance > 0.0)
    }

    /// For four positions on open ground, a quick lower bound on the distance from any point of each
    /// one's cell to a wall. It goes by one corner of the cell.
    #[inline(always)]
    pub(crate) fn least_distances(&self, positions: Vec2x4) -> [f32; LANES] {
        const OVER_A_DIAGONAL: f32 = 1.5;
        let cells = positions.floor() - Vec2x4::splat(self.origin);
        let corners = cells.map(|part| part * self.per_cell as f32);
        let indices = corners.indices(self.count.x, (self.count - 1).as_vec2());
        lanes(|lane| self.distances[indices[lane] as usize] - OVER_A_DIAGONAL)
    }

    /// The distance, and a vector along its gradient.
    #[inline]
    pub(crate) fn sample(&self, position: Vec2) -> (f32, Vec2) {
        let at = (position - self.origin) * self.per_cell as f32;
        let patch = at.as_uvec2().min(self.count - 2);
        let within = (at - patch.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        let (across, first) =
            (self.count.x as usize, patch.y as usize * self.count.x as usize + patch.x as usize);
        let [a, b, c, d] = [first, first + 1, first + across, first + across + 1]
            .map(|index| self.distances[index]);

        let (top, bottom) = (a + (b - a) * within.x, c + (d - c) * within.x);
        let slope = Vec2::new((b - a) + ((d - c) - (b - a)) * within.y, bottom - top);
        (top + (bottom - top) * within.y, slope)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.distances.bytes()
    }
}

/// The samples of a window of an arena's cells, from the walls within it. The point of a wall that is
/// nearest to a sample is itself a sample, so a distance transform over the samples is exact.
fn transform(arena: &Arena, [min, max]: [UVec2; 2], per_cell: u32, limit: f32) -> Vec<f32> {
    /// Beyond any maze, and still a whole number after a step.
    const NO_WALL: f32 = 1e6;
    let count = (max - min) * per_cell + 1;
    let (across, step) = (count.x as usize, per_cell as usize);
    let mut distances = vec![NO_WALL; across * count.y as usize];
    let rows = arena.cells().chunks(arena.width).take(max.y as usize).skip(min.y as usize);
    for (y, row) in rows.enumerate() {
        for (x, _) in
            row[min.x as usize..max.x as usize].iter().enumerate().filter(|(_, open)| !**open)
        {
            let corner = (y * across + x) * step;
            (0..=step).for_each(|row| distances[corner + row * across..][..=step].fill(0.0));
        }
    }

    for index in across..distances.len() {
        distances[index] = distances[index].min(distances[index - across] + 1.0);
    }
    for index in (0..distances.len() - across).rev() {
        distances[index] = distances[index].min(distances[index + across] + 1.0);
    }
    let mut hull = Vec::new();
    for row in distances.chunks_exact_mut(across) {
        join_columns(row, per_cell, &mut hull);
        row.iter_mut().for_each(|distance| *distance = distance.min(limit));
    }
    distances
}

/// A column's nearest wall, as a parabola over the row, and where it starts to be the lowest.
struct Parabola {
    column: f64,
    height: f64,
    from: f64,
}

/// Turns each sample's distance along its column into the true distance in cells, by the lower
/// envelope of Felzenszwalb and Huttenlocher.
fn join_columns(row: &mut [f32], per_cell: u32, hull: &mut Vec<Parabola>) {
    hull.clear();
    for (column, &along) in row.iter().enumerate() {
        let (column, height) = (column as f64, f64::from(along) * f64::from(along));
        let mut from = f64::NEG_INFINITY;
        while let Some(last) = hull.last() {
            from = (height - last.height + column * column - last.column * last.column)
                / (2.0 * (column - last.column));
            if from > last.from {
                break;
            }
            hull.pop();
        }
        hull.push(Parabola { column, height, from });
    }
    let mut lowest = 0;
    for (column, distance) in row.iter_mut().enumerate() {
        while hull.get(lowest + 1).is_some_and(|next| next.from <= column as f64) {
            lowest += 1;
        }
        let across = column as f64 - hull[lowest].column;
        *distance = ((across * across + hull[lowest].height).sqrt() / f64::from(per_cell)) as f32;
    }
}
