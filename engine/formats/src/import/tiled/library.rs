//! The tilesets and templates that a map refers to. One that cannot be read matters only if the
//! walls depend on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::model::{Object, Properties, Template, TileEntry, Tileset};
use super::tile::{self, PlacedTile};
use super::{parse, xml};
use crate::import::job::ImportJob;
use crate::{FileError, disk};

const MOST_TILESETS: usize = 4096;
/// Each object is given a copy of its template's corners, and of those of its tile's shapes.
const MOST_SHARED_CORNERS: usize = 1024;

#[derive(Default)]
pub struct Library {
    /// The map's tilesets, by the id of their first tile.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    external: BTreeMap<PathBuf, Rc<Tileset>>,
    pub unread_tileset: Option<FileError>,
    templates: BTreeMap<String, Result<Completed, String>>,
}

/// An object with what it has from its template and its tile.
#[derive(Clone)]
pub struct Completed {
    pub object: Object,
    pub tile: Option<PlacedTile>,
    inherited: Properties,
}

impl Completed {
    /// Its own, its template's and its tile's. The first to have a property decides.
    pub fn properties(&self) -> impl Iterator<Item = &Properties> {
        let of_tile = self.tile.iter().filter_map(|tile| Some(&tile.entry()?.properties));
        [&self.object.properties, &self.inherited].into_iter().chain(of_tile)
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties().find_map(|properties| properties.get(name))
    }

    pub fn tile_class(&self) -> &str {
        self.tile.as_ref().and_then(PlacedTile::entry).map_or("", |entry| &entry.kind)
    }
}

impl Library {
    pub fn new(listed: Vec<Tileset>, job: &mut ImportJob) -> Result<Self, FileError> {
        if listed.len() > MOST_TILESETS {
            return Err(job.fault(format!("it has more than {MOST_TILESETS} tilesets")));
        }
        let (mut library, map) = (Self::default(), job.path.clone());
        for tileset in listed {
            let (first, whole) = (tileset.firstgid, library.whole(tileset, &map, job)?);
            library.tilesets.insert(first, whole);
        }
        Ok(library)
    }

    /// The tileset that a map or a template holds or names.
    fn whole(
        &mut self,
        listed: Tileset,
        file: &Path,
        job: &mut ImportJob,
    ) -> Result<Rc<Tileset>, FileError> {
        let Some(source) = &listed.source else { return settled(listed, file, job) };
        let path = disk::resolve(Path::new(&source.replace('\\', "/")), file);
        if !self.external.contains_key(&path) {
            let read =
                job.read_linked(&path).and_then(|text| parse(&text, &path, xml::external_tileset));
            let tileset = read.unwrap_or_else(|cause| {
                job.note(format!(
                    "The tileset `{source}` cannot be read, so its tiles' properties and shapes are unknown."
                ));
                self.unread_tileset.get_or_insert(cause);
                Tileset::default()
            });
            self.external.insert(path.clone(), settled(tileset, &path, job)?);
        }
        Ok(Rc::clone(&self.external[&path]))
    }

    /// What the map's tilesets say of single tiles.
    pub fn entries(&self) -> impl Iterator<Item = &TileEntry> {
        self.tilesets.values().flat_map(|set| set.tiles.0.values())
    }

    pub fn has_pictures(&self) -> bool {
        self.tilesets.values().any(|set| set.has_picture())
    }

    pub fn tile(&self, id: u32) -> Option<PlacedTile> {
        let (&first, set) = self.tilesets.range(..=tile::without_flags(id)).next_back()?;
        PlacedTile::new(set, first, id)
    }

    /// An object with what its template adds, or why that cannot be read.
    pub fn complete(&mut self, object: Object, job: &mut ImportJob) -> Result<Completed, String> {
        let tile = object.gid.and_then(|id| self.tile(id));
        let Some(source) = &object.template else {
            return Ok(Completed { object, tile, inherited: Properties::default() });
        };
        if !self.templates.contains_key(source) {
            let template = self.template(source, job).map_err(|cause| cause.to_string());
            self.templates.insert(source.clone(), template);
        }
        let Completed { object: base, tile: base_tile, inherited } =
            self.templates[source].clone()?;
        let tile = if object.gid.is_some() { tile } else { base_tile };
        let object = Object {
            name: object.name.or(base.name),
            kind: object.kind.or(object.class).or(base.kind),
            width: object.width.or(base.width),
            height: object.height.or(base.height),
            rotation: object.rotation.or(base.rotation),
            gid: object.gid.or(base.gid),
            visible: object.visible.or(base.visible),
            polygon: object.polygon.or(base.polygon),
            polyline: object.polyline.or(base.polyline),
            x: object.x,
            y: object.y,
            properties: object.properties,
            ..base
        };
        Ok(Completed { object, tile, inherited })
    }

    /// A template counts tiles by its own tileset.
    fn template(&mut self, source: &str, job: &mut ImportJob) -> Result<Completed, FileError> {
        let path = job.beside(source);
        let Template { object, tileset } = parse(&job.read_linked(&path)?, &path, xml::template)?;
        if object.corners() > MOST_SHARED_CORNERS {
            return Err(job.fault(format!(
                "the template `{source}` has more than {MOST_SHARED_CORNERS} corners"
            )));
        }
        let tile = match tileset.zip(object.gid) {
            Some((listed, id)) => {
                let first = listed.firstgid;
                PlacedTile::new(&self.whole(listed, &path, job)?, first, id)
            }
            None => None,
        };
        Ok(Completed { inherited: object.properties.clone(), object, tile })
    }
}

fn settled(mut tileset: Tileset, file: &Path, job: &ImportJob) -> Result<Rc<Tileset>, FileError> {
    tileset.folder = file.with_file_name("");
    for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
        tileset.tiles.0.entry(id).or_default().properties = properties;
    }
    let mut groups = tileset.tiles.0.values().filter_map(|entry| entry.objectgroup.as_ref());
    if groups
        .any(|group| group.objects.iter().map(Object::corners).sum::<usize>() > MOST_SHARED_CORNERS)
    {
        return Err(
            job.fault(format!("the shapes of a tile have more than {MOST_SHARED_CORNERS} corners"))
        );
    }
    Ok(Rc::new(tileset))
}
