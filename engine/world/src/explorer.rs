//! Moving the explorer. A move from an earlier tick replaces the rest of the journey; the maps
//! that it had generated stay, under the fog.

use jamscope_engine::maze::Tick;

use crate::journey::Stranded;
use crate::{Fog, Metric, PortalId, RoomPlace, RoomState, Route, Step, World, WorldError};

const LONGEST_JOURNEY: Tick = 1_000_000;

impl World {
    /// Takes one step from where the explorer is at a tick. The first use of a portal that leads
    /// nowhere generates its map.
    pub fn step(&mut self, tick: Tick, step: Step) -> Result<(), WorldError> {
        let place = self.journey.place(tick);
        self[place].passage(step).ok_or(WorldError::NoPassage)?;
        self.check_length(tick, 1)?;
        if let Step::Portal(index) = step {
            let portal = place.map.portal(index);
            self[portal].leads_out().then_some(()).ok_or(WorldError::OneWay)?;
            self.at(tick, Fog::On).check_unlocked(portal)?;
            match self[portal].link {
                Some(link) if self[link].is_in_wall => return Err(WorldError::ArrivesInWall),
                Some(_) => {}
                None if self[portal].is_unlinked() => _ = self.grow(portal, false)?,
                None => return Err(WorldError::BrokenLink),
            }
        }
        self.journey.end_at(tick);
        self.record(step)
    }

    /// Walks a route to its end, from where the explorer is on it at a tick. Gives the tick of that end.
    pub fn walk(&mut self, tick: Tick, route: &Route) -> Result<Tick, WorldError> {
        let tick = tick.min(self.journey.last_tick());
        let mut failure = WorldError::NoPassage;
        // A route that fetches a key passes some rooms twice, and the later visit will do only with the key.
        for start in route.indices_of(self.journey.place(tick)).rev() {
            let steps = &route.steps()[start..];
            self.check_length(tick, steps.len())?;
            // On a copy, since the route may be from before an edit closed one of its doors.
            let mut walked = self.clone();
            match (tick..).zip(steps).try_for_each(|(tick, &step)| walked.step(tick, step)) {
                Ok(()) => {
                    *self = walked;
                    return Ok(tick + steps.len() as Tick);
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// Lets the explorer wander for up to `steps` ticks, each time to the nearest room or portal
    /// that it has not tried. It leaves the outermost portals for last.
    pub fn explore(&mut self, tick: Tick, steps: Tick) -> Result<(), WorldError> {
        let start = tick.min(self.journey.last_tick());
        self.check_length(start, steps as usize)?;
        let mut now = start;
        while now < start + steps {
            let Some(way) = self.way_to_something_new(now) else { break };
            for step in way.into_iter().take((start + steps - now) as usize) {
                match self.step(now, step) {
                    Ok(()) => now += 1,
                    Err(error) => return if now == start { Err(error) } else { Ok(()) },
                }
            }
        }
        if now == start && steps > 0 { Err(WorldError::NothingToExplore) } else { Ok(()) }
    }

    fn way_to_something_new(&self, tick: Tick) -> Option<Vec<Step>> {
        let atlas = self.at(tick, Fog::On);
        // A disc that would hold a few more maps than there are. Without it, the explorer would
        // follow one new portal after another, and the world would be a string.
        let haunt = (self.maps().len() / 2).isqrt() as i32 + 1;
        [haunt, i32::MAX].into_iter().find_map(|reach| {
            let new_step = |place: RoomPlace| {
                let is_new = |step: &Step| match *step {
                    Step::Room(room) => {
                        atlas.room_state(place.map.room(room)) != RoomState::Explored
                    }
                    Step::Portal(index) => {
                        atlas.is_untried(place.map.portal(index))
                            && atlas.check_unlocked(place.map.portal(index)).is_ok()
                            && self.plots_from_origin(place.map) < reach
                    }
                };
                self[place].passages.iter().map(|passage| passage.step).find(is_new)
            };
            let way = atlas
                .search(&[atlas.place()], Metric::ShortestWalk, |step| new_step(step).is_some())?;
            Some(way.steps.into_iter().chain(new_step(*way.places.last()?)).collect())
        })
    }

    /// Adds a step at the end of the journey. It asks for no passage, since a door that the explorer
    /// once used may have been walled up since.
    pub fn record(&mut self, step: Step) -> Result<(), WorldError> {
        self.check_length(self.journey.last_tick(), 1)?;
        let map = self.journey.place(self.journey.last_tick()).map;
        let (to, through) = match step {
            Step::Room(room) => (map.room(room), Vec::new()),
            Step::Portal(index) => {
                let portal = self.check_portal(map.portal(index))?;
                let link = portal.link.ok_or(WorldError::NoPassage)?;
                portal.leads_out().then_some(()).ok_or(WorldError::OneWay)?;
                (self.place_of(link), vec![map.portal(index), link])
            }
        };
        self.check_place(to)?;
        let was_charted = self[to.map].source().explored;
        self.journey.push(step, to, &through, was_charted);
        Ok(())
    }

    /// Ends the journey at a broken link, and keeps what was to come after.
    pub fn strand(&mut self, portal: PortalId, acts: Vec<String>) {
        self.journey.stranded = Some(Stranded { portal, acts });
    }

    fn check_length(&self, from: Tick, steps: usize) -> Result<(), WorldError> {
        if steps > (LONGEST_JOURNEY - from.min(self.journey.last_tick())) as usize {
            return Err(WorldError::JourneyTooLong { limit: LONGEST_JOURNEY });
        }
        Ok(())
    }
}
