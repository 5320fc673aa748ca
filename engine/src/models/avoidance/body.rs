use glam::Vec2;

use super::Urgency;
use crate::geometry::{COMPASS, Random};
use crate::maze::GroupId;
use crate::sim::AgentId;

/// Headings that agree this well, as a cosine, go the same way.
pub(super) const SAME_WAY: f32 = 0.7;

/// What a substep needs to know of a unit, apart from where it has got to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub id: AgentId,
    pub group: GroupId,
    pub is_frozen: bool,
    /// Whether it has a target of its own.
    pub is_alone: bool,
    /// Whether it is known to be so far from any wall that no short move can bring it near one.
    pub is_in_the_open: bool,
    pub radius: f32,
    pub stride: f32,
    /// Where its way leads, of length 1, or zero if it leads nowhere.
    pub heading: Vec2,
    /// How far it has to go.
    pub cost: f32,
    /// How far it has run out of patience, from 0 to 1.
    pub squeeze: f32,
    pub urgency: Urgency,
    /// How many cells wide the floor is where it stands.
    pub lane_width: u8,
}

impl Body {
    /// Whether the two head for the same place, so that their costs can be compared.
    #[inline]
    pub fn goes_with(&self, other: &Self) -> bool {
        (self.group == other.group) & !(self.is_alone | other.is_alone)
    }

    /// The share of their usual distance that two units keep. It is less than all only between two
    /// of different groups that are in each other's way and both out of patience.
    #[inline]
    pub fn firmness(&self, other: &Self) -> f32 {
        let are_at_odds = !self.goes_with(other) && self.heading.dot(other.heading) < SAME_WAY;
        if are_at_odds { 1.0 - self.squeeze.min(other.squeeze) } else { 1.0 }
    }

    /// The way in which this body leaves another at the very same point. The other goes the opposite way.
    pub fn direction_away_from(&self, other: &Self) -> Vec2 {
        let (low, high) = (self.id.min(other.id), self.id.max(other.id));
        let direction = COMPASS[Random::new(low.0.into(), high.0.into()).below(COMPASS.len())];
        if self.id == low { direction } else { -direction }
    }
}
