//! Building a world: the tools' clicks and drags, and the edits that come of them.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use jamscope_engine::geometry::Cell;
use jamscope_world::{Fog, MapId, PortalDirection, PortalId, SourceReading, Start, World};

use super::bench::FEW_MAPS;
use super::{WorldBench, WorldChange};
use crate::command::{ListStep, Snapping, WorldTool};
use crate::describe;
use crate::edit::{LinkEnd, WorldEdit, snapped_position};
use crate::views::world::{Selection, WorldHit, cell_at, pick};
use crate::workbench::prompt::Reply;

/// How near on screen an edge must come to another to snap to it, in points.
const SNAP_POINTS: f32 = 8.0;
const NOTHING_SELECTED: &str = "Select a map first.";

/// What is being dragged. A map moves as it goes; the others show a line, and act on release.
pub(super) enum Drag {
    /// With its corner and the point of its floor that was grabbed, as they were at first.
    Map(MapId, Cell, Vec3),
    Portal(PortalId, Line),
    Link(LinkEnd, Line),
}

pub(super) struct Line {
    from: Vec3,
    /// The pointer, in the view.
    to: Vec2,
}

impl WorldBench {
    pub(super) fn toggle_building(&mut self) {
        self.choose_tool(if self.tool.builds() { WorldTool::Select } else { WorldTool::Move });
    }

    /// Building is done on all the maps, and from above, where edges line up as they seem to.
    pub(super) fn choose_tool(&mut self, tool: WorldTool) {
        self.give_up_drag();
        if tool.builds() && !self.tool.builds() {
            self.look.fog = Fog::Lifted;
            self.far.look_straight_down();
        }
        self.tool = tool;
    }

    pub(super) fn edit(&mut self, edit: WorldEdit) -> Reply {
        self.give_up_drag();
        let last_tick = self.length().last();
        self.alter(WorldChange::Edit(edit))?;
        self.playback.seek(self.playback.tick().min(self.length().last()));
        let lost = last_tick - self.length().last();
        Ok((lost > 0).then(|| {
            let ticks = describe::count(lost, "tick");
            format!(
                "The explorer's journey no longer fits this world, and loses its last {ticks}. Undo restores them."
            )
        }))
    }

    pub(in crate::workbench) fn add_maps(&mut self, maps: World) -> Reply {
        let (count, name) = (maps.maps().len(), maps[MapId(0)].name().to_owned());
        let near = Cell::containing(self.far.camera().centre.truncate());
        self.edit(WorldEdit::AddMaps(maps.into(), near))?;
        if !self.tool.builds() {
            self.choose_tool(WorldTool::Move);
        }
        self.refresh(self.subject.theme);
        let total = self.subject.world.maps().len();
        self.find(MapId((total - count) as u32).into());
        if total < FEW_MAPS || count > 1 {
            self.fit();
        }
        Ok(Some(match count {
            1 => format!("{name} is added."),
            _ => format!("{} are added.", describe::count(count as u64, "map")),
        }))
    }

    /// A linked map is what its file says, so following that is neither an edit nor unsaved work.
    pub(in crate::workbench) fn follow_sources(&mut self, readings: Vec<SourceReading>) -> Reply {
        let (old, was_stored) = (Arc::clone(self.document.contents()), self.document.is_stored());
        self.give_up_drag();
        self.document
            .history
            .amend(WorldChange::FollowSources(readings))
            .map_err(describe::sentence)?;
        if was_stored && !self.document.is_stored() {
            self.document.header.stored = Some(self.document.snapshot());
        }
        let maps = self.document.contents().maps().zip(old.maps());
        let changed: Vec<_> = maps
            .filter(|((_, new), (_, old))| !Arc::ptr_eq(new, old))
            .map(|(new, _)| new.1)
            .collect();
        match (changed.iter().find_map(|map| Some((map, map.source_fault()?))), &*changed) {
            (Some((map, fault)), _) => Err(format!("{} stays as it was: {fault}.", map.name())),
            (_, []) => Ok(None),
            (_, [map]) => Ok(Some(format!("{} has followed its file.", map.name()))),
            (_, maps) => Ok(Some(format!("{} maps have followed their files.", maps.len()))),
        }
    }

    pub(super) fn delete_selection(&mut self) -> Reply {
        let (selection, world) =
            (self.subject.selected().ok_or(NOTHING_SELECTED)?, &self.subject.world);
        let (edit, name) = match selection.portal {
            Some(portal) => (WorldEdit::RemovePortal(portal), &*world[portal].name),
            None => (WorldEdit::RemoveMap(selection.map), world[selection.map].name()),
        };
        let done = format!("{name} is deleted. Undo brings it back.");
        Ok(self.edit(edit)?.or(Some(done)))
    }

    pub(super) fn change_floor(&mut self, step: ListStep) -> Reply {
        let map = self.subject.selected().ok_or(NOTHING_SELECTED)?.map;
        self.document.history.close_step();
        self.edit(WorldEdit::SetFloor(map, self.subject.world[map].floor() + step.sign()))?;
        self.warn_of_overlap(map)
    }

    pub(super) fn start_at_selection(&mut self) -> Reply {
        let selection = self.subject.selected().ok_or(NOTHING_SELECTED)?;
        self.edit(WorldEdit::SetStart(
            selection.place().map_or(Start::Map(selection.map), Start::Room),
        ))
    }

    fn warn_of_overlap(&self, map: MapId) -> Reply {
        describe::overlap(self.document.contents(), map).map_or(Ok(None), Err)
    }

    /// The portal at a point of the view, or else the cell of a map.
    fn end_at(&self, point: Vec2) -> Option<LinkEnd> {
        let visible = self.visible(self.camera());
        Some(match pick(&visible, point)? {
            WorldHit::Portal(portal) => LinkEnd::Portal(portal),
            hit => {
                LinkEnd::Floor(hit.selection().map, cell_at(&visible, hit.selection().map, point))
            }
        })
    }

    pub(super) fn place_portal(&mut self, point: Vec2) -> Reply {
        let end = self.end_at(point);
        let reply = match end {
            Some(LinkEnd::Floor(map, cell)) => self.edit(WorldEdit::AddPortal(map, cell))?,
            _ => None,
        };
        self.select_end(end);
        Ok(reply)
    }

    /// An end on the floor has just become its map's last portal.
    fn select_end(&mut self, end: Option<LinkEnd>) {
        self.refresh(self.subject.theme);
        let portal = end.and_then(|end| match end {
            LinkEnd::Portal(portal) => Some(portal),
            LinkEnd::Floor(map, _) => self.subject.world.portals_of(map).last(),
        });
        self.look.selected = portal.map(Selection::from);
    }

    pub(super) fn grab(&mut self, point: Vec2) {
        self.give_up_drag();
        let Some(end) = self.end_at(point) else { return };
        let (camera, map) = (self.camera(), end.map());
        let visible = self.visible(camera);
        let height = visible.placed(map).origin.z;
        let ground = camera.to_plane(point, height).extend(height);
        let line = |from| Line { from, to: point };
        let (drag, selected) = match (self.tool, end) {
            (WorldTool::Move, LinkEnd::Floor(..)) => {
                (Drag::Map(map, self.subject.world.bounds(map).min, ground), map.into())
            }
            (WorldTool::Move, LinkEnd::Portal(id)) => {
                (Drag::Portal(id, line(visible.portal_spot(id))), id.into())
            }
            (_, LinkEnd::Portal(id)) => (Drag::Link(end, line(visible.portal_spot(id))), id.into()),
            (_, LinkEnd::Floor(..)) => (Drag::Link(end, line(ground)), map.into()),
        };
        (self.drag, self.look.selected) = (Some(drag), Some(selected));
        // A camera that followed the explorer would chase the map that it stands in.
        self.playback.pause();
        self.orbit_mut().centre_on(camera.centre);
    }

    pub(super) fn drag_to(&mut self, point: Vec2, snapping: Snapping) -> Reply {
        let camera = self.camera();
        match &mut self.drag {
            Some(Drag::Portal(_, line) | Drag::Link(_, line)) => line.to = point,
            &mut Some(Drag::Map(map, corner, grabbed)) => {
                let way = (camera.to_plane(point, grabbed.z) - grabbed.truncate()).round();
                let mut position = Cell::new(corner.x + way.x as i32, corner.y + way.y as i32);
                if snapping == Snapping::On {
                    let reach = (SNAP_POINTS / camera.zoom).ceil() as i32;
                    position = snapped_position(&self.subject.world, map, position, reach);
                }
                let change = WorldChange::Edit(WorldEdit::MoveMap(map, position));
                self.document.history.draft(change).map_err(describe::sentence)?;
            }
            None => {}
        }
        Ok(None)
    }

    pub(super) fn release(&mut self) -> Reply {
        match self.drag.take() {
            Some(Drag::Map(map, ..)) if self.document.history.keep_draft() => {
                self.warn_of_overlap(map)
            }
            Some(Drag::Portal(portal, line)) => {
                let cell = cell_at(&self.visible(self.camera()), portal.map, line.to);
                self.edit(WorldEdit::MovePortal(portal, cell))
            }
            Some(Drag::Link(from, line)) => self.link(from, self.end_at(line.to)),
            Some(Drag::Map(..)) | None => Ok(None),
        }
    }

    fn link(&mut self, from: LinkEnd, to: Option<LinkEnd>) -> Reply {
        let to = to.ok_or("Let go on a map or a portal to link it.")?;
        let is_placed = |end| matches!(end, LinkEnd::Portal(_));
        if from.map() == to.map() && !(is_placed(from) && is_placed(to)) {
            return Err("To link two places in one map, first click a portal onto each.".into());
        }
        let is_one_way = self.tool == WorldTool::OneWay;
        let direction = if is_one_way { PortalDirection::Out } else { PortalDirection::BothWays };
        let reply = self.edit(WorldEdit::Link([from, to], direction))?;
        self.select_end(Some(from));
        Ok(reply)
    }

    /// Says whether there was one.
    pub(in crate::workbench) fn give_up_drag(&mut self) -> bool {
        self.document.history.drop_draft();
        self.drag.take().is_some()
    }

    /// From what is being dragged to the pointer.
    pub(super) fn drag_line(&self) -> Option<[Vec3; 2]> {
        let (Drag::Portal(_, line) | Drag::Link(_, line)) = self.drag.as_ref()? else {
            return None;
        };
        Some([line.from, self.camera().to_plane(line.to, line.from.z).extend(line.from.z)])
    }
}
