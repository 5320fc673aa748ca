//! The dialogs that make a new maze, and give one another size.

use egui::{Button, Rect, Sense, Ui, Vec2, vec2};
use jamscope_engine::generate::Layout;
use jamscope_engine::geometry::{Cell, Size};

use crate::command::Command;
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{answers, digits, hint, row, row_of_fields, segmented, whole_number};

const LAYOUTS: [(Layout, &str, &str); 4] = [
    (Layout::Empty, "Empty", "One room with a wall round it."),
    (Layout::Maze, "Corridors", "A winding maze, one cell wide."),
    (Layout::Rooms, "Rooms", "Rooms joined by doors."),
    (Layout::Caves, "Caves", "Rounded caverns."),
];

const ANCHORS: [&str; 9] = [
    "Top left",
    "Top",
    "Top right",
    "Left",
    "Middle",
    "Right",
    "Bottom left",
    "Bottom",
    "Bottom right",
];
const ANCHOR_SIDE: f32 = 20.0;

pub struct SizeForm {
    layout: Layout,
    sides: [u64; 2],
    seed: u64,
    /// Its place in [`ANCHORS`].
    anchor: usize,
}

impl Default for SizeForm {
    fn default() -> Self {
        Self { layout: Layout::Rooms, sides: [61, 41], seed: 1, anchor: 0 }
    }
}

impl SizeForm {
    pub fn start_from(&mut self, size: Size) {
        self.sides = [size.width().into(), size.height().into()];
    }

    pub fn new_maze(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.heading("A new maze");
        self.layout =
            row(ui, "Layout", |ui| segmented(ui, self.layout, &LAYOUTS)).unwrap_or(self.layout);
        let seed = digits(&mut self.seed).speed(0.1);
        row(ui, "Seed", |ui| ui.add_enabled(self.layout != Layout::Empty, seed))
            .accessible_name("Layout seed")
            .on_hover_text("The same seed gives the same maze.");
        if let Some(size) = self.size(ui, cx) {
            answers(ui, cx, ("Create", Command::Create(self.layout, size, self.seed)), None);
        }
    }

    pub fn resize(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.heading("Resize the maze");
        hint(ui, "New cells are floor, and what no longer fits is dropped.");
        let size = self.size(ui, cx);
        row(ui, "Keep in place", |ui| self.choose_anchor(ui));
        if let Some(size) = size {
            let old = cx.bench.maze().size();
            let growth = [(size.width(), old.width()), (size.height(), old.height())]
                .map(|(new, old)| new as i32 - old as i32);
            let shift = Cell::new(
                growth[0] * (self.anchor % 3) as i32 / 2,
                growth[1] * (self.anchor / 3) as i32 / 2,
            );
            answers(ui, cx, ("Resize", MazeChange::Resize(size, shift).into()), None);
        }
    }

    fn choose_anchor(&mut self, ui: &mut Ui) {
        let (whole, _) = ui.allocate_exact_size(Vec2::splat(3.0 * ANCHOR_SIDE), Sense::hover());
        for (index, name) in ANCHORS.into_iter().enumerate() {
            let corner = whole.min + vec2((index % 3) as f32, (index / 3) as f32) * ANCHOR_SIDE;
            let rect = Rect::from_min_size(corner, Vec2::splat(ANCHOR_SIDE)).shrink(1.0);
            let button =
                Button::new("").small().selected(index == self.anchor).min_size(rect.size());
            if ui.place(rect, button).accessible_name(name).on_hover_text(name).clicked() {
                self.anchor = index;
            }
        }
    }

    fn size(&mut self, ui: &mut Ui, cx: &PanelContext) -> Option<Size> {
        row_of_fields(ui, "Size", |ui| {
            for ((name, after), side) in
                [("Columns", "×"), ("Rows", "cells")].into_iter().zip(&mut self.sides)
            {
                // Enter may go on to the dialog's button before a field has handed in its value.
                let field = whole_number(side).range(1..=16_384).update_while_editing(true);
                ui.add(field).accessible_name(name).on_hover_text(name);
                ui.weak(after);
            }
        });
        Size::new(self.sides[0], self.sides[1])
            .map_err(|error| ui.colored_label(cx.palette.error, describe::sentence(error)))
            .ok()
    }
}
