//! What each of the world's commands does.

use std::f32::consts::PI;

use glam::Vec2;
use jamscope_world::{Destination, Fog, GuidanceStatus, Order, SortKey};

use super::{WorldBench, WorldChange};
use crate::command::{ListStep, Pane, WorldCommand};
use crate::views::world::{Colouring, Selection, pick};
use crate::workbench::prompt::Reply;

const TURN_STEP: f32 = PI / 12.0;
const TILT_STEP: f32 = PI / 18.0;
const NUDGE_POINTS: f32 = 120.0;
const PAGE_ROWS: i32 = 15;

impl WorldBench {
    pub(in crate::workbench) fn apply(&mut self, command: WorldCommand) -> Reply {
        use WorldCommand::*;
        match command {
            Walk(heading) => return self.walk(heading),
            TakePortal => return self.take_portal(),
            WalkTo(hit) => return self.walk_to(hit),
            FollowRoute => return self.follow_route(),
            ToggleExploring => return self.toggle_exploring(),
            ChooseTool(tool) => self.choose_tool(tool),

            ToggleBuilding => self.toggle_building(),
            Edit(edit) => return self.edit(edit),
            PlacePortal(point) => return self.place_portal(point),
            Grab(point) => self.grab(point),
            DragTo(point, snapping) => return self.drag_to(point, snapping),
            Release => return self.release(),
            DeleteSelection => return self.delete_selection(),
            ChangeFloor(step) => return self.change_floor(step),
            AddBlankMap => return self.add_maps(crate::edit::blank_map_for(&self.subject.world)),
            DeclareTravel(travel) => return self.declare_travel(travel),
            StartAtSelection => return self.start_at_selection(),

            ToggleCheck => self.toggle_check(),
            CountRoutes if self.look.colouring == Colouring::Routes => {
                self.check_in(Colouring::Findings)
            }
            CountRoutes => self.check_in(Colouring::Routes),
            ToggleClosed(portal) => self.toggle_closed(portal),
            ReopenPortals => self.set_closed(Vec::new()),

            SetDestination => {
                let selected = self.subject.selected().ok_or("Select a map or a room first.")?;
                return self.navigate(selected.destination());
            }
            NavigateTo(destination) => return self.navigate(destination),
            RouteFromSelection => return self.route_from_selection(),
            ToUnusedPortal => {
                let portal = self.subject.atlas().nearest_unused_portal(self.metric);
                return self
                    .navigate(Destination::Portal(portal.ok_or("No unused portal is known.")?));
            }
            ToLastLocation => {
                let place = self.subject.atlas().last_location();
                return self.navigate(Destination::Room(
                    place.ok_or("The explorer has been in no other map.")?,
                ));
            }
            SetMetric(metric) => {
                self.metric = metric;
                if self.subject.under_way().is_some() {
                    return self.recalculate();
                }
            }
            Recalculate => return self.recalculate(),
            ToggleGuidance => return self.toggle_guidance(),
            EndGuidance if self.look.planned.is_some() => self.look.planned = None,
            EndGuidance if self.subject.guidance.is_some() => return self.order(Order::Stop),
            EndGuidance => {}
            TogglePin => return self.toggle_pin(),
            NamePin(place, name) => return self.alter(WorldChange::Pin(place, name)),
            Unpin(place) => return self.alter(WorldChange::Unpin(place)),
            Activate => return self.activate(),
            BackOut => self.back_out(),

            Select(selection) => self.look.selected = selection,
            Find(selection) => self.find(selection),
            Search => self.searches += 1,
            SetQuery(query) => self.query = query,
            MoveOnKeypad(heading) => self.keypad.step(heading),
            Press(key) => return self.press(key),
            Row(step) => self.move_in_table(step.sign()),
            Page(step) => self.move_in_table(step.sign() * PAGE_ROWS),
            End(step) => self.move_in_table(step.sign() * i32::MAX),
            StepMap(step) => self.step_map(step),
            StepRoom(step) => self.step_room(step),
            ViewOnMap => self.view_on_map(),
            Focus(pane) => self.pane = pane,
            TogglePane(pane) => self.toggle_pane(pane),

            Fit => self.fit(),
            FitRoute => return self.fit_route(),
            ToggleFollow => self.orbit_mut().toggle_follow(),
            Level(level) => self.zoom_to(level.zoom()),
            ZoomAt(Some(point), factor) => self.orbit_mut().zoom_at(point, factor),
            ZoomAt(None, factor) => self.zoom_to(self.orbit().goal().zoom * factor),
            Pan(points) => self.orbit_mut().pan(points),
            ResizeView(size) => {
                [&mut self.far, &mut self.near].into_iter().for_each(|orbit| orbit.resize(size));
                if std::mem::take(&mut self.awaits_fit) {
                    self.fit();
                }
            }
            Nudge(heading) => self.orbit_mut().nudge(heading.vector() * -NUDGE_POINTS),
            Turn(angles) => self.orbit_mut().turn(angles),
            Rotate(step) => self.orbit_mut().turn(Vec2::X * TURN_STEP * step.sign() as f32),
            Tilt(step) => self.orbit_mut().turn(Vec2::Y * TILT_STEP * step.sign() as f32),
            FaceNorth => self.orbit_mut().face_north(),
            ToggleTopDown => self.orbit_mut().toggle_top_down(),
            ToggleFog => {
                self.look.fog = if self.look.fog == Fog::On { Fog::Lifted } else { Fog::On }
            }
            ToggleArt => self.look.hides_art = !self.look.hides_art,
            SwitchColouring => self.switch_colouring(),
            ColourBy(colouring) => self.colour_by(colouring),
            ColourByProperty(index) => {
                (self.look.colouring, self.look.property) = (Colouring::Property, index)
            }
            ScoreJams => {
                self.look.colouring = Colouring::Jams;
                (self.query.sort, self.query.descending) = (SortKey::JamScore, true);
            }
        }
        Ok(None)
    }

    /// Steps back from the innermost thing: a drag, the keypad, the tool, the pane, the selection.
    fn back_out(&mut self) {
        if self.give_up_drag() {
            return;
        } else if self.pane == Pane::Keypad {
            return self.pane = Pane::Table;
        }
        let had_tool = std::mem::take(&mut self.tool) != Default::default();
        if !had_tool && std::mem::take(&mut self.pane) == Pane::MegaMap {
            self.look.selected = None;
        }
    }

    /// The gamepad's one button for "yes": it answers guidance, or selects what is in the middle of
    /// the view, or makes that the destination.
    fn activate(&mut self) -> Reply {
        let (selected, camera) = (self.subject.selected(), self.camera());
        let aimed_at =
            pick(&self.visible(camera), camera.viewport / 2.0).map(|hit| hit.selection());
        let is_new = |selection: &Selection| selected.is_none_or(|old| old.map != selection.map);
        self.apply(match (self.subject.announcing().map(|guidance| guidance.status), self.pane) {
            (_, Pane::Keypad) => WorldCommand::Press(self.keypad.key()),
            (Some(GuidanceStatus::OffRoute), _) => WorldCommand::Recalculate,
            (Some(GuidanceStatus::Arrived), _) => WorldCommand::EndGuidance,
            (_, Pane::Table) if selected.is_none() => WorldCommand::Row(ListStep::Next),
            (_, Pane::MegaMap | Pane::Minimap) if aimed_at.as_ref().is_some_and(is_new) => {
                WorldCommand::Select(aimed_at)
            }
            _ => WorldCommand::SetDestination,
        })
    }
}
