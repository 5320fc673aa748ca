//! Where the floor of one map runs on into the next.

use std::collections::BTreeSet;

use jamscope_engine::geometry::{Cell, Rect};

use super::world_builder::{End, Placed};

/// No map is longer, so none that starts further back can reach.
const LONGEST_SIDE: i32 = 16_384;

#[derive(Clone, Copy)]
enum WallOpening {
    Eastward,
    Southward,
}

impl WallOpening {
    /// A cell as its distance across the edge and along it. Applied twice, it changes nothing.
    fn turn(self, cell: Cell) -> Cell {
        match self {
            Self::Eastward => cell,
            Self::Southward => Cell::new(cell.y, cell.x),
        }
    }

    fn bounds(self, map: &Placed) -> Rect {
        let size = Rect::of(map.maze.size());
        let bounds =
            Rect::new(map.position.unwrap_or(Cell::new(0, 0)), size.width(), size.height());
        Rect { min: self.turn(bounds.min), max: self.turn(bounds.max) }
    }
}

/// The two ends of each unbroken run of floor along an edge that two maps on one floor share.
pub(super) fn between(maps: &[Placed]) -> Vec<[End; 2]> {
    let mut links = Vec::new();
    for crossing in [WallOpening::Eastward, WallOpening::Southward] {
        let start = |(index, map): (usize, &Placed)| {
            let min = crossing.bounds(map).min;
            (map.floor, min.x, min.y, index)
        };
        let positioned = || maps.iter().enumerate().filter(|(_, map)| map.position.is_some());
        let starts: BTreeSet<_> = positioned().map(start).collect();
        for (near, map) in positioned() {
            let Rect { min, max } = crossing.bounds(map);
            let beyond = starts
                .range((map.floor, max.x, min.y - LONGEST_SIDE, 0)..(map.floor, max.x, max.y, 0));
            beyond.for_each(|&(.., far)| add_openings([near, far], maps, crossing, &mut links));
        }
    }
    links
}

fn add_openings(
    pair: [usize; 2],
    maps: &[Placed],
    crossing: WallOpening,
    links: &mut Vec<[End; 2]>,
) {
    let bounds = pair.map(|index| crossing.bounds(&maps[index]));
    let across = [bounds[0].width() - 1, 0];
    let cell = |side: usize, along: i32| {
        crossing.turn(Cell::new(across[side], along - bounds[side].min.y))
    };
    let is_open =
        |&along: &i32| (0..2).all(|side| maps[pair[side]].maze.tiles().is_floor(cell(side, along)));
    let shared = bounds[0].min.y.max(bounds[1].min.y)..bounds[0].max.y.min(bounds[1].max.y);
    let open: Vec<_> = shared.filter(is_open).collect();
    for run in open.chunk_by(|a, b| a + 1 == *b) {
        links.push([0, 1].map(|side| {
            let [first, last] =
                [run[0], run[run.len() - 1]].map(|along| Rect::new(cell(side, along), 1, 1));
            let outward = crossing.turn(Cell::new([1, -1][side], 0));
            End { map: pair[side], area: first.union(last), outward: Some([outward.x, outward.y]) }
        }));
    }
}
