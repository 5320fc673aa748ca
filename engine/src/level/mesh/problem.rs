use std::fmt;

/// What can be wrong with a mesh, from what most surely stops a path to what least does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ProblemKind {
    /// Two edges nearly meet. The size is the gap.
    Seam,
    /// A vertex lies on another face's edge, which does not share it.
    TJunction,
    /// Faces that share no edge with the largest part. The size is their area.
    Island,
    /// Two walls are nearer than two radii. The size is the gap.
    NarrowGap,
    /// Two faces cover the same ground at about one height. The size is its area.
    Overlap,
    /// An edge has three faces or more.
    NonManifold,
    /// A face is wound the other way from most.
    Flipped,
    /// A face has a corner that points inwards.
    NonConvex,
    /// A face has next to no width from above. The size is that.
    Sliver,
}

impl ProblemKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Seam,
        Self::TJunction,
        Self::Island,
        Self::NarrowGap,
        Self::Overlap,
        Self::NonManifold,
        Self::Flipped,
        Self::NonConvex,
        Self::Sliver,
    ];

    /// The name used in JSON and on the command line.
    pub const fn name(self) -> &'static str {
        self.words()[0]
    }

    /// What it is called, in the middle of a sentence.
    pub const fn noun(self) -> &'static str {
        self.words()[1]
    }

    const fn words(self) -> [&'static str; 2] {
        match self {
            Self::Seam => ["seam", "open seam"],
            Self::TJunction => ["t_junction", "T-junction"],
            Self::Island => ["island", "island"],
            Self::NarrowGap => ["narrow_gap", "narrow gap"],
            Self::Overlap => ["overlap", "overlap"],
            Self::NonManifold => ["non_manifold", "non-manifold edge"],
            Self::Flipped => ["flipped", "flipped face"],
            Self::NonConvex => ["non_convex", "non-convex face"],
            Self::Sliver => ["sliver", "sliver"],
        }
    }
}

/// A fault of a mesh. It prints as a sentence, without its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// What it is.
    pub kind: ProblemKind,
    /// Where, in ground coordinates.
    pub at: [f64; 2],
    /// How far up.
    pub height: f64,
    /// The storey of its first face.
    pub storey: usize,
    /// The faces at fault, by their places in the file, from 1. An island names only one of its own.
    pub faces: Vec<usize>,
    /// A length or an area, as its kind says, or else 0.
    pub size: f64,
    /// Lines that mark it, in ground coordinates.
    pub lines: Vec<[[f64; 2]; 2]>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [own, other] =
            [self.faces.first(), self.faces.last()].map(|face| face.copied().unwrap_or(0));
        let size: f64 = format!("{:.2e}", self.size).parse().unwrap_or(self.size);
        match self.kind {
            ProblemKind::Seam if size == 0.0 => {
                write!(f, "Faces {own} and {other} touch, but share no edge")
            }
            ProblemKind::Seam => write!(f, "Faces {own} and {other} miss each other by {size}"),
            ProblemKind::TJunction => {
                write!(f, "A corner of face {own} lies on an edge of face {other}, which lacks it")
            }
            ProblemKind::Island => {
                write!(f, "An area of {size} round face {own} is joined to nothing else")
            }
            ProblemKind::NarrowGap => write!(f, "The way past face {own} is only {size} wide"),
            ProblemKind::Overlap => {
                write!(f, "Faces {own} and {other} both cover an area of {size}")
            }
            ProblemKind::NonManifold => write!(
                f,
                "Face {own} is the third on one edge, and a path can cross between only two"
            ),
            ProblemKind::Flipped => write!(f, "Face {own} is wound the other way from the rest"),
            ProblemKind::NonConvex => write!(f, "Face {own} is not convex"),
            ProblemKind::Sliver => write!(f, "Face {own} is only {size} wide"),
        }
    }
}
