//! Places a recording that has no maze. One that seems to be in cells already is left as it is.

use super::{Recorded, Recording, TimeUnit, quantile, track};

/// How many moments, and how many neighbours of each agent in them, tell how close agents stand.
const MOMENTS: usize = 24;
const NEIGHBOURS: usize = 48;
/// A large crowd tells as much in fewer moments.
const MOST_POSITIONS: usize = 240_000;
/// The spacing in cells at which the jam finder works best.
const SNUG: std::ops::Range<f64> = 0.45..1.0;
/// The cells a second that a brisk agent is taken to cover, as in the models by default.
const BRISK_SPEED: f64 = 4.0;
const LOOSE: f64 = 8.0;
/// A recording is neither enlarged beyond this many cells across, nor shrunk if it has fewer.
const MODEST_EXTENT: f64 = 128.0;
const LARGEST_EXTENT: f64 = 4000.0;

impl Recording {
    /// How near its agents stand to each other where they are crowded.
    pub(crate) fn spacing(&self) -> Option<f64> {
        let ([first, last], mut gaps) = (self.times(), Vec::new());
        let moments = (MOST_POSITIONS / self.tracks.len().max(1)).clamp(2, MOMENTS) as u32;
        for moment in 0..moments {
            let time = first + (last - first) * f64::from(moment) / f64::from(moments);
            let is_present = |[from, to]: [f64; 2]| (from..=to).contains(&time);
            let present = self.tracks.iter().filter(|track| is_present(track.span));
            let mut crowd: Vec<_> =
                present.map(|track| track::position(&track.samples.read(), time)).collect();
            crowd.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
            let nearest = |index: usize| {
                let others = crowd[index + 1..].iter().take(NEIGHBOURS);
                others
                    .map(|other| other.distance(crowd[index]))
                    .filter(|distance| distance.is_normal())
                    .reduce(f64::min)
            };
            gaps.extend((0..crowd.len()).step_by(crowd.len() / 1000 + 1).filter_map(nearest));
        }
        quantile(gaps, 0.25)
    }
}

impl Recorded {
    /// Chooses a scale, a flip, an offset and, if there is none, a frame rate, for
    /// [`Maze::around`](crate::maze::Maze::around).
    pub fn fit(&mut self) {
        let recording = &self.recording;
        let ground = recording.extras.corners.into_iter().flatten();
        let corners = track::corners(ground.chain(recording.corners));
        let extent = corners.map_or(0.0, |[min, max]| (max - min).max_element());
        // Powers of two lose no precision.
        let mut scale = 1.0;
        let spacing = (recording.extras.cell)
            .or_else(|| recording.spacing())
            .or(recording.metres_per_unit().map(|metres| 0.4 / metres))
            .unwrap_or(SNUG.start);
        while spacing * scale < SNUG.start
            && 2.0 * extent * scale <= MODEST_EXTENT
            && scale < 65_536.0
        {
            scale *= 2.0;
        }
        let is_loose = spacing > LOOSE && extent > MODEST_EXTENT;
        while is_loose && spacing * scale > SNUG.end || extent * scale > LARGEST_EXTENT {
            scale /= 2.0;
        }
        let scale = recording.extras.cell.map_or(scale, f64::recip);
        self.placement.scale = scale;
        // Measured crowds are written with y up.
        self.placement.flip_y = recording.metres_per_unit().is_some() || recording.extras.is_y_up;
        if self.placement.fps.is_none()
            && recording.time_unit() == TimeUnit::Ticks
            && recording.pace > 0.0
        {
            let tick_ms = 1000.0 * recording.pace * scale / BRISK_SPEED;
            self.placement.fps = Some(1000.0 / tick_ms.round().clamp(8.0, 250.0));
        }
        self.fit_offset();
    }

    /// Chooses only the offset, in whole cells, so that no position is left of or above the maze.
    pub fn fit_offset(&mut self) {
        self.placement.offset = [0.0; 2];
        let [min, max] = self.bounds_with_level();
        if min.min_element() < 0.0
            || min.max_element() > (max - min).max_element().max(MODEST_EXTENT)
        {
            self.placement.offset = (1.0 - min.floor()).into();
        }
    }
}
