//! How the mesh is made: inflated outlines, triangles, polygons and their adjacency.

use glam::DVec2;
use jamscope_engine::maze::Model;

use super::{fill, hairline, on_sheet};
use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch, narrow};

pub const OUTLINES: LayerSpec = LayerSpec {
    title: "Inflated outlines",
    help: "Walls and obstacles, grown by the radius. An agent's middle stays outside them.",
    legend: |subject| {
        let radius =
            subject.mesh().map_or(0.0, |mesh| subject.maze.clearance(mesh.info().radius) as f32);
        Legend::one(
            Swatch::Line,
            subject.palette().normal,
            format!("{} from a wall", describe::cells(radius)),
        )
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::W,
    passes: &[Pass::new(SceneBand::Outlines, Redraw::AtEdits, Draw::Within(outlines))],
    ..LayerSpec::PLAIN
};

pub const TRIANGLES: LayerSpec = LayerSpec {
    title: "Triangles",
    help: "The constrained Delaunay triangulation of the ground within the inflated outlines.",
    legend: |subject| {
        let count = subject.mesh().map_or(0, |mesh| mesh.triangles().len() as u64);
        Legend::one(Swatch::Line, triangle_colour(subject), describe::count(count, "triangle"))
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::N,
    passes: &[Pass::new(SceneBand::Walls, Redraw::AtEdits, Draw::Within(triangles))],
    ..LayerSpec::PLAIN
};

pub const POLYGONS: LayerSpec = LayerSpec {
    title: "Polygons",
    help: "The navmesh: convex polygons that cover every place where an agent's middle can be.",
    legend: |subject| {
        let (count, colour) =
            (subject.mesh().map_or(0, |mesh| mesh.polygons().len() as u64), subject.palette().mesh);
        Legend::Keys(vec![
            Key::new(Swatch::Cell, colour.gamma_multiply(0.3), describe::count(count, "polygon")),
            Key::new(Swatch::Line, colour.gamma_multiply(0.6), "Portal"),
        ])
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::Num2,
    starts_on: true,
    passes: &[
        Pass::new(SceneBand::Walls, Redraw::AtEdits, Draw::Within(polygon_edges)),
        POLYGON_FILL,
    ],
    ..LayerSpec::PLAIN
};

const POLYGON_FILL: Pass = Pass {
    height: SceneBand::Floor,
    redraw: Redraw::AtEdits,
    draw: Draw::Whole(|subject| {
        let colour = subject.palette().mesh.gamma_multiply(0.11);
        // On a level with height, the floor's own shading shows where the mesh is.
        let mesh = subject.mesh().filter(|mesh| {
            subject.stack().is_none() || subject.maze.clearance(mesh.info().radius) > 0.0
        })?;
        Some(mesh.polygons().flat_map(|polygon| fill(polygon, colour)).collect())
    }),
};

pub const ADJACENCY: LayerSpec = LayerSpec {
    title: "Adjacency",
    help: "The graph that A* searches: each polygon's centroid, joined to its neighbours' through the \
           middle of the edge that they share.",
    legend: |subject| Legend::one(Swatch::Line, subject.palette().regions[1], "Neighbours"),
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::J,
    passes: &[Pass::new(SceneBand::Outlines, Redraw::AtEdits, Draw::Within(adjacency))],
    ..LayerSpec::PLAIN
};

fn outlines(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let sides = subject.mesh()?.polygons().flat_map(|polygon| {
        polygon.sides().map(move |(ends, across)| (on_sheet(polygon, ends), across))
    });
    let rim = sides.filter(|(_, across)| across.is_none()).map(|(ends, _)| ends.map(narrow));
    let line =
        |[from, to]: [_; 2]| Mark::line(from, to, 0.04, subject.palette().normal).at_least(0.7);
    Some(rim.filter(|&[from, to]| window.meets(from, to)).map(line).collect())
}

fn triangle_colour(subject: &Subject) -> egui::Color32 {
    subject.palette().weak_text.gamma_multiply(0.45)
}

fn triangles(subject: &Subject, window: &Window) -> Option<SceneItem> {
    // Every inner edge comes twice, once each way.
    let mesh = subject.mesh()?;
    let triangles: Vec<_> = match mesh.sheets().are_several() {
        true => mesh
            .polygons()
            .flat_map(|polygon| polygon.triangles().map(move |corners| on_sheet(polygon, corners)))
            .collect(),
        false => mesh.triangles().collect(),
    };
    let edges = triangles.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    Some(
        edges
            .filter(|[from, to]| from < to)
            .filter_map(|ends| hairline(ends, triangle_colour(subject), window))
            .collect(),
    )
}

fn polygon_edges(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let colour = subject.palette().mesh;
    let lines = subject.mesh()?.polygons().flat_map(|polygon| {
        polygon.sides().filter_map(move |(ends, across)| match across {
            Some(other) if other < polygon.id() => None,
            Some(_) => hairline(on_sheet(polygon, ends), colour.gamma_multiply(0.3), window),
            None => hairline(on_sheet(polygon, ends), colour.gamma_multiply(0.55), window),
        })
    });
    Some(lines.collect())
}

fn adjacency(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (colour, mut is_shown) = (subject.palette().regions[1], window.thinner(6.0));
    let mut marks = Vec::new();
    for polygon in subject.mesh()?.polygons() {
        let [centroid] = on_sheet(polygon, [polygon.centroid()]);
        for (ends, _) in polygon.sides().filter(|(_, across)| across.is_some()) {
            let [from, to] = on_sheet(polygon, ends);
            marks.extend(hairline(
                [centroid, DVec2::from(from).midpoint(to.into()).into()],
                colour,
                window,
            ));
        }
        if is_shown(narrow(centroid)) {
            marks.push(Mark::glyph(Glyph::Disc, narrow(centroid), 0.0, colour).at_least(2.2));
        }
    }
    Some(marks.into_iter().collect())
}
