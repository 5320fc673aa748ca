//! The selected map's and portal's controls, while a world is being built.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Key, Label, TextEdit, Ui};
use jamscope_world::{Item, Lock, MapId, PortalDirection, PortalId, World};
use lucide_icons::Icon;

use crate::command::{Command, WorldCommand};
use crate::describe;
use crate::edit::{LinkEnd, WorldEdit};
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, row, section, segmented, text_button, whole_number};
use crate::views::world::Selection;

const DIRECTIONS: [(PortalDirection, &str, &str); 3] = [
    (PortalDirection::BothWays, "Both ways", "There and back."),
    (PortalDirection::Out, "Out", "There, with no way back."),
    (PortalDirection::In, "In", "It only arrives here."),
];

pub fn show(ui: &mut Ui, selection: Selection, world: &World, cx: &mut PanelContext) {
    map(ui, selection, world, cx);
    match selection.portal {
        Some(id) => {
            portal(ui, id, world, cx);
            lock(ui, id, world, cx);
        }
        None => items(ui, selection, world, cx),
    }
}

fn map(ui: &mut Ui, selection: Selection, world: &World, cx: &mut PanelContext) {
    let (id, map) = (selection.map, &world[selection.map]);
    section(ui, "Selected map");
    let name = name_field(ui, "Map name", map.key(), map.name());
    cx.commands.extend(name.map(|name| WorldEdit::RenameMap(id, name)));
    ui.horizontal(|ui| {
        let mut floor = map.floor();
        ui.label("Floor");
        let field = ui.add(whole_number(&mut floor).speed(0.05)).accessible_name("Floor of the map");
        field.on_hover_text("Its storey. Shift+PageUp and Shift+PageDown change it too.");
        cx.commands.extend((floor != map.floor()).then_some(WorldEdit::SetFloor(id, floor)));
        row(ui, "", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            IconButton::new(Icon::Trash2, WorldEdit::RemoveMap(id)).help("Portals that lead to it stay, unlinked.").show(ui, cx);
            IconButton::new(Icon::Flag, WorldCommand::StartAtSelection)
                .selected(world.start().map() == id)
                .help("The journey and the check begin in the selected room, or else anywhere in this map.")
                .show(ui, cx);
        });
    });
    if let Some(warning) = describe::overlap(world, id) {
        ui.colored_label(cx.palette.error, warning);
    }
}

/// Shown whether or not the world is being built, since a linked map cannot be changed as a maze.
pub fn source(ui: &mut Ui, id: MapId, world: &World, cx: &mut PanelContext) {
    let Some(source) = world[id].source_file() else { return };
    let name = source.path.file_name().unwrap_or_default().display();
    ui.add(Label::new(format!("Follows {name}")).truncate())
        .on_hover_text(source.path.display().to_string());
    if let Some(fault) = world[id].source_fault() {
        ui.colored_label(cx.palette.error, describe::sentence(fault));
    }
    ui.horizontal(|ui| {
        text_button(
            ui,
            cx,
            Command::OpenSource,
            "Opens it as the maze. The map follows whatever is saved there.",
        );
        text_button(
            ui,
            cx,
            WorldEdit::MakeCopy(id),
            "It no longer follows the file, and can be changed here.",
        );
    });
}

fn portal(ui: &mut Ui, id: PortalId, world: &World, cx: &mut PanelContext) {
    let portal = &world[id];
    section(ui, "Selected portal");
    let name = name_field(ui, "Portal name", (world[id.map].key(), id.index), &portal.name);
    cx.commands.extend(name.map(|name| WorldEdit::RenamePortal(id, name)));
    ui.horizontal(|ui| {
        if let Some(link) = portal.link {
            let ends = [id, link].map(LinkEnd::Portal);
            cx.commands.extend(
                segmented(ui, portal.direction, &DIRECTIONS).map(|way| WorldEdit::Link(ends, way)),
            );
        }
        row(ui, "", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            IconButton::new(Icon::Trash2, WorldEdit::RemovePortal(id))
                .help("Its other end stays, unlinked.")
                .show(ui, cx);
            if !portal.is_unlinked() {
                IconButton::new(Icon::Unlink, WorldEdit::Unlink(id))
                    .help("Both portals stay.")
                    .show(ui, cx);
            }
        });
    });
}

fn lock(ui: &mut Ui, id: PortalId, world: &World, cx: &mut PanelContext) {
    let (lock, owner) = (&world[id].lock, (world[id.map].key(), id.index));
    if !world[id].leads_out() {
        return;
    }
    if let Some(typed) =
        name_field(ui, "Items to hold, separated by commas", owner, &lock.requires.join(", "))
    {
        let requires = typed
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(Into::into)
            .collect();
        cx.emit(WorldEdit::SetLock(id, Lock { requires, ..lock.clone() }));
    }
    if let Some(typed) =
        name_field(ui, "Item that it uses up", owner, lock.uses.as_deref().unwrap_or_default())
    {
        cx.emit(WorldEdit::SetLock(
            id,
            Lock { uses: Some(typed).filter(|item| !item.is_empty()), ..lock.clone() },
        ));
    }
}

/// A new item goes in the selected room. One whose name is cleared is removed.
fn items(ui: &mut Ui, selection: Selection, world: &World, cx: &mut PanelContext) {
    let map = &world[selection.map];
    for index in 0..=map.items().len() {
        let known = map.items().get(index);
        let label = known.map_or("Add an item".into(), |item| format!("Item at {}", item.at));
        let Some(id) =
            name_field(ui, &label, (map.key(), index), known.map_or("", |item| &item.id))
        else {
            continue;
        };
        let at = known
            .map_or(world[selection.map.room(selection.room.unwrap_or_default())].anchor, |item| {
                item.at
            });
        let mut items = map.items().to_vec();
        items.splice(
            index..(index + 1).min(items.len()),
            (!id.is_empty()).then_some(Item { id, at }),
        );
        cx.emit(WorldEdit::SetItems(selection.map, items));
    }
}

/// Gives a new name once it is finished, since one that is half typed may be taken or empty.
pub fn name_field(
    ui: &mut Ui,
    label: &str,
    owner: impl Hash + Debug,
    name: &str,
) -> Option<String> {
    let id = egui::Id::unique((label, owner));
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| name.into());
    let field =
        TextEdit::singleline(&mut text).id(id).hint_text(label).desired_width(f32::INFINITY);
    let field =
        ui.add(field).accessible_name(label).on_hover_text(format!("{label}. Enter sets it."));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_finished = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    Some(text.trim().to_owned()).filter(|text| is_finished && text != name)
}
