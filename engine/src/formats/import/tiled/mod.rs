//! Tiled maps and worlds, in XML or JSON.

mod library;
mod markup;
mod model;
mod projection;
mod strata;
mod tile_data;
mod walls;
mod world;
mod xml;

use std::path::Path;

use glam::DVec2;
use serde::de::DeserializeOwned;
pub(super) use world::read as read_world;

use super::{job::Job, level::Level};
use crate::{
    formats::{FileError, ParseError},
    grid::{Size, SizeError},
};
use library::Library;
use model::{LayerKind, Map};
use projection::Projection;
use strata::Stratum;
use walls::Canvas;

pub(super) const OBJECT_LAYER_KIND: &str = "object layer";

fn parse<T: DeserializeOwned>(
    text: &str,
    path: &Path,
    from_xml: fn(&str) -> Result<T, ParseError>,
) -> Result<T, FileError> {
    let parsed =
        if text.trim_start().starts_with('<') { from_xml(text) } else { ParseError::json(text) };
    parsed.map_err(FileError::parsing(path))
}

pub(super) fn read(text: &str, job: &mut Job) -> Result<Level, FileError> {
    let mut map: Map = parse(text, &job.path, xml::map)?;
    let projection = Projection::of(&map).map_err(|cause| job.fault(cause))?;
    let mut library = Library::new(std::mem::take(&mut map.tilesets), job)?;
    let mut strata = Stratum::all(std::mem::take(&mut map.layers), projection, &mut library, job);
    for stratum in
        strata.iter_mut().filter(|stratum| stratum.layer.kind == LayerKind::Tiles && !map.infinite)
    {
        let layer = &mut stratum.layer;
        if (layer.width, layer.height) == (0, 0) {
            (layer.width, layer.height) = (map.width, map.height);
        }
        if layer.data.is_none() && layer.chunks.is_empty() {
            return Err(job.fault(format!("layer `{}` has no data", stratum.name)));
        }
    }
    let (corner, size) = bounds(&map, &strata).map_err(|cause| job.fault(cause))?;
    let origin = DVec2::from(corner.map(|value| value as f64));
    strata
        .iter_mut()
        .flat_map(|stratum| &mut stratum.things)
        .for_each(|(thing, _)| thing.shape.shift(-origin));

    let chosen = walls::choose(&strata, &mut library, job)?;
    let canvas = Canvas { strata: &strata, is_infinite: map.infinite, corner, size };
    let (tiles, things) = canvas.paint(&chosen, &library, job)?;
    let units = projection.units_per_cell();
    Ok(Level {
        name: String::new(),
        tiles,
        things,
        units_per_cell: units.into(),
        origin: (origin * units).into(),
    })
}

/// The top-left cell and the size. An infinite map reaches as far as any chunk or object does.
fn bounds(map: &Map, strata: &[Stratum]) -> Result<([i64; 2], Size), SizeError> {
    let patches = strata.iter().flat_map(|stratum| stratum.patches(true)).map(|patch| {
        let corner = DVec2::from(patch.corner.map(|value| value as f64));
        [corner, corner + DVec2::from(patch.extent.map(|value| value as f64))]
    });
    let things = strata
        .iter()
        .flat_map(|stratum| &stratum.things)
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
