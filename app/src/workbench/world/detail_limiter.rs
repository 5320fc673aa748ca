//! Trades detail for a smooth camera on a machine that cannot have both.

/// A frame that takes longer than this is over budget.
const BUDGET_SECONDS: f32 = 1.0 / 24.0;
/// How long frames must be over budget in a row, so that one hitch changes nothing.
const TOLERANCE_SECONDS: f32 = 0.8;
/// The time that a level takes to go or to come back.
const BLEND_SECONDS: f32 = 0.3;

#[derive(Default)]
pub(super) struct DetailLimiter {
    strain: f32,
    drop: f32,
}

impl DetailLimiter {
    /// How many levels coarser than its zoom the picture should be, from 0 to 1.
    pub fn detail_drop(&self) -> f32 {
        self.drop
    }

    /// Once dropped, detail stays so until the camera rests; else it would flicker to and fro.
    pub fn note(&mut self, frame_seconds: f32, is_moving: bool) {
        if is_moving && frame_seconds > BUDGET_SECONDS {
            self.strain += frame_seconds;
        } else if !is_moving || self.strain < TOLERANCE_SECONDS {
            self.strain = 0.0;
        }
        let change = frame_seconds / BLEND_SECONDS;
        self.drop = (self.drop + if self.strain < TOLERANCE_SECONDS { -change } else { change })
            .clamp(0.0, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn detail_drops_only_under_lasting_strain_and_returns_at_rest() {
        let mut detail_limiter = DetailLimiter::default();
        let mut run = |frames, seconds, is_moving| {
            (0..frames).for_each(|_| detail_limiter.note(seconds, is_moving));
            detail_limiter.detail_drop()
        };
        assert_eq!(run(200, 0.016, true), 0.0);
        assert_eq!(run(2, 0.2, true), 0.0);
        assert_eq!(run(20, 0.1, true), 1.0);
        assert_eq!(run(200, 0.016, true), 1.0);
        assert!((0.1..0.9).contains(&run(9, 0.016, false)));
        assert_eq!(run(20, 0.1, false), 0.0);
    }
}
