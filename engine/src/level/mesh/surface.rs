//! A placed mesh as a surface in space: which floor a position is on, and how high a point of it is.

use std::sync::OnceLock;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{PointDistance, RTree};

use super::polygons::Polygons;
use super::{FloorMesh, PlacedMesh};
use crate::geometry::polygon::nearest_on;
use crate::geometry::{Cell, Grid, Position};
use crate::level::Sheets;

/// A game logs an agent's feet or its middle, so a floor below it counts as this much nearer than one above.
const BELOW: f64 = 0.5;
/// A floor that is more cells than this above or below is no nearer than any other. That keeps the search
/// short for one who has fallen out of the level.
const FAR_OFF: f64 = 16.0;
/// A line is followed over the floor in steps of this many cells.
const STEP: f64 = 0.5;
/// A point this many cells outside an edge is on it.
const ROUNDING: f64 = 1e-7;

pub(super) struct MeshSurface {
    /// In the cells of the plan.
    pub polygons: Polygons,
    /// Of each vertex, in cells.
    pub heights: Vec<f64>,
    storeys: Vec<u32>,
    /// The least and the greatest height.
    span: [f64; 2],
    /// The mean height of each storey.
    levels: Vec<f64>,
    boxes: OnceLock<RTree<GeomWithData<Rectangle<[f64; 2]>, u32>>>,
    /// The height at the middle of each cell of the sheets, or NaN where there is no floor near.
    cell_heights: OnceLock<Grid<f32>>,
}

/// A point of the mesh.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Position,
    pub storey: usize,
    pub(crate) polygon: u32,
}

impl MeshSurface {
    pub fn new(mesh: &FloorMesh, cell: f64, origin: DVec2, sheets: Sheets) -> Self {
        let has_sheet = |face| sheets.storeys().contains(&mesh.storey_of(face));
        let polygons = mesh.polygons.part(has_sheet, |point| (point - origin) / cell);
        let mut sums = vec![DVec2::ZERO; mesh.storeys()];
        let mut span = [f64::MAX, f64::MIN];
        for face in mesh.faces.ids() {
            let corners = &mesh.faces()[face as usize];
            for height in corners.iter().map(|&corner| mesh.faces.points[corner as usize].z / cell)
            {
                sums[mesh.storey_of(face)] +=
                    DVec2::new(height, 1.0) * mesh.faces.area(face) / corners.len() as f64;
                span = [span[0].min(height), span[1].max(height)];
            }
        }
        Self {
            span,
            levels: sums.iter().map(|sum| sum.x / sum.y.max(f64::MIN_POSITIVE)).collect(),
            heights: mesh.faces.points.iter().map(|point| point.z / cell).collect(),
            storeys: polygons.faces.iter().map(|&face| mesh.storey_of(face) as u32).collect(),
            polygons,
            boxes: OnceLock::new(),
            cell_heights: OnceLock::new(),
        }
    }

    pub fn storey(&self, polygon: u32) -> usize {
        self.storeys[polygon as usize] as usize
    }

    pub fn middle(&self, polygon: u32) -> DVec2 {
        self.polygons.outline(polygon).sum::<DVec2>() / self.polygons.sides(polygon).len() as f64
    }

    fn vertex(&self, vertex: u32) -> Position {
        Position::new(self.polygons.vertices[vertex as usize], self.heights[vertex as usize])
    }

    fn bounds(&self, polygon: u32) -> [DVec2; 2] {
        self.polygons
            .outline(polygon)
            .fold([DVec2::MAX, DVec2::MIN], |[min, max], at| [min.min(at), max.max(at)])
    }

    /// The point of a polygon that is nearest in plan. A polygon need not be flat, so its height is
    /// read from a fan of triangles.
    pub fn position(&self, polygon: u32, point: DVec2) -> Position {
        let sides = self.polygons.sides(polygon);
        let outside = sides
            .iter()
            .map(|side| self.polygons.ends(side))
            .filter(|[from, to]| (*to - *from).perp_dot(point - *from) < 0.0);
        let nearest = outside
            .map(|ends| nearest_on(ends, point))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        let (plan, apex) = (nearest.unwrap_or(point), self.vertex(sides[0].ends[0]));
        // The least of a triangle's three weights says how far inside it the point is.
        let mut best = (f64::MIN, apex.height);
        for [b, c] in
            sides[1..sides.len() - 1].iter().map(|side| side.ends.map(|end| self.vertex(end)))
        {
            let (area, offset) = ((b - apex).perp_dot(c - apex), plan - apex.plan);
            let (u, v) = (offset.perp_dot(c - apex) / area, (b - apex).perp_dot(offset) / area);
            if area > ROUNDING && u.min(v).min(1.0 - u - v) > best.0 {
                best = (
                    u.min(v).min(1.0 - u - v),
                    apex.height + u * (b.height - apex.height) + v * (c.height - apex.height),
                );
            }
        }
        Position::new(plan, best.1)
    }

    /// The spot that costs least, counting its distance in plan and whatever `penalty` adds.
    fn nearest(&self, point: DVec2, penalty: impl Fn(&Spot) -> f64) -> Option<Spot> {
        let boxes = self.boxes.get_or_init(|| {
            let entry = |polygon| {
                let [min, max] = self.bounds(polygon);
                GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), polygon)
            };
            RTree::bulk_load(self.polygons.ids().map(entry).collect())
        });
        let (mut best, mut least) = (None::<Spot>, f64::INFINITY);
        for entry in boxes.nearest_neighbor_iter(&point.into()) {
            if entry.distance_2(&point.into()) > least * least {
                break;
            }
            let polygon = entry.data;
            let spot =
                Spot { at: self.position(polygon, point), storey: self.storey(polygon), polygon };
            let cost = spot.at.plan.distance(point) + penalty(&spot);
            if cost < least {
                (best, least) = (Some(spot), cost);
            }
        }
        best
    }

    fn cell_heights(&self, sheets: Sheets) -> &Grid<f32> {
        self.cell_heights.get_or_init(|| {
            let (mut heights, mut gaps) =
                (Grid::filled(sheets.whole(), f32::NAN), Grid::filled(sheets.whole(), 1.5f32));
            for polygon in self.polygons.ids() {
                let ([min, max], shift) =
                    (self.bounds(polygon), sheets.area(self.storey(polygon)).min.x);
                let [first, last] = [min - 1.0, max + 1.0].map(|corner| corner.floor().as_ivec2());
                for (x, y) in
                    (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)))
                {
                    let (cell, centre) =
                        (Cell::new(x + shift, y), DVec2::new(x.into(), y.into()) + 0.5);
                    let Some(least) = gaps.get(cell).filter(|&gap| gap > 0.0) else { continue };
                    let at = self.position(polygon, centre);
                    if (at.plan.distance(centre) as f32) < least {
                        gaps.set(cell, at.plan.distance(centre) as f32);
                        heights.set(cell, at.height as f32);
                    }
                }
            }
            heights
        })
    }
}

/// How far a floor counts as being from a position above or below it.
fn vertical_cost(position: f64, floor: f64) -> f64 {
    if floor <= position { BELOW * (position - floor) } else { floor - position }
}

impl PlacedMesh {
    /// The point of the mesh that an agent at a position stands on, or is nearest to.
    pub fn locate(&self, at: Position) -> Option<Spot> {
        let nearest = self
            .surface
            .nearest(at.plan, |spot| vertical_cost(at.height, spot.at.height).min(FAR_OFF))?;
        // A polygon that spans a floor and a stair has the wrong height, which can make its neighbour the nearer.
        let walked =
            (nearest.at.plan != at.plan).then(|| self.walk(self.just_inside(nearest), at.plan));
        Some(
            walked
                .flatten()
                .filter(|spot| spot.at.height_gap(at) <= self.headroom())
                .unwrap_or(nearest),
        )
    }

    /// A point of the sheets in the plan, at the height of the floor that is nearest on its storey.
    pub fn position_at(&self, point: DVec2) -> Position {
        let (plan, storey) = (self.sheets().plan(point), self.sheets().storey_at(point));
        let spot = self
            .surface
            .nearest(plan, |spot| if spot.storey == storey { 0.0 } else { f64::INFINITY });
        Position::new(plan, spot.map_or(0.0, |spot| spot.at.height))
    }

    /// The height at the middle of each cell of the sheets, or NaN where there is no floor near.
    pub fn cell_heights(&self) -> &Grid<f32> {
        self.surface.cell_heights(self.sheets())
    }

    /// The heights of its lowest and its highest point, in cells.
    pub fn height_span(&self) -> [f64; 2] {
        self.surface.span
    }

    /// The mean height of a storey, in cells.
    pub fn storey_height(&self, storey: usize) -> f64 {
        self.surface.levels.get(storey).copied().unwrap_or(self.surface.span[0])
    }

    /// The edges that have floor on only one side, each with its storey.
    pub fn rim(&self) -> impl Iterator<Item = (usize, [Position; 2])> {
        self.polygons().rim().map(|(polygon, side)| {
            (self.surface.storey(polygon), side.ends.map(|end| self.surface.vertex(end)))
        })
    }

    /// The point of the sheets for a position. It goes by the cells, which is quick enough for every
    /// agent on every tick.
    pub fn on_sheet(&self, at: Position) -> DVec2 {
        let sheets = self.sheets();
        if !sheets.are_several() {
            return at.plan;
        }
        let (heights, mut best, mut least) = (self.cell_heights(), None, f64::INFINITY);
        for point in sheets.storeys().map(|storey| sheets.on_sheet(at.plan, storey)) {
            let cell = Cell::containing(point.as_vec2());
            let beside = if self.is_floor(cell) { 0.0 } else { 0.25 };
            let cost =
                beside + vertical_cost(at.height, heights.get(cell).unwrap_or(f32::NAN).into());
            if cost < least {
                (best, least) = (Some(point), cost);
            }
        }
        let exact =
            || self.locate(at).map_or(at.plan, |spot| sheets.on_sheet(at.plan, spot.storey));
        best.filter(|_| least <= self.headroom() / 2.0).unwrap_or_else(exact)
    }

    /// A line through corners in the plan, as it lies on the floor that it starts on.
    pub fn draped(
        &self,
        start: Position,
        corners: impl IntoIterator<Item = DVec2>,
    ) -> Vec<Position> {
        let (mut way, mut from) = (vec![start], start.plan);
        for to in corners {
            let steps = (from.distance(to) / STEP).ceil().min(4096.0);
            for point in (1..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)) {
                let height = way[way.len() - 1].height;
                let spot =
                    self.surface.nearest(point, |spot| (spot.at.height - height).abs() / 4.0);
                way.push(Position::new(point, spot.map_or(height, |spot| spot.at.height)));
            }
            from = to;
        }
        way
    }

    /// Whether a short walk from a position leads up or down a stair or a ramp. It looks twice as far
    /// in the direction in which an agent wants to go on.
    pub fn is_at_slope(&self, at: Position, onward: Option<DVec2>) -> bool {
        // Recast smooths a stair over the floor before it, which makes its foot gentler than it is.
        const STEEP: f64 = 0.18;
        let Some(start) = self.locate(at).map(|spot| self.just_inside(spot)) else { return false };
        let reach = if self.headroom().is_finite() {
            self.headroom() / 2.0
        } else {
            1.0 / self.cell_size()
        };
        let mut ways = (-8..8)
            .flat_map(|step| [DVec2::new(step.into(), -8.0), DVec2::new(8.0, step.into())])
            .flat_map(|way| [way, -way]);
        let is_steep = |way: DVec2, reach: f64| {
            let end = self.walk(start, start.at.plan + way.normalize() * reach);
            end.is_some_and(|end| end.at.height_gap(start.at) > STEEP * reach)
        };
        ways.any(|way| is_steep(way, reach)) || onward.is_some_and(|way| is_steep(way, 2.0 * reach))
    }

    /// A spot that is moved a hair towards the middle of its polygon, so that it is on no edge.
    pub(crate) fn just_inside(&self, spot: Spot) -> Spot {
        Spot {
            at: spot.at + (self.surface.middle(spot.polygon) - spot.at.plan).clamp_length_max(0.02),
            ..spot
        }
    }

    /// Where a straight walk from a spot ends, unless it meets a wall first.
    pub(crate) fn walk(&self, from: Spot, to: DVec2) -> Option<Spot> {
        let (polygons, way) = (self.polygons(), (to - from.at.plan).normalize_or_zero());
        let mut met = vec![from.polygon];
        for index in 0.. {
            let polygon = *met.get(index)?;
            let at = self.surface.position(polygon, to);
            if at.plan.distance(to) <= ROUNDING {
                return Some(Spot { at, storey: self.surface.storey(polygon), polygon });
            }
            for side in polygons.sides(polygon) {
                let ends = polygons.ends(side);
                let [right, left] = ends.map(|end| way.perp_dot(end - from.at.plan));
                let is_ahead = right <= ROUNDING && left >= -ROUNDING
                    || nearest_on(ends, from.at.plan).distance(from.at.plan) <= ROUNDING;
                met.extend(side.across.filter(|next| {
                    is_ahead
                        && !met.iter().rev().take(64).any(|own| own == next)
                        && met.len() < polygons.faces.len()
                }));
            }
        }
        None
    }

    /// The walls, each with the vertex before it along the rim.
    pub(crate) fn walls(&self) -> Vec<[Position; 3]> {
        let rim = || self.polygons().rim().map(|(_, side)| side.ends);
        let before =
            std::collections::HashMap::<_, _>::from_iter(rim().map(|[from, to]| (to, from)));
        rim()
            .map(|[from, to]| {
                [*before.get(&from).unwrap_or(&to), from, to].map(|end| self.surface.vertex(end))
            })
            .collect()
    }

    /// The game's kind of ground at a spot.
    pub(crate) fn area_at(&self, spot: Spot) -> Option<u8> {
        self.mesh().areas().get(self.polygons().faces[spot.polygon as usize] as usize).copied()
    }

    /// The number of the island that a cell is on, or is nearest to.
    pub fn island_of_cell(&self, cell: Cell) -> Option<u32> {
        Some(self.island_at(self.locate(self.position_at(cell.centre().as_dvec2()))?))
    }

    /// The number of the island that a spot is on.
    pub(crate) fn island_at(&self, spot: Spot) -> u32 {
        self.mesh().joins.island_of[self.polygons().faces[spot.polygon as usize] as usize]
    }

    /// The convex polygons of the storeys that have a sheet: each with its storey, its kind of ground
    /// and its corners.
    pub fn outlines(
        &self,
    ) -> impl Iterator<Item = (usize, Option<u8>, impl Iterator<Item = Position> + Clone)> {
        self.polygons().ids().map(|polygon| {
            let area =
                self.mesh().areas().get(self.polygons().faces[polygon as usize] as usize).copied();
            (
                self.surface.storey(polygon),
                area,
                self.polygons().corners(polygon).map(|corner| self.surface.vertex(corner)),
            )
        })
    }
}
