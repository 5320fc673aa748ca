//! The window's icon: three agents at a gap in a wall.

use egui::{Color32, IconData, Vec2, vec2};

use super::Theme;

const SIDE: u32 = 128;

pub fn app_icon() -> IconData {
    let palette = Theme::Dark.palette();
    // Each is a rounded box: its middle, half its size, its corners' radius, and its colour.
    let shapes = [
        (vec2(64.0, 64.0), vec2(60.0, 60.0), 26.0, palette.panel),
        (vec2(66.0, 30.0), vec2(7.0, 17.0), 4.0, palette.frozen),
        (vec2(66.0, 98.0), vec2(7.0, 17.0), 4.0, palette.frozen),
        (vec2(37.0, 49.0), Vec2::splat(14.0), 14.0, palette.stalled),
        (vec2(37.0, 79.0), Vec2::splat(14.0), 14.0, palette.stalled),
        (vec2(94.0, 64.0), Vec2::splat(14.0), 14.0, palette.moving),
    ];
    let pixel = |index: u32| {
        let at = vec2((index % SIDE) as f32, (index / SIDE) as f32) + Vec2::splat(0.5);
        let over =
            |below: Color32, &(middle, half, radius, colour): &(Vec2, Vec2, f32, Color32)| {
                let gap =
                    ((at - middle).abs() - half + Vec2::splat(radius)).max(Vec2::ZERO).length()
                        - radius;
                below.blend(colour.gamma_multiply((0.5 - gap).clamp(0.0, 1.0)))
            };
        shapes.iter().fold(Color32::TRANSPARENT, over).to_srgba_unmultiplied()
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
