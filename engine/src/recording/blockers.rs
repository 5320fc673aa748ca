//! Who is in whose way: for an agent that is held up, the one most squarely and nearly ahead.

use glam::Vec2;

use crate::{
    grid::{Cell, Grid, Rect},
    maze::Tile,
    sim::AgentView,
};

/// With more progress than this, an agent is not held up.
const UNHINDERED: f32 = 0.7;
/// How far ahead a blocker can be, in bodies, or in cells where those are larger.
const REACH: f32 = 2.5;
/// The cosine of the widest angle off an agent's heading at which another is ahead of it.
const AHEAD: f32 = 0.25;
/// No more fit in a bucket without overlapping, and a heap at one point must not cost its square.
const MOST_IN_BUCKET: usize = 32;

pub(super) fn infer(
    agents: &mut [AgentView],
    headings: &[Option<Vec2>],
    body: f32,
    walls: &Grid<Tile>,
) {
    let reach = REACH * body.max(1.0);
    let bucket = |at: Vec2| Cell::containing((at / reach).into());
    let mut buckets: Vec<_> =
        agents.iter().enumerate().map(|(index, it)| (bucket(it.position.into()), index)).collect();
    buckets.sort_unstable();
    for index in 0..agents.len() {
        let Some(heading) = headings[index].filter(|_| agents[index].progress < UNHINDERED) else {
            continue;
        };
        let here = Vec2::from(agents[index].position);
        let near = Rect::new(bucket(here), 1, 1).grown(1).cells().flat_map(|cell| {
            let from = &buckets[buckets.partition_point(|it| it.0 < cell)..];
            from.iter()
                .take_while(move |it| it.0 == cell)
                .take(MOST_IN_BUCKET)
                .map(|it| &agents[it.1])
        });
        let cost = |other: &AgentView| {
            let way = Vec2::from(other.position) - here;
            let (distance, ahead) = (way.length(), way.normalize_or_zero().dot(heading));
            let is_in_sight =
                || walls.get(Cell::containing((here + way / 2.0).into())) != Some(Tile::Wall);
            (distance <= reach && ahead >= AHEAD && is_in_sight())
                .then(|| (distance / ahead, other.id))
        };
        let best = near.filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        agents[index].blocker = best.map(|it| it.1);
    }
}
