use std::collections::BTreeSet;

use jamscope_engine::maze::{Group, Occupant, Tile};

use super::{Failure, maze_args::MazeArgs, report::Report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let maze = args.maze.load()?;
    let walls = maze.tiles().rows().flatten().filter(|&&tile| tile == Tile::Wall).count();
    let exits: BTreeSet<_> = maze.groups().iter().flat_map(Group::exits).collect();
    let frozen = maze.agents().filter(|&(_, occupant)| occupant == Occupant::Frozen).count();
    Ok(Report::default()
        .fact("name", Some(maze.name()).filter(|name| !name.is_empty()))
        .fact("width", maze.size().width())
        .fact("height", maze.size().height())
        .fact("walls", walls)
        .fact("exits", exits.len())
        .fact("exit_row", maze.settings().exit_row)
        .fact("agents", maze.agents().len())
        .fact("frozen", frozen)
        .fact("spawners", maze.spawners().len())
        .fact("to_spawn", maze.agents_to_spawn())
        .fact("groups", maze.groups().len())
        .fact("obstacles", maze.obstacles().len())
        .fact("edits", maze.edits().len())
        .fact("model", maze.settings().model.name()))
}
