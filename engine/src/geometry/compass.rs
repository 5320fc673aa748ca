use std::f32::consts::FRAC_1_SQRT_2 as HALF;

use glam::{Vec2, vec2};

// The cosine and sine of 22.5°, written out because platforms round trigonometry differently.
const LONG: f32 = 0.923_879_5;
const SHORT: f32 = 0.382_683_43;

/// Sixteen directions of length 1, clockwise on screen from east.
#[rustfmt::skip]
pub(crate) const COMPASS: [Vec2; 16] = [
    vec2(1.0, 0.0), vec2(LONG, SHORT), vec2(HALF, HALF), vec2(SHORT, LONG),
    vec2(0.0, 1.0), vec2(-SHORT, LONG), vec2(-HALF, HALF), vec2(-LONG, SHORT),
    vec2(-1.0, 0.0), vec2(-LONG, -SHORT), vec2(-HALF, -HALF), vec2(-SHORT, -LONG),
    vec2(0.0, -1.0), vec2(SHORT, -LONG), vec2(HALF, -HALF), vec2(LONG, -SHORT),
];
