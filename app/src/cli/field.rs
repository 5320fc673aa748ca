use std::fmt::Display;
use std::path::PathBuf;
use std::time::Instant;

use jamscope_engine::fields::{DistanceField, FlowField, WallField};
use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{GroupId, Tick};
use jamscope_formats::{AtomicFile, FileKind, write_field};

use super::Failure;
use super::maze_args::MazeArgs;
use super::report::{CommandReport, milliseconds};
use crate::outputs::OutputGuard;

#[derive(Clone, Copy, clap::ValueEnum)]
enum FieldKind {
    /// 4-connected steps to an exit
    Distance,
    /// The horde's 8-connected cost to an exit
    Flow,
    /// From a floor cell's centre to the nearest wall face
    Wall,
}

#[derive(clap::Args)]
pub struct FieldArgs {
    /// Which field
    #[arg(long)]
    kind: FieldKind,
    /// The file to write: a line a row, empty where there is no value
    #[arg(short, long, value_name = "OUT.csv")]
    output: PathBuf,
    /// The group whose exits count
    #[arg(long, value_name = "N", default_value_t = 0)]
    group: u16,
    /// The tick whose walls count
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: Tick,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &FieldArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    guard.keep_inputs(args.maze.files());
    guard.claim(&args.output, FileKind::Field)?;
    let maze = args.maze.load()?;
    let (group, size, start) = (GroupId(args.group), maze.size(), Instant::now());
    match args.kind {
        FieldKind::Wall if args.group > 0 => Err(Failure::IdleFlag(
            "--group cannot apply, since the walls are the same for every group",
        )),
        FieldKind::Wall => {
            let field = WallField::of(&maze, args.tick);
            write(args, size, start, |cell| field.get(cell))
        }
        _ if !maze.has_way_out() => Err(args.maze.no_exit()),
        FieldKind::Distance => {
            let field =
                DistanceField::of(&maze, group, args.tick).map_err(Failure::of_flag("--group"))?;
            write(args, size, start, |cell| field.get(cell))
        }
        FieldKind::Flow => {
            let field =
                FlowField::of(&maze, group, args.tick).map_err(Failure::of_flag("--group"))?;
            write(args, size, start, |cell| field.get(cell))
        }
    }
}

fn write<T: Display>(
    args: &FieldArgs,
    size: Size,
    build_start: Instant,
    value_at: impl Fn(Cell) -> Option<T>,
) -> Result<CommandReport, Failure> {
    let build_time = build_start.elapsed();
    AtomicFile::write(&args.output, |file| write_field(file, size, value_at))?;
    Ok(CommandReport::default()
        .fact("output", args.output.to_string_lossy())
        .fact("build_ms", milliseconds(build_time)))
}
