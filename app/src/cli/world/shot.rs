//! The part of `shot` that is about a world.

use std::path::Path;
use std::sync::Arc;

use jamscope_engine::maze::Tick;
use jamscope_formats::View;
use jamscope_world::World;

use super::{By, count_routes, fog, known_map, route_between, scores, tick_of};
use crate::cli::Failure;
use crate::export::{PictureSubject, Viewpoint, orbit_of, world_look_of};
use crate::render::relief::Orbit;
use crate::theme::Theme;
use crate::views::world::{
    Colouring, PlannedRoute, Scope, WorldLook, WorldSubject, ZoomLevel, middle_of,
};

#[derive(Default, PartialEq, clap::Args)]
#[group(id = "world")]
#[command(next_help_heading = "For a world", next_display_order = 50)]
pub struct WorldShotArgs {
    /// The scale [default: as close as shows the route, or else every map]
    #[arg(long)]
    zoom: Option<ZoomLevel>,
    /// Draw the route between two maps, by their ids or names [default: the explorer's own]
    #[arg(long, value_name = "FROM,TO", value_parser = two_names)]
    route: Option<[String; 2]>,
    /// What that route has least of
    #[arg(long, default_value = "portals", requires = "route")]
    by: By,
    /// Select this map and centre on it
    #[arg(long, value_name = "ID")]
    map: Option<String>,
    /// What colour shows [default: biome, or parts in a world that has no biomes]
    #[arg(long)]
    colour: Option<Colouring>,
    /// Colour the maps by their values of this property
    #[arg(long, value_name = "NAME")]
    property: Option<String>,
    /// Draw rooms and walls in place of the maps' tile art
    #[arg(long)]
    no_art: bool,
    /// Look straight down, with north at the top; on a level with height, at one storey
    #[arg(long)]
    pub top_down: bool,
    /// Draw every map, explored or not
    #[arg(long)]
    no_fog: bool,
}

fn two_names(text: &str) -> Result<[String; 2], &'static str> {
    let (from, to) = text.split_once(',').ok_or("expected FROM,TO, as in map_001,map_020")?;
    Ok([from, to].map(|name| name.trim().to_owned()))
}

fn find_property(world: &World, name: Option<&str>) -> Result<usize, Failure> {
    world.property_names().position(|own| Some(own) == name).ok_or_else(|| {
        let known = Vec::from_iter(world.property_names().take(20).map(|name| format!("`{name}`")));
        Failure::NoSuchProperty {
            known: if known.is_empty() { "none".into() } else { known.join(", ") },
        }
    })
}

impl WorldShotArgs {
    pub fn is_only_for_worlds(&self) -> bool {
        *self != Self { top_down: self.top_down, ..Self::default() }
    }

    pub fn subject(
        &self,
        world: World,
        file: &Path,
        tick: Option<Tick>,
        theme: Theme,
        view: Option<&View>,
    ) -> Result<WorldSubject, Failure> {
        let mut look = match view.filter(|_| *self == Self::default()) {
            Some(view) => world_look_of(view, &world),
            None => self.look(&world)?,
        };
        let tick = tick_of(&world, tick)?;
        if let Some(names) = &self.route {
            let route = route_between(world.at(tick, look.fog), names.each_ref(), self.by, file)?;
            let (from, to) = (route.places()[0].map, Some(route.destination()));
            look.planned = Some(PlannedRoute { from, to, by: self.by.into() });
        }
        let mut subject = WorldSubject::new(Arc::new(world), tick, look, theme);
        subject.scores = (look.colouring == Colouring::Jams)
            .then(|| scores(&subject.world, subject.atlas().maps()).into());
        if look.colouring.needs_check() {
            let world = &subject.world;
            subject.answers.check = world.check(world.start()).ok().map(Arc::new);
        }
        if look.colouring == Colouring::Routes {
            subject.answers.traffic = Some(count_routes(&subject.world)?.into());
        }
        if let Some(name) = &self.map {
            subject.look.selected = Some(known_map(subject.atlas(), name, file)?.into());
        }
        Ok(subject)
    }

    fn look(&self, world: &World) -> Result<WorldLook, Failure> {
        let colouring = match (self.colour, &self.property) {
            (None | Some(Colouring::Property), Some(_)) => Colouring::Property,
            (Some(_), Some(_)) => return Err(Failure::TwoColourings),
            (Some(Colouring::Layout), _) if !world.has_layouts() => return Err(Failure::NoLayouts),
            (None | Some(Colouring::Biome), None) => Colouring::usual_for(world),
            (Some(colouring), None) => colouring,
        };
        let property = match colouring {
            Colouring::Property => find_property(world, self.property.as_deref())?,
            _ => 0,
        };
        Ok(WorldLook {
            fog: fog(self.no_fog),
            colouring,
            property,
            hides_art: self.no_art,
            ..WorldLook::default()
        })
    }

    /// A report's `view` holds unless a flag asks for another.
    pub fn picture_subject(&self, subject: WorldSubject, view: Option<&View>) -> PictureSubject {
        if let Some((view, camera)) =
            view.filter(|_| *self == Self::default()).and_then(|view| Some((view, orbit_of(view)?)))
        {
            let scope = view
                .minimap
                .filter(|&map| subject.atlas().shows_map(map))
                .map_or(Scope::World, Scope::One);
            return PictureSubject::World(subject, scope, Viewpoint::Scale(camera));
        }
        let angle = if self.top_down {
            Orbit { yaw: 0.0, tilt: 0.0, ..Orbit::default() }
        } else {
            Orbit::default()
        };
        let selected =
            subject.selected().map(|selection| middle_of(subject.atlas(), selection.map));
        let extent = subject.route_extent().unwrap_or_else(|| subject.known_extent());
        let viewpoint = match self.zoom.or(selected.map(|_| ZoomLevel::Room)) {
            None => Viewpoint::Framing(angle, extent),
            Some(level) => {
                // From close by, the middle of a route may be bare ground, so show where it starts.
                let whole = angle.framing(&extent, 0.0, f32::MAX);
                let start = subject
                    .under_way()
                    .and_then(|guidance| guidance.route.places().get(guidance.reached));
                let start = start.map_or(subject.explorer(), |&place| subject.anchor(place));
                let centre = if level.zoom() <= whole.zoom * 1.5 { whole.centre } else { start };
                Viewpoint::Scale(Orbit {
                    centre: selected.unwrap_or(centre),
                    zoom: level.zoom(),
                    ..angle
                })
            }
        };
        PictureSubject::World(subject, Scope::World, viewpoint)
    }
}
