//! The ways that are no floor: the level's links, and whatever else agents are seen to get across.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use glam::DVec2;

use super::thresholds::THRESHOLDS;
use super::tracked_agent::{TrackedAgent, filled_in};
use crate::geometry::Position;
use crate::geometry::polygon::nearest_on;
use crate::playback::RecordingPlayback;

/// An agent is looked at this many times a second, to see which island of a mesh it is on.
const LOOKS_A_SECOND: f64 = 2.0;

pub(super) struct WalkedPassages<'a> {
    playback: &'a RecordingPlayback,
    /// Where agents have left one island for another. A mesh in a file seldom has its links.
    seen: OnceLock<Vec<[Position; 2]>>,
}

impl<'a> WalkedPassages<'a> {
    pub fn new(playback: &'a RecordingPlayback) -> Self {
        Self { playback, seen: OnceLock::new() }
    }

    /// Whether a link leads from about one position to about another.
    pub fn is_by_link(&self, [from, to]: [Position; 2], walker: &TrackedAgent) -> bool {
        // A link's end may have been moved to the middle of a cell.
        let is_near = |end: Position, at: Position| {
            end.distance(at) <= 1.0 + THRESHOLDS.link_reach * walker.width
                && end.height_gap(at) <= walker.headroom()
                || !self.playback.has_height() && end.distance(at) <= 1.0 + walker.width
        };
        self.playback.grounds().links.iter().any(|&[start, end]| {
            is_near(start, from) && (is_near(end, to) || !self.playback.has_height())
                || is_near(end, from) && is_near(start, to)
        })
    }

    /// Whether an agent that heads some way at a position is setting out along a link.
    pub fn is_entering_link(&self, at: Position, heading: DVec2, walker: &TrackedAgent) -> bool {
        self.playback.grounds().links.iter().any(|&[start, end]| {
            let nearest = nearest_on([start.plan, start.plan.midpoint(end.plan)], at.plan);
            nearest.distance(at.plan) <= THRESHOLDS.link_reach * walker.width / 2.0
                && start.height_gap(at) <= walker.headroom()
                && (end - at).try_normalize().is_none_or(|way| way.dot(heading) > THRESHOLDS.ahead)
        })
    }

    /// Whether a position is on a link, and not on the floor at either end.
    pub fn is_on_link(&self, at: Position, tick: f64, walker: &TrackedAgent) -> bool {
        let ground = self.playback.grounds().at(tick);
        let is_off_floor = || {
            ground.is_in_wall(at)
                || ground.spot(at).is_some_and(|spot| spot.at.height_gap(at) > walker.width)
        };
        let is_on = |link: &[Position; 2]| {
            filled_in(link, walker.width / 2.0).iter().any(|point| {
                point.distance(at) <= walker.width
                    && (!self.playback.has_height() || point.height_gap(at) <= walker.width)
            })
        };
        self.playback.grounds().links.iter().any(is_on) && is_off_floor()
    }

    fn island(&self, at: Position, tick: f64) -> Option<u32> {
        let ground = self.playback.grounds().at(tick);
        Some(ground.relief()?.island_at(ground.spot(at)?))
    }

    /// Whether two positions are on different islands of a mesh.
    pub fn are_apart(&self, [from, to]: [Position; 2], tick: f64) -> bool {
        self.island(from, tick) != self.island(to, tick)
    }

    /// A link from the island of the second position to that of the first.
    pub fn link_back(&self, [from, to]: [Position; 2], tick: f64) -> Option<[Position; 2]> {
        let wanted = self.islands([to, from], tick)?;
        self.playback
            .grounds()
            .links
            .iter()
            .copied()
            .find(|&link| self.islands(link, tick) == Some(wanted))
    }

    /// Those of two positions, if they are not the same.
    pub fn islands(&self, [from, to]: [Position; 2], tick: f64) -> Option<[u32; 2]> {
        Some([self.island(from, tick)?, self.island(to, tick)?]).filter(|[a, b]| a != b)
    }

    /// Whether links and the like lead from the island of one position to that of another.
    pub fn lead(&self, [from, to]: [Position; 2], tick: f64) -> bool {
        let Some([start, goal]) = self.islands([from, to], tick) else { return false };
        let all = self.playback.grounds().links.iter().chain(self.seen.get_or_init(|| self.find()));
        let steps = BTreeSet::from_iter(
            all.filter_map(|ends| self.island(ends[0], tick).zip(self.island(ends[1], tick))),
        );
        let (mut reached, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(island) = open.pop() {
            open.extend(
                steps
                    .range((island, 0)..=(island, u32::MAX))
                    .map(|step| step.1)
                    .filter(|&next| reached.insert(next)),
            );
        }
        reached.contains(&goal)
    }

    fn find(&self) -> Vec<[Position; 2]> {
        let mut seen = Vec::new();
        let walkers = (0..self.playback.recording_stats.track_stats.len() as u32)
            .map(|index| TrackedAgent::new(self.playback, index));
        for walker in walkers.filter(|walker| !walker.is_player()) {
            let ([first, last], every) = (walker.way.span, walker.second / LOOKS_A_SECOND);
            let ticks =
                (0..).map(|look| first + f64::from(look) * every).take_while(|&tick| tick <= last);
            let is_on_mesh = |&(tick, at): &(f64, Position)| {
                self.playback
                    .grounds()
                    .at(tick)
                    .spot(at)
                    .is_some_and(|spot| spot.at.distance_in_space(at) <= walker.width / 2.0)
            };
            let stands =
                Vec::from_iter(ticks.map(|tick| (tick, walker.at(tick))).filter(is_on_mesh));
            // One that is put back at its start has found no way there.
            let is_near = |pair: &&[(f64, Position)]| {
                pair[0].1.distance(pair[1].1) <= 3.0 * walker.speed * (pair[1].0 - pair[0].0)
            };
            let crossings = stands
                .windows(2)
                .filter(is_near)
                .filter(|pair| self.are_apart([pair[0].1, pair[1].1], pair[0].0));
            seen.extend(crossings.map(|pair| [pair[0].1, pair[1].1]));
        }
        seen
    }
}
