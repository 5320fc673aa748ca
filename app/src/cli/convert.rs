use std::path::PathBuf;

use jamscope_formats as formats;
use jamscope_formats::{Content, FileKind};

use super::Failure;
use super::maze_args::MazeArgs;
use super::report::CommandReport;
use crate::outputs::OutputGuard;
use crate::terminal;

#[derive(clap::Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    maze: MazeArgs,
    /// The file to write; its extension picks the format
    #[arg(help_heading = None)]
    output: PathBuf,
}

pub fn execute(args: &ConvertArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let (input, output) = (args.maze.input()?, &args.output);
    guard.keep_inputs(args.maze.files());
    let kind = match input.content {
        Content::Maze(_) => FileKind::Maze,
        Content::World(_) => FileKind::World,
    };
    guard.claim(output, kind)?;
    let is_imported = !input.summaries.is_empty();
    if is_imported {
        terminal::say(input.summary_text());
    }
    let losses = match &input.content {
        Content::Maze(maze) => formats::losses(maze, output),
        Content::World(_) if is_imported && !args.maze.changes_maze() => {
            formats::world_losses(output)
        }
        Content::World(_) => return Err(Failure::WhichMap(args.maze.file.clone())),
    };
    let dropped: Vec<_> = losses.iter().map(ToString::to_string).collect();
    if !dropped.is_empty() {
        terminal::warn(format_args!("{} will not keep: {}", output.display(), dropped.join("; ")));
    }
    match &input.content {
        Content::Maze(maze) => formats::save(maze, output)?,
        Content::World(world) => formats::save_world(world, output)?,
    }
    Ok(CommandReport::default().fact("output", output.to_string_lossy()).field("dropped", dropped))
}
