//! Text mazes: nothing but rows of characters.

use jamscope_engine::maze::Maze;

use super::rows;
use crate::ParseError;

pub(crate) const LETTERS: &str = "#.EGFbczS";

pub(crate) fn is_one(text: &str) -> bool {
    text.chars().all(|letter| LETTERS.contains(letter) || letter.is_whitespace())
}

pub(crate) fn parse(text: &str) -> Result<Maze, ParseError> {
    let lines: Vec<&str> = text.lines().collect();
    // A line of spaces as wide as the maze is a row of floor; a shorter one is just a blank line.
    let width = rows::width(&lines);
    let is_row = |line: &&str| !line.trim().is_empty() || line.len() >= width.max(1);
    let first = lines.iter().position(is_row).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(0, |last| last + 1);

    let mut maze = rows::parse(&lines[first..end])
        .map_err(|error| ParseError::new(first + error.row + 1, error.column + 1, error.cause))?;
    maze.settings_mut().exit_row = !maze.has_way_out();
    Ok(maze)
}

pub(crate) fn write(maze: &Maze) -> String {
    rows::CharacterPicture::of(maze).rows().map(|row| row + "\n").collect()
}
