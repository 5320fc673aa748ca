//! Numbers and names as people read them.

/// A whole number with its thousands set apart.
pub fn thousands(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A number and its noun: "1 agent", "1,200 agents".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// A number with at most two decimals and no trailing zeros.
pub fn decimal(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn cells(length: f32) -> String {
    match decimal(length.into()) {
        one if one == "1" => "1 cell".into(),
        other => format!("{other} cells"),
    }
}

/// A component of a move, in cells.
pub fn signed(length: f32) -> String {
    if length.abs() < 0.0005 { "0".into() } else { format!("{length:+.3}") }
}

pub fn percent(share: f32) -> String {
    format!("{}%", (share * 100.0).round() + 0.0)
}

/// A name cut to fit in a legend or a narrow row.
pub fn short(name: &str) -> String {
    shortened(name, 12)
}

pub fn shortened(name: &str, longest: usize) -> String {
    if name.chars().count() <= longest {
        name.to_owned()
    } else {
        name.chars().take(longest - 1).chain(['…']).collect()
    }
}

/// An error's message as a sentence.
pub fn sentence(message: impl ToString) -> String {
    format!("{}.", capitalised(&message.to_string()))
}

pub fn seconds(ticks: u32, tick_ms: f64) -> String {
    format!("{} s", decimal(f64::from(ticks) * tick_ms / 1000.0))
}

pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("–".into(), |value| value.to_string())
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A game's state in so many letters. The end of a name such as `UNIT.GATHER.WALKING` says the most.
pub fn state(name: &str, most: usize) -> String {
    let mut ends =
        name.match_indices(['.', '/', ':', '>']).map(|(at, _)| &name[at + 1..]).peekable();
    let mut end = name;
    while let Some(shorter) = ends.next_if(|next| end.chars().count() > most && !next.is_empty()) {
        end = shorter;
    }
    shortened(end.trim_start_matches(':'), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([0u32, 999, 1000, 1_234_567].map(thousands), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([1u32, 2].map(|number| count(number, "tick")), ["1 tick", "2 ticks"]);
        assert_eq!([2.0, 1.0 / 3.0, -0.001].map(decimal), ["2", "0.33", "0"]);
    }
}
