use std::path::PathBuf;

use jamscope_engine::maze::Tick;
use jamscope_formats as formats;
use jamscope_formats::FileKind;
use jamscope_world::World;

use crate::cli::Failure;
use crate::cli::report::CommandReport;
use crate::outputs::OutputGuard;

#[derive(clap::Args)]
pub struct WorldNewArgs {
    /// How many maps
    #[arg(long, value_name = "N", default_value_t = 50)]
    maps: usize,
    /// The seed of every random choice
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// What the world is called
    #[arg(long, default_value = "", hide_default_value = true)]
    name: String,
    /// Then let the explorer wander for this many ticks, which generates more maps
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    explore: Tick,
    /// The file to write
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
}

pub fn execute(args: &WorldNewArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    guard.claim(&args.output, FileKind::World)?;
    let mut world =
        World::explored(args.seed, args.maps).map_err(Failure::of_world_flag("--maps"))?;
    world.set_name(&args.name);
    world.explore(0, args.explore).map_err(Failure::of_world_flag("--explore"))?;
    formats::save_world(&world, &args.output)?;
    Ok(CommandReport::default()
        .fact("output", args.output.to_string_lossy())
        .fact("maps", world.maps().len()))
}
