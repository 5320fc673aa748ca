use std::sync::Arc;

use glam::Vec3;
use jamscope_engine::maze::Tick;
use jamscope_world::{
    Atlas, Destination, Fog, Grouping, Guidance, GuidanceStatus, JamScores, MapId, Metric,
    PortalId, RoomId, RoomPlace, World,
};

use super::groups::MapGroups;
use super::visible::{on_ground, outline_of};
use super::{Answers, ArtShelf};
use crate::theme::{Palette, Theme};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Colouring {
    #[default]
    Biome,
    Exploration,
    Parts,
    Layout,
    Property,
    Jams,
    Findings,
    Stages,
    Routes,
}

impl Colouring {
    pub fn usual_for(world: &World) -> Self {
        if world.is_authored() { Self::Parts } else { Self::Biome }
    }

    /// Whether a world has what it shows.
    pub fn applies_to(self, world: &World) -> bool {
        match self {
            Self::Biome => !world.is_authored(),
            Self::Exploration => world.has_fog(),
            Self::Parts => world.is_authored(),
            Self::Layout => world.has_layouts(),
            Self::Property => world.property_names().len() > 0,
            Self::Stages => world.has_locks(),
            Self::Jams | Self::Findings | Self::Routes => true,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Biome => "Biome",
            Self::Exploration => "Exploration",
            Self::Parts => "Connected part",
            Self::Layout => "Layout file",
            Self::Property => "Property",
            Self::Jams => "Jam score",
            Self::Findings => "Findings",
            Self::Stages => "Stage at which it opens",
            Self::Routes => "Routes through each portal",
        }
    }

    pub fn needs_check(self) -> bool {
        matches!(self, Self::Findings | Self::Routes | Self::Stages)
    }
}

/// A map, and perhaps one of its rooms or portals. The table, the mega map and the minimap share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub map: MapId,
    pub room: Option<RoomId>,
    pub portal: Option<PortalId>,
}

impl Selection {
    pub fn place(self) -> Option<RoomPlace> {
        self.room.map(|room| self.map.room(room))
    }

    pub fn destination(self) -> Destination {
        self.place().map_or(Destination::Map(self.map), Destination::Room)
    }
}

impl From<MapId> for Selection {
    fn from(map: MapId) -> Self {
        Self { map, room: None, portal: None }
    }
}

impl From<RoomPlace> for Selection {
    fn from(place: RoomPlace) -> Self {
        Self { room: Some(place.room), ..place.map.into() }
    }
}

impl From<PortalId> for Selection {
    fn from(portal: PortalId) -> Self {
        Self { portal: Some(portal), ..portal.map.into() }
    }
}

/// What the tools that build a world show.
#[derive(Clone, Copy)]
pub struct Building {
    /// From what is being dragged to the pointer.
    pub line: Option<[Vec3; 2]>,
}

/// A route from a map that the designer has chosen. While there is one, the explorer's is hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedRoute {
    pub from: MapId,
    /// It is chosen second.
    pub to: Option<Destination>,
    pub by: Metric,
}

/// How the designer has chosen to see a world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldLook {
    pub fog: Fog,
    pub colouring: Colouring,
    /// Which of the world's [properties](World::property_names) the colouring by property shows.
    pub property: usize,
    pub hides_art: bool,
    pub selected: Option<Selection>,
    pub planned: Option<PlannedRoute>,
}

impl WorldLook {
    /// Whether a subject must be made anew to go from one look to the other.
    pub fn needs_other_subject_than(&self, other: &Self) -> bool {
        let basis = |look: &Self| (look.fog, look.colouring, look.property, look.planned);
        basis(self) != basis(other)
    }
}

/// All that a picture of a world is made from, but for the camera.
#[derive(Clone)]
pub struct WorldSubject {
    pub world: Arc<World>,
    pub tick: Tick,
    /// How far the explorer is through its next step, from 0 to 1.
    pub glide: f32,
    /// How far the destination's ring has spread, from 0 to 1.
    pub pulse: f32,
    pub guidance: Option<Guidance>,
    /// Those worked out so far, if any have been asked for.
    pub scores: Option<Arc<JamScores>>,
    pub answers: Answers,
    pub building: Option<Building>,
    pub(super) groups: Arc<MapGroups>,
    /// The tile art that has been drawn so far.
    pub art: ArtShelf,
    pub look: WorldLook,
    pub theme: Theme,
}

impl WorldSubject {
    /// A tick beyond the journey stands for its end.
    pub fn new(world: Arc<World>, tick: Tick, look: WorldLook, theme: Theme) -> Self {
        let atlas = world.at(tick, look.fog);
        let plotted =
            |PlannedRoute { from, to, by }| Some(atlas.route_from_map(from, to?, by).ok()?.into());
        let (tick, guidance) =
            (atlas.tick(), look.planned.map_or_else(|| atlas.guidance(), plotted));
        let grouping = match look.colouring {
            Colouring::Parts => Some(Grouping::Part),
            Colouring::Layout => Some(Grouping::Layout),
            Colouring::Property => {
                world.property_names().nth(look.property).map(Grouping::Property)
            }
            _ => None,
        };
        let groups = grouping.map_or_else(Arc::default, |by| MapGroups::of(atlas, by).into());
        let (scores, answers, building, art) = Default::default();
        Self {
            groups,
            art,
            world,
            tick,
            glide: 0.0,
            pulse: 0.4,
            guidance,
            scores,
            answers,
            building,
            look,
            theme,
        }
    }

    pub fn at(&self, tick: Tick) -> Self {
        Self {
            scores: self.scores.clone(),
            answers: self.answers.clone(),
            art: self.art.clone(),
            ..Self::new(Arc::clone(&self.world), tick, self.look, self.theme)
        }
    }

    pub fn with_art(&self, art: ArtShelf) -> Self {
        Self { art, ..self.clone() }
    }

    pub fn atlas(&self) -> Atlas<'_> {
        let atlas = self.world.at(self.tick, self.look.fog);
        let atlas = self.scores.as_ref().map_or(atlas, |scores| atlas.with_scores(scores));
        self.answers.check.as_ref().map_or(atlas, |check| atlas.with_check(check))
    }

    pub fn palette(&self) -> &'static Palette {
        self.theme.palette()
    }

    /// The name of the property that the maps are coloured by.
    pub fn property(&self) -> Option<&str> {
        self.world
            .property_names()
            .nth(self.look.property)
            .filter(|_| self.look.colouring == Colouring::Property)
    }

    /// Art is of a whole map, so it waits until the fog hides none of that.
    pub(super) fn may_show_art_of(&self, map: MapId) -> bool {
        !self.look.hides_art && self.world[map].source().art.is_some() && !self.hides_part_of(map)
    }

    /// As much of the selection as the fog lets be seen at this tick.
    pub fn selected(&self) -> Option<Selection> {
        let atlas = self.atlas();
        let Selection { map, room, portal } =
            self.look.selected.filter(|selection| atlas.shows_map(selection.map))?;
        Some(Selection {
            map,
            room: room.filter(|&room| atlas.shows_room(map.room(room))),
            portal: portal.filter(|&portal| atlas.shows_inside(self.world.place_of(portal))),
        })
    }

    /// The guidance, while its route still lies ahead.
    pub fn under_way(&self) -> Option<&Guidance> {
        self.guidance.as_ref().filter(|guidance| guidance.status != GuidanceStatus::Arrived)
    }

    /// The guidance, while it has directions to give.
    pub fn directing(&self) -> Option<&Guidance> {
        self.under_way().filter(|guidance| {
            guidance.status != GuidanceStatus::Paused && self.look.planned.is_none()
        })
    }

    /// The guidance, unless it has arrived and the explorer has since left that map.
    pub fn announcing(&self) -> Option<&Guidance> {
        let is_there =
            |guidance: &&Guidance| guidance.route.destination().map() == self.atlas().place().map;
        self.under_way()
            .or(self.guidance.as_ref().filter(is_there))
            .filter(|_| self.look.planned.is_none())
    }

    /// Positions that a camera must show to show every known map.
    pub fn known_extent(&self) -> Vec<Vec3> {
        self.atlas().maps().flat_map(|map| outline_of(self.atlas(), map)).collect()
    }

    /// The positions that a view of the explorer and its route must include.
    pub fn route_extent(&self) -> Option<Vec<Vec3>> {
        let explorer = self.look.planned.is_none().then(|| self.atlas().place());
        let places = self.under_way()?.route.places().iter().copied().chain(explorer);
        let mut maps: Vec<_> = places.map(|place| place.map).collect();
        maps.dedup();
        Some(maps.into_iter().flat_map(|map| outline_of(self.atlas(), map)).collect())
    }

    pub fn hides_part_of(&self, map: MapId) -> bool {
        self.world[map].rooms_with_ids().any(|(room, _)| !self.atlas().shows_inside(map.room(room)))
    }

    pub fn anchor(&self, place: RoomPlace) -> Vec3 {
        on_ground(&self.world, place.map, self.world[place].anchor)
    }

    /// The point that a camera follows: on the straight line from this tick's room to the next's.
    pub fn explorer(&self) -> Vec3 {
        let at = |tick| self.anchor(self.world.journey().place(tick));
        at(self.tick).lerp(at(self.tick + 1), self.glide)
    }
}
