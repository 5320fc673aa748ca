//! Which findings two runs of one level have in common. They are matched by kind and by their place in
//! the game, since two takes need not lie alike on their cells.

use glam::{DVec2, DVec3};

use super::Jam;
use crate::geometry::Position;
use crate::jam_kind::JamKind;
use crate::maze::{GamePlace, Maze};

/// Two findings are in one place within this many cells, or on a mesh within this many of its units.
const ONE_PLACE: (f64, f64) = (3.0, 2.0);

/// What makes a finding the same in another run.
#[derive(Clone, Copy, Debug)]
pub(super) struct FindingKey {
    kind: JamKind,
    at: DVec3,
    reach: f64,
}

impl FindingKey {
    pub fn of(jam: &Jam, maze: &Maze) -> Self {
        let in_game = |at: Position| match maze.game_place(at) {
            GamePlace::Flat(at) => at.extend(0.0),
            GamePlace::InSpace(at) => at,
        };
        let at = jam.position_in(maze);
        let least = if maze.placed_mesh().is_some() { ONE_PLACE.1 } else { 0.0 };
        Self {
            kind: jam.kind,
            at: in_game(at),
            reach: in_game(at).distance(in_game(at + DVec2::X * ONE_PLACE.0)).max(least),
        }
    }

    pub fn matches(self, other: Self) -> bool {
        self.kind == other.kind && self.at.distance(other.at) <= self.reach.max(other.reach)
    }
}

/// The findings of a later run against those of an earlier one. Each list is worst first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FindingChanges {
    /// These are the earlier run's, and lie on its cells.
    pub gone: Vec<Jam>,
    pub new: Vec<Jam>,
    /// As the later run has them.
    pub kept: Vec<Jam>,
}

impl FindingChanges {
    pub fn between(before: (&Maze, &[Jam]), now: (&Maze, &[Jam])) -> Self {
        let [old, own] = [before, now]
            .map(|(maze, jams)| Vec::from_iter(jams.iter().map(|jam| FindingKey::of(jam, maze))));
        let with =
            |jams: &[Jam], identities: &[FindingKey], others: &[FindingKey], is_matched: bool| {
                let all = jams.iter().zip(identities);
                all.filter(|(_, identity)| {
                    others.iter().any(|&other| identity.matches(other)) == is_matched
                })
                .map(|(jam, _)| jam.clone())
                .collect()
            };
        Self {
            gone: with(before.1, &old, &own, false),
            new: with(now.1, &own, &old, false),
            kept: with(now.1, &own, &old, true),
        }
    }
}
