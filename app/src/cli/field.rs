use std::{path::PathBuf, time::Instant};

use jamscope_engine::{
    fields::DistanceField,
    formats::{AtomicFile, write_field},
    maze::{GroupId, Tick},
};

use super::{
    Failure,
    maze_args::MazeArgs,
    report::{Report, milliseconds},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// 4-connected steps to an exit
    Distance,
}

#[derive(clap::Args)]
pub struct Args {
    /// Which field
    #[arg(long)]
    kind: Kind,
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

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let maze = args.maze.load()?;
    if !maze.has_way_out() {
        return Err(args.maze.no_exit());
    }
    let start = Instant::now();
    let field = match args.kind {
        Kind::Distance => DistanceField::of(&maze, GroupId(args.group), args.tick),
    };
    let field = field.map_err(Failure::of_flag("--group"))?;
    let build_time = start.elapsed();
    AtomicFile::write(&args.output, |file| write_field(file, maze.size(), |cell| field.get(cell)))?;
    Ok(Report::default()
        .fact("output", args.output.to_string_lossy())
        .fact("largest", field.longest())
        .fact("build_ms", milliseconds(build_time)))
}
