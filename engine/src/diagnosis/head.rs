//! Names the jam that a chain of waiting agents ends in.

use super::episode::Suspect;
use super::features::barricade_against;
use super::finder::JamMemory;
use super::look::Sampling;
use super::narrow_gap::NarrowGaps;
use super::pocket::Pockets;
use super::site::SiteId;
use super::{Cause, JamKind};
use crate::geometry::Cell;
use crate::maze::Steering;
use crate::sim::{AgentView, Status};

/// A circle is a deadlock once all of it has stood for this long.
const DEADLOCK_WINDOWS: u32 = 2;
/// A crowd that lets nobody out for this long, for no cause that has a name, is a queue where it stands.
const PATIENCE_WINDOWS: u32 = 8;

/// What has been found out about the walls.
#[derive(Default)]
pub(super) struct Heads {
    pockets: Pockets,
    gaps: NarrowGaps,
}

impl Heads {
    /// `ahead` is the agent that it waits on, which is itself making progress.
    pub fn site_of(
        &mut self,
        index: usize,
        ahead: Option<u32>,
        look: Sampling,
        memory: &mut JamMemory,
    ) -> Option<SiteId> {
        let (frame, agent) = (look.frame, &look.frame.agents[index]);
        let cell = agent.cell();
        let (kind, place, suspect) = match agent.status {
            _ if look.is_fixed(agent, &memory.histories[agent.id]) => {
                (JamKind::Blocked, cell, Suspect::agent(cell, agent.id))
            }
            Status::Unreachable => match self.gaps.stopping(agent, look.maze, frame.tick) {
                Some((gap, cause)) => (JamKind::Unreachable, gap, Suspect::place(gap, cause)),
                None => {
                    let pocket = self.pockets.name(cell, &frame.walls);
                    (JamKind::Unreachable, pocket, Suspect::place(cell, Cause::Crowd))
                }
            },
            _ if let Some(at) = barricade(agent, look, memory) => {
                // Attackers are meant to stand there.
                let attacks = look.maze.groups()[agent.group.index()].attack() > 0.0;
                let kind = if attacks { JamKind::Queue } else { JamKind::Blocked };
                (kind, at, Suspect::place(at, Cause::Barricade))
            }
            _ => {
                let outlet =
                    |cell| memory.queues.outlet_at(cell, &memory.sites, frame.tick, look.window);
                let found = outlet(cell).or_else(|| outlet(frame.agents[ahead? as usize].cell()));
                let loss = memory.waits[agent.id].loss;
                let is_overdue = loss.ticks >= (PATIENCE_WINDOWS * look.window) as f32;
                if found.is_some() || ahead.is_none() || !is_overdue {
                    return found;
                }
                let near = memory.queues.outlet_near(cell, &memory.sites, frame.tick, look.window);
                if near.is_some() {
                    return near;
                }
                (JamKind::Queue, cell, Suspect::place(cell, Cause::Crowd))
            }
        };
        Some(blame(agent, (kind, place), suspect, look, memory))
    }

    /// Links can be stale, so a circle is a deadlock only once none of it gets anywhere.
    pub fn site_of_circle(
        &mut self,
        circle: &[usize],
        look: Sampling,
        memory: &mut JamMemory,
    ) -> Option<SiteId> {
        let (tick, agents) = (look.frame.tick, &look.frame.agents);
        let lowest = circle.iter().copied().min()?;
        // Agents on different legs squeeze past each other, which can take a while.
        let may_part =
            |&index: &usize| look.frame.are_on_other_legs([&agents[lowest], &agents[index]]);
        let windows = if circle.iter().any(may_part) { PATIENCE_WINDOWS } else { DEADLOCK_WINDOWS };
        let is_held = |&index: &usize| {
            let agent = &agents[index];
            // A recording's blockers are guesses, so there each link must hold just now.
            let is_borne_out = look.maze.recording().is_none() || agent.blocker.is_some();
            let stood = tick - memory.histories[agent.id].stand.1;
            is_borne_out && stood >= windows * look.window
                || memory.signs[agent.id].reversals.is_oscillating(tick, look.window)
        };
        // Under spread steering, those with one goal give way in an order that has no circles.
        let settings = look.maze.settings();
        let is_in_order = look.maze.recording().is_none()
            && settings.model.has_discs()
            && settings.steering == Steering::Spread
            && !look.maze.has_targets()
            && circle.iter().all(|it| agents[*it].group == agents[lowest].group && !may_part(it));
        if is_in_order
            || !circle.iter().all(is_held)
            || barricade(&agents[lowest], look, memory).is_some()
        {
            return self.site_of(lowest, circle.last().map(|&index| index as u32), look, memory);
        }
        let (agent, cell) = (&agents[lowest], agents[lowest].cell());
        Some(blame(agent, (JamKind::Deadlock, cell), Suspect::agent(cell, agent.id), look, memory))
    }
}

/// A barricade up to this many cells long is one jam.
const ONE_BARRICADE: i32 = 16;

/// The barricade that an agent has stood against for a window.
fn barricade(agent: &AgentView, look: Sampling, memory: &JamMemory) -> Option<Cell> {
    let has_stood = look.frame.tick - memory.histories[agent.id].stand.1 >= look.window;
    let (area, cell) = has_stood.then(|| barricade_against(agent, look.frame))??;
    Some(if area.width().max(area.height()) <= ONE_BARRICADE { area.middle() } else { cell })
}

fn blame(
    head: &AgentView,
    (kind, place): (JamKind, Cell),
    suspect: Suspect,
    look: Sampling,
    memory: &mut JamMemory,
) -> SiteId {
    let had = &mut memory.signs[head.id].site;
    let site = *had.insert(memory.sites.site_for(kind, place, *had));
    memory.sites.touch(site, look.frame.tick).episode.vote(suspect, 1.0);
    site
}
