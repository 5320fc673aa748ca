use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::level::mesh::MeshError;
use jamscope_engine::maze::{GroupId, Maze, Tick};
use jamscope_engine::sim::AgentId;
use jamscope_formats::{ArtReader, Content, View, art_source_of};

use super::maze_args::{MazeArgs, absent_agent};
use super::path::point;
use super::report::CommandReport;
use super::{Failure, world};
use crate::export::{
    ExportExtras, Picture, PictureRenderer, PictureSize, PictureSubject, RunAtTick, annotations_of,
    layers_of, opacities_of, storeys_of,
};
use crate::outputs::OutputGuard;
use crate::render::{Angles, Area, Gpu};
use crate::tasks::Progress;
use crate::terminal;
use crate::theme::Theme;
use crate::views::{Layer, Layers, Look, Opacities, Probe, Stack, Subject};
use crate::workbench::display_name;

#[derive(clap::Args)]
pub struct ShotArgs {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The tick to draw [default: a report's own, the last of a world's journey, or 0]
    #[arg(long, value_name = "N")]
    tick: Option<Tick>,
    /// The layers to draw [default: as in the window]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    layers: Option<Vec<Layer>>,
    /// Draw layers fainter, as in agents=40
    #[arg(long, value_name = "LAYER=PERCENT", value_delimiter = ',', value_parser = opacity)]
    opacity: Vec<(Layer, u8)>,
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
    /// The storey in focus; those above it are faint [default: the selected agent's, or as --level]
    #[arg(long, value_name = "N")]
    storey: Option<usize>,
    /// Write this on the picture
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Also write the report beside the picture, as a .jam file
    #[arg(long)]
    side_file: bool,
    /// Animate on to this tick
    #[arg(long, value_name = "N")]
    until: Option<Tick>,
    /// The colours
    #[arg(long, default_value = "dark")]
    theme: Theme,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    world: world::shot::WorldShotArgs,
}

fn opacity(text: &str) -> Result<(Layer, u8), String> {
    let (least, most) = (Opacities::FAINTEST, Opacities::FULL);
    let (name, percent) = text.split_once('=').unwrap_or((text, ""));
    let percent = percent
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (least..=most).contains(percent));
    let percent = percent.ok_or(format!(
        "expected a layer and a percentage from {least} to {most}, as in agents=40"
    ))?;
    Ok((
        clap::ValueEnum::from_str(name, true).map_err(|_| format!("there is no layer `{name}`"))?,
        percent,
    ))
}

pub fn execute(args: &ShotArgs, guard: &mut OutputGuard) -> Result<CommandReport, Failure> {
    let file = &args.maze.file;
    let misfit = |kind, flags| Err(Failure::OtherKind { file: file.clone(), kind, flags });
    let is_about_agents = args.layers.is_some()
        || !args.opacity.is_empty()
        || args.select.is_some()
        || args.group.is_some()
        || args.from.is_some();
    let extras = ExportExtras { side_file: args.side_file, until: args.until };
    guard.keep_inputs(args.maze.files());
    extras.claim(&args.output, guard)?;
    let (content, pictured) = args.maze.open_with_report()?;
    let (tick, view) = (
        args.tick.or(pictured.as_ref().map(|report| report.tick)),
        pictured.as_ref().map(|report| &report.view),
    );
    let (name, subject) = match content {
        Content::Maze(_) if args.world.is_only_for_worlds() => {
            return misfit("maze", "the flags under \"For a world\"");
        }
        Content::World(_) if is_about_agents || args.maze.changes_maze() => {
            return misfit("world", "without --level, the flags for a maze");
        }
        Content::Maze(maze) => {
            let area = view
                .and_then(|view| view.area)
                .filter(|_| !args.world.top_down)
                .map(|[min, max]| Area { min: min.into(), max: max.into() });
            (
                maze.name().to_owned(),
                PictureSubject::Maze(maze_subject(args, *maze, tick.unwrap_or(0), view)?, area),
            )
        }
        Content::World(world) => {
            let subject = args.world.subject(*world, file, tick, args.theme, view)?;
            (subject.world.name().to_owned(), args.world.picture_subject(subject, view))
        }
    };
    let mut annotations = view.map(annotations_of).unwrap_or_default();
    annotations.note = args.note.clone().unwrap_or(annotations.note);
    let title =
        pictured.as_ref().map_or_else(|| display_name(&name, file), |report| report.title.clone());
    let (tick, hash) = (subject.clock().0, subject.hash());
    let picture = Picture { title, subject, size: args.size, annotations, beside: None };
    picture.save(
        &mut PictureRenderer::new(Gpu::headless()?),
        &args.output,
        extras,
        &Progress::default(),
    )?;
    Ok(CommandReport::default()
        .fact("output", args.output.to_string_lossy())
        .fact("tick", tick)
        .fact("hash", hash.map(|hash| hash.to_string()))
        .fact("width", args.size.width())
        .fact("height", args.size.height()))
}

/// What the flags leave open is as a report's `view` has it.
fn maze_subject(
    args: &ShotArgs,
    maze: Maze,
    tick: Tick,
    view: Option<&View>,
) -> Result<Subject, Failure> {
    let start = args.maze.start_on(maze)?;
    let maze = Arc::clone(start.maze());
    let model = maze.settings().model;
    let shows_art = args.layers.as_ref().is_none_or(|layers| layers.contains(&Layer::TileArt));
    let art = maze.source().and_then(art_source_of).filter(|_| shows_art);
    let art = art.and_then(|source| ArtReader::default().read(&source, u32::MAX));
    let art = art.filter(|art| art.cells == maze.size()).map(Arc::new);
    if art.is_none() && shows_art && args.layers.is_some() {
        terminal::warn(format_args!(
            "this level has no tile art, or its tilesets' pictures are missing"
        ));
    }
    let is_lacking =
        |&&layer: &&Layer| layer != Layer::TileArt && Layer::of_maze(&maze).all(|own| own != layer);
    for layer in args.layers.iter().flatten().filter(is_lacking) {
        let title = layer.title();
        match maze.recording() {
            Some(_) => terminal::warn(format_args!("this recording has no layer \"{title}\"")),
            None => terminal::warn(format_args!(
                "the {} model has no layer \"{title}\"; see --model",
                model.name()
            )),
        }
    }
    // A report is drawn again at its own tick, whatever that is.
    let at_tick = if args.tick.is_some() {
        RunAtTick::at_most(start, tick)
    } else {
        RunAtTick::at(start, tick)
    };
    let run = at_tick.run();
    if run.frame().tick < tick {
        terminal::warn(format_args!(
            "the run is over at tick {}, which is the one drawn",
            run.frame().tick
        ));
    }
    let selected = args.select.map(AgentId);
    let agent = selected.map(|id| run.frame().agent(id).ok_or_else(|| absent_agent(id, run)));
    let own_group = agent.transpose()?.map(|agent| agent.group);
    let group =
        args.group.map(GroupId).or(own_group).or(view.map(|view| view.group)).unwrap_or_default();
    maze.group(group).map_err(Failure::of_flag("--group"))?;

    let mut opacities = view.map(opacities_of).unwrap_or_default();
    args.opacity.iter().for_each(|&(layer, percent)| opacities.set(layer, percent));
    let mut storeys =
        Stack::of(&maze, view.map(|view| storeys_of(view, &maze))).map(|stack| stack.view);
    if let Some(storey) = args.storey.filter(|storey| !maze.sheets().storeys().contains(storey)) {
        let cause = MeshError::NoStorey {
            wanted: storey.to_string(),
            count: maze.sheets().storeys().len(),
        };
        return Err(Failure::of_flag("--storey")(cause.into()));
    }
    if let Some(own) = &mut storeys {
        let of_agent = selected
            .and_then(|id| run.frame().agent(id))
            .map(|agent| maze.sheets().storey_at(agent.position.as_dvec2()));
        own.storey = args.storey.or(of_agent).unwrap_or(own.storey);
        own.angles = if args.world.top_down { Angles::ABOVE } else { own.angles };
    }
    let look = Look {
        opacities,
        storeys,
        hidden_categories: 0,
        layers: args
            .layers
            .clone()
            .map(Layers::from_iter)
            .or(view.map(layers_of))
            .unwrap_or_default(),
        group,
        selected: selected.or(view.and_then(|view| view.agent)),
        theme: args.theme,
    };
    let mut subject = Subject { art, ..at_tick.subject(look) };
    let stored = view.and_then(|view| view.probe).filter(|_| subject.mesh().is_some());
    if let Some(ends) = args.from.zip(args.to).map(<[_; 2]>::from).or(stored) {
        let mesh = Arc::clone(subject.mesh().ok_or(Failure::NoMesh)?);
        subject.probe = Some(Probe::new(mesh, ends, &mut Default::default()).into());
    }
    Ok(subject)
}
