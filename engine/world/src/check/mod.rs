//! What a designer asks of a whole world, explored or not: what cannot be reached or left, what
//! everything hangs on, and which portals are at fault.

mod access;
mod chokepoints;
mod closure;
mod dominators;
mod faults;
mod islands;
mod network;
mod plays;
mod softlocks;
mod traffic;

use access::Access;
pub use access::PlayStep;
pub use closure::{Closure, LongerRoute};
pub use islands::Island;
use network::{Network, Reach};
pub use plays::MOST_STATES;
pub use traffic::Traffic;

use crate::{MOST_KEYS, MapId, PortalId, Start, World, WorldError};

/// What a check can find, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FindingKind {
    /// Not every play could be tried: there are too many, or a lock or the start could not be placed.
    Undecided,
    /// No walkable way leads to the map from the start.
    Unreachable,
    /// A walker can get into the map, or a part of it, and not back to the start.
    Trap,
    /// A portal names another end that is missing, or does not lead back.
    BrokenLink,
    /// The map cannot follow its file.
    BrokenSource,
    /// None of a portal's cells is floor.
    PortalInWall,
    /// A drawn map's portal has no link. Those of a generated map are where the world grows.
    PortalToNowhere,
    /// Some of the map's portals cannot reach each other on foot.
    PartedPortals,
    /// The map's only way out leads to another map than the one that it is entered from.
    MismatchedReturn,
    /// A lock asks for an item that no map has.
    UnknownItem,
    ItemInWall,
    /// Without the map, another that is reached would be cut off from the start.
    Chokepoint,
}

impl FindingKind {
    /// The name in lower case, with underscores.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Undecided => "undecided",
            Self::MismatchedReturn => "mismatched_return",
            Self::UnknownItem => "unknown_item",
            Self::ItemInWall => "item_in_wall",
            Self::Unreachable => "unreachable",
            Self::Trap => "trap",
            Self::BrokenLink => "broken_link",
            Self::BrokenSource => "broken_source",
            Self::PortalInWall => "portal_in_wall",
            Self::PortalToNowhere => "portal_to_nowhere",
            Self::PartedPortals => "parted_portals",
            Self::Chokepoint => "chokepoint",
        }
    }

    /// Whether it is a fault in the map itself, and not about the ways from and to the start.
    pub const fn is_fault(self) -> bool {
        !matches!(self, Self::Undecided | Self::Unreachable | Self::Trap | Self::Chokepoint)
    }
}

/// One thing that a check has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The map that it is about.
    pub map: MapId,
    /// The portal at fault; of parted portals, one on each side of the walls.
    pub portals: Vec<PortalId>,
    /// The finding in words, with the ids that the file has.
    pub message: String,
}

/// The findings about a world, by map and then by kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    findings: Vec<Finding>,
    islands: Vec<Island>,
    missed_part: Option<MapId>,
    /// For each map, the stage at which it opens.
    stages: Vec<Option<u32>>,
    access: Access,
}

impl Check {
    /// All that it has found.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What it has found about one map, the gravest first.
    pub fn findings_of(&self, map: MapId) -> &[Finding] {
        let from = &self.findings[self.findings.partition_point(|finding| finding.map < map)..];
        &from[..from.partition_point(|finding| finding.map == map)]
    }

    /// The maps that cannot be reached, in groups, the largest first.
    pub fn islands(&self) -> &[Island] {
        &self.islands
    }

    /// A map of the world's largest connected part, if no way leads there from the start, locked or not.
    pub fn missed_part(&self) -> Option<MapId> {
        self.missed_part
    }

    /// A play that ends with no way back in a trap, and whether it is known to be a shortest one.
    pub fn play_into(&self, trap: MapId, world: &World) -> Option<(Vec<PlayStep>, bool)> {
        self.access.play(trap, world)
    }

    /// The items that can be collected, each with its map. One play takes them in this order, as far as one can.
    pub fn order<'a>(&self, world: &'a World) -> impl Iterator<Item = (&'a str, MapId)> {
        self.access
            .order
            .iter()
            .map(|&index| &world.map_set.locks.items[index])
            .map(|item| (item.id.as_str(), item.place.map))
    }

    /// The items that no play can collect, each with its map.
    pub fn unreachable_items<'a>(
        &self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a str, MapId)> {
        let items = world.map_set.locks.items.iter();
        let lost = items.zip(&self.access.is_item_reached).filter(|(_, is_reached)| !**is_reached);
        lost.map(|(item, _)| (item.id.as_str(), item.place.map))
    }

    /// How many times a player must go back with new items before a map opens.
    pub fn stage(&self, map: MapId) -> Option<u32> {
        self.stages[map.index()]
    }

    pub fn last_stage(&self) -> u32 {
        self.stages.iter().flatten().copied().max().unwrap_or(0)
    }

    /// The findings of one kind.
    pub fn of_kind(&self, kind: FindingKind) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.kind == kind)
    }
}

impl World {
    /// Checks every map, by the ways that can be walked from a start.
    pub fn check(&self, start: Start) -> Result<Check, WorldError> {
        self.check_start(start)?;
        let network = Network::of(self, &[]);
        let reach = Reach::of(&network, start);
        let chokepoints = chokepoints::find(&network, &reach, start.map());
        let (origin, access) = (self[start.map()].key(), Access::of(&network, &reach, start));
        let reached = |map: MapId| network.nodes_of(map).filter(|&node| access.is_reached[node]);

        let mut findings = faults::find(self);
        for (id, map) in self.maps() {
            let mut add = |kind, what: String| {
                let message = format!("map `{}` {what}", map.key());
                findings.push(Finding { kind, map: id, portals: Vec::new(), message });
            };
            if access.is_undecided && id == start.map() {
                let limit = if self.map_set.locks.is_overfull {
                    format!("{MOST_KEYS} keys, or portals that use one up")
                } else {
                    format!("{MOST_STATES} states to try")
                };
                add(
                    FindingKind::Undecided,
                    format!(
                        "starts a world with more than {limit}, so there may be more traps or unreachable maps than are listed"
                    ),
                );
            }
            if start == Start::Map(id) && map.is_parted_by_doors() {
                let what =
                    "has a locked door, and nothing says on which side of it a player starts";
                add(FindingKind::Undecided, what.into());
            }
            for at in map.source().loose_locks.iter().filter(|_| reached(id).next().is_some()) {
                let what = format!(
                    "has a lock at {at} that cannot be followed: a lock must name its key, and be on a portal or across a doorway"
                );
                add(FindingKind::Undecided, what);
            }
            if reached(id).next().is_none() {
                let why = if map.portals().is_empty() {
                    ": it has no portal"
                } else if reach.portals_to(id).is_some() {
                    ": every way to it stays locked"
                } else {
                    ""
                };
                add(FindingKind::Unreachable, format!("cannot be reached from `{origin}`{why}"));
            } else if reached(id).any(|node| access.is_stuck[node]) {
                let part =
                    if reached(id).all(|node| access.is_stuck[node]) { "" } else { "a part with " };
                let is_for_want_of_items =
                    reached(id).all(|node| !access.is_stuck[node] || reach.leads_back(node));
                let lacking = Vec::from_iter(access.lacking(id, self));
                let who = match (is_for_want_of_items, lacking.is_empty()) {
                    (false, _) => String::new(),
                    (true, true) => ", for a player who lacks an item".into(),
                    (true, false) => {
                        format!(", for a player without the {}", lacking.join(" and the "))
                    }
                };
                add(
                    FindingKind::Trap,
                    format!("has {part}no way back to the start in `{origin}`{who}"),
                );
            }
            if chokepoints[id.index()] && reached(id).next().is_some() {
                add(
                    FindingKind::Chokepoint,
                    format!("is the only way from `{origin}` to another map"),
                );
            }
        }
        findings.sort_by_key(|finding| (finding.map, finding.kind));
        let stages = self
            .maps()
            .map(|(id, _)| reached(id).filter_map(|node| access.stages[node]).min())
            .collect();
        let islands = self.islands(|map| reached(map).next().is_some());
        let missed_part = islands.first().and_then(|_| islands::missed_part(&network, &reach));
        Ok(Check { findings, islands, missed_part, stages, access })
    }

    pub fn unreachable_maps(&self) -> Vec<MapId> {
        let network = Network::of(self, &[]);
        let reach = Reach::of(&network, self.start());
        self.maps().map(|(id, _)| id).filter(|&id| reach.portals_to(id).is_none()).collect()
    }
}
