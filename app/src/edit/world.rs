//! The changes that build a world, and where a dragged map comes to rest.

use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Grid, Rect, Size};
use jamscope_engine::maze::{Maze, Tile};
use jamscope_world::{
    Item, Lock, MapId, PortalDirection, PortalId, Start, Travel, World, WorldError,
};

/// With no other map's edge in reach, a map snaps to a grid of this many cells.
const GRID: i32 = 4;
/// A map lines up with others that are no more than this many cells away.
const NEIGHBOURHOOD: i32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum WorldEdit {
    RenameWorld(String),
    /// Adds another world's maps near a cell. They take the place of a new world's empty room.
    AddMaps(Arc<World>, Cell),
    RemoveMap(MapId),
    MoveMap(MapId, Cell),
    SetFloor(MapId, i32),
    RenameMap(MapId, String),
    MakeCopy(MapId),
    SetStart(Start),
    AddPortal(MapId, Cell),
    RemovePortal(PortalId),
    MovePortal(PortalId, Cell),
    RenamePortal(PortalId, String),
    /// The direction is that of the first end.
    Link([LinkEnd; 2], PortalDirection),
    Unlink(PortalId),
    SetItems(MapId, Vec<Item>),
    SetLock(PortalId, Lock),
    DeclareTravel(Box<Travel>),
    /// By either of its ends.
    RemoveTravel(PortalId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkEnd {
    Portal(PortalId),
    /// A portal is placed there first.
    Floor(MapId, Cell),
}

impl LinkEnd {
    pub fn map(self) -> MapId {
        match self {
            Self::Portal(PortalId { map, .. }) | Self::Floor(map, _) => map,
        }
    }

    fn portal(self, world: &mut World) -> Result<PortalId, WorldError> {
        match self {
            Self::Portal(portal) => Ok(portal),
            Self::Floor(map, cell) => world.add_portal(map, cell),
        }
    }
}

impl WorldEdit {
    pub fn label(&self) -> &'static str {
        match self {
            Self::RemoveMap(_) => "Delete the map",
            Self::MakeCopy(_) => "Make it a copy",
            Self::RemovePortal(_) => "Delete the portal",
            Self::RemoveTravel(_) => "Remove the travel",
            Self::Unlink(_) => "Unlink",
            // These carry a value, and the widget that supplies it has its own label.
            _ => "",
        }
    }

    /// After an error the world may be half changed.
    pub fn apply(self, world: &mut World) -> Result<(), WorldError> {
        match self {
            Self::RenameWorld(name) => world.set_name(name),
            Self::AddMaps(maps, near) => {
                let was_blank = is_blank(world);
                world.add_maps(&maps, near)?;
                if was_blank {
                    world.remove_map(MapId(0))?;
                }
            }
            Self::RemoveMap(map) => world.remove_map(map)?,
            Self::MoveMap(map, position) => world.move_map(map, position)?,
            Self::SetFloor(map, floor) => world.set_floor(map, floor)?,
            Self::RenameMap(map, name) => world.rename_map(map, &name)?,
            Self::MakeCopy(map) => world.make_copy(map)?,
            Self::SetStart(start) => world.set_start(start)?,
            Self::AddPortal(map, cell) => _ = world.add_portal(map, cell)?,
            Self::RemovePortal(end) | Self::RemoveTravel(end) => world.remove_travel(end)?,
            Self::MovePortal(portal, cell) => world.move_portal(portal, cell)?,
            Self::RenamePortal(portal, name) => world.rename_portal(portal, &name)?,
            Self::Link([near, far], direction) => {
                let ends = [near.portal(world)?, far.portal(world)?];
                world.link(ends, direction)?;
            }
            Self::Unlink(portal) => world.unlink(portal)?,
            Self::SetItems(map, items) => world.set_items(map, items)?,
            Self::SetLock(portal, lock) => world.set_lock(portal, lock)?,
            Self::DeclareTravel(travel) => _ = world.declare_travel(&travel)?,
        }
        Ok(())
    }
}

/// A world cannot be without a map, so a new one has an empty room.
pub fn blank_world() -> World {
    let size = Size::new(32, 20).expect("it is well within the limits");
    let inside = Rect::of(size).grown(-1);
    let tiles =
        Grid::from_fn(size, |cell| if inside.contains(cell) { Tile::Floor } else { Tile::Wall });
    let mut maze = Maze::new(tiles);
    maze.set_name("Empty room");
    World::of_maze("room", maze).expect("a room has floor")
}

/// An empty room to add to a world, with a name that it does not have yet.
pub fn blank_map_for(world: &World) -> World {
    let mut names = (1..).map(|number| format!("Room {number}"));
    let name =
        names.find(|name| world.maps().all(|(_, map)| map.name() != name)).unwrap_or_default();
    let mut maze = Maze::clone(&blank_world()[MapId(0)].maze());
    maze.set_name(&name);
    World::of_maze(&name.to_lowercase().replace(' ', "-"), maze).expect("a room has floor")
}

pub fn is_blank(world: &World) -> bool {
    world.maps().len() == 1 && world.pins().is_empty() && world[MapId(0)] == blank_world()[MapId(0)]
}

/// Where a map's corner goes when it is dragged to `wanted`: on each axis, so that an edge meets or
/// lines up with a neighbour's that is within `reach` cells, or else onto the grid.
pub fn snapped_position(world: &World, map: MapId, wanted: Cell, reach: i32) -> Cell {
    let own = Rect::new(wanted, world.bounds(map).width(), world.bounds(map).height());
    let near = own.grown(NEIGHBOURHOOD);
    let others = world.maps_near(near).into_iter().filter(|&other| other != map);
    let others: Vec<_> =
        others.map(|other| world.bounds(other)).filter(|other| other.overlaps(near)).collect();
    let snap = |edges: fn(Rect) -> [i32; 2]| {
        let theirs = others.iter().flat_map(|&other| edges(other));
        let gaps = theirs.flat_map(|edge| edges(own).map(|own| edge - own));
        let start = edges(own)[0];
        match gaps.filter(|gap| gap.abs() <= reach).min_by_key(|gap| gap.abs()) {
            Some(gap) => start + gap,
            None => (start + GRID / 2).div_euclid(GRID) * GRID,
        }
    };
    Cell::new(snap(|rect| [rect.min.x, rect.max.x]), snap(|rect| [rect.min.y, rect.max.y]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_snaps_to_its_neighbours_edges_and_else_to_the_grid() {
        let mut world = blank_world();
        let second = world.add_maps(&blank_world(), Cell::new(0, 0)).unwrap();
        world.move_map(MapId(0), Cell::new(1, 1)).unwrap();
        let snapped = |x, y| snapped_position(&world, second, Cell::new(x, y), 2);
        assert_eq!(snapped(35, -1), Cell::new(33, 1));
        assert_eq!(snapped(-29, 22), Cell::new(-31, 21));
        assert_eq!(snapped(41, -9), Cell::new(40, -8));
        assert_eq!(snapped(502, 2), Cell::new(504, 4), "a far map is no guide");
    }
}
