//! Godot's collision shapes and navigation polygons, as outlines in their own pixels.

use glam::{DAffine2, DVec2};

use super::file::{Section, Version};
use super::project::{Linked, Project};
use super::tree::SceneNode;
use super::value::{NodeProperties, Value};
use crate::FileError;
use crate::import::shape::{Form, Shape};

/// A line gets this much width, so that it parts the cells on its two sides.
const HAIR: f64 = 0.01;
/// A world boundary is taken to reach this far.
pub const ENDLESS: f64 = 1e7;

/// The shapes of a `CollisionShape2D` or a `CollisionPolygon2D`.
pub fn of_node(node: &SceneNode, project: &mut Project) -> Result<Linked<Vec<Shape>>, FileError> {
    if let Some(shape) = node.get("shape") {
        return of_resource(&shape, project);
    }
    let corners = node.points("polygon")?;
    Ok(Ok(if node.number("build_mode", 0.0)? == 0.0 {
        polygon(corners).into_iter().collect()
    } else {
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        ends.map(|(&from, &to)| line([from, to])).collect()
    }))
}

pub fn of_resource(value: &Value, project: &mut Project) -> Result<Linked<Vec<Shape>>, FileError> {
    project.resource(value)?.map_or_else(|why| Ok(Err(why)), |shape| outlines(&shape).map(Ok))
}

fn outlines(shape: &Section) -> Result<Vec<Shape>, FileError> {
    let radius = || shape.number("radius", 10.0);
    Ok(match shape.class().as_str() {
        "RectangleShape2D" => {
            let size = shape.vector("size", 2.0 * shape.vector("extents", DVec2::splat(10.0))?)?;
            vec![centred(size, Form::Polygon)]
        }
        "CircleShape2D" => vec![capsule(radius()?, 0.0)],
        "CapsuleShape2D" => {
            let straight = match shape.file.version {
                Version::Godot3 => shape.number("height", 20.0)?,
                Version::Godot4 => shape.number("height", 30.0)? - 2.0 * radius()?,
            };
            vec![capsule(radius()?, straight.max(0.0))]
        }
        "ConvexPolygonShape2D" => polygon(shape.points("points")?).into_iter().collect(),
        "ConcavePolygonShape2D" => {
            shape.points("segments")?.as_chunks().0.iter().copied().map(line).collect()
        }
        "SegmentShape2D" => {
            vec![line([shape.vector("a", DVec2::ZERO)?, shape.vector("b", 10.0 * DVec2::Y)?])]
        }
        "WorldBoundaryShape2D" | "LineShape2D" => {
            let normal = shape.vector("normal", DVec2::NEG_Y)?.normalize_or_zero();
            let foot = normal * shape.number("distance", shape.number("d", 0.0)?)?;
            let (along, behind) = (ENDLESS * normal.perp(), -ENDLESS * normal);
            let corners = [along, -along, behind - along, behind + along];
            polygon(corners.map(|corner| foot + corner).into()).into_iter().collect()
        }
        "SeparationRayShape2D" | "RayShape2D" => Vec::new(),
        other => return Err(shape.fault(format!("`{other:.60}` is not a 2D collision shape"))),
    })
}

/// A navigation polygon's faces. Its `outlines` are only what they were baked from.
pub fn navigation(value: &Value, project: &mut Project) -> Result<Linked<Vec<Shape>>, FileError> {
    let resource = match project.resource(value)? {
        Ok(resource) => resource,
        Err(why) => return Ok(Err(why)),
    };
    let (vertices, mut faces) = (resource.points("vertices")?, Vec::new());
    for face in resource.items("polygons")? {
        let corner = |index: usize| {
            let missing = || face.fault(format!("the polygon has no vertex {index}"));
            vertices.get(index).copied().ok_or_else(missing)
        };
        let corners = face.packed("a list of vertices")?.into_iter().map(corner);
        faces.extend(polygon(corners.collect::<Result<_, _>>()?));
    }
    Ok(if faces.is_empty() && !resource.items("outlines")?.is_empty() {
        Err("it has outlines but no polygons; bake it in Godot".into())
    } else {
        Ok(faces)
    })
}

pub fn polygon(corners: Vec<DVec2>) -> Option<Shape> {
    let corners: Vec<_> = corners.into_iter().map(Into::into).collect();
    (corners.len() >= 3).then_some(Shape { corners, form: Form::Polygon })
}

pub fn point(at: DVec2) -> Shape {
    Shape { corners: vec![at.into()], form: Form::Line }
}

pub fn centred(size: DVec2, form: Form) -> Shape {
    Shape { corners: Shape::box_corners(-size / 2.0, size).map(Into::into).into(), form }
}

fn capsule(radius: f64, straight: f64) -> Shape {
    let size = DVec2::new(0.0, straight) + 2.0 * radius;
    centred(size, Form::Rounded(radius / size))
}

fn line([from, to]: [DVec2; 2]) -> Shape {
    let across = HAIR * (to - from).normalize_or_zero().perp();
    Shape {
        corners: [from, to, to + across, from + across].map(Into::into).into(),
        form: Form::Polygon,
    }
}

pub fn all_moved(shapes: &[Shape], by: DAffine2) -> impl Iterator<Item = Shape> {
    shapes.iter().map(move |shape| shape.transformed(by))
}
