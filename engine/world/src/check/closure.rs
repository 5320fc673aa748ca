//! What if some portals were closed?

use std::collections::BTreeMap;

use super::access::Access;
use super::network::{Network, Reach};
use crate::{MapId, PortalId, Start, World, WorldError};

/// What closing some portals would change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closure {
    /// The maps that could no longer be reached from the start, in order.
    pub cut_off: Vec<MapId>,
    /// The maps that would become traps, in order.
    pub trapped: Vec<MapId>,
    /// The routes that would grow, the most first: of those from the start, those back to it, and
    /// those between the two ends of a closed portal.
    pub longer_routes: Vec<LongerRoute>,
}

/// A route that would take more portals than it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongerRoute {
    /// The map that it starts in.
    pub from: MapId,
    /// The map that it leads to.
    pub to: MapId,
    /// The fewest portals as the world is.
    pub before: u32,
    /// The fewest with the portals closed.
    pub after: u32,
}

impl World {
    /// What it would change if these portals were closed, each at both ends.
    pub fn closure(&self, start: Start, closed: &[PortalId]) -> Result<Closure, WorldError> {
        self.check_start(start)?;
        closed.iter().try_for_each(|&portal| self.check_portal(portal).map(drop))?;
        let networks = [&[][..], closed].map(|closed| Network::of(self, closed));
        let reaches = |start| networks.each_ref().map(|network| Reach::of(network, start));
        let [before, after] = reaches(start);
        let maps = || self.maps().map(|(id, _)| id);

        let mut routes = BTreeMap::new();
        let mut compare = |ends: [MapId; 2], [before, after]: [&Reach; 2], origin: MapId| {
            let [from, to] = ends;
            let length = |reach: &Reach| {
                if from == origin { reach.portals_to(to) } else { reach.portals_back_from(from) }
            };
            if let Some((before, after)) =
                length(before).zip(length(after)).filter(|(old, new)| new > old)
            {
                routes.entry(ends).or_insert(LongerRoute { from, to, before, after });
            }
        };
        for ends in maps().flat_map(|map| [[start.map(), map], [map, start.map()]]) {
            compare(ends, [&before, &after], start.map());
        }
        for (near, far) in
            closed.iter().filter_map(|&portal| Some((portal.map, self[portal].link?.map)))
        {
            let from_near = reaches(Start::Map(near));
            compare([near, far], from_near.each_ref(), near);
            compare([far, near], from_near.each_ref(), near);
        }
        let mut longer_routes = Vec::from_iter(routes.into_values());
        longer_routes.sort_by_key(|route| std::cmp::Reverse(route.after - route.before));

        let [was, is] = [(&networks[0], &before), (&networks[1], &after)]
            .map(|(network, reach)| Access::of(network, reach, start));
        let any = |map: MapId, nodes: &[bool]| nodes[networks[0].nodes_of(map)].contains(&true);
        Ok(Closure {
            cut_off: maps()
                .filter(|&map| any(map, &was.is_reached) && !any(map, &is.is_reached))
                .collect(),
            trapped: maps()
                .filter(|&map| any(map, &is.is_stuck) && !any(map, &was.is_stuck))
                .collect(),
            longer_routes,
        })
    }
}
