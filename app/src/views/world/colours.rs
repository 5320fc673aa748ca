use std::sync::LazyLock;

use egui::Color32;
use jamscope_world::{
    Biome, Check, Discovery, FindingKind, Fog, MapId, PortalId, PortalKind, RoomState,
};

use super::{Colouring, WorldSubject};
use crate::describe;
use crate::render::Glyph;
use crate::theme::{Palette, Theme};
use crate::views::{Key, Legend, Ramp, Swatch};

/// The score at the top of the scale. It is fixed, so that a colour means the same in every world.
const WORST_SCORE: u32 = 10_000;
/// Drawn maps often touch and share a biome, and would else run together.
const SHADES: [f32; 5] = [0.0, 0.24, 0.08, 0.32, 0.16];
static SCORE_RAMPS: LazyLock<[Ramp; 2]> =
    LazyLock::new(|| [Theme::Dark, Theme::Light].map(Ramp::jam_score));

fn score_ramp(theme: Theme) -> &'static Ramp {
    &SCORE_RAMPS[usize::from(theme == Theme::Light)]
}

pub fn biome_colour(palette: &Palette, biome: Biome) -> Color32 {
    palette.world.biomes[biome as usize % palette.world.biomes.len()]
}

pub fn discovery_colour(palette: &Palette, discovery: Discovery) -> Color32 {
    match discovery {
        Discovery::Complete => palette.world.explored,
        Discovery::Partial => palette.world.partial,
        Discovery::JustDiscovered => palette.world.discovered,
        Discovery::Unvisited => palette.world.unknown,
    }
}

/// The faults share one colour.
pub fn finding_colour(palette: &Palette, kind: FindingKind) -> Color32 {
    match kind {
        FindingKind::Unreachable => palette.unreachable,
        FindingKind::Trap | FindingKind::Undecided => palette.stalled,
        FindingKind::Chokepoint => palette.moving,
        _ => palette.spawner,
    }
}

pub fn item_colour(palette: &Palette) -> Color32 {
    palette.search
}

pub(super) fn travel_colour(palette: &Palette) -> Color32 {
    palette.ink
}

pub fn longer_route_colour(palette: &Palette) -> Color32 {
    palette.regions[4]
}

/// That of a map's gravest finding or, while portals are closed, of what that does to it.
fn checked_colour(subject: &WorldSubject, map: MapId) -> Option<Color32> {
    let palette = subject.palette();
    if subject.answers.closed.is_empty() {
        return Some(finding_colour(palette, subject.atlas().findings(map).first()?.kind));
    }
    let view = subject.answers.closure.as_ref()?;
    if view.closure.cut_off.binary_search(&map).is_ok() {
        Some(finding_colour(palette, FindingKind::Unreachable))
    } else if view.closure.trapped.binary_search(&map).is_ok() {
        Some(finding_colour(palette, FindingKind::Trap))
    } else {
        view.farther.contains(&map).then(|| longer_route_colour(palette))
    }
}

/// A link's colour by the routes that use it, and those as a share of the busiest link's.
pub(super) fn traffic_colour(subject: &WorldSubject, portal: PortalId) -> Option<(Color32, f32)> {
    let traffic =
        subject.answers.traffic.as_ref().filter(|_| subject.look.colouring == Colouring::Routes)?;
    let share = (traffic.through(portal) / traffic.busiest().max(1.0)) as f32;
    Some((score_ramp(subject.theme).at(share), share))
}

fn stage_colour(subject: &WorldSubject, stage: u32, check: &Check) -> Color32 {
    score_ramp(subject.theme).at(stage as f32 / check.last_stage().max(1) as f32)
}

/// A map's colour from afar.
pub fn map_colour(subject: &WorldSubject, map: MapId) -> Color32 {
    let shade = if subject.world[map].seed().is_none() {
        SHADES[map.0 as usize % SHADES.len()]
    } else {
        0.0
    };
    match subject.look.colouring {
        Colouring::Biome => biome_colour(subject.palette(), subject.world[map].biome())
            .lerp_to_gamma(Color32::BLACK, shade),
        Colouring::Parts | Colouring::Layout | Colouring::Property => {
            subject.groups.colour(map, subject.palette()).lerp_to_gamma(Color32::BLACK, shade / 2.0)
        }
        Colouring::Exploration => {
            discovery_colour(subject.palette(), subject.atlas().entry(map).discovery())
        }
        Colouring::Jams => {
            subject.atlas().jam_score(map).map_or(subject.palette().world.unknown, |score| {
                score_ramp(subject.theme).at(score as f32 / WORST_SCORE as f32)
            })
        }
        Colouring::Findings => {
            checked_colour(subject, map).unwrap_or(subject.palette().world.discovered)
        }
        Colouring::Routes => subject.palette().world.unknown,
        Colouring::Stages => subject
            .answers
            .check
            .as_ref()
            .and_then(|check| Some(stage_colour(subject, check.stage(map)?, check)))
            .unwrap_or(subject.palette().world.unknown),
    }
}

pub(super) fn room_colour(subject: &WorldSubject, map: MapId, state: RoomState) -> Color32 {
    let colours = &subject.palette().world;
    match (state, subject.look.colouring) {
        (_, colouring) if colouring.needs_check() => map_colour(subject, map),
        (RoomState::Discovered, _) => colours.discovered,
        (RoomState::Unknown, _) => colours.unknown,
        (RoomState::Explored, Colouring::Exploration) => colours.explored,
        (RoomState::Explored, _) => map_colour(subject, map),
    }
}

/// How to read the mega map, by topic.
pub fn legends(subject: &WorldSubject) -> Vec<(&str, Legend)> {
    let (palette, colours) = (subject.palette(), &subject.palette().world);
    let is_lifted = subject.look.fog == Fog::Lifted;
    let blob = |colour, label: &str| Key::new(Swatch::Glyph(Glyph::Disc), colour, label);
    let (title, maps) = match subject.look.colouring {
        Colouring::Parts => ("Connected parts", Legend::Keys(subject.groups.keys("", palette))),
        Colouring::Layout => {
            ("Layouts", Legend::Keys(subject.groups.keys("In no layout", palette)))
        }
        Colouring::Property => (
            subject.property().unwrap_or_default(),
            Legend::Keys(subject.groups.keys("Not set", palette)),
        ),
        Colouring::Stages => {
            let last =
                describe::or_dash(subject.answers.check.as_ref().map(|check| check.last_stage()));
            (
                "Opens at",
                Legend::Scale {
                    ramp: score_ramp(subject.theme).clone(),
                    low: "0".into(),
                    high: last,
                    unit: "rounds of keys".into(),
                },
            )
        }
        Colouring::Biome => {
            let key = |&biome| blob(biome_colour(palette, biome), &describe::biome(biome));
            ("Biomes", Legend::Keys(Biome::ALL.iter().map(key).collect()))
        }
        Colouring::Exploration => {
            let known = [Discovery::Complete, Discovery::Partial, Discovery::JustDiscovered];
            let all = known.into_iter().chain(is_lifted.then_some(Discovery::Unvisited));
            (
                "Maps",
                Legend::Keys(
                    all.map(|state| {
                        blob(discovery_colour(palette, state), describe::discovery(state))
                    })
                    .collect(),
                ),
            )
        }
        Colouring::Jams => {
            let (ramp, high) =
                (score_ramp(subject.theme).clone(), format!("{}+", WORST_SCORE / 1000));
            (
                "Jams",
                Legend::Scale { ramp, low: "0".into(), high, unit: "seconds lost an agent".into() },
            )
        }
        Colouring::Findings => {
            let key = |kind, label| blob(finding_colour(palette, kind), label);
            if subject.answers.closed.is_empty() {
                let keys = vec![
                    key(FindingKind::Unreachable, "Unreachable"),
                    key(FindingKind::Trap, "Trap"),
                    key(FindingKind::BrokenLink, "Has a fault"),
                    key(FindingKind::Chokepoint, "Chokepoint"),
                    blob(colours.discovered, "Nothing found"),
                ];
                ("Maps", Legend::Keys(keys))
            } else {
                let keys = vec![
                    key(FindingKind::Unreachable, "Cut off"),
                    key(FindingKind::Trap, "Trapped"),
                    blob(longer_route_colour(palette), "Longer route"),
                    Key::new(Swatch::Dashes, palette.error, "Closed"),
                ];
                ("If closed", Legend::Keys(keys))
            }
        }
        Colouring::Routes => {
            let busiest =
                subject.answers.traffic.as_ref().map(|traffic| traffic.busiest().round() as u64);
            let (ramp, high) = (
                score_ramp(subject.theme).clone(),
                describe::or_dash(busiest.map(describe::thousands)),
            );
            (
                "Routes",
                Legend::Scale {
                    ramp,
                    low: "0".into(),
                    high,
                    unit: "routes through a portal".into(),
                },
            )
        }
    };
    let explored = (subject.look.colouring == Colouring::Exploration)
        .then_some((colours.explored, "Explored"));
    let rooms =
        [Some((colours.current, "Current")), explored, Some((colours.discovered, "Discovered"))]
            .into_iter()
            .chain([is_lifted.then_some((colours.unknown, "Unknown"))])
            .flatten()
            .map(|(colour, label)| Key::new(Swatch::Cell, colour, label));
    let mut portals = vec![
        Key::new(Swatch::Line, colours.link, "Used"),
        Key::new(Swatch::Dashes, colours.link, "Unused"),
        Key::new(Swatch::Line, colours.route, "Route"),
    ];
    let all_portals = || subject.world.maps().flat_map(|(_, map)| map.portals());
    if all_portals().any(|portal| portal.kind == PortalKind::Scripted) {
        portals.insert(2, Key::new(Swatch::Dashes, travel_colour(palette), "Scripted"));
    }
    if all_portals().any(|portal| !portal.leads_out()) {
        portals.insert(2, Key::new(Swatch::Arrow, palette.ink, "One-way"));
    }
    let mut marks = vec![
        blob(palette.accent, if subject.world.has_journey() { "You" } else { "Start" }),
        Key::new(Swatch::Glyph(Glyph::Ring), colours.route, "Destination"),
        Key::new(Swatch::Glyph(Glyph::Diamond), colours.pin, "Pin"),
    ];
    if subject.world.has_locks() {
        marks.extend([
            Key::new(Swatch::Glyph(Glyph::Diamond), item_colour(palette), "Item"),
            Key::new(Swatch::Glyph(Glyph::Ring), item_colour(palette), "Locked portal"),
        ]);
    }
    if !subject.world.has_fog() {
        portals.retain(|key| key.label != "Unused");
        portals[0].label = "Both ways".into();
    }
    let rooms = (!subject.look.colouring.needs_check() && subject.world.has_fog())
        .then(|| ("Rooms", rooms.collect()));
    let topics = rooms.into_iter().chain([("Portals", portals), ("Marks", marks)]);
    [(title, maps)]
        .into_iter()
        .chain(topics.map(|(title, keys)| (title, Legend::Keys(keys))))
        .collect()
}
