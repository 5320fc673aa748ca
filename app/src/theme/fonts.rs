use std::sync::{Arc, LazyLock};

use damascene_fonts_inter::INTER_VARIABLE;
use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontProvider, RichText};
use egui_system_font_provider::SystemFontProvider;
use lucide_icons::{Icon, LUCIDE_FONT_BYTES};

const REGULAR: &str = "regular";
const SEMIBOLD: &str = "semibold";
/// A family of its own, because Inter has glyphs at some of the icons' private code points.
const ICONS: &str = "icons";

pub(super) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut semibold = FontData::from_static(INTER_VARIABLE);
    semibold.tweak.coords = VariationCoords::new([(b"wght", 600.0)]);

    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, data) in [
        (REGULAR, FontFamily::Proportional, FontData::from_static(INTER_VARIABLE)),
        (SEMIBOLD, FontFamily::Name(SEMIBOLD.into()), semibold),
        (ICONS, FontFamily::Name(ICONS.into()), FontData::from_static(LUCIDE_FONT_BYTES)),
    ] {
        fonts.font_data.insert(name.to_owned(), data.into());
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}

/// Where the scripts that Inter lacks come from. The window and its pictures share one list.
pub(super) fn of_the_system() -> Arc<dyn FontProvider> {
    static FONTS: LazyLock<Arc<SystemFontProvider>> = LazyLock::new(Arc::default);
    FONTS.clone()
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).family(FontFamily::Name(SEMIBOLD.into()))
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(char::from(icon)).font(FontId::new(15.0, FontFamily::Name(ICONS.into())))
}
