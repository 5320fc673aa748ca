//! A list of paths to find: a row for each, with the columns `sx sy gx gy`.

use std::path::Path;

use super::{FileError, ParseError, disk, encoding};

const COLUMNS: [&str; 4] = ["sx", "sy", "gx", "gy"];

/// A start and a goal.
type Query = [[f64; 2]; 2];

/// Reads the start and goal of each row. Without a header that names the four columns, they are the
/// first four. Tabs, commas, semicolons or spaces may part them.
pub fn load_path_queries(path: &Path) -> Result<Vec<Query>, FileError> {
    let bytes =
        disk::read_bounded(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    let parsed = encoding::decode(bytes).and_then(|text| parse(&encoding::normalise(&text)));
    parsed.map_err(|cause| FileError::Parse { path: path.into(), cause })
}

fn parse(text: &str) -> Result<Vec<Query>, ParseError> {
    let is_blank =
        |fields: &[&str]| fields.iter().all(|field| field.is_empty()) || fields[0].starts_with('#');
    let mut rows = (1..).zip(text.lines().map(fields)).filter(|(_, row)| !is_blank(row)).peekable();
    let header = rows.next_if(|(_, row)| row.iter().all(|field| field.parse::<f64>().is_err()));
    let named = header.as_ref().map(|(_, row)| {
        COLUMNS.map(|name| row.iter().position(|it| it.eq_ignore_ascii_case(name)))
    });
    let columns = match named {
        Some([Some(sx), Some(sy), Some(gx), Some(gy)]) => [sx, sy, gx, gy],
        _ => [0, 1, 2, 3],
    };
    let query = |(line, row): (usize, Vec<&str>)| {
        let [sx, sy, gx, gy] = std::array::from_fn(|index| {
            let field = row.get(columns[index]).copied().unwrap_or_default();
            let cause =
                || format!("`{}` must be a number such as 12.5, not `{field}`", COLUMNS[index]);
            field
                .parse()
                .ok()
                .filter(|it: &f64| it.is_finite())
                .ok_or_else(|| ParseError::new(line, 1, cause()))
        });
        Ok([[sx?, sy?], [gx?, gy?]])
    };
    rows.map(query).collect()
}

fn fields(line: &str) -> Vec<&str> {
    match ['\t', ';', ','].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => {
            line.split(separator).map(|field| field.trim().trim_matches('"')).collect()
        }
        None => line.split_whitespace().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_by_their_names_or_else_by_their_order() {
        for text in [
            "1 2 3.5 4 9",
            "a,b,c,d\n1,2,3.5,4\n,,,\n",
            "# note\ncost\tgx\tgy\tSX\tsy\n9\t3.5\t4\t1\t2",
        ] {
            assert_eq!(parse(text), Ok(vec![[[1.0, 2.0], [3.5, 4.0]]]), "{text}");
        }
        let error = parse("1\t2\t3\t4\n1\t2\t3,5\t4").unwrap_err();
        assert_eq!(error.to_string(), "2:1: `gx` must be a number such as 12.5, not `3,5`");
    }
}
