//! What could be a scene's walls, and which of those the game goes by.

use std::collections::{BTreeMap, BTreeSet};

use jamscope_engine::maze::WallSource;

use super::layer::TileMapLayer;
use super::object::{Kind, STATIC_BODY};
use super::scene::GodotScene;
use super::tile::is_yes;
use crate::FileError;
use crate::import::WallCandidate;
use crate::import::job::ImportJob;
use crate::import::offer::Guess;
use crate::import::words::Meaning;

/// Custom data with more values than this is no kind of ground.
const MOST_VALUES: usize = 16;
/// Agents use this navigation layer unless they are told otherwise.
const FIRST_LAYER: u32 = 1;

pub fn choose_walls(scene: &GodotScene, job: &mut ImportJob) -> Result<Vec<WallSource>, FileError> {
    let needs_tiles =
        |source: &WallSource| !matches!(source, WallSource::Layer(_) | WallSource::Inverted(_));
    for TileMapLayer { name, unread, .. } in &scene.layers {
        let Some(why) = unread else { continue };
        let is_its_own =
            |source: &WallSource| needs_tiles(source) && source.name().eq_ignore_ascii_case(name);
        if job.choices.walls.is_empty() || job.choices.walls.iter().any(is_its_own) {
            return Err(job.fault(format!("`{name}` needs its tile set, but {why}")));
        }
        job.warn(format!("The size and shapes of the tiles in `{name}` are not known: {why}."));
    }
    let candidates = candidates(scene);
    if candidates.is_empty() {
        let cause = match job.summary.warnings.first() {
_ if scene.is_3d => "it is a 3D scene with no enabled `NavigationRegion3D`; add one and bake it, or connect the running game, whose client sends its mesh".into(),
            Some(warning) => format!("it has no tiles, bodies or navigation of its own. {warning}"),
            None => "it has no tiles, no bodies with shapes and no navigation. If a script builds the level, save the running scene and open that".into(),
        };
        return Err(job.fault(cause));
    }
    let chosen = job.choose_walls(&candidates, guess(scene))?;
    job.took_walls(chosen.clone());
    Ok(chosen)
}

fn candidates(scene: &GodotScene) -> Vec<WallCandidate> {
    let layers = scene
        .layers
        .iter()
        .map(|layer| WallCandidate::part(WallSource::Layer(layer.name.clone()), "tile layer"));
    let shapes = tile_shapes(scene).map(|source| WallCandidate::part(source, "tile shapes"));
    let navigation = navigation(scene).map(|(source, _)| WallCandidate::part(source, "navigation"));
    let mut candidates: Vec<_> = shapes.chain(layers).chain(navigation).collect();

    let mut others = BTreeMap::new();
    for body in scene.bodies() {
        others.insert(
            body.sources[0].clone(),
            WallCandidate::part(body.sources[0].clone(), "bodies"),
        );
        for source in &body.sources[1..] {
            let kind = if let WallSource::Layer(_) = source { "node with bodies" } else { "group" };
            others
                .entry(source.clone())
                .or_insert_with(|| WallCandidate::choice(source.clone(), kind));
        }
    }
    let tiles = || scene.layers.iter().flat_map(|layer| &layer.tiles);
    for class in tiles().filter_map(|tile| tile.class.clone()).filter(|class| !class.is_empty()) {
        let source = WallSource::Class(class);
        others.entry(source.clone()).or_insert(WallCandidate::choice(source, "kind of tile"));
    }
    candidates.iter().for_each(|known| _ = others.remove(&known.source));
    candidates.extend(others.into_values());

    for (name, values) in custom_data(scene) {
        if values.iter().any(|value| is_yes(value)) {
            candidates.push(WallCandidate::part(WallSource::Property(name.into()), "custom data"));
        }
        let singles =
            values.iter().filter(|&&value| values.len() <= MOST_VALUES && value != "true");
        candidates.extend(singles.map(|value| {
            WallCandidate::choice(WallSource::Value(format!("{name}/{value}")), "custom value")
        }));
    }
    candidates
}

fn guess(scene: &GodotScene) -> Guess {
    let mut physics: Vec<_> = tile_shapes(scene).collect();
    let has_solid_tiles = !physics.is_empty();
    if scene.bodies().any(|body| body.kind == Kind::StaticBody) {
        physics.push(WallSource::Class(STATIC_BODY.into()));
    }
    let is_any_usual = navigation(scene).any(|(_, layers)| layers & FIRST_LAYER != 0);
    let usual = navigation(scene).filter(|(_, layers)| !is_any_usual || layers & FIRST_LAYER != 0);
    let navigation: Vec<_> = usual.map(|(source, _)| source).collect();
    let named = |is_wanted: fn(Meaning) -> bool| {
        scene
            .layers
            .iter()
            .map(|layer| layer.name.clone())
            .filter(move |name| is_wanted(Meaning::of(name)))
    };
    let walls: Vec<_> = named(Meaning::is_wall).map(WallSource::Layer).collect();

    match (physics.is_empty(), navigation.is_empty()) {
        (false, false) if !has_solid_tiles => Guess::Weak(
            physics,
            "they are its static bodies, but its navigation may leave out more",
        ),
        (false, true) if !has_solid_tiles && !walls.is_empty() => Guess::Weak(
            physics,
            "they are its static bodies, but a layer with no physics is named for walls",
        ),
        (false, _) => Guess::Sure(physics, "these have physics shapes"),
        (true, false) => Guess::Sure(
            navigation,
            "it has no physics shapes, so the walls are what its navigation leaves out",
        ),
        (true, true) if !walls.is_empty() => {
            Guess::Weak(walls, "it has no physics or navigation, but these are named for walls")
        }
        (true, true) => {
            let data = custom_data(scene).into_keys().filter_map(|name| match Meaning::of(name) {
                Meaning::Floor => Some(WallSource::Value(format!("{name}/false"))),
                meaning => meaning.is_wall().then(|| WallSource::Property(name.into())),
            });
            let unknown =
                named(|meaning| meaning == Meaning::Unknown).next_back().map(WallSource::Layer);
            let floor = named(|meaning| meaning == Meaning::Floor).next().map(WallSource::Inverted);
            Guess::Unclear(
                data.chain(unknown).chain(floor).take(1).collect(),
                "it has no physics shapes on tiles or static bodies and no navigation, so it is unclear what the walls are",
            )
        }
    }
}

fn tile_shapes(scene: &GodotScene) -> impl Iterator<Item = WallSource> {
    let solid = scene.layers.iter().filter(|layer| layer.has_collision());
    solid.map(|layer| WallSource::Shapes(layer.name.clone()))
}

/// Each with the navigation layers that it is on.
fn navigation(scene: &GodotScene) -> impl Iterator<Item = (WallSource, u32)> {
    let layers = scene.layers.iter().map(|layer| (&layer.name, layer.navigation_layers()));
    let regions = scene.regions.iter().map(|region| (&region.name, region.layers));
    let used = layers.chain(regions).filter(|&(_, layers)| layers != 0);
    used.map(|(name, layers)| (WallSource::Navigation(name.clone()), layers))
}

/// The values that the tiles in use have, by the name of the data.
fn custom_data(scene: &GodotScene) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut all = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, value) in
        scene.layers.iter().flat_map(|layer| &layer.tiles).flat_map(|tile| &tile.data)
    {
        all.entry(name.as_str()).or_default().insert(value.as_str());
    }
    all
}
