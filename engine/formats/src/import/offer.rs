use jamscope_engine::maze::{CellSize, Role, WallSource};

/// What a file has to choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    /// Its levels, if it can hold several.
    pub levels: Vec<String>,
    /// What could be the walls.
    pub walls: Vec<WallCandidate>,
    /// Its objects or entities, by type, or by name where they have no type.
    pub objects: Vec<ObjectType>,
    /// Where the walls are unclear, those to try first.
    pub likely: Vec<WallSource>,
    /// The size that its cells have, if another can be chosen.
    pub cell_size: Option<CellSize>,
}

/// Something that could be the walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WallCandidate {
    /// How to choose it.
    pub source: WallSource,
    /// What it is, such as "tile layer".
    pub kind: &'static str,
    /// Whether a summary lists it as ignored unless it is chosen.
    pub(super) is_part: bool,
}

/// What a reader takes for the walls if nothing is chosen, and why.
pub(super) enum Guess {
    Sure(Vec<WallSource>, &'static str),
    /// It is taken, with a warning.
    Weak(Vec<WallSource>, &'static str),
    /// The designer is asked, and may try these first.
    Unclear(Vec<WallSource>, &'static str),
}

/// The objects of one type that have one role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectType {
    /// The key for [`Choices::roles`](jamscope_engine::maze::Choices::roles).
    pub name: String,
    /// What they became.
    pub role: Role,
    /// How many there are.
    pub count: usize,
}

impl WallCandidate {
    /// A part of the level.
    pub(super) fn part(source: WallSource, kind: &'static str) -> Self {
        Self { source, kind, is_part: true }
    }

    /// Another way to choose among the parts.
    pub(super) fn choice(source: WallSource, kind: &'static str) -> Self {
        Self { source, kind, is_part: false }
    }

    /// How closely a choice names it, 0 being exactly. A bare name may mean any kind of source, and
    /// may leave out the groups or the layer before it, or be that of a group.
    fn distance_from(&self, choice: &WallSource) -> Option<u8> {
        let (own, given) = (self.source.name().to_lowercase(), choice.name().to_lowercase());
        let is_same_kind = std::mem::discriminant(&self.source) == std::mem::discriminant(choice);
        let by_name = if own == given {
            u8::from(self.source.name() != choice.name())
        } else if own.ends_with(&format!("/{given}")) {
            2
        } else {
            own.starts_with(&format!("{given}/")).then_some(3)?
        };
        let is_bare = matches!(choice, WallSource::Layer(_));
        if is_same_kind { Some(by_name) } else { is_bare.then_some(4 + by_name) }
    }
}

/// The candidates that a choice means.
pub(super) fn meant_by(choice: &WallSource, candidates: &[WallCandidate]) -> Vec<WallSource> {
    if let WallSource::Inverted(name) = choice {
        let layers = meant_by(&WallSource::Layer(name.clone()), candidates).into_iter();
        let layers = layers.filter(|source| matches!(source, WallSource::Layer(_)));
        return layers.map(|layer| WallSource::Inverted(layer.name().into())).collect();
    }
    let nearest = candidates.iter().filter_map(|candidate| candidate.distance_from(choice)).min();
    let meant = candidates
        .iter()
        .filter(|candidate| nearest.is_some() && candidate.distance_from(choice) == nearest);
    meant.map(|candidate| candidate.source.clone()).collect()
}
