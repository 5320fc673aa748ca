//! Whether a table with no header starts with the id, as PedPy's do, or with the frame, as those of
//! the ETH and UCY sets do.

use glam::DVec2;

use crate::table::{Row, TextTable, number};

/// A cue counts if one reading does this many times better on it than the other.
const MARGIN: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnOrder {
    IdFirst,
    FrameFirst,
    Unclear,
}

#[derive(Clone, Copy)]
struct SampleRow {
    id: f64,
    frame: f64,
    at: DVec2,
}

impl ColumnOrder {
    /// Read the wrong way round, a track leaps from one person to the next.
    pub fn of(table: TextTable) -> Self {
        let entry = |row: Row| {
            let [id, frame, x, y] = [0, 1, 2, 3].map(|column| number(row.field(column)));
            Some(SampleRow { id: id?, frame: frame?, at: DVec2::new(x?, y?) })
        };
        let mut entries: Vec<_> = table.rows().filter(Row::is_data).filter_map(entry).collect();
        let id_first = faults(&mut entries);
        entries.iter_mut().for_each(|entry| (entry.id, entry.frame) = (entry.frame, entry.id));
        let frame_first = faults(&mut entries);
        let wins = |own: [f64; 4], other: [f64; 4]| {
            own.iter().zip(other).filter(|&(own, other)| own * MARGIN + 1e-9 < other).count()
        };
        match wins(id_first, frame_first).cmp(&wins(frame_first, id_first)) {
            std::cmp::Ordering::Greater => Self::IdFirst,
            std::cmp::Ordering::Less => Self::FrameFirst,
            std::cmp::Ordering::Equal => Self::Unclear,
        }
    }
}

/// Measures that are low for real tracks: their strides, their swerves, how many there are, and how
/// closely their frames are numbered, since frames are often thinned and ids seldom are.
fn faults(entries: &mut [SampleRow]) -> [f64; 4] {
    entries.sort_by(|a, b| a.id.total_cmp(&b.id).then(a.frame.total_cmp(&b.frame)));
    let tracks = || entries.chunk_by(|a, b| a.id == b.id);
    let runs = |length| tracks().flat_map(move |track| track.windows(length));
    let least_gap = runs(2).map(|pair| pair[1].frame - pair[0].frame).reduce(f64::min);
    [
        mean(runs(2).map(|pair| pair[0].at.distance(pair[1].at))),
        mean(runs(3).map(|run| (run[0].at - 2.0 * run[1].at + run[2].at).length())),
        tracks().count() as f64,
        least_gap.map_or(f64::NAN, f64::recip),
    ]
}

/// With no values it is not a number, which wins and loses nothing.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
