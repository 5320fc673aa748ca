//! What the path probe has found. It takes the inspector's place while its tool is in hand.

use egui::{RichText, Ui};

use super::{lint_panel, mesh_panel};
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{fact_table, row};
use crate::views::Probe;

pub fn show(ui: &mut Ui, probe: &Probe, cx: &mut PanelContext) {
    let status =
        probe.result.as_ref().map_or_else(|failure| failure.status(), |path| path.status());
    row(ui, RichText::new("Path probe").heading(), |ui| ui.weak(describe::path_status(status)));
    mesh_panel::radius(ui, cx);
    let mut facts = vec![
        ("From", describe::point(probe.path_ends()[0].at)),
        ("To", describe::point(probe.path_ends()[1].at)),
    ];
    match &probe.result {
        Ok(path) => facts.extend([
            ("Length", describe::cells(path.length() as f32)),
            (
                "Shortest",
                describe::or_dash(
                    cx.bench.shortest_probed().map(|least| excess(path.length(), least)),
                ),
            ),
            ("Waypoints", format!("{}, from {} raw", path.nodes().len(), path.raw().len())),
            (
                "Polygons",
                format!("{} crossed, {} searched", path.corridor().len(), probe.searched.len()),
            ),
            ("Found in", describe::duration(probe.time)),
        ]),
        Err(failure) => _ = ui.colored_label(cx.palette.error, describe::sentence(failure)),
    }
    if let Some(storey) = cx.subject.maze.placed_mesh() {
        if let Some(problem) = &probe.nearest_break {
            ui.label("The nearest break:");
            lint_panel::entry(ui, problem, storey, cx);
        }
        let crossed = probe.result.iter().flat_map(|path| path.storeys(&probe.mesh));
        let crossed: Vec<_> = crossed.map(|number| number.to_string()).collect();
        facts.extend(
            (storey.mesh().storeys() > 1 && !crossed.is_empty())
                .then(|| ("Storeys", crossed.join(", "))),
        );
    }
    fact_table(ui, "probe", facts);
}

/// How an agent's path compares with the shortest there is.
fn excess(length: f64, least: f64) -> String {
    if length - least < 0.005 {
        return "this one".into();
    }
    format!(
        "{}; this is {}% longer",
        describe::cells(least as f32),
        describe::decimal(100.0 * (length / least - 1.0))
    )
}
