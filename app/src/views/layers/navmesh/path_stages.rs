//! How one path is made, the probe's or the selected agent's: the search, its corridor, its raw path.

use egui::Color32;
use jamscope_engine::maze::Model;
use jamscope_engine::models::navmesh::{Mesh, Path, PathStatus, PolygonId};

use super::{fill, polyline};
use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Subject, Swatch};

pub const SEARCHED: LayerSpec = LayerSpec {
    title: "Searched polygons",
    help: "What A* expanded on its way out, for the probe or else the selected agent.",
    legend: |subject| {
        let count = Query::of(subject).map_or(0, |query| query.searched.len() as u64);
        Legend::one(Swatch::Cell, searched_colour(subject), describe::count(count, "polygon"))
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::Num8,
    needs_selection: true,
    passes: &[Pass {
        height: SceneBand::Floor,
        redraw: Redraw::EveryTick,
        draw: Draw::Whole(|subject| {
            Query::of(subject).map(|query| query.filled(query.searched, searched_colour(subject)))
        }),
    }],
    ..LayerSpec::PLAIN
};

pub const CORRIDOR: LayerSpec = LayerSpec {
    title: "Corridor",
    help: "The polygons that the path of the probe, or else of the selected agent, goes through.",
    legend: |subject| {
        let count = Query::of(subject)
            .and_then(|query| query.path)
            .map_or(0, |path| path.corridor().len() as u64);
        Legend::one(Swatch::Cell, corridor_colour(subject), describe::count(count, "polygon"))
    },
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::Num6,
    starts_on: true,
    needs_selection: true,
    passes: &[Pass {
        height: SceneBand::Floor,
        redraw: Redraw::EveryTick,
        draw: Draw::Whole(|subject| {
            Query::of(subject).and_then(|query| {
                Some(query.filled(query.path?.corridor(), corridor_colour(subject)))
            })
        }),
    }],
    ..LayerSpec::PLAIN
};

pub const RAW_PATH: LayerSpec = LayerSpec {
    title: "Raw path",
    help: "The way that A* found, with a point on each portal, before the funnel pulls it taut.",
    legend: |subject| Legend::one(Swatch::Line, subject.palette().exits[1], "Before smoothing"),
    shown_for: ShownFor::Models(&[Model::Navmesh]),
    key: egui::Key::Num0,
    needs_selection: true,
    passes: &[Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Whole(raw_path))],
    ..LayerSpec::PLAIN
};

/// The path that these layers are about.
pub struct Query<'a> {
    pub mesh: &'a Mesh,
    pub path: Option<&'a Path>,
    searched: &'a [PolygonId],
}

impl<'a> Query<'a> {
    pub fn of(subject: &'a Subject) -> Option<Self> {
        if let Some(probe) = &subject.probe {
            return Some(Self {
                mesh: &probe.mesh,
                path: probe.result.as_ref().ok(),
                searched: &probe.searched,
            });
        }
        let agent = subject.selected_agent()?;
        let explanation = subject
            .moment
            .as_ref()?
            .explanation
            .as_ref()
            .filter(|explanation| explanation.agent() == agent.id)?
            .navmesh()?;
        let path = explanation.path.as_ref().filter(|path| path.status == PathStatus::Active)?;
        Some(Self {
            mesh: subject.navmesh()?.mesh(agent.group)?,
            path: path.path.as_deref(),
            searched: &explanation.searched,
        })
    }

    fn filled(&self, polygons: &[PolygonId], colour: Color32) -> SceneItem {
        polygons
            .iter()
            .filter_map(|&id| self.mesh.polygon(id))
            .flat_map(|polygon| fill(polygon, colour))
            .collect()
    }
}

fn searched_colour(subject: &Subject) -> Color32 {
    subject.palette().spawner.gamma_multiply(0.26)
}

fn corridor_colour(subject: &Subject) -> Color32 {
    // Opaque, so that it keeps its colour over the searched polygons.
    subject.palette().floor.lerp_to_gamma(subject.palette().search, 0.26)
}

fn raw_path(subject: &Subject) -> Option<SceneItem> {
    let (query, colour) = (Query::of(subject)?, subject.palette().exits[1]);
    let way = query.path?.raw_on_sheets(query.mesh);
    let points =
        way.iter().map(|at| Mark::glyph(Glyph::Diamond, at.as_vec2(), 0.0, colour).at_least(3.5));
    Some(polyline(&way, colour, 1.4).into_iter().chain(points).collect())
}
