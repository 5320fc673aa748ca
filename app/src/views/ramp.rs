use egui::Color32;

use crate::theme::Theme;

const STEPS: usize = 256;

/// A colour map whose lightness runs one way, so that it reads without colour vision.
#[derive(Clone)]
pub struct Ramp(Vec<Color32>);

impl Ramp {
    /// Part of a gradient, from `span[0]` to `span[1]`, with an opacity at each end.
    fn new(gradient: colorous::Gradient, span: [f32; 2], opacity: [f32; 2]) -> Self {
        let colour = |step| {
            let share = step as f32 / (STEPS - 1) as f32;
            let (r, g, b) =
                gradient.eval_continuous(egui::lerp(span[0]..=span[1], share).into()).as_tuple();
            Color32::from_rgb(r, g, b)
                .gamma_multiply(egui::lerp(opacity[0]..=opacity[1], share.sqrt()))
        };
        Self((0..STEPS).map(colour).collect())
    }

    pub fn distance(theme: Theme) -> Self {
        let opacity = if theme == Theme::Dark { 0.62 } else { 0.55 };
        Self::new(colorous::VIRIDIS, [1.0, 0.05], [opacity; 2])
    }

    pub fn wall_distance(theme: Theme) -> Self {
        match theme {
            Theme::Dark => Self::new(colorous::CIVIDIS, [0.9, 0.0], [0.7, 0.35]),
            Theme::Light => Self::new(colorous::BLUES, [0.7, 0.02], [0.8, 0.5]),
        }
    }

    /// Stops short of orange, which stalled agents wear.
    pub fn congestion(theme: Theme) -> Self {
        match theme {
            Theme::Dark => Self::new(colorous::MAGMA, [0.17, 0.62], [0.3, 1.0]),
            Theme::Light => Self::new(colorous::RED_PURPLE, [0.15, 0.9], [0.3, 0.95]),
        }
    }

    pub fn waiting(theme: Theme) -> Self {
        match theme {
            Theme::Dark => Self::new(colorous::INFERNO, [0.18, 0.98], [0.55, 1.0]),
            Theme::Light => Self::new(colorous::INFERNO, [0.97, 0.15], [0.45, 1.0]),
        }
    }

    /// Blue for less and orange for more, fading out towards no difference.
    pub fn difference(theme: Theme) -> Self {
        let colour = |step| {
            let share = step as f32 / (STEPS - 1) as f32 * 2.0 - 1.0;
            (if share < 0.0 { theme.palette().moving } else { theme.palette().stalled })
                .gamma_multiply(share.abs().sqrt() * 0.85)
        };
        Self((0..STEPS).map(colour).collect())
    }

    /// Opaque, and from an end that still shows against the canvas.
    pub fn jam_score(theme: Theme) -> Self {
        Self::new(
            colorous::MAGMA,
            if theme == Theme::Dark { [0.24, 0.95] } else { [0.93, 0.2] },
            [1.0; 2],
        )
    }

    /// The colour for a share of the scale, from 0 to 1.
    #[inline]
    pub fn at(&self, share: f32) -> Color32 {
        self.0[((share * (STEPS - 1) as f32) as usize).min(STEPS - 1)]
    }

    /// The colour for a count on a scale up to `top`. A count of 0 has none.
    #[inline]
    pub fn for_count(&self, count: u32, top: u32) -> Color32 {
        if count == 0 { Color32::TRANSPARENT } else { self.at(count as f32 / top as f32) }
    }
}
