//! Tiled maps and worlds, in XML or JSON.

mod canvas;
mod flat_layers;
mod guess;
mod library;
mod markup;
mod model;
mod picture;
mod projection;
mod properties;
mod tile;
mod tile_data;
mod walls;
pub mod warps;
pub mod world;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use canvas::Canvas;
use flat_layers::FlatLayer;
use glam::DVec2;
use jamscope_engine::geometry::{Size, SizeError};
use jamscope_engine::maze::WallSource;
use library::Library;
use model::{LayerKind, TiledMap};
use projection::Projection;
use serde::de::DeserializeOwned;

use super::Purpose;
use super::backdrop::Backdrop;
use super::job::ImportJob;
use super::level::ImportedLevel;
use super::reader::Reader;
use crate::{FileError, ParseError};

pub(super) const READER: Reader = Reader {
    is_surely: |file| {
        file.text().trim_start().starts_with('<') || file.has_keys(&["layers", "tilewidth"])
    },
    in_folders: &["tmx", "tmj"],
    read: |file, mut job| {
        let maze = read(file.text(), &mut job)?.level.into_maze(&mut job)?;
        job.finish(maze)
    },
    ..Reader::PLAIN
};

fn parse<T: DeserializeOwned>(
    text: &str,
    path: &Path,
    from_xml: fn(&str) -> Result<T, ParseError>,
) -> Result<T, FileError> {
    let parsed =
        if text.trim_start().starts_with('<') { from_xml(text) } else { ParseError::json(text) };
    parsed.map_err(FileError::parsing(path))
}

/// A level, and what it takes to place it in a world.
struct TiledLevel {
    level: ImportedLevel,
    projection: Projection,
    rows: u64,
    properties: BTreeMap<String, String>,
    /// Whether any picture that it names is there.
    has_art: bool,
}

/// Draws a map on a backdrop that is made for its cells.
pub(super) fn draw(
    text: &str,
    mut job: ImportJob,
    blank: impl FnOnce(Size) -> Backdrop,
) -> Option<Backdrop> {
    let canvas = canvas(text, &mut job).ok()?;
    picture::draw(&canvas, blank(canvas.size), &job)
}

fn canvas(text: &str, job: &mut ImportJob) -> Result<Canvas, FileError> {
    let mut map: TiledMap = parse(text, &job.path, xml::map)?;
    let projection = Projection::of(&map).map_err(|cause| job.fault(cause))?;
    let mut library = Library::new(std::mem::take(&mut map.tilesets), job)?;
    let mut flat_layers =
        FlatLayer::all(std::mem::take(&mut map.layers), projection, &mut library, job);
    for flat in
        flat_layers.iter_mut().filter(|flat| flat.layer.kind == LayerKind::Tiles && !map.infinite)
    {
        let layer = &mut flat.layer;
        if (layer.width, layer.height) == (0, 0) {
            (layer.width, layer.height) = (map.width, map.height);
        }
        if layer.data.is_none() && layer.chunks.is_empty() {
            return Err(job.fault(format!("layer `{}` has no data", flat.name)));
        }
    }
    let (corner, size) = bounds(&map, &flat_layers).map_err(|cause| job.fault(cause))?;
    let origin = DVec2::from(corner.map(|value| value as f64));
    flat_layers
        .iter_mut()
        .flat_map(|flat| &mut flat.objects)
        .for_each(|(thing, _)| thing.shape.shift(-origin));
    Ok(Canvas { layers: flat_layers, library, projection, map, corner, size })
}

fn read(text: &str, job: &mut ImportJob) -> Result<TiledLevel, FileError> {
    let mut canvas = canvas(text, job)?;
    let is_previewed = job.purpose == Purpose::Preview && !job.is_one_of_many;
    let preview =
        is_previewed.then(|| picture::draw(&canvas, Backdrop::for_preview(canvas.size), job));
    let pictures =
        Vec::from_iter(canvas.layers.extract_if(.., |flat| flat.layer.kind == LayerKind::Image));
    let mut pictures = pictures.iter().filter_map(|flat| flat.layer.image.as_ref());
    let has_art = canvas.library.has_pictures() || pictures.any(|name| job.beside(name).is_file());

    let needs_tilesets = |source: &WallSource| {
        matches!(source, WallSource::Property(_) | WallSource::Class(_) | WallSource::Shapes(_))
    };
    if let Some(cause) =
        canvas.library.unread_tileset.take_if(|_| job.choices.walls.iter().any(needs_tilesets))
    {
        return Err(cause);
    }
    let chosen = guess::choose_walls(&canvas, job)?;
    let (tiles, things) = walls::paint(&canvas, &chosen, job)?;
    job.summary.picture = preview.flatten().and_then(Backdrop::into_preview);
    let Canvas { map, projection, corner, .. } = canvas;
    let origin = DVec2::from(corner.map(|value| value as f64));
    let units = projection.units_per_cell();
    let level = ImportedLevel {
        things,
        units_per_cell: units.into(),
        origin: (origin * units).into(),
        ..ImportedLevel::bare(tiles)
    };
    let mut properties = map.properties.as_written();
    properties.extend((!map.class.is_empty()).then(|| ("class".into(), map.class)));
    Ok(TiledLevel { level, projection, rows: map.height, properties, has_art })
}

/// The top-left cell and the size. An infinite map reaches as far as any chunk or object does.
fn bounds(map: &TiledMap, flat_layers: &[FlatLayer]) -> Result<([i64; 2], Size), SizeError> {
    let patches = flat_layers.iter().flat_map(|flat| flat.patches(true)).map(|patch| {
        let corner = DVec2::from(patch.corner.map(|value| value as f64));
        [corner, corner + DVec2::from(patch.extent.map(|value| value as f64))]
    });
    let things = flat_layers
        .iter()
        .flat_map(|flat| &flat.objects)
        .filter(|(thing, _)| !thing.shape.corners.is_empty())
        .map(|(thing, _)| {
            let [min, max] = thing.shape.bounds();
            [min.floor(), max.ceil().max(min.floor() + 1.0)]
        });
    let all = patches.chain(things).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    match all.filter(|_| map.infinite) {
        Some([min, max]) => {
            let corner = min.to_array().map(|value| value.clamp(-1e15, 1e15) as i64);
            Ok((corner, Size::new((max.x - min.x) as u64, (max.y - min.y) as u64)?))
        }
        None => Ok(([0; 2], Size::new(map.width, map.height)?)),
    }
}
