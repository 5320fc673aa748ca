//! A project's IntGrid values, and which of them are walls.

use std::collections::{BTreeMap, BTreeSet};

use jamscope_engine::maze::WallSource;

use super::model::{LdtkLayer, LdtkProject};
use crate::FileError;
use crate::import::WallCandidate;
use crate::import::job::ImportJob;
use crate::import::offer::Guess;
use crate::import::words::Meaning;

/// For each layer, the numbers that are walls.
pub type Walls = BTreeMap<String, BTreeSet<u32>>;

struct LdtkValue<'a> {
    layer: &'a str,
    number: u32,
    name: Option<&'a str>,
    group: Option<&'a str>,
}

impl LdtkValue<'_> {
    fn source(&self) -> WallSource {
        let name = self.name.map_or(self.number.to_string(), Into::into);
        WallSource::Value(format!("{}/{name}", self.layer))
    }

    fn group_source(&self) -> Option<WallSource> {
        Some(WallSource::Value(format!("{}/{}", self.layer, self.group?)))
    }

    /// Its group is the designer's own sorting, so that counts before its name.
    fn meaning(&self) -> Meaning {
        let mut meanings = [self.group, self.name].into_iter().flatten().map(Meaning::of);
        meanings.find(|&meaning| meaning != Meaning::Unknown).unwrap_or(Meaning::Unknown)
    }
}

/// Of one layer's values, those named as walls, or else those that are not named as floor.
fn walls_among<'a, 'b>(values: &'a [LdtkValue<'b>]) -> Vec<&'a LdtkValue<'b>> {
    let has_named = values.iter().any(|value| value.meaning().is_wall());
    let is_wall =
        |meaning: Meaning| if has_named { meaning.is_wall() } else { meaning != Meaning::Floor };
    values.iter().filter(|value| is_wall(value.meaning())).collect()
}

/// The values that are walls, and the layers whose values are the only floor.
pub fn choose<'a>(
    project: &'a LdtkProject,
    grids: impl Iterator<Item = &'a LdtkLayer>,
    job: &mut ImportJob,
) -> Result<(Walls, BTreeSet<String>), FileError> {
    let values = defined_or_used(project, grids);
    let layers: Vec<_> = values.chunk_by(|a, b| a.layer == b.layer).collect();
    let whole = layers
        .iter()
        .map(|own| WallCandidate::choice(WallSource::Layer(own[0].layer.into()), "IntGrid layer"));
    let single = values.iter().map(|value| WallCandidate::part(value.source(), "IntGrid value"));
    let groups: BTreeSet<_> = values.iter().filter_map(LdtkValue::group_source).collect();
    let groups = groups.into_iter().map(|group| WallCandidate::choice(group, "value group"));
    let chosen =
        job.choose_walls(&whole.chain(groups).chain(single).collect::<Vec<_>>(), guess(&layers))?;

    let (mut walls, mut floors) = (Walls::new(), BTreeSet::new());
    for source in &chosen {
        let own = layers.iter().find(|own| own[0].layer == source.name());
        let meant = match (source, own) {
            (WallSource::Inverted(layer), _) => {
                floors.insert(layer.clone());
                job.took_walls([source.clone()]);
                continue;
            }
            (WallSource::Layer(_), Some(own)) => Some(walls_among(own))
                .filter(|meant| !meant.is_empty())
                .unwrap_or(own.iter().collect()),
            _ => values
                .iter()
                .filter(|value| {
                    value.source() == *source || value.group_source().as_ref() == Some(source)
                })
                .collect(),
        };
        job.took_walls(meant.iter().map(|value| value.source()));
        meant.iter().for_each(|value| {
            _ = walls.entry(value.layer.to_owned()).or_default().insert(value.number)
        });
    }
    Ok((walls, floors))
}

fn guess(layers: &[&[LdtkValue]]) -> Guess {
    let walls_of = |test: &dyn Fn(&[LdtkValue]) -> bool| -> Vec<Vec<_>> {
        let walls = layers.iter().filter(|own| test(own)).map(|own| walls_among(own));
        walls
            .filter(|walls| !walls.is_empty())
            .map(|walls| walls.iter().map(|value| value.source()).collect())
            .collect()
    };
    let named = walls_of(&|own| {
        Meaning::of(own[0].layer).is_wall() || own.iter().any(|value| value.meaning().is_wall())
    });
    match (&walls_of(&|own| Meaning::of(own[0].layer) != Meaning::Floor)[..], layers) {
        _ if !named.is_empty() => {
            Guess::Sure(named.concat(), "they, their group or their layer are named for walls")
        }
        (_, []) => Guess::Weak(Vec::new(), "there is no IntGrid value"),
        ([only], _) => {
            Guess::Weak(only.clone(), "nothing is named for walls, and they are not named as floor")
        }
        ([], [first, ..]) => Guess::Unclear(
            vec![WallSource::Inverted(first[0].layer.into())],
            "all its values are named as floor, so it is unclear what the walls are",
        ),
        _ => Guess::Unclear(
            Vec::new(),
            "no IntGrid layer or value is named `walls`, so it is unclear what the walls are",
        ),
    }
}

/// In order of their layers' names.
fn defined_or_used<'a>(
    project: &'a LdtkProject,
    grids: impl Iterator<Item = &'a LdtkLayer>,
) -> Vec<LdtkValue<'a>> {
    let mut values = BTreeMap::new();
    for definition in &project.defs.layers {
        let groups = definition.int_grid_values_groups.iter();
        let groups: BTreeMap<_, _> =
            groups.filter_map(|group| Some((group.uid, group.identifier.as_deref()?))).collect();
        for (position, defined) in (1..).zip(&definition.int_grid_values) {
            let (layer, number) =
                (definition.identifier.as_str(), defined.value.unwrap_or(position));
            let group = defined.group_uid.and_then(|uid| groups.get(&uid).copied());
            values.insert(
                (layer, number),
                LdtkValue { layer, number, name: defined.identifier.as_deref(), group },
            );
        }
    }
    for grid in grids {
        for run in grid.int_grid_csv.chunk_by(|a, b| a == b) {
            let (layer, number) = (grid.name.as_str(), run[0]);
            values.entry((layer, number)).or_insert(LdtkValue {
                layer,
                number,
                name: None,
                group: None,
            });
        }
    }
    values.into_values().filter(|value| value.number != 0).collect()
}
