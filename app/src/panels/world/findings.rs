//! Above the table: what a check has found or, while portals are closed, what that would do.

use std::collections::BTreeSet;

use egui::{CollapsingHeader, Color32, Label, RichText, Ui};
use jamscope_world::{Check, Closure, Finding, FindingKind, Fog, Island, MapId, Traffic};
use lucide_icons::Icon;

use super::list;
use crate::command::WorldCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, hint, titled_row};
use crate::theme::strong;
use crate::views::world::{
    Colouring, Selection, WorldSubject, finding_colour, longer_route_colour,
};
use crate::workbench::WorldBench;

/// More rows of one kind than this are folded under a heading.
const MOST_UNFOLDED: usize = 4;

#[derive(Clone, Copy)]
enum FindingRow<'a> {
    /// A kind, with the number of its findings.
    Heading(FindingKind, usize),
    Island(&'a Island),
    Finding(&'a Finding),
}

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    if world.is_checking() {
        let subject = world.subject();
        let card = if subject.answers.closed.is_empty() { check } else { closure };
        list::card(ui, cx, |ui, cx| card(ui, subject, cx));
    }
}

fn check(ui: &mut Ui, subject: &WorldSubject, cx: &mut PanelContext) {
    let (world, atlas) = (&subject.world, subject.atlas());
    let shows_routes = subject.look.colouring == Colouring::Routes;
    titled_row(ui, strong(format!("Checked from {}", world[world.start().map()].name())), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        IconButton::new(Icon::X, WorldCommand::ToggleCheck).help("Ends the check.").show(ui, cx);
        IconButton::new(Icon::Waypoints, WorldCommand::CountRoutes)
            .selected(shows_routes)
            .help("Of the shortest routes from each map to each other, how many use each portal.")
            .show(ui, cx);
    });
    let Some(check) = atlas.check() else {
        ui.weak("Checking…");
        return;
    };
    let is_all_shown = subject.look.fog == Fog::Lifted || !world.has_fog();
    for verdict in describe::verdicts(check, world.start().map(), world).filter(|_| is_all_shown) {
        hint(ui, verdict);
    }
    let order = Vec::from_iter(check.order(world).filter(|&(_, map)| atlas.shows_map(map)));
    if !order.is_empty() {
        CollapsingHeader::new("Order of the items").show_unindented(ui, |ui| {
            list::rows(ui, "order", order.len(), |ui, index| {
                let (item, map) = order[index];
                entry(
                    ui,
                    (
                        format!("{}.  {item}, in {}", index + 1, world[map].name()),
                        cx.palette.text,
                        map.into(),
                    ),
                    cx,
                );
            })
        });
    }
    let summary = describe::findings(check.findings().iter());
    let header = CollapsingHeader::new(summary).id_salt("findings").default_open(true);
    header.show_unindented(ui, |ui| findings(ui, check, subject, is_all_shown, cx));
    if check.findings().iter().any(|finding| !atlas.shows_map(finding.map)) {
        hint(ui, "The fog hides some of these.");
    }
    if shows_routes && world.maps().len() > Traffic::MOST_MAPS {
        hint(
            ui,
            format!(
                "Routes are counted for at most {}.",
                describe::count(Traffic::MOST_MAPS as u64, "map")
            ),
        );
    } else if shows_routes && subject.answers.traffic.is_none() {
        hint(ui, "Counting routes…");
    }
}

/// By kind, the gravest first. The unreachable maps of one island share a row.
fn findings(
    ui: &mut Ui,
    check: &Check,
    subject: &WorldSubject,
    is_all_shown: bool,
    cx: &mut PanelContext,
) {
    let (world, id) = (&subject.world, ui.scope_id().with("unfolded kinds"));
    let mut unfolded: BTreeSet<FindingKind> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut shown = Vec::from_iter(
        check.findings().iter().filter(|finding| subject.atlas().shows_map(finding.map)),
    );
    shown.sort_by_key(|finding| finding.kind);
    let mut rows = Vec::new();
    for group in shown.chunk_by(|a, b| a.kind == b.kind) {
        let kind = group[0].kind;
        let own = if kind == FindingKind::Unreachable && is_all_shown {
            Vec::from_iter(check.islands().iter().map(FindingRow::Island))
        } else {
            Vec::from_iter(group.iter().copied().map(FindingRow::Finding))
        };
        let is_long = own.len() > MOST_UNFOLDED;
        rows.extend(is_long.then_some(FindingRow::Heading(kind, group.len())));
        rows.extend(own.into_iter().filter(|_| !is_long || unfolded.contains(&kind)));
    }
    let palette = cx.palette;
    list::rows(ui, "findings", rows.len(), |ui, index| match rows[index] {
        FindingRow::Heading(kind, count) => {
            let text =
                format!("{} ({})", describe::finding_kind(kind), describe::thousands(count as u64));
            let arrow =
                if unfolded.contains(&kind) { Icon::ChevronDown } else { Icon::ChevronRight };
            let heading = list::heading(ui, arrow, &text, finding_colour(palette, kind));
            if heading.clicked() && !unfolded.insert(kind) {
                unfolded.remove(&kind);
            }
        }
        FindingRow::Island(Island { maps, hub, .. }) => {
            let text = match maps.len() as u64 {
                1 => format!("Unreachable: {}", world[*hub].name()),
                maps => {
                    format!("Island of {}: {}", describe::count(maps, "map"), world[*hub].name())
                }
            };
            entry(ui, (text, finding_colour(palette, FindingKind::Unreachable), (*hub).into()), cx)
                .on_hover_text(
                    "If a script takes the player there, select the map and choose Declare travel.",
                );
        }
        FindingRow::Finding(finding) => {
            let portals = finding.portals.iter().take(3).map(|&portal| &*world[portal].name);
            let names = Vec::from_iter([world[finding.map].name()].into_iter().chain(portals));
            let text = format!("{}: {}", describe::finding_kind(finding.kind), names.join(", "));
            let selection =
                finding.portals.first().map_or(finding.map.into(), |&portal| portal.into());
            entry(ui, (text, finding_colour(palette, finding.kind), selection), cx)
                .on_hover_text(describe::finding(finding, world));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, unfolded));
}

fn closure(ui: &mut Ui, subject: &WorldSubject, cx: &mut PanelContext) {
    let title = match *subject.answers.closed {
        [portal] => format!("If {} were closed", subject.world[portal].name),
        ref portals => format!("If {} portals were closed", portals.len()),
    };
    titled_row(ui, strong(title), |ui| {
        IconButton::new(Icon::X, WorldCommand::ReopenPortals).show(ui, cx)
    });
    let Some(view) = &subject.answers.closure else {
        ui.weak("Working it out…");
        return;
    };
    let Closure { cut_off, trapped, longer_routes, .. } = &view.closure;
    let [maps, traps, routes] = [cut_off.len(), trapped.len(), longer_routes.len()];
    let summary = format!(
        "{} cut off, {}, {}",
        describe::count(maps as u64, "map"),
        describe::count(traps as u64, "new trap"),
        describe::count(routes as u64, "longer route"),
    );
    ui.add(Label::new(summary).truncate()).on_hover_text(
        "The routes compared are those from the start, those back to it, and those between the portal's two ends.",
    );
    let name = |map: MapId| subject.world[map].name();
    list::rows(ui, "closure", maps + traps + routes, |ui, index| {
        let of_map = |what, map, kind| {
            (format!("{what}: {}", name(map)), finding_colour(cx.palette, kind), map.into())
        };
        let row = if index < maps {
            of_map("Cut off", cut_off[index], FindingKind::Unreachable)
        } else if index < maps + traps {
            of_map("Trapped", trapped[index - maps], FindingKind::Trap)
        } else {
            let route = longer_routes[index - maps - traps];
            let text = format!(
                "{} to {}: {} portals, not {}",
                name(route.from),
                name(route.to),
                route.after,
                route.before
            );
            let far_end =
                if route.to == subject.world.start().map() { route.from } else { route.to };
            (text, longer_route_colour(cx.palette), far_end.into())
        };
        entry(ui, row, cx);
    });
}

fn entry(
    ui: &mut Ui,
    (text, colour, selection): (String, Color32, Selection),
    cx: &mut PanelContext,
) -> egui::Response {
    let response = list::entry(ui, RichText::new(text).color(colour));
    cx.commands.extend(response.clicked().then_some(WorldCommand::Find(selection)));
    response
}
