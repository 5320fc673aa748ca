//! What has been worked out about a whole world, for its picture and its panels.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamscope_world::{Check, Closure, MapId, PortalId, Traffic, World};

/// Each is there once it has been asked for and is ready.
#[derive(Clone, Default)]
pub struct Answers {
    pub check: Option<Arc<Check>>,
    pub traffic: Option<Arc<Traffic>>,
    /// The portals that `closure` takes to be closed, each by one of its ends.
    pub closed: Vec<PortalId>,
    pub closure: Option<Arc<ClosureView>>,
}

impl Answers {
    pub fn is_closed(&self, world: &World, portal: PortalId) -> bool {
        self.closed.iter().any(|&end| end == portal || world[portal].link == Some(end))
    }
}

pub struct ClosureView {
    pub closure: Closure,
    /// The maps at either end of a longer route, but for the start.
    pub farther: BTreeSet<MapId>,
}

impl ClosureView {
    pub fn of(world: &World, closed: &[PortalId]) -> Option<Self> {
        let closure = world.closure(world.start(), closed).ok()?;
        let ends = closure.longer_routes.iter().flat_map(|route| [route.from, route.to]);
        Some(Self { farther: ends.filter(|&map| map != world.start().map()).collect(), closure })
    }
}
