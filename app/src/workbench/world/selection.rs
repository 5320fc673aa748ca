//! The selection, and bringing things into view.

use glam::Vec3;
use jamscope_engine::geometry::Cell;
use jamscope_formats::Report;
use jamscope_world::{Destination, Fog, MapId, RoomPlace, World};

use super::WorldBench;
use crate::command::{ListStep, Pane};
use crate::export::{Extent, PictureSubject, Viewpoint, orbit_of, world_look_of};
use crate::views::world::{PlannedRoute, Scope, Selection, ZoomLevel, middle_of, outline_of};
use crate::workbench::ReportMatch;
use crate::workbench::prompt::Reply;

/// The closest that a fit of one map goes.
const CLOSEST_FIT: f32 = 12.0;

impl WorldBench {
    /// The selected map, or else the explorer's.
    pub fn map_in_hand(&self) -> MapId {
        self.subject.selected().map_or(self.subject.atlas().place().map, |selection| selection.map)
    }

    pub(super) fn find(&mut self, selection: Selection) {
        self.look.selected = Some(selection);
        self.far.bring_into_view(middle_of(self.subject.atlas(), selection.map));
    }

    pub(in crate::workbench) fn reveal_newest_map(&mut self) {
        self.look.fog = Fog::Lifted;
        self.refresh(self.subject.theme);
        let newest = MapId(self.subject.world.maps().len() as u32 - 1);
        self.find(newest.into());
    }

    /// Keeps the selection on its map after an edit or an undo, which may have renumbered things.
    pub(super) fn renumber_selection(&mut self, old: &World) {
        let world = self.document.contents();
        let found_again = |map: MapId| {
            let key = old.map(map)?.key();
            world.map(map).filter(|same| same.key() == key).map(|_| map).or_else(|| world.find(key))
        };
        self.viewed = self.viewed.and_then(found_again);
        self.look.planned = self.look.planned.and_then(|planned| {
            let to = planned.to.and_then(|to| {
                let map = found_again(to.map())?;
                Some(if map == to.map() { to } else { Destination::Map(map) })
            });
            Some(PlannedRoute { from: found_again(planned.from)?, to, ..planned })
        });
        self.look.selected = self.look.selected.and_then(|selection| {
            let map = found_again(selection.map)?;
            let is_intact = world[map].portals().len() == old[selection.map].portals().len();
            let portal =
                selection.portal.filter(|_| is_intact).map(|portal| map.portal(portal.index));
            Some(Selection { map, portal, ..selection })
        });
    }

    pub(super) fn view_on_map(&mut self) {
        let (map, atlas) = (self.map_in_hand(), self.subject.atlas());
        self.viewed = Some(map);
        self.near.centre_on(middle_of(atlas, map));
        self.far.centre_on(middle_of(atlas, map));
        self.far.set_zoom(self.far.camera().zoom.max(ZoomLevel::Map.zoom()));
    }

    pub(super) fn zoom_to(&mut self, zoom: f32) {
        let is_closer = self.scope() == Scope::World && zoom > self.far.goal().zoom;
        if let Some(map) = is_closer.then(|| self.map_to_zoom_on()).flatten() {
            self.far.centre_on(middle_of(self.subject.atlas(), map));
        }
        self.orbit_mut().set_zoom(zoom);
    }

    /// Going closer goes to the selected map, or else to the nearest, unless the camera is over it already.
    fn map_to_zoom_on(&self) -> Option<MapId> {
        let (atlas, centre) = (self.subject.atlas(), self.far.goal().centre);
        let is_under =
            |map: MapId| atlas.world().bounds(map).contains(Cell::containing(centre.truncate()));
        if let Some(selection) = self.subject.selected() {
            return Some(selection.map).filter(|&map| !is_under(map));
        }
        if self.is_following() || atlas.maps().any(is_under) {
            return None;
        }
        let gap = |map: &MapId| middle_of(atlas, *map).distance_squared(centre);
        atlas.maps().min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(super) fn fit(&mut self) {
        let positions = self.outlines();
        self.orbit_mut().frame(&positions, CLOSEST_FIT);
    }

    fn outlines(&self) -> Vec<Vec3> {
        match self.scope() {
            Scope::World => self.subject.known_extent(),
            Scope::One(map) => outline_of(self.subject.atlas(), map).into(),
        }
    }

    pub(super) fn fit_route(&mut self) -> Reply {
        let positions = self.subject.route_extent().ok_or("Set a destination first.")?;
        self.leave(Pane::Minimap);
        self.far.frame(&positions, ZoomLevel::Room.zoom());
        Ok(None)
    }

    pub(super) fn toggle_pane(&mut self, pane: Pane) {
        self.pane = if self.pane == pane { Pane::MegaMap } else { pane };
        let atlas = self.subject.atlas();
        if self.pane == Pane::Minimap && self.minimap_map() != atlas.place().map {
            self.near.centre_on(middle_of(atlas, self.minimap_map()));
        }
    }

    fn leave(&mut self, pane: Pane) {
        if self.pane == pane {
            self.pane = Pane::MegaMap;
        }
    }

    /// Moves the selection down the table, as far as its ends.
    pub(super) fn move_in_table(&mut self, rows: i32) {
        let last = self.rows().len().saturating_sub(1);
        let index = self.selected_row().map_or(if rows == i32::MAX { last } else { 0 }, |index| {
            index.saturating_add_signed(rows as isize).min(last)
        });
        if let Some(entry) = self.rows().get(index) {
            self.find(entry.map.into());
        }
    }

    pub fn selected_row(&self) -> Option<usize> {
        let map = self.subject.selected()?.map;
        self.rows().iter().position(|entry| entry.map == map)
    }

    /// Goes round the maps in the table's order.
    pub(super) fn step_map(&mut self, step: ListStep) {
        let maps: Vec<_> = self.rows().iter().map(|entry| entry.map).collect();
        let Some(map) = step.from(self.map_in_hand(), &maps) else { return };
        self.look.selected = Some(map.into());
        self.viewed = Some(map);
        let middle = middle_of(self.subject.atlas(), map);
        self.orbit_mut().centre_on(middle);
    }

    /// Goes round the known rooms of the minimap's map.
    pub(super) fn step_room(&mut self, step: ListStep) {
        let (map, atlas) = (self.minimap_map(), self.subject.atlas());
        let rooms = self.subject.world[map].rooms_with_ids().map(|(room, _)| map.room(room));
        let rooms: Vec<RoomPlace> = rooms.filter(|&place| atlas.shows_room(place)).collect();
        let selected = self
            .subject
            .selected()
            .and_then(|selection| selection.place())
            .filter(|place| place.map == map);
        let Some(place) = step.from(selected.unwrap_or(atlas.place()), &rooms) else { return };
        self.look.selected = Some(place.into());
        self.near.centre_on(self.subject.anchor(place));
    }

    /// Looks as a report did, and says whether the same is there.
    pub(in crate::workbench) fn reopen_report(&mut self, report: &Report) -> ReportMatch {
        let view = &report.view;
        self.look = world_look_of(view, &self.subject.world);
        self.playback.seek(report.tick);
        self.refresh(self.subject.theme);
        (self.viewed, self.pane) =
            (view.minimap, view.minimap.map_or(Pane::MegaMap, |_| Pane::Minimap));
        orbit_of(view).into_iter().for_each(|camera| self.orbit_mut().jump_to(camera));
        ReportMatch::of(report, self.subject.atlas().hash())
    }

    pub(in crate::workbench) fn picture_subject(&self, extent: Extent) -> PictureSubject {
        let viewpoint = match extent {
            Extent::View => Viewpoint::View(self.camera()),
            Extent::Whole => Viewpoint::Framing(self.camera(), self.outlines()),
        };
        PictureSubject::World(self.subject.clone(), self.scope(), viewpoint)
    }
}
