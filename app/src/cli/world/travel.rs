use std::path::PathBuf;

use jamscope_formats as formats;
use jamscope_formats::FileKind;
use jamscope_world::{Lock, Travel, TravelEnd, World};
use serde_json::json;

use super::{find_map, open_world};
use crate::cli::Failure;
use crate::cli::import_args::ImportArgs;
use crate::cli::report::{CommandReport, columns};
use crate::outputs::OutputGuard;
use crate::{describe, terminal};

#[derive(clap::Args)]
pub struct WorldTravelArgs {
    /// The world: .ron, an LDtk project, a Tiled .world, or a folder of Tiled maps
    file: PathBuf,
    /// Declare travel of this name, in place of any that has it
    #[arg(long, value_name = "NAME", requires_all = ["from", "to"], value_parser = name)]
    add: Option<String>,
    /// The map that it sets out from: its id or name
    #[arg(long, value_name = "ID", requires = "add")]
    from: Option<String>,
    /// The map that it goes to
    #[arg(long, value_name = "ID", requires = "add")]
    to: Option<String>,
    /// It has no way back
    #[arg(long, requires = "add")]
    one_way: bool,
    /// The items that a player must hold to set out
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "add", value_parser = name)]
    requires: Vec<String>,
    /// Remove the travel of this name
    #[arg(long, value_name = "NAME", conflicts_with = "add")]
    remove: Option<String>,
    #[command(flatten)]
    import: ImportArgs,
}

fn name(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("expected a name")
}

pub fn execute(args: &WorldTravelArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let (mut world, _, summary) = open_world(&args.file, &args.import)?;
    // An import's own list also has what names a missing map.
    let mut all = match summary {
        Some(_) => formats::load_travel(&args.file)?,
        None => world.travel().map(|(_, travel)| travel).collect(),
    };
    let Some(name) = args.add.as_ref().or(args.remove.as_ref()) else { return Ok(listing(&all)) };
    if all.extract_if(.., |travel| travel.name == *name).count() == 0 && args.remove.is_some() {
        return Err(Failure::NoSuchTravel { name: name.clone(), file: args.file.clone() });
    }
    let old = world.travel().find(|(_, travel)| travel.name == *name);
    old.map(|(end, _)| world.remove_travel(end))
        .transpose()
        .map_err(Failure::of_world_flag("--remove"))?;
    if let Some(travel) = args.added(&world)? {
        world.declare_travel(&travel).map_err(Failure::of_world_flag("--add"))?;
        all.push(travel);
    }
    let output = summary.as_ref().map_or(args.file.clone(), |_| formats::travel_file(&args.file));
    if summary.is_some() {
        guard.claim(&output, FileKind::Travel)?;
        formats::save_travel(&all, &args.file)?;
    } else {
        guard.claim(&output, FileKind::World)?;
        if !formats::world_losses(&output).is_empty() {
            terminal::warn(format_args!("{}: its comments are dropped", output.display()));
        }
        formats::save_world(&world, &output)?;
    }
    Ok(listing(&all).fact("output", output.to_string_lossy()))
}

impl WorldTravelArgs {
    fn added(&self, world: &World) -> Result<Option<Travel>, Failure> {
        let (Some(name), Some(from), Some(to)) = (&self.add, &self.from, &self.to) else {
            return Ok(None);
        };
        let end = |map: &str, requires| -> Result<_, Failure> {
            let map = world[find_map(world, map, &self.file)?].key().into();
            Ok(TravelEnd { map, at: None, lock: Lock { requires, uses: None } })
        };
        let ends = [end(from, self.requires.clone())?, end(to, Vec::new())?];
        Ok(Some(Travel { name: name.clone(), ends, is_one_way: self.one_way }))
    }
}

fn listing(all: &[Travel]) -> CommandReport {
    let object = |Travel { name, ends: [from, to], is_one_way }: &Travel| json!({"name": name, "from": from.map, "to": to.map, "one_way": is_one_way, "requires": from.lock.requires});
    let row = |Travel { name, ends: [from, to], is_one_way }: &Travel| {
        let way = if *is_one_way { "one-way" } else { "both ways" };
        [
            name.clone(),
            format!("{} to {}", from.map, to.map),
            way.into(),
            describe::lock(&from.lock).unwrap_or_default(),
        ]
    };
    CommandReport::default()
        .field("travel", Vec::from_iter(all.iter().map(object)))
        .row("travel", all.len())
        .paragraph(columns(&Vec::from_iter(all.iter().map(row))))
}
