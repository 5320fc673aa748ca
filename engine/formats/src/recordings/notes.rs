//! What the summary of a recording says, whether it came from a file or a stream.

use jamscope_engine::recording::{Columns, Reach, Recorded, Recording, Store, TimeUnit};

use super::{
    details::DetailColumns,
    ground::Height,
    header::{ColumnIndices, Header},
};
use crate::{Ignored, Summary, import::listing, table::is_number};

/// Samples that are this many seconds apart are more likely milliseconds or frames.
const DOUBTFUL_INTERVAL: f64 = 5.0;
/// Positions that are this much narrower than they are long lie on a line.
const FLAT: f64 = 0.002;

/// The reaches are with `y`, and with `z`, along the ground.
pub fn height(header: &Header, [by_y, by_z]: [Reach; 2], summary: &mut Summary) {
    let name = |column: Option<usize>| column.map_or("y", |column| &header.names[column]);
    let [y, z] = [header.y(), header.z()].map(name);
    match Height::of(by_y, by_z) {
        Height::Y => {
            let how = if by_y.travel.y == 0.0 { "never" } else { "hardly" };
            summary.notes.push(format!("`{y}` {how} changes, so it is taken for the height."));
        }
        Height::Unclear if header.order.is_none() => summary.warn(format!(
            "Both `{y}` and `{z}` change. `{z}` is taken for the height; if it is not, choose it as the column for y."
        )),
        Height::Z | Height::Unclear => {}
    }
}

pub fn flatness(header: &Header, layout: ColumnIndices, reach: Reach, summary: &mut Summary) {
    if header.z() == Some(layout.y) && reach.extent.y <= FLAT * reach.extent.x {
        summary.warn(format!(
            "`{}` never changes, so all agents are on one line. A 2D game should log x and y.",
            header.names[layout.y]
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
pub fn singles(store: &Store, summary: &mut Summary) {
    let (names, agents) = store.singles();
    if (1..agents).contains(&names.len()) {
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
    let used = [layout.time, layout.id, layout.x, layout.y];
    let [time, id, x, y] = used.map(|column| &header.names[column]);
    let (unit, recording) = (layout.unit.name(), &recorded.recording);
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
