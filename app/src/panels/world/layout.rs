use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::{detail, map_view::MapView, minimap::Minimap, table::MapTable, toolbar};
use crate::{
    panels::{
        Desk, legend,
        widgets::{section, side},
    },
    preferences::PanelWidths,
    render::Gpu,
    views::world::legends,
    workbench::WorldBench,
};

pub struct WorldPanels {
    table: MapTable,
    minimap: Minimap,
    view: MapView,
}

impl WorldPanels {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self {
            table: MapTable::default(),
            minimap: Minimap::new(gpu, state),
            view: MapView::new(gpu, state),
        }
    }

    pub(in crate::panels) fn show(&mut self, ui: &mut Ui, world: &WorldBench, desk: &mut Desk) {
        let [left, right] = desk.workbench.preferences().panels.world;
        let widths = [
            side(ui, Panel::left("map table"), left, 356.0..=640.0, desk, |ui, desk| {
                self.table.show(ui, world, desk)
            }),
            side(ui, Panel::right("map detail"), right, 284.0..=480.0, desk, |ui, desk| {
                self.right_side(ui, world, desk)
            }),
        ];
        desk.remember(PanelWidths { world: widths, ..desk.workbench.preferences().panels });
        Panel::top("world tools")
            .frame(desk.padded(8, 5))
            .show(ui, |ui| toolbar::show(ui, world, desk));
        CentralPanel::no_frame().show(ui, |ui| self.view.show(ui, world, desk));
    }

    fn right_side(&mut self, ui: &mut Ui, world: &WorldBench, desk: &mut Desk) {
        self.minimap.show(ui, world, desk);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(selection) = world.subject().selected() {
                detail::show(ui, selection, world, desk);
                ui.separator();
            } else {
                ui.weak("Click a map to see its portals. Double-click it to open it as a maze.");
            }
            for (title, keys) in legends(world.subject()) {
                section(ui, title);
                legend::show(ui, &keys);
            }
        });
    }
}
