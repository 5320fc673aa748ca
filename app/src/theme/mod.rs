//! How Jamscope looks: colours, type and widget styles.

mod fonts;
mod icon;
mod palette;
mod right_to_left;
mod style;

pub use fonts::{icon, semibold, strong};
pub use icon::app_icon;
pub use palette::Palette;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

impl Theme {
    pub fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &palette::DARK,
            Self::Light => &palette::LIGHT,
        }
    }

    /// The theme that a widget is being drawn in.
    pub fn of(ui: &egui::Ui) -> Self {
        if ui.visuals().dark_mode { Self::Dark } else { Self::Light }
    }
}

impl From<Theme> for egui::Theme {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::Dark => Self::Dark,
            Theme::Light => Self::Light,
        }
    }
}

/// Gives a context the fonts and both themes' styles.
pub fn install(context: &egui::Context) {
    context.set_fonts(fonts::definitions());
    context.set_font_providers(vec![fonts::of_the_system()]);
    context.add_plugin(right_to_left::RightToLeft);
    for theme in [Theme::Dark, Theme::Light] {
        context.set_style_of(theme.into(), style::style(theme));
    }
}
