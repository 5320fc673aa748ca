//! What a 3D scene has that bears on a level: its navigation regions and links, and its markers.

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, EulerRot};
use jamscope_engine::level::mesh::{FloorMesh, MeshLink, Patchwork, StitchLimits, Up};

use super::file::Section;
use super::project::{Linked, Project};
use super::tree::{PLACELESS, SceneNode, Tree};
use super::value::NodeProperties;
use super::{object, shapes};
use crate::FileError;
use crate::import::job::ImportJob;
use crate::import::level::LevelObject;
use crate::import::navmesh::GameMesh;
use crate::import::words;

/// Godot joins the edges of regions that are this near, unless the project says otherwise.
const EDGE_MARGIN: f64 = 0.25;
const NOT_BAKED: &str = "it has no polygons; bake it in Godot";

/// A navigation mesh in the scene's coordinates.
struct MeshPiece {
    vertices: Vec<[f64; 3]>,
    faces: Vec<Vec<u32>>,
}

struct SpatialRegion {
    name: String,
    /// The navigation layers that it is on, a bit each.
    layers: u32,
    uses_edge_connections: bool,
    piece: Linked<MeshPiece>,
}

#[derive(Default)]
pub struct Spatial {
    regions: Vec<SpatialRegion>,
    /// Each with its navigation layers.
    links: Vec<(MeshLink, u32)>,
    markers: Vec<(LevelObject, DVec3)>,
    edge_margin: f64,
}

/// A `NavigationMesh` that is opened by itself.
pub fn of_resource(resource: &Section, job: &ImportJob) -> Result<GameMesh, FileError> {
    let class = resource.class();
    if class != "NavigationMesh" {
        return Err(job.fault(format!(
            "it is a Godot `{class:.60}`, not a scene; open a scene that uses it"
        )));
    }
    let MeshPiece { vertices, faces } =
        piece(resource, DAffine3::IDENTITY)?.map_err(|why| job.fault(why))?;
    FloorMesh::new(&vertices, faces).map(GameMesh::bare).map_err(|cause| job.fault(cause))
}

impl Spatial {
    pub fn of(tree: &Tree, project: &mut Project) -> Result<Self, FileError> {
        let mut spatial = Self::default();
        for (index, node) in tree.nodes.iter().enumerate() {
            match node.class.as_str() {
                "NavigationRegion3D" | "NavigationMeshInstance"
                    if node.flag("enabled", true)? =>
                {
                    spatial.add_region(tree, index, project)?
                }
                "NavigationLink3D" if node.flag("enabled", true)? => {
                    spatial.links.push((link(node, to_scene(tree, index)?)?, layers(node)?))
                }
                "Marker3D" | "Position3D" | "Area3D" => {
                    spatial.markers.push((marker(tree, index), to_scene(tree, index)?.translation))
                }
                _ => {}
            }
        }
        if spatial.regions.len() > 1
            && project.setting("3d/use_edge_connections").as_deref() != Some("false")
        {
            let margin = project
                .setting("3d/default_edge_connection_margin")
                .and_then(|text| text.parse().ok());
            spatial.edge_margin =
                margin.filter(|margin: &f64| margin.is_finite()).unwrap_or(EDGE_MARGIN);
        }
        Ok(spatial)
    }

    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    pub fn has_faces(&self) -> bool {
        self.regions.iter().any(|region| region.piece.is_ok())
    }

    fn add_region(
        &mut self,
        tree: &Tree,
        index: usize,
        project: &mut Project,
    ) -> Result<(), FileError> {
        let node = &tree.nodes[index];
        let resource = node.get("navigation_mesh").or_else(|| node.get("navmesh"));
        let piece = match resource.map(|value| project.resource(&value)).transpose()? {
            Some(Ok(resource)) => piece(&resource, to_scene(tree, index)?)?,
            Some(Err(why)) => Err(why),
            None => Err("it has no navigation mesh; give it one and bake it in Godot".into()),
        };
        project.spend(
            piece
                .iter()
                .map(|piece| piece.vertices.len() + piece.faces.iter().map(Vec::len).sum::<usize>())
                .sum(),
        )?;
        let uses_edge_connections = node.flag("use_edge_connections", true)?;
        self.regions.push(SpatialRegion {
            name: tree.path(index),
            layers: layers(node)?,
            uses_edge_connections,
            piece,
        });
        Ok(())
    }

    /// What agents can use: the first navigation layer, or all of them if nothing is on that.
    pub fn mesh(self, job: &mut ImportJob) -> Result<GameMesh, FileError> {
        let used = self.regions.iter().fold(0, |all, region| all | region.layers);
        let usual = if used & 1 == 0 { used } else { 1 };
        let (has_faces, mut joined, mut apart) = (self.has_faces(), Vec::new(), Vec::new());
        for SpatialRegion { name, layers, uses_edge_connections, piece } in self.regions {
            match piece {
                Err(why) if !has_faces => {
                    return Err(job.fault(format!("`{name}` cannot be used: {why}. If a script bakes it, connect the running game")));
                }
                Err(why) => job.warn(format!("`{name}` is left out: {why}.")),
                Ok(_) if layers & usual == 0 => job.note(format!(
                    "`{name}` is left out: it is not on the first navigation layer."
                )),
                Ok(piece) if uses_edge_connections => joined.push(piece),
                Ok(piece) => apart.push(piece),
            }
        }
        let build = || {
            let mut patchwork = Patchwork::default();
            joined.into_iter().try_for_each(|piece| patchwork.add(&piece.vertices, piece.faces))?;
            if self.edge_margin > 0.0 && !patchwork.faces.is_empty() {
                patchwork.stitch(
                    Up::Y,
                    StitchLimits { across: self.edge_margin, up: self.edge_margin },
                )?;
            }
            apart.into_iter().try_for_each(|piece| patchwork.add(&piece.vertices, piece.faces))?;
            FloorMesh::new(&patchwork.vertices, patchwork.faces)
        };
        let links =
            self.links.into_iter().filter(|link| link.1 & usual != 0).map(|link| link.0).collect();
        Ok(GameMesh {
            mesh: build().map_err(|cause| job.fault(cause))?,
            links,
            markers: self.markers,
        })
    }
}

fn piece(resource: &Section, to_scene: DAffine3) -> Result<Linked<MeshPiece>, FileError> {
    let vertices =
        resource.get("vertices").map(|value| value.tuples::<3>()).transpose()?.unwrap_or_default();
    let mut faces = Vec::new();
    for face in resource.items("polygons")? {
        let corners: Vec<u32> = face.packed("a list of vertices")?;
        if let Some(missing) = corners.iter().find(|&&corner| corner as usize >= vertices.len()) {
            return Err(face.fault(format!("the mesh has no vertex {missing}")));
        }
        faces.extend((corners.len() >= 3).then_some(corners));
    }
    let vertices = vertices
        .into_iter()
        .map(|vertex| to_scene.transform_point3(vertex.into()).into())
        .collect();
    Ok(if faces.is_empty() { Err(NOT_BAKED.into()) } else { Ok(MeshPiece { vertices, faces }) })
}

fn layers(node: &SceneNode) -> Result<u32, FileError> {
    node.number("navigation_layers", 1.0).map(|layers| layers as u32)
}

fn vector(node: &SceneNode, key: &str, default: DVec3) -> Result<DVec3, FileError> {
    node.get(key).map_or(Ok(default), |value| value.tuple().map(DVec3::from))
}

fn link(node: &SceneNode, to_scene: DAffine3) -> Result<MeshLink, FileError> {
    let ends =
        [vector(node, "start_position", DVec3::ZERO)?, vector(node, "end_position", DVec3::ZERO)?];
    Ok(MeshLink {
        ends: ends.map(|end| to_scene.transform_point3(end)),
        two_way: node.flag("bidirectional", true)?,
    })
}

/// Its own names say what it is for, or else those of the node that holds it.
fn marker(tree: &Tree, index: usize) -> LevelObject {
    let node = &tree.nodes[index];
    let mut thing = LevelObject::new(
        object::stem(&node.name).into(),
        node.name.clone(),
        shapes::point(DVec2::ZERO),
    );
    thing.aliases = tree
        .lineage(index)
        .take(2)
        .filter(|node| node.parent.is_some())
        .flat_map(object::names)
        .collect();
    thing.usual_role = thing.aliases.iter().find_map(|name| words::role_in(name));
    thing
}

/// A node is placed in its parent, up to one that has no place or is `top_level`.
fn to_scene(tree: &Tree, index: usize) -> Result<DAffine3, FileError> {
    let mut whole = DAffine3::IDENTITY;
    for node in tree.lineage(index) {
        if PLACELESS.contains(&node.class.as_str())
            || node.class.ends_with("2D")
            || node.class == "Control"
        {
            break;
        }
        whole = transform(node)? * whole;
        if node.flag("top_level", false)? {
            break;
        }
    }
    Ok(whole)
}

/// The editor saves a `transform`. A scene that was written by hand may have its parts instead.
fn transform(node: &SceneNode) -> Result<DAffine3, FileError> {
    if let Some(value) = node.get("transform") {
        let numbers = value.tuple::<12>()?;
        let rows = DMat3::from_cols_slice(&numbers[..9]);
        return Ok(DAffine3::from_mat3_translation(
            rows.transpose(),
            DVec3::from_slice(&numbers[9..]),
        ));
    }
    let turn = vector(
        node,
        "rotation",
        vector(node, "rotation_degrees", DVec3::ZERO)?.map(f64::to_radians),
    )?;
    let rotation = DQuat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
    Ok(DAffine3::from_scale_rotation_translation(
        vector(node, "scale", DVec3::ONE)?,
        rotation,
        vector(node, "position", DVec3::ZERO)?,
    ))
}
