use egui::Color32;
use jamscope_engine::world::{Biome, Discovery, Fog, MapId, RoomState};

use super::{Colouring, WorldSubject};
use crate::{
    describe,
    render::Glyph,
    theme::Palette,
    views::{Key, Legend, Swatch},
};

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

/// A map's colour from afar.
pub fn map_colour(subject: &WorldSubject, map: MapId) -> Color32 {
    match subject.look.colouring {
        Colouring::Biome => biome_colour(subject.palette(), subject.world[map].biome()),
        Colouring::Exploration => {
            discovery_colour(subject.palette(), subject.atlas().entry(map).discovery())
        }
    }
}

pub(super) fn room_colour(subject: &WorldSubject, map: MapId, state: RoomState) -> Color32 {
    let colours = &subject.palette().world;
    match (state, subject.look.colouring) {
        (RoomState::Discovered, _) => colours.discovered,
        (RoomState::Unknown, _) => colours.unknown,
        (RoomState::Explored, Colouring::Exploration) => colours.explored,
        (RoomState::Explored, Colouring::Biome) => map_colour(subject, map),
    }
}

/// How to read the mega map, by topic.
pub fn legends(subject: &WorldSubject) -> Vec<(&'static str, Legend)> {
    let (palette, colours) = (subject.palette(), &subject.palette().world);
    let is_lifted = subject.look.fog == Fog::Lifted;
    let blob = |colour, label: &str| Key::new(Swatch::Glyph(Glyph::Disc), colour, label);
    let (title, maps) = match subject.look.colouring {
        Colouring::Biome => {
            let key = |&biome| blob(biome_colour(palette, biome), &describe::biome(biome));
            ("Biomes", Biome::ALL.iter().map(key).collect())
        }
        Colouring::Exploration => {
            let known = [Discovery::Complete, Discovery::Partial, Discovery::JustDiscovered];
            let all = known.into_iter().chain(is_lifted.then_some(Discovery::Unvisited));
            (
                "Maps",
                all.map(|it| blob(discovery_colour(palette, it), describe::discovery(it)))
                    .collect(),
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
    let portals = vec![
        Key::new(Swatch::Line, colours.link, "Used"),
        Key::new(Swatch::Dashes, colours.link, "Unused"),
        Key::new(Swatch::Line, colours.route, "Route"),
    ];
    let marks = vec![
        blob(palette.accent, "You"),
        Key::new(Swatch::Glyph(Glyph::Ring), colours.route, "Destination"),
        Key::new(Swatch::Glyph(Glyph::Diamond), colours.pin, "Pin"),
    ];
    let topics =
        [(title, maps), ("Rooms", rooms.collect()), ("Portals", portals), ("Marks", marks)];
    topics.map(|(title, keys)| (title, Legend::Keys(keys))).into()
}
