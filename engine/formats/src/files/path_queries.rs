//! A list of paths to find: a row for each, with the columns `sx sy gx gy`.

use std::path::Path;

use crate::table::{Row, SAMPLE_LINES, TextTable, plain_name};
use crate::{FileError, ParseError, read_text};

const COLUMNS: [&str; 4] = ["sx", "sy", "gx", "gy"];

/// What a header may call the start and the goal, before or after `x` and `y`.
const ENDS: [&[&str]; 2] = [
    &["s", "start", "from", "source", "src", "origin", "begin", "a"],
    &["g", "goal", "to", "target", "dest", "dst", "destination", "end", "finish", "t", "e", "b"],
];
const NUMBERED_ENDS: [[&str; 2]; 2] = [["0", "1"], ["1", "2"]];

/// A start and a goal.
type PathQueryRow = [[f64; 2]; 2];

/// Reads the start and goal of each row. Without a header that names the four columns, they are the
/// first four. Tabs, commas, semicolons or spaces may part them.
pub fn load_path_queries(path: &Path) -> Result<Vec<PathQueryRow>, FileError> {
    parse(&read_text(path)?).map_err(FileError::parsing(path))
}

fn named_columns(row: &Row) -> Option<[usize; 4]> {
    let names: Vec<_> = row.fields.iter().map(|field| plain_name(field)).collect();
    let point = |end: &str| {
        let [x, y] = ["x", "y"].map(|axis| {
            let spellings =
                [format!("{end}{axis}"), format!("{axis}{end}"), format!("{end}pos{axis}")];
            names.iter().position(|name| spellings.contains(name))
        });
        Some([x?, y?])
    };
    let worded = ENDS.map(|words| words.iter().find_map(|word| point(word)));
    let numbered = NUMBERED_ENDS.map(|ends| ends.map(point));
    std::iter::once(worded).chain(numbered).find_map(|[start, goal]| {
        let ([sx, sy], [gx, gy]) = (start?, goal?);
        Some([sx, sy, gx, gy])
    })
}

fn parse(text: &str) -> Result<Vec<PathQueryRow>, ParseError> {
    let table = TextTable::new(text);
    let rows = || table.rows().filter(Row::is_data);
    let header = rows().take(SAMPLE_LINES).find_map(|row| Some((row.line, named_columns(&row)?)));
    let is_numeric = |row: &Row| row.count_numbers() >= 2 || row.field(0).starts_with('#');
    // With no numbers anywhere, only the first row can be passed over as a header.
    let first = rows().find(is_numeric).or_else(|| rows().nth(1)).map(|row| row.line);
    let is_heading =
        |row: &Row| row.line < header.map(|header| header.0 + 1).or(first).unwrap_or(usize::MAX);
    let unknown = rows().take_while(is_heading).last().filter(|row| {
        let is_as_wide = |data: Row| data.filled().len() == row.filled().len();
        let has_more = row.filled().len() > 4 || plain_name(row.field(0)) == "id";
        header.is_none() && has_more && rows().find(is_numeric).is_some_and(is_as_wide)
    });
    if let Some(row) = unknown {
        return Err(row.fault("it is unclear which four columns are the start and the goal; name them sx, sy, gx and gy"));
    }
    let columns = header.map_or([0, 1, 2, 3], |(_, columns)| columns);
    let mut numbers = table.numbers();
    let query = |row: Row| {
        let [sx, sy, gx, gy] =
            std::array::from_fn(|index| numbers.read(&row, columns[index], COLUMNS[index]));
        Ok([[sx?, sy?], [gx?, gy?]])
    };
    let queries: Vec<_> = rows().skip_while(is_heading).map(query).collect::<Result<_, _>>()?;
    if queries.is_empty() {
        return Err(ParseError::new(1, 1, "there is no row of sx, sy, gx and gy"));
    }
    numbers.finish().map(|()| queries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_by_their_names_or_else_by_their_order() {
        for text in [
            "1 2 3.5 4 9",
            "id,start_x,start_y,goal_x,goal_y\n7,1,2,3.5,4",
            "n;To X;To Y;From X (cells);From Y (cells)\n7;3,5;4;1;2",
            "case x1 y1 x2 y2\n7 1 2 3.5 4",
            "a,b,c,d\n1,2,3.5,4\n,,,\n",
            "# note\ncost\tgx\tgy\tSX\tsy\n9\t3.5\t4\t1\t2",
            "Trips, week 2;;;\n\nsx;sy;gx;gy\n1;2;3,5;4",
        ] {
            assert_eq!(parse(text), Ok(vec![[[1.0, 2.0], [3.5, 4.0]]]), "{text}");
        }
    }

    #[test]
    fn a_value_that_is_missing_or_in_doubt_is_named() {
        for (text, message) in [
            ("1\t2\t3\t4\n#N/A\t2\t3\t4", "2:1: `sx` must be a number such as 12.5, not `#N/A`"),
            ("1\t2\t3\t4\n1\t2\t3,500\t4", "2:1: the comma in `3,500` may mark"),
            ("id,p,q,r,s\n7,1,2,3,4", "1:1: it is unclear which four columns"),
            ("sx\tsy\tgx\tgy\n", "1:1: there is no row"),
            ("1,5;2;3;4\n1.000;2;3;4", "2:1: `1.000` has `.` where line 1 has `,`"),
        ] {
            assert!(parse(text).unwrap_err().to_string().starts_with(message), "{text}");
        }
    }
}
