//! The tilesets and templates that a map refers to. One that cannot be read matters only if the
//! walls depend on it.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{
    model::{Object, Template, Tileset},
    parse, tile_data, xml,
};
use crate::formats::{FileError, import::job::ImportJob};

const MOST_TILESETS: usize = 4096;
/// Each object is given a copy of its template's.
const MOST_TEMPLATE_CORNERS: usize = 1024;

pub struct Library {
    /// The map's tilesets, by the id of their first tile.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    pub unread_tileset: Option<FileError>,
    templates: BTreeMap<String, Result<Object, String>>,
}

impl Library {
    pub fn new(listed: Vec<Tileset>, job: &mut ImportJob) -> Result<Self, FileError> {
        if listed.len() > MOST_TILESETS {
            return Err(job.fault(format!("it has more than {MOST_TILESETS} tilesets")));
        }
        let mut library =
            Self { tilesets: BTreeMap::new(), unread_tileset: None, templates: BTreeMap::new() };
        let mut read = BTreeMap::new();
        for tileset in listed {
            let first = tileset.firstgid;
            let whole = match tileset.source.clone() {
                None => Rc::new(sorted(tileset)),
                Some(source) => Rc::clone(
                    read.entry(source.clone()).or_insert_with(|| library.external(&source, job)),
                ),
            };
            library.tilesets.insert(first, whole);
        }
        Ok(library)
    }

    fn external(&mut self, source: &str, job: &mut ImportJob) -> Rc<Tileset> {
        let path = job.beside(source);
        let read =
            job.read_linked(&path).and_then(|text| parse(&text, &path, xml::external_tileset));
        Rc::new(read.map(sorted).unwrap_or_else(|cause| {
            job.note(format!(
                "The tileset `{source}` cannot be read, so its tiles' properties are unknown."
            ));
            self.unread_tileset.get_or_insert(cause);
            Tileset::default()
        }))
    }

    /// The properties that some tile has set.
    pub fn properties(&self) -> BTreeSet<&str> {
        let tiles = self.tilesets.values().flat_map(|set| &set.tiles);
        tiles
            .flat_map(|tile| &tile.properties)
            .filter(|property| property.is_set())
            .map(|property| property.name.as_str())
            .collect()
    }

    /// In order, the ids of the tiles that have one of these properties set.
    pub fn tiles_with(&self, names: &[&str]) -> BTreeSet<u32> {
        let tiles = self
            .tilesets
            .iter()
            .flat_map(|(&first, set)| set.tiles.iter().map(move |tile| (first, tile)));
        let marked = tiles.filter(|(_, tile)| {
            tile.properties
                .iter()
                .any(|property| property.is_set() && names.contains(&property.name.as_str()))
        });
        marked.filter_map(|(first, tile)| first.checked_add(tile.id)).collect()
    }

    /// The alignment of a tile as an object, and the type that it lends to one.
    pub fn traits_of(&self, id: u32) -> (&str, &str) {
        let id = tile_data::without_flags(id);
        let Some((first, set)) = self.tilesets.range(..=id).next_back() else { return ("", "") };
        let tile = set.tiles.binary_search_by_key(&(id - first), |tile| tile.id);
        (&set.objectalignment, tile.map_or("", |index| &set.tiles[index].kind))
    }

    /// An object with what its template adds, or why that cannot be read.
    pub fn complete(&mut self, object: Object, job: &mut ImportJob) -> Result<Object, String> {
        let Some(source) = &object.template else { return Ok(object) };
        let template = self.templates.entry(source.clone()).or_insert_with(|| {
            let path = job.beside(source);
            let read = job
                .read_linked(&path)
                .and_then(|text| parse::<Template>(&text, &path, xml::template));
            let object = read.map_err(|cause| cause.to_string())?.object;
            let corners = object.polygon.iter().chain(&object.polyline).flatten().count();
            let too_many =
                || format!("the template `{source}` has more than {MOST_TEMPLATE_CORNERS} corners");
            Some(object).filter(|_| corners <= MOST_TEMPLATE_CORNERS).ok_or_else(too_many)
        });
        let base = template.clone()?;
        Ok(Object {
            name: object.name.or(base.name),
            kind: object.kind.or(object.class).or(base.kind),
            width: object.width.or(base.width),
            height: object.height.or(base.height),
            rotation: object.rotation.or(base.rotation),
            // A template counts tiles by its own tileset, so only that it has one carries over.
            gid: object.gid.or(base.gid.map(|_| 0)),
            polygon: object.polygon.or(base.polygon),
            polyline: object.polyline.or(base.polyline),
            x: object.x,
            y: object.y,
            ..base
        })
    }
}

fn sorted(mut tileset: Tileset) -> Tileset {
    tileset.tiles.sort_by_key(|tile| tile.id);
    tileset
}
