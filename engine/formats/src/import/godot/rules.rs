//! What the chosen walls make of each part of a scene.

use std::collections::BTreeSet;

use jamscope_engine::maze::{Role, WallSource};

use super::layer::TileMapLayer;
use super::object::GodotObject;
use super::scene::{GodotScene, SceneRegion};
use super::tile::{AtlasTile, is_yes};
use crate::FileError;
use crate::import::job::ImportJob;
use crate::import::level::LevelObject;
use crate::import::shape::Shape;

pub struct CollisionRules(pub BTreeSet<WallSource>);

impl CollisionRules {
    /// Whether some of them say where the floor is, so that all else is wall.
    pub fn name_floor(&self) -> bool {
        self.0
            .iter()
            .any(|source| matches!(source, WallSource::Inverted(_) | WallSource::Navigation(_)))
    }

    /// For each tile of a layer, the shapes that are floor.
    pub fn floors(&self, layer: &TileMapLayer) -> Vec<Vec<Shape>> {
        let is_whole = self.0.contains(&WallSource::Inverted(layer.name.clone()));
        let navigates = self.0.contains(&WallSource::Navigation(layer.name.clone()));
        // Polygons for other kinds of agent, such as boats, count only if there are no others.
        let all = layer.navigation_layers();
        let first = all & all.wrapping_neg();
        let of_tile = |tile: &AtlasTile| {
            let polygons =
                tile.navigation.iter().filter(|(layers, _)| navigates && layers & first != 0);
            if is_whole {
                vec![layer.lattice.shape()]
            } else {
                polygons.map(|(_, shape)| shape.clone()).collect()
            }
        };
        layer.tiles.iter().map(of_tile).collect()
    }

    /// For each tile of a layer, the shapes that are walls.
    pub fn walls(&self, layer: &TileMapLayer) -> Vec<Vec<Shape>> {
        let is_whole = self.0.contains(&WallSource::Layer(layer.name.clone()));
        let collides = self.0.contains(&WallSource::Shapes(layer.name.clone()));
        let is_marked = |tile: &AtlasTile| {
            let by_data = tile.data.iter().flat_map(|(name, value)| {
                let flag = is_yes(value).then(|| WallSource::Property(name.clone()));
                flag.into_iter().chain([WallSource::Value(format!("{name}/{value}"))])
            });
            by_data
                .chain(tile.class.clone().map(WallSource::Class))
                .any(|source| self.0.contains(&source))
        };
        let of_tile = |tile: &AtlasTile| {
            let own = tile.collision.iter().filter(|_| collides).cloned();
            own.chain((is_whole || is_marked(tile)).then(|| layer.lattice.shape())).collect()
        };
        layer.tiles.iter().map(of_tile).collect()
    }

    pub fn uses(&self, layer: &TileMapLayer) -> bool {
        [self.walls(layer), self.floors(layer)].iter().flatten().any(|shapes| !shapes.is_empty())
    }

    /// The floor that is not made of tiles: the faces of regions, and bodies that are inverted.
    pub fn loose_floor(
        &self,
        scene: &GodotScene,
        job: &ImportJob,
    ) -> Result<Vec<Shape>, FileError> {
        let mut floor = Vec::new();
        for SceneRegion { name, faces, .. } in &scene.regions {
            if self.0.contains(&WallSource::Navigation(name.clone())) {
                let unread =
                    |why| job.fault(format!("`{name}` needs its navigation polygon, but {why}"));
                floor.extend_from_slice(faces.as_ref().map_err(unread)?);
            }
        }
        let is_inverted =
            |source: &WallSource| self.0.contains(&WallSource::Inverted(source.name().into()));
        let inverted = scene.bodies().filter(|body| body.sources.iter().any(is_inverted));
        floor.extend(inverted.flat_map(|body| body.shapes.iter().cloned()));
        Ok(floor)
    }

    /// An object that is a wall has its shapes for a footprint. An exit or a spawner is a thing for each shape.
    pub fn things(
        &self,
        object: &GodotObject,
        job: &ImportJob,
    ) -> Result<Vec<LevelObject>, FileError> {
        let mut thing = object.thing.clone();
        if object.is_solid() && object.sources.iter().any(|source| self.0.contains(source)) {
            thing.usual_role = Some(Role::Wall);
        }
        let role = thing.role(job.choices).0;
        Ok(match (role, &object.unread) {
            (Role::Ignored, _) => vec![thing],
            (_, Some(why)) => {
                return Err(job.fault(format!("`{}` needs its shape, but {why}", thing.kind)));
            }
            _ if role == Role::Wall || object.shapes.is_empty() => {
                vec![LevelObject { footprint: object.shapes.clone(), ..thing }]
            }
            _ => object
                .shapes
                .iter()
                .map(|shape| LevelObject { shape: shape.clone(), ..thing.clone() })
                .collect(),
        })
    }
}
