//! All that is known of the selected map.

use egui::{Button, CollapsingHeader, RichText, Sides, TextEdit, Ui, vec2};
use jamscope_engine::maze::Tick;
use jamscope_world::{Atlas, Destination, Map, MapId, PortalDirection, PortalId, RoomPlace};
use lucide_icons::Icon;

use super::{map_editor, travel_menu};
use crate::command::{Command, WorldCommand};
use crate::describe;
use crate::edit::WorldEdit;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    IconButton, LONGEST_LIST, fact_table, hint, primary_button, rest_of_list, section, text_button,
    titled_row, two_lines, with_tooltip,
};
use crate::views::world::{Selection, WorldHit, WorldSubject, finding_colour};
use crate::workbench::WorldBench;

pub fn show(ui: &mut Ui, selection: Selection, world: &WorldBench, cx: &mut PanelContext) {
    let atlas = world.subject().atlas();
    let is_building = world.tool().builds();
    if is_building {
        map_editor::show(ui, selection, atlas.world(), cx);
    } else {
        titled_row(ui, RichText::new(atlas.world()[selection.map].name()).heading(), |ui| {
            IconButton::new(Icon::X, WorldCommand::Select(None)).show(ui, cx);
        });
        actions(ui, cx);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            text_button(
                ui,
                cx,
                WorldCommand::RouteFromSelection,
                "Routes start in this map, wherever the explorer is.",
            );
            if atlas.world().is_authored() {
                travel_menu::show(ui, selection, atlas, cx);
            }
        });
    }
    map_editor::source(ui, selection.map, atlas.world(), cx);
    findings(ui, atlas, selection.map, cx);
    if !is_building {
        facts(ui, atlas, selection.map);
        properties(ui, &atlas.world()[selection.map]);
    }
    if let Some(place) = selection.place() {
        room(ui, atlas, place, cx);
    }
    portals(ui, world.subject(), selection.map, cx);
}

fn actions(ui: &mut Ui, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let command = Command::from(WorldCommand::SetDestination);
        let button = primary_button(ui, cx, command.label());
        if with_tooltip(button, &command, "Plots a route to the selected map or room.").clicked() {
            cx.emit(command);
        }
        text_button(ui, cx, WorldCommand::ViewOnMap, "Shows it in the mega map and the minimap.");
        IconButton::new(Icon::LogIn, Command::EnterMap)
            .help("Agents cross it from one portal to another.")
            .show(ui, cx);
    });
}

fn facts(ui: &mut Ui, atlas: Atlas, id: MapId) {
    let (map, entry) = (&atlas.world()[id], atlas.entry(id));
    let when = |tick: Option<Tick>| match tick {
        Some(tick) => describe::ago(tick, atlas.tick()),
        None if entry.explored_rooms > 0 => "Before this journey".into(),
        None => "Never".into(),
    };
    let made = match (map.seed(), map.stored_maze()) {
        (None, _) => "drawn",
        (_, None) => "generated",
        _ => "edited",
    };
    let world = atlas.world();
    let (has_fog, has_journey) = (world.has_fog(), world.has_journey());
    let id_line = match world.is_authored() {
        true => describe::shortened(map.key(), 24),
        false => format!("{}, {made}", describe::shortened(map.key(), 14)),
    };
    let facts = [
        ("Type", Some(describe::map_kind(map))),
        ("Rooms", has_fog.then(|| format!("{} of {} explored", entry.explored_rooms, entry.rooms))),
        ("Status", has_fog.then(|| describe::discovery(entry.discovery()).into())),
        ("Biome", (!world.is_authored()).then(|| describe::biome(map.biome()))),
        ("Floor", (map.floor() != 0).then(|| map.floor().to_string())),
        ("Layout", map.source().layout.as_ref().map(|name| describe::shortened(name, 24))),
        ("First visited", has_journey.then(|| when(entry.first_visit))),
        ("Last visited", has_journey.then(|| when(entry.last_visit))),
        ("Id", Some(id_line)),
    ];
    let own = facts.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let score =
        entry.jam_score.map(|ticks| ("Jams cost", format!("{} an agent", describe::score(ticks))));
    let known = map
        .items()
        .iter()
        .filter(|item| map.room_at(item.at).is_none_or(|room| atlas.shows_inside(id.room(room))));
    let lists = [
        ("Items", Vec::from_iter(known.map(|item| item.id.as_str()))),
        ("You carry", atlas.carried()),
    ];
    let lists = lists
        .into_iter()
        .filter(|list| !list.1.is_empty())
        .map(|(name, items)| (name, describe::shortened(&items.join(", "), 60)));
    fact_table(ui, "map facts", own.chain(lists).chain(score));
}

fn properties(ui: &mut Ui, map: &Map) {
    let all = &map.source().properties;
    if !all.is_empty() {
        CollapsingHeader::new(RichText::new("Properties").weak()).show_unindented(ui, |ui| {
            let short = |(name, value): (&String, &String)| {
                (describe::shortened(name, 16), describe::shortened(value, 20))
            };
            fact_table(ui, "map properties", all.iter().take(LONGEST_LIST).map(short));
            rest_of_list(ui, all.len());
        });
    }
}

fn findings(ui: &mut Ui, atlas: Atlas, map: MapId, cx: &PanelContext) {
    let findings = atlas.findings(map);
    if !findings.is_empty() {
        section(ui, "Findings");
    }
    for finding in findings.iter().take(LONGEST_LIST) {
        ui.colored_label(
            finding_colour(cx.palette, finding.kind),
            describe::finding(finding, atlas.world()),
        );
    }
    rest_of_list(ui, findings.len());
    if let Some(play) =
        atlas.check().and_then(|check| describe::play_into(map, check, atlas.world()))
    {
        ui.label(play);
    }
}

fn room(ui: &mut Ui, atlas: Atlas, place: RoomPlace, cx: &mut PanelContext) {
    let pin = atlas.pins().find(|pin| pin.place == place);
    let mut title = format!("Room {}", place.room.0);
    if atlas.world().has_fog() {
        title = format!("{title}, {}", describe::room_state(atlas.room_state(place)));
    }
    titled_row(ui, title.into(), |ui| {
        IconButton::new(Icon::MapPin, WorldCommand::TogglePin).selected(pin.is_some()).show(ui, cx);
        IconButton::new(Icon::Footprints, WorldCommand::WalkTo(WorldHit::Room(place))).show(ui, cx);
    });
    if let Some(mut name) = pin.map(|pin| pin.name.clone()) {
        let field = ui.add(TextEdit::singleline(&mut name).desired_width(f32::INFINITY));
        if field.accessible_name("Pin name").on_hover_text("The pin's name.").changed() {
            cx.emit(WorldCommand::NamePin(place, name));
        }
    }
}

fn portals(ui: &mut Ui, subject: &WorldSubject, map: MapId, cx: &mut PanelContext) {
    let (world, atlas) = (&subject.world, subject.atlas());
    section(ui, "Portals");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        let (found, hidden): (Vec<_>, Vec<_>) =
            world.portals_of(map).partition(|&id| atlas.shows_inside(world.place_of(id)));
        found.into_iter().for_each(|id| portal(ui, subject, id, cx));
        if world[map].portals().is_empty() {
            hint(ui, "None: nothing leads into this map, or out of it.");
        }
        if !hidden.is_empty() {
            hint(ui, format!("{} not found yet", describe::count(hidden.len() as u64, "portal")));
        }
    });
}

fn portal(ui: &mut Ui, subject: &WorldSubject, portal: PortalId, cx: &mut PanelContext) {
    let atlas = subject.atlas();
    let (link, own) = (atlas.link(portal), &subject.world[portal]);
    let is_travel = subject.world.other_end_of_travel(portal).is_some();
    let state = match (link, &subject.answers.traffic) {
        _ if own.broken_link.is_some() => "broken link".into(),
        _ if own.is_in_wall => "in a wall".into(),
        _ if is_travel => "scripted".into(),
        (Some(_), Some(traffic)) => describe::routes_through(traffic, portal),
        (Some(_), _) if !subject.world.has_fog() => "linked".into(),
        (Some(link), _) if atlas.is_used(portal) => {
            describe::discovery(atlas.entry(link.map).discovery()).to_lowercase()
        }
        _ => "unused".into(),
    };
    let state = describe::lock(&own.lock).unwrap_or(state);
    let way = if own.direction == PortalDirection::BothWays { "" } else { "  ·  one-way" };
    let (command, help) = match link {
        _ if subject.building.is_some() => {
            (WorldCommand::Select(Some(portal.into())), "Select this portal.")
        }
        Some(link) => (WorldCommand::Find(link.map.into()), "Select that map."),
        None => (WorldCommand::NavigateTo(Destination::Portal(portal)), "Navigate to this portal."),
    };
    let name = describe::beyond(atlas, portal);
    let text =
        two_lines(ui, &describe::shortened(name, 30), &format!("{}  ·  {state}{way}", own.name));
    let is_selected = subject.selected().is_some_and(|selection| selection.portal == Some(portal));
    let entry = |ui: &mut Ui| ui.add(Button::selectable(is_selected, text).wrap());
    let action = |ui: &mut Ui| {
        if is_travel {
            IconButton::new(Icon::Trash2, WorldEdit::RemoveTravel(portal)).show(ui, cx);
        }
        if link.is_some() {
            IconButton::new(Icon::Ban, WorldCommand::ToggleClosed(portal))
                .selected(subject.answers.is_closed(&subject.world, portal))
                .help("Shows what would be cut off, and which routes would grow. The world is not changed.")
                .show(ui, cx);
        } else if own.link.is_none() {
            let help = format!(
                "Puts a copy of {} behind this portal. To attach another, open it first.",
                cx.bench.title()
            );
            IconButton::new(Icon::Link, Command::AttachMaze(portal)).help(&help).show(ui, cx);
        }
    };
    let (button, ()) = Sides::new().height(36.0).shrink_left().show(ui, entry, action);
    if button
        .accessible_name(format!(
            "{} {} {name}",
            own.name,
            if own.leads_out() { "to" } else { "from" }
        ))
        .on_hover_text(help)
        .clicked()
    {
        cx.emit(command);
    }
}
