//! The dialogs that make a new maze, and give one another size.

use egui::Ui;
use jamscope_engine::{generate::Layout, grid::Size};

use crate::{
    command::Command,
    describe,
    edit::MazeChange,
    panels::{
        PanelContext,
        widgets::{answers, hint, row, segmented, whole_number},
    },
};

const LAYOUTS: [(Layout, &str, &str); 4] = [
    (Layout::Empty, "Empty", "One room with a wall round it."),
    (Layout::Maze, "Corridors", "A winding maze, one cell wide."),
    (Layout::Rooms, "Rooms", "Rooms joined by doors."),
    (Layout::Caves, "Caves", "Rounded caverns."),
];

pub struct SizeForm {
    layout: Layout,
    sides: [u64; 2],
    seed: u64,
}

impl Default for SizeForm {
    fn default() -> Self {
        Self { layout: Layout::Rooms, sides: [61, 41], seed: 1 }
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
        let seed = whole_number(&mut self.seed).speed(0.1);
        row(ui, "Seed", |ui| ui.add_enabled(self.layout != Layout::Empty, seed))
            .accessible_name("Layout seed")
            .on_hover_text("The same seed gives the same maze.");
        if let Some(size) = self.size(ui, cx) {
            answers(ui, cx, ("Create", Command::Create(self.layout, size, self.seed)), None);
        }
    }

    pub fn resize(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.heading("Resize the maze");
        hint(
            ui,
            "The top left corner stays. New cells are floor, and what no longer fits is dropped.",
        );
        if let Some(size) = self.size(ui, cx) {
            answers(ui, cx, ("Resize", MazeChange::Resize(size).into()), None);
        }
    }

    fn size(&mut self, ui: &mut Ui, cx: &PanelContext) -> Option<Size> {
        row(ui, "Size", |ui| {
            ui.weak("cells");
            for (name, side) in ["Columns", "Rows"].into_iter().zip(&mut self.sides).rev() {
                ui.add(whole_number(side).range(1..=16_384))
                    .accessible_name(name)
                    .on_hover_text(name);
                if name == "Rows" {
                    ui.weak("×");
                }
            }
        });
        Size::new(self.sides[0], self.sides[1])
            .map_err(|error| ui.colored_label(cx.palette.error, describe::sentence(error)))
            .ok()
    }
}
