//! The lines in which the game Maze Defence shares a layout of towers.

mod board;
mod line;
mod write;

use std::path::Path;

use board::{Board, TOWER_SIDE};
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{Choices, GroupId, Maze, MazeError, Source, Spawner, Tower, Wave};
use line::DefenceLine;
pub use write::{LineError, maze_defence_line};

use super::job::ImportJob;
use super::reader::Reader;
use super::{SourceFormat, Summary};
use crate::error::counted;
use crate::{FileError, ParseError};

/// A tower reaches this many tiles.
const RANGE: f64 = 4.0;

pub(super) const READER: Reader = Reader {
    has_signature: |file| is_one(file.text()),
    read: |file, mut job| {
        job.check_choices()?;
        let mut maze = read(file.text(), &mut job)?;
        job.link(&mut maze, [1.0; 2], [0.0; 2], Source::UPRIGHT)?;
        job.finish(maze)
    },
    ..Reader::PLAIN
};

fn is_one(text: &str) -> bool {
    text.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("maze:v"))
}

/// Reads a Maze Defence line that is in no file, such as one from the clipboard.
pub fn parse_maze_defence(text: &str) -> Result<(Maze, Summary), FileError> {
    let choices = Choices::default();
    let mut job = ImportJob::new(Path::new("the line"), SourceFormat::MazeDefence, &choices);
    let maze = read(text, &mut job)?;
    job.summary.find_cut_off(&maze);
    Ok((maze, Summary { files: Vec::new(), ..job.into_summary() }))
}

fn read(text: &str, job: &mut ImportJob) -> Result<Maze, FileError> {
    let line = match text.matches("maze:").count() {
        // Mail and chat programs break long lines.
        0 | 1 => DefenceLine::parse(&String::from_iter(text.split_whitespace())),
        count => Err(format!("there are {count} lines here; keep one")),
    };
    let before = &text[..text.len() - text.trim_start().len()];
    let line =
        line.map_err(|cause| FileError::parsing(&job.path)(ParseError::after(before, cause)))?;
    let size =
        Board::size(line.extent, line.tiles.cells_per_tile).map_err(|cause| job.fault(cause))?;
    job.make_room_for(size)?;

    let (mut board, mut towers) = (Board::new(size, line.tiles.cells_per_tile), Vec::new());
    let (side, range) = (TOWER_SIDE as u64, RANGE * f64::from(line.tiles.cells_per_tile));
    for &at in &line.towers {
        match board.build(at).map_err(|cause| job.fault(cause))? {
            Some(misfit) => {
                job.warn(format!("The tower at {at} is left out, as in the game: {misfit}."))
            }
            None => towers.push(Tower {
                size: Size::new(side, side).unwrap_or(Size::ONE),
                ..Tower::new(at, range)
            }),
        }
    }
    job.note(format!(
        "It has {}, as walls that do not shoot. Each spawner sends one agent.",
        counted(towers.len(), "tower")
    ));
    let mut maze = furnish(&board, towers).map_err(|cause| job.fault(cause))?;
    maze.defence_tiles = Some(line.tiles);
    job.summary.count(&maze);
    Ok(maze)
}

fn furnish(board: &Board, towers: Vec<Tower>) -> Result<Maze, MazeError> {
    let mut maze = Maze::new(board.tiles.clone());
    maze.set_towers(towers)?;
    for exit in board.exits().filter(|&cell| board.tiles.is_floor(cell)) {
        maze.add_exit(GroupId::FIRST, exit)?;
    }
    for at in maze.size().cells().filter(|&cell| board.is_spawner(cell)) {
        maze.add_spawner(Spawner::new(at, vec![Wave::new(GroupId::FIRST, 1)]))?;
    }
    Ok(maze)
}
