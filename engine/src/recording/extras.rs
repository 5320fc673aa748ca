//! What a game sends beside its agents' rows: its level, their paths and notes, and drawings.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use glam::DVec2;

use super::sent_mesh::{MeshPart, SentMesh};
use super::{Series, track};
use crate::level::mesh::{Handedness, MeshLink};

/// A switch for each category must fit in a panel, and its state in one number.
const MOST_CATEGORIES: usize = 64;
const MOST_PATCHES: usize = 200_000;
const MOST_BAKES: usize = 10_000;

/// Something that a game draws at one tick. Lengths are in its own units, or in cells once it is
/// [placed](super::Recorded::drawings).
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A line through these points.
    Line(Arc<[[f64; 2]]>),
    /// A circle, by its centre and radius.
    Circle([f64; 2], f64),
    /// Text at a point.
    Label([f64; 2], Arc<str>),
}

/// A figure in its category.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// An index into [`DetailSummary::categories`](super::DetailSummary::categories).
    pub category: usize,
    /// What is drawn.
    pub figure: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    Floor,
    Exit,
}

/// A piece of a game's level, which covers what was there.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub surface: Surface,
    /// A point, two opposite corners of a box, or a polygon.
    pub points: Arc<[[f64; 2]]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Extra {
    Name(Arc<str>),
    /// The side of a cell, in the game's units.
    Cell(f64),
    YUp,
    /// Its agents neither collide with each other nor avoid each other.
    Overlap,
    /// Not all of its agents may use the same parts of the level.
    Layers,
    Engine(GameEngine),
    /// What the game calls the agent of an id.
    AgentName(Arc<str>, Arc<str>),
    /// The states in which agents stand on purpose.
    Rest(Arc<[Arc<str>]>),
    Patch(Patch),
    Mesh(MeshPart),
    Path(Arc<str>, Arc<[[f64; 2]]>),
    Note(Arc<str>, Arc<str>),
    Drawing(Arc<str>, Figure),
}

/// The engine that a game runs on. Advice names its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEngine {
    Godot,
    Unity,
    Unreal,
    Detour,
}

impl GameEngine {
    pub const ALL: [Self; 4] = [Self::Godot, Self::Unity, Self::Unreal, Self::Detour];

    pub const fn name(self) -> &'static str {
        ["Godot", "Unity", "Unreal", "Detour"][self as usize]
    }

    const fn handedness(self) -> Handedness {
        match self {
            Self::Unity | Self::Unreal => Handedness::Left,
            Self::Godot | Self::Detour => Handedness::Right,
        }
    }
}

/// For each agent's name, values that each hold from a time on.
type ByName<T> = Arc<BTreeMap<Arc<str>, Series<(f64, T)>>>;

/// All the extras of a recording, each with its time. They are added in order of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub name: Option<Arc<str>>,
    pub cell: Option<f64>,
    pub is_y_up: bool,
    pub allows_overlap: bool,
    pub has_layers: bool,
    pub engine: Option<GameEngine>,
    pub(crate) agent_names: Arc<BTreeMap<Arc<str>, Arc<str>>>,
    pub resting: Option<Arc<[Arc<str>]>>,
    pub patches: Series<(f64, Patch)>,
    pub(crate) meshes: Arc<Vec<SentMesh>>,
    /// Of the box round the patches.
    pub corners: Option<[DVec2; 2]>,
    pub paths: ByName<Arc<[[f64; 2]]>>,
    pub notes: ByName<Arc<str>>,
    pub categories: Vec<Arc<str>>,
    pub drawings: Series<(f64, Drawing)>,
}

impl Patch {
    /// Its corners in order.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        match *self.points {
            [[x0, y0], [x1, y1]] => vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]],
            _ => self.points.to_vec(),
        }
    }
}

impl Extra {
    /// Whether it is about the level, and so holds for longer than one take.
    pub fn is_level(&self) -> bool {
        matches!(
            self,
            Self::Name(_)
                | Self::Cell(_)
                | Self::YUp
                | Self::Overlap
                | Self::Layers
                | Self::Engine(_)
                | Self::Rest(_)
        ) || self.is_ground()
    }

    /// Whether it says where one can walk, from its time on.
    pub fn is_ground(&self) -> bool {
        matches!(self, Self::Patch(_) | Self::Mesh(_))
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>()
            + match self {
                Self::Patch(Patch { points, .. })
                | Self::Path(_, points)
                | Self::Drawing(_, Figure::Line(points)) => size_of_val(&**points),
                Self::Mesh(MeshPart::Face(corners)) => size_of_val(&**corners),
                Self::Note(_, text) | Self::Drawing(_, Figure::Label(_, text)) => text.len(),
                _ => 0,
            }
    }
}

impl Extras {
    pub fn add(&mut self, time: f64, extra: Extra) -> Result<(), String> {
        match extra {
            Extra::Name(name) => self.name = Some(name),
            Extra::Cell(side) => self.cell = Some(side),
            Extra::YUp => self.is_y_up = true,
            Extra::Overlap => self.allows_overlap = true,
            Extra::Layers => self.has_layers = true,
            Extra::Engine(engine) => self.engine = Some(engine),
            Extra::AgentName(id, name) => _ = Arc::make_mut(&mut self.agent_names).insert(id, name),
            Extra::Rest(states) => self.resting = Some(states),
            Extra::Patch(_) if self.patches.len() == MOST_PATCHES => {
                return Err(format!("a take has room for {MOST_PATCHES} walls, floors and exits"));
            }
            Extra::Patch(patch) => {
                let points = patch.points.iter().map(|&point| point.into());
                self.corners = track::corners(points.chain(self.corners.into_iter().flatten()));
                self.patches.push((time, patch));
            }
            Extra::Mesh(part) => self.add_to_mesh(time, part)?,
            Extra::Path(agent, points) => change(&mut self.paths, agent, time, points),
            Extra::Note(agent, text) => change(&mut self.notes, agent, time, text),
            Extra::Drawing(name, figure) => {
                let known = self.categories.iter().position(|other| *other == name);
                let category = known.unwrap_or(self.categories.len());
                if category == MOST_CATEGORIES {
                    return Err(format!("drawings can have {MOST_CATEGORIES} categories"));
                }
                self.categories.extend(known.is_none().then_some(name));
                self.drawings.push((time, Drawing { category, figure }));
            }
        }
        Ok(())
    }

    fn add_to_mesh(&mut self, time: f64, part: MeshPart) -> Result<(), String> {
        let meshes = Arc::make_mut(&mut self.meshes);
        if let MeshPart::Start(_) = part {
            meshes.pop_if(|last| last.time == time);
            if meshes.len() == MOST_BAKES {
                return Err(format!("a take has room for {MOST_BAKES} navigation meshes"));
            }
            meshes.push(SentMesh::new(
                time,
                self.engine.map(GameEngine::handedness).unwrap_or_default(),
            ));
        }
        let mesh = meshes.last_mut().filter(|last| last.time == time);
        mesh.ok_or("a face, a region or a link must follow `#@navmesh` in the same tick")?
            .add(part);
        Ok(())
    }

    /// The links of all its bakes, each once. One that is there for only a while counts as always open.
    pub(crate) fn links(&self) -> Vec<MeshLink> {
        let mut seen = HashSet::new();
        let bits = |link: &MeshLink| link.ends.map(|end| end.to_array().map(f64::to_bits));
        self.meshes
            .iter()
            .flat_map(SentMesh::links)
            .filter(|link| seen.insert(bits(link)))
            .collect()
    }

    pub fn has_mesh(&self) -> bool {
        self.widest_mesh().is_some()
    }

    /// The bake that covers the most ground, or the first of those that cover about as much.
    pub(crate) fn widest_mesh(&self) -> Option<&SentMesh> {
        let widest = self.meshes.iter().filter_map(SentMesh::reach).reduce(f64::max)?;
        self.meshes.iter().find(|mesh| mesh.reach() >= Some(0.99 * widest))
    }

    /// What would make the same again, if added in this order.
    pub fn all(&self) -> Vec<(f64, Extra)> {
        let (name, cell) = (self.name.clone().map(Extra::Name), self.cell.map(Extra::Cell));
        let timeless = [
            name,
            cell,
            self.engine.map(Extra::Engine),
            self.is_y_up.then_some(Extra::YUp),
            self.allows_overlap.then_some(Extra::Overlap),
            self.has_layers.then_some(Extra::Layers),
            self.resting.clone().map(Extra::Rest),
        ];
        let mut all: Vec<_> = timeless.into_iter().flatten().map(|extra| (0.0, extra)).collect();
        all.extend(
            self.agent_names
                .iter()
                .map(|(id, name)| (0.0, Extra::AgentName(id.clone(), name.clone()))),
        );
        let patches = self.patches.read();
        all.extend(patches.iter().map(|(time, patch)| (*time, Extra::Patch(patch.clone()))));
        for mesh in self.meshes.iter() {
            all.extend(mesh.parts.read().iter().map(|part| (mesh.time, Extra::Mesh(part.clone()))));
        }
        list(&self.paths, Extra::Path, &mut all);
        list(&self.notes, Extra::Note, &mut all);
        all.extend(self.drawings.read().iter().map(|(time, Drawing { category, figure })| {
            (*time, Extra::Drawing(Arc::clone(&self.categories[*category]), figure.clone()))
        }));
        all
    }
}

fn change<T: Clone + PartialEq>(all: &mut ByName<T>, agent: Arc<str>, time: f64, value: T) {
    if all.get(&agent).and_then(Series::last).is_none_or(|last| last.1 != value) {
        Arc::make_mut(all).entry(agent).or_default().push((time, value));
    }
}

fn list<T: Clone>(all: &ByName<T>, extra: fn(Arc<str>, T) -> Extra, into: &mut Vec<(f64, Extra)>) {
    for (agent, changes) in all.iter() {
        let named = |(time, value): &(f64, T)| (*time, extra(Arc::clone(agent), value.clone()));
        into.extend(changes.read().iter().map(named));
    }
}

/// The value that an agent was last given from one time to another.
pub(super) fn latest<T: Clone>(all: &ByName<T>, agent: &str, [from, to]: [f64; 2]) -> Option<T> {
    let changes = all.get(agent)?.read();
    let (time, value) = changes[..changes.partition_point(|change| change.0 <= to)].last()?;
    (*time >= from).then(|| value.clone())
}
