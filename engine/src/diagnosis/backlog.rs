//! Agents that are due, but find no room at their spawner.

use super::agent_history::AgentHistory;
use super::block_grid::BlockGrid;
use super::by_agent::ByAgent;
use super::episode::{Count, LostTime, Suspect};
use super::site::{SiteId, Sites};
use super::{Cause, JamKind};
use crate::geometry::Rect;
use crate::maze::{Maze, Spawner};
use crate::sim::Frame;

/// A spawner's queue since the latest look.
#[derive(Clone, Copy, Default)]
struct Backlog {
    loss: LostTime,
    length: u32,
    /// How many it had sent at the latest look.
    sent: u32,
    /// The jam that the agents who stand on it wait in.
    site: Option<SiteId>,
}

#[derive(Clone)]
pub(super) struct Backlogs(Vec<Backlog>);

fn area(spawner: &Spawner) -> Rect {
    Rect::new(spawner.at, spawner.size.width() as i32, spawner.size.height() as i32)
}

impl Backlogs {
    pub fn new(maze: &Maze) -> Self {
        Self(vec![Backlog::default(); maze.spawners().len()])
    }

    /// A wave with no interval asks for as many as fit, so none of its agents is late.
    pub fn follow(&mut self, frame: &Frame, maze: &Maze) {
        let now_ms = u64::from(frame.tick) * u64::from(maze.settings().tick_ms());
        let mut released = frame.released.iter();
        for (backlog, spawner) in self.0.iter_mut().zip(maze.spawners()) {
            let paced = spawner
                .waves
                .iter()
                .zip(&mut released)
                .filter(|(wave, _)| wave.interval_ms > 0 && wave.keep_alive.is_none());
            backlog.length =
                paced.map(|(wave, sent)| wave.due_by(now_ms).saturating_sub(*sent)).sum();
            if backlog.length > 0 {
                backlog.loss.add(backlog.length as f32, frame.tick);
            }
        }
    }

    /// A queue that has backed up onto a spawner is charged with its backlog. Otherwise the spawner
    /// itself is the cause.
    pub fn charge(
        &mut self,
        (frame, maze): (&Frame, &Maze),
        stride: u32,
        histories: &ByAgent<AgentHistory>,
        sites: &mut Sites,
    ) {
        self.find_sites(frame, maze, histories);
        let mut released = frame.released.iter();
        for (backlog, spawner) in self.0.iter_mut().zip(maze.spawners()) {
            let sent = released.by_ref().take(spawner.waves.len()).sum();
            let newly_sent = sent - std::mem::replace(&mut backlog.sent, sent);
            if backlog.loss.ticks == 0.0 {
                continue;
            }
            let middle = area(spawner).middle();
            let own = sites.site_for(JamKind::Queue, middle, None);
            let id = backlog.site.unwrap_or(own);
            let site = sites.touch(id, frame.tick);
            site.episode.add_loss(backlog.loss.take());
            site.episode.unborn = (site.episode.unborn + newly_sent).max(backlog.length);
            site.size += backlog.length;
            site.waiting += backlog.length;
            if id == own && backlog.length > 0 {
                site.episode.vote(Suspect::place(middle, Cause::Spawner), backlog.length as f32);
                site.episode.spawned.add(Count { agents: newly_sent, ticks: stride });
            }
        }
    }

    fn find_sites(&mut self, frame: &Frame, maze: &Maze, histories: &ByAgent<AgentHistory>) {
        if self.0.iter().all(|backlog| backlog.loss.ticks == 0.0) {
            return;
        }
        let mut numbers = BlockGrid::<u32>::over(maze);
        for ((number, backlog), spawner) in (1..).zip(&mut self.0).zip(maze.spawners()) {
            backlog.site = None;
            if backlog.loss.ticks > 0.0 {
                area(spawner).grown(1).cells().for_each(|cell| numbers.set(cell, number));
            }
        }
        for agent in &frame.agents {
            if let Some((site, _)) = histories[agent.id].site
                && let Some(index) = numbers.get(agent.cell()).checked_sub(1)
            {
                self.0[index as usize].site = Some(site);
            }
        }
    }
}
