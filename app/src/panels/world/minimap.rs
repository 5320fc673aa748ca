//! One map from close by: the explorer's, or the one last viewed.

use egui::{Label, Rect, Ui, vec2};
use glam::Vec2;
use lucide_icons::Icon;

use super::map_view::{ReliefScreen, point};
use crate::command::{ListStep, Pane, WorldCommand};
use crate::describe;
use crate::overlay::labels;
use crate::panels::PanelContext;
use crate::panels::screen::{self, to_glam};
use crate::panels::widgets::{IconButton, hint, titled_row};
use crate::render::Gpu;
use crate::render::relief::Orbit;
use crate::theme::strong;
use crate::views::world::{Scope, VisibleMaps, outline_of};
use crate::workbench::WorldBench;

const ASPECT: f32 = 0.66;
const MARGIN: f32 = 14.0;
const CLOSEST_ZOOM: f32 = 5.0;

pub struct Minimap(ReliefScreen);

impl Minimap {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self(ReliefScreen::new(gpu, state))
    }

    pub fn show(&mut self, ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
        let (subject, map) = (world.subject(), world.minimap_map());
        let is_enlarged = world.pane() == Pane::Minimap;
        titled_row(ui, strong(subject.world[map].name()), |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let icon = if is_enlarged { Icon::Minimize2 } else { Icon::Maximize2 };
            IconButton::new(icon, WorldCommand::TogglePane(Pane::Minimap))
                .selected(is_enlarged)
                .show(ui, cx);
            IconButton::new(Icon::ChevronRight, WorldCommand::StepRoom(ListStep::Next))
                .show(ui, cx);
            IconButton::new(Icon::ChevronLeft, WorldCommand::StepRoom(ListStep::Previous))
                .show(ui, cx);
        });
        if !is_enlarged {
            self.picture(ui, world, cx);
        }

        if !subject.world.has_journey() && !subject.world.has_fog() {
            return;
        }
        let (here, entry) = (subject.atlas().place(), subject.atlas().entry(map));
        let whereabouts = match subject
            .selected()
            .and_then(|selection| selection.place())
            .filter(|place| place.map == map)
        {
            Some(place) if place != here => {
                format!("{} is selected", describe::room(&subject.world, place))
            }
            _ if here.map == map => {
                format!("You are in {}", describe::room(&subject.world, here))
            }
            _ => format!("You are in {}", subject.world[here.map].name()),
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(Label::new(whereabouts).truncate());
        let (rooms, explored) = (describe::count(entry.rooms, "room"), entry.explored_rooms);
        if subject.world.has_fog() {
            hint(
                ui,
                format!(
                    "{rooms}  ·  {explored} explored  ·  {} discovered",
                    entry.discovered_rooms
                ),
            );
        }
        ui.add_space(3.0);
    }

    fn picture(&mut self, ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
        let size = vec2(1.0, ASPECT) * ui.available_width();
        let response = screen::canvas(ui, Rect::from_min_size(ui.cursor().min, size), "Minimap");
        let (subject, map) = (world.subject(), world.minimap_map());
        let camera =
            Orbit { viewport: to_glam(response.rect.size()).max(Vec2::ONE), ..world.camera() };
        let camera = camera.framing(&outline_of(subject.atlas(), map), MARGIN, CLOSEST_ZOOM);
        let visible = VisibleMaps::new(subject, camera, Scope::One(map), 0.0);
        let picture = self.0.builder.build(&visible, ui.pixels_per_point());
        self.0.paint(ui, response.rect, picture.scene);
        labels::paint(&ui.painter_at(response.rect), &picture.labels, Rect::NOTHING, cx.palette);
        point(&response, &visible, world, cx);
    }
}
