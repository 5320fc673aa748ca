//! Micromouse text mazes. Every post, wall and square becomes a cell.

use jamscope_engine::geometry::Size;
use jamscope_engine::maze::Maze;

use super::reader::Reader;
use crate::ParseError;
use crate::files::rows;

const POSTS: [char; 2] = ['o', '+'];
const MOST_TITLE_LINES: usize = 10;

pub(super) const READER: Reader = Reader {
    is_surely: |file| is_one(file.text()),
    read: |file, job| job.finish_plain(parse(file.text())),
    ..Reader::PLAIN
};

fn is_top_edge(line: &str) -> bool {
    line.trim_start().starts_with(POSTS) && ["--o", "--+"].iter().any(|wall| line.contains(wall))
}

fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim_end))
}

pub(super) fn is_one(text: &str) -> bool {
    text.lines().filter(|line| !line.trim().is_empty()).take(MOST_TITLE_LINES).any(is_top_edge)
}

/// The maze, and notes on what was passed over.
pub(super) fn parse(text: &str) -> Result<(Maze, Vec<String>), ParseError> {
    // A damaged top edge must not pass for a title.
    let is_title = |line: &str| {
        !is_top_edge(line)
            && !line.contains("o--")
            && !line.contains("+--")
            && !line.trim_start().starts_with('|')
    };
    let titles = numbered(text.trim_end())
        .take_while(|line| is_title(line.1))
        .filter(|line| !line.1.is_empty());
    let notes = titles.map(|(line, _)| format!("Line {line} is taken for a title.")).collect();
    let lines = numbered(text.trim_end()).skip_while(|line| is_title(line.1));
    let (first, top) = lines.clone().next().unwrap_or((1, ""));
    let indent = top.chars().take_while(|letter| letter.is_whitespace()).count();
    let pitch = top
        .chars()
        .skip(indent + 1)
        .position(|letter| POSTS.contains(&letter))
        .map_or(4, |gap| gap + 1)
        .max(2);
    let squares = (top.chars().count().saturating_sub(indent + 1)).div_ceil(pitch);
    let height = lines.clone().count();
    Size::new(2 * squares as u64 + 1, height as u64)
        .map_err(|error| ParseError::new(first, 1, error))?;

    let ruler = Ruler { indent, pitch, squares };
    let row = |(line, text)| {
        ruler
            .row(text, (line - first) % 2 == 0)
            .map_err(|(at, cause)| ParseError::new(line, at + 1, cause))
    };
    let cells: Vec<String> = lines.map(row).collect::<Result<_, _>>()?;
    if height % 2 == 0 || height == 1 {
        return Err(ParseError::new(
            first + height - 1,
            1,
            "the maze ends without its bottom row of posts",
        ));
    }
    let cells: Vec<_> = cells.iter().map(String::as_str).collect();
    let maze =
        rows::parse(&cells).map_err(|error| ParseError::new(first + error.row, 1, error.cause))?;
    Ok((maze, notes))
}

/// Where the posts stand in a line.
struct Ruler {
    indent: usize,
    pitch: usize,
    squares: usize,
}

impl Ruler {
    /// A line as a text maze's row, or the position and cause of its fault.
    fn row(&self, line: &str, has_posts: bool) -> Result<String, (usize, String)> {
        let end = self.indent + self.squares * self.pitch + 1;
        let mut characters: Vec<_> = line.chars().take(end + 1).collect();
        if characters.len() > end {
            return Err((
                end,
                format!("this row is longer than the top one, which has {} squares", self.squares),
            ));
        }
        if let Some(at) =
            characters.iter().take(self.indent).position(|letter| !letter.is_whitespace())
        {
            return Err((at, "this row starts left of the top one".into()));
        }
        // Editors trim the spaces of an open east side, but never a post.
        if characters.len() < end && has_posts {
            return Err((
                characters.len(),
                format!("this row ends early: the top one has {} squares", self.squares),
            ));
        }
        characters.resize(end, ' ');
        let mut row = String::new();
        for at in (self.indent..end).step_by(self.pitch) {
            row.push(match (has_posts, characters[at]) {
                (true, 'o' | '+') | (false, '|') => '#',
                (false, ' ') => '.',
                (true, found) => {
                    return Err((at, format!("expected a post, `o` or `+`, not {found:?}")));
                }
                (false, found) => {
                    return Err((at, format!("expected `|` or a space, not {found:?}")));
                }
            });
            let Some(between) = characters.get(at + 1..at + self.pitch) else { break };
            let between: String = between.iter().collect();
            row.push(match (has_posts, between.trim()) {
                (_, "") => '.',
                (true, _) if between.chars().all(|letter| letter == '-') => '#',
                (false, "S") => 'b',
                (false, "G") => 'E',
                (true, _) => {
                    return Err((
                        at + 1,
                        format!("expected only dashes or only spaces, not `{between}`"),
                    ));
                }
                (false, found) => {
                    return Err((
                        at + 1,
                        format!("a square holds `S`, `G` or nothing, not `{found}`"),
                    ));
                }
            });
        }
        Ok(row)
    }
}
