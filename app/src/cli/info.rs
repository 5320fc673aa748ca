use std::collections::BTreeSet;

use jamscope_engine::geometry::Rect;
use jamscope_engine::maze::{Group, Maze, Occupant, Tile};
use jamscope_formats as formats;
use jamscope_formats::{Content, SourceFormat, Summary};
use jamscope_world::World;

use super::Failure;
use super::import_args::summary_json;
use super::lint::with_mesh;
use super::maze_args::MazeArgs;
use super::recording_args::with_placement;
use super::report::CommandReport;

#[derive(clap::Args)]
pub struct InfoArgs {
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &InfoArgs) -> Result<CommandReport, Failure> {
    let input = args.maze.input()?;
    let mut report = match (&input.content, input.summaries.first()) {
        (Content::Maze(maze), _) => with_mesh(with_placement(of_maze(maze), maze), maze),
        (Content::World(world), Some(summary)) if !args.maze.changes_maze() => {
            of_world(world, summary)
        }
        (Content::World(_), _) => return Err(Failure::WhichMap(args.maze.file.clone())),
    };
    for summary in &input.summaries {
        let name =
            if summary.format == SourceFormat::Recording { "recording_import" } else { "import" };
        report = report.field(name, summary_json(summary));
    }
    Ok(report.paragraph(input.summary_text()))
}

/// Counts all the levels of a project together.
fn of_world(world: &World, summary: &Summary) -> CommandReport {
    let bounds = world.maps().map(|(id, _)| world.bounds(id)).reduce(Rect::union);
    CommandReport::default()
        .fact("maps", world.maps().len())
        .fact("width", bounds.map(Rect::width))
        .fact("height", bounds.map(Rect::height))
        .fact("walls", summary.wall_cells)
        .fact("exits", summary.exit_cells)
        .field("agents", 0)
        .fact("spawners", summary.spawners)
        .paragraph(format!("Levels, for --level: {}", summary.offer.levels.join(", ")))
}

fn of_maze(maze: &Maze) -> CommandReport {
    let walls = maze.tiles().rows().flatten().filter(|&&tile| tile == Tile::Wall).count();
    let exits: BTreeSet<_> = maze.groups().iter().flat_map(Group::exits).collect();
    let frozen = maze.agents().filter(|&(_, occupant)| occupant == Occupant::Frozen).count();
    let report = CommandReport::default()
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
        .fact("model", maze.settings().model.name());
    let rules = [
        ("towers", maze.towers().len()),
        ("zones", maze.zones().len()),
        ("checkpoints", maze.groups().iter().map(|group| group.checkpoints().len()).sum()),
        ("links", maze.links().len()),
        ("barricades", maze.barricades().len()),
        ("targets", maze.moving_targets().len()),
    ];
    let rules = rules.into_iter().filter(|&(_, count)| count > 0);
    let report = rules.fold(report, |report, (name, count)| report.fact(name, count));
    match maze.is_from_maze_defence().then(|| formats::maze_defence_line(maze)) {
        Some(Ok(line)) => report.fact("maze_defence_line", line),
        Some(Err(cause)) => {
            report.field("maze_defence_line", ()).row("maze_defence_line", format!("none: {cause}"))
        }
        None => report,
    }
}
