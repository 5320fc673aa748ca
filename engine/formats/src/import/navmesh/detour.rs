//! Detour's navigation meshes: the tile sets that RecastDemo saves, and single tiles.

use std::io::Read;
use std::path::Path;

use glam::DVec3;
use jamscope_engine::level::mesh::{FloorMesh, MeshLink, Patchwork, StitchLimits, Up};

use super::GameMesh;
use crate::error::counted;
use crate::import::bytes::{ByteOrder, Bytes, Damage};
use crate::import::job::ImportJob;
use crate::import::reader::Reader;

const SET: u32 = u32::from_be_bytes(*b"MSET");
const TILE: u32 = u32::from_be_bytes(*b"DNAV");
const SET_VERSION: u32 = 1;
const TILE_VERSION: u32 = 7;
/// recast4j numbers its own layouts from here.
const RECAST4J_VERSIONS: u32 = 0x8800;
const MOST_TILES: usize = 1 << 20;
/// The corners that each polygon has room for.
const CORNERS: usize = 6;
/// Detour joins the edges of two tiles that are this near in plan.
const TILE_SLACK: f64 = 0.01;

const MAGIC: &[&[u8]] = &[b"TESM", b"MSET", b"VAND", b"DNAV"];

pub const READER: Reader = Reader {
    magic: MAGIC,
    in_folders: &["bin", "navmesh"],
    is_no_level,
    read: |file, mut job| read(file.bytes, &mut job).map_err(|cause| job.fault(cause))?.finish(job),
    ..Reader::PLAIN
};

/// Most `.bin` files are something else.
fn is_no_level(path: &Path) -> bool {
    let mut start = [0; 4];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_err() || !MAGIC.contains(&&start[..])
}

struct DetourTile {
    vertices: Vec<[f64; 3]>,
    polygons: Vec<DetourPolygon>,
    /// Each with the flags of the polygon that stands for it.
    links: Vec<(MeshLink, u16)>,
    /// The highest step that an agent can take.
    climb: f64,
}

struct DetourPolygon {
    corners: Vec<u32>,
    /// A query passes only polygons that share a flag with it.
    flags: u16,
    area: u8,
    is_link: bool,
}

fn read(bytes: &[u8], job: &mut ImportJob) -> Result<GameMesh, Damage> {
    let tiles = tiles(bytes)?;
    let ground = || tiles.iter().flat_map(|tile| &tile.polygons).filter(|polygon| !polygon.is_link);
    // A tool that sets no flags leaves them to the game.
    let has_flags = ground().any(|polygon| polygon.flags != 0);
    let is_open = |flags: u16| flags != 0 || !has_flags;
    let (mut patchwork, mut areas) = (Patchwork::default(), Vec::new());
    for tile in &tiles {
        let open =
            || tile.polygons.iter().filter(|polygon| !polygon.is_link && is_open(polygon.flags));
        let faces = open().map(|polygon| polygon.corners.clone()).collect();
        patchwork.add(&tile.vertices, faces).map_err(|cause| cause.to_string())?;
        areas.extend(open().map(|polygon| polygon.area));
    }
    job.note(format!("It has {}.", counted(tiles.len(), "tile")));
    if let closed @ 1.. = ground().count() - areas.len() {
        job.note(format!(
            "Polygons that have no flags are left out, since no query can pass them: {closed}."
        ));
    }
    let climb = tiles.iter().map(|tile| tile.climb).fold(TILE_SLACK, f64::max);
    let mesh = patchwork
        .stitch(Up::Y, StitchLimits { across: TILE_SLACK, up: 2.0 * climb })
        .and_then(|()| FloorMesh::new(&patchwork.vertices, patchwork.faces))
        .map_err(|cause| cause.to_string())?;
    let links = tiles.iter().flat_map(|tile| &tile.links).filter(|link| is_open(link.1));
    Ok(GameMesh {
        links: links.map(|link| link.0).collect(),
        ..GameMesh::bare(mesh.with_areas(areas))
    })
}

fn tiles(bytes: &[u8]) -> Result<Vec<DetourTile>, Damage> {
    let mut file = Bytes::new(bytes);
    if bytes.starts_with(b"MSET") || bytes.starts_with(b"DNAV") {
        file.order = ByteOrder::Big;
    }
    match file.clone().u32()? {
        TILE => return Ok(vec![tile(file)?]),
        SET => _ = file.u32()?,
        _ => return Err("it does not start as a Detour tile set does".into()),
    }
    check_version("tile set", file.u32()?, SET_VERSION)?;
    let count = file.count()?;
    if count > MOST_TILES {
        return Err(format!("it claims {count} tiles, and at most {MOST_TILES} can be read"));
    }
    // The origin, the size of a tile, and the most tiles and polygons.
    file.take(28)?;
    // A tile's reference and size take 8 bytes, or 16 where references have 64 bits.
    let has_tile_after = |header: usize| {
        let mut ahead = file.clone();
        ahead.take(header).and_then(|_| ahead.u32()) == Ok(TILE)
    };
    let (reference, padding) = if has_tile_after(8) {
        (4, 0)
    } else if has_tile_after(12) {
        (8, 0)
    } else {
        (8, 4)
    };
    let mut next = || {
        file.take(reference)?;
        let size = file.count()?;
        file.take(padding)?;
        tile(file.records(1, size)?)
    };
    (1..=count)
        .map(|number| next().map_err(|cause| format!("at tile {number} of {count}, {cause}")))
        .collect()
}

fn check_version(what: &str, found: u32, known: u32) -> Result<(), Damage> {
    match found {
        _ if found == known => Ok(()),
        _ if found >> 8 == RECAST4J_VERSIONS >> 8 => Err(format!(
            "it is a {what} in recast4j's own layout, version {found:#x}; save it with `cCompatibility` on"
        )),
        _ => Err(format!(
            "it is a Detour {what} of version {found}, and only version {known} can be read"
        )),
    }
}

fn tile(mut data: Bytes) -> Result<DetourTile, Damage> {
    if data.u32()? != TILE {
        return Err("it does not have the `DNAV` that a tile starts with".into());
    }
    check_version("tile", data.u32()?, TILE_VERSION)?;
    // Where it lies among the tiles, and the game's own number for it.
    data.take(16)?;
    let mut counts = [0; 9];
    for count in &mut counts {
        *count = data.count()?;
    }
    let [
        polygons,
        vertices,
        neighbours,
        details,
        detail_vertices,
        detail_triangles,
        tree_nodes,
        links,
        _,
    ] = counts;
    let [_height, _radius, climb] = data.point()?;
    // Its bounds, and their scale in the tree.
    data.take(28)?;

    let mut records = data.records(vertices, 12)?;
    let vertices = (0..vertices).map(|_| records.point()).collect::<Result<_, _>>()?;
    let mut records = data.records(polygons, 32)?;
    let polygons: Vec<_> =
        (0..polygons).map(|_| polygon(&mut records)).collect::<Result<_, _>>()?;
    for (count, size) in
        [(details, 12), (detail_vertices, 12), (detail_triangles, 4), (tree_nodes, 16)]
    {
        data.records(count, size)?;
    }
    // Those come after the table of neighbours, whose size depends on that of a reference. Only
    // the sum matters, since the links are last.
    let table = data.rest().len().checked_sub(links.saturating_mul(36));
    let table =
        table.filter(|table| [12, 16].map(|size| neighbours.saturating_mul(size)).contains(table));
    data.take(
        table.ok_or(
            "its size does not match what it holds; was Detour built with another layout?",
        )?,
    )?;
    let links = (0..links).map(|_| link(&mut data, &polygons)).collect::<Result<_, _>>()?;
    Ok(DetourTile { vertices, polygons, links, climb: if climb.is_finite() { climb } else { 0.0 } })
}

fn polygon(record: &mut Bytes) -> Result<DetourPolygon, Damage> {
    record.u32()?;
    let mut corners =
        (0..CORNERS).map(|_| record.u16().map(u32::from)).collect::<Result<Vec<_>, _>>()?;
    // Its neighbours follow from the corners.
    record.take(2 * CORNERS)?;
    let flags = record.u16()?;
    let count = usize::from(record.u8()?);
    let area_and_type = record.u8()?;
    if count > CORNERS {
        return Err(format!("a polygon claims {count} corners, and Detour has room for {CORNERS}"));
    }
    corners.truncate(count);
    Ok(DetourPolygon {
        corners,
        flags,
        area: area_and_type & 0x3f,
        is_link: area_and_type >> 6 == 1,
    })
}

fn link(record: &mut Bytes, polygons: &[DetourPolygon]) -> Result<(MeshLink, u16), Damage> {
    let ends = [record.point()?, record.point()?].map(DVec3::from);
    let _radius = record.f32()?;
    let polygon = polygons.get(usize::from(record.u16()?));
    let two_way = record.u8()? & 1 != 0;
    // The side of the tile that it leaves by, and the game's own number for it.
    record.take(5)?;
    match polygon {
        Some(polygon) if ends.iter().all(|end| end.is_finite()) => {
            Ok((MeshLink { ends, two_way }, polygon.flags))
        }
        _ => Err("an off-mesh link is damaged".into()),
    }
}
