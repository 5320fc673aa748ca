use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::map_view::MapView;
use super::minimap::Minimap;
use super::table::{self, MapTable};
use super::{build_bar, detail, toolbar};
use crate::command::Pane;
use crate::edit::is_blank;
use crate::overlay::legend;
use crate::panels::PanelContext;
use crate::panels::widgets::{section, side};
use crate::preferences::PanelWidths;
use crate::render::Gpu;
use crate::views::world::legends;
use crate::workbench::WorldBench;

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
        // Columns that come and go take room of their own, which a panel for each set gives back.
        let extra = table::extra_width(world);
        let panel = Panel::left(egui::Id::unique(("map table", extra as u32)));
        let widths = [
            side(ui, panel, left + extra, 356.0 + extra..=640.0 + extra, cx, |ui, cx| {
                self.table.show(ui, world, cx)
            }) - extra,
            side(ui, Panel::right("map detail"), right, 284.0..=480.0, cx, |ui, cx| {
                self.right_side(ui, world, cx)
            }),
        ];
        cx.remember(PanelWidths { world: widths, ..cx.workbench.preferences().panels });
        Panel::top("world tools")
            .frame(cx.padded(8, 5))
            .show(ui, |ui| toolbar::show(ui, world, cx));
        if world.tool().builds() {
            Panel::top("building")
                .frame(cx.padded(8, 5))
                .show(ui, |ui| build_bar::show(ui, world, cx));
        }
        CentralPanel::no_frame().show(ui, |ui| self.view.show(ui, world, cx));
    }

    fn right_side(&mut self, ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
        // While building, the controls need its room.
        if !world.tool().builds() || world.pane() == Pane::Minimap {
            self.minimap.show(ui, world, cx);
            ui.separator();
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(selection) = world.subject().selected() {
                detail::show(ui, selection, world, cx);
                ui.separator();
            } else if is_blank(&world.subject().world) {
                let gesture = cx.workbench.file_gesture();
 ui.weak(format!("Choose Add map, or {gesture} a level here. The first takes this empty room's place."));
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
