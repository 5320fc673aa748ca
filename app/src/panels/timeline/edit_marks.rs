//! The diamonds on the timeline. Those of timed edits can be dragged to another tick, or removed.

use egui::{CursorIcon, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use jamscope_engine::maze::Tick;

use super::axis::TimeAxis;
use crate::command::Command;
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;

const CHANGES_IN_TOOLTIP: usize = 4;

pub fn show(ui: &Ui, y: f32, axis: TimeAxis, marks: &[Tick], cx: &mut PanelContext) {
    let (mut last_x, last_tick) = (f32::MIN, cx.workbench.last_tick());
    for tick in marks
        .chunk_by(Tick::eq)
        .map(|same| same[0])
        .filter(|&tick| axis.meets(tick.min(last_tick), tick))
    {
        let mut centre = pos2(axis.x_of(tick), y);
        if centre.x - std::mem::replace(&mut last_x, centre.x) < 0.5 {
            continue;
        }
        if cx.workbench.world().is_none() {
            centre.x = handle(ui, centre, tick, axis, cx);
        }
        let corners =
            [(0.0, -6.0), (5.0, 0.0), (0.0, 6.0), (-5.0, 0.0)].map(|(x, y)| centre + vec2(x, y));
        ui.painter().add(Shape::convex_polygon(
            corners.into(),
            cx.palette.text,
            Stroke::new(1.0, cx.palette.panel),
        ));
    }
}

/// Returns where the diamond is to be drawn.
fn handle(ui: &Ui, centre: Pos2, tick: Tick, axis: TimeAxis, cx: &mut PanelContext) -> f32 {
    let response = ui.interact(
        Rect::from_center_size(centre, vec2(11.0, 14.0)),
        ui.scope_id().with(("edits", tick)),
        Sense::CLICK | Sense::DRAG,
    );
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Edits at tick {tick}")));
    let dragged_to = response
        .interact_pointer_pos()
        .filter(|_| response.dragged() || response.drag_stopped())
        .map(|pointer| axis.tick_at(pointer.x));
    cx.commands.extend(
        dragged_to.filter(|_| response.drag_stopped()).map(|to| MazeChange::MoveEdits(tick, to)),
    );
    cx.commands.extend(response.clicked().then_some(Command::Seek(tick)));
    response.context_menu(|ui| {
        let command = MazeChange::RemoveEdits(tick);
        cx.commands.extend(ui.button(command.label()).clicked().then_some(command));
    });
    match dragged_to {
        Some(to) => response.show_tooltip_text(format!("To tick {}", describe::thousands(to))),
        None => {
            _ = response
                .on_hover_cursor(CursorIcon::ResizeHorizontal)
                .on_hover_ui(|ui| tooltip(ui, tick, cx))
        }
    }
    dragged_to.map_or(centre.x, |to| axis.x_of(to))
}

fn tooltip(ui: &mut Ui, tick: Tick, cx: &PanelContext) {
    let edits: Vec<_> = cx.subject.maze.edits().iter().filter(|edit| edit.tick == tick).collect();
    let changes: Vec<_> =
        edits.iter().take(CHANGES_IN_TOOLTIP).map(|edit| describe::change(&edit.change)).collect();
    let rest = Some(edits.len() - changes.len())
        .filter(|&more| more > 0)
        .map_or(String::new(), |more| format!(", and {more} more"));
    ui.label(format!("Tick {tick}: {}{rest}", changes.join(", ")));
    ui.weak("Drag to another tick, or right-click to remove.");
}
