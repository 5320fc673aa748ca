//! One tile of a tileset: its class and properties, its collision shapes and its picture.

use std::rc::Rc;

use glam::DVec2;

use super::model::{Object, TileEntry, Tileset, colour_key};
use crate::import::backdrop::Backdrop;
use crate::import::sprite::{Flips, Sprite};

/// The top four bits of an id say how its tile is flipped or turned.
pub const fn without_flags(id: u32) -> u32 {
    id & 0x0fff_ffff
}

#[derive(Clone)]
pub struct PlacedTile {
    pub set: Rc<Tileset>,
    /// Its number within the set.
    id: u32,
    pub flips: Flips,
}

impl PlacedTile {
    /// The tile with an id as a map or a template writes it, where the set's ids start at `first`.
    pub fn new(set: &Rc<Tileset>, first: u32, id: u32) -> Option<Self> {
        let [across, down, diagonally] = [31, 30, 29].map(|bit| id >> bit & 1 == 1);
        let id = without_flags(id).checked_sub(first)?;
        Some(Self { set: Rc::clone(set), id, flips: Flips { across, down, diagonally } })
    }

    pub fn entry(&self) -> Option<&TileEntry> {
        self.set.tiles.0.get(&self.id)
    }

    /// A point marks a spot, such as where a torch burns, and stops nothing.
    pub fn shapes(&self) -> impl Iterator<Item = &Object> {
        let group = self.entry().and_then(|entry| entry.objectgroup.as_ref());
        group.into_iter().flat_map(|group| &group.objects).filter(|object| object.is_extended())
    }

    /// In pixels, if its set says.
    pub fn size(&self) -> Option<DVec2> {
        let own = self
            .entry()
            .into_iter()
            .flat_map(|entry| [(entry.width, entry.height), (entry.imagewidth, entry.imageheight)]);
        let sizes = own.chain([(self.set.tilewidth, self.set.tileheight)]);
        sizes.map(DVec2::from).find(|size| size.min_element() > 0.0)
    }

    /// Its corners in a tile layer, from those of its cell, in pixels. It stands on the bottom left.
    pub fn area_in_layer(&self, cell: DVec2) -> [DVec2; 2] {
        let own = self.size().unwrap_or(cell);
        let size = if self.set.tilerendersize == "grid" { cell } else { own };
        let offset = self.set.tileoffset.map_or(DVec2::ZERO, DVec2::from) * size / own;
        let size = if self.flips.diagonally { DVec2::new(size.y, size.x) } else { size };
        let min = DVec2::new(0.0, cell.y - size.y) + offset;
        [min, min + size]
    }

    pub fn sprite(&self, backdrop: &Backdrop) -> Option<Sprite> {
        let (set, size) = (&self.set, self.size()?);
        let own = self.entry().and_then(|entry| Some((entry.image.as_ref()?, entry)));
        let image = own.map(|own| own.0).or(set.image.as_ref())?;
        let sheet =
            backdrop.sheet(&set.path_of(image), colour_key(set.transparentcolor.as_deref()))?;
        let usable = f64::from(sheet.full_size.width()) - set.margin + set.spacing;
        let columns = ((usable / (size.x + set.spacing)) as u32).max(1);
        let place = DVec2::new((self.id % columns).into(), (self.id / columns).into());
        let corner = match own {
            Some((_, entry)) => DVec2::new(entry.x, entry.y),
            None => set.margin + place * (size + set.spacing),
        };
        Some(Sprite { sheet, corner, size, flips: self.flips })
    }
}
