//! What is wrong within a map, wherever the start is.

use std::collections::BTreeMap;

use super::{Finding, FindingKind};
use crate::links::Directory;
use crate::{MapId, PortalId, World};

/// A finding about parted portals names no more than this many.
const MOST_NAMED: usize = 4;

pub(super) fn find(world: &World) -> Vec<Finding> {
    let (directory, mut findings) = (Directory::of(&world.map_set.maps), Vec::new());
    for (id, map) in world.maps() {
        findings.extend(map.file_fault.as_ref().map(|fault| Finding {
            kind: FindingKind::BrokenSource,
            map: id,
            portals: Vec::new(),
            message: format!(
                "map `{}` cannot follow its source, and stays as it was: {fault}",
                map.key()
            ),
        }));
        for portal in world.portals_of(id) {
            add_portal_faults(world, portal, &directory, &mut findings);
        }
        findings.extend(parted_portals(world, id));
    }
    findings
}

fn add_portal_faults(
    world: &World,
    id: PortalId,
    directory: &Directory,
    findings: &mut Vec<Finding>,
) {
    let (map, portal) = (&world[id.map], &world[id]);
    let mut add = |kind, what: String| {
        let message = format!("portal `{}` of map `{}` {what}", portal.name, map.key());
        findings.push(Finding { kind, map: id.map, portals: vec![id], message });
    };
    if let Some(named) = &portal.broken_link
        && let Err(cause) = directory.resolve(id, named)
    {
        let what = format!("leads to `{}` of map `{}`, but {cause}", named.portal, named.map);
        add(FindingKind::BrokenLink, what);
    }
    if portal.is_in_wall {
        add(FindingKind::PortalInWall, format!("stands in the wall at {}", portal.area.middle()));
    }
    if portal.is_unlinked() && map.seed().is_none() {
        add(FindingKind::PortalToNowhere, "leads nowhere".into());
    }
}

fn parted_portals(world: &World, id: MapId) -> Option<Finding> {
    let map = Some(&world[id]).filter(|map| map.part_count() > 1)?;
    let mut first_of_part = BTreeMap::new();
    for portal in world.portals_of(id).filter(|&portal| !world[portal].is_in_wall) {
        first_of_part.entry(map.part_of(world[portal].room)).or_insert(portal);
    }
    let mut portals = Vec::from_iter(first_of_part.into_values());
    portals.sort();
    let mut names: Vec<_> = portals
        .iter()
        .take(MOST_NAMED)
        .map(|&portal| format!("`{}`", world[portal].name))
        .collect();
    names.extend(
        (portals.len() > MOST_NAMED).then(|| format!("{} more", portals.len() - MOST_NAMED)),
    );
    let (last, others) = names.split_last().filter(|(_, others)| !others.is_empty())?;
    let message = format!(
        "portals {} and {last} of map `{}` cannot reach each other on foot",
        others.join(", "),
        map.key()
    );
    Some(Finding { kind: FindingKind::PartedPortals, map: id, portals, message })
}
