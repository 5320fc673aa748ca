use std::cmp::Reverse;

use super::{
    Jam, JamKind, Waiting,
    cause::{Cause, Chains, Evidence},
    doorway::Doorways,
    site::{Manner, Sites},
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
    /// This tick's waiting agents by index in the frame, with what each waits for.
    waiters: Vec<(Cause, Manner, u32)>,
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
            waiters: Vec::new(),
            ended: Vec::new(),
        }
    }

    /// Takes in the next tick. Each must be seen exactly once, in order.
    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting) {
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
        // A gap can break a chain in mid-crowd; those behind it are still in the same queue.
        for (index, cause) in
            self.chains.resolved().filter(|(_, cause)| cause.kind == JamKind::Queue)
        {
            if let Some(hold) = &mut self.tracks[frame.agents[index].id.0 as usize].hold {
                hold.at = cause.cell;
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
            let agents = || fellows.iter().map(|&(_, _, index)| &frame.agents[index as usize]);
            let already =
                commonest(agents().filter_map(|agent| self.tracks[agent.id.0 as usize].site));
            let site = self.sites.site_for(manner, cause.cell, frame.tick, already);

            let mut ticks_lost = 0.0;
            for agent in agents() {
                ticks_lost += (1.0 - agent.progress).max(0.0);
                if self.tracks[agent.id.0 as usize].site.replace(site.id) != Some(site.id) {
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

/// The value that more than half are, if there is one, and else any (Boyer and Moore's vote).
fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let (mut leader, mut lead) = (None, 0);
    for value in values {
        if lead == 0 || leader.as_ref() == Some(&value) {
            (leader, lead) = (Some(value), lead + 1);
        } else {
            lead -= 1;
        }
    }
    leader
}

fn is_worth_listing(jam: &Jam, window: u32) -> bool {
    let may_pass = matches!(jam.kind, JamKind::Queue | JamKind::Oscillation);
    let windows = if may_pass { JOSTLING_WINDOWS } else { 1 };
    jam.ticks_lost.min((jam.end_tick - jam.start_tick + 1).into()) >= u64::from(windows * window)
}
