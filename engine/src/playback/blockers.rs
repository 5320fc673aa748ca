//! Who is in whose way: for an agent that is held up, the one most squarely and nearly ahead.

use glam::Vec2;

use crate::geometry::{Cell, Grid, SpatialHash};
use crate::maze::Tile;
use crate::sim::{AgentView, TRAILING};

/// An agent is about this many of its widths tall. Two who are further apart in height do not meet.
pub(crate) const HEADROOM: f64 = 2.25;
/// How far ahead a blocker can be, and one that is not itself slow: in bodies, or in cells where
/// those are larger.
const REACH: f32 = 2.5;
const TOUCH: f32 = 1.1;
/// One that is nearer than this many cells is on top of it, and not ahead.
const ON_TOP: f32 = 0.22;
/// The cosine of the widest angle off an agent's heading at which another is ahead of it, and at
/// which one that only slows it a little is.
const AHEAD: f32 = 0.25;
const SQUARELY_AHEAD: f32 = 0.8;
/// No more fit in a bucket without overlapping, and a heap at one point must not cost its square.
const MOST_IN_BUCKET: usize = 24;

/// How an agent moves, beyond what its view says. Speeds are in cells a tick.
#[derive(Clone, Copy)]
pub(crate) struct Movement {
    /// Where it is in the plan, in which the storeys lie over one another.
    pub plan: Vec2,
    pub height: f32,
    pub wish: Option<Wish>,
    pub speed: f32,
    /// Whether it paces or circles, and so is out of anyone's way in a moment.
    pub is_passing: bool,
    pub goal: Option<Vec2>,
    /// Whether nothing says that it wants on.
    pub may_rest: bool,
    /// Whether it stands, and gets no further for as long as is known.
    pub is_done: bool,
}

/// What an agent that is slower than it could be is after.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub heading: Vec2,
    /// The way that it last went, if its heading is only where its exit lies.
    pub came_along: Option<Vec2>,
    /// Whether the recording shows it getting further.
    pub comes_true: bool,
    /// Whether it is slow enough to be waiting.
    pub is_held_up: bool,
    pub free_speed: f32,
}

/// The index of each agent's blocker.
pub(super) fn infer(
    agents: &[AgentView],
    movements: &[Movement],
    walls: &Grid<Tile>,
) -> Vec<Option<usize>> {
    if movements.iter().all(|movement| movement.wish.is_none()) {
        return vec![None; agents.len()];
    }
    let widest = agents.iter().map(|agent| 2.0 * agent.radius).fold(1.0, f32::max);
    let standing = (0..agents.len()).filter(|&index| !movements[index].is_passing);
    let buckets = SpatialHash::of(
        standing.map(|index| (index as u32, movements[index].plan)),
        TOUCH * widest,
    );
    let most = (MOST_IN_BUCKET as f32 * widest * widest) as usize;
    let blocker = |index: usize| {
        let (wish, here) = (movements[index].wish?, movements[index].plan);
        let cost = |heading: Vec2, other: usize| {
            let way = movements[other].plan - here;
            let (distance, direction) = (way.length(), way.normalize_or_zero());
            let (ahead, radii) =
                (direction.dot(heading), agents[index].radius + agents[other].radius);
            let theirs = movements[other].wish.filter(|theirs| theirs.is_held_up);
            let is_slow = theirs.is_some() || movements[other].speed < TRAILING * wish.free_speed;
            let reach = radii.max(1.0) * if is_slow { REACH } else { TOUCH };
            let is_in_the_way = (ON_TOP.min(radii / 2.0)..=reach).contains(&distance)
                && if wish.is_held_up {
                    ahead >= AHEAD
                } else {
                    is_slow && ahead >= SQUARELY_AHEAD
                };
            // Two who face each other and yet get on are in no deadlock, so only one waits for the other.
            let has_priority = theirs.is_some_and(|theirs| {
                (wish.comes_true || theirs.comes_true)
                    && (-direction.dot(theirs.heading), other) > (ahead, index)
            });
            let is_in_sight = || {
                let [own, theirs] = [index, other].map(|index| agents[index].position);
                let is_on_other_sheet = (theirs - own).distance_squared(way) > 1.0;
                (movements[index].height - movements[other].height).abs() < HEADROOM as f32 * radii
                    && (is_on_other_sheet || !walls.is_wall(Cell::containing(own + way / 2.0)))
            };
            (is_in_the_way && !has_priority && is_in_sight()).then(|| (distance / ahead, other))
        };
        let best = |heading: Vec2| {
            let within = |reach: f32| {
                let mut best: Option<(f32, usize)> = None;
                buckets.visit(here, reach, most, |other, at| {
                    // No cost is less than the distance.
                    let (way, bound) = (at - here, best.map_or(reach, |best| best.0.min(reach)));
                    if way.dot(heading) > 0.0 && way.length_squared() <= 1.001 * bound * bound {
                        let found = cost(heading, other as usize);
                        best = found.filter(|&found| best.is_none_or(|best| found < best)).or(best);
                    }
                });
                best
            };
            let near = within(TOUCH * widest).filter(|best| best.0 <= TOUCH * widest);
            near.or_else(|| within(REACH * widest)).map(|best| best.1)
        };
        best(wish.heading).or_else(|| best(wish.came_along?))
    };
    (0..agents.len()).map(blocker).collect()
}
