//! The frame rate and the unit of length that a recording states in its comments.

use jamscope_engine::level::mesh::Up;

use crate::table::{Row, SAMPLE_LINES, TextTable, number};

/// The words and numbers of each comment, in lower case.
fn comments(table: TextTable) -> impl Iterator<Item = Vec<String>> {
    table.rows().take(SAMPLE_LINES).filter(Row::is_comment).map(|row| {
        let text = row.text.to_lowercase().replace("fps", " fps ");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !".,".contains(letter));
        let trimmed = words.map(|word| word.trim_matches(['.', ',']).to_owned());
        trimmed.filter(|word| !word.is_empty()).collect()
    })
}

/// As in `#framerate: 10.00`, `# FPS = 16` or `# filmed at 25 fps`.
pub fn frame_rate(table: TextTable) -> Option<f64> {
    comments(table).find_map(|words| {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        (0..words.len()).find_map(|start| match words[start..] {
            ["framerate" | "fps", rate, ..]
            | ["framerate", "fps" | "hz", rate, ..]
            | ["frame", "rate", rate, ..]
            | [rate, "fps", ..]
                if number(rate).is_some() =>
            {
                number(rate)
            }
            _ => None,
        })
    })
}

/// As in `# up: y`.
pub fn up(table: TextTable) -> Option<Up> {
    comments(table)
        .find_map(|words| [Up::Y, Up::Z].into_iter().find(|up| words == ["up", up.name()]))
}

/// As in `#X,Y,Z: the agents coordinates (in cm)` or `# unit: m`.
pub fn metres_per_unit(table: TextTable) -> Option<f64> {
    let is_about_positions = |word: &String| {
        word == "x" || ["x,", "coord", "position", "unit"].iter().any(|stem| word.starts_with(stem))
    };
    comments(table).find_map(|words| {
        words.iter().skip_while(|word| !is_about_positions(word)).find_map(|word| metres_in(word))
    })
}

pub fn metres_in(unit: &str) -> Option<f64> {
    match unit.trim_end_matches('s').replace("meter", "metre").as_str() {
        _ if unit == "ms" => None,
        "m" | "metre" => Some(1.0),
        "cm" | "centimetre" => Some(0.01),
        "mm" | "millimetre" => Some(0.001),
        _ => None,
    }
}
