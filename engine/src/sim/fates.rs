//! What the rules remember of agents and towers, whatever the model.

use glam::Vec2;

use super::AgentId;
use super::siege::Siege;
use crate::geometry::{Cell, StableHasher};
use crate::maze::{GroupId, Tick};
use crate::recording::Series;

/// The end of an agent that has health: its death, or its leak through an exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    /// Whose it is.
    pub agent: AgentId,
    /// When it came.
    pub tick: Tick,
    /// Where.
    pub position: Vec2,
    /// The health that it had lost.
    pub wound: f32,
}

/// What one tower has done so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TowerRecord {
    /// The tower's top-left cell.
    pub at: Cell,
    /// The health that it has taken, without what a last shot had to spare.
    pub dealt: f64,
    /// The agents that it has finished.
    pub kills: u32,
    /// When it last shot, and where to.
    pub last_shot: Option<(Tick, Vec2)>,
    /// The time from which it can shoot again.
    pub(super) ready_ms: u64,
}

/// An agent on a link. It takes no room, and nothing hurts it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Traveller {
    pub id: AgentId,
    /// The leg that led to the link.
    pub leg: GroupId,
    /// Where it made progress.
    pub start: Vec2,
    /// When it made progress, and when it gets off if there is room.
    pub ticks: [Tick; 2],
}

/// All of it is empty in a maze that has no use for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fates {
    /// By id: the checkpoint's leg or the last leg that each agent is on, and the one that it walks.
    pub(super) legs: Vec<Option<[GroupId; 2]>>,
    /// By id.
    pub(super) wounds: Vec<f32>,
    /// In the order that they made progress.
    pub(super) travellers: Vec<Traveller>,
    /// In the order of the maze's towers.
    pub(super) towers: Vec<TowerRecord>,
    pub(super) siege: Siege,
    pub(super) deaths: Series<Fate>,
    pub(super) leaks: Series<Fate>,
}

impl Fates {
    pub(super) fn wound(&self, id: AgentId) -> f32 {
        self.wounds.get(id.0 as usize).copied().unwrap_or(0.0)
    }

    pub(super) fn hurt(&mut self, id: AgentId, damage: f32) {
        *entry(&mut self.wounds, id) += damage;
    }

    pub(super) fn legs_of(&self, id: AgentId) -> Option<[GroupId; 2]> {
        self.legs.get(id.0 as usize).copied().flatten()
    }

    pub(super) fn set_legs(&mut self, id: AgentId, legs: [GroupId; 2]) {
        *entry(&mut self.legs, id) = Some(legs);
    }

    pub(super) fn hash_into(&self, hasher: &mut StableHasher) {
        self.legs.iter().flatten().for_each(|[stage, _]| hasher.add(stage.0));
        self.wounds.iter().for_each(|wound| hasher.add(wound.to_bits()));
        for Traveller { id, leg, ticks, .. } in &self.travellers {
            [id.0, leg.0.into(), ticks[1]].into_iter().for_each(|number| hasher.add(number));
        }
        self.siege.hash_into(hasher);
        // Towers that have shot nobody leave the hash as that of their walls.
        self.towers
            .iter()
            .filter(|tower| tower.ready_ms > 0)
            .for_each(|tower| hasher.add(tower.ready_ms));
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.legs)
            + size_of_val(&*self.wounds)
            + size_of_val(&*self.travellers)
            + size_of_val(&*self.towers)
            + self.siege.bytes()
    }
}

fn entry<T: Clone + Default>(by_id: &mut Vec<T>, id: AgentId) -> &mut T {
    by_id.resize(by_id.len().max(id.0 as usize + 1), T::default());
    &mut by_id[id.0 as usize]
}
