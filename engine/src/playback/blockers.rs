//! Who is in whose way: for an agent that is held up, the one most squarely and nearly ahead.

use glam::Vec2;

use crate::{
    grid::{Cell, Grid, Rect},
    maze::Tile,
    sim::AgentView,
};

/// How far ahead a blocker can be, and one that is not itself held up: in bodies, or in cells where
/// those are larger.
const REACH: f32 = 2.5;
const TOUCH: f32 = 1.1;
/// The cosine of the widest angle off an agent's heading at which another is ahead of it.
const AHEAD: f32 = 0.25;
/// No more fit in a bucket without overlapping, and a heap at one point must not cost its square.
const MOST_IN_BUCKET: usize = 32;

/// What an agent that is held up is after.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub heading: Vec2,
    /// Whether the recording shows it getting further.
    pub comes_true: bool,
}

pub(super) fn infer(
    agents: &mut [AgentView],
    wishes: &[Option<Wish>],
    body: f32,
    walls: &Grid<Tile>,
) {
    let (reach, touch) = (REACH * body.max(1.0), TOUCH * body.max(1.0));
    let bucket = |at: Vec2| Cell::containing((at / reach).into());
    let mut buckets: Vec<_> = agents
        .iter()
        .enumerate()
        .map(|(index, agent)| (bucket(agent.position.into()), index))
        .collect();
    buckets.sort_unstable();
    for (index, wish) in
        wishes.iter().enumerate().filter_map(|(index, wish)| Some((index, (*wish)?)))
    {
        let here = Vec2::from(agents[index].position);
        let near = Rect::new(bucket(here), 1, 1).grown(1).cells().flat_map(|cell| {
            let from = &buckets[buckets.partition_point(|entry| entry.0 < cell)..];
            from.iter()
                .take_while(move |entry| entry.0 == cell)
                .take(MOST_IN_BUCKET)
                .map(|entry| entry.1)
        });
        let cost = |other: usize| {
            let way = Vec2::from(agents[other].position) - here;
            let (distance, direction) = (way.length(), way.normalize_or_zero());
            let ahead = direction.dot(wish.heading);
            let is_near = distance
                <= if wishes[other].is_some() || agents[other].progress <= 0.0 {
                    reach
                } else {
                    touch
                };
            // Two who face each other and yet get on are in no deadlock, so only one waits for the other.
            let has_priority = wishes[other].is_some_and(|theirs| {
                (wish.comes_true || theirs.comes_true)
                    && (-direction.dot(theirs.heading), other) > (ahead, index)
            });
            let is_in_sight =
                || walls.get(Cell::containing((here + way / 2.0).into())) != Some(Tile::Wall);
            (is_near && ahead >= AHEAD && !has_priority && is_in_sight())
                .then(|| (distance / ahead, agents[other].id))
        };
        let best = near.filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        agents[index].blocker = best.map(|best| best.1);
    }
}
