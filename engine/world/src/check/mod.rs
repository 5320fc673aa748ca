//! What a designer asks of a whole world, explored or not: what cannot be reached or left, what
//! everything hangs on, and which portals are at fault.

mod chokepoints;
mod closure;
mod dominators;
mod faults;
mod network;
mod traffic;

pub use closure::{Closure, LongerRoute};
use network::{Network, Reach};
pub use traffic::Traffic;

use crate::{MapId, PortalId, Start, World, WorldError};

/// What a check can find, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FindingKind {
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
    /// Without the map, another that is reached would be cut off from the start.
    Chokepoint,
}

impl FindingKind {
    /// The name in lower case, with underscores.
    pub const fn name(self) -> &'static str {
        match self {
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
        !matches!(self, Self::Unreachable | Self::Trap | Self::Chokepoint)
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
        let origin = self[start.map()].key();

        let mut findings = faults::find(self);
        for (id, map) in self.maps() {
            let mut add = |kind, what: String| {
                let message = format!("map `{}` {what}", map.key());
                findings.push(Finding { kind, map: id, portals: Vec::new(), message });
            };
            if reach.portals_to(id).is_none() {
                let why = if map.portals().is_empty() { ": it has no portal" } else { "" };
                add(FindingKind::Unreachable, format!("cannot be reached from `{origin}`{why}"));
            } else if reach.is_trap(id) {
                let part = if reach.can_be_left(id) { "a part with " } else { "" };
                add(FindingKind::Trap, format!("has {part}no way back to the start in `{origin}`"));
            }
            if chokepoints[id.index()] {
                add(
                    FindingKind::Chokepoint,
                    format!("is the only way from `{origin}` to another map"),
                );
            }
        }
        findings.sort_by_key(|finding| (finding.map, finding.kind));
        Ok(Check { findings })
    }

    pub fn unreachable_maps(&self) -> Vec<MapId> {
        let network = Network::of(self, &[]);
        let reach = Reach::of(&network, self.start());
        self.maps().map(|(id, _)| id).filter(|&id| reach.portals_to(id).is_none()).collect()
    }
}
