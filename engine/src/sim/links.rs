//! Getting on and off links.

use super::fates::Traveller;
use super::{Bodies, Fates, Rules, Walker};
use crate::geometry::Direction;
use crate::maze::{Goal, GroupId, Link, Tick};

/// A link in a gridlock takes one more agent this often, full or not.
const GRIDLOCK_MS: u32 = 1000;

impl Rules {
    pub(super) fn link_of(&self, leg: GroupId) -> Option<Link> {
        if let Goal::Link(link) = self.maze().leg(leg).goal { Some(link) } else { None }
    }

    /// Nobody makes progress while another cannot get off, unless that is the only way to make room.
    pub(super) fn has_room(
        &self,
        link: Link,
        fates: &Fates,
        tick: Tick,
        gridlocked: &[Link],
    ) -> bool {
        let on_it = || fates.travellers.iter().filter(|own| self.link_of(own.leg) == Some(link));
        if gridlocked.contains(&link) {
            return on_it().next_back().is_none_or(|last| self.is_long_past(last.ticks[0], tick));
        }
        on_it().next().is_none_or(|first| first.ticks[1] > tick)
            && link.capacity.is_none_or(|most| on_it().count() < most as usize)
    }

    fn is_long_past(&self, then: Tick, now: Tick) -> bool {
        now.saturating_sub(then) >= GRIDLOCK_MS.div_ceil(self.maze().settings().tick_ms())
    }

    /// The links that wait on each other in a circle: the far end of each is packed with agents
    /// who queue for the next.
    pub(super) fn gridlocked_links(
        &self,
        fates: &Fates,
        bodies: &impl Bodies,
        tick: Tick,
    ) -> Vec<Link> {
        let overdue = fates.travellers.iter().filter(|own| self.is_long_past(own.ticks[1], tick));
        let mut legs = Vec::from_iter(overdue.map(|own| own.leg));
        legs.sort_unstable();
        legs.dedup();
        let mut waits: Vec<[Link; 2]> = Vec::new();
        for (leg, link) in legs.into_iter().filter_map(|leg| Some((leg, self.link_of(leg)?))) {
            let reach = 1.0 + 2.0 * self.maze().leg(leg).radius as f32;
            let walkers = (0..bodies.len()).filter_map(|index| bodies.walker(index));
            let in_the_way = walkers.filter(|own| own.position.distance(link.to.centre()) <= reach);
            waits.extend(in_the_way.filter_map(|own| Some([link, self.link_of(own.leg)?])));
        }
        loop {
            let all = waits.clone();
            waits.retain(|&[link, next]| {
                all.iter().any(|other| other[0] == next) && all.iter().any(|other| other[1] == link)
            });
            if waits.len() == all.len() {
                return waits.into_iter().map(|[link, _]| link).collect();
            }
        }
    }

    pub(super) fn board(&self, link: Link, walker: Walker, fates: &mut Fates, tick: Tick) {
        let (Walker { id, leg, position }, maze) = (walker, self.maze());
        // It has yet to walk to the middle of the cell.
        let walk = position.distance(link.from.centre()) / maze.leg(leg).speed as f32;
        let ticks = (link.ms as f32 + 1000.0 * walk) / maze.settings().tick_ms() as f32;
        let due = tick.saturating_add((ticks.round() as Tick).max(1));
        fates.travellers.push(Traveller { id, leg, start: position, ticks: [tick, due] });
    }

    /// Puts back those who have come to the end of their link, where there is room.
    pub(super) fn land(&self, fates: &mut Fates, bodies: &mut impl Bodies, tick: Tick) {
        let (mut travellers, mut full) = (std::mem::take(&mut fates.travellers), Vec::new());
        travellers.retain(|&Traveller { id, leg, ticks, .. }| {
            let due = self.link_of(leg).filter(|link| ticks[1] <= tick && !full.contains(&link.to));
            let Some((link, [stage, _])) = due.zip(fates.legs_of(id)) else { return true };
            // The far end may be taken by one who waits to come the other way.
            let cells =
                [link.to].into_iter().chain(Direction::ALL.map(|side| link.to.neighbour(side)));
            // One that landed where it made progress would only get on again.
            let cells = cells.filter(|&cell| cell != link.from);
            let mut legs = cells.map(|cell| (cell, self.ways.leg_for(stage, cell)));
            match legs.find(|&(cell, leg)| bodies.land(id, leg, cell)) {
                Some((_, leg)) => {
                    fates.set_legs(id, [stage, leg]);
                    false
                }
                None => {
                    full.push(link.to);
                    true
                }
            }
        });
        fates.travellers = travellers;
    }
}
