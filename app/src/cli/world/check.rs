use std::path::PathBuf;

use jamscope_world::{
    Check, Closure, Finding, FindingKind, MapId, PlayStep, PortalDirection, PortalId, Start,
    Traffic, World,
};
use serde_json::{Value, json};

use super::{count_routes, find_map, open_world};
use crate::cli::Failure;
use crate::cli::import_args::ImportArgs;
use crate::cli::report::{CommandReport, columns};
use crate::describe;

/// The table for people cuts a list short here. The JSON has all of it.
const LONGEST_LIST: usize = 20;

#[derive(clap::Args)]
pub struct WorldCheckArgs {
    /// The world: .ron, an LDtk project, a Tiled .world, a folder of Tiled maps, or a bug report
    file: PathBuf,
    /// The map to start in: its id or name [default: the file's start, or else a map of its largest connected part]
    #[arg(long, value_name = "ID")]
    start: Option<String>,
    /// Also say what closing a portal would cut off, and which routes would grow; repeatable
    #[arg(long, value_name = "MAP:PORTAL")]
    close: Vec<String>,
    /// Also count the routes between all maps that use each portal
    #[arg(long)]
    routes: bool,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn execute(args: &WorldCheckArgs) -> Result<CommandReport, Failure> {
    let (world, ..) = open_world(&args.file, &args.import)?;
    let named = args.start.as_ref().map(|name| find_map(&world, name, &args.file)).transpose()?;
    // The world may know on which side of a door its own start is.
    let is_own_start =
        |map: &MapId| *map == world.start().map() && world[*map].is_parted_by_doors();
    let start = named.filter(|map| !is_own_start(map)).map_or(world.start(), Start::Map);
    let closed: Vec<_> =
        args.close.iter().map(|name| find_portal(&world, name, args)).collect::<Result<_, _>>()?;
    let traffic = args.routes.then(|| count_routes(&world)).transpose()?;

    let check = world.check(start).map_err(Failure::of_world_flag("--start"))?;
    let mut report = findings(&world, start, &check);
    if !closed.is_empty() {
        let closure = world.closure(start, &closed).map_err(Failure::of_world_flag("--close"))?;
        report = with_closure(report, &world, &closure);
    }
    if let Some(traffic) = &traffic {
        report = with_traffic(report, &world, traffic);
    }
    Ok(report)
}

/// Either id may have a colon in it, so each is tried as the one between them.
fn find_portal(world: &World, name: &str, args: &WorldCheckArgs) -> Result<PortalId, Failure> {
    let splits = name.match_indices(':').map(|(at, _)| (&name[..at], &name[at + 1..]));
    let mut advice = "write it as MAP:PORTAL, with a map's id".to_owned();
    for (map, portal) in splits {
        let Ok(map) = find_map(world, map, &args.file) else { continue };
        if let Some(found) = world.portals_of(map).find(|&id| world[id].name == portal) {
            return Ok(found);
        }
        let names = world[map].portals().iter().map(|portal| format!("`{}`", portal.name));
        advice = format!("map `{}` has {}", world[map].key(), listed(names.collect(), ", "));
    }
    Err(Failure::NoSuchPortal { name: name.into(), advice })
}

fn findings(world: &World, start: Start, check: &Check) -> CommandReport {
    let lists = [
        ("unreachable", FindingKind::Unreachable),
        ("traps", FindingKind::Trap),
        ("chokepoints", FindingKind::Chokepoint),
    ];
    let mut report = CommandReport::default()
        .fact("start", world[start.map()].key())
        .fact("maps", world.maps().len());
    for (name, kind) in lists {
        let maps = keys(world, check.of_kind(kind).map(|finding| finding.map));
        let is_failing = kind != FindingKind::Chokepoint && !maps.is_empty();
        report =
            report.row(name, listed(maps.clone(), " ")).field(name, maps).failing_if(is_failing);
    }
    let object = |finding: &Finding| {
        let portals: Vec<_> = finding.portals.iter().map(|&portal| &world[portal].name).collect();
        let mut object = json!({
            "kind": finding.kind.name(), "map": world[finding.map].key(), "portals": portals,
            "message": finding.message,
        });
        if let Some((play, is_shortest)) =
            check.play_into(finding.map, world).filter(|_| finding.kind == FindingKind::Trap)
        {
            object["steps"] = play.iter().map(|step| step_json(step, world)).collect();
            object["is_shortest"] = is_shortest.into();
        }
        object
    };
    let faults = check
        .findings()
        .iter()
        .filter(|finding| finding.kind.is_fault() || finding.kind == FindingKind::Undecided);
    let rows: Vec<_> = faults
        .map(|fault| [describe::finding_kind(fault.kind).to_lowercase(), fault.message.clone()])
        .collect();
    let (order, is_undecided) = (
        Vec::from_iter(check.order(world).map(|(item, _)| item.to_owned())),
        check.of_kind(FindingKind::Undecided).next().is_some(),
    );
    if !order.is_empty() {
        report = report.row("order", listed(order.clone(), ", "));
    }
    let islands = check.islands().iter().map(|island| keys(world, island.maps.iter().copied()));
    let told = |trap: &Finding| {
        Some(format!(
            "{} {}",
            describe::sentence(&trap.message),
            describe::play_into(trap.map, check, world)?
        ))
    };
    let traps =
        Vec::from_iter(check.of_kind(FindingKind::Trap).take(LONGEST_LIST).filter_map(told));
    let verdicts = describe::verdicts(check, start.map(), world);
    let lost = check
        .unreachable_items(world)
        .map(|(item, map)| json!({"item": item, "map": world[map].key()}));
    report
        .field("order", order)
        .field("unreachable_items", Vec::from_iter(lost))
        .field("islands", Vec::from_iter(islands))
        .field("undecided", is_undecided)
        .failing_if(is_undecided)
        .paragraph(Vec::from_iter(verdicts).join("\n"))
        .paragraph(traps.join("\n"))
        .row("faults", check.findings().iter().filter(|finding| finding.kind.is_fault()).count())
        .field("findings", Vec::from_iter(check.findings().iter().map(object)))
        .paragraph(columns(&rows))
}

fn with_closure(report: CommandReport, world: &World, closure: &Closure) -> CommandReport {
    let [cut_off, trapped] =
        [&closure.cut_off, &closure.trapped].map(|maps| keys(world, maps.iter().copied()));
    let (mut objects, mut rows) = (Vec::new(), Vec::new());
    for route in &closure.longer_routes {
        let [from, to] = [route.from, route.to].map(|map| world[map].key());
        objects.push(json!({"from": from, "to": to, "before": route.before, "after": route.after}));
        rows.push([from.into(), to.into(), route.before.to_string(), route.after.to_string()]);
    }
    report
        .row("closing cuts off", listed(cut_off.clone(), " "))
        .row("closing traps", listed(trapped.clone(), " "))
        .row("longer routes", rows.len())
        .field("closed", json!({"cut_off": cut_off, "trapped": trapped, "longer_routes": objects}))
        .paragraph(table(["from", "to", "portals now", "if closed"], rows))
}

fn with_traffic(report: CommandReport, world: &World, traffic: &Traffic) -> CommandReport {
    // Each link once: from the end that it leaves by, or else from the first.
    let is_listed = |&(portal, link): &(PortalId, PortalId)| match world[portal].direction {
        PortalDirection::BothWays => portal < link,
        direction => direction == PortalDirection::Out,
    };
    let portals = world.maps().flat_map(|(map, _)| world.portals_of(map));
    let links = portals.filter_map(|portal| Some((portal, world[portal].link?))).filter(is_listed);
    let rounded = |portal| (traffic.through(portal) * 100.0).round() / 100.0;
    let mut links: Vec<_> = links.map(|(portal, link)| (portal, link, rounded(portal))).collect();
    links.sort_by(|a, b| b.2.total_cmp(&a.2));

    let (mut objects, mut rows) = (Vec::<Value>::new(), Vec::new());
    for (portal, link, routes) in links {
        let [map, next_map] = [portal.map, link.map].map(|map| world[map].key());
        let name = &world[portal].name;
        objects.push(json!({"map": map, "portal": name, "next_map": next_map, "routes": routes}));
        rows.push([map.into(), name.clone(), next_map.into(), routes.to_string()]);
    }
    report
        .fact("routes", traffic.routes())
        .field("portals", objects)
        .paragraph(table(["map", "portal", "next map", "routes"], rows))
}

fn keys(world: &World, maps: impl Iterator<Item = MapId>) -> Vec<String> {
    maps.map(|map| world[map].key().into()).collect()
}

fn listed(mut names: Vec<String>, separator: &str) -> String {
    let rest = rest_of(names.len());
    names.truncate(LONGEST_LIST);
    names.extend(rest);
    if names.is_empty() { "none".into() } else { names.join(separator) }
}

fn table(header: [&str; 4], rows: Vec<[String; 4]>) -> String {
    let rest = rest_of(rows.len());
    let header = (!rows.is_empty()).then(|| header.map(str::to_owned));
    let shown =
        columns(&Vec::from_iter(header.into_iter().chain(rows.into_iter().take(LONGEST_LIST))));
    [shown].into_iter().chain(rest).collect::<Vec<_>>().join("\n")
}

fn rest_of(length: usize) -> Option<String> {
    (length > LONGEST_LIST).then(|| format!("and {} more", length - LONGEST_LIST))
}

fn step_json(PlayStep { takes, portal }: &PlayStep, world: &World) -> Value {
    let next_map = world[*portal].link.map(|link| world[link.map].key());
    json!({"map": world[portal.map].key(), "takes": takes, "portal": world[*portal].name, "next_map": next_map})
}
