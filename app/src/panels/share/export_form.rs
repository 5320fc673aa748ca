//! What an exported picture shows, and what goes with it.

use egui::{Checkbox, TextEdit, Ui};

use crate::command::Command;
use crate::describe;
use crate::export::{ExportExtras, ExportOptions, Extent, PictureSize};
use crate::panels::PanelContext;
use crate::panels::widgets::{row, row_of_fields, segmented, text_button, whole_number};

const LONGEST_NOTE: usize = 600;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let current = cx.workbench.export_options();
    let whole = if cx.workbench.world().is_some() { "Everything" } else { "Whole maze" };
    let extents = [
        (Extent::View, "This view", "All that the view shows now."),
        (Extent::Whole, whole, "All of it, wherever the view is."),
    ];
    let extent =
        row(ui, "Show", |ui| segmented(ui, current.extent, &extents)).unwrap_or(current.extent);
    let options = ExportOptions {
        extent,
        size: size(ui, current.size),
        extras: extras(ui, current.extras, cx),
    };
    if options != current {
        cx.emit(Command::SetExportOptions(options));
    }
    note(ui, cx);

    ui.horizontal(|ui| {
        text_button(
            ui,
            cx,
            Command::DrawArrow,
            "Drag in the view to point something out, and then export again.",
        );
        text_button(
            ui,
            cx,
            Command::CopyPicture,
            "To the clipboard. Pasted into Jamscope, it reopens too.",
        );
        text_button(ui, cx, Command::CopySummary, "The note, the jams and the hash, in Markdown.");
    });
}

fn size(ui: &mut Ui, current: PictureSize) -> PictureSize {
    let (mut width, mut height) = (current.width(), current.height());
    row_of_fields(ui, "Size", |ui| {
        let side = |ui: &mut Ui, name: &str, value: &mut u32| {
            let field = whole_number(value).range(PictureSize::SIDES).speed(8);
            ui.add(field).accessible_name(name).on_hover_text(format!("{name} in pixels."));
        };
        side(ui, "Width", &mut width);
        ui.weak("×");
        side(ui, "Height", &mut height);
        ui.weak("pixels");
    });
    PictureSize::new(width, height).unwrap_or(current)
}

fn extras(ui: &mut Ui, mut extras: ExportExtras, cx: &PanelContext) -> ExportExtras {
    let (first, last) = (cx.workbench.playback().tick(), cx.workbench.last_tick());
    let (mut is_animated, mut until) =
        (extras.until.is_some(), extras.until.unwrap_or(cx.workbench.default_animation_end()));
    ui.add_enabled_ui(first < last || is_animated, |ui| {
        row(ui, format!("Animate from tick {} to", describe::thousands(first)), |ui| {
            let help = "An animated PNG, which browsers play.";
            ui.add(Checkbox::without_text(&mut is_animated))
                .accessible_name("Animate")
                .on_hover_text(help);
            let field = whole_number(&mut until).range(first + 1..=last.max(first + 1));
            ui.add_enabled(is_animated, field).accessible_name("Last tick").on_hover_text(help);
        });
    });
    row(ui, "Also save a .jam side file", |ui| {
        (ui.add(Checkbox::without_text(&mut extras.side_file)).accessible_name("Side file"))
            .on_hover_text(
                "The same report beside the picture, for trackers that strip a PNG's data.",
            );
    });
    ExportExtras { until: is_animated.then_some(until), ..extras }
}

fn note(ui: &mut Ui, cx: &mut PanelContext) {
    let mut note = cx.workbench.annotations().note.clone();
    let field =
        TextEdit::multiline(&mut note).hint_text("A note, written on the picture").desired_rows(2);
    let field = egui::ScrollArea::vertical()
        .max_height(70.0)
        .show(ui, |ui| ui.add(field.char_limit(LONGEST_NOTE).desired_width(f32::INFINITY)));
    if field.inner.accessible_name("Note").changed() {
        cx.emit(Command::SetNote(note));
    }
}
