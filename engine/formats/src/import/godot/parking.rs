//! Tells a level from what is parked far off, such as a spare shape or a stray tile.
//!
//! A grid that took those in would be coarser, and would have floor all round the level.

use std::collections::BTreeMap;

use glam::DVec2;

use super::layer::TileMapLayer;
use crate::import::shape::Shape;

/// A wall or a tile is parked beyond this many times the length of the rest.
const REACH: f64 = 1.0;
/// Spawners and exits often lie well outside the walls, so they may be further.
const MARKER_REACH: f64 = 8.0;
/// Far parts that weigh more than this share of the rest are a second piece of the level.
const MOST_PARKED: f64 = 0.25;
/// Tiles are gathered in squares of this many a side.
const CHUNK: f64 = 8.0;

/// The least and the greatest corner of a box, in the scene's pixels.
pub type Bounds = [DVec2; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Ground,
    Exit,
    Spawner,
    /// The end of a link, which may lead any distance.
    Link,
}

#[derive(Clone, Copy)]
pub struct Part {
    bounds: Bounds,
    function: Function,
    weight: usize,
}

impl Part {
    pub fn of_shape(shape: &Shape, function: Function) -> Self {
        Self { bounds: shape.bounds(), function, weight: 1 }
    }

    pub fn of_layer(layer: &TileMapLayer) -> impl Iterator<Item = Self> {
        let size = layer.lattice.size();
        let half = (layer.to_scene.matrix2 * size).abs() / 2.0;
        let mut chunks = BTreeMap::new();
        for (centre, _) in layer.centres() {
            let at = layer.to_scene.transform_point2(centre);
            let tile =
                Self { bounds: [at - half, at + half], function: Function::Ground, weight: 0 };
            let key = (centre / size / CHUNK).floor().as_i64vec2().to_array();
            let chunk = chunks.entry(key).or_insert(tile);
            (chunk.bounds, chunk.weight) = (union(chunk.bounds, tile.bounds), chunk.weight + 1);
        }
        chunks.into_values()
    }

    fn distance_to(&self, [min, max]: Bounds) -> f64 {
        (self.bounds[0] - max).max(min - self.bounds[1]).max_element()
    }
}

pub fn union(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// The box that holds the level, if any part is parked outside it.
pub fn level_bounds(mut parts: Vec<Part>) -> Option<Bounds> {
    let total = weight(&parts);
    let mut level = core(&mut parts, total)?;
    let lacks = |far: &[Part], all: usize, function| {
        function != Function::Ground && (function == Function::Link || count(far, function) == all)
    };
    let markers =
        [Function::Exit, Function::Spawner, Function::Link].map(|own| (own, count(&parts, own)));
    loop {
        let length = (level[1] - level[0]).max_element();
        let is_near = |part: &mut Part| {
            let reach = if part.function == Function::Ground { REACH } else { MARKER_REACH };
            part.distance_to(level) <= reach * length
        };
        let mut joining = Vec::from_iter(parts.extract_if(.., is_near));
        // A level's only exits or spawners belong to it, however far off they are.
        for (function, all) in markers {
            if joining.is_empty() && lacks(&parts, all, function) {
                joining.extend(parts.extract_if(.., |part| part.function == function));
            }
        }
        if joining.is_empty() {
            let far = weight(&parts);
            let is_slight = far <= 2 || far as f64 <= MOST_PARKED * (total - far) as f64;
            return (far > 0 && is_slight).then_some(level);
        }
        level = joining.iter().map(|part| part.bounds).fold(level, union);
    }
}

fn weight(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.weight).sum()
}

fn count(parts: &[Part], function: Function) -> usize {
    parts.iter().filter(|part| part.function == function).count()
}

/// The box round the half of the parts that is nearest their median.
fn core(parts: &mut [Part], total: usize) -> Option<Bounds> {
    let mut lower_half = |key: &dyn Fn(&Part) -> f64| {
        parts.sort_by(|a, b| key(a).total_cmp(&key(b)));
        let mut before = 0;
        let is_needed = |part: &&Part| {
            before += part.weight;
            2 * (before - part.weight) <= total
        };
        Vec::from_iter(parts.iter().take_while(is_needed).map(|part| part.bounds))
    };
    let mut median = DVec2::ZERO;
    for axis in 0..2 {
        let middle = |[min, max]: Bounds| min.midpoint(max)[axis];
        median[axis] = middle(*lower_half(&|part| middle(part.bounds)).last()?);
    }
    lower_half(&|part| part.distance_to([median; 2])).into_iter().reduce(union)
}
