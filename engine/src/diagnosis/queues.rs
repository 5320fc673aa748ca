//! A queue's cause is where its agents get clear of it. Each agent that does so says where, and the
//! chains of waiting agents that end near there belong to that queue.

use std::collections::HashMap;

use super::agent_history::{AgentHistory, Signs, SpawnOrigin, Wait, scale_of};
use super::block_grid::BlockGrid;
use super::bottleneck::{Bottleneck, Bottlenecks, WayOut};
use super::by_agent::ByAgent;
use super::episode::{Stream, Suspect};
use super::gates::Gates;
use super::site::{SiteId, Sites};
use super::{Cause, JamKind, features, way_round};
use crate::geometry::{Cell, Rect};
use crate::level::Sheets;
use crate::level::mesh::PlacedMesh;
use crate::maze::{GroupId, Maze, Tick};
use crate::sim::{AgentId, AgentView, Frame, Status};

/// An agent is out of its queue once it is this many bodies or cells beyond the crowd.
pub(super) const CLEAR_RUN: f32 = 5.0;
/// With less pace than this by then, it is in a file.
const FREE_PACE: f32 = 0.8;
/// A chain that ends this many cells before the crowd's edge is of the queue there.
const OUTLET_REACH: usize = 4;
/// A place is a queue's head after this many have got clear there, until none has for these windows.
const FEWEST_RELEASES: u32 = 2;
const RELEASE_WINDOWS: u32 = 3;
/// A queue that this many have left is worth the search for a way round.
const RELEASES_FOR_WAY_ROUND: u32 = 6;

/// Headings that agree this well, as a cosine, are of one stream.
pub(super) const SAME_WAY: f32 = 0.4;

/// What is remembered of the ground.
#[derive(Clone)]
pub(super) struct Queues {
    /// The cells in which agents were held back at the latest look, with the group of one.
    crowded: BlockGrid<Option<GroupId>>,
    /// For the cells through which agents have left a queue, that queue.
    outlets: BlockGrid<Option<SiteId>>,
    /// The agents that could not move at the latest look.
    fixed: HashMap<Cell, AgentId>,
    pub gates: Gates,
}

/// An agent that may have got clear of its queue.
pub(super) struct Leaver<'a> {
    pub agent: &'a AgentView,
    pub wait: &'a mut Wait,
    pub history: &'a mut AgentHistory,
    pub signs: &'a mut Signs,
    pub pace: f32,
    /// Whether the last agent in its way was of a stream that goes another way.
    pub is_crossing: bool,
}

/// What a release needs beside the agent.
pub(super) struct QueueContext<'a> {
    pub maze: &'a Maze,
    pub frame: &'a Frame,
    /// The ticks over which waiting is averaged.
    pub window: u32,
    pub sites: &'a mut Sites,
    pub bottlenecks: &'a mut Bottlenecks,
    /// Scratch.
    pub cells: &'a mut Vec<Cell>,
}

impl Queues {
    pub fn new(maze: &Maze) -> Self {
        Self {
            crowded: BlockGrid::over(maze),
            outlets: BlockGrid::over(maze),
            fixed: HashMap::new(),
            gates: Gates::new(maze),
        }
    }

    pub fn start_look(&mut self) {
        self.crowded.clear();
        self.fixed.clear();
    }

    #[inline]
    pub fn note_crowded(&mut self, cell: Cell, group: GroupId) {
        self.crowded.set(cell, Some(group));
    }

    pub fn note_fixed(&mut self, agent: &AgentView) {
        self.fixed.insert(agent.cell(), agent.id);
    }

    /// The queue that agents are leaving through a cell.
    #[inline]
    pub fn outlet_at(&self, cell: Cell, sites: &Sites, tick: Tick, window: u32) -> Option<SiteId> {
        self.outlets.get(cell).filter(|&id| is_flowing(sites, id, tick, window))
    }

    /// The same for any cell nearby.
    pub fn outlet_near(
        &self,
        cell: Cell,
        sites: &Sites,
        tick: Tick,
        window: u32,
    ) -> Option<SiteId> {
        let near = Rect::new(cell, 1, 1).grown(OUTLET_REACH as i32).cells();
        let outlets = near.filter_map(|other| {
            Some((other.steps_to(cell), self.outlet_at(other, sites, tick, window)?))
        });
        outlets.min_by_key(|&(steps, _)| steps).map(|(_, site)| site)
    }

    /// Ends an agent's time in a queue, unless it is only running through the crowd, or is in a slow
    /// file that leads on to the cause.
    pub fn release(&mut self, leaver: Leaver, around: &mut QueueContext) {
        let Leaver { agent, wait, history, signs, pace, is_crossing } = leaver;
        let is_leaving = matches!(agent.status, Status::Leaving | Status::OnLink);
        let end = if agent.status == Status::OnLink { agent.position } else { agent.next };
        wait.trail.unroll(Cell::containing(end), around.cells);
        if let Some(mesh) = around.maze.placed_mesh().filter(|mesh| mesh.sheets().are_several()) {
            put_on_sheets(around.cells, agent, mesh);
        }
        let (cells, own_edge) = (&*around.cells, Cell::containing(wait.crowded_at));
        let crowd_beside = |cell: Cell| {
            // At the latest look this agent may have been crowded itself, on its own trail.
            let beside =
                Rect::new(cell, 1, 1).grown(1).cells().filter(|other| !cells.contains(other));
            beside.filter_map(|other| self.crowded.get(other))
        };
        let edge =
            cells.iter().rposition(|&cell| cell == own_edge || crowd_beside(cell).next().is_some());
        let edge = edge.unwrap_or(0);
        if cells[edge] != own_edge {
            wait.crowded_at = cells[edge].centre();
            if !is_leaving && !has_run_clear(agent, wait, around.maze.sheets()) {
                return;
            }
        }

        // One that only slowed down, with nobody in its way or behind it, was in no queue.
        let mut outlet = None;
        if wait.hold.since(0).is_some() || crowd_beside(cells[edge]).next().is_some() {
            let is_among_others =
                is_crossing || crowd_beside(cells[edge]).any(|group| group != agent.group);
            let way = WayOut { cells, edge, radius: agent.radius, is_among_others };
            around.bottlenecks.passages.set_walls(&around.frame.walls);
            let mut found = around.bottlenecks.on(&way, &self.fixed);
            if let Some(course) = &around.frame.course {
                found = features::blame(found, &way, agent, course);
            }
            if found.suspect.cause == Cause::Crowd
                && !is_among_others
                && !is_leaving
                && pace < FREE_PACE
            {
                signs.joined_file_at.get_or_insert(cells[edge]);
                wait.crowded_at = agent.position;
                return;
            }
            // If nobody waits any more where it joined a slow file, it belongs to the queue that it leaves now.
            let (tick, window) = (around.frame.tick, around.window);
            let has_queue = |cell| self.outlet_near(cell, around.sites, tick, window).is_some();
            let is_deserted = |cell: Cell| {
                let mut near = Rect::new(cell, 1, 1).grown(OUTLET_REACH as i32).cells();
                !has_queue(cell) && near.all(|other| self.crowded.get(other).is_none())
            };
            let joined_at = (signs.joined_file_at.take())
                .filter(|&cell| !(has_queue(cells[edge]) && is_deserted(cell)));
            if found.suspect.cause == Cause::Crowd {
                found.suspect = match history.origin {
                    SpawnOrigin::Spawned(cell, _) if !is_among_others => {
                        Suspect::place(cell, Cause::Spawner)
                    }
                    _ => Suspect::place(joined_at.unwrap_or(found.suspect.cell), Cause::Crowd),
                };
            }
            let id = around.sites.site_for(JamKind::Queue, found.suspect.cell, None);
            let joined =
                joined_at.into_iter().flat_map(|cell| Rect::new(cell, 1, 1).grown(1).cells());
            let start = if is_among_others { 0 } else { edge.saturating_sub(OUTLET_REACH) };
            cells[start..]
                .iter()
                .copied()
                .chain(joined)
                .for_each(|cell| self.outlets.set(cell, Some(id)));
            if is_among_others {
                around.sites[id].episode.vote_for_meeting(found.suspect.cell, agent.group, 1);
            }
            self.count_release(id, agent, (found, is_crossing), around);
            outlet = Some(id);
        }
        let site = history.site.map(|(site, _)| site).or(outlet);
        if let Some(site) = site.filter(|_| wait.loss.ticks > 0.0) {
            around.sites.charge(site, agent.id, history, wait.loss);
        }
        *wait = Wait { last_gate: wait.last_gate, ..Wait::default() };
        (history.site, history.origin) = (None, SpawnOrigin::Elsewhere);
    }

    fn count_release(
        &mut self,
        id: SiteId,
        agent: &AgentView,
        (found, is_crossing): (Bottleneck, bool),
        around: &mut QueueContext,
    ) {
        let QueueContext { maze, frame, sites, bottlenecks, cells, .. } = around;
        let site = sites.touch(id, frame.tick);
        site.released_at = frame.tick;
        site.episode.releases += 1;
        site.episode.crossings += u32::from(is_crossing);
        let heading = agent.position - found.suspect.cell.centre();
        site.episode.add_stream(
            agent.group,
            Stream { waited: 0, released: 1, heading: heading.normalize_or_zero() },
        );
        site.episode.vote(found.suspect, 1.0);
        for [cell, wall] in found.corners {
            site.episode.vote_for_corner(cell, Cause::Corner { wall });
        }

        let length = |line: Rect| line.width() * line.height();
        let laid = site.meter.line(&self.gates);
        if let Some(line) =
            found.line.filter(|&new| laid.is_none_or(|old| length(new) < length(old)))
            && let Some(gate) = self.gates.lay(line)
        {
            site.meter.count_through(Some(gate));
        }
        let ends = [cells[0], agent.cell()];
        if let Some(line) = laid.filter(|&line| Some(line) == found.line && !line.contains(ends[0]))
            && cells.iter().any(|&cell| line.contains(cell))
            && site.episode.releases >= RELEASES_FOR_WAY_ROUND
            && !std::mem::replace(&mut site.meter.has_sought_way_round, true)
        {
            let group = &maze.groups()[agent.group.index()];
            let cut = way_round::narrowest_cut(&mut bottlenecks.passages, line, ends, group);
            if let Some(cut) = cut.filter(|cut| cut.width as f32 >= 2.0 * agent.radius) {
                site.meter.count_round(self.gates.lay(cut.line), cut.middle);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.crowded.bytes()
            + self.outlets.bytes()
            + self.gates.bytes()
            + self.fixed.capacity() * 16
    }
}

/// A trail is unrolled on the sheet that its agent is on now. Its older cells may be on other storeys.
fn put_on_sheets(cells: &mut [Cell], agent: &AgentView, mesh: &PlacedMesh) {
    let mut at = mesh.position_at(agent.position.as_dvec2());
    let offset = agent.position.as_dvec2() - at.plan;
    for cell in cells.iter_mut().rev() {
        at = mesh.draped(at, [cell.centre().as_dvec2() - offset]).pop().unwrap_or(at);
        *cell = Cell::containing(mesh.on_sheet(at).as_vec2());
    }
}

#[inline]
pub(super) fn has_run_clear(agent: &AgentView, wait: &Wait, sheets: Sheets) -> bool {
    let run = CLEAR_RUN * scale_of(agent);
    sheets.distance_squared(wait.crowded_at, agent.position) >= run * run
}

/// Whether the last agent in this one's way is of another group, and goes across or against it.
pub(super) fn is_crossing(agent: &AgentView, frame: &Frame, waits: &ByAgent<Wait>) -> bool {
    let heading = |agent: &AgentView| {
        let step = agent.next - agent.position;
        waits[agent.id].trail.travel().as_vec2().try_normalize().or(step.try_normalize())
    };
    let holder = waits[agent.id].hold.since(0).and_then(|holder| frame.agent(holder));
    let headings =
        holder.filter(|holder| holder.group != agent.group).and_then(heading).zip(heading(agent));
    headings.is_some_and(|(theirs, own)| theirs.dot(own) < SAME_WAY)
}

/// Whether a site is a queue that agents are getting out of.
#[inline]
pub(super) fn is_flowing(sites: &Sites, id: SiteId, tick: Tick, window: u32) -> bool {
    let site = &sites[id];
    site.episode.releases >= FEWEST_RELEASES && tick - site.released_at <= RELEASE_WINDOWS * window
}
