//! Reads the jam finder's list in the light of the trips. A jam that a fault explains is charged to
//! that fault, and one that may be on purpose is marked so.

use std::cmp::Reverse;
use std::collections::HashSet;

use glam::Vec2;

use super::TripAnalysis;
use super::doors::{self, FOLLOWED};
use super::fault::{TripFault, Victim};
use super::thresholds::THRESHOLDS;
use super::tracked_agent::TrackedAgent;
use super::{habits, loops};
use crate::diagnosis::{Cause, Found, Jam, JamKind};
use crate::geometry::polygon::nearest_on;
use crate::maze::Tick;
use crate::playback::{Intent, RecordingPlayback};
use crate::recording::quantile;
use crate::sim::AgentId;

impl TripAnalysis {
    /// All findings up to a tick, worst first.
    pub fn review(
        &self,
        mut found: Vec<Found>,
        playback: &RecordingPlayback,
        tick: Tick,
    ) -> Vec<Found> {
        found.iter_mut().for_each(|found| give_height(found, playback));
        let faults = self
            .faults
            .iter()
            .filter(|fault| !found.iter().any(|it| is_fringe_of(it, fault, playback)));
        let faults = faults.filter_map(|it| Some((it, it.jam(playback, tick)?)));
        let mut faults = Vec::from_iter(faults.map(|(fault, jam)| {
            (fault, jam, HashSet::<u32>::from_iter(fault.victims.iter().map(|it| it.track)), 0)
        }));
        let mut jams = Vec::new();
        for Found { jam, agents } in found {
            let tracks = tracks_of(&agents, playback);
            let own = faults.iter_mut().find(|it| explains((it.0, &it.2), &jam, &tracks, playback));
            match own {
                Some((.., taken_in)) => *taken_in += jam.ticks_lost,
                None => jams
                    .extend(self.judged(jam, &tracks, playback).map(|jam| Found { jam, agents })),
            }
        }
        let mut jams = doors::merged(jams, playback);
        for queue in &self.door_queues {
            let Some(found) = queue.found(playback, tick) else { continue };
            let tracks = tracks_of(&found.agents, playback);
            let is_at_door = |other: &Jam| {
                other.position_in(&playback.maze).separation(found.jam.position_in(&playback.maze))
                    <= THRESHOLDS.one_place * f64::from(playback.recording_stats.crowd.body)
            };
            let is_held = jams.iter().any(|other| {
                other.jam.kind.fails_check() && !other.jam.is_possible && is_at_door(&other.jam)
            });
            if !is_held
                && !faults.iter().any(|it| explains((it.0, &it.2), &found.jam, &tracks, playback))
            {
                queue.take_over(found, &mut jams, playback);
            }
        }
        let all = Vec::from_iter(faults.into_iter().map(|(fault, mut jam, tracks, taken_in)| {
            jam.ticks_lost = jam.ticks_lost.max(taken_in);
            if jam.kind == JamKind::LongRoute {
                let is_why = |other: &Found| crowds_the_way(&other.jam, &jam, fault.width);
                jam.is_possible |= jams.iter().any(is_why);
            }
            let ids =
                tracks.iter().map(|&track| playback.recording_stats.track_stats[track as usize].id);
            (Found { jam, agents: ids.collect() }, fault.habit)
        }));
        let mut all = habits::gathered(all);
        all.extend(loops::with_beats_merged(jams));
        let besides = THRESHOLDS.fault_seconds * playback.recording_stats.crowd.ticks_a_second;
        all.sort_by_key(|Found { jam, .. }| {
            let as_fault = THRESHOLDS.fault_weight * jam.ticks_lost as f64 + besides;
            (
                jam.is_possible,
                Reverse(if jam.sketch.is_some() { as_fault as u64 } else { jam.ticks_lost }),
            )
        });
        all
    }

    /// A jam that no fault explains, unless nothing is wrong in it.
    fn judged(&self, mut jam: Jam, tracks: &[u32], playback: &RecordingPlayback) -> Option<Jam> {
        let tick = f64::from(jam.start_tick + jam.end_tick) / 2.0;
        let most = |holds: &dyn Fn(&TrackedAgent) -> bool| {
            let walkers = tracks.iter().map(|&track| TrackedAgent::new(playback, track));
            2 * walkers.filter(|walker| holds(walker)).count() > tracks.len()
        };
        let intent =
            |walker: &TrackedAgent| playback.recording_stats.intents.at(&walker.way, tick as Tick);
        let is_at_goal = |walker: &TrackedAgent| {
            let is_in_crowd =
                |goal| self.shared_goals.is_in_crowd(goal, walker, jam.end_tick.into());
            walker.goal_at(tick).is_some_and(is_in_crowd)
        };
        let second = playback.recording_stats.crowd.ticks_a_second;
        let is_brief =
            f64::from(jam.end_tick - jam.start_tick) < 2.0 * THRESHOLDS.stall_seconds * second;
        let goes_on = |walker: &TrackedAgent| walker.stats.goes_on_after(jam.end_tick);
        let is_resolved = jam.kind == JamKind::Deadlock && most(&goes_on);
        let is_lasting = !is_brief
            && !is_resolved
            && jam.ticks_lost as f64 >= 0.75 * f64::from(jam.end_tick - jam.start_tick)
            && tracks.iter().any(|&track| {
                let walker = TrackedAgent::new(playback, track);
                self.stalls.get(track as usize).into_iter().flatten().any(|stall| {
                    let is_long =
                        stall.span[1] - stall.span[0] >= THRESHOLDS.lasting_seconds * walker.second;
                    (stall.is_final && !stall.is_idle || is_long)
                        && stall.span[0] <= jam.end_tick.into()
                        && f64::from(jam.start_tick) <= stall.span[1]
                })
            });
        let shares_goal = |walker: &TrackedAgent| {
            let other = jam.agent.and_then(|id| playback.track_of(id));
            let theirs = other.and_then(|track| TrackedAgent::new(playback, track).goal_at(tick));
            let goals = theirs.zip(walker.goal_at(tick));
            goals.is_some_and(|(theirs, own)| theirs.distance(own) <= walker.width)
        };
        let may_work_there = || {
            self.working_range
                .is_some_and(|range| habits::is_near_goals(&jam, tracks, range, playback))
        };
        let pursues =
            |walker: &TrackedAgent| self.pursues.get(walker.index as usize) == Some(&true);
        match jam.kind {
            JamKind::Stuck => return None,
            JamKind::Queue | JamKind::Blocked | JamKind::Deadlock if may_work_there() => {
                return None;
            }
            _ if jam.kind != JamKind::Queue
                && jam
                    .agent
                    .and_then(|id| playback.track_of(id))
                    .is_some_and(|track| TrackedAgent::new(playback, track).is_player()) =>
            {
                return None;
            }
            // The level may lack a way that the game has.
            JamKind::Unreachable if most(&goes_on) => return None,
            JamKind::Unreachable => {}
            JamKind::Overlap => {
                let is_fleeting = jam.most_at_once <= 2
                    && f64::from(jam.end_tick - jam.start_tick)
                        < THRESHOLDS.lasting_seconds * second;
                jam.is_possible = is_fleeting || playback.allows_overlap();
                return (!most(&is_at_goal)).then_some(jam);
            }
            JamKind::Queue => _ = doors::blame(&mut jam, tracks, playback),
            _ if most(&is_at_goal) => return None,
            JamKind::SlowLeader => {
                // One that chases another is meant to keep behind it.
                if most(&pursues) || (jam.ticks_lost as f64) < THRESHOLDS.lasting_seconds * second {
                    return None;
                }
                // The first in a file that shuffles up to a door is no slower than the door.
                let leader = jam
                    .agent
                    .and_then(|id| playback.track_of(id))
                    .map(|track| TrackedAgent::new(playback, track));
                let is_slow_by_nature = leader.is_some_and(|leader| {
                    leader.speed < 0.8 * playback.recording_stats.crowd.usual_speed
                });
                let has_led = f64::from(jam.area.width().max(jam.area.height()))
                    > THRESHOLDS.one_place * f64::from(playback.recording_stats.crowd.body);
                if !is_slow_by_nature && (doors::blame(&mut jam, tracks, playback) || !has_led) {
                    jam.kind = JamKind::Queue;
                    if let Cause::Agent(_) = jam.cause {
                        (jam.cause, jam.agent) = (Cause::Crowd, None);
                    }
                }
            }
            JamKind::Blocked if jam.cause == Cause::Barricade => {}
            JamKind::Blocked | JamKind::Deadlock
                if !is_lasting || jam.kind == JamKind::Blocked && most(&shares_goal) =>
            {
                jam.cause = if jam.kind == JamKind::Deadlock { Cause::Crowd } else { jam.cause };
                jam.kind = JamKind::Queue;
                doors::blame(&mut jam, tracks, playback);
                if jam.most_at_once <= 1
                    || (jam.ticks_lost as f64) < THRESHOLDS.hitch_seconds[0] * second
                {
                    return None;
                }
            }
            _ => {}
        }
        let body = f64::from(playback.recording_stats.crowd.body);
        let is_on_open_floor = matches!(jam.cause, Cause::Crowd | Cause::Agent(_));
        // Those who mob their target have got to it.
        let mob = body * (THRESHOLDS.arrival + f64::from(jam.most_at_once).sqrt());
        if jam.kind == JamKind::Queue
            && is_on_open_floor
            && most(&pursues)
            && habits::is_near_goals(&jam, tracks, mob, playback)
        {
            return None;
        }
        if matches!(jam.kind, JamKind::Oscillation | JamKind::Orbit) {
            loops::date_back(&mut jam, tracks, playback);
            (jam.at, jam.evidence) =
                loops::measured(&jam, playback).unwrap_or((jam.at, jam.evidence));
            if jam.kind == JamKind::Oscillation && loops::is_at_link(&jam, playback) {
                jam.cause = Cause::Link;
            }
        }
        // One that is only known to be walking may be on its rounds.
        let may_patrol = jam.kind == JamKind::Oscillation
            && f64::from(jam.area.width().max(jam.area.height()) - 1) > THRESHOLDS.one_place * body;
        let may_mean_it = |walker: &TrackedAgent| match intent(walker) {
            Intent::Unknown => true,
            Intent::Move | Intent::Rest => {
                may_patrol && !playback.recording_stats.intents.has_goals
            }
            Intent::Goal | Intent::Exit => false,
        };
        // A crowd that nobody passes through may be at work there, or in a fight.
        let is_plain_queue = jam.kind == JamKind::Queue
            && (jam.flow.is_some()
                || !is_on_open_floor
                || doors::is_passed_through(&jam, tracks, playback));
        let needs_bodies =
            matches!(jam.kind, JamKind::Queue | JamKind::Blocked | JamKind::SlowLeader);
        jam.is_possible =
            !is_plain_queue && most(&may_mean_it) || needs_bodies && playback.allows_overlap();
        Some(jam)
    }
}

/// With no mesh to say, a jam is as high as its agents are when they come nearest to it.
fn give_height(Found { jam, agents }: &mut Found, playback: &RecordingPlayback) {
    if !playback.has_height() {
        return;
    }
    let at = jam.position_in(&playback.maze);
    let nearest = |&track: &u32| {
        let walker = TrackedAgent::new(playback, track);
        let points = walker.points([jam.start_tick.into(), jam.end_tick.into()], walker.width);
        points
            .into_iter()
            .map(|point| point.at)
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    };
    let by_agents = || {
        quantile(
            tracks_of(agents, playback)
                .iter()
                .take(FOLLOWED)
                .filter_map(nearest)
                .map(|point| point.height)
                .collect(),
            0.5,
        )
    };
    let height = if playback.maze.placed_mesh().is_some() { None } else { by_agents() };
    jam.height = Some(height.unwrap_or(at.height) as f32);
}

/// One that stops in a crowd that was jammed before it came is no cause, whatever it is pressed against.
fn is_fringe_of(
    Found { jam, agents }: &Found,
    fault: &TripFault,
    playback: &RecordingPlayback,
) -> bool {
    let (first, second) = (fault.victims[0], playback.recording_stats.crowd.ticks_a_second);
    let reach = fault.width * (THRESHOLDS.one_place + 1.5 * (agents.len() as f64).sqrt());
    let is_in_it = |victim: &&Victim| {
        agents.contains(&playback.recording_stats.track_stats[victim.track as usize].id)
    };
    let came_later = || {
        (fault.victims.len() > 1 || first.span[1] < jam.end_tick.into())
            && f64::from(jam.start_tick) + second < first.span[0]
            && is_in_it(&&first)
    };
    // In a great press it is chance who stands first. Without goals, a pile is not told from a deadlock.
    let is_in_press = || {
        fault.victims.len() >= THRESHOLDS.press
            && (jam.kind != JamKind::Deadlock || fault.sketch.goal.is_none())
            && 3 * fault.victims.iter().filter(is_in_it).count() >= fault.victims.len()
    };
    // One that is caught holds up those behind it, and cannot be why two ahead of it block each other.
    let is_behind_deadlock = || {
        let to_go = |at: Vec2| fault.sketch.goal.map(|goal| f64::from(goal.distance(at)));
        let own = to_go(playback.maze.on_sheet(fault.at).as_vec2());
        jam.kind == JamKind::Deadlock
            && is_in_it(&&first)
            && fault.victims.len() > 1
            && own
                .zip(to_go(jam.at))
                .is_some_and(|(own, theirs)| own - theirs > THRESHOLDS.following * fault.width)
    };
    fault.kind == JamKind::Stuck
        && matches!(jam.kind, JamKind::Queue | JamKind::Blocked | JamKind::Deadlock)
        && (jam.cause != Cause::Crowd || jam.flow.is_some())
        && first.span[0] + THRESHOLDS.stall_seconds * second <= jam.end_tick.into()
        && fault.at.separation(jam.position_in(&playback.maze)) <= reach
        && (came_later() || is_in_press() || is_behind_deadlock())
}

/// Whether a jam is only what a fault does to the agents round it.
fn explains(
    (fault, victims): (&TripFault, &HashSet<u32>),
    jam: &Jam,
    tracks: &[u32],
    playback: &RecordingPlayback,
) -> bool {
    let is_standing = !matches!(fault.kind, JamKind::LongRoute | JamKind::Teleport);
    let reach = fault.width * (THRESHOLDS.one_place + (victims.len() as f64).sqrt());
    let first = playback.way(fault.victims[0].track).at(fault.victims[0].span[1]);
    let place = jam.position_in(&playback.maze);
    let is_far = [first, fault.at].iter().all(|at| at.distance(place) > 3.0 * reach);
    let is_doubtful = fault.is_possible && fault.habit.is_none();
    if !is_standing || is_far || is_doubtful && jam.kind != JamKind::Stuck {
        return false;
    }
    let culprit = jam.agent.and_then(|id| playback.track_of(id));
    let is_theirs = culprit.is_some_and(|track| victims.contains(&track))
        || jam.agent.is_some_and(|id| fault.cause == Cause::Agent(id))
        || 2 * tracks.iter().filter(|track| victims.contains(track)).count() >= tracks.len();
    let is_there = |victim: &Victim| {
        let during =
            [victim.span[0].max(jam.start_tick.into()), victim.span[1].min(jam.end_tick.into())];
        let share = (during[1] - during[0]) / f64::from(jam.end_tick - jam.start_tick + 1);
        share > 0.3 && playback.way(victim.track).at(during[1]).distance(place) <= reach
    };
    is_theirs && fault.victims.iter().any(is_there)
}

/// A crowd can throw an agent off its path, and a game may send it the long way round one.
fn crowds_the_way(jam: &Jam, route: &Jam, width: f64) -> bool {
    let spread = 2.0 * f64::from(jam.most_at_once).sqrt();
    let (at, reach) = (jam.at.as_dvec2(), (THRESHOLDS.widest_door + spread) * width);
    let is_near = |leg: &[Vec2]| {
        nearest_on([leg[0].as_dvec2(), leg[1].as_dvec2()], at).distance(at) <= reach / 2.0
    };
    let is_on_the_way = route.sketch.iter().any(|sketch| sketch.shortest.windows(2).any(is_near));
    let is_then = jam.start_tick <= route.end_tick && route.start_tick <= jam.end_tick;
    is_then
        && jam.ticks_lost > route.ticks_lost
        && (is_on_the_way || at.distance(route.at.as_dvec2()) <= reach)
}

/// The tracks of some agents, in order.
pub(super) fn tracks_of(agents: &HashSet<AgentId>, playback: &RecordingPlayback) -> Vec<u32> {
    let mut tracks = Vec::from_iter(agents.iter().filter_map(|&id| playback.track_of(id)));
    tracks.sort_unstable();
    tracks
}
