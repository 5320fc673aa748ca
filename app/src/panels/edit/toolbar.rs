//! The strip of tools beside the view, and the bar of their options above it.

use egui::{Align, Layout, Ui};
use jamscope_engine::maze::FeatureKind;
use lucide_icons::Icon;

use crate::command::{Command, MazeCommand};
use crate::edit::{BrushShape, Ink, MazeChange, Mirror, Pen, RULE_KINDS, Timing, Tool, rule_help};
use crate::panels::PanelContext;
use crate::panels::widgets::{self, IconButton, segmented, text_button, whole_number};

pub const USUAL_SCATTER: usize = 200;
const INKS: [(Ink, &str, &str); 4] = [
    (Ink::Wall, "Wall", "Draw walls. They replace what stands there."),
    (Ink::Floor, "Floor", "Draw floor."),
    (Ink::Lock, "Lock", "Suggested fixes leave locked cells alone."),
    (Ink::Unlock, "Unlock", "Let suggested fixes change these cells again."),
];
const SHAPES: [(BrushShape, Icon); 4] = [
    (BrushShape::Brush, Icon::Brush),
    (BrushShape::Line, Icon::Slash),
    (BrushShape::Rectangle, Icon::Square),
    (BrushShape::Fill, Icon::PaintBucket),
];
const RULE_ICONS: [Icon; RULE_KINDS.len()] =
    [Icon::TowerControl, Icon::Droplets, Icon::Flag, Icon::Spline, Icon::Fence, Icon::Crosshair];
const TIMINGS: [(Timing, &str, &str); 2] = [
    (Timing::Start, "From the start", "Changes the level itself."),
    (
        Timing::Playhead,
        "From now",
        "Makes timed edits at the playhead. Only the future is simulated again.",
    ),
];

pub fn strip(ui: &mut Ui, cx: &mut PanelContext) {
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::vertical()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            for &tool in Tool::of(cx.bench.maze()) {
                if matches!(tool, Tool::Paint | Tool::Exit | Tool::Line | Tool::Probe) {
                    ui.add_space(7.0);
                }
                tool_button(ui, tool, cx);
            }
        });
}

fn tool_button(ui: &mut Ui, tool: Tool, cx: &mut PanelContext) {
    let icon = match tool {
        Tool::Select => Icon::MousePointer2,
        Tool::Move => Icon::Move,
        Tool::Area => Icon::SquareDashedMousePointer,
        Tool::Rule => Icon::Castle,
        Tool::Paint => Icon::BrickWall,
        Tool::Obstacle => Icon::Pentagon,
        Tool::Door => Icon::DoorOpen,
        Tool::Region => Icon::Tag,
        Tool::Exit => Icon::LogOut,
        Tool::Agent => Icon::User,
        Tool::Frozen => Icon::Snowflake,
        Tool::Spawner => Icon::CirclePlus,
        Tool::Line => Icon::Ruler,
        Tool::Box => Icon::SquareDashed,
        Tool::Probe => Icon::Route,
        Tool::Target => Icon::Target,
    };
    IconButton::new(icon, MazeCommand::ChooseTool(tool))
        .help(tool.help())
        .selected(cx.bench.tool() == tool)
        .show(ui, cx);
}

pub struct Toolbar {
    to_scatter: usize,
}

impl Default for Toolbar {
    fn default() -> Self {
        Self { to_scatter: USUAL_SCATTER }
    }
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            match cx.bench.tool() {
                Tool::Paint | Tool::Move | Tool::Obstacle => pen(ui, cx),
                Tool::Area => {
                    area(ui, cx);
                    if cx.bench.editor().area.is_some() {
                        ui.separator();
                        self.scatter(ui, cx);
                    }
                }
                Tool::Rule => {
                    rules(ui, cx);
                    pen(ui, cx);
                }
                _ if cx.bench.maze().recording().is_some() => {}
                _ => {
                    group_choice(ui, cx);
                    self.scatter(ui, cx);
                    if cx.bench.tool().has_timing() {
                        ui.separator();
                        pen(ui, cx);
                    }
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                IconButton::new(Icon::Maximize, MazeCommand::Fit).show(ui, cx);
                if ui.available_width() > 100.0 {
                    IconButton::new(Icon::ZoomIn, Command::ZoomIn).show(ui, cx);
                    IconButton::new(Icon::ZoomOut, Command::ZoomOut).show(ui, cx);
                    IconButton::new(Icon::Pin, MazeCommand::TogglePin)
                        .help("Keeps this run, to compare changes with.")
                        .selected(cx.bench.what_if().is_some())
                        .show(ui, cx);
                }
            });
        });
    }

    fn scatter(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let command =
            MazeChange::Scatter(cx.subject.look.group, self.to_scatter, cx.bench.editor().area);
        let help = "Adds agents on free cells that can reach an exit. With the area tool, they stay within the area.";
        text_button(ui, cx, command, help);
        let unit = if self.to_scatter == 1 { " more agent" } else { " more agents" };
        let count = whole_number(&mut self.to_scatter).range(1..=2_000_000).speed(5).suffix(unit);
        (ui.add(count).accessible_name("Agents to scatter"))
            .on_hover_text("How many agents to scatter. Drag, or click to type.");
    }
}

fn rules(ui: &mut Ui, cx: &mut PanelContext) {
    let chosen = cx.bench.editor().pen.rule;
    for (kind, icon) in RULE_KINDS.into_iter().zip(RULE_ICONS) {
        IconButton::new(icon, MazeCommand::ChooseRule(kind))
            .help(rule_help(kind))
            .selected(kind == chosen)
            .show(ui, cx);
    }
    ui.separator();
    if matches!(chosen, FeatureKind::Checkpoint | FeatureKind::Target) {
        group_choice(ui, cx);
    }
}

fn area(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.bench.editor();
    let buttons = [
        (Icon::Copy, Command::CopyArea, editor.area.is_some()),
        (Icon::ClipboardPaste, MazeCommand::PasteArea.into(), editor.clip.is_some()),
        (
            Icon::FlipHorizontal2,
            MazeCommand::MirrorArea(Mirror::LeftRight).into(),
            editor.area.is_some(),
        ),
        (
            Icon::FlipVertical2,
            MazeCommand::MirrorArea(Mirror::TopBottom).into(),
            editor.area.is_some(),
        ),
        (Icon::Trash2, MazeCommand::DeletePicked.into(), editor.area.is_some()),
    ];
    for (icon, command, is_enabled) in buttons {
        ui.add_enabled_ui(is_enabled, |ui| IconButton::new(icon, command).show(ui, cx));
    }
    if let Some(area) = editor.area {
        ui.weak(format!("{} × {} at {}", area.width(), area.height(), area.min));
    }
}

fn pen(ui: &mut Ui, cx: &mut PanelContext) {
    let old = cx.bench.editor().pen;
    let mut pen: Pen = old;
    ui.spacing_mut().button_padding.x = 6.0;
    if cx.bench.tool() == Tool::Paint {
        pen.ink = segmented(ui, pen.ink, &INKS).unwrap_or(pen.ink);
        ui.separator();
        for (shape, icon) in SHAPES {
            IconButton::new(icon, MazeCommand::ChooseShape(shape))
                .selected(pen.shape == shape)
                .show(ui, cx);
        }
        let width = whole_number(&mut pen.width).range(1..=64).speed(0.1).suffix(" wide");
        (ui.add_enabled(matches!(pen.shape, BrushShape::Brush | BrushShape::Line), width)
            .accessible_name("Brush width"))
        .on_hover_text("In cells.");
        ui.separator();
    }
    pen.timing = segmented(ui, pen.timing, &TIMINGS).unwrap_or(pen.timing);
    cx.commands.extend((pen != old).then_some(MazeCommand::SetPen(pen)));
}

fn group_choice(ui: &mut Ui, cx: &mut PanelContext) {
    let (maze, mut group) = (cx.bench.maze(), cx.subject.look.group);
    if maze.groups().len() > 1 {
        let help = "The group that the tools place for, and whose fields the layers show.";
        widgets::group_choice(ui, ("Group", help), &mut group, maze);
        cx.commands
            .extend((group != cx.subject.look.group).then_some(MazeCommand::ChooseGroup(group)));
    }
}
