use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::{detail, map_view::MapView, minimap::Minimap, table::MapTable, toolbar};
use crate::{
    overlay::legend,
    panels::{
        PanelContext,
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

    pub(in crate::panels) fn show(
        &mut self,
        ui: &mut Ui,
        world: &WorldBench,
        cx: &mut PanelContext,
    ) {
        let [left, right] = cx.workbench.preferences().panels.world;
        let widths = [
            side(ui, Panel::left("map table"), left, 356.0..=640.0, cx, |ui, cx| {
                self.table.show(ui, world, cx)
            }),
            side(ui, Panel::right("map detail"), right, 284.0..=480.0, cx, |ui, cx| {
                self.right_side(ui, world, cx)
            }),
        ];
        cx.remember(PanelWidths { world: widths, ..cx.workbench.preferences().panels });
        Panel::top("world tools")
            .frame(cx.padded(8, 5))
            .show(ui, |ui| toolbar::show(ui, world, cx));
        CentralPanel::no_frame().show(ui, |ui| self.view.show(ui, world, cx));
    }

    fn right_side(&mut self, ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
        self.minimap.show(ui, world, cx);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(selection) = world.subject().selected() {
                detail::show(ui, selection, world, cx);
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
