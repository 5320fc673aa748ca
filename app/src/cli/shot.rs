use std::{path::PathBuf, sync::Arc};

use jamscope_engine::{
    formats::Content,
    maze::{GroupId, Maze, Tick},
    run::{Replay, Survey},
    sim::AgentId,
    timeline::Timeline,
};

use super::{
    Failure,
    maze_args::{MazeArgs, absent_agent},
    path::point,
    report::Report,
    world,
};
use crate::{
    export::{Motif, Picture, PictureSize},
    render::Gpu,
    theme::Theme,
    views::{Layer, Layers, Look, Probe, Subject},
    workbench::{TIMELINE_BUDGET, display_name},
};

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The tick to draw [default: 0, or the last of a world's journey]
    #[arg(long, value_name = "N")]
    tick: Option<Tick>,
    /// The layers to draw [default: as in the window]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    layers: Option<Vec<Layer>>,
    /// Mark an agent; the detour, pushes and corridor layers are about it
    #[arg(long, value_name = "ID")]
    select: Option<u32>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1600x900")]
    size: PictureSize,
    /// The group whose fields to draw [default: the selected agent's, or 0]
    #[arg(long, value_name = "N")]
    group: Option<u16>,
    /// On the navmesh, draw a path from here
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "to")]
    from: Option<[f64; 2]>,
    /// To here
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<[f64; 2]>,
    /// The colours
    #[arg(long, default_value = "dark")]
    theme: Theme,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    world: world::shot::Args,
}

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let file = &args.maze.file;
    let misfit = |kind, flags| Err(Failure::OtherKind { file: file.clone(), kind, flags });
    let is_about_agents = args.layers.is_some()
        || args.select.is_some()
        || args.group.is_some()
        || args.from.is_some();
    let (title, tick, motif) = match args.maze.open()? {
        Content::Maze(_) if args.world != Default::default() => {
            return misfit("maze", "the flags under \"For a world\"");
        }
        Content::World(_) if is_about_agents || args.maze.changes_maze() => {
            return misfit("world", "without --level, the flags for a maze");
        }
        Content::Maze(maze) => {
            let tick = args.tick.unwrap_or(0);
            (
                display_name(maze.name(), file),
                tick,
                Motif::Maze(maze_subject(args, *maze, tick)?, None),
            )
        }
        Content::World(world) => {
            let subject = args.world.subject(*world, file, args.tick, args.theme)?;
            (display_name(subject.world.name(), file), subject.tick, args.world.motif(subject))
        }
    };
    Picture { title, motif, size: args.size }.save(&Gpu::headless()?, &args.output)?;
    Ok(Report::default()
        .fact("output", args.output.to_string_lossy())
        .fact("tick", tick)
        .fact("width", args.size.width())
        .fact("height", args.size.height()))
}

fn maze_subject(args: &Args, maze: Maze, tick: Tick) -> Result<Subject, Failure> {
    let start = args.maze.start_on(maze)?;
    let maze = Arc::clone(start.maze());
    let model = maze.settings().model;
    for layer in args.layers.iter().flatten().filter(|layer| !Layer::of(model).contains(layer)) {
        eprintln!(
            "warning: the {} model has no layer \"{}\"; see --model",
            model.name(),
            layer.title()
        );
    }
    let timeline = Arc::new(Timeline::new(TIMELINE_BUDGET));
    let mut replay = Replay::new(start.clone(), Arc::clone(&timeline));
    let mut survey = Survey::new(start);
    for _ in 0..tick {
        survey.advance();
        timeline.record(survey.run());
    }

    let run = survey.run();
    let selected = args.select.map(AgentId);
    let agent = selected.map(|id| run.frame().agent(id).ok_or_else(|| absent_agent(id, run)));
    let own_group = agent.transpose()?.map(|agent| agent.group);
    let group = args.group.map(GroupId).or(own_group).unwrap_or_default();
    maze.group(group).map_err(Failure::of_flag("--group"))?;

    let look = Look {
        layers: args.layers.clone().map(Layers::from_iter).unwrap_or_default(),
        group,
        selected,
        theme: args.theme,
    };
    let moment = replay.moment(tick, look.detail(&maze), || true).map(Arc::new);
    let mut subject = Subject { maze, moment, jams: survey.jams().into(), look, probe: None };
    if let Some(ends) = args.from.zip(args.to) {
        let mesh = Arc::clone(subject.mesh().ok_or(Failure::NoMesh)?);
        subject.probe = Some(Probe::new(mesh, ends.into(), &mut Default::default()).into());
    }
    Ok(subject)
}
