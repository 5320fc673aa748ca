//! The commands on a world.

mod check;
mod new;
mod route;
pub mod shot;
mod table;
mod travel;

use std::path::{Path, PathBuf};

use jamscope_engine::maze::Tick;
use jamscope_formats as formats;
use jamscope_formats::{Content, FileError, Summary};
use jamscope_world::{
    Atlas, Destination, Fog, JamScores, Map, MapId, Metric, Route, Traffic, World, jam_score,
};
use rayon::prelude::*;

use super::Failure;
use super::import_args::{ImportArgs, warn_of};
use super::report::CommandReport;
use crate::outputs::OutputGuard;
use crate::{describe, terminal};

#[derive(clap::Subcommand)]
pub enum WorldSubcommand {
    /// Generate a world of explored maps
    New(new::WorldNewArgs),
    /// List a world's maps
    Table(table::WorldTableArgs),
    /// Find the portals from one map to another
    Route(route::WorldRouteArgs),
    /// Find maps that cannot be reached or left, chokepoints, and faulty portals
    Check(check::WorldCheckArgs),
    /// List or declare the travel that scripts provide, such as a ferry
    Travel(travel::WorldTravelArgs),
}

pub fn execute(
    subcommand: &WorldSubcommand,
    guard: &mut OutputGuard,
) -> Result<CommandReport, Failure> {
    match subcommand {
        WorldSubcommand::New(args) => new::execute(args, guard),
        WorldSubcommand::Table(args) => table::execute(args, guard),
        WorldSubcommand::Route(args) => route::execute(args),
        WorldSubcommand::Check(args) => check::execute(args),
        WorldSubcommand::Travel(args) => travel::execute(args, guard),
    }
}

/// A world file, and what is taken to be known of it.
#[derive(clap::Args)]
struct WorldArgs {
    /// The world: .ron, an LDtk project, a Tiled .world, a folder of Tiled maps, or a bug report
    file: PathBuf,
    /// What the explorer knows at this tick of its journey [default: the last]
    #[arg(long, value_name = "N")]
    tick: Option<Tick>,
    /// Use every map, explored or not
    #[arg(long)]
    no_fog: bool,
    /// Simulate the maps, and give the milliseconds that jams cost an agent in each
    #[arg(long)]
    triage: bool,
    #[command(flatten)]
    import: ImportArgs,
}

impl WorldArgs {
    /// The world, and the tick that is meant: the one asked for, or else a report's own.
    fn load(&self) -> Result<(World, Tick, Option<Summary>), Failure> {
        let (world, pictured, summary) = open_world(&self.file, &self.import)?;
        warn_of_broken_links(&world, &self.file);
        let tick = tick_of(&world, self.tick.or(pictured))?;
        Ok((world, tick, summary))
    }
}

/// The world, the tick that it is pictured at if it is a report, and what an import made of it.
fn open_world(
    file: &Path,
    import: &ImportArgs,
) -> Result<(World, Option<Tick>, Option<Summary>), Failure> {
    let opened = formats::open_as_world(file, &import.choices(None))?;
    if opened.summary.is_none() && *import != ImportArgs::default() {
        let (kind, flags) = ("file with no layers or objects", ImportArgs::FLAGS);
        return Err(Failure::OtherKind { file: file.into(), kind, flags });
    }
    opened.summary.iter().for_each(|summary| warn_of(summary, file));
    let Content::World(world) = opened.content else {
        return Err(FileError::NotAWorld { path: file.into() }.into());
    };
    Ok((*world, opened.report.map(|report| report.tick), opened.summary))
}

/// An answer about a world with broken links may not be the one that its designer expects.
fn warn_of_broken_links(world: &World, file: &Path) {
    let is_broken = |map: &Map| {
        map.source_fault().is_some()
            || map.portals().iter().any(|portal| portal.broken_link.is_some())
    };
    if let count @ 1.. = world.maps().filter(|(_, map)| is_broken(map)).count() {
        terminal::warn(format_args!(
            "{}: links are broken in {}; `jamscope world check` names them",
            file.display(),
            describe::count(count as u64, "map")
        ));
    }
}

fn count_routes(world: &World) -> Result<Traffic, Failure> {
    world.traffic(|| true).ok_or(Failure::TooManyToCount { limit: Traffic::MOST_MAPS })
}

fn scores(world: &World, maps: impl Iterator<Item = MapId>) -> JamScores {
    let maps: Vec<_> = maps.collect();
    maps.into_par_iter().filter_map(|map| Some((map, jam_score(&world[map], || true)?))).collect()
}

fn fog(is_lifted: bool) -> Fog {
    if is_lifted { Fog::Lifted } else { Fog::On }
}

fn tick_of(world: &World, asked: Option<Tick>) -> Result<Tick, Failure> {
    let last = world.journey().last_tick();
    Some(asked.unwrap_or(last)).filter(|&tick| tick <= last).ok_or(Failure::BeyondJourney(last))
}

/// The map with this id, or else this name.
pub fn find_map(world: &World, name: &str, file: &Path) -> Result<MapId, Failure> {
    let named =
        || world.maps().find(|(_, map)| map.name().eq_ignore_ascii_case(name)).map(|found| found.0);
    world
        .find(name)
        .or_else(named)
        .ok_or_else(|| Failure::NoSuchMap { name: name.into(), file: file.into() })
}

fn known_map(atlas: Atlas, name: &str, file: &Path) -> Result<MapId, Failure> {
    let map = find_map(atlas.world(), name, file)?;
    if atlas.shows_map(map) { Ok(map) } else { Err(Failure::Unexplored(name.into())) }
}

fn route_between(atlas: Atlas, names: [&String; 2], by: By, file: &Path) -> Result<Route, Failure> {
    let [from, to] = names.map(|name| known_map(atlas, name, file));
    atlas.route_from_map(from?, Destination::Map(to?), by.into()).map_err(|cause| {
        let is_all_known = atlas.maps().count() == atlas.world().maps().len();
        Failure::NoRoute {
            cause,
            advice: if is_all_known { "" } else { " (--no-fog uses unexplored maps too)" },
        }
    })
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum By {
    /// The fewest portals
    #[default]
    Portals,
    /// The shortest walk
    Walk,
}

impl From<By> for Metric {
    fn from(by: By) -> Self {
        if by == By::Walk { Self::ShortestWalk } else { Self::FewestPortals }
    }
}
