//! The layers of a `TileMap` or a `TileMapLayer`, with their tiles looked up.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use glam::{DAffine2, DVec2, I16Vec2};

use super::file::{Section, Version};
use super::lattice::TileLattice;
use super::project::{Linked, Project};
use super::tile::{AtlasTile, TileId};
use super::tile_data::Cells;
use super::tile_set_3::{self, Anchor};
use super::tile_set_4;
use super::tree::SceneNode;
use super::value::NodeProperties;
use crate::FileError;

pub struct TileMapLayer {
    pub name: String,
    pub to_scene: DAffine2,
    pub lattice: TileLattice,
    /// Each with the index of its tile.
    pub cells: Vec<(I16Vec2, u32)>,
    pub tiles: Vec<AtlasTile>,
    pub is_visible: bool,
    /// Why nothing is known of some of its tiles.
    pub unread: Option<Rc<str>>,
}

/// What a node's layers have in common.
pub struct TileMap<'a> {
    pub node: &'a SceneNode,
    pub name: String,
    pub to_scene: DAffine2,
}

impl TileMap<'_> {
    /// Those that are switched on and have tiles.
    pub fn layers(&self, project: &mut Project) -> Result<Vec<TileMapLayer>, FileError> {
        let node = self.node;
        let keys = node.sections.iter().flat_map(|section| section.starting_with("layer_"));
        let numbers: BTreeSet<u32> =
            keys.filter_map(|(key, _)| key.split_once('/')?.0.parse().ok()).collect();
        let mut layers = Vec::new();
        for prefix in [String::new()]
            .into_iter()
            .chain(numbers.iter().map(|number| format!("layer_{number}/")))
        {
            let own = |key: &str| node.get(&format!("{prefix}{key}"));
            let cells = match (own("tile_map_data"), own("tile_data")) {
                _ if !node.flag(&format!("{prefix}enabled"), true)? => continue,
                (Some(data), _) => Cells::of_layer(&data)?,
                (_, Some(data)) => Cells::of_map(&data, node)?,
                _ => continue,
            };
            let own_name = own("name").map(|name| name.text()).filter(|name| !name.is_empty());
            let numbered = || (numbers.len() > 1).then(|| prefix.trim_end_matches('/').into());
            let name = match own_name.or_else(numbered).filter(|_| !prefix.is_empty()) {
                Some(own) => format!("{}/{own}", self.name),
                None => self.name.clone(),
            };
            if cells.iter().next().is_some() {
                layers.push(self.layer(name, &prefix, &cells, project)?);
            }
        }
        Ok(layers)
    }

    fn layer(
        &self,
        name: String,
        prefix: &str,
        cells: &Cells,
        project: &mut Project,
    ) -> Result<TileMapLayer, FileError> {
        let node = self.node;
        let set: Linked<Section> = match node.get("tile_set") {
            Some(set) => project.resource(&set)?,
            None => Err("it has none; give it one in Godot, or open the scene that does".into()),
        };
        let lattice = match (cells.version, &set) {
            (Version::Godot3, _) => TileLattice::of_map(node)?,
            (Version::Godot4, Ok(set)) => TileLattice::of_tile_set(set)?,
            (Version::Godot4, Err(_)) => TileLattice::square(DVec2::splat(16.0)),
        };
        let (mut ids, mut indices) = (Vec::<TileId>::new(), HashMap::new());
        let mut index_of = |id| {
            *indices.entry(id).or_insert_with(|| {
                ids.push(id);
                ids.len() as u32 - 1
            })
        };
        let mut layer = TileMapLayer {
            name,
            to_scene: self.to_scene,
            lattice,
            cells: cells.iter().map(|(at, id)| (at.as_i16vec2(), index_of(id))).collect(),
            tiles: Vec::new(),
            is_visible: node.flag("visible", true)?,
            unread: None,
        };

        let collides =
            node.flag("collision_enabled", true)? && node.number("collision_layer", 1.0)? != 0.0;
        let navigates = node.flag(&format!("{prefix}navigation_enabled"), true)?;
        let anchor = Anchor::of(node, &lattice)?;
        for id in ids {
            let tile = match &set {
                Ok(set) if set.file.version == Version::Godot3 => {
                    tile_set_3::tile(set, id, anchor, project)?
                }
                Ok(set) => tile_set_4::tile(set, id, project)?,
                Err(why) => Err(Rc::clone(why)),
            };
            let mut tile = tile.unwrap_or_else(|why| {
                layer.unread = Some(why);
                AtlasTile { is_defined: true, ..AtlasTile::default() }
            });
            project.spend(tile.weight())?;
            tile.collision.retain(|_| collides);
            tile.navigation.retain(|_| navigates);
            layer.tiles.push(tile);
        }
        Ok(layer)
    }
}

impl TileMapLayer {
    /// The middle of each cell in the layer's own pixels, with the index of its tile.
    pub fn centres(&self) -> impl Iterator<Item = (DVec2, usize)> {
        self.cells.iter().map(|&(at, tile)| (self.lattice.centre(at.into()), tile as usize))
    }

    pub fn count(&self, is_wanted: impl Fn(&AtlasTile) -> bool) -> usize {
        let wanted: Vec<_> = self.tiles.iter().map(is_wanted).collect();
        self.cells.iter().filter(|&&(_, tile)| wanted[tile as usize]).count()
    }

    pub fn has_collision(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.collision.is_empty())
    }

    /// The navigation layers that its tiles are on, a bit each.
    pub fn navigation_layers(&self) -> u32 {
        let polygons = self.tiles.iter().flat_map(|tile| &tile.navigation);
        polygons.fold(0, |all, (layers, _)| all | layers)
    }
}
