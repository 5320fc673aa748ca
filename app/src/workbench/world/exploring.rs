//! Moving the explorer, and telling its guidance where to lead.

use std::sync::Arc;

use glam::Vec2;
use jamscope_engine::maze::Tick;
use jamscope_world::{Destination, Guidance, GuidanceStatus, Journey, Order, Passage, Route, Step};

use super::{WorldBench, WorldChange};
use crate::command::Heading;
use crate::describe;
use crate::views::world::{PlannedRoute, WorldHit};
use crate::workbench::prompt::Reply;

/// A key takes a passage that lies within about 70° of its way.
const LEAST_ALIGNMENT: f32 = 0.35;
const NOT_NAVIGATING: &str = "Set a destination first.";

impl WorldBench {
    pub(super) fn alter(&mut self, change: WorldChange) -> Reply {
        self.document.history.apply(change).map(|()| None).map_err(describe::sentence)
    }

    /// Applies a move from the tick shown, and says so if it takes the place of later ones.
    fn set_out(&mut self, change: impl FnOnce(Tick) -> WorldChange) -> Reply {
        let tick = self.subject.tick;
        let replaced = self.subject.world.journey().last_tick() - tick;
        let is_interruption = self.playback.is_playing();
        self.alter(change(tick))?;
        self.is_exploring = false;
        self.playback.play_once_from(tick);
        Ok((replaced > 0 && !is_interruption).then(|| {
            format!(
                "This move replaces the {} that came after. Undo restores the journey.",
                describe::count(replaced, "tick")
            )
        }))
    }

    /// One step is taken at once, so that the keys never lag.
    fn step(&mut self, step: Step) -> Reply {
        let reply = self.set_out(|tick| WorldChange::Step(tick, step))?;
        self.playback.pause();
        self.playback.seek(self.subject.tick + 1);
        self.far.bring_into_view(self.subject.explorer());
        Ok(reply)
    }

    /// Takes the passage that lies most nearly that way on screen.
    pub(super) fn walk(&mut self, heading: Heading) -> Reply {
        let room = &self.subject.world[self.subject.atlas().place()];
        let wanted = Vec2::from_angle(self.camera().yaw).rotate(heading.vector());
        let alignment = |passage: &Passage| {
            let end = passage.path.last().unwrap_or(&room.anchor);
            let way = end.centre() - room.anchor.centre();
            way.normalize_or_zero().dot(wanted)
        };
        let best = room.passages.iter().max_by(|a, b| alignment(a).total_cmp(&alignment(b)));
        let passage = best.filter(|passage| alignment(passage) > LEAST_ALIGNMENT);
        self.step(passage.ok_or("No door leads that way.")?.step)
    }

    /// Of several in the room, the route's comes first, and then one that is unused.
    pub(super) fn take_portal(&mut self) -> Reply {
        let (atlas, world) = (self.subject.atlas(), &self.subject.world);
        let next = self.subject.under_way().and_then(Guidance::next_portal);
        let here = world
            .portals_of(atlas.place().map)
            .filter(|&portal| world.place_of(portal) == atlas.place() && world[portal].leads_out());
        let portal = here.min_by_key(|&portal| (Some(portal) != next, atlas.is_used(portal)));
        self.step(Step::Portal(portal.ok_or("This room has no portal.")?.index))
    }

    pub(super) fn walk_to(&mut self, hit: WorldHit) -> Reply {
        let (destination, through) = match hit {
            WorldHit::Portal(portal) if self.subject.world[portal].leads_out() => {
                (Destination::Portal(portal), Some(Step::Portal(portal.index)))
            }
            _ => (hit.selection().destination(), None),
        };
        let route = self.route_to(destination)?;
        match (route.steps(), through) {
            ([], None) => Ok(None),
            (&[step], None) | ([], Some(step)) => self.step(step),
            _ => self.set_out(|tick| WorldChange::Walk(tick, Arc::new(route), through)),
        }
    }

    fn route_to(&self, destination: Destination) -> Result<Route, String> {
        let atlas = self.subject.atlas();
        atlas.route(atlas.place(), destination, self.metric).map_err(describe::sentence)
    }

    /// From off the route, or with guidance paused, it first plots the route again.
    pub(super) fn follow_route(&mut self) -> Reply {
        let guidance = self.explorers_guidance()?.clone();
        let mut route = guidance.route;
        if route.index_of(self.subject.atlas().place()).is_none()
            || guidance.status == GuidanceStatus::Paused
        {
            route = Arc::new(self.route_to(route.destination())?);
            self.navigate(route.destination())?;
        }
        self.far.follow();
        self.set_out(|tick| WorldChange::Walk(tick, route, None))
    }

    pub(super) fn toggle_exploring(&mut self) -> Reply {
        if self.is_exploring {
            self.playback.pause();
            return Ok(None);
        }
        let reply = self.set_out(WorldChange::Explore)?;
        self.is_exploring = true;
        Ok(reply)
    }

    /// Gives a wandering explorer just the steps that this frame plays, so that when it is stopped
    /// the journey holds nothing that has not been seen.
    pub(super) fn explore_on(&mut self, seconds: f32) {
        let last = self.length().last();
        if self.is_exploring && self.playback.is_playing() {
            let needed = (self.playback.tick_after(seconds, Journey::TICK_MS.into()) + 1)
                .saturating_sub(last);
            self.is_exploring =
                needed == 0 || self.document.history.apply(WorldChange::ExploreOn(needed)).is_ok();
        } else if std::mem::take(&mut self.is_exploring) && self.playback.tick() + 1 == last {
            self.playback.seek(last);
        }
    }

    /// Guidance is a way to look at the world, so an order is no step of undo.
    pub(super) fn order(&mut self, order: Order) -> Reply {
        let change = WorldChange::Order(self.subject.tick, order);
        self.document.history.amend(change).map(|()| None).map_err(describe::sentence)
    }

    pub(super) fn navigate(&mut self, to: Destination) -> Reply {
        let Some(PlannedRoute { from, .. }) = self.look.planned else {
            return self.order(Order::Navigate { to, by: self.metric, fog: self.look.fog });
        };
        self.subject.atlas().route_from_map(from, to, self.metric).map_err(describe::sentence)?;
        self.look.planned = Some(PlannedRoute { from, to: Some(to), by: self.metric });
        self.refresh(self.subject.theme);
        self.fit_route()
    }

    /// A destination that has been set stays.
    pub(super) fn route_from_selection(&mut self) -> Reply {
        let from = self.subject.selected().ok_or("Select a map first.")?.map;
        let to = self.subject.under_way().map(|guidance| guidance.route.destination());
        self.look.planned = Some(PlannedRoute { from, to: None, by: self.metric });
        to.filter(|to| to.map() != from).map_or(Ok(None), |to| self.navigate(to))
    }

    fn explorers_guidance(&self) -> Result<&Guidance, &'static str> {
        match self.look.planned {
            Some(_) => Err("This route does not start at the explorer."),
            None => self.subject.under_way().ok_or(NOT_NAVIGATING),
        }
    }

    pub(super) fn recalculate(&mut self) -> Reply {
        self.navigate(self.subject.under_way().ok_or(NOT_NAVIGATING)?.route.destination())
    }

    pub(super) fn toggle_guidance(&mut self) -> Reply {
        let is_paused = self.explorers_guidance()?.status == GuidanceStatus::Paused;
        self.order(if is_paused { Order::Resume } else { Order::Pause })
    }

    /// Pins the selected room, or else the explorer's; or takes its pin away.
    pub(super) fn toggle_pin(&mut self) -> Reply {
        let selected = self.subject.selected().and_then(|selection| selection.place());
        let (place, pins) =
            (selected.unwrap_or(self.subject.atlas().place()), self.subject.world.pins());
        if pins.iter().any(|pin| pin.place == place) {
            return self.alter(WorldChange::Unpin(place));
        }
        let mut names = (1..).map(|number| format!("Pin {number}"));
        let name = names.find(|name| pins.iter().all(|pin| pin.name != *name)).unwrap_or_default();
        self.look.selected = Some(place.into());
        self.alter(WorldChange::Pin(place, name))
    }
}
