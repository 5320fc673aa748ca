//! Makes the list of jams from the sites, worst first.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::episode::{JamEpisode, LostTime};
use super::site::{MERGE_RADIUS, Site};
use super::{Cause, Jam, JamKind};
use crate::geometry::{Cell, Rect};
use crate::maze::Maze;
use crate::sim::AgentId;

/// Crowding that is more steps than this from a cause is a jam of its own.
const LONGEST_TAIL: u32 = 24;
/// The ways out of one crossing are at most this many steps apart.
const CROSSROADS: u32 = 10;
/// Only so many of the worst jams absorb their tails.
const MOST_HEADS: usize = 200;

/// A jam with the agents that waited in it.
pub(crate) struct Found {
    pub jam: Jam,
    pub agents: HashSet<AgentId>,
}

struct RankedJam {
    episode: JamEpisode,
    way_round: Option<Cell>,
    jam: Jam,
}

impl RankedJam {
    fn refresh(&mut self, maze: &Maze) {
        if let Some(jam) = self.episode.jam(self.jam.kind, self.way_round, maze) {
            self.jam = jam;
        }
    }
}

/// `uncharged` has what the agents of each site have lost since the latest look.
pub(super) fn jams(
    sites: &[Site],
    uncharged: &[Vec<LostTime>],
    window: u32,
    maze: &Maze,
) -> Vec<Found> {
    let entry = |(site, uncharged): (&Site, &Vec<LostTime>)| {
        let mut episode = site.episode.clone();
        uncharged.iter().for_each(|&loss| episode.add_loss(loss));
        if !episode.is_worth_listing(site.kind, window) {
            episode = JamEpisode::default();
        }
        episode.absorb(&site.earlier);
        if site.kind == JamKind::Queue && episode.streams.len() > 1 {
            for other in sites.iter().filter(|it| it.anchor.steps_to(site.anchor) <= CROSSROADS) {
                episode.learn_headings(&other.episode);
                episode.learn_headings(&other.earlier);
            }
        }
        let way_round = site.meter.way_round;
        Some(RankedJam { jam: episode.jam(site.kind, way_round, maze)?, episode, way_round })
    };
    let worst_first = |entry: &RankedJam| {
        (Reverse(entry.jam.ticks_lost), entry.jam.start_tick, entry.jam.cell, entry.jam.kind)
    };
    let mut entries: Vec<_> = sites.iter().zip(uncharged).filter_map(entry).collect();
    entries.sort_by_key(worst_first);
    let mut entries = merge_neighbours(entries, maze);
    entries.sort_by_key(worst_first);
    entries = merge_crossings(entries, maze);
    entries.sort_by_key(worst_first);
    for is_tail in [is_of_one_agent, is_crowding] {
        entries = merge_tails(entries, is_tail, window, maze);
        entries.sort_by_key(worst_first);
    }
    entries
        .into_iter()
        .map(|entry| Found { jam: entry.jam, agents: entry.episode.agents })
        .collect()
}

/// Each jam absorbs the lesser ones of its kind that are named after a cell beside its own.
fn merge_neighbours(entries: Vec<RankedJam>, maze: &Maze) -> Vec<RankedJam> {
    let (mut merged, mut places) = (Vec::<RankedJam>::new(), HashMap::new());
    for entry in entries {
        let Jam { kind, cell, .. } = entry.jam;
        let reach = if kind == JamKind::Unreachable { 0 } else { MERGE_RADIUS };
        let near = Rect::new(cell, 1, 1).grown(reach).cells();
        match near.filter_map(|cell| places.get(&(kind, cell)).copied()).min() {
            Some(index) => {
                let greater: &mut RankedJam = &mut merged[index];
                greater.episode.absorb(&entry.episode);
                greater.refresh(maze);
            }
            None => {
                places.insert((kind, cell), merged.len());
                merged.push(entry);
            }
        }
    }
    merged
}

/// Each way out of a crossing has a site of its own, and the same agents wait in them.
fn merge_crossings(entries: Vec<RankedJam>, maze: &Maze) -> Vec<RankedJam> {
    let (crossings, mut merged): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|entry| (entry.jam.kind, entry.jam.cause) == (JamKind::Queue, Cause::Crossing));
    let first = merged.len();
    for entry in crossings {
        let is_same = |greater: &&mut RankedJam| {
            greater.jam.cell.steps_to(entry.jam.cell) <= CROSSROADS && shares_half(&entry, greater)
        };
        match merged[first..].iter_mut().take(MOST_HEADS).find(is_same) {
            Some(greater) => {
                greater.episode.absorb(&entry.episode);
                greater.refresh(maze);
            }
            None => merged.push(entry),
        }
    }
    merged
}

fn is_of_one_agent(jam: &Jam) -> bool {
    matches!((jam.kind, jam.cause), (JamKind::Stuck | JamKind::SlowLeader, Cause::Agent(_)))
}

fn is_crowding(jam: &Jam) -> bool {
    (jam.kind, jam.cause) == (JamKind::Queue, Cause::Crowd)
}

/// A jam on open floor is the tail of a queue, or of a stack that comes apart, if the same agents are in
/// that at the same time.
fn merge_tails(
    entries: Vec<RankedJam>,
    is_tail: fn(&Jam) -> bool,
    window: u32,
    maze: &Maze,
) -> Vec<RankedJam> {
    let (mut tails, mut heads): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| is_tail(&entry.jam));
    tails.retain(|tail| {
        let leads = |head: &&mut RankedJam| {
            // One that stands at the fringe of a queue, and goes on with it, was only waiting its turn.
            let is_within =
                head.jam.start_tick <= tail.jam.start_tick && tail.jam.end_tick < head.jam.end_tick;
            let (is_slight, is_stack) =
                (head.jam.ticks_lost > 5 * tail.jam.ticks_lost, head.jam.kind == JamKind::Overlap);
            let can_be_its = match tail.jam.kind {
                JamKind::Stuck => (is_within || is_stack) && is_slight,
                JamKind::SlowLeader => is_stack && is_slight,
                _ => true,
            };
            can_be_its
                && matches!(head.jam.kind, JamKind::Queue | JamKind::Overlap)
                && head.jam.ticks_lost * 5 >= tail.jam.ticks_lost
                && head.jam.start_tick <= tail.jam.end_tick
                && tail.jam.start_tick <= head.jam.end_tick + if is_stack { window } else { 0 }
                && head.jam.cell.steps_to(tail.jam.cell) <= LONGEST_TAIL
                && shares_half(tail, head)
        };
        let Some(head) = heads.iter_mut().take(MOST_HEADS).find(leads) else { return true };
        head.episode.absorb_cost(&tail.episode);
        false
    });
    heads.iter_mut().take(MOST_HEADS).for_each(|head| head.refresh(maze));
    heads.into_iter().chain(tails).collect()
}

/// Whether at least half of one's agents are in the other too.
fn shares_half(one: &RankedJam, other: &RankedJam) -> bool {
    one.episode.agents.intersection(&other.episode.agents).count() * 2 >= one.episode.agents.len()
}
