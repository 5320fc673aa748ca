use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use super::{
    Jam, JamKind, Waiting,
    cause::{Cause, Chains, Evidence},
    doorway::doorway_near,
    site::{Manner, Sites},
    track::{Hold, Track},
};
use crate::{
    grid::{Cell, Grid},
    maze::Tile,
    sim::Frame,
};

/// A jam is over once nobody has waited in it for this many waiting windows.
const QUIET_WINDOWS: u32 = 3;
/// A queue that lasts or costs less than this many waiting windows is ordinary jostling.
const SMALLEST_QUEUE_WINDOWS: u32 = 3;

/// Finds the jams of a run from its frames. It keeps a few numbers an agent, and no history.
#[derive(Default)]
pub struct JamFinder {
    window: u32,
    /// By agent id.
    tracks: Vec<Track>,
    chains: Chains,
    sites: Sites,
    doorways: Doorways,
    /// This tick's waiting agents by index in the frame, with what each waits for.
    waiters: Vec<(Cause, Manner, u32)>,
    ended: Vec<Jam>,
}

impl JamFinder {
    /// Takes in the next tick. Each must be seen exactly once, in order.
    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting) {
        self.window = waiting.window();
        self.follow_agents(frame);
        self.find_causes(frame, waiting);
        self.charge_sites(frame);

        let window = self.window;
        let quiet = self.sites.close_quiet_since(frame.tick.saturating_sub(QUIET_WINDOWS * window));
        self.ended.extend(quiet.filter(|jam| is_worth_listing(jam, window)));
    }

    /// The jams so far, those still going on included, worst first.
    pub fn jams(&self) -> Vec<Jam> {
        let open = self.sites.jams().filter(|jam| is_worth_listing(jam, self.window));
        let mut jams: Vec<_> = self.ended.iter().copied().chain(open).collect();
        jams.sort_by_key(|jam| {
            (Reverse(jam.ticks_lost), jam.start_tick, jam.cell, jam.kind, jam.end_tick, jam.agents)
        });
        jams
    }

    fn follow_agents(&mut self, frame: &Frame) {
        let ids = frame.agents.last().map_or(0, |agent| agent.id.0 as usize + 1);
        self.tracks.resize(ids.max(self.tracks.len()), Track::default());
        for (index, agent) in frame.agents.iter().enumerate() {
            let track = &mut self.tracks[agent.id.0 as usize];
            track.index = index as u32;
            track.follow(agent, self.window);
        }
        for agent in &frame.agents {
            let Some(by) = agent.blocker else { continue };
            let at = frame.agents[self.tracks[by.0 as usize].index as usize].cell();
            self.tracks[agent.id.0 as usize].hold = Some(Hold { by, at, tick: frame.tick });
        }
    }

    fn find_causes(&mut self, frame: &Frame, waiting: &Waiting) {
        let evidence = Evidence { frame, tracks: &self.tracks, window: self.window };
        self.chains.start_frame(frame);
        self.waiters.clear();
        for (index, agent) in frame.agents.iter().enumerate() {
            if waiting.includes(agent) {
                let oscillates = self.tracks[agent.id.0 as usize].is_oscillating();
                let manner = if oscillates { Manner::Oscillating } else { Manner::Standing };
                self.waiters.push((self.chains.cause_of(index, &evidence), manner, index as u32));
            }
        }
        self.waiters.sort_unstable_by_key(|&(cause, manner, index)| (cause.head, manner, index));
    }

    fn charge_sites(&mut self, frame: &Frame) {
        for fellows in self.waiters.chunk_by(|a, b| (a.0.head, a.1) == (b.0.head, b.1)) {
            let (mut cause, manner, _) = fellows[0];
            if cause.kind == JamKind::Queue {
                cause.cell = self.doorways.near(cause.cell, &frame.walls);
            }
            let key = self.sites.key_near(manner, cause.cell, frame.tick);
            let Some(site) = self.sites.get_mut(key) else { continue };

            let mut ticks_lost = 0.0;
            for agent in fellows.iter().map(|&(_, _, index)| &frame.agents[index as usize]) {
                ticks_lost += (1.0 - agent.progress).max(0.0);
                let counted_by = &mut self.tracks[agent.id.0 as usize].counted_by;
                if counted_by.replace(site.serial) != Some(site.serial) {
                    site.add_agent(agent.id);
                }
            }
            let (kind, cell) = match manner {
                Manner::Standing => (cause.kind, cause.cell),
                Manner::Oscillating => {
                    (JamKind::Oscillation, frame.agents[fellows[0].2 as usize].cell())
                }
            };
            site.add_loss(kind, cell, frame.tick, ticks_lost);
        }
    }
}

fn is_worth_listing(jam: &Jam, window: u32) -> bool {
    let windows = if jam.kind == JamKind::Queue { SMALLEST_QUEUE_WINDOWS } else { 1 };
    jam.ticks_lost.min((jam.end_tick - jam.start_tick + 1).into()) >= u64::from(windows * window)
}

/// The doorways already looked up, for one arrangement of walls.
#[derive(Default)]
struct Doorways {
    walls: Option<Arc<Grid<Tile>>>,
    known: HashMap<Cell, Cell>,
}

impl Doorways {
    fn near(&mut self, cell: Cell, walls: &Arc<Grid<Tile>>) -> Cell {
        if !self.walls.as_ref().is_some_and(|known| Arc::ptr_eq(known, walls)) {
            *self = Self { walls: Some(Arc::clone(walls)), known: HashMap::new() };
        }
        *self.known.entry(cell).or_insert_with(|| doorway_near(cell, walls))
    }
}
