//! What the path probe has found. It takes the inspector's place while its tool is in hand.

use egui::{RichText, Ui};

use super::{
    Desk, mesh_panel,
    widgets::{fact_table, row},
};
use crate::{describe, views::Probe};

pub fn show(ui: &mut Ui, probe: &Probe, desk: &mut Desk) {
    let status =
        probe.result.as_ref().map_or_else(|failure| failure.status(), |path| path.status());
    row(ui, RichText::new("Path probe").heading(), |ui| ui.weak(describe::path_status(status)));
    mesh_panel::radius(ui, desk);
    let mut facts =
        vec![("From", describe::point(probe.ends[0])), ("To", describe::point(probe.ends[1]))];
    match &probe.result {
        Ok(path) => facts.extend([
            ("Length", describe::cells(path.length() as f32)),
            ("Waypoints", format!("{}, from {} raw", path.nodes().len(), path.raw().len())),
            (
                "Polygons",
                format!("{} crossed, {} searched", path.corridor().len(), probe.searched.len()),
            ),
            ("Found in", describe::duration(probe.time)),
        ]),
        Err(failure) => _ = ui.colored_label(desk.palette.error, describe::sentence(failure)),
    }
    fact_table(ui, "probe", facts);
}
