//! Small widgets that several panels share.

use egui::text::LayoutJob;
use egui::{
    Align, Button, DragValue, FontId, Layout, Response, RichText, Slider, SliderClamping,
    TextFormat, TextStyle, Ui, vec2,
};
use jamscope_engine::maze::{GroupId, Maze, Number, NumberSpec};
use lucide_icons::Icon;

use super::PanelContext;
use crate::command::Command;
use crate::describe;
use crate::tasks::Progress;
use crate::theme::{icon, strong};

/// A command's keys, with punctuation as it is printed on the key.
pub fn shortcut_text(ui: &Ui, command: &Command) -> Option<String> {
    let (shortcut, key) =
        command.shortcut_on(ui.ctx().os()).map(|shortcut| (shortcut, shortcut.logical_key))?;
    let symbol =
        Some(key.symbol_or_name()).filter(|symbol| symbol.is_ascii()).unwrap_or(key.name());
    Some(ui.ctx().format_shortcut(&shortcut).replace(key.name(), symbol))
}

/// A tooltip with a command's name, its shortcut and some help.
pub fn with_tooltip(
    response: Response,
    command: &(impl Clone + Into<Command>),
    help: &str,
) -> Response {
    let command: &Command = &command.clone().into();
    let contents = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(strong(command.label()));
            if let Some(keys) = shortcut_text(ui, command) {
                ui.weak(keys);
            }
        });
        if !help.is_empty() {
            ui.label(help);
        }
    };
    response.on_hover_ui(contents).on_disabled_hover_ui(contents)
}

/// A button that shows only an icon, and is named after its command.
pub struct IconButton<'a> {
    icon: Icon,
    command: Command,
    help: &'a str,
    selected: Option<bool>,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, command: impl Into<Command>) -> Self {
        Self { icon, command: command.into(), help: "", selected: None }
    }

    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), ..self }
    }

    pub fn show(self, ui: &mut Ui, cx: &mut PanelContext) {
        let button = match self.selected {
            Some(selected) => Button::selectable(selected, icon(self.icon)),
            None => Button::new(icon(self.icon)).frame_when_inactive(false),
        };
        let response = ui.scope(|ui| {
            ui.spacing_mut().button_padding = vec2(6.0, 4.0);
            ui.add(button).accessible_name(self.command.label())
        });
        if with_tooltip(response.inner, &self.command, self.help).clicked() {
            cx.emit(self.command);
        }
    }
}

pub fn text_button(ui: &mut Ui, cx: &mut PanelContext, command: impl Into<Command>, help: &str) {
    let command = command.into();
    if with_tooltip(ui.button(command.label()), &command, help).clicked() {
        cx.emit(command);
    }
}

/// The button that a dialog's Enter key would press.
pub fn primary_button(ui: &mut Ui, cx: &PanelContext, label: &str) -> Response {
    ui.add(Button::new(strong(label).color(cx.palette.on_accent)).fill(cx.palette.accent))
}

/// A row of choices, each with a label and some help. Returns a newly made choice.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    choices: &[(T, &str, &str)],
) -> Option<T> {
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut choices: Vec<_> = choices.iter().collect();
        if ui.layout().prefer_right_to_left() {
            choices.reverse();
        }
        for &(value, label, help) in choices {
            if ui.selectable_label(value == current, label).on_hover_text(help).clicked() {
                chosen = Some(value);
            }
        }
    });
    chosen.filter(|&value| value != current)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.label(strong(title.to_uppercase()).size(10.5).extra_letter_spacing(0.6).weak());
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// A label on the left and a control on the right.
pub fn row<R>(ui: &mut Ui, label: impl Into<RichText>, control: impl FnOnce(&mut Ui) -> R) -> R {
    let right_aligned = Layout::right_to_left(Align::Center);
    let row = ui.horizontal(|ui| {
        ui.label(label.into());
        ui.with_layout(right_aligned, control).inner
    });
    row.inner
}

/// A row with several fields. They are added from left to right, which is the way that Tab goes.
pub fn row_of_fields(ui: &mut Ui, label: impl Into<RichText>, fields: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let id = ui.label(label.into()).id.with("width of its fields");
        let known = ui.data(|data| data.get_temp::<f32>(id));
        ui.add_space(known.map_or(0.0, |width| (ui.available_width() - width).floor().max(0.0)));
        let width = ui.scope(fields).response.rect.width();
        if known.is_none_or(|known| (known - width).abs() > 0.5) {
            ui.data_mut(|data| data.insert_temp(id, width));
            ui.ctx().request_discard("a row's fields have changed width");
        }
    });
}

/// Controls on the right, and a title cut to the room that they leave.
pub fn titled_row(ui: &mut Ui, title: RichText, controls: impl FnOnce(&mut Ui)) {
    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(title), controls);
}

/// Names and their values, in two columns.
pub fn fact_table(
    ui: &mut Ui,
    id: &str,
    facts: impl IntoIterator<Item = (impl Into<RichText>, String)>,
) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size = vec2(10.0, 17.0);
        egui::Grid::new(id).spacing(vec2(14.0, 1.0)).show(ui, |ui| {
            for (name, value) in facts {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            }
        });
    });
}

/// A field for a whole number, which may be typed as it is printed: "10,000".
pub fn whole_number<N: egui::emath::Numeric>(value: &mut N) -> DragValue<'_> {
    let parse = |text: &str| text.replace([',', '_', ' ', '%'], "").parse().ok();
    let print = |number: f64, _| {
        let sign = if number.round() < 0.0 { "-" } else { "" };
        format!("{sign}{}", describe::thousands(number.abs().round() as u64))
    };
    DragValue::new(value).custom_parser(parse).custom_formatter(print).update_while_editing(false)
}

/// A field that shows a number of milliseconds in seconds.
pub fn duration<N: egui::emath::Numeric>(ms: &mut N) -> DragValue<'_> {
    DragValue::new(ms)
        .custom_parser(|text| Some((1000.0 * text.trim().parse::<f64>().ok()?).round()))
        .custom_formatter(|ms, _| (ms.round() / 1000.0).to_string())
        .update_while_editing(false)
        .suffix(" s")
}

/// A field for a seed or a port, which is a name rather than an amount.
pub fn digits<N: egui::emath::Numeric>(value: &mut N) -> DragValue<'_> {
    whole_number(value).custom_formatter(|number, _| format!("{number:.0}"))
}

/// A numeric setting: its label and value on a row, and a slider below. Returns a new value.
pub fn number(ui: &mut Ui, spec: &NumberSpec, current: f64) -> Option<f64> {
    let mut value = current;
    // Game developers know a frame's length in milliseconds, and any other time in seconds.
    let is_duration = spec.unit == "ms" && spec.name != Number::TickMs.spec().name;
    let range = match is_duration {
        true => format!("From {} to {} s", spec.min / 1000.0, spec.max / 1000.0),
        false => format!("From {} to {} {}", spec.min, spec.max, spec.unit),
    };
    let help = format!("{}\n{}.", spec.help, range.trim_end());
    let unit = match (spec.unit, current == 1.0) {
        ("cells", true) => "cell",
        ("steps", true) => "step",
        ("passes", true) => "pass",
        (unit, _) => unit,
    };
    let suffix = format!(" {unit}").trim_end().to_owned();
    let field = if is_duration {
        duration(&mut value).max_decimals(0)
    } else if spec.whole {
        whole_number(&mut value).max_decimals(0).suffix(suffix)
    } else {
        DragValue::new(&mut value)
            .max_decimals(3)
            .custom_formatter(|value, _| ((value * 1000.0).round() / 1000.0).to_string())
            .update_while_editing(false)
            .suffix(suffix)
    };
    let least_step = if is_duration {
        10.0
    } else if spec.whole {
        0.08
    } else {
        0.005
    };
    let field = field.range(spec.min..=spec.max).speed((current / 100.0).max(least_step));
    row(ui, spec.label, |ui| ui.add(field).accessible_name(spec.label).on_hover_text(&help));

    ui.scope(|ui| {
        let width = ui.available_width();
        let spacing = ui.spacing_mut();
        (spacing.slider_width, spacing.slider_rail_height, spacing.interact_size.y) =
            (width, 3.0, 0.0);
        ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(9.0));
        ui.visuals_mut().selection.bg_fill = ui.visuals().hyperlink_color.gamma_multiply(0.6);
        ui.add_space(-4.0);
        let slider = Slider::new(&mut value, spec.min..=spec.max)
            .logarithmic(spec.max > if spec.min > 0.0 { 100.0 * spec.min } else { 1e5 })
            .smallest_positive(if spec.whole { 1.0 } else { 0.01 })
            .clamping(SliderClamping::Edits)
            .handle_shape(egui::style::HandleShape::Circle)
            .show_value(false);
        ui.add(slider).accessible_name(format!("{} slider", spec.label))
    })
    .inner
    .on_hover_text(help);
    Some(if spec.whole { value.round() } else { value }).filter(|&value| value != current)
}

/// A line of text, and a fainter one below.
pub fn two_lines(ui: &Ui, first: &str, second: &str) -> LayoutJob {
    let format = |style: TextStyle, colour| TextFormat::simple(style.resolve(ui.style()), colour);
    let mut text = LayoutJob::default();
    text.append(first, 0.0, format(TextStyle::Body, ui.visuals().text_color()));
    text.append(
        &format!("\n{second}"),
        0.0,
        format(TextStyle::Small, ui.visuals().weak_text_color()),
    );
    text
}

/// A bar, and below it "Frame 3 of 80".
pub fn progress(ui: &mut Ui, progress: &Progress, step: &str) {
    if let [done, total @ (1..)] = progress.steps() {
        ui.add(egui::ProgressBar::new(done as f32 / total as f32).desired_height(4.0))
            .accessible_name("Progress");
        ui.weak(format!("{step} {done} of {total}"));
    }
    ui.ctx().request_repaint_after(std::time::Duration::from_millis(250));
}

/// A side panel that starts at a remembered width. Returns the width that it has now.
pub fn side(
    ui: &mut Ui,
    panel: egui::Panel,
    width: f32,
    range: std::ops::RangeInclusive<f32>,
    cx: &mut PanelContext,
    contents: impl FnOnce(&mut Ui, &mut PanelContext),
) -> f32 {
    let panel = panel
        .default_size(width.clamp(*range.start(), *range.end()))
        .size_range(range)
        .frame(cx.padded(12, 8));
    panel.show(ui, |ui| contents(ui, cx)).response.rect.width()
}

/// A list longer than this shows only its start.
pub const LONGEST_LIST: usize = 40;

pub fn rest_of_list(ui: &mut Ui, length: usize) {
    if length > LONGEST_LIST {
        hint(ui, format!("and {} more", describe::thousands((length - LONGEST_LIST) as u64)));
    }
}

/// The row of buttons. Enter gives the first answer, unless another button has the focus.
pub fn answers(
    ui: &mut Ui,
    cx: &mut PanelContext,
    first: (&str, Command),
    second: Option<(&str, Command)>,
) {
    button_row(ui, |ui| {
        let primary = primary_button(ui, cx, first.0);
        if ui.memory(|memory| memory.focused().is_none()) {
            primary.request_focus();
        }
        let others = second
            .into_iter()
            .chain((first.1 != Command::Cancel).then_some(("Cancel", Command::Cancel)));
        cx.commands.extend(primary.clicked().then_some(first.1));
        for (label, command) in others {
            cx.commands.extend(ui.button(label).clicked().then_some(command));
        }
    });
}

pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(13.0, 5.0);
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

/// A label and a tick box. Says whether it has been changed.
pub fn switch(ui: &mut Ui, label: &str, is_on: &mut bool, help: &str) -> bool {
    row(ui, label, |ui| ui.add(egui::Checkbox::without_text(is_on)))
        .accessible_name(label)
        .on_hover_text(help)
        .changed()
}

/// A number of agents, where 0 is shown as having no limit.
pub fn limit(ui: &mut Ui, label: &str, current: Option<u32>, help: &str) -> Option<u32> {
    let mut most = current.unwrap_or(0);
    let field = whole_number(&mut most).speed(0.1).custom_formatter(|most, _| {
        if most == 0.0 { "no limit".into() } else { describe::thousands(most as u64) }
    });
    row(ui, label, |ui| ui.add(field))
        .accessible_name(label)
        .on_hover_text(format!("{help} 0 is no limit."));
    Some(most).filter(|&most| most > 0)
}

pub fn group_choice(ui: &mut Ui, (name, help): (&str, &str), chosen: &mut GroupId, maze: &Maze) {
    let shown = maze.group(*chosen).map_or(String::new(), |group| describe::short(group.name()));
    let choice = egui::ComboBox::from_id_salt(name).width(100.0).truncate().selected_text(shown);
    let choice = ui.scope(|ui| {
        ui.set_max_width(112.0);
        choice.show_ui(ui, |ui| {
            maze.groups_with_ids()
                .for_each(|(id, group)| _ = ui.selectable_value(chosen, id, group.name()))
        })
    });
    choice.inner.response.accessible_name(name).on_hover_text(help);
}

/// A table under a title that folds it away.
pub fn folding_table(ui: &mut Ui, table: &describe::Table, starts_open: bool) {
    let header = egui::CollapsingHeader::new(table.title).default_open(starts_open);
    header.show_unindented(ui, |ui| {
        ui.spacing_mut().interact_size = vec2(10.0, 17.0);
        egui::ScrollArea::horizontal().id_salt(table.title).show(ui, |ui| {
            egui::Grid::new(table.title).striped(true).spacing(vec2(12.0, 1.0)).show(ui, |ui| {
                table.headings.iter().for_each(|heading| hint(ui, heading));
                ui.end_row();
                for row in table.rows.iter().take(LONGEST_LIST) {
                    row.iter().for_each(|cell| _ = ui.label(RichText::new(cell).size(12.0)));
                    ui.end_row();
                }
            });
        });
        rest_of_list(ui, table.rows.len());
    });
}
