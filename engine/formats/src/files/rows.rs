//! The character-a-cell picture that text mazes and the `rows` of a RON file share.

use jamscope_engine::geometry::{Cell, Grid, Size};
use jamscope_engine::maze::{GroupId, Maze, MazeError, Occupant, Spawner, Tile, Wave};

use crate::error::counted;

/// What one character stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Wall,
    Floor,
    Exit(GroupId),
    Occupant(Occupant),
    /// One cell with the default wave.
    Spawner,
}

/// Where a symbol has two characters, the first is the one written.
const CHARACTERS: [(u8, Symbol); 10] = [
    (b'#', Symbol::Wall),
    (b'.', Symbol::Floor),
    (b' ', Symbol::Floor),
    (b'b', Symbol::Occupant(Occupant::Agent(GroupId::FIRST))),
    (b'c', Symbol::Occupant(Occupant::Agent(GroupId::SECOND))),
    (b'z', Symbol::Occupant(Occupant::Frozen)),
    (b'E', Symbol::Exit(GroupId::FIRST)),
    (b'G', Symbol::Exit(GroupId::FIRST)),
    (b'F', Symbol::Exit(GroupId::SECOND)),
    (b'S', Symbol::Spawner),
];

impl Symbol {
    fn of(character: char) -> Option<Self> {
        CHARACTERS.iter().find(|entry| char::from(entry.0) == character).map(|entry| entry.1)
    }

    fn character(self) -> Option<char> {
        CHARACTERS.iter().find(|entry| entry.1 == self).map(|entry| entry.0.into())
    }

    fn place(self, cell: Cell, maze: &mut Maze) -> Result<(), MazeError> {
        if let Self::Exit(group) | Self::Occupant(Occupant::Agent(group)) = self
            && maze.group(group).is_err()
        {
            maze.add_group()?;
        }
        match self {
            Self::Wall | Self::Floor => Ok(()),
            Self::Exit(group) => maze.add_exit(group, cell),
            Self::Occupant(occupant) => maze.add_agent(cell, occupant),
            Self::Spawner => maze.add_spawner(plain_spawner(cell)),
        }
    }
}

fn plain_spawner(cell: Cell) -> Spawner {
    Spawner::new(cell, vec![Wave::default()])
}

/// A fault at a character of a row, both counted from 0.
pub(crate) struct RowError {
    pub row: usize,
    pub column: usize,
    pub cause: String,
}

impl RowError {
    fn new(row: usize, column: usize, cause: impl ToString) -> Self {
        Self { row, column, cause: cause.to_string() }
    }
}

/// The width of the longest row without its trailing spaces.
pub(crate) fn width(rows: &[&str]) -> usize {
    rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0)
}

pub(crate) fn parse(rows: &[&str]) -> Result<Maze, RowError> {
    let width = width(rows);
    if width == 0 {
        return Err(RowError::new(0, 0, "the maze is empty"));
    }
    check_characters(rows)?;
    let size =
        Size::new(width as u64, rows.len() as u64).map_err(|error| RowError::new(0, 0, error))?;
    check_lengths(rows, width)?;

    // Every character is now known to be one byte, up to the trailing white space.
    let symbol_at = |cell: Cell| {
        Symbol::of(rows[cell.y as usize].as_bytes()[cell.x as usize].into())
            .unwrap_or(Symbol::Floor)
    };
    let tile_at = |cell| if symbol_at(cell) == Symbol::Wall { Tile::Wall } else { Tile::Floor };
    let mut maze = Maze::new(Grid::from_fn(size, tile_at));
    for cell in size.cells() {
        let placed = symbol_at(cell).place(cell, &mut maze);
        placed.map_err(|error| RowError::new(cell.y as usize, cell.x as usize, error))?;
    }
    Ok(maze)
}

fn check_characters(rows: &[&str]) -> Result<(), RowError> {
    for (index, row) in rows.iter().enumerate() {
        let mut characters = row.trim_end().chars().enumerate();
        if let Some((column, found)) = characters.find(|&(_, found)| Symbol::of(found).is_none()) {
            let cause =
                format!("{found:?} is not a maze character; use # . E G F b c z S or space");
            return Err(RowError::new(index, column, cause));
        }
    }
    Ok(())
}

fn check_lengths(rows: &[&str], width: usize) -> Result<(), RowError> {
    for (index, row) in rows.iter().enumerate() {
        // Trailing spaces are floor, but other trailing white space is nothing.
        let length = row.bytes().take_while(|&byte| Symbol::of(byte.into()).is_some()).count();
        if length < width {
            let cause =
                format!("this row has {}, but the longest has {width}", counted(length, "cell"));
            return Err(RowError::new(index, length, cause));
        }
    }
    Ok(())
}

/// As much of a maze as one character a cell can say.
pub(crate) struct CharacterPicture(Grid<Symbol>);

impl CharacterPicture {
    pub fn of(maze: &Maze) -> Self {
        let ground = |cell| if maze.tiles().is_floor(cell) { Symbol::Floor } else { Symbol::Wall };
        let mut symbols = Grid::from_fn(maze.size(), ground);

        let groups = maze.groups_with_ids();
        let exits =
            groups.flat_map(|(id, group)| group.exits().map(move |at| (at, Symbol::Exit(id))));
        let spawners = (maze.spawners().filter(|spawner| **spawner == plain_spawner(spawner.at)))
            .map(|spawner| (spawner.at, Symbol::Spawner));
        let agents = maze.agents().map(|(cell, occupant)| (cell, Symbol::Occupant(occupant)));
        for (cell, symbol) in exits.chain(spawners).chain(agents) {
            if symbol.character().is_some() && symbols.get(cell) == Some(Symbol::Floor) {
                symbols.set(cell, symbol);
            }
        }
        Self(symbols)
    }

    pub fn shows(&self, cell: Cell, symbol: Symbol) -> bool {
        self.0.get(cell) == Some(symbol)
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.0.rows().map(|row| row.iter().filter_map(|symbol| symbol.character()).collect())
    }
}
