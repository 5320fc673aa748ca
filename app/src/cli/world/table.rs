use std::path::PathBuf;

use jamscope_formats as formats;
use jamscope_formats::FileKind;
use jamscope_world::{Atlas, Filter, MapEntry, MapKind, SortKey, TableQuery};
use serde_json::{Value, json};

use super::{WorldArgs, fog, scores};
use crate::cli::Failure;
use crate::cli::import_args::summary_json;
use crate::cli::report::{CommandReport, columns};
use crate::describe;
use crate::outputs::OutputGuard;

#[derive(clap::Args)]
pub struct WorldTableArgs {
    #[command(flatten)]
    world: WorldArgs,
    /// Only maps with these words in their name, id, biome or kind, and those that lead to them
    #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
    search: String,
    /// Only some maps
    #[arg(long, default_value = "all")]
    filter: Only,
    /// The order
    #[arg(long, default_value = "discovery")]
    sort: TableOrder,
    /// The greatest first
    #[arg(long)]
    descending: bool,
    /// Also write the table as CSV
    #[arg(short, long, value_name = "OUT.csv")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Only {
    All,
    Incomplete,
    Complete,
    UnusedPortals,
    Hubs,
    Throughs,
    Spurs,
    Isolated,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TableOrder {
    Discovery,
    Name,
    Rooms,
    Completion,
    Portals,
    LastVisit,
    JamScore,
}

impl WorldTableArgs {
    fn query(&self) -> TableQuery {
        let mut query = TableQuery::default();
        query.search.clone_from(&self.search);
        query.descending = self.descending;
        query.filter = match self.filter {
            Only::All => Filter::All,
            Only::Incomplete => Filter::Incomplete,
            Only::Complete => Filter::Complete,
            Only::UnusedPortals => Filter::UnusedPortals,
            Only::Hubs => Filter::Kind(MapKind::Hub),
            Only::Throughs => Filter::Kind(MapKind::Through),
            Only::Spurs => Filter::Kind(MapKind::Spur),
            Only::Isolated => Filter::Isolated,
        };
        query.sort = match self.sort {
            TableOrder::Discovery => SortKey::Discovery,
            TableOrder::Name => SortKey::Name,
            TableOrder::Rooms => SortKey::Rooms,
            TableOrder::Completion => SortKey::Completion,
            TableOrder::Portals => SortKey::Portals,
            TableOrder::LastVisit => SortKey::LastVisit,
            TableOrder::JamScore => SortKey::JamScore,
        };
        query
    }
}

pub fn execute(args: &WorldTableArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let (world, tick, summary) = args.world.load()?;
    let atlas = world.at(tick, fog(args.world.no_fog));
    let is_scored = args.world.triage || matches!(args.sort, TableOrder::JamScore);
    let scores = scores(&world, atlas.maps().filter(|_| is_scored));
    let atlas = atlas.with_scores(&scores);
    let entries = atlas.table(&args.query());
    if let Some(output) = &args.output {
        guard.keep_inputs([&args.world.file]);
        guard.claim(output, FileKind::MapTable)?;
        formats::save_table(atlas, &entries, output)?;
    }
    let header = ["id", "name", "biome", "explored", "portals", "kind", "jam score", "connections"]
        .map(str::to_owned);
    let rows: Vec<_> =
        [header].into_iter().chain(entries.iter().map(|entry| row(atlas, entry))).collect();
    // What a world does not have is left out for people. Scripts find it in the JSON as ever.
    let is_plain = world.is_authored() && !world.has_fog();
    let plain = |[id, name, _, _, portals, kind, score, links]: [String; 8]| {
        [id, name, portals, kind, score, links]
    };
    let table = if is_plain {
        columns(&Vec::from_iter(rows.into_iter().map(plain)))
    } else {
        columns(&rows)
    };
    let hidden = world.maps().len() - atlas.maps().count();
    let mut report = CommandReport::default()
        .field("maps", entries.iter().map(|entry| object(atlas, entry)).collect::<Vec<_>>())
        .row("maps", entries.len())
        .fact("hash", atlas.hash().to_string());
    if let Some(summary) = &summary {
        report = report.field("import", summary_json(summary));
    }
    if hidden > 0 {
        report = report.row("unexplored", format!("{hidden} more; --no-fog lists them"));
    }
    Ok(report.paragraph(table))
}

fn connections<'a>(atlas: Atlas<'a>, entry: &MapEntry) -> Vec<&'a str> {
    atlas.connections(entry.map).into_iter().map(|map| atlas.world()[map].key()).collect()
}

fn row(atlas: Atlas, entry: &MapEntry) -> [String; 8] {
    let map = &atlas.world()[entry.map];
    [
        map.key().into(),
        map.name().into(),
        map.biome().name().into(),
        format!("{}/{}", entry.explored_rooms, entry.rooms),
        entry.portals.to_string(),
        describe::kind_name(map).into(),
        describe::or_dash(entry.jam_score),
        connections(atlas, entry).join(" "),
    ]
}

fn object(atlas: Atlas, entry: &MapEntry) -> Value {
    let (map, bounds) = (&atlas.world()[entry.map], atlas.world().bounds(entry.map));
    json!({
        "id": map.key(),
        "name": map.name(),
        "biome": map.biome().name(),
        "kind": map.kind().name(),
        "isolated": entry.portals == 0,
        "status": entry.discovery().name(),
        "rooms": entry.rooms,
        "explored_rooms": entry.explored_rooms,
        "portals": entry.portals,
        "connections": connections(atlas, entry),
        "first_visit": entry.first_visit,
        "last_visit": entry.last_visit,
        "bounds": [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y],
        "floor": map.floor(),
        "jam_score": entry.jam_score,
    })
}
