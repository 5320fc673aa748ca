use egui::{Align, CollapsingHeader, Layout, RichText, TextStyle, Ui, vec2};

use crate::command::MazeCommand;
use crate::overlay::legend;
use crate::panels::PanelContext;
use crate::panels::widgets::{hint, section, whole_number, with_tooltip};
use crate::views::{Layer, LayerGroup, Opacities, drawings, map_legend};

const FOLDED: [(LayerGroup, &str); 4] = [
    (LayerGroup::Rules, "Towers and terrain"),
    (LayerGroup::Crowd, "Crowd movement"),
    (LayerGroup::Paths, "Paths and distances"),
    (LayerGroup::Mesh, "Mesh building"),
];

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let of_group = |group| Vec::from_iter(cx.subject.own_layers().filter(|it| it.group() == group));
    let folded = FOLDED.map(|(group, title)| (title, of_group(group)));
    of_group(LayerGroup::Main).into_iter().for_each(|layer| entry(ui, layer, cx));
    ui.add_space(4.0);
    for (title, layers) in folded.into_iter().filter(|group| !group.1.is_empty()) {
        fold(ui, title, &layers, cx);
    }
    section(ui, "Map");
    ui.add_space(3.0);
    legend::show(ui, &map_legend(cx.subject));
}

/// It opens by itself when a key or a menu switches one of its layers on, so that the legend shows.
fn fold(ui: &mut Ui, title: &str, layers: &[Layer], cx: &mut PanelContext) {
    let on = layers.iter().filter(|&&layer| cx.subject.look.layers.contains(layer)).count();
    let (id, now) = (ui.scope_id().with(title), (layers.len(), on));
    let before = ui.data(|data| data.get_temp::<(usize, usize)>(id)).unwrap_or(now);
    ui.data_mut(|data| data.insert_temp(id, now));
    let text = if on > 0 { format!("{title} ({on} on)") } else { title.into() };
    let header = CollapsingHeader::new(text).id_salt(title);
    let header = header.open((before.0 == layers.len() && on > before.1).then_some(true));
    header.show_unindented(ui, |ui| layers.iter().for_each(|&layer| entry(ui, layer, cx)));
}

pub fn entry(ui: &mut Ui, layer: Layer, cx: &mut PanelContext) {
    let command = MazeCommand::ToggleLayer(layer);
    let mut is_on = cx.subject.look.layers.contains(layer);
    ui.horizontal(|ui| {
        if with_tooltip(ui.checkbox(&mut is_on, layer.title()), &command, layer.spec().help)
            .changed()
        {
            cx.emit(command);
        }
        if is_on {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| opacity(ui, layer, cx));
        }
    });
    if is_on {
        ui.indent(layer.title(), |ui| {
            if layer == Layer::Drawings {
                categories(ui, cx);
            } else if layer.has_content(cx.subject) {
                legend::show(ui, &layer.legend(cx.subject));
            } else {
                let or_probe =
                    if cx.subject.navmesh().is_some() { ", or use the path probe," } else { "" };
                hint(ui, format!("Select an agent{or_probe} to see this."));
            }
        });
        ui.add_space(4.0);
    }
}

/// It is bare text until the pointer is on it.
fn opacity(ui: &mut Ui, layer: Layer, cx: &mut PanelContext) {
    let mut percent = cx.subject.look.opacities.of(layer);
    let style = ui.style_mut();
    (style.drag_value_text_style, style.spacing.button_padding.x) = (TextStyle::Small, 3.0);
    style.spacing.interact_size = vec2(34.0, 18.0);
    let resting = &mut style.visuals.widgets.inactive;
    (resting.weak_bg_fill, resting.bg_stroke) = Default::default();
    resting.fg_stroke.color =
        if percent == Opacities::FULL { cx.palette.weak_text } else { cx.palette.accent };
    let field = whole_number(&mut percent).range(Opacities::FAINTEST..=Opacities::FULL).suffix("%");
    let field =
        ui.add(field).accessible_name(format!("Opacity of {}", layer.title().to_lowercase()));
    if field.on_hover_text("Its opacity. Drag, or click to type.").changed() {
        cx.emit(MazeCommand::SetOpacity(layer, percent));
    }
}

/// Each of a game's categories is switched like a layer of its own.
fn categories(ui: &mut Ui, cx: &mut PanelContext) {
    for (index, key) in drawings::keys(cx.subject).into_iter().enumerate() {
        let mut is_on = drawings::is_shown(cx.subject, index);
        if ui.checkbox(&mut is_on, RichText::new(key.label).color(key.colour)).changed() {
            cx.emit(MazeCommand::ToggleCategory(index));
        }
    }
}
