use super::{projection::nearest_point, state::Unit};
use crate::{
    fields::Arena,
    grid::{Cell, Direction},
    sim::nearest_free_cell,
};

/// Moves each unit that stands in a wall to the nearest point of open ground, if there is any.
pub(super) fn move_out_of_walls(
    units: &mut [Unit],
    was_open: impl Fn(Cell) -> bool,
    arena: &Arena,
) {
    if !arena.cells().contains(&true) {
        return;
    }
    let is_open = |cell| arena.is_open(cell);
    for unit in units {
        let (position, cell) = (unit.position, Cell::containing(unit.position.into()));
        if is_open(cell) {
            continue;
        }
        let beside = Direction::ALL
            .map(|direction| cell.neighbour(direction))
            .into_iter()
            .filter(|&cell| is_open(cell));
        let gap = |&cell: &Cell| nearest_point(cell, position).distance_squared(position);
        let free_cell = (beside.min_by(|a, b| gap(a).total_cmp(&gap(b)))).or_else(|| {
            nearest_free_cell(
                cell,
                |cell| is_open(cell) || was_open(cell),
                |cell| arena.contains(cell),
                is_open,
            )
        });
        unit.position = free_cell.map_or(position, |free_cell| nearest_point(free_cell, position));
    }
}
