//! The navmesh's state and metrics, and the radius that it is built for.

use std::sync::Arc;

use egui::{Button, ProgressBar, RichText, Ui};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Number;
use jamscope_engine::models::navmesh::{Mesh, MeshState, NavmeshView, PathStatus, Violation};

use crate::command::MazeCommand;
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{self, LONGEST_LIST, fact_table, hint, rest_of_list, section};
use crate::render::Same;
use crate::views::region_centre;

#[derive(Default)]
pub struct MeshPanel {
    /// The last mesh that was checked, and what was wrong with it.
    checked: Option<(Same<Mesh>, Vec<Violation>)>,
}

impl MeshPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        radius(ui, cx);
        super::lint_panel::show(ui, cx);
        if !cx.bench.maze().settings().model.has_mesh() || cx.bench.maze().recording().is_some() {
            return;
        }
        let Some((view, mesh)) = cx.subject.navmesh().zip(cx.subject.mesh()) else {
            return hint(ui, "Building the mesh…");
        };
        regions(ui, mesh, cx);
        ui.add_space(6.0);
        egui::CollapsingHeader::new("Details").show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing = ui.ctx().global_style().spacing.item_spacing;
            self.mesh(ui, view, mesh, cx);
            memory(ui, view, mesh, cx);
            paths(ui, view, cx);
        });
    }

    fn mesh(&mut self, ui: &mut Ui, view: &NavmeshView, mesh: &Arc<Mesh>, cx: &PanelContext) {
        let same = Same(Arc::clone(mesh));
        self.checked.take_if(|(checked, _)| *checked != same);
        let (_, violations) = self.checked.get_or_insert_with(|| (same, mesh.violations()));

        let (info, states) = (mesh.info(), || view.history().iter().map(|&(_, state)| state));
        let state =
            if states().any(|state| state == MeshState::Active) { "Active" } else { "Created" };
        let [[x0, y0], [x1, y1]] = info.bounds;
        section(ui, "Mesh");
        fact_table(
            ui,
            "mesh",
            [
                ("State", format!("{state}, from tick {}", describe::thousands(info.since))),
                (
                    "Disposed",
                    format!(
                        "{} earlier",
                        states().filter(|&state| state == MeshState::Disposed).count()
                    ),
                ),
                ("Id", info.id.to_string()[..8].into()),
                ("Arena", format!("{} × {} cells", x1 - x0, y1 - y0)),
                ("Walkable", format!("{} cells", describe::thousands(mesh.area().round() as u64))),
                ("Polygons", describe::thousands(mesh.polygons().len() as u64)),
                ("Built in", describe::duration(info.build_time)),
                (
                    if cx.subject.maze.placed_mesh().is_some() { "Mesh checks" } else { "Checks" },
                    if violations.is_empty() {
                        "All pass".into()
                    } else {
                        format!("{} fail", violations.len())
                    },
                ),
            ],
        );
        violations.iter().take(3).for_each(|violation| {
            _ = ui.colored_label(cx.palette.error, describe::sentence(violation))
        });
    }
}

/// It is the shown group's own radius if it has one, and else the maze's.
pub fn radius(ui: &mut Ui, cx: &mut PanelContext) {
    let (maze, id) = (cx.bench.maze(), cx.subject.look.group);
    let Ok(group) = maze.group(id) else { return };
    let mut spec = Number::Radius.spec();
    spec.help = "The clearance that the mesh keeps. Doors close as it grows.";
    if let Some(value) = widgets::number(ui, &spec, maze.radius_of(group)) {
        let is_own = group.own_radius().is_some();
        cx.emit(if is_own {
            MazeChange::SetRadius(id, value)
        } else {
            MazeChange::SetNumber(Number::Radius, value)
        });
    }
}

fn memory(ui: &mut Ui, view: &NavmeshView, mesh: &Mesh, cx: &PanelContext) {
    let share = view.bytes() as f32 / Mesh::MEMORY_BUDGET as f32;
    section(ui, "Memory");
    ui.label(format!(
        "{} of a {} budget",
        describe::bytes(view.bytes()),
        describe::bytes(Mesh::MEMORY_BUDGET)
    ));
    let colour = if share > 1.0 { cx.palette.error } else { cx.palette.accent };
    (ui.add(ProgressBar::new(share).desired_height(4.0).fill(colour)).accessible_name("Memory"))
        .on_hover_text("Meshes, agents, paths and the cache. The budget is meant for 100 × 100 cells and 20 agents.");
    hint(ui, format!("This mesh takes {}.", describe::bytes(mesh.bytes())));
}

fn paths(ui: &mut Ui, view: &NavmeshView, cx: &PanelContext) {
    let (metrics, capacity) =
        (view.metrics(), cx.subject.maze.settings().get(Number::PathCache) as u64);
    section(ui, "Paths so far");
    fact_table(
        ui,
        "paths",
        [
            ("Calculated", describe::thousands(metrics.calculated)),
            ("Mean time", describe::duration(metrics.average_time())),
            ("Cache hits", describe::percent(metrics.hit_rate() as f32)),
            (
                "Cached",
                format!(
                    "{} of {}",
                    describe::thousands(view.cached_paths() as u64),
                    describe::thousands(capacity)
                ),
            ),
        ],
    );
    let mut counts = [0u32; PathStatus::ALL.len()];
    view.paths().iter().flatten().for_each(|path| counts[path.status as usize] += 1);
    section(ui, "Paths now");
    fact_table(
        ui,
        "statuses",
        PathStatus::ALL.map(|status| {
            (describe::path_status(status), describe::thousands(counts[status as usize]))
        }),
    );
}

fn regions(ui: &mut Ui, mesh: &Mesh, cx: &mut PanelContext) {
    section(ui, "Regions");
    ui.spacing_mut().item_spacing.y = 0.0;
    for region in mesh.regions().iter().take(LONGEST_LIST) {
        let area =
            RichText::new(format!("{} cells", describe::thousands(region.area.round() as u64)))
                .small()
                .weak();
        let button = Button::new(&region.name).right_text(area).frame_when_inactive(false);
        let button = ui
            .add(button.min_size(egui::vec2(ui.available_width(), 0.0)))
            .accessible_name(&region.name);
        let button = button.on_hover_ui(|ui| {
            let others: Vec<_> = region
                .connections
                .iter()
                .take(12)
                .map(|&other| mesh.regions()[other].name.as_str())
                .collect();
            ui.label(format!(
                "From {} to {}.",
                describe::point(region.bounds[0]),
                describe::point(region.bounds[1])
            ));
            ui.label(if others.is_empty() {
                "It opens on nothing.".into()
            } else {
                format!("It opens on {}.", others.join(", "))
            });
        });
        if button.clicked() {
            cx.emit(MazeCommand::ShowCell(Cell::containing(region_centre(mesh, region))));
        }
    }
    rest_of_list(ui, mesh.regions().len());
}
