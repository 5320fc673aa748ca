use std::sync::Arc;

use jamscope_engine::maze::{Maze, Tick};
use jamscope_world::{
    MapId, Order, PortalId, RoomPlace, Route, SourceReading, Step, Travel, World, WorldError,
};

use crate::edit::WorldEdit;
use crate::render::Same;
use crate::workbench::document::{Contents, Snapshot};

/// A change to a world. Most are one step of undo.
#[derive(Clone)]
pub enum WorldChange {
    Step(Tick, Step),
    /// The explorer walks along a route, and then perhaps one step more.
    Walk(Tick, Arc<Route>, Option<Step>),
    /// The explorer starts to wander by itself.
    Explore(Tick),
    /// It wanders on from the journey's end, for some ticks.
    ExploreOn(Tick),
    Order(Tick, Order),
    KeepOrdersOf(Arc<World>),
    FollowSources(Vec<SourceReading>),
    ReplaceTravel(Vec<Travel>),
    Edit(WorldEdit),
    Pin(RoomPlace, String),
    Unpin(RoomPlace),
    SetMaze(MapId, Arc<Maze>),
    Attach(PortalId, Arc<Maze>),
}

impl Contents for World {
    type Change = WorldChange;
    type Error = WorldError;

    fn name(&self) -> &str {
        self.name()
    }

    fn apply(&mut self, change: WorldChange) -> Result<(), WorldError> {
        match change {
            WorldChange::Step(tick, step) => self.step(tick, step)?,
            WorldChange::Walk(tick, route, last) => {
                let end = self.walk(tick, &route)?;
                if let Some(step) = last {
                    self.step(end, step)?;
                }
            }
            WorldChange::Explore(tick) => self.explore(tick, 1)?,
            WorldChange::ExploreOn(ticks) => self.explore(self.journey().last_tick(), ticks)?,
            WorldChange::Order(tick, order) => self.order(tick, order)?,
            WorldChange::KeepOrdersOf(other) => self.take_orders_of(&other),
            WorldChange::FollowSources(readings) => _ = self.follow_sources(&readings),
            WorldChange::ReplaceTravel(travel) => _ = self.replace_travel(travel),
            WorldChange::Edit(edit) => edit.apply(self)?,
            WorldChange::Pin(place, name) => self.add_pin(place, name)?,
            WorldChange::Unpin(place) => _ = self.remove_pin(place),
            WorldChange::SetMaze(map, maze) => self.set_maze(map, maze)?,
            WorldChange::Attach(portal, maze) => _ = self.attach(portal, maze)?,
        }
        Ok(())
    }

    fn continues(change: &WorldChange, previous: &WorldChange) -> bool {
        match (change, previous) {
            (WorldChange::ExploreOn(_), WorldChange::Explore(_) | WorldChange::ExploreOn(_)) => {
                true
            }
            (WorldChange::Pin(a, _), WorldChange::Pin(b, _)) => a == b,
            (WorldChange::SetMaze(a, _), WorldChange::SetMaze(b, _)) => a == b,
            (
                WorldChange::Edit(WorldEdit::SetFloor(a, _)),
                WorldChange::Edit(WorldEdit::SetFloor(b, _)),
            ) => a == b,
            _ => false,
        }
    }

    fn bytes_apart_from(&self, other: &Self) -> usize {
        self.bytes_apart_from(other)
    }

    fn snapshot(world: &Arc<Self>, _: Option<&Arc<Self>>) -> Snapshot {
        Snapshot::World(Same(Arc::clone(world)))
    }
}
