//! Colours for maps that share a connected part, a layout or a property's value.

use std::collections::HashMap;

use egui::Color32;
use jamscope_world::{Atlas, Grouping, MapGroup, MapId};

use crate::describe;
use crate::render::Glyph;
use crate::theme::Palette;
use crate::views::{Key, Swatch};

/// The largest groups get these of the palette's biomes, and the rest share one grey.
const COLOURS: [usize; 6] = [3, 1, 5, 2, 0, 4];

#[derive(Default)]
pub struct MapGroups {
    groups: Vec<MapGroup>,
    group_of: HashMap<MapId, usize>,
    ungrouped: usize,
}

impl MapGroups {
    pub fn of(atlas: Atlas, by: Grouping) -> Self {
        let groups = atlas.groups(by);
        let members = groups
            .iter()
            .enumerate()
            .flat_map(|(index, group)| group.maps.iter().map(move |&map| (map, index)));
        let group_of = HashMap::from_iter(members);
        Self { ungrouped: atlas.maps().count() - group_of.len(), group_of, groups }
    }

    pub fn colour(&self, map: MapId, palette: &Palette) -> Color32 {
        self.group_of.get(&map).map_or(palette.world.unknown, |&index| colour(index, palette))
    }

    /// `nameless` is the word for the maps that are in no group.
    pub fn keys(&self, nameless: &str, palette: &Palette) -> Vec<Key> {
        let key = |colour, name: &str, maps: usize| {
            let label =
                format!("{} ({})", describe::shortened(name, 24), describe::thousands(maps as u64));
            (maps > 0).then(|| Key::new(Swatch::Glyph(Glyph::Disc), colour, label))
        };
        let (named, rest) = self.groups.split_at(self.groups.len().min(COLOURS.len()));
        let others = rest.iter().map(|group| group.maps.len()).sum();
        let named = named
            .iter()
            .enumerate()
            .map(|(index, group)| key(colour(index, palette), &group.name, group.maps.len()));
        let unnamed = [
            key(colour(COLOURS.len(), palette), "Others", others),
            key(palette.world.unknown, nameless, self.ungrouped),
        ];
        named.chain(unnamed).flatten().collect()
    }
}

fn colour(group: usize, palette: &Palette) -> Color32 {
    COLOURS.get(group).map_or(palette.world.link, |&index| palette.world.biomes[index])
}
