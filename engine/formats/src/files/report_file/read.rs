use std::collections::BTreeMap;

use jamscope_engine::geometry::StateHash;
use jamscope_engine::maze::{GroupId, Maze, Number};
use jamscope_engine::sim::{AgentId, AgentView, Frame, Tally};
use jamscope_world::{MapId, RoomId};

use super::schema::{AgentEntry, ReportFile, VERSION, ViewEntry};
use super::{CHECKSUM_FIELD, Report, View, WorldCamera, checksum};
use crate::files::ron_file::PathStep::Field;
use crate::files::ron_file::{self, FileFault, within};
use crate::files::world_file;
use crate::{Content, ParseError};

pub fn parse(source: &str) -> Result<(Content, Report), ParseError> {
    let covered = source.rfind(CHECKSUM_FIELD.trim_start()).map(|end| &source[..end]);
    let Some(covered) = covered.filter(|_| source.trim_end().ends_with(')')) else {
        return Err(ParseError::after(source, "this report is cut short: its checksum is missing"));
    };
    if !source[covered.len()..].contains(&checksum(covered).to_string()) {
        return Err(ParseError::after(
            covered,
            "this report has been altered since it was made: its checksum does not match",
        ));
    }
    ron_file::deserialise(source, "report", VERSION)
        .and_then(read_report)
        .map_err(|fault| fault.locate(source))
}

fn read_report(file: ReportFile) -> Result<(Content, Report), FileFault> {
    ron_file::check_version("report", file.version, VERSION)?;
    let hash = StateHash::parse(&file.hash).filter(|_| StateHash::parse(&file.checksum).is_some());
    let hash = hash.ok_or_else(|| FileFault::new("a hash must be 16 hexadecimal digits"))?;
    let view = within(&[Field("view")], read_view(file.view))?;
    let mut report =
        Report { title: file.title, tick: file.tick, hash, rules: file.rules, frame: None, view };
    let content = match (file.maze, file.world) {
        (Some(text), None) => {
            let mut maze = within(&[Field("maze")], ron_file::read(text.trim().get_ron()))?;
            within(&[Field("settings")], restore_settings(&mut maze, &file.settings))?;
            report.frame = file.tally.map(|[spawned, exited, queued, scheduled]| {
                let mut frame = Frame::empty(maze.walls_at(file.tick));
                frame.tick = file.tick;
                frame.agents = file.agents.into_iter().map(agent).collect();
                frame.tally = Tally {
                    spawned,
                    exited,
                    queued,
                    scheduled,
                    removed: file.removed.unwrap_or(0),
                    killed: file.fates.map_or(0, |[killed, _]| killed),
                    leaked: file.fates.map_or(exited, |[_, leaked]| leaked),
                };
                frame
            });
            Content::Maze(maze.into())
        }
        (None, Some(text)) => Content::World(
            within(&[Field("world")], world_file::read(text.trim().get_ron()))?.into(),
        ),
        _ => return Err(FileFault::new("a report holds either a `maze` or a `world`")),
    };
    Ok((content, report))
}

/// Chooses only what differs, so that the rest still follows a change of model.
fn restore_settings(maze: &mut Maze, stored: &BTreeMap<String, f64>) -> Result<(), FileFault> {
    for &number in Number::ALL {
        if let Some(&value) =
            stored.get(number.spec().name).filter(|&&value| value != maze.settings().get(number))
        {
            maze.settings_mut().set(number, value)?;
        }
    }
    Ok(())
}

fn read_view(entry: ViewEntry) -> Result<View, FileFault> {
    let corners = entry.arrows.iter().chain(&entry.area).flatten().flatten().copied();
    let camera = entry
        .camera
        .iter()
        .flat_map(|&(centre, zoom, angles)| centre.into_iter().chain([zoom]).chain(angles));
    if !corners.chain(camera).all(f32::is_finite) {
        return Err(FileFault::new("the view has a number that is not finite"));
    }
    Ok(View {
        note: entry.note,
        arrows: entry.arrows,
        layers: entry.layers,
        opacities: entry.opacities,
        is_side_by_side: entry.side_by_side,
        storeys: entry.storeys.filter(|(_, angles)| angles.iter().all(|angle| angle.is_finite())),
        area: entry.area,
        agent: entry.agent.map(AgentId),
        group: GroupId(entry.group),
        probe: entry.probe,
        camera: entry.camera.map(|(centre, zoom, angles)| WorldCamera { centre, zoom, angles }),
        fog: entry.fog.into(),
        selected: entry.selected.map(|(map, room)| (MapId(map), room.map(RoomId))),
        minimap: entry.minimap.map(MapId),
    })
}

fn agent((id, group, position, next, radius, status, progress, blocker): AgentEntry) -> AgentView {
    AgentView {
        id: AgentId(id),
        group: GroupId(group),
        position: position.into(),
        next: next.into(),
        radius,
        status: status.into(),
        progress,
        blocker: blocker.map(AgentId),
    }
}
