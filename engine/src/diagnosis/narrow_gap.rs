//! Agents that are too wide for their only way out are a jam at the gap that stops them.

use std::collections::{BTreeMap, HashMap};

use super::Cause;
use crate::geometry::Cell;
use crate::maze::Leg;
use crate::maze::{GroupId, Maze, Steering, Tick};
use crate::models::routing::Gaps;
use crate::sim::AgentView;

/// What has been found for the walls of one epoch.
#[derive(Default)]
pub(super) struct NarrowGaps {
    since: Tick,
    of_group: BTreeMap<GroupId, Gaps>,
    from_cell: HashMap<(GroupId, Cell), Option<(Cell, Cause)>>,
}

impl NarrowGaps {
    /// Where the gap is that keeps an agent from every exit, if one does.
    pub fn stopping(
        &mut self,
        agent: &AgentView,
        maze: &Maze,
        tick: Tick,
    ) -> Option<(Cell, Cause)> {
        let settings = maze.settings();
        let plans_for_its_size = settings.model.has_discs()
            && settings.steering == Steering::Spread
            && maze.recording().is_none();
        if !plans_for_its_size
            || maze.has_legs()
            || maze.has_targets() && maze.target_at(agent.id.0, tick).is_some()
        {
            return None;
        }
        if self.since != maze.walls_since(tick) {
            *self = Self { since: maze.walls_since(tick), ..Self::default() };
        }
        *self.from_cell.entry((agent.group, agent.cell())).or_insert_with(|| {
            let gaps = self.of_group.entry(agent.group).or_insert_with(|| {
                let now = maze.as_at(tick);
                Gaps::of(&now, tick, &Leg::to_exits(&now.groups()[agent.group.index()], &now))
            });
            let gap = gaps.stopping(agent.cell().centre())?;
            Some((gap.cell, Cause::Gap { hundredths: (gap.width * 100.0).round() as u32 }))
        })
    }
}
