//! Between a picture and the report that reopens it.

use clap::ValueEnum;
use glam::Vec2;
use jamscope_engine::maze::Maze;
use jamscope_formats::{Content, Report, View, WorldCamera};
use jamscope_world::{Map, World};

use super::{Picture, PictureSubject, Viewpoint};
use crate::render::Angles;
use crate::render::relief::Orbit;
use crate::views::world::{Colouring, Scope, Selection, WorldLook};
use crate::views::{Layer, Layers, Opacities, PictureAnnotations, Stack, StoreyView};

/// Among a view's layers, it comes before the name of the property that colours a world.
const PROPERTY: &str = "property:";

/// Its name on the command line, which is as lasting as a report must be.
fn name(value: impl ValueEnum) -> Option<String> {
    value.to_possible_value().map(|value| value.get_name().to_owned())
}

impl Picture {
    /// `viewport` is the size of its scene, in points. A maze that could not be run has no report.
    pub fn report(&self, viewport: Vec2) -> Option<(Content, Report)> {
        let (content, mut report) = match &self.subject {
            PictureSubject::Maze(subject, area) => {
                let moment = subject.moment.as_ref()?;
                let mut report = Report::new(moment.frame.tick, moment.hash);
                report.frame = Some(moment.frame.clone());
                let view = &mut report.view;
                view.layers = subject.layers().filter_map(name).collect();
                view.area = area.map(|area| [area.min.into(), area.max.into()]);
                (view.agent, view.group) = (subject.look.selected, subject.look.group);
                view.opacities = (subject.layers())
                    .filter_map(|layer| Some((name(layer)?, subject.look.opacities.of(layer))))
                    .filter(|&(_, percent)| percent < Opacities::FULL)
                    .collect();
                view.storeys = subject.stack().map(|Stack { view, .. }| {
                    (view.storey as u32, [view.angles.yaw, view.angles.tilt])
                });
                view.is_side_by_side = self.beside.is_some();
                view.probe = subject.probe.as_ref().map(|probe| probe.ends);
                let mut maze = Box::new((*subject.maze).clone());
                if let Some(pinned) = &subject.pinned {
                    maze.annotations_mut().set_pinned(Some(pinned.maze.clone()));
                }
                (Content::Maze(maze), report)
            }
            PictureSubject::World(subject, scope, viewpoint) => {
                let camera = if let Viewpoint::View(window) = viewpoint {
                    *window
                } else {
                    viewpoint.camera(viewport).0
                };
                let mut report = Report::new(subject.tick, subject.atlas().hash());
                let view = &mut report.view;
                view.layers.extend(name(subject.look.colouring));
                view.layers.extend(subject.property().map(|name| format!("{PROPERTY}{name}")));
                view.camera = Some(WorldCamera {
                    centre: camera.centre.into(),
                    zoom: camera.zoom,
                    angles: [camera.yaw, camera.tilt],
                });
                (view.fog, view.selected) = (
                    subject.look.fog,
                    subject.selected().map(|selection| (selection.map, selection.room)),
                );
                view.minimap = if let Scope::One(map) = *scope { Some(map) } else { None };
                (Content::World(Box::new((*subject.world).clone())), report)
            }
        };
        report.title.clone_from(&self.title);
        report.view.note.clone_from(&self.annotations.note);
        report.view.arrows =
            self.annotations.arrows.iter().map(|arrow| arrow.map(Into::into)).collect();
        Some((content, report))
    }
}

pub fn annotations_of(view: &View) -> PictureAnnotations {
    PictureAnnotations {
        note: view.note.clone(),
        arrows: view.arrows.iter().map(|arrow| arrow.map(Into::into)).collect(),
    }
}

/// A layer that this version does not know is left out.
pub fn layers_of(view: &View) -> Layers {
    view.layers.iter().filter_map(|name| Layer::from_str(name, true).ok()).collect()
}

pub fn opacities_of(view: &View) -> Opacities {
    let known = |(name, &percent): (&String, _)| Some((Layer::from_str(name, true).ok()?, percent));
    view.opacities.iter().filter_map(known).collect()
}

/// A report that does not say was made from above.
pub fn storeys_of(view: &View, maze: &Maze) -> StoreyView {
    let (storey, angles) = view.storeys.unwrap_or((maze.sheets().first() as u32, [0.0; 2]));
    StoreyView { storey: storey as usize, angles: Angles::ABOVE.turned(angles.into()) }
}

/// What a world lacks is left out.
pub fn world_look_of(view: &View, world: &World) -> WorldLook {
    let colouring = view.layers.iter().find_map(|name| Colouring::from_str(name, true).ok());
    let property = view.layers.iter().find_map(|name| name.strip_prefix(PROPERTY));
    let exists = |selection: &Selection| {
        let has_room =
            |map: &Map| selection.room.is_none_or(|room| (room.0 as usize) < map.rooms().len());
        world.map(selection.map).is_some_and(|map| has_room(map))
    };
    WorldLook {
        fog: view.fog,
        colouring: colouring
            .filter(|own| own.applies_to(world))
            .unwrap_or(Colouring::usual_for(world)),
        property: world.property_names().position(|name| Some(name) == property).unwrap_or(0),
        selected: view.selected.map(|(map, room)| Selection { room, ..map.into() }).filter(exists),
        ..WorldLook::default()
    }
}

pub fn orbit_of(view: &View) -> Option<Orbit> {
    let WorldCamera { centre, zoom, angles: [yaw, tilt] } = view.camera?;
    Some(Orbit { centre: centre.into(), zoom, yaw, tilt, ..Orbit::default() })
}
