use egui::{CornerRadius, FontId, Margin, Stroke, Style, TextStyle, Visuals, vec2};

use super::{Theme, fonts};

pub(super) fn style(theme: Theme) -> Style {
    let mut style = Style { visuals: visuals(theme), ..Style::default() };
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, fonts::semibold(15.0)),
    ]);
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size = vec2(44.0, 23.0);
    style.spacing.icon_spacing = 7.0;
    style.spacing.menu_margin = Margin::same(7);
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll.floating_allocated_width = 8.0;
    style.interaction.selectable_labels = false;
    style
}

fn visuals(theme: Theme) -> Visuals {
    let palette = theme.palette();
    let border = Stroke::new(1.0, palette.border);
    let mut visuals = egui::Theme::from(theme).default_visuals();
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = border;
    visuals.window_corner_radius = CornerRadius::same(9);
    visuals.menu_corner_radius = CornerRadius::same(7);
    visuals.extreme_bg_color = palette.sunken;
    visuals.faint_bg_color = palette.raised.gamma_multiply(0.45);
    visuals.weak_text_color = Some(palette.weak_text);
    visuals.hyperlink_color = palette.accent;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;

    let widgets = &mut visuals.widgets;
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, border),
        (&mut widgets.inactive, palette.raised, Stroke::NONE),
        (&mut widgets.hovered, palette.hovered, Stroke::NONE),
        (&mut widgets.active, palette.hovered, Stroke::new(1.0, palette.accent)),
        (&mut widgets.open, palette.hovered, Stroke::NONE),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = outline;
        state.fg_stroke = Stroke::new(1.4, palette.text);
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    // Check boxes take this fill, and must stand out from the panel even when empty.
    widgets.inactive.bg_fill = palette.hovered;
    visuals
}
