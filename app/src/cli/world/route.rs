use jamscope_world::Crossing;
use serde_json::json;

use super::{By, WorldArgs, fog, route_between, scores};
use crate::cli::Failure;
use crate::cli::report::{CommandReport, columns};
use crate::describe;

#[derive(clap::Args)]
pub struct WorldRouteArgs {
    #[command(flatten)]
    world: WorldArgs,
    /// The map to start in: its id or name
    #[arg(long, value_name = "ID")]
    from: String,
    /// The map to reach
    #[arg(long, value_name = "ID")]
    to: String,
    /// What the route has least of
    #[arg(long, default_value = "portals")]
    by: By,
}

pub fn execute(args: &WorldRouteArgs) -> Result<CommandReport, Failure> {
    let (world, tick, _) = args.world.load()?;
    let atlas = world.at(tick, fog(args.world.no_fog));
    let route = route_between(atlas, [&args.from, &args.to], args.by, &args.world.file)?;

    let ends = |crossing: &Crossing| {
        [
            world[crossing.portal.map].key(),
            &world[crossing.portal].name,
            world[crossing.next_map].key(),
            world[crossing.next_map].name(),
        ]
    };
    let steps = route.crossings().iter().map(ends);
    let json = steps.clone().map(
        |[map, portal, next_map, _]| json!({"map": map, "portal": portal, "next_map": next_map}),
    );
    let header = ["map", "portal", "next map", ""];
    let rows: Vec<_> =
        [header].into_iter().chain(steps).map(|row| row.map(str::to_owned)).collect();
    let mut report = CommandReport::default();
    if world.has_locks() {
        let key = |(index, item): (usize, &str)| json!({"item": item, "map": world[route.places()[index].map].key()});
        report = report
            .row("picks up", describe::keys_on(&route, &world).unwrap_or("nothing".into()))
            .field("items", Vec::from_iter(route.keys(&world).map(key)));
    }
    if args.world.triage {
        let maps = route
            .crossings()
            .iter()
            .map(|crossing| crossing.portal.map)
            .chain([route.destination().map()]);
        let worst = atlas.with_scores(&scores(&world, maps)).worst_on(&route);
        report = report
            .fact("worst_map", worst.map(|scored| world[scored.0].key()))
            .fact("worst_jam_score", worst.map(|scored| scored.1));
    }
    Ok(report
        .field("steps", json.collect::<Vec<_>>())
        .fact("portals", route.crossings().len())
        .fact("length", route.length())
        .paragraph(if rows.len() > 1 { columns(&rows) } else { String::new() }))
}
