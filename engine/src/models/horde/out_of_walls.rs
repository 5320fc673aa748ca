use super::contact::{SKIN, clearance, pushed_clear};
use super::layout::HordeLayout;
use super::projection::nearest_point;
use super::routes::way_onto_field;
use super::state::Unit;
use crate::fields::Arena;
use crate::geometry::{Cell, Direction};
use crate::sim::{AgentRole, nearest_free_cell};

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
        let (position, cell) = (unit.position, Cell::containing(unit.position));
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

/// Under spread steering, stands a large unit that is partly in a wall where it fits, if it has a way
/// out from there. Until it did, the crowd could shove it into gaps that it does not fit.
pub(super) fn step_clear_of_walls(unit: &mut Unit, layout: &HordeLayout) {
    let (radius, arena) = (layout.groups[unit.group.index()].radius, &*layout.arena);
    let Some(routes) =
        layout.routes.as_ref().filter(|_| radius > 0.5 && unit.role == AgentRole::Walker)
    else {
        return;
    };
    let field = routes.empty_field(unit.group);
    if clearance(unit.position, radius, arena) < radius - SKIN {
        let place = way_onto_field(field, unit.position, radius, arena).or_else(|| {
            pushed_clear(unit.position, radius, arena)
                .filter(|place| place.distance(unit.position) < 0.75)
        });
        unit.position =
            place.filter(|&place| field.sample(place).1.is_finite()).unwrap_or(unit.position);
    }
}
