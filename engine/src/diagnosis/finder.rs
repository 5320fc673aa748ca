use std::cmp::Reverse;

use super::{
    Jam, JamKind, Waiting,
    cause::{Chains, Evidence},
    doorway::Doorways,
    party::{Manner, Parties},
    site::Sites,
    track::{Hold, Track},
};
use crate::{maze::Maze, sim::Frame};

/// A jam is over once nobody has waited in it for this many waiting windows.
const QUIET_WINDOWS: u32 = 3;
/// Queueing or dithering that lasts or costs fewer waiting windows than this is just jostling.
const JOSTLING_WINDOWS: u32 = 3;

/// Finds the jams of a run from its frames. It keeps a few numbers an agent, and no history.
pub(crate) struct JamFinder {
    window: u32,
    /// By agent id.
    tracks: Vec<Track>,
    chains: Chains,
    sites: Sites,
    doorways: Doorways,
    parties: Parties,
    ended: Vec<Jam>,
}

impl JamFinder {
    pub fn new(maze: &Maze, waiting: &Waiting) -> Self {
        Self {
            window: waiting.window(),
            tracks: Vec::new(),
            chains: Chains::default(),
            sites: Sites::default(),
            doorways: Doorways::new(maze),
            parties: Parties::default(),
            ended: Vec::new(),
        }
    }

    /// Takes in the next tick. Each must be seen exactly once, in order.
    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting) {
        self.follow_agents(frame);
        self.gather_parties(frame, waiting);
        self.place_queues(frame);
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
            self.tracks[agent.id.0 as usize].hold =
                Some(Hold { by, at, queue: None, tick: frame.tick });
        }
    }

    fn gather_parties(&mut self, frame: &Frame, waiting: &Waiting) {
        let evidence = Evidence { frame, tracks: &self.tracks, window: self.window };
        self.chains.start_frame(&evidence);
        self.parties.clear();
        for (index, agent) in
            frame.agents.iter().enumerate().filter(|(_, agent)| waiting.includes(agent))
        {
            let chain = self.chains.chain_of(index, &evidence);
            self.parties.add(chain, agent, &self.tracks[agent.id.0 as usize]);
        }
    }

    /// A queue's cause is the doorway at its head. With none there, a gap has broken the chain in
    /// mid-crowd, and those behind the gap are still in the queue that they were in.
    fn place_queues(&mut self, frame: &Frame) {
        for cause in self.chains.queues_mut() {
            cause.cell = self
                .doorways
                .near(cause.cell, &frame.walls)
                .or(cause.earlier)
                .unwrap_or(cause.cell);
        }
        for (index, cause) in
            self.chains.resolved().filter(|(_, cause)| cause.kind == JamKind::Queue)
        {
            if let Some(hold) = &mut self.tracks[frame.agents[index].id.0 as usize].hold {
                hold.queue = Some(cause.cell);
            }
        }
    }

    fn charge_sites(&mut self, frame: &Frame) {
        for (chain, party) in self.parties.iter_mut() {
            let cause = self.chains.cause(chain);
            let (kind, cell) = match party.manner {
                Manner::Standing => (cause.kind, cause.cell),
                Manner::Oscillating => (JamKind::Oscillation, party.first_cell),
            };
            let site = self.sites.site_for(kind, cause.cell, frame.tick, party.site);
            site.add_loss(cell, frame.tick, party.ticks_lost);
            party.site = Some(site.id);
        }
        for (agent, site) in self.parties.members() {
            if self.tracks[agent.0 as usize].site.replace(site) != Some(site) {
                self.sites.add_agent(site, agent);
            }
        }
    }
}

fn is_worth_listing(jam: &Jam, window: u32) -> bool {
    let may_pass = matches!(jam.kind, JamKind::Queue | JamKind::Oscillation);
    let windows = if may_pass { JOSTLING_WINDOWS } else { 1 };
    jam.ticks_lost.min((jam.end_tick - jam.start_tick + 1).into()) >= u64::from(windows * window)
}
