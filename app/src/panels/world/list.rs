//! What the cards above the table share: their frame, and a short list of places to look at.

use egui::{Button, Frame, Response, RichText, ScrollArea, Ui};

use crate::panels::PanelContext;

const ROW_HEIGHT: f32 = 19.0;
const ROWS_IN_VIEW: f32 = 5.5;

pub fn card(ui: &mut Ui, cx: &mut PanelContext, contents: impl FnOnce(&mut Ui, &mut PanelContext)) {
    Frame::new().fill(cx.palette.raised).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        contents(ui, cx);
    });
}

/// Only the rows in view are laid out.
pub fn rows(ui: &mut Ui, id: &str, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let list = ScrollArea::vertical()
        .id_salt(id)
        .max_height(ROWS_IN_VIEW * ROW_HEIGHT)
        .min_scrolled_height(0.0)
        .auto_shrink([false, true]);
    list.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        ui.spacing_mut().button_padding.y = 0.0;
        rows.for_each(|index| row(ui, index));
    });
}

pub fn entry(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Button::new(text).frame_when_inactive(false).truncate())
}
