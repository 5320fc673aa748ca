use jamscope_engine::world::{Crossing, Destination};
use serde_json::json;

use super::{By, WorldArgs, find_map};
use crate::cli::{
    Failure,
    report::{Report, columns},
};

#[derive(clap::Args)]
pub struct Args {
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

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let world = args.world.load()?;
    let [from, to] = [&args.from, &args.to].map(|name| find_map(&world, name, &args.world.file));
    let atlas = args.world.atlas(&world)?;
    let route = atlas.route_from_map(from?, Destination::Map(to?), args.by.into());
    let route = route.map_err(|cause| Failure::no_route(cause, args.world.no_fog))?;

    let ends = |it: &Crossing| {
        [
            world[it.portal.map].key(),
            &world[it.portal].name,
            world[it.next_map].key(),
            world[it.next_map].name(),
        ]
    };
    let steps = route.crossings().iter().map(ends);
    let json = steps.clone().map(
        |[map, portal, next_map, _]| json!({"map": map, "portal": portal, "next_map": next_map}),
    );
    let header = ["map", "portal", "next map", ""];
    let rows: Vec<_> =
        [header].into_iter().chain(steps).map(|row| row.map(str::to_owned)).collect();
    Ok(Report::default()
        .field("steps", json.collect::<Vec<_>>())
        .fact("portals", route.crossings().len())
        .fact("length", route.length())
        .paragraph(if rows.len() > 1 { columns(&rows) } else { String::new() }))
}
