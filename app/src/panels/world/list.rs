//! What the cards above the table share: their frame, and a short list of places to look at.

use egui::{Button, Color32, Frame, Response, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::panels::PanelContext;
use crate::theme::{icon, strong};

const ROW_HEIGHT: f32 = 19.0;
const ROWS_IN_VIEW: f32 = 5.5;

pub fn card(ui: &mut Ui, cx: &mut PanelContext, contents: impl FnOnce(&mut Ui, &mut PanelContext)) {
    Frame::new().fill(cx.palette.raised).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        fit_rows(ui);
        contents(ui, cx);
    });
}

/// Sets the spacing that [`rows`] counts on.
pub fn fit_rows(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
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

/// A row that folds those below it.
pub fn heading(ui: &mut Ui, arrow: Icon, text: &str, colour: Color32) -> Response {
    let button =
        Button::new(strong(text).color(colour)).right_text(icon(arrow).size(11.0).color(colour));
    ui.add(button.frame_when_inactive(false)).accessible_name(text)
}
