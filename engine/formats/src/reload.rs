//! Brings a maze's walls up to date with the file that they came from.

use jamscope_engine::geometry::Rect;
use jamscope_engine::maze::{Feature, Group, Maze, Source};

use crate::error::counted;
use crate::{Content, FileError, Summary, disk, open_with};

/// The maze with the walls that `source` has now, linked to that. Pass its own source, or a copy with
/// other choices.
///
/// Everything else stays, [redrawn cells](Maze::is_redrawn) too, and moves with the level if that has
/// grown to the left or upwards. What the new walls leave no floor for is dropped, and the summary's
/// notes say so.
pub fn reload_walls(maze: &Maze, source: &Source) -> Result<(Maze, Summary), FileError> {
    let path = &source.path;
    let fault =
        |cause: &dyn ToString| FileError::Import { path: path.clone(), cause: cause.to_string() };
    disk::check_is_file(path)?;
    let opened = open_with(path, &source.choices)?;
    let Content::Maze(fresh) = opened.content else {
        return Err(FileError::NotAMaze { path: path.clone() });
    };
    let (Some(mut summary), Some(linked)) = (opened.summary, fresh.source()) else {
        return Err(fault(&"it is no longer a level from another editor"));
    };
    let is_regridded = |old: &Source| {
        old.choices.cell_size != linked.choices.cell_size
            && old.units_per_cell != linked.units_per_cell
    };
    if maze.source().is_some_and(is_regridded) {
        return Err(fault(&"its cells would have another size, so it must be imported afresh"));
    }
    let mut reloaded = maze.clone();
    // What was drawn on one level says nothing about another.
    if maze.source().is_some_and(|old| old.choices.level != linked.choices.level) {
        reloaded.set_source(None).map_err(|error| fault(&error))?;
    }
    reloaded
        .replace_walls(fresh.tiles().clone(), source.shift_to(linked), fresh.placed_mesh().cloned())
        .map_err(|error| fault(&error))?;
    reloaded.set_source(Some(linked.clone())).map_err(|error| fault(&error))?;

    reloaded.take_towers_from(&fresh);
    for &link in fresh.links().iter().filter(|_| fresh.placed_mesh().is_some()) {
        if reloaded.links().iter().all(|known| (known.from, known.to) != (link.from, link.to)) {
            // One whose end the designer has walled up has no place.
            _ = reloaded.add_feature(Feature::Link(link));
        }
    }

    let counts = |maze: &Maze| {
        [
            maze.groups().iter().flat_map(Group::exits).count(),
            maze.spawners().len(),
            maze.agents().len(),
            maze.edits().len(),
        ]
    };
    let changes = counts(maze).into_iter().zip(counts(&reloaded)).zip([
        "Exit cells",
        "Spawners",
        "Agents",
        "Timed edits",
    ]);
    for ((before, after), what) in changes.filter(|((before, after), _)| after < before) {
        summary.notes.push(format!(
            "{what} that the new walls leave no place for are dropped: {}.",
            before - after
        ));
    }
    if let kept @ 1.. = reloaded.redrawn_areas().flat_map(Rect::cells).count() {
        summary.notes.push(format!("What you have drawn stays: {}.", counted(kept, "cell")));
    }
    [summary.exit_cells, summary.spawners, ..] = counts(&reloaded);
    summary.find_cut_off(&reloaded);
    Ok((reloaded, summary))
}
