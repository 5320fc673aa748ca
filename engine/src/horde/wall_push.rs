use glam::Vec2;

use super::{body::Body, layout::Layout};

/// The soft push along the wall's normal, for a unit that is nearer to it than its radius.
#[inline]
pub(super) fn wall_push(body: &Body, position: Vec2, layout: &Layout) -> Vec2 {
    let (distance, slope) = layout.wall_field.sample(position);
    if distance >= body.radius {
        return Vec2::ZERO;
    }
    let budget = layout.tuning.max_wall_push.min(body.stride);
    slope.normalize_or_zero() * (body.radius - distance).min(budget)
}
