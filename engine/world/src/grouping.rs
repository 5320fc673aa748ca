//! Maps that have something in common, for a picture to give one colour.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Atlas, MapId};

/// What the maps of a group share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping<'a> {
    /// Portals join them, whichever way those lead.
    Part,
    /// One layout file places them.
    Layout,
    /// They have one value for this property.
    Property(&'a str),
}

/// Some maps, and what they share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapGroup {
    /// The value, the layout's name, or the name of a part's map with the most portals.
    pub name: String,
    pub maps: Vec<MapId>,
}

impl Atlas<'_> {
    /// The known maps in groups, the largest first. One with no layout, or without the property, is in none.
    pub fn groups(self, by: Grouping) -> Vec<MapGroup> {
        let source = |map: MapId| self.world[map].source();
        let named = |(name, maps): (&String, _)| MapGroup { name: name.clone(), maps };
        let mut groups: Vec<_> = match by {
            Grouping::Layout => {
                self.gathered(|map| source(map).layout.as_ref()).map(named).collect()
            }
            Grouping::Property(name) => {
                self.gathered(|map| source(map).properties.get(name)).map(named).collect()
            }
            Grouping::Part => {
                let parts = self.world.connected_parts(|map| self.shows_map(map));
                let group = |(_, maps): (_, Vec<_>)| MapGroup {
                    name: self.world.hub_of(&maps).map_or("", |hub| self.world[hub].name()).into(),
                    maps,
                };
                self.gathered(|map| parts[map.index()]).map(group).collect()
            }
        };
        groups.sort_by_key(|group| Reverse(group.maps.len()));
        groups
    }

    fn gathered<K: Ord>(
        self,
        key: impl Fn(MapId) -> Option<K>,
    ) -> impl Iterator<Item = (K, Vec<MapId>)> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (key, map) in self.maps().filter_map(|map| Some((key(map)?, map))) {
            groups.entry(key).or_default().push(map);
        }
        groups.into_iter()
    }
}
