//! What is wrong within a map, wherever the start is.

use std::collections::{BTreeMap, BTreeSet};

use super::{Finding, FindingKind};
use crate::links::Directory;
use crate::{MapId, PortalId, PortalKind, World};

/// A finding about parted portals names no more than this many.
const MOST_NAMED: usize = 4;

pub(super) fn find(world: &World) -> Vec<Finding> {
    let (directory, mut findings) = (Directory::of(&world.map_set.maps), Vec::new());
    let known =
        BTreeSet::from_iter(world.maps().flat_map(|(_, map)| map.items()).map(|item| &item.id));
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
        findings.extend(mismatched_return(world, id));
        add_item_faults(world, id, &known, &mut findings);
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
        first_of_part.entry(map.open_part_of(world[portal].room)).or_insert(portal);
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

fn mismatched_return(world: &World, id: MapId) -> Option<Finding> {
    let links = || {
        world
            .portals_of(id)
            .filter_map(|own| Some((own, world[own].link.filter(|far| far.map != id)?)))
    };
    let mut ways_out = links().filter(|&(own, _)| world[own].leads_out());
    let (way_out, beyond) = ways_out.next()?;
    let ways_in = || links().map(|(_, far)| far).filter(|&far| world[far].leads_out());
    // A script may well take a player in from one place, or out to another.
    let is_in_level = |end: &PortalId| world[*end].kind != PortalKind::Scripted;
    let first = ways_in().find(is_in_level).filter(|_| is_in_level(&way_out))?.map;
    if ways_out.any(|(_, far)| far.map != beyond.map) || ways_in().any(|far| far.map == beyond.map)
    {
        return None;
    }
    let [own, from, to] = [id, first, beyond.map].map(|map| world[map].key());
    let message =
        format!("map `{own}` is entered from `{from}`, but its only way out leads to `{to}`");
    Some(Finding { kind: FindingKind::MismatchedReturn, map: id, portals: vec![way_out], message })
}

fn add_item_faults(
    world: &World,
    id: MapId,
    known: &BTreeSet<&String>,
    findings: &mut Vec<Finding>,
) {
    let map = &world[id];
    for portal in world.portals_of(id) {
        for item in BTreeSet::from_iter(world[portal].lock.items()).difference(known) {
            let message = format!(
                "portal `{}` of map `{}` asks for the item `{item}`, which no map has",
                world[portal].name,
                map.key()
            );
            findings.push(Finding {
                kind: FindingKind::UnknownItem,
                map: id,
                portals: vec![portal],
                message,
            });
        }
    }
    for item in map.items().iter().filter(|item| map.room_at(item.at).is_none()) {
        let message =
            format!("item `{}` of map `{}` is not on floor at {}", item.id, map.key(), item.at);
        findings.push(Finding {
            kind: FindingKind::ItemInWall,
            map: id,
            portals: Vec::new(),
            message,
        });
    }
}
