//! What a scene has that bears on a level: tile layers, navigation regions and links, and objects.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DAffine2;

use super::file::File;
use super::layer::{TileMap, TileMapLayer};
use super::link::{self, NavigationLink};
use super::object::{GodotObject, Kind};
use super::project::{Linked, Project};
use super::shapes;
use super::spatial::Spatial;
use super::tree::{SceneNode, Tree};
use super::value::NodeProperties;
use crate::FileError;
use crate::import::job::ImportJob;
use crate::import::names::UniqueNames;
use crate::import::shape::Shape;

/// Scenery that scrolls at its own pace, and so lies nowhere in the level.
const BACKGROUNDS: [&str; 3] = ["ParallaxBackground", "ParallaxLayer", "Parallax2D"];

pub struct SceneRegion {
    pub name: String,
    /// The navigation layers that it is on, a bit each.
    pub layers: u32,
    pub faces: Linked<Vec<Shape>>,
}

/// Its shapes are in the scene's pixels.
#[derive(Default)]
pub struct GodotScene {
    pub layers: Vec<TileMapLayer>,
    pub regions: Vec<SceneRegion>,
    pub links: Vec<NavigationLink>,
    pub objects: Vec<GodotObject>,
    pub spatial: Spatial,
    pub is_3d: bool,
}

#[derive(Clone, Copy)]
enum NodePlacement {
    At(DAffine2),
    /// It is no part of the level.
    Outside,
    /// The transform of this node, which is it or above it, cannot be read. A script may have other
    /// uses for `scale`, so that matters only if something of the level is there.
    Unreadable(usize),
}

/// Goes through the nodes, parents first. Tiles that are scenes add more as it goes.
struct SceneWalk {
    tree: Tree,
    /// That of each node so far.
    places: Vec<NodePlacement>,
    /// By their nodes.
    objects: BTreeMap<usize, GodotObject>,
    names: UniqueNames,
    scene: GodotScene,
}

impl GodotScene {
    pub fn read(file: &Rc<File>, job: &mut ImportJob) -> Result<Self, FileError> {
        let project = &mut Project::new(file, job);
        let mut walk = SceneWalk {
            tree: Tree::of(file, project)?,
            places: Vec::new(),
            objects: BTreeMap::new(),
            names: UniqueNames::default(),
            scene: Self::default(),
        };
        while walk.places.len() < walk.tree.nodes.len() {
            let index = walk.places.len();
            walk.places.push(walk.place(index));
            walk.visit(index, project)?;
        }
        let spatial = Spatial::of(&walk.tree, project)?;
        Ok(Self {
            spatial,
            objects: GodotObject::innermost(walk.objects, &walk.tree),
            ..walk.scene
        })
    }

    /// Whether its level is a 3D navigation mesh.
    pub fn is_spatial(&self) -> bool {
        self.spatial.has_faces()
            || self.spatial.has_regions() && self.layers.is_empty() && self.regions.is_empty()
    }

    pub fn bodies(&self) -> impl Iterator<Item = &GodotObject> {
        self.objects.iter().filter(|object| object.is_solid())
    }
}

impl SceneWalk {
    fn place(&self, index: usize) -> NodePlacement {
        let node = &self.tree.nodes[index];
        let owner =
            node.parent.filter(|&parent| parent > 0).and_then(|parent| self.objects.get(&parent));
        // A moving body takes its sensors and markers with it.
        let is_carried =
            !is_shape(node) && owner.is_some_and(|owner| owner.kind == Kind::MovingBody);
        match node
            .parent
            .map_or(NodePlacement::At(DAffine2::IDENTITY), |parent| self.places[parent])
        {
            _ if is_carried || BACKGROUNDS.contains(&node.class.as_str()) => NodePlacement::Outside,
            NodePlacement::At(above) => {
                node.transform(above).map_or(NodePlacement::Unreadable(index), NodePlacement::At)
            }
            other => other,
        }
    }

    fn visit(&mut self, index: usize, project: &mut Project) -> Result<(), FileError> {
        let node = &self.tree.nodes[index];
        let class = node.class.as_str();
        self.scene.is_3d |= class.ends_with("3D") || matches!(class, "Spatial" | "GridMap");
        let is_map = matches!(class, "TileMap" | "TileMapLayer");
        let is_region = matches!(class, "NavigationRegion2D" | "NavigationPolygonInstance");
        let is_needed = is_map
            || is_region
            || class == link::CLASS
            || is_shape(node)
            || Kind::of(class).is_some_and(|kind| kind != Kind::Other);
        let to_scene = match self.places[index] {
            NodePlacement::At(to_scene)
                if to_scene.to_cols_array().iter().all(|value| value.abs() <= 1e12) =>
            {
                to_scene
            }
            NodePlacement::At(_) if is_needed => {
                let name = self.tree.path(index);
                return Err(project
                    .job
                    .fault(format!("`{name}` is moved or scaled beyond all measure")));
            }
            NodePlacement::Unreadable(culprit) if is_needed => {
                return self.tree.nodes[culprit].transform(DAffine2::IDENTITY).map(drop);
            }
            _ => return Ok(()),
        };

        if is_map {
            self.add_layers(index, to_scene, project)?;
        } else if is_region {
            self.add_region(index, to_scene, project)?;
        } else if class == link::CLASS {
            self.scene.links.extend(NavigationLink::of(node, to_scene)?);
        } else if !is_shape(node) {
            if let Some(object) = GodotObject::of(&self.tree, index, to_scene, project.job.choices)?
            {
                project.spend(object.weight())?;
                self.objects.insert(index, object);
            }
        } else if let Some(owner) = node.parent.and_then(|parent| self.objects.get_mut(&parent))
            && owner.kind.has_shapes()
            && !node.flag("disabled", false)?
        {
            let own = moved(shapes::of_node(node, project)?, to_scene, project)?;
            owner.add_shapes(own, node.flag("one_way_collision", false)?);
        }
        Ok(())
    }

    fn add_region(
        &mut self,
        index: usize,
        to_scene: DAffine2,
        project: &mut Project,
    ) -> Result<(), FileError> {
        let node = &self.tree.nodes[index];
        let layers = node.number("navigation_layers", 1.0)? as u32;
        if let Some(polygon) = node.get("navigation_polygon").or_else(|| node.get("navpoly"))
            && layers != 0
            && node.flag("enabled", true)?
        {
            let faces = moved(shapes::navigation(&polygon, project)?, to_scene, project)?;
            if !faces.as_ref().is_ok_and(Vec::is_empty) {
                let name = self.names.unique(self.tree.path(index));
                self.scene.regions.push(SceneRegion { name, layers, faces });
            }
        }
        Ok(())
    }

    fn add_layers(
        &mut self,
        index: usize,
        to_scene: DAffine2,
        project: &mut Project,
    ) -> Result<(), FileError> {
        let map = TileMap { node: &self.tree.nodes[index], name: self.tree.path(index), to_scene };
        for mut layer in map.layers(project)? {
            layer.name = self.names.unique(layer.name);
            if (to_scene.matrix2 * layer.lattice.sides()).determinant().abs() < 1e-6 {
                project.job.warn(format!("`{}` is left out: its tiles have no size.", layer.name));
                continue;
            }
            for (centre, tile) in layer.centres() {
                if let Some(scene) = &layer.tiles[tile].scene {
                    self.tree.add_tile(scene, (index, centre), project)?;
                }
            }
            self.scene.layers.push(layer);
        }
        Ok(())
    }
}

fn is_shape(node: &SceneNode) -> bool {
    matches!(node.class.as_str(), "CollisionShape2D" | "CollisionPolygon2D")
}

fn moved(
    shapes: Linked<Vec<Shape>>,
    by: DAffine2,
    project: &mut Project,
) -> Result<Linked<Vec<Shape>>, FileError> {
    project.spend(shapes.iter().flatten().map(|shape| shape.corners.len()).sum())?;
    Ok(shapes.map(|shapes| shapes::all_moved(&shapes, by).collect()))
}
