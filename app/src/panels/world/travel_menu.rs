//! The small form that declares travel from the selected map.

use egui::{Align2, Button, Popup, PopupCloseBehavior, TextEdit, Ui};
use jamscope_world::{Atlas, MapId, Travel, TravelEnd};

use super::list;
use crate::command::WorldCommand;
use crate::panels::PanelContext;
use crate::panels::widgets::hint;
use crate::views::world::Selection;

const WIDTH: f32 = 240.0;

/// What has been typed so far.
#[derive(Clone, Default)]
struct TravelForm {
    name: String,
    search: String,
    is_one_way: bool,
}

pub fn show(ui: &mut Ui, selection: Selection, atlas: Atlas, cx: &mut PanelContext) {
    let button = ui.add(Button::new("Declare travel…"));
    let button = button.on_hover_text(
        "A way that a script provides, such as a ferry. The check and routes use it.",
    );
    let id = button.id.with("form");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(WIDTH);
        let mut form: TravelForm = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        let Some(to) = fields(ui, &mut form, selection.map, atlas) else {
            ui.data_mut(|data| data.insert_temp(id, form));
            return;
        };
        let world = atlas.world();
        let end =
            |map: MapId, at| TravelEnd { map: world[map].key().into(), at, ..TravelEnd::default() };
        let ends =
            [end(selection.map, selection.place().map(|place| world[place].anchor)), end(to, None)];
        cx.emit(WorldCommand::DeclareTravel(
            Travel { name: form.name, ends, is_one_way: form.is_one_way }.into(),
        ));
        ui.close();
    });
}

/// Gives the map to travel to, once one is clicked.
fn fields(ui: &mut Ui, form: &mut TravelForm, from: MapId, atlas: Atlas) -> Option<MapId> {
    let field = |ui: &mut Ui, text: &mut String, label: &str, help: &str| {
        ui.add(
            TextEdit::singleline(text)
                .hint_text(help)
                .align(Align2::LEFT_CENTER)
                .desired_width(WIDTH),
        )
        .accessible_name(label);
    };
    ui.spacing_mut().item_spacing.y = 5.0;
    field(ui, &mut form.name, "Name of the travel", "Its name, such as Ferry");
    ui.checkbox(&mut form.is_one_way, "With no way back");
    field(ui, &mut form.search, "Map to travel to", "Search for the map that it goes to");

    let (world, search) = (atlas.world(), form.search.trim().to_lowercase());
    let is_found = |&map: &MapId| {
        map != from
            && [world[map].name(), world[map].key()]
                .iter()
                .any(|name| name.to_lowercase().contains(&search))
    };
    let (found, mut chosen) = (Vec::from_iter(atlas.maps().filter(is_found)), None);
    if found.is_empty() {
        hint(ui, "No other map has such a name.");
    }
    list::fit_rows(ui);
    list::rows(ui, "maps to travel to", found.len(), |ui, index| {
        let map = &world[found[index]];
        let entry = list::entry(ui, format!("To {}", map.name()).into());
        chosen = chosen.or(entry.on_hover_text(map.key()).clicked().then_some(found[index]));
    });
    chosen
}
