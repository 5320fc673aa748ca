use jamscope_engine::maze::Number;
use jamscope_engine::sim::AgentView;
use ron::ser::PrettyConfig;
use ron::value::RawValue;

use super::schema::{AgentEntry, ReportFile, VERSION, ViewEntry};
use super::{CHECKSUM_FIELD, Report, View, checksum};
use crate::files::ron_file;
use crate::{Content, write_world};

pub fn write(report: &Report, content: &Content) -> String {
    let (maze, world) = match content {
        Content::Maze(maze) => (Some(maze), None),
        Content::World(world) => (None, Some(world)),
    };
    let settings = maze.iter().flat_map(|maze| {
        Number::ALL.iter().map(|&number| (number.spec().name.into(), maze.settings().get(number)))
    });
    // A report stands alone, and tells nobody where its author keeps their files.
    let maze_text = maze.cloned().map(|mut maze| {
        maze.unlink();
        ron_file::write(&maze)
    });
    let world = world.cloned().map(|mut world| {
        world.change_sources(|_, _, source| *source = None);
        world.change_art(|_| None);
        write_world(&world)
    });
    let frame = report.frame.as_ref();
    let file = ReportFile {
        version: VERSION,
        title: report.title.clone(),
        tick: report.tick,
        hash: report.hash.to_string(),
        rules: report.rules,
        view: view_entry(report.view.clone()),
        settings: settings.collect(),
        maze: maze_text.as_deref().map(embedded),
        world: world.as_deref().map(embedded),
        tally: frame.map(|frame| {
            [frame.tally.spawned, frame.tally.exited, frame.tally.queued, frame.tally.scheduled]
        }),
        removed: frame.map(|frame| frame.tally.removed).filter(|&removed| removed > 0),
        fates: frame
            .map(|frame| frame.tally)
            .filter(|tally| tally.killed > 0 || tally.leaked != tally.exited)
            .map(|tally| [tally.killed, tally.leaked]),
        agents: frame.iter().flat_map(|frame| &frame.agents).map(agent_entry).collect(),
        checksum: String::new(),
    };
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    let body = ron_file::options()
        .to_string_pretty(&file, layout)
        .expect("the schema holds only what RON can write");
    let open = format!("Report{}", body.trim_end_matches(')'));
    format!("{open}{CHECKSUM_FIELD}\"{}\",\n)\n", checksum(&open))
}

fn embedded(file: &str) -> &RawValue {
    RawValue::from_ron(file.trim()).expect("a maze or world file is RON")
}

fn view_entry(view: View) -> ViewEntry {
    ViewEntry {
        note: view.note,
        arrows: view.arrows,
        layers: view.layers,
        opacities: view.opacities,
        side_by_side: view.is_side_by_side,
        storeys: view.storeys,
        area: view.area,
        agent: view.agent.map(|agent| agent.0),
        group: view.group.0,
        probe: view.probe,
        camera: view.camera.map(|camera| (camera.centre, camera.zoom, camera.angles)),
        fog: view.fog.into(),
        selected: view.selected.map(|(map, room)| (map.0, room.map(|room| room.0))),
        minimap: view.minimap.map(|map| map.0),
    }
}

fn agent_entry(agent: &AgentView) -> AgentEntry {
    (
        agent.id.0,
        agent.group.0,
        agent.position.to_array(),
        agent.next.to_array(),
        agent.radius,
        agent.status.into(),
        agent.progress,
        agent.blocker.map(|other| other.0),
    )
}
