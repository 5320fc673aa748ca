//! The map table. Only the rows in view are laid out.

use egui::{
    Align, Button, ComboBox, Key, Label, Layout, Rect, RichText, Sense, TextEdit, Ui, vec2,
};
use egui_extras::{Column, TableBuilder, TableRow};
use jamscope_world::{FindingKind, Fog, MapEntry, MapId, SortKey, TableQuery, World};
use lucide_icons::Icon;

use super::{findings, keypad, pins, route_banner};
use crate::command::{Command, ListStep, Pane, WorldCommand};
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, titled_row};
use crate::theme::{icon, strong};
use crate::views::world::{discovery_colour, finding_colour, map_colour};
use crate::workbench::WorldBench;

const ROW_HEIGHT: f32 = 23.0;
const COLUMN_GAP: f32 = 4.0;

/// A column after the name.
#[derive(Clone, Copy, PartialEq)]
enum TableColumn {
    Rooms,
    Jams,
    Explored,
    Portals,
    Reach,
    Faults,
}

impl TableColumn {
    const ALWAYS: [Self; 3] = [Self::Rooms, Self::Explored, Self::Portals];

    fn shown(world: &WorldBench) -> impl Iterator<Item = Self> + Clone {
        let all =
            [Self::Rooms, Self::Jams, Self::Explored, Self::Portals, Self::Reach, Self::Faults];
        all.into_iter().filter(|figure| match figure {
            Self::Jams => world.subject().scores.is_some(),
            Self::Reach | Self::Faults => world.is_checking(),
            Self::Explored => world.subject().world.has_fog(),
            _ => true,
        })
    }

    fn heading(self) -> (&'static str, SortKey, f32) {
        match self {
            Self::Rooms => ("Rooms", SortKey::Rooms, 48.0),
            Self::Jams => ("Jams", SortKey::JamScore, 48.0),
            Self::Explored => ("Explored", SortKey::Completion, 60.0),
            Self::Portals => ("Portals", SortKey::Portals, 70.0),
            Self::Reach => ("Reach", SortKey::Reach, 78.0),
            Self::Faults => ("Faults", SortKey::Faults, 46.0),
        }
    }
}

/// The room taken by the columns that are not always there.
pub fn extra_width(world: &WorldBench) -> f32 {
    let extra = TableColumn::shown(world).filter(|figure| !TableColumn::ALWAYS.contains(figure));
    extra.map(|figure| figure.heading().2 + COLUMN_GAP).sum()
}

#[derive(Default)]
pub struct MapTable {
    /// The selection and the query that the rows were last scrolled for.
    revealed: (Option<MapId>, TableQuery),
    searches: u32,
}

impl MapTable {
    pub fn show(&mut self, ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
        let mut query = world.query().clone();
        title(ui, world, cx);
        if world.pane() == Pane::Keypad {
            keypad::show(ui, world, cx);
        } else {
            route_banner::show(ui, world, cx);
            findings::show(ui, world, cx);
            pins::show(ui, world, cx);
        }
        let field = search_field(ui, &mut query.search, &world.subject().world, cx);
        if std::mem::replace(&mut self.searches, world.searches()) < self.searches {
            field.request_focus();
        }
        controls(ui, &mut query, &world.subject().world);
        if let left @ 1.. = world.maps_to_score() {
            ui.weak(format!("Scoring jams: {} to go…", describe::count(left as u64, "map")));
        }
        let frame = ui.available_rect_before_wrap();
        self.rows(ui, &mut query, world, cx);
        if world.rows().is_empty() {
            ui.weak("No known map fits this search and filter.");
        }
        if world.pane() == Pane::Table {
            let stroke = egui::Stroke::new(1.0, cx.palette.accent.gamma_multiply(0.6));
            ui.painter().rect_stroke(frame.expand(2.0), 4.0, stroke, egui::StrokeKind::Outside);
        }
        if query != *world.query() {
            cx.commands.0.insert(0, WorldCommand::SetQuery(query).into());
        }
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        query: &mut TableQuery,
        world: &WorldBench,
        cx: &mut PanelContext,
    ) {
        ui.spacing_mut().item_spacing = vec2(COLUMN_GAP, 0.0);
        let height = ui.available_height() - ROW_HEIGHT;
        let mut table = TableBuilder::new(ui)
            .sense(Sense::CLICK)
            .cell_layout(Layout::left_to_right(Align::Center))
            .min_scrolled_height(0.0)
            .max_scroll_height(height)
            .auto_shrink([false, true])
            .column(Column::remainder().clip(true));
        let headings = TableColumn::shown(world).map(TableColumn::heading);
        table =
            headings.clone().fold(table, |table, (.., width)| table.column(Column::exact(width)));
        let selected = world.subject().selected().map(|selection| selection.map);
        let (old_selection, old_query) =
            std::mem::replace(&mut self.revealed, (selected, world.query().clone()));
        if old_query != *world.query() {
            table = table.vertical_scroll_offset(0.0);
        } else if let Some(index) =
            (old_selection != selected).then(|| world.selected_row()).flatten()
        {
            table = table.scroll_to_row(index, None);
        }
        let table = table.header(ROW_HEIGHT, |mut row| {
            for (name, key, _) in [("Name", SortKey::Name, 0.0)].into_iter().chain(headings) {
                row.col(|ui| header(ui, name, key, query));
            }
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, world.rows().len(), |mut row| {
                let entry = &world.rows()[row.index()];
                row.set_selected(selected == Some(entry.map));
                cells(&mut row, entry, world);
                if row.response().clicked() {
                    cx.emit(WorldCommand::Focus(Pane::Table));
                    cx.emit(WorldCommand::Find(entry.map.into()));
                    cx.commands
                        .extend(row.response().double_clicked().then_some(Command::EnterMap));
                }
            });
        });
    }
}

fn title(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    let is_fogged = world.subject().look.fog == Fog::On && world.subject().world.has_fog();
    let kind = if is_fogged { "explored map" } else { "map" };
    let is_narrowed = *world.query() != {
        let mut whole = world.query().clone();
        (whole.search, whole.filter) = Default::default();
        whole
    };
    let noun = if is_narrowed { "matching map" } else { kind };
    titled_row(
        ui,
        RichText::new(describe::count(world.rows().len() as u64, noun)).heading(),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            IconButton::new(Icon::Download, Command::ExportTable)
                .help("Writes these rows as CSV.")
                .show(ui, cx);
            IconButton::new(Icon::Flame, WorldCommand::ScoreJams).help("Sends a crowd through every map, to find the time that jams cost an agent in each.").show(ui, cx);
            IconButton::new(Icon::ListChecks, WorldCommand::ToggleCheck)
                .selected(world.is_checking())
                .help("Finds maps that cannot be reached or left, chokepoints, and faulty portals.")
                .show(ui, cx);
            let menu = ui.menu_button("Go to…", |ui| route_banner::destinations(ui, world, cx));
            menu.response.on_hover_text("Navigate to the selection, a pin, or somewhere new.");
        },
    );
}

fn search_field(
    ui: &mut Ui,
    words: &mut String,
    world: &World,
    cx: &mut PanelContext,
) -> egui::Response {
    let second = if world.is_authored() { "ids" } else { "biomes" };
    let field = TextEdit::singleline(words)
        .hint_text(format!("Search names, {second}, kinds and connections"));
    let field = (ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search maps"))
        .on_hover_text("Press Ctrl+F or / to come here, and Enter to go on to the rows.");
    let is_idle = !ui.ctx().egui_wants_keyboard_input() && cx.workbench.prompt().is_none();
    let goes_down = field.has_focus()
        && ui.input_mut(|input| input.consume_key(Default::default(), Key::ArrowDown));
    if goes_down || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        field.surrender_focus();
        cx.emit(WorldCommand::Focus(Pane::Table));
        cx.emit(WorldCommand::End(ListStep::Previous));
    } else if is_idle && ui.input(|input| input.key_pressed(Key::Slash)) {
        field.request_focus();
    }
    field
}

fn controls(ui: &mut Ui, query: &mut TableQuery, world: &World) {
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 42.0) / 2.0;
        choice(ui, "Filter", &mut query.filter, &Vec::from_iter(describe::filters(world)), width);
        choice(ui, "Sort", &mut query.sort, &Vec::from_iter(describe::sort_keys(world)), width);
        let arrow = icon(if query.descending { Icon::ArrowDown } else { Icon::ArrowUp });
        ui.spacing_mut().button_padding = vec2(6.0, 4.0);
        let reverse = ui
            .add(Button::new(arrow).frame_when_inactive(false))
            .accessible_name("Reverse the order");
        query.descending ^= reverse.on_hover_text("Reverse the order.").clicked();
    });
}

fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: &[(T, &str)],
    width: f32,
) {
    let current = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, label)| label);
    let list = ComboBox::from_id_salt(name)
        .width(width)
        .height(260.0)
        .selected_text(current)
        .show_ui(ui, |ui| {
            choices
                .iter()
                .for_each(|&(choice, label)| _ = ui.selectable_value(value, choice, label));
        });
    list.response.accessible_name(name).on_hover_text(format!("{name} the maps."));
}

fn header(ui: &mut Ui, name: &str, key: SortKey, query: &mut TableQuery) {
    let is_sorted = query.sort == key;
    let colour =
        if is_sorted { ui.visuals().hyperlink_color } else { ui.visuals().weak_text_color() };
    let mut button = Button::new(strong(name).size(11.0).color(colour));
    if is_sorted {
        let arrow = if query.descending { Icon::ChevronDown } else { Icon::ChevronUp };
        button = button.right_text(icon(arrow).size(10.0).color(colour));
    }
    ui.spacing_mut().button_padding.x = 0.0;
    let button = ui
        .add(button.frame(false).gap(1.0))
        .accessible_name(format!("Sort by {}", name.to_lowercase()));
    if button.on_hover_text("Click to sort, and again to reverse.").clicked() {
        (query.sort, query.descending) = (key, is_sorted && !query.descending);
    }
}

fn cells(row: &mut TableRow, entry: &MapEntry, world: &WorldBench) {
    let (subject, palette) = (world.subject(), world.subject().palette());
    let map = &subject.world[entry.map];
    row.col(|ui| {
        let (dot, _) = ui.allocate_exact_size(vec2(15.0, ROW_HEIGHT), Sense::hover());
        ui.painter().circle_filled(dot.center(), 4.0, map_colour(subject, entry.map));
        let is_current = subject.atlas().place().map == entry.map;
        let name =
            if is_current { strong(map.name()).color(palette.accent) } else { map.name().into() };
        match entry.found_through.map(|other| subject.world[other].name()) {
            Some(other) => ui
                .add(Label::new(name.weak()).truncate())
                .on_hover_text(format!("It leads to {other}.")),
            None => ui.add(Label::new(name).truncate()),
        };
    });
    TableColumn::shown(world).for_each(|figure| _ = row.col(|ui| cell(ui, figure, entry, world)));
}

fn cell(ui: &mut Ui, figure: TableColumn, entry: &MapEntry, world: &WorldBench) {
    let (subject, palette) = (world.subject(), world.subject().palette());
    let text = match figure {
        TableColumn::Rooms => describe::thousands(entry.rooms).into(),
        TableColumn::Jams => describe::or_dash(entry.jam_score.map(describe::score)).into(),
        TableColumn::Explored => {
            let track =
                Rect::from_min_size(ui.max_rect().left_bottom() - vec2(0.0, 3.0), vec2(42.0, 2.0));
            let share = entry.explored_rooms as f32 / entry.rooms as f32;
            ui.painter().rect_filled(track, 1.0, palette.hovered);
            let colour = discovery_colour(palette, entry.discovery()).gamma_multiply(0.8);
            ui.painter().rect_filled(track.split_left_right_at_fraction(share).0, 1.0, colour);
            format!("{}/{}", entry.explored_rooms, entry.rooms).into()
        }
        TableColumn::Portals => {
            ui.label(entry.portals.to_string());
            let kind = RichText::new(describe::capitalised(describe::kind_name(
                &subject.world[entry.map],
            )));
            if entry.portals == 0 {
                kind.small().color(palette.stalled)
            } else {
                kind.small().weak()
            }
        }
        TableColumn::Reach => {
            let Some(kind) = entry.reach else { return };
            RichText::new(describe::finding_kind(kind)).small().color(finding_colour(palette, kind))
        }
        TableColumn::Faults if entry.faults == 0 => return,
        TableColumn::Faults => RichText::new(describe::thousands(entry.faults))
            .color(finding_colour(palette, FindingKind::BrokenLink)),
    };
    ui.add(Label::new(text).truncate());
}
