//! The last stage: the soft push off a wall, with projection on either side of it.

use glam::Vec2;

use super::contact::{clearance, pushed_clear};
use super::layout::HordeLayout;
use super::projection::project;
use crate::maze::Steering;
use crate::models::avoidance::{Body, SQUEEZED_AT_WALLS, squeezed};

/// A move of fewer cells than this is short. Twice this also covers how far off the samples are that
/// give a wall's distance.
const SHORT_MOVE: f32 = 0.75;

/// Where a unit is at each point of the stage.
#[derive(Clone, Copy)]
pub(super) struct WallSteps {
    /// The wall field says nothing inside a wall, so projection comes before the push as well.
    pub put_back: Vec2,
    pub pushed: Vec2,
    /// Under spread steering, what the soft push leaves of a new overlap is then undone too.
    pub held: Vec2,
    pub clear: Vec2,
}

/// Whether no short move can bring a body near a wall, if all of its cell is this far from one.
#[inline(always)]
pub(super) fn is_in_the_open(radius: f32, least_distance: f32) -> bool {
    least_distance > radius + 2.0 * SHORT_MOVE
}

/// Whether a step may have anything to do with a wall. Most have not.
#[inline(always)]
pub(super) fn may_meet_wall(body: &Body, step: Vec2) -> bool {
    !((step.abs().element_sum() < SHORT_MOVE) & body.is_in_the_open)
}

/// Deals with a unit that began the substep at `start` and has been moved to `position`.
#[inline]
pub(super) fn hold_out_of_walls(
    body: &Body,
    start: Vec2,
    position: Vec2,
    layout: &HordeLayout,
) -> WallSteps {
    if !may_meet_wall(body, position - start) {
        return WallSteps { put_back: position, pushed: position, held: position, clear: position };
    }
    let put_back = project(start, position, &layout.arena);
    let (pushed, held) = match layout.tuning.steering {
        Steering::Shortest => [put_back + soft_push(body, put_back, layout); 2].into(),
        Steering::Spread => hold_body_off(body, start, put_back, layout),
    };
    let clear = if held == put_back { put_back } else { project(start, held, &layout.arena) };
    WallSteps { put_back, pushed, held, clear }
}

fn push_budget(body: &Body, layout: &HordeLayout) -> f32 {
    layout.tuning.max_wall_push.min(body.stride)
}

/// Where the soft push takes a unit, and where it ends so that its body is no deeper in a wall than
/// it began. One that began in a wall works its way out at the speed of the soft push.
fn hold_body_off(body: &Body, start: Vec2, position: Vec2, layout: &HordeLayout) -> (Vec2, Vec2) {
    let (arena, budget) = (&*layout.arena, push_budget(body, layout));
    if body.is_frozen || clearance(position, body.radius, arena) >= body.radius {
        return (position, position);
    }
    let before = clearance(start, body.radius, arena);
    let held = pushed_clear(position, body.radius.min(before + budget), arena)
        .or_else(|| pushed_clear(position, before, arena))
        .unwrap_or(start);
    (position + (held - position).clamp_length_max(budget), held)
}

/// The push along the wall's normal, for a unit that is nearer to it than its radius.
#[inline]
fn soft_push(body: &Body, position: Vec2, layout: &HordeLayout) -> Vec2 {
    let radius = squeezed(body.radius, SQUEEZED_AT_WALLS, body.squeeze);
    let (distance, slope) = layout.wall_field.sample(position);
    if distance >= radius || body.is_frozen {
        return Vec2::ZERO;
    }
    let budget = push_budget(body, layout);
    let (normal, length) = (slope.normalize_or_zero(), (radius - distance).min(budget));

    // In a gap narrower than itself it stops in the middle, or the two walls would bat it to and fro.
    let (new_distance, new_slope) = layout.wall_field.sample(position + normal * length);
    let overshoots = new_slope.dot(normal) < 0.0;
    normal
        * if overshoots {
            ((length + new_distance - distance) / 2.0).clamp(0.0, length)
        } else {
            length
        }
}
