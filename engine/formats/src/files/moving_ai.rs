//! The `.map` grids of the Moving AI pathfinding benchmarks.

use jamscope_engine::geometry::{Grid, Size};
use jamscope_engine::maze::{Maze, Tile};

use crate::ParseError;
use crate::error::counted;

fn tile_of(character: char) -> Option<Tile> {
    match character {
        '.' | 'G' | 'S' => Some(Tile::Floor),
        '@' | 'O' | 'T' | 'W' => Some(Tile::Wall),
        _ => None,
    }
}

pub(crate) fn parse(text: &str) -> Result<Maze, ParseError> {
    let mut lines = (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty());
    let size = parse_header(&mut lines).ok_or_else(|| {
        ParseError::after(text, "the header ends early: it needs `height`, `width` and `map` lines")
    })??;

    let mut rows = Vec::new();
    for (number, row) in lines {
        if rows.len() == size.height() as usize {
            let cause = format!("there are more rows than the header's height of {}", rows.len());
            return Err(ParseError::new(number, 1, cause));
        }
        check_row(number, row, size.width() as usize)?;
        rows.push(row.as_bytes());
    }
    if rows.len() < size.height() as usize {
        let cause = format!("the map ends after {} of its {} rows", rows.len(), size.height());
        return Err(ParseError::after(text, cause));
    }
    Ok(Maze::new(Grid::from_fn(size, |cell| {
        tile_of(rows[cell.y as usize][cell.x as usize].into()).unwrap_or(Tile::Wall)
    })))
}

/// `None` if the text ends inside the header.
fn parse_header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Option<Result<Size, ParseError>> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let fault = |column, cause: &str| ParseError::new(number, column, cause);
        let (key, value) = line.trim_start().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
        let side = match key {
            "type" => continue,
            "width" => &mut width,
            "height" => &mut height,
            "map" => {
                let Some((width, height)) = width.zip(height) else {
                    return Some(Err(fault(1, "`height` and `width` must come before `map`")));
                };
                return Some(
                    Size::new(width, height).map_err(|error| fault(1, &error.to_string())),
                );
            }
            _ => return Some(Err(fault(1, "expected a `type`, `height`, `width` or `map` line"))),
        };
        let Ok(cells) = value.trim().parse() else {
            let cause = format!("`{key}` must be a whole number, not `{}`", value.trim());
            return Some(Err(fault(line.len() - value.trim().len() + 1, &cause)));
        };
        *side = Some(cells);
    }
    None
}

fn check_row(number: usize, row: &str, width: usize) -> Result<(), ParseError> {
    if let Some((column, found)) =
        (1..).zip(row.chars()).find(|&(_, found)| tile_of(found).is_none())
    {
        let cause =
            format!("{found:?} is not a map character; use . G S for floor, @ O T W for walls");
        return Err(ParseError::new(number, column, cause));
    }
    if row.len() != width {
        let cause = format!(
            "this row has {}, but the header's width is {width}",
            counted(row.len(), "cell")
        );
        return Err(ParseError::new(number, row.len().min(width) + 1, cause));
    }
    Ok(())
}

pub(crate) fn write(maze: &Maze) -> String {
    let size = maze.size();
    let mut text = format!("type octile\nheight {}\nwidth {}\nmap\n", size.height(), size.width());
    for row in maze.tiles().rows() {
        text.extend(row.iter().map(|&tile| if tile == Tile::Wall { '@' } else { '.' }));
        text.push('\n');
    }
    text
}

pub(crate) fn is_one(text: &str) -> bool {
    text.trim_start().starts_with("type")
}
