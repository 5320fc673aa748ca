use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::diagnose::findings::FindingsPanel;
use super::edit::setup;
use super::edit::toolbar::{self, Toolbar};
use super::import::source_panel;
use super::inspect::layer_list;
use super::inspect::mesh_panel::MeshPanel;
use super::prompts::Prompts;
use super::timeline::axis::Zoom;
use super::timeline::chart_data::ChartData;
use super::timeline::{chart, transport};
use super::viewport::Viewport;
use super::widgets::{self, side};
use super::world::WorldPanels;
use super::{PanelContext, menu_bar};
use crate::command::Command;
use crate::preferences::PanelWidths;
use crate::render::Gpu;
use crate::tasks::{DocumentId, Tasks};
use crate::workbench::Workbench;

#[derive(Clone, Copy, Debug, PartialEq)]
enum LeftTab {
    Layers,
    Setup,
    Source,
    Mesh,
}

/// The window's arrangement, and the little that its widgets remember.
pub struct Panels {
    tab: LeftTab,
    /// The document that was last shown. A game's own mesh opens on its tab.
    document: Option<DocumentId>,
    findings: FindingsPanel,
    toolbar: Toolbar,
    /// The timeline's, and the document that it is for.
    zoom: Zoom,
    zoomed: Option<DocumentId>,
    mesh: MeshPanel,
    prompts: Prompts,
    viewport: Viewport,
    gpu: Gpu,
    render_state: egui_wgpu::RenderState,
    /// The world's panels are made when first shown, since their shaders take a moment to compile.
    world: Option<WorldPanels>,
}

impl Panels {
    pub fn new(gpu: Gpu, render_state: egui_wgpu::RenderState, tasks: &Tasks) -> Self {
        Self {
            tab: LeftTab::Layers,
            document: None,
            findings: FindingsPanel::default(),
            toolbar: Toolbar::default(),
            zoom: Zoom::default(),
            zoomed: None,
            mesh: MeshPanel::default(),
            prompts: Prompts::default(),
            viewport: Viewport::new(gpu.clone(), render_state.clone(), tasks),
            gpu,
            render_state,
            world: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &Workbench) -> Vec<Command> {
        let (start, bench) = (std::time::Instant::now(), workbench.maze_bench());
        let (subject, commands) = (&bench.subject(), Default::default());
        let cx =
            &mut PanelContext { workbench, bench, subject, palette: subject.palette(), commands };
        Panel::top("menu").frame(cx.padded(8, 4)).show(ui, |ui| menu_bar::show(ui, cx));
        if self.zoomed.replace(workbench.info().id) != Some(workbench.info().id) {
            self.zoom = Zoom::default();
        }
        // A world that was imported or built has no timeline until its explorer moves.
        if workbench.world().is_none_or(|world| world.subject().world.has_journey()) {
            Panel::bottom("timeline").frame(cx.padded(12, 7)).resizable(false).show(ui, |ui| {
                let data = &ChartData::of(cx);
                transport::show(ui, data, cx);
                chart::show(ui, data, &mut self.zoom, cx);
            });
        }
        match workbench.world() {
            Some(world) => {
                let create = || WorldPanels::new(&self.gpu, &self.render_state);
                self.world.get_or_insert_with(create).show(ui, world, cx);
            }
            None => self.maze(ui, cx),
        }
        self.prompts.show(ui.ctx(), cx);
        self.viewport.note_frame(start.elapsed());
        std::mem::take(&mut cx.commands.0)
    }

    fn maze(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let [left, right] = cx.workbench.preferences().panels.maze;
        let maze = [
            side(ui, Panel::left("left"), left, 236.0..=400.0, cx, |ui, cx| self.left_side(ui, cx)),
            side(ui, Panel::right("right"), right, 316.0..=480.0, cx, |ui, cx| {
                self.findings.show(ui, cx)
            }),
        ];
        cx.remember(PanelWidths { maze, ..cx.workbench.preferences().panels });
        Panel::left("tools")
            .resizable(false)
            .exact_size(38.0)
            .frame(cx.padded(5, 5))
            .show(ui, |ui| toolbar::strip(ui, cx));
        Panel::top("options").frame(cx.padded(8, 5)).show(ui, |ui| self.toolbar.show(ui, cx));
        CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, cx));
    }

    fn left_side(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let tabs = [
            (LeftTab::Layers, "Layers", "What the view shows, and how to read it."),
            (LeftTab::Setup, "Setup", "Settings, groups, waves and timed edits."),
            (LeftTab::Source, "Source", "The level's file, a picture under it, and a recording."),
            (
                LeftTab::Mesh,
                "Mesh",
                "The radius, the mesh's state and memory, and the paths' metrics.",
            ),
        ];
        let has_mesh =
            cx.bench.maze().settings().model.has_mesh() || cx.bench.maze().placed_mesh().is_some();
        let document = Some(cx.workbench.info().id);
        if std::mem::replace(&mut self.document, document) != document
            && cx.bench.maze().placed_mesh().is_some()
        {
            self.tab = LeftTab::Mesh;
        } else if self.tab == LeftTab::Mesh && !has_mesh {
            self.tab = LeftTab::Layers;
        }
        let chosen = ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            widgets::segmented(ui, self.tab, &tabs[..3 + usize::from(has_mesh)])
        });
        self.tab = chosen.inner.unwrap_or(self.tab);
        ui.add_space(2.0);
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self
            .tab
        {
            LeftTab::Layers => layer_list::show(ui, cx),
            LeftTab::Setup => setup::show(ui, cx),
            LeftTab::Source => source_panel::show(ui, cx),
            LeftTab::Mesh => self.mesh.show(ui, cx),
        });
    }
}
