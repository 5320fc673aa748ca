use egui::{CentralPanel, Panel, ScrollArea, Ui};
use jamscope_engine::maze::Model;

use super::{
    Desk, chart,
    findings::Findings,
    layer_list, menu_bar,
    mesh_panel::MeshPanel,
    plotted::Plotted,
    prompts::Prompts,
    setup, source_panel,
    toolbar::{self, Toolbar},
    transport,
    viewport::Viewport,
    widgets::{self, side},
    world::WorldPanels,
};
use crate::{command::Command, preferences::PanelWidths, render::Gpu, workbench::Workbench};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Layers,
    Setup,
    Source,
    Mesh,
}

/// The window's arrangement, and the little that its widgets remember.
pub struct Panels {
    tab: Tab,
    findings: Findings,
    toolbar: Toolbar,
    mesh: MeshPanel,
    prompts: Prompts,
    viewport: Viewport,
    gpu: Gpu,
    render_state: egui_wgpu::RenderState,
    /// Made when first shown, since its shaders take a moment to compile.
    world: Option<WorldPanels>,
}

impl Panels {
    pub fn new(gpu: Gpu, render_state: egui_wgpu::RenderState) -> Self {
        Self {
            tab: Tab::Layers,
            findings: Findings::default(),
            toolbar: Toolbar::default(),
            mesh: MeshPanel::default(),
            prompts: Prompts::default(),
            viewport: Viewport::new(gpu.clone(), render_state.clone()),
            gpu,
            render_state,
            world: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &Workbench, commands: &mut Vec<Command>) {
        let (start, subject) = (std::time::Instant::now(), &workbench.subject());
        let desk = &mut Desk { workbench, subject, palette: subject.palette(), commands };
        Panel::top("menu").frame(desk.padded(8, 4)).show(ui, |ui| menu_bar::show(ui, desk));
        Panel::bottom("timeline").frame(desk.padded(12, 7)).resizable(false).show(ui, |ui| {
            let plotted = &Plotted::of(desk);
            transport::show(ui, plotted, desk);
            chart::show(ui, plotted, desk);
        });
        match workbench.world() {
            Some(world) => {
                let create = || WorldPanels::new(&self.gpu, &self.render_state);
                self.world.get_or_insert_with(create).show(ui, world, desk);
            }
            None => self.maze(ui, desk),
        }
        self.prompts.show(ui.ctx(), desk);
        self.viewport.note_frame(start.elapsed());
    }

    fn maze(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let [left, right] = desk.workbench.preferences().panels.maze;
        let maze = [
            side(ui, Panel::left("left"), left, 236.0..=400.0, desk, |ui, desk| {
                self.left_side(ui, desk)
            }),
            side(ui, Panel::right("right"), right, 316.0..=480.0, desk, |ui, desk| {
                self.findings.show(ui, desk)
            }),
        ];
        desk.remember(PanelWidths { maze, ..desk.workbench.preferences().panels });
        Panel::left("tools")
            .resizable(false)
            .exact_size(38.0)
            .frame(desk.padded(5, 5))
            .show(ui, |ui| toolbar::strip(ui, desk));
        Panel::top("options").frame(desk.padded(8, 5)).show(ui, |ui| self.toolbar.show(ui, desk));
        CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, desk));
    }

    fn left_side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let tabs = [
            (Tab::Layers, "Layers", "What the view shows, and how to read it."),
            (Tab::Setup, "Setup", "Settings, groups, waves and timed edits."),
            (Tab::Source, "Source", "The level's file, a picture under it, and a recording."),
            (Tab::Mesh, "Mesh", "The radius, the mesh's state and memory, and the paths' metrics."),
        ];
        let has_mesh = desk.workbench.maze().settings().model == Model::Navmesh;
        if self.tab == Tab::Mesh && !has_mesh {
            self.tab = Tab::Layers;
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
            Tab::Layers => layer_list::show(ui, desk),
            Tab::Setup => setup::show(ui, desk),
            Tab::Source => source_panel::show(ui, desk),
            Tab::Mesh => self.mesh.show(ui, desk),
        });
    }
}
