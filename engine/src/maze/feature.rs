use super::{Barricade, GroupId, Link, MovingTarget, Tower, Zone};
use crate::geometry::{Cell, Rect};

/// Something on the map that can be there from the start, or be [added](super::Change::Add) and
/// [removed](super::Change::Remove) at a tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Feature {
    /// One cell of a group's exits.
    Exit(GroupId, Cell),
    /// A cell that a group visits before its exit, after those that it has already.
    Checkpoint(GroupId, Cell),
    Tower(Tower),
    Zone(Zone),
    Link(Link),
    Barricade(Barricade),
    /// A moving target, in the place of any other that its group has.
    Target(MovingTarget),
}

/// The kinds of [`Feature`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureKind {
    Exit,
    Checkpoint,
    Tower,
    Zone,
    Link,
    Barricade,
    Target,
}

impl FeatureKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Exit,
        Self::Checkpoint,
        Self::Tower,
        Self::Zone,
        Self::Link,
        Self::Barricade,
        Self::Target,
    ];

    /// The lower-case name used in edits.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Checkpoint => "checkpoint",
            Self::Tower => "tower",
            Self::Zone => "zone",
            Self::Link => "link",
            Self::Barricade => "barricade",
            Self::Target => "moving_target",
        }
    }
}

impl Feature {
    /// What it is.
    pub const fn kind(&self) -> FeatureKind {
        match self {
            Self::Exit(..) => FeatureKind::Exit,
            Self::Checkpoint(..) => FeatureKind::Checkpoint,
            Self::Tower(_) => FeatureKind::Tower,
            Self::Zone(_) => FeatureKind::Zone,
            Self::Link(_) => FeatureKind::Link,
            Self::Barricade(_) => FeatureKind::Barricade,
            Self::Target(_) => FeatureKind::Target,
        }
    }

    /// The cells that it takes or is pinned to: its area, a link's ends, or a target's path.
    pub fn areas(&self) -> Vec<Rect> {
        let one = |&cell: &Cell| Rect::new(cell, 1, 1);
        match self {
            Self::Exit(_, cell) | Self::Checkpoint(_, cell) => vec![one(cell)],
            Self::Tower(tower) => vec![tower.area()],
            Self::Zone(zone) => vec![zone.area()],
            Self::Link(link) => vec![one(&link.from), one(&link.to)],
            Self::Barricade(barricade) => vec![barricade.area],
            Self::Target(target) => target.path.iter().map(one).collect(),
        }
    }

    /// The first of those cells, by which an edit names it.
    pub fn anchor(&self) -> Cell {
        self.areas().first().map_or(Cell::new(0, 0), |area| area.min)
    }

    /// The same with each of its [areas](Self::areas) in another place of the same size.
    pub fn placed(&self, place: impl Fn(Rect) -> Cell) -> Self {
        let (mut placed, moved) =
            (self.clone(), |cell: &mut Cell| *cell = place(Rect::new(*cell, 1, 1)));
        match &mut placed {
            Self::Exit(_, cell) | Self::Checkpoint(_, cell) => moved(cell),
            Self::Tower(tower) => tower.at = place(tower.area()),
            Self::Zone(zone) => zone.at = place(zone.area()),
            Self::Link(link) => [&mut link.from, &mut link.to].into_iter().for_each(moved),
            Self::Barricade(Barricade { area, .. }) => {
                *area = Rect::new(place(*area), area.width(), area.height())
            }
            Self::Target(target) => target.path.iter_mut().for_each(moved),
        }
        placed
    }

    /// The group that it is for, unless it is for all.
    pub fn group(&self) -> Option<GroupId> {
        self.clone().group_mut().copied()
    }

    pub(super) fn group_mut(&mut self) -> Option<&mut GroupId> {
        match self {
            Self::Exit(group, _) | Self::Checkpoint(group, _) => Some(group),
            Self::Target(target) => Some(&mut target.group),
            Self::Tower(_) | Self::Zone(_) | Self::Link(_) | Self::Barricade(_) => None,
        }
    }
}
