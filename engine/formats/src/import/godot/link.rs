//! `NavigationLink2D`: a jump or a ladder between two places.

use glam::{DAffine2, DVec2};
use jamscope_engine::geometry::{Cell, Grid, Rect};
use jamscope_engine::maze::{Group, Link, Role, Tile};

use super::canvas::SceneCanvas;
use super::scene::GodotScene;
use super::shapes;
use super::tree::SceneNode;
use super::value::NodeProperties;
use crate::FileError;
use crate::import::features::plain;
use crate::import::job::ImportJob;
use crate::import::level::LevelObject;
use crate::import::shape::{Form, Shape};

pub const CLASS: &str = "NavigationLink2D";

pub struct NavigationLink {
    name: String,
    /// Points, in the scene's pixels.
    pub ends: [Shape; 2],
    is_two_way: bool,
    /// The navigation layers that it is on, a bit each.
    layers: u32,
    /// What Godot's planner counts for it, in pixels.
    cost: f64,
}

/// Those that agents can take: on the first navigation layer, or on any if nothing else is on that.
pub fn in_use(scene: &GodotScene) -> Vec<&NavigationLink> {
    let layers = scene.layers.iter().map(|layer| layer.navigation_layers());
    let used = layers
        .chain(scene.regions.iter().map(|region| region.layers))
        .fold(0, |all, own| all | own);
    let usual = if used == 0 || used & 1 != 0 { 1 } else { used };
    scene.links.iter().filter(|link| link.layers & usual != 0).collect()
}

impl NavigationLink {
    /// `None` if it is not enabled.
    pub fn of(node: &SceneNode, to_scene: DAffine2) -> Result<Option<Self>, FileError> {
        // Before Godot 4.0 was finished, an end was called a location.
        let end = |name: &str| {
            let early = node.vector(&format!("{name}_location"), DVec2::ZERO)?;
            Ok::<_, FileError>(
                to_scene.transform_point2(node.vector(&format!("{name}_position"), early)?),
            )
        };
        let [start, end] = [end("start")?, end("end")?];
        let link = Self {
            name: node.name.clone(),
            ends: [start, end].map(shapes::point),
            is_two_way: node.flag("bidirectional", true)?,
            layers: node.number("navigation_layers", 1.0)? as u32,
            cost: node.number("enter_cost", 0.0)?
                + start.distance(end) * node.number("travel_cost", 1.0)?,
        };
        Ok(node.flag("enabled", true)?.then_some(link))
    }

    /// It takes as long as a walk of its cost. An end on the floor's very edge can fall in a wall's cell,
    /// and then moves to the floor beside that.
    pub fn thing(
        &self,
        walls: &Grid<Tile>,
        canvas: &SceneCanvas,
        job: &mut ImportJob,
    ) -> Option<LevelObject> {
        let on_floor = |end: &Shape| {
            let at = canvas.to_cells.transform_point2(end.corners[0].into()).as_vec2();
            let is_near = at.abs().max_element() < 1e6;
            let near = Rect::new(is_near.then(|| Cell::containing(at))?, 1, 1).grown(1).cells();
            let distance = |cell: &Cell| at.distance(cell.centre());
            near.filter(|&cell| walls.is_floor(cell))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let [Some(from), Some(to)] = self.ends.each_ref().map(on_floor) else {
            job.warn(format!(
                "The link `{}` is left out: one of its ends is not on the floor.",
                self.name
            ));
            return None;
        };
        let cells = self.cost / canvas.to_scene.matrix2.determinant().abs().sqrt();
        let ms = (1000.0 * cells / Group::SPEED.default).clamp(0.0, Link::MS.max).round();
        let corners = [from, to].map(|cell| cell.centre().to_array().map(f64::from)).into();
        let mut thing =
            LevelObject::new(CLASS.into(), self.name.clone(), Shape { corners, form: Form::Line });
        thing.usual_role = Some(Role::Link);
        thing.values.insert(plain("ms"), ms.to_string());
        thing.values.insert(plain("two_way"), self.is_two_way.to_string());
        (from != to).then_some(thing)
    }
}
