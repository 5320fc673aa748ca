//! What the tests of the World workspace share.

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use jamscope::views::world::WorldSubject;
use jamscope::workbench::WorldBench;
use jamscope_engine::geometry::Cell;
use jamscope_world::{GuidanceStatus, MapId, RoomId, RoomPlace};

use crate::driver::Driver;

impl Driver {
    pub fn bench(&self) -> &WorldBench {
        self.workbench().world().unwrap()
    }

    pub fn world(&self) -> &WorldSubject {
        self.bench().subject()
    }

    pub fn map(&self, key: &str) -> MapId {
        self.world().world.find(key).unwrap()
    }

    pub fn room(&self, key: &str, room: u32) -> RoomPlace {
        self.map(key).room(RoomId(room))
    }

    pub fn here(&self) -> RoomPlace {
        self.world().atlas().place()
    }

    pub fn selected_name(&self) -> Option<&str> {
        self.world().selected().map(|selection| self.world().world[selection.map].name())
    }

    pub fn status(&self) -> Option<GuidanceStatus> {
        self.world().guidance.as_ref().map(|guidance| guidance.status)
    }

    pub fn listed(&self) -> Vec<&str> {
        self.bench().rows().iter().map(|entry| self.world().world[entry.map].name()).collect()
    }

    /// Clicks a map's name where it stands in the table.
    pub fn click_row(&mut self, name: &str) {
        let labels = self.harness.get_all_by_label(name);
        let leftmost = labels.map(|label| label.rect().center()).min_by(|a, b| a.x.total_cmp(&b.x));
        self.clicks(leftmost.unwrap(), PointerButton::Primary, 1);
    }

    pub fn room_on_screen(&self, place: RoomPlace) -> Pos2 {
        let camera = self.bench().camera();
        let point = camera.to_viewport(self.bench().visible(camera).room_spot(place)).unwrap();
        self.rect_of("Mega map").min + vec2(point.x, point.y)
    }

    pub fn cell_on_screen(&self, key: &str, cell: Cell) -> Pos2 {
        let camera = self.bench().camera();
        let spot = self.bench().visible(camera).placed(self.map(key)).spot(cell, 0.0);
        let point = camera.to_viewport(spot).unwrap();
        self.rect_of("Mega map").min + vec2(point.x, point.y)
    }

    pub fn clicks(&mut self, pos: Pos2, button: PointerButton, count: usize) {
        // Long enough that the click before does not make this one a double.
        self.harness.run_steps(14);
        self.harness.event(Event::PointerMoved(pos));
        for pressed in [true, false].repeat(count) {
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle();
    }

    pub fn play_out(&mut self) {
        while self.workbench().playback().is_playing() {
            self.harness.step();
        }
        self.settle();
    }
}
