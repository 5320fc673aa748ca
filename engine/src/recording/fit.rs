//! Places a recording that has no maze. One that seems to be in cells already is left as it is.

use glam::DVec2;

use super::track::{self, Track};
use super::{Placement, RawSample, Recorded, Recording, TimeUnit, quantile};

/// How many moments, and how many neighbours of each agent in them, tell how close agents stand.
const MOMENTS: usize = 24;
const NEIGHBOURS: usize = 48;
/// A large crowd tells as much in fewer moments.
const MOST_POSITIONS: usize = 240_000;
/// The spacing in cells at which the jam finder works best.
const SNUG: std::ops::Range<f64> = 0.45..1.0;
/// The cells a second that a brisk agent is taken to cover, as in the models by default.
const BRISK_SPEED: f64 = 4.0;
/// Bodies up to this many units wide are taken to be in cells: those that are stated, and guessed ones.
const LOOSE: [f64; 2] = [1.5, 8.0];
/// A body is as wide as its owner walks in a time between these, however sparse or stacked the crowd.
const BODY_SECONDS: [f64; 2] = [0.05, 0.4];
/// Agents that keep further apart than they walk in the first of these times show nothing of their size,
/// which is then the second.
const SPARSE_SECONDS: [f64; 2] = [1.0, 0.2];
/// A game that does not state its frame rate has one between these.
const FRAME_RATES: [f64; 2] = [4.0, 60.0];
/// A recording that starts within this many cells of the origin is not moved.
const MODEST_EXTENT: f64 = 128.0;
const LARGEST_EXTENT: f64 = 4000.0;

impl Recording {
    fn tracks_by(&self, time: f64) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(move |track| track.span[0] <= time)
    }

    /// The usual width of the bodies that it states up to a time.
    fn stated_body(&self, until: f64) -> Option<f64> {
        let radius = |track: &Track| track.details.read().at(until)?.radius;
        let radii = self.tracks_by(until).filter_map(radius);
        quantile(radii.filter(|&radius| radius > 0.0).map(|radius| 2.0 * radius).collect(), 0.5)
    }

    /// How near its agents stand to each other where they are crowded, up to a time.
    fn spacing(&self, until: f64) -> Option<f64> {
        let (first, last, mut gaps) = (self.times[0], self.times[1].min(until), Vec::new());
        let agents = self.tracks_by(until).count().max(1);
        let moments = (MOST_POSITIONS / agents).clamp(2, MOMENTS) as u32;
        for moment in 0..moments {
            let time = first + (last - first) * f64::from(moment) / f64::from(moments);
            let is_present = |[from, to]: [f64; 2]| (from..=to).contains(&time);
            let present = self.tracks.iter().filter(|track| is_present(track.span));
            let mut crowd: Vec<_> =
                present.map(|track| track.samples.read().position(time)).collect();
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
    /// An agent's width in the recording's units: as it states, or else by how near agents come to each
    /// other, within what their normal speed in units a second allows. It goes by the rows up to a tick.
    pub(crate) fn body(&self, speed: f64, until: u32) -> f64 {
        let until = self.time_of(until);
        let guess = || match self.recording.spacing(until).unwrap_or(0.0) {
            sparse if sparse > speed * SPARSE_SECONDS[0] => speed * SPARSE_SECONDS[1],
            spacing => spacing.min(speed * BODY_SECONDS[1]),
        };
        self.recording.stated_body(until).unwrap_or_else(guess)
    }

    /// The same before any normal speed is known, and perhaps before the frame rate is.
    fn rough_body(&self) -> Option<f64> {
        let recording = &self.recording;
        let by_unit = recording.time_unit().milliseconds().map(|ms| 1000.0 / ms);
        let rates = by_unit.or(self.placement.fps).map_or(FRAME_RATES, |rate| [rate; 2]);
        let [least, most] = [0, 1].map(|end| recording.pace * rates[end] * BODY_SECONDS[end]);
        let guess = || match recording.spacing(f64::MAX) {
            spacing if most == 0.0 => spacing,
            Some(spacing) if spacing > recording.pace * rates[1] * SPARSE_SECONDS[0] => {
                Some(recording.pace * rates[1] * SPARSE_SECONDS[1])
            }
            Some(spacing) => Some(spacing.clamp(least, most)),
            None => Some(SNUG.start.clamp(least, most)),
        };
        recording.stated_body(f64::MAX).or_else(guess)
    }

    /// The box round its agents in cells, without any that are too far from most for one maze.
    pub(crate) fn main_bounds(&self) -> [DVec2; 2] {
        let all = self.bounds().map(DVec2::from);
        if (all[1] - all[0]).max_element() <= LARGEST_EXTENT {
            return all;
        }
        let place = |sample: RawSample| self.placement.place(sample.at).plan;
        let tracks = self.recording.tracks.iter();
        let boxes = tracks.filter_map(|own| track::corners(own.samples.read().iter().map(place)));
        let boxes = Vec::from_iter(boxes);
        let median = |axis: usize| quantile(boxes.iter().map(|own| own[0][axis]).collect(), 0.5);
        let middle = DVec2::from([0, 1].map(|axis| median(axis).unwrap_or(0.0)));
        let is_near =
            |corner: &DVec2| (*corner - middle).abs().max_element() < 0.49 * LARGEST_EXTENT;
        let near = Vec::from_iter(boxes.iter().filter(|own| own.iter().all(is_near)).flatten());
        track::corners(near.iter().copied().copied())
            .filter(|_| near.len() >= boxes.len())
            .unwrap_or(all)
    }

    /// It is a power of two, which loses no precision.
    fn snug_scale(&self) -> f64 {
        let (recording, mut scale) = (&self.recording, 1.0);
        let by_unit = recording.metres_per_unit().map(|metres| 0.4 / metres);
        let body = self.rough_body().or(by_unit).unwrap_or(SNUG.start);
        while body * scale < SNUG.start && scale < 65_536.0 {
            scale *= 2.0;
        }
        let is_loose = body > LOOSE[usize::from(!recording.details().has_radii)];
        let extent = |scale: f64| {
            let placement = Placement { scale, ..Placement::default() };
            let [min, max] = Self { placement, ..self.clone() }.bounds_with_level();
            (max - min).max_element()
        };
        while is_loose && body * scale > SNUG.end {
            scale /= 2.0;
        }
        while extent(scale) > LARGEST_EXTENT {
            scale /= 2.0;
        }
        scale
    }

    /// Chooses a scale, a flip, an offset and, if there is none, a frame rate, for
    /// [`Maze::around`](crate::maze::Maze::around).
    pub fn fit(&mut self) {
        let recording = &self.recording;
        let scale = recording.extras.cell.map_or_else(|| self.snug_scale(), f64::recip);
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
