use glam::Vec2;

use super::{Body, Company};
use crate::geometry::LANES;
use crate::sim::AgentId;

/// What each disc makes of its surroundings at the start of a substep. The lists are filled up to
/// whole blocks of four.
#[derive(Clone)]
pub(crate) struct DiscIntents {
    /// Its heading after any swerve.
    pub headings: Vec<Vec2>,
    /// The share of its normal speed that back-pressure leaves it.
    pub throttles: Vec<f32>,
    /// Who it slows down for.
    pub leaders: Vec<Option<AgentId>>,
    /// Who it swerves round.
    pub obstacles: Vec<Option<AgentId>>,
    pub companies: Vec<Company>,
}

impl DiscIntents {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            headings: Vec::with_capacity(capacity),
            throttles: Vec::with_capacity(capacity),
            leaders: Vec::with_capacity(capacity),
            obstacles: Vec::with_capacity(capacity),
            companies: Vec::with_capacity(capacity),
        }
    }

    /// Gives each body the intent of one with nobody around.
    pub(super) fn reset(&mut self, bodies: &[Body]) {
        fn refill<T: Copy>(list: &mut Vec<T>, count: usize, value: T) {
            list.clear();
            list.resize(count, value);
        }
        let count = bodies.len().next_multiple_of(LANES);
        self.headings.clear();
        self.headings.extend(bodies.iter().map(|body| body.heading));
        self.headings.resize(count, Vec2::ZERO);
        refill(&mut self.throttles, count, 1.0);
        refill(&mut self.leaders, count, None);
        refill(&mut self.obstacles, count, None);
        refill(&mut self.companies, count, Company::default());
    }
}
