//! What the summary of a recording says, whether it came from a file or a stream.

use jamscope_engine::level::mesh::Up;
use jamscope_engine::recording::{Columns, Height, Preamble, Recorded, Recording, TimeUnit};

use super::details::DetailColumns;
use super::header::{ColumnIndices, Header};
use crate::import::listing;
use crate::table::is_number;
use crate::{Ignored, Summary};

/// Samples that are this many seconds apart are more likely milliseconds or frames.
const DOUBTFUL_INTERVAL: f64 = 5.0;
/// Positions that are this much narrower than they are long lie on a line.
const FLAT: f64 = 0.002;

fn axes(header: &Header, recording: &Recording, summary: &mut Summary) {
    let Preamble { columns, height, height_column, .. } = &recording.preamble;
    let [ground, up] = [&columns.y, height_column].map(|name| name.as_deref().unwrap_or_default());
    let extent = height.up().split(recording.extent());
    let note = match height {
        Height::Found(Up::Y) if extent.height == 0.0 => {
            Some(format!("`{up}` never changes, so it is taken for the height."))
        }
        Height::Found(axis) if extent.height > 0.0 || *axis == Up::Y => {
            Some(format!("`{up}` is taken for the height, from how its agents move."))
        }
        Height::Unclear if header.order.is_none() => {
            let doubt = format!(
                "Both `{ground}` and `{up}` change. `{up}` is taken for the height; if it is not, choose it as the column for y (--column y={up})."
            );
            summary.warn(doubt.clone());
            Some(doubt)
        }
        _ => None,
    };
    summary.notes.extend(note.clone().filter(|_| *height != Height::Unclear));
    summary.guess_of_height = note;
    if header.z().is_some_and(|z| header.names[z] == ground)
        && extent.plan.y <= FLAT * extent.plan.x
        && height_column.is_none()
    {
        summary.warn(format!(
            "`{ground}` never changes, so all agents are on one line. A 2D game should log x and y."
        ));
    }
}

pub fn strays(lines: &[usize], summary: &mut Summary) {
    let listed = listing(lines.iter().map(usize::to_string), lines.len());
    match lines.len() {
        0 => {}
        1 => summary.warn(format!(
            "Line {listed} is left out, since its position is far from all the others."
        )),
        _ => summary.warn(format!(
            "Lines {listed} are left out, since their positions are far from all the others."
        )),
    }
}

/// A name that is spelled another way in one row would pass for another agent, and so would a total.
pub fn singles(recording: &Recording, summary: &mut Summary) {
    let names = Vec::from_iter(recording.singles());
    if (1..recording.agents()).contains(&names.len()) {
        let quoted = names.iter().map(|name| format!("`{}`", name.escape_debug()));
        let note =
            format!("These agents have only one row each: {}.", listing(quoted, names.len()));
        if names.iter().all(|name| is_number(name)) {
            summary.notes.push(note)
        } else {
            summary.warn(note)
        }
    }
}

pub fn doubt_about_time(recording: &Recording, chosen: &Columns) -> Option<String> {
    let (name, unit) = recording.columns().time.as_ref().filter(|_| chosen.time.is_none())?;
    (*unit == TimeUnit::Seconds && recording.interval? >= DOUBTFUL_INTERVAL)
        .then(|| format!("`{name}` may be in ticks, seconds or milliseconds"))
}

/// Puts what was read, and from which columns, before the other notes.
pub fn contents(
    header: &Header,
    layout: ColumnIndices,
    recorded: &Recorded,
    summary: &mut Summary,
) {
    let (used, unit, recording) =
        (Vec::from_iter(layout.used()), layout.unit.name(), &recorded.recording);
    let [time, id, x] = [layout.time, layout.id, layout.x].map(|column| &header.names[column]);
    let y = recording.columns().y.as_deref().unwrap_or_default();
    axes(header, recording, summary);
    summary.notes.insert(
        0,
        format!(
            "Agents: {}; positions: {}. Columns: {unit}=`{time}`, id=`{id}`, x=`{x}`, y=`{y}`.",
            recording.agents(),
            recording.samples()
        ),
    );
    let optional: Vec<_> = DetailColumns::of(header, layout).used().collect();
    if !optional.is_empty() {
        let names = optional.iter().map(|&column| format!("`{}`", header.names[column]));
        summary.notes.insert(1, format!("It also gives {}.", listing(names, optional.len())));
    }
    let unused = header.names.iter().enumerate().filter(|(index, name)| {
        !used.contains(index) && !optional.contains(index) && !name.is_empty()
    });
    summary.ignored =
        unused.map(|(_, name)| Ignored { kind: "column", name: name.clone() }).collect();
    if recorded.start() != 0.0 {
        summary.notes.push(format!("Its `{time}` {} is tick 0.", recorded.start()));
    }
}
