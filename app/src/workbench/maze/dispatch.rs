//! What each of the maze's commands does.

use jamscope_engine::maze::Tick;
use jamscope_engine::sim::AgentId;

use super::MazeBench;
use crate::command::MazeCommand;
use crate::describe;
use crate::edit::Tool;
use crate::workbench::prompt::Reply;

/// The furthest that "go to tick" simulates.
const LAST_TICK: Tick = 1_000_000;

impl MazeBench {
    pub(in crate::workbench) fn apply(&mut self, command: MazeCommand) -> Reply {
        use MazeCommand::*;
        match command {
            Alter(change) => return self.alter(change),
            ChooseTool(tool) => return self.choose_tool(tool),
            ChooseGroup(group) => self.look.group = group,
            UseTool(at) => return self.use_tool(at),
            DragTool(to) => self.drag_tool(to),
            EndStroke => return self.end_stroke(),
            MoveProbe(end, to) => self.probing.move_end(end, to),
            SetPen(pen) => self.editor.pen = pen,
            ChooseShape(shape) => (self.editor.pen.shape, self.tool) = (shape, Tool::Paint),
            SwapInk => self.editor.pen.ink = self.editor.pen.ink.opposite(),
            DeletePicked => return self.delete_picked(),
            ChooseRule(kind) => {
                self.editor.pen.rule = kind;
                return self.choose_tool(Tool::Rule);
            }
            Hover(cell) => self.editor.hovered = cell,
            PasteArea => return self.begin_paste(),
            MirrorArea(mirror) => return self.mirror_area(mirror),

            TogglePin => return Ok(self.toggle_pin()),
            ToggleSideBySide => self.is_side_by_side = !self.is_side_by_side,
            CompareWithSimulation => return self.compare_with_simulation(),
            FindFixes(most_moves) => return self.find_fixes(most_moves),
            StopSearch => self.fixing.search = None,
            PreviewFix(index) => self.preview_fix(index),
            ApplyFix(index) => return self.apply_fix(index),
            StartSweep(sweep) => return self.start_sweep(sweep),
            StopSweep => self.sweeping.task = None,
            OpenTrial(index) => return self.open_trial(index),

            Select(agent) => self.select(Some(agent)),
            Find(agent) => return self.find(agent),
            BackOut => return self.back_out(),
            ToggleFollow if self.is_following() => self.camera.stop_following(),
            ToggleFollow if self.look.selected.is_some() => self.camera.start_following(),
            ToggleFollow => return Err("Select an agent to follow.".into()),
            ShowJam(jam) => self.show_jam(&jam),
            ShowPinnedJam(jam) => self.show_pinned_jam(&jam),
            PartTakes => self.together = None,
            StepJam(step) => return self.step_jam(step),
            ShowCell(cell) => self.show_place(cell.centre()),

            Fit => self.camera.fit(),
            ToggleTopDown => return self.toggle_top_down(),
            StepStorey(step) => return self.step_storey(step),
            Turn(by) => self.turn(by),
            ZoomAt(point, factor) => {
                self.camera.zoom_at(point.unwrap_or(self.camera().viewport / 2.0), factor)
            }
            Pan(points) => self.camera.pan(points),
            ResizeView(size) => self.camera.resize(size),
            ToggleCategory(index) => self.look.hidden_categories ^= 1 << index,
            ToggleLayer(layer) => self.look.layers.toggle(layer),
            SetOpacity(layer, percent) => self.look.opacities.set(layer, percent),
        }
        Ok(None)
    }

    /// Steps back from the innermost thing: a gesture, a preview, then the selection and the tool.
    fn back_out(&mut self) -> Reply {
        if self.give_up_gesture() || self.fixing.preview.take().is_some() {
            return Ok(None);
        }
        self.select(None);
        self.choose_tool(Tool::Select)
    }

    pub(in crate::workbench) fn seek(&mut self, tick: Tick) {
        self.run.extend_to(tick.min(LAST_TICK));
        self.playback.seek(tick.min(LAST_TICK));
    }

    pub(super) fn select(&mut self, agent: Option<AgentId>) {
        self.look.selected = agent;
        self.editor.squad.clear();
        self.editor.picked = None;
        match self.subject().selected_agent() {
            Some(agent) => self.look.group = agent.group,
            None => self.camera.stop_following(),
        }
    }

    fn find(&mut self, id: AgentId) -> Reply {
        let total = self.maze().total_agents();
        if id.0 as usize >= total {
            let agents = describe::count(total as u64, "agent");
            return Err(format!("There is no agent {id}: the run has {agents}, from id 0."));
        }
        self.select(Some(id));
        if let Some(agent) = self.subject().selected_agent() {
            self.show_place(agent.position);
        }
        Ok(None)
    }
}
