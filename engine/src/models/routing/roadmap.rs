//! A grid of the points at which a body fits, and of the steps that it can take between them.

use glam::{Vec2, Vec4};
use wide::f32x4;

use crate::fields::Arena;
use crate::geometry::cell_at;
use crate::geometry::{Cell, LANES, Vec2x4, differences};
use crate::maze::{Maze, Model};

/// The eight steps, clockwise on screen from east. Straight ones are at even positions.
pub(super) const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
pub(super) const EAST: usize = 0;
pub(super) const SOUTH: usize = 2;
pub(super) const WEST: usize = 4;
pub(super) const NORTH: usize = 6;

/// How far apart a roadmap's nodes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resolution {
    /// A node at the middle of each cell.
    Cells = 1,
    /// Nodes at corners and sides too. The middle of any gap between two walls is one of these.
    HalfCells = 2,
}

impl Resolution {
    /// A body no wider than a cell fits wherever there is floor, and needs nothing finer, unless
    /// it goes round obstacles by their shape.
    pub fn of(maze: &Maze, radius: f64) -> Self {
        let has_shapes = maze.settings().model == Model::Navmesh && maze.has_shapes();
        if radius <= 0.5 && !has_shapes { Self::Cells } else { Self::HalfCells }
    }

    /// How many nodes a maze's roadmap has.
    pub fn nodes_in(self, maze: &Maze) -> usize {
        let (width, height) = Arena::extent(maze);
        self.nodes_along(width) * self.nodes_along(height)
    }

    fn nodes_along(self, cells: usize) -> usize {
        (cells - 1) * self as usize + 1
    }
}

/// The steps that lead from a node, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Links(u8);

impl Links {
    #[inline]
    pub fn has(self, step: usize) -> bool {
        self.0 >> step & 1 == 1
    }

    /// Whether a diagonal step leads through a gap that no straight steps get through.
    #[inline]
    pub fn has_only_diagonal(self, step: usize) -> bool {
        self.has(step) && !self.has(step - 1) && !self.has((step + 1) % 8)
    }

    #[inline]
    pub fn has_all(self) -> bool {
        self.0 == u8::MAX
    }
}

/// The outermost nodes lie in the arena's border, so every open node has eight neighbours.
#[derive(Debug)]
pub(crate) struct Roadmap {
    origin: Vec2,
    per_cell: f32,
    width: usize,
    height: usize,
    open: Vec<bool>,
    /// A diagonal counts as linked if two straight steps get there.
    links: Vec<Links>,
    /// For each node, its place in `crossings` from 1, or 0. It is empty on one storey.
    crossing_of: Vec<u32>,
    /// For a node where its storey runs on into another, the node that each such step leads to.
    crossings: Vec<[Option<u32>; 8]>,
}

/// The four nodes round a point, in reading order, with their weights in a bilinear blend.
#[derive(Clone, Copy)]
pub(super) struct NodeWeights {
    /// The left node of the upper pair and of the lower pair.
    pub rows: [usize; 2],
    pub weights: Vec4,
}

impl NodeWeights {
    pub fn node(self, corner: usize) -> usize {
        self.rows[corner / 2] + corner % 2
    }
}

impl Roadmap {
    /// `fits` says whether the body can stand at a point, and gives what `can_step` needs to know
    /// of it. That says whether the body can go straight on to a neighbouring one.
    pub fn new<Place: Copy>(
        arena: &Arena,
        resolution: Resolution,
        mut fits: impl FnMut(Vec2) -> Option<Place>,
        mut can_step: impl FnMut(Place, Place) -> bool,
    ) -> Self {
        let [width, height] = [arena.width, arena.height].map(|side| resolution.nodes_along(side));
        let mut roadmap = Self {
            origin: arena.origin.centre(),
            per_cell: resolution as u8 as f32,
            width,
            height,
            open: vec![false; width * height],
            links: vec![Links::default(); width * height],
            crossing_of: Vec::new(),
            crossings: Vec::new(),
        };
        let (mut above, mut row) = (vec![None; width], vec![None; width]);
        for y in 1..height - 1 {
            std::mem::swap(&mut above, &mut row);
            for x in 1..width - 1 {
                let node = y * width + x;
                row[x] = fits(roadmap.position(node));
                roadmap.open[node] = row[x].is_some();
                let mut joins = |from: Option<Place>, to: Option<Place>| {
                    from.zip(to).is_some_and(|(from, to)| can_step(from, to))
                };
                for (step, other) in [(WEST, row[x - 1]), (NORTH, above[x])] {
                    if joins(row[x], other) {
                        roadmap.link(node, step);
                    }
                }
                // All four sides of the square up and to the left are known by now.
                let diagonals = [
                    (node, WEST + 1, row[x], above[x - 1]),
                    (node - 1, NORTH + 1, row[x - 1], above[x]),
                ];
                for (node, step, from, to) in diagonals {
                    if roadmap.goes_round(node, step) || joins(from, to) {
                        roadmap.link(node, step);
                    }
                }
            }
        }
        roadmap
    }

    /// The roadmap of a body that fits on any floor, and not between walls that touch at a corner.
    pub fn of_open_cells(arena: &Arena) -> Self {
        let (open, width) = (arena.cells(), arena.width);
        let mut links = vec![Links::default(); open.len()];
        // Each list is the cells one step away, so that the loop has no branch and takes many at once.
        let inner = open.len() - 2 * (width + 1);
        let shifted =
            |(dx, dy): (i32, i32)| &open[(dy + 1) as usize * width + (dx + 1) as usize..][..inner];
        let (own, [e, se, s, sw, w, nw, n, ne], out) =
            (shifted((0, 0)), STEPS.map(shifted), &mut links[width + 1..][..inner]);
        for at in 0..inner {
            let (east, south, west, north) = (e[at], s[at], w[at], n[at]);
            let steps = [
                east,
                se[at] & (east | south),
                south,
                sw[at] & (south | west),
                west,
                nw[at] & (west | north),
                north,
                ne[at] & (north | east),
            ];
            out[at] = Links(
                steps.into_iter().rev().fold(0, |bits, has| bits << 1 | u8::from(has & own[at])),
            );
        }
        let origin = arena.origin.centre();
        let (crossing_of, crossings) = Default::default();
        Self {
            origin,
            per_cell: 1.0,
            width,
            height: arena.height,
            open: open.into(),
            links,
            crossing_of,
            crossings,
        }
    }

    /// Adds the steps from one storey's sheet to another's. `lands` is given a node and a step from it
    /// that leads nowhere on its own sheet, and says where on another sheet that ends.
    pub fn join_sheets(&mut self, mut lands: impl FnMut(Vec2, Vec2) -> Option<Vec2>) {
        self.crossing_of = vec![0; self.len()];
        for node in 0..self.len() {
            for (step, (dx, dy)) in STEPS.into_iter().enumerate() {
                if !self.open[node] || self.links[node].has(step) {
                    continue;
                }
                let end =
                    lands(self.position(node), Vec2::new(dx as f32, dy as f32) / self.per_cell);
                let back = (step + 4) % 8;
                let other = end.and_then(|end| self.nodes_near(end, self.spacing() / 4.0).next());
                let Some(other) = other.filter(|&other| !self.links[other].has(back)) else {
                    continue;
                };
                for (from, step, to) in [(node, step, other), (other, back, node)] {
                    if self.crossing_of[from] == 0 {
                        self.crossings.push([None; 8]);
                        self.crossing_of[from] = self.crossings.len() as u32;
                    }
                    self.crossings[self.crossing_of[from] as usize - 1][step] = Some(to as u32);
                    self.links[from].0 |= 1 << step;
                }
            }
        }
    }

    #[inline]
    fn crossings_at(&self, node: usize) -> Option<&[Option<u32>; 8]> {
        self.crossings.get((*self.crossing_of.get(node)? as usize).wrapping_sub(1))
    }

    /// The steps from a node that stay on its sheet.
    #[inline]
    fn links_on_sheet(&self, node: usize) -> Links {
        let Some(crossings) = self.crossings_at(node) else { return self.links[node] };
        Links(
            (0..8)
                .filter(|&step| crossings[step].is_some())
                .fold(self.links[node].0, |bits, step| bits & !(1 << step)),
        )
    }

    /// The nodes whose steps are not as in another roadmap, unless those are more than `most`.
    pub(super) fn changes_from(&self, old: &Self, most: usize) -> Option<Vec<usize>> {
        let place = |own: &Self| (own.origin, own.per_cell, own.width);
        (place(self) == place(old) && self.crossing_of.is_empty())
            .then(|| differences(&old.links, &self.links, most))?
    }

    fn link(&mut self, node: usize, step: usize) {
        let other = self.neighbour(node, step);
        self.links[node].0 |= 1 << step;
        self.links[other].0 |= 1 << ((step + 4) % 8);
    }

    /// Whether two straight steps lead where a diagonal one does.
    fn goes_round(&self, node: usize, diagonal: usize) -> bool {
        let (one, other) = (diagonal - 1, (diagonal + 1) % 8);
        [(one, other), (other, one)].into_iter().any(|(first, second)| {
            self.links[node].has(first) && self.links[self.neighbour(node, first)].has(second)
        })
    }

    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    /// The distance from a node to the next, in cells.
    pub(super) fn spacing(&self) -> f32 {
        self.per_cell.recip()
    }

    pub fn position(&self, node: usize) -> Vec2 {
        let place = Vec2::new((node % self.width) as f32, (node / self.width) as f32);
        self.origin + place / self.per_cell
    }

    #[inline]
    pub(super) fn links(&self, node: usize) -> Links {
        self.links[node]
    }

    #[inline]
    pub(super) fn neighbour(&self, node: usize, step: usize) -> usize {
        if let Some(other) = self.crossings_at(node).and_then(|crossings| crossings[step]) {
            return other as usize;
        }
        let (dx, dy) = STEPS[step];
        node.wrapping_add_signed(dy as isize * self.width as isize + dx as isize)
    }

    /// The open nodes within a distance of a point.
    pub fn nodes_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let [(left, top), (right, bottom)] =
            [-reach, reach].map(|offset| self.square_at((point + offset).max(self.origin)).0);
        let nodes = (top..=bottom + 1)
            .flat_map(move |y| (left..=right + 1).map(move |x| y * self.width + x));
        nodes.filter(move |&node| self.open[node] && self.position(node).distance(point) <= reach)
    }

    /// The nodes of an arena's cell: that at its middle, and those on its top and left side.
    pub(super) fn nodes_of_cell(&self, cell: usize) -> impl Iterator<Item = usize> {
        let per_cell = self.per_cell as usize;
        let cells_across = (self.width - 1) / per_cell + 1;
        let middle = (cell / cells_across * self.width + cell % cells_across) * per_cell;
        let back = [0, 1, self.width, self.width + 1].into_iter().take(per_cell * per_cell);
        back.filter_map(move |back| middle.checked_sub(back))
    }

    /// The column and row of the node up and to the left of a point, and the offset from there.
    #[inline]
    fn square_at(&self, point: Vec2) -> ((usize, usize), Vec2) {
        let place = (point - self.origin) * self.per_cell;
        let Cell { x, y } = cell_at(place);
        // Whatever lies outside counts as on the closed border.
        let column = (x as u32 as usize).min(self.width - 2);
        let row = (y as u32 as usize).min(self.height - 2);
        ((column, row), place - Vec2::new(x as f32, y as f32))
    }

    /// The nodes round a point. Beside a wall only the nearest that is `in_sight` has any weight,
    /// and those linked to it, so that nothing is read through the wall.
    #[inline(always)]
    pub(super) fn blend(&self, point: Vec2, in_sight: impl FnMut(Vec2) -> bool) -> NodeWeights {
        let ((x, y), far) = self.square_at(point);
        let (first, near) = (y * self.width + x, 1.0 - far);
        let weights =
            Vec4::new(near.x, far.x, near.x, far.x) * Vec4::new(near.y, near.y, far.y, far.y);
        let is_open = self.links_on_sheet(first).has_all()
            & self.links_on_sheet(first + self.width + 1).has_all();
        NodeWeights {
            rows: [first, first + self.width],
            weights: if is_open { weights } else { self.on_one_side(first, weights, in_sight) },
        }
    }

    /// For four points, the first of the nodes round each, and the weights of each corner. They hold
    /// for a point whose square [is open](Self::open_square).
    #[inline(always)]
    pub(super) fn blend_four(&self, points: Vec2x4) -> ([u32; LANES], [f32x4; 4]) {
        let places = (points - Vec2x4::splat(self.origin)).map(|part| part * self.per_cell);
        let last = Vec2::new((self.width - 2) as u32 as f32, (self.height - 2) as u32 as f32);
        let far = places - places.floor();
        let near = far.map(|part| 1.0 - part);
        let weights = [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y];
        (places.floor().indices(self.width as u32, last), weights)
    }

    /// The nodes that start the two rows of a square, if it is clear of walls and storeys.
    #[inline(always)]
    pub(super) fn open_square(&self, first: u32) -> Option<[usize; 2]> {
        let rows = [first as usize, first as usize + self.width as u32 as usize];
        let is_open = self.links[rows[1] + 1].has_all() & self.links[rows[0]].has_all();
        (is_open & self.crossing_of.is_empty()).then_some(rows)
    }

    #[inline(never)]
    fn on_one_side(
        &self,
        first: usize,
        weights: Vec4,
        mut in_sight: impl FnMut(Vec2) -> bool,
    ) -> Vec4 {
        /// The step from each corner of the square to each other.
        const BETWEEN: [[usize; 4]; 4] = [[0, 0, 2, 1], [4, 0, 3, 2], [6, 7, 0, 0], [5, 6, 4, 0]];
        let blend = NodeWeights { rows: [first, first + self.width], weights };
        let mut nearest: Option<usize> = None;
        for corner in 0..4 {
            if self.open[blend.node(corner)]
                && nearest.is_none_or(|best| blend.weights[corner] > blend.weights[best])
                && in_sight(self.position(blend.node(corner)))
            {
                nearest = Some(corner);
            }
        }
        let links =
            nearest.map_or_else(Links::default, |corner| self.links_on_sheet(blend.node(corner)));
        Vec4::from_array(std::array::from_fn(|corner| match nearest {
            Some(own) if own == corner || links.has(BETWEEN[own][corner]) => blend.weights[corner],
            _ => 0.0,
        }))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.open) + size_of_val(&*self.links) + size_of_val(&*self.crossing_of)
    }
}
