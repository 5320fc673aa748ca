//! What a scene has that bears on a level: tile layers, navigation regions, and objects.

use std::{collections::BTreeMap, rc::Rc};

use glam::DAffine2;

use super::{
    file::File,
    layer::{Layer, TileMap},
    object::{Kind, Object},
    project::{Linked, Project},
    shapes,
    tree::Tree,
    value::Properties,
};
use crate::formats::{
    FileError,
    import::{job::ImportJob, names::UniqueNames, shape::Shape},
};

/// Scenery that scrolls at its own pace, and so lies nowhere in the level.
const BACKGROUNDS: [&str; 3] = ["ParallaxBackground", "ParallaxLayer", "Parallax2D"];

pub struct Region {
    pub name: String,
    /// The navigation layers that it is on, a bit each.
    pub layers: u32,
    pub faces: Linked<Vec<Shape>>,
}

/// Its shapes are in the scene's pixels.
#[derive(Default)]
pub struct Scene {
    pub layers: Vec<Layer>,
    pub regions: Vec<Region>,
    pub objects: Vec<Object>,
    pub is_3d: bool,
}

/// Goes through the nodes, parents first. Tiles that are scenes add more as it goes.
struct Walk {
    tree: Tree,
    /// For each node so far, its transform, unless its children are no part of the level.
    transforms: Vec<Option<DAffine2>>,
    /// By their nodes.
    objects: BTreeMap<usize, Object>,
    names: UniqueNames,
    scene: Scene,
}

impl Scene {
    pub fn read(file: &Rc<File>, job: &mut ImportJob) -> Result<Self, FileError> {
        let project = &mut Project::new(file, job);
        let mut walk = Walk {
            tree: Tree::of(file, project)?,
            transforms: Vec::new(),
            objects: BTreeMap::new(),
            names: UniqueNames::default(),
            scene: Self::default(),
        };
        while walk.transforms.len() < walk.tree.nodes.len() {
            let transform = walk.visit(walk.transforms.len(), project)?;
            walk.transforms.push(transform);
        }
        Ok(Self { objects: Object::innermost(walk.objects, &walk.tree), ..walk.scene })
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.is_solid())
    }
}

impl Walk {
    fn visit(
        &mut self,
        index: usize,
        project: &mut Project,
    ) -> Result<Option<DAffine2>, FileError> {
        let node = &self.tree.nodes[index];
        let class = node.class.as_str();
        self.scene.is_3d |= class.ends_with("3D") || matches!(class, "Spatial" | "GridMap");
        let is_shape = matches!(class, "CollisionShape2D" | "CollisionPolygon2D");
        let owner = node.parent.and_then(|parent| self.objects.get_mut(&parent));
        // A moving body takes its sensors and markers with it.
        let is_carried = !is_shape
            && node.parent != Some(0)
            && owner.as_ref().is_some_and(|owner| owner.kind == Kind::MovingBody);
        let above = node.parent.map_or(Some(DAffine2::IDENTITY), |parent| self.transforms[parent]);
        let Some(above) = above
            .filter(|_| !is_carried && !BACKGROUNDS.contains(&class) && !class.ends_with("3D"))
        else {
            return Ok(None);
        };
        let to_scene = node.transform(above)?;
        if !to_scene.to_cols_array().iter().all(|value| value.abs() <= 1e12) {
            let name = self.tree.path(index);
            return Err(project
                .job
                .fault(format!("`{name}` is moved or scaled beyond all measure")));
        }

        match class {
            _ if is_shape => {
                if let Some(owner) = owner.filter(|owner| owner.kind.has_shapes())
                    && !node.flag("disabled", false)?
                {
                    let own = moved(shapes::of_node(node, project)?, to_scene, project)?;
                    owner.add_shapes(own, node.flag("one_way_collision", false)?);
                }
            }
            "TileMap" | "TileMapLayer" => self.add_layers(index, to_scene, project)?,
            "NavigationRegion2D" | "NavigationPolygonInstance" => {
                let polygon = node.get("navigation_polygon").or_else(|| node.get("navpoly"));
                if let Some(polygon) = polygon
                    && node.flag("enabled", true)?
                {
                    let faces = moved(shapes::navigation(&polygon, project)?, to_scene, project)?;
                    let layers = node.number("navigation_layers", 1.0)? as u32;
                    let is_empty = faces.as_ref().is_ok_and(Vec::is_empty) || layers == 0;
                    let name = self.names.unique(self.tree.path(index));
                    self.scene.regions.extend((!is_empty).then_some(Region {
                        name,
                        layers,
                        faces,
                    }));
                }
            }
            _ => {
                let object = Object::of(&self.tree, index, to_scene, project.job.choices)?;
                self.objects.extend(object.map(|object| (index, object)));
            }
        }
        Ok(Some(to_scene))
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
                return Err(project
                    .job
                    .fault(format!("the tiles of `{}` have no size", layer.name)));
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

fn moved(
    shapes: Linked<Vec<Shape>>,
    by: DAffine2,
    project: &mut Project,
) -> Result<Linked<Vec<Shape>>, FileError> {
    project.spend(shapes.iter().flatten().map(|shape| shape.corners.len()).sum())?;
    Ok(shapes.map(|shapes| shapes::all_moved(&shapes, by).collect()))
}
