//! A navigation mesh in glTF 2, as text or binary. It may lie among the level's art.

use std::collections::BTreeMap;

use base64::prelude::*;
use glam::{DAffine3, DMat4, DQuat, DVec3};
use jamscope_engine::level::mesh::{FloorMesh, MeshError, Patchwork, is_mostly_level};
use serde::Deserialize;

use super::{GameMesh, is_named_as_mesh, names_a_mesh};
use crate::import::bytes::{Bytes, Damage};
use crate::import::job::ImportJob;
use crate::import::listing;
use crate::import::reader::{FileData, Reader};
use crate::{FileError, ParseError};

/// Of all the nodes together. A few bytes can use a large mesh many times.
const MOST_POINTS: usize = 12_000_000;

pub const READER: Reader = Reader {
    magic: &[b"glTF"],
    is_surely: |file| file.has_keys(&["asset", "meshes"]),
    in_folders: &["gltf", "glb"],
    is_no_level: |path| !is_named_as_mesh(path),
    read: |file, mut job| GameMesh::bare(read(file, &mut job)?).finish(job),
    ..Reader::PLAIN
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GltfDocument {
    extensions_required: Vec<String>,
    scene: usize,
    scenes: Vec<GltfScene>,
    nodes: Vec<GltfNode>,
    meshes: Vec<GltfMesh>,
    accessors: Vec<Accessor>,
    buffer_views: Vec<BufferView>,
    buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

/// All that is read before the version is known.
#[derive(Deserialize)]
struct GltfHeader {
    asset: Asset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GltfScene {
    nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GltfNode {
    name: String,
    children: Vec<usize>,
    mesh: Option<usize>,
    matrix: Option<[f64; 16]>,
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GltfMesh {
    name: String,
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: BTreeMap<String, usize>,
    indices: Option<usize>,
    mode: Option<u8>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Accessor {
    buffer_view: Option<usize>,
    byte_offset: usize,
    component_type: u16,
    count: usize,
    sparse: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BufferView {
    buffer: usize,
    byte_offset: usize,
    byte_length: usize,
    byte_stride: Option<usize>,
}

#[derive(Deserialize)]
struct Buffer {
    uri: Option<String>,
}

/// A mesh where a node puts it.
struct GltfInstance<'a> {
    name: &'a str,
    mesh: &'a GltfMesh,
    to_scene: DAffine3,
    is_named_as_mesh: bool,
}

fn read(file: &FileData, job: &mut ImportJob) -> Result<FloorMesh, FileError> {
    let (text, mut inside) = match file.bytes.starts_with(b"glTF") {
        true => chunks(file.bytes).map_err(|cause| job.fault(cause))?,
        false => (file.text(), &[][..]),
    };
    let GltfHeader { asset } = ParseError::json(text).map_err(FileError::parsing(file.path))?;
    if !asset.version.starts_with('2') {
        return Err(job.fault(other_version(&asset.version)));
    }
    let document: GltfDocument = ParseError::json(text).map_err(FileError::parsing(file.path))?;
    let packs_meshes = |name: &&String| {
        name.contains("mesh_compression")
            || name.contains("meshopt")
            || name.contains("mesh_quantization")
    };
    if let Some(name) = document.extensions_required.iter().find(packs_meshes) {
        return Err(job.fault(format!(
            "its meshes are packed with `{name:.60}`; export it without compression"
        )));
    }
    let mut instances = document.instances().map_err(|cause| job.fault(cause))?;
    let is_any_named = instances.iter().any(|instance| instance.is_named_as_mesh);
    let count = instances.len();
    instances.retain(|instance| instance.is_named_as_mesh || !is_any_named);
    let names = listing(
        instances.iter().map(|instance| format!("`{:.60}`", instance.name)),
        instances.len(),
    );
    if instances.len() < count {
        job.note(format!("The navigation mesh is {names}, and the other meshes are left out."));
    }
    let buffers = document
        .buffers
        .iter()
        .map(|buffer| buffer.bytes(&mut inside, job))
        .collect::<Result<Vec<_>, _>>()?;
    let Patchwork { vertices, faces, .. } =
        document.faces(&instances, &buffers).map_err(|cause| job.fault(cause))?;
    if !is_any_named
        && !is_named_as_mesh(file.path)
        && !faces.is_empty()
        && !is_mostly_level(&vertices, &faces)
    {
        return Err(job.fault(format!(
            "it looks like a level's art, and none of its meshes ({names}) has `navmesh` in its name; name the navigation mesh so"
        )));
    }
    FloorMesh::new(&vertices, faces).map_err(|cause| job.fault(cause))
}

fn other_version(version: &str) -> Damage {
    format!("it is glTF {version:.20}, and only glTF 2 can be read")
}

/// The JSON and the buffer of a binary file.
fn chunks(bytes: &[u8]) -> Result<(&str, &[u8]), Damage> {
    let mut file = Bytes::new(bytes);
    let [_magic, version, _length] = [file.u32()?, file.u32()?, file.u32()?];
    if version != 2 {
        return Err(other_version(&version.to_string()));
    }
    let mut chunk = || {
        if file.rest().is_empty() {
            return Ok(&[][..]);
        }
        let [length, _kind] = [file.count()?, file.count()?];
        file.take(length)
    };
    Ok((str::from_utf8(chunk()?).map_err(|_| "its JSON is not UTF-8")?, chunk()?))
}

impl Buffer {
    /// Only the first that names no file has what is `inside` a binary one.
    fn bytes(&self, inside: &mut &[u8], job: &mut ImportJob) -> Result<Vec<u8>, FileError> {
        let Some(uri) = &self.uri else { return Ok(std::mem::take(inside).into()) };
        match uri
            .strip_prefix("data:")
            .map(|data| data.split_once(";base64,").map_or("", |parts| parts.1))
        {
            Some(digits) => BASE64_STANDARD
                .decode(digits)
                .map_err(|cause| job.fault(format!("a buffer has damaged base64 ({cause})"))),
            None => job.read_linked_bytes(
                &job.beside(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
            ),
        }
    }
}

impl GltfNode {
    fn transform(&self) -> DAffine3 {
        let rotation = self.rotation.map_or(DQuat::IDENTITY, DQuat::from_array);
        let scale = self.scale.map_or(DVec3::ONE, DVec3::from);
        match &self.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
            None => {
                DAffine3::from_scale_rotation_translation(scale, rotation, self.translation.into())
            }
        }
    }
}

fn numbered<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, Damage> {
    list.get(index).ok_or_else(|| format!("it names {what} {index}, and has only {}", list.len()))
}

impl GltfDocument {
    /// Those of its scene. A file with no scene is a library, whose meshes lie as they are.
    fn instances(&self) -> Result<Vec<GltfInstance<'_>>, Damage> {
        let at_origin = |mesh| instance(mesh, "", DAffine3::IDENTITY, false);
        if self.scenes.is_empty() {
            return Ok(self.meshes.iter().map(at_origin).collect());
        }
        let roots = numbered(&self.scenes, self.scene, "scene")?.nodes.iter().rev();
        let mut open = Vec::from_iter(roots.map(|&index| (index, DAffine3::IDENTITY, false)));
        let (mut is_met, mut instances) = (vec![false; self.nodes.len()], Vec::new());
        while let Some((index, above, is_under_named)) = open.pop() {
            let node = numbered(&self.nodes, index, "node")?;
            if std::mem::replace(&mut is_met[index], true) {
                return Err(format!("node {index} has two parents, or is its own"));
            }
            let (to_scene, is_named) =
                (above * node.transform(), is_under_named || names_a_mesh(&node.name));
            if let Some(mesh) = node.mesh {
                instances.push(instance(
                    numbered(&self.meshes, mesh, "mesh")?,
                    &node.name,
                    to_scene,
                    is_named,
                ));
            }
            open.extend(node.children.iter().rev().map(|&child| (child, to_scene, is_named)));
        }
        Ok(instances)
    }

    fn faces(&self, instances: &[GltfInstance], buffers: &[Vec<u8>]) -> Result<Patchwork, Damage> {
        let (mut patchwork, mut points) = (Patchwork::default(), 0usize);
        for (instance, primitive) in
            instances.iter().flat_map(|own| own.mesh.primitives.iter().map(move |part| (own, part)))
        {
            let Some(&position) = primitive.attributes.get("POSITION") else { continue };
            let positions = numbered(&self.accessors, position, "accessor")?;
            let indices = primitive
                .indices
                .map(|index| numbered(&self.accessors, index, "accessor"))
                .transpose()?;
            points = [positions.count, indices.map_or(1, |indices| indices.count)]
                .into_iter()
                .fold(points, usize::saturating_add);
            if points > MOST_POINTS {
                return Err(MeshError::TooManyFaces.to_string());
            }
            let vertices = match positions.component_type {
                FLOAT => self.values(positions, 12, buffers, |value| {
                    Ok(instance.to_scene.transform_point3(value.point()?.into()).into())
                })?,
                other => {
                    return Err(format!(
                        "its positions are of type {other}, and only floats can be read"
                    ));
                }
            };
            let corners = match indices.map(|indices| (indices, indices.component_type)) {
                None => (0..vertices.len() as u32).collect(),
                Some((indices, BYTE)) => {
                    self.values(indices, 1, buffers, |value| value.u8().map(u32::from))?
                }
                Some((indices, SHORT)) => {
                    self.values(indices, 2, buffers, |value| value.u16().map(u32::from))?
                }
                Some((indices, INT)) => self.values(indices, 4, buffers, |value| value.u32())?,
                Some((_, other)) => {
                    return Err(format!(
                        "its indices are of type {other}, which is no whole number"
                    ));
                }
            };
            patchwork
                .add(&vertices, triangles(&corners, primitive.mode))
                .map_err(|cause| cause.to_string())?;
        }
        Ok(patchwork)
    }

    fn values<T>(
        &self,
        accessor: &Accessor,
        size: usize,
        buffers: &[Vec<u8>],
        read: impl Fn(&mut Bytes) -> Result<T, Damage>,
    ) -> Result<Vec<T>, Damage> {
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = numbered(
            &self.buffer_views,
            view.ok_or("a mesh has a sparse accessor; export it without them")?,
            "buffer view",
        )?;
        let mut buffer = Bytes::new(numbered(buffers, view.buffer, "buffer")?);
        buffer.take(view.byte_offset)?;
        let whole = buffer.records(1, view.byte_length)?;
        let value = |index: usize| {
            let mut rest = whole.clone();
            rest.take(accessor.byte_offset)?;
            rest.records(index, view.byte_stride.unwrap_or(size))?;
            read(&mut rest)
        };
        (0..accessor.count).map(value).collect()
    }
}

const BYTE: u16 = 5121;
const SHORT: u16 = 5123;
const INT: u16 = 5125;
const FLOAT: u16 = 5126;

fn instance<'a>(
    mesh: &'a GltfMesh,
    node: &'a str,
    to_scene: DAffine3,
    is_named: bool,
) -> GltfInstance<'a> {
    let name = if node.is_empty() { &mesh.name } else { node };
    GltfInstance { name, mesh, to_scene, is_named_as_mesh: is_named || names_a_mesh(&mesh.name) }
}

/// Points and lines give none.
fn triangles(corners: &[u32], mode: Option<u8>) -> Vec<Vec<u32>> {
    const LIST: u8 = 4;
    const STRIP: u8 = 5;
    const FAN: u8 = 6;
    let in_strip =
        |(index, three): (usize, &[u32])| vec![three[index % 2], three[1 - index % 2], three[2]];
    match mode.unwrap_or(LIST) {
        LIST => corners.chunks_exact(3).map(Vec::from).collect(),
        STRIP => corners.windows(3).enumerate().map(in_strip).collect(),
        FAN => corners.windows(2).skip(1).map(|pair| vec![corners[0], pair[0], pair[1]]).collect(),
        _ => Vec::new(),
    }
}
