//! What could be a map's walls, and which of those it most likely means.

use std::collections::{BTreeMap, BTreeSet};

use jamscope_engine::maze::{Role, WallSource};

use super::canvas::Canvas;
use super::flat_layers::FlatLayer;
use super::model::LayerKind;
use super::tile;
use crate::FileError;
use crate::import::WallCandidate;
use crate::import::job::ImportJob;
use crate::import::offer::Guess;
use crate::import::words::Meaning;

/// A property that is named so may well be the walls, which leaves a lone layer in doubt.
const TELLING_PROPERTIES: [&str; 5] = ["colli", "solid", "wall", "block", "passable"];
/// A layer that fills this share of its map holds the floor as well.
const FULL: f64 = 0.95;
/// Such a layer offers its tiles one by one, if there are no more than this.
const MOST_VALUES: usize = 32;

/// What a layer holds.
#[derive(Default)]
struct LayerContents {
    has_shapes: bool,
    is_full: bool,
    ids: BTreeSet<u32>,
}

struct LayerSurvey<'a> {
    layers: Vec<(&'a FlatLayer, LayerContents)>,
    /// Those that could make walls at all.
    possible: Vec<&'a FlatLayer>,
    properties: BTreeSet<&'a str>,
}

pub fn choose_walls(canvas: &Canvas, job: &mut ImportJob) -> Result<Vec<WallSource>, FileError> {
    let survey = LayerSurvey::of(canvas, job)?;
    let chosen = job.choose_walls(&survey.candidates(canvas), survey.guess())?;
    job.took_walls(chosen.clone());
    Ok(chosen)
}

impl<'a> LayerSurvey<'a> {
    fn of(canvas: &'a Canvas, job: &ImportJob) -> Result<Self, FileError> {
        let could_be_walls = |flat: &&FlatLayer| {
            flat.layer.kind == LayerKind::Tiles
                || flat.objects.iter().any(|(thing, _)| {
                    thing.shape.has_area() && thing.role(job.choices).0 == Role::Ignored
                })
        };
        let possible: Vec<_> = canvas.layers.iter().filter(could_be_walls).collect();
        let are_there_shapes = canvas.library.entries().any(|entry| entry.objectgroup.is_some());
        let is_telling =
            |flat: &FlatLayer| are_there_shapes || flat.is_collision || possible.len() == 1;
        canvas.check_work(canvas.layers.iter().filter(|flat| is_telling(flat)), job)?;
        let contents = |flat| {
            if is_telling(flat) {
                LayerContents::of(flat, canvas)
            } else {
                LayerContents::default()
            }
        };
        let layers = canvas.layers.iter().map(|flat| (flat, contents(flat))).collect();

        let objects = canvas.layers.iter().flat_map(|flat| &flat.objects);
        let of_objects =
            objects.flat_map(|(_, source)| source.properties().flat_map(|own| own.flags()));
        let of_tiles = canvas.library.entries().flat_map(|entry| entry.properties.flags());
        // Objects have properties for all sorts of things, so only theirs that speak of walls are offered.
        let mut telling = BTreeMap::new();
        let of_objects = of_objects
            .filter(|&(name, _)| *telling.entry(name).or_insert_with(|| is_telling_property(name)));
        let properties =
            of_tiles.chain(of_objects).filter(|flag| flag.1).map(|flag| flag.0).collect();
        Ok(Self { layers, possible, properties })
    }

    fn candidates(&self, canvas: &Canvas) -> Vec<WallCandidate> {
        let layers = self.layers.iter().map(|(flat, _)| match flat.layer.kind {
            LayerKind::Tiles => WallCandidate::part(flat.source(), "tile layer"),
            _ => WallCandidate::choice(flat.source(), "object layer"),
        });
        let shapes = self.shapes().map(|source| WallCandidate::part(source, "tile shapes"));
        let properties = self
            .properties
            .iter()
            .map(|&name| WallCandidate::part(WallSource::Property(name.into()), "tile property"));
        let objects = canvas.layers.iter().flat_map(|flat| &flat.objects);
        let classes = canvas.library.entries().map(|entry| entry.kind.as_str());
        let classes: BTreeSet<_> =
            classes.chain(objects.map(|(_, source)| source.tile_class())).collect();
        let classes = classes.into_iter().filter(|class| !class.is_empty());
        let classes = classes
            .map(|class| WallCandidate::choice(WallSource::Class(class.into()), "tile class"));
        let is_chosen_by_tile = |(flat, contents): &&(&FlatLayer, LayerContents)| {
            let is_alone = flat.is_collision || self.possible.len() == 1;
            is_alone && contents.is_full && (2..=MOST_VALUES).contains(&contents.ids.len())
        };
        let values = self.layers.iter().filter(is_chosen_by_tile).flat_map(|(flat, contents)| {
            contents.ids.iter().map(|&id| WallCandidate::choice(flat.value_source(id), "tile id"))
        });
        layers.chain(shapes).chain(properties).chain(classes).chain(values).collect()
    }

    fn shapes(&self) -> impl Iterator<Item = WallSource> {
        let layers = self.layers.iter().filter(|(_, contents)| contents.has_shapes);
        layers.map(|(flat, _)| WallSource::Shapes(flat.name.clone()))
    }

    fn guess(&self) -> Guess {
        let layers_that = |test: fn(&FlatLayer, &LayerContents) -> bool| -> Vec<_> {
            let layers = self.layers.iter().filter(|(flat, contents)| test(flat, contents));
            layers.map(|(flat, _)| flat.source()).collect()
        };
        let collision = layers_that(|flat, _| flat.is_collision);
        let named = layers_that(|flat, contents| flat.meaning().is_wall() && !contents.has_shapes);
        let shapes: Vec<_> = self.shapes().collect();
        let telling = self.properties.iter().filter(|name| is_telling_property(name));
        let (solid, other): (Vec<&str>, Vec<_>) =
            telling.partition(|name| Meaning::of(name).is_wall());
        let is_rivalled = !(solid.is_empty() && other.is_empty());
        let solid: Vec<_> =
            solid.into_iter().map(|name| WallSource::Property(name.into())).collect();

        if !collision.is_empty() {
            return match layers_that(|flat, contents| contents.has_shapes && !flat.is_collision)[..]
            {
                [] => Guess::Sure(collision, "the layer is named for collision"),
                _ => Guess::Weak(
                    collision,
                    "the layer is named for collision, though tiles of other layers have collision shapes",
                ),
            };
        } else if !shapes.is_empty() && named.is_empty() && solid.is_empty() {
            return Guess::Sure(shapes, "those tiles have collision shapes");
        } else if !shapes.is_empty() {
            return Guess::Weak(
                [shapes, named, solid].concat(),
                "tiles have collision shapes, and the rest is named for walls",
            );
        }
        match self.possible[..] {
            [] => Guess::Weak(Vec::new(), "no layer has tiles or shapes"),
            [flat] if !is_rivalled => {
                let is_full = !layers_that(|_, contents| contents.is_full).is_empty();
                match flat.meaning() {
                    Meaning::Floor => Guess::Unclear(
                        vec![WallSource::Inverted(flat.name.clone())],
                        "its only layer is named as a floor, so it is unclear what the walls are",
                    ),
                    _ if is_full => Guess::Unclear(
                        Vec::new(),
                        "its only layer fills the map, so it is unclear what the walls are",
                    ),
                    Meaning::Unknown => {
                        Guess::Weak(vec![flat.source()], "no other layer has tiles or shapes")
                    }
                    _ => Guess::Sure(vec![flat.source()], "the only layer is named for walls"),
                }
            }
            _ => Guess::Unclear(
                if solid.is_empty() { named } else { solid },
                "no layer is named `collision`, so it is unclear what the walls are",
            ),
        }
    }
}

impl LayerContents {
    /// Damage is left for the painting to name, if the layer is chosen.
    fn of(flat: &FlatLayer, canvas: &Canvas) -> Self {
        let (mut ids, mut latest, mut count) = (BTreeSet::new(), 0, 0);
        _ = canvas.visit(flat, |_, id| {
            count += 1;

            if std::mem::replace(&mut latest, id) != id && ids.len() < 1 << 16 {
                ids.insert(tile::without_flags(id));
            }
        });
        let of_objects = flat.objects.iter().filter_map(|(_, source)| source.tile.clone());
        let mut tiles = ids.iter().filter_map(|&id| canvas.library.tile(id)).chain(of_objects);
        let has_shapes = tiles.any(|tile| tile.shapes().next().is_some());
        Self { has_shapes, is_full: f64::from(count) >= FULL * canvas.size.area() as f64, ids }
    }
}

fn is_telling_property(name: &str) -> bool {
    Meaning::of(name).is_wall()
        || TELLING_PROPERTIES.iter().any(|word| name.to_lowercase().contains(word))
}
