use std::path::Path;

use jamscope_engine::maze::Maze;

use super::{loss, moving_ai, ron_file, text};
use crate::{Loss, ParseError, encoding};

/// A way of storing a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Jamscope's own `.ron`, which holds everything.
    Ron,
    /// A character a cell, `.txt`.
    Text,
    /// A Moving AI benchmark grid, `.map`, which holds only walls.
    MovingAi,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Ron, Self::Text, Self::MovingAi];

    /// The usual extension, without its dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Text => "txt",
            Self::MovingAi => "map",
        }
    }

    /// The format that a path's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The format that a text plainly is in, whatever its file is called.
    pub(crate) fn of_content(text: &str) -> Option<Self> {
        ron_file::is_ron(text)
            .then_some(Self::Ron)
            .or(moving_ai::is_one(text).then_some(Self::MovingAi))
    }

    /// Reads a maze from text in this format.
    pub fn parse(self, text: &str) -> Result<Maze, ParseError> {
        let text = encoding::normalise(text);
        match self {
            _ if text.trim().is_empty() => Err(ParseError::new(1, 1, "the maze is empty")),
            Self::Ron => ron_file::parse(&text),
            Self::Text => text::parse(&text),
            Self::MovingAi => moving_ai::parse(&text),
        }
    }

    /// Writes as much of a maze as this format holds.
    pub fn write(self, maze: &Maze) -> String {
        match self {
            Self::Ron => ron_file::write(maze),
            Self::Text => text::write(maze),
            Self::MovingAi => moving_ai::write(maze),
        }
    }

    /// What would be different if the maze were written in this format and read again.
    pub fn losses(self, maze: &Maze) -> Vec<Loss> {
        match self {
            Self::Ron => Vec::new(),
            _ => self
                .parse(&self.write(maze))
                .map_or(Loss::ALL.into(), |kept| loss::between(maze, &kept)),
        }
    }
}
