//! The lines that a game sends beside its rows. To any other reader of the table they are comments.

use std::fmt::Write;
use std::sync::Arc;

use jamscope_engine::level::mesh::{MeshLink, StitchLimits};
use jamscope_engine::recording::{Extra, Figure, GameEngine, MeshPart, Patch, Surface};

use super::rows::{LARGEST, plain_id};

pub const MARK: &str = "#@";
pub const END: &str = "#@end";
const WORDS: [&str; 21] = [
    "overlap", "layers", "engine", "agent", "end", "name", "cell", "up", "wall", "floor", "exit",
    "path", "note", "line", "circle", "label", "rest", "navmesh", "region", "face", "link",
];
const SURFACES: [(&str, Surface); 3] =
    [("wall", Surface::Wall), ("floor", Surface::Floor), ("exit", Surface::Exit)];
const MOST_POINTS: usize = 10_000;
/// Longer text is cut short.
const MOST_LETTERS: usize = 200;

pub fn are_in(text: &str) -> bool {
    let word = |start: usize| text[start + MARK.len()..].split([',', '\r', '\n']).next();
    text.match_indices(MARK).any(|(start, _)| {
        (start == 0 || text[..start].ends_with('\n'))
            && word(start).is_some_and(|word| WORDS.contains(&word))
    })
}

/// Reads any but [`END`], without its mark.
pub fn parse(line: &str) -> Result<Extra, String> {
    let (word, rest) = first_field(line);
    let (name, after_name) = first_field(rest);
    let agent = || plain_id(name).map(Arc::from).map_err(|cause| format!("the agent's id {cause}"));
    let expected = |fields: &str| format!("`{MARK}{word}` takes {fields}");
    if let Some(&(_, surface)) = SURFACES.iter().find(|surface| surface.0 == word) {
        let points = Some(points(rest)?).filter(|points| !points.is_empty());
        let points =
            points.ok_or_else(|| expected("a point, two corners of a box, or a polygon"))?;
        return Ok(Extra::Patch(Patch { surface, points }));
    }
    let start = |across, up| Extra::Mesh(MeshPart::Start(StitchLimits { across, up }));
    Ok(match word {
        "name" => Extra::Name(text(rest)),
        "cell" => match numbers(rest)?[..] {
            [side] if (1e-6..=1e12).contains(&side) => Extra::Cell(side),
            _ => return Err(expected("the side of a cell, above 0")),
        },
        "up" => Extra::YUp,
        "overlap" => Extra::Overlap,
        "layers" => Extra::Layers,
        "engine" => {
            let known =
                GameEngine::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
            Extra::Engine(known.ok_or_else(|| {
                expected(&format!("one of {}", GameEngine::ALL.map(GameEngine::name).join(", ")))
            })?)
        }
        "agent" => Extra::AgentName(agent()?, text(after_name)),
        "navmesh" => match numbers(rest)?[..] {
            [] => start(0.0, 0.0),
            [margin] if margin >= 0.0 => start(margin, margin),
            [across, up] if across.min(up) >= 0.0 => start(across, up),
            _ => return Err(expected("nothing, or the distance within which regions are joined")),
        },
        "region" => Extra::Mesh(MeshPart::Region),
        "face" => match numbers(rest)?.as_chunks() {
            (corners, []) if (3..=MOST_POINTS).contains(&corners.len()) => {
                Extra::Mesh(MeshPart::Face(corners.into()))
            }
            _ => return Err(expected("x, y and z for each of three corners or more")),
        },
        "link" => match numbers(rest)?.as_chunks() {
            (&[from, to], flag @ ([] | [0.0 | 1.0])) => Extra::Mesh(MeshPart::Link(MeshLink {
                ends: [from.into(), to.into()],
                two_way: flag == [1.0],
            })),
            _ => return Err(expected("x, y and z for each end, and then 1 if it leads back too")),
        },
        "rest" => Extra::Rest(rest.split(',').map(text).filter(|it| !it.is_empty()).collect()),
        "path" => Extra::Path(agent()?, points(after_name)?),
        "note" => Extra::Note(agent()?, text(after_name)),
        "line" => Extra::Drawing(text(name), Figure::Line(points(after_name)?)),
        "circle" => match numbers(after_name)?[..] {
            [x, y, radius] if radius >= 0.0 => {
                Extra::Drawing(text(name), Figure::Circle([x, y], radius))
            }
            _ => return Err(expected("a category, x, y and a radius")),
        },
        "label" => {
            let (x, rest) = first_field(after_name);
            let (y, words) = first_field(rest);
            Extra::Drawing(text(name), Figure::Label([number(x)?, number(y)?], text(words)))
        }
        _ => return Err(format!("`{MARK}{word:.40}` is none of {}", WORDS.join(", "))),
    })
}

/// The line that [`parse`] reads an extra from.
pub fn format(extra: &Extra) -> String {
    let with_numbers = |mut line: String, numbers: &[f64]| {
        numbers.iter().for_each(|number| _ = write!(line, ",{number}"));
        line
    };
    let listed = |line: String, points: &[[f64; 2]]| with_numbers(line, points.as_flattened());
    match extra {
        Extra::Name(name) => format!("name,{name}"),
        Extra::Cell(side) => format!("cell,{side}"),
        Extra::YUp => "up".into(),
        Extra::Overlap => "overlap".into(),
        Extra::Layers => "layers".into(),
        Extra::Engine(engine) => format!("engine,{}", engine.name()),
        Extra::AgentName(id, name) => format!("agent,{id},{name}"),
        Extra::Mesh(MeshPart::Start(StitchLimits { across, up })) => {
            format!("navmesh,{across},{up}")
        }
        Extra::Mesh(MeshPart::Region) => "region".into(),
        Extra::Mesh(MeshPart::Face(corners)) => with_numbers("face".into(), corners.as_flattened()),
        Extra::Mesh(MeshPart::Link(MeshLink { ends, two_way })) => format!(
            "{},{}",
            with_numbers("link".into(), ends.map(<[f64; 3]>::from).as_flattened()),
            u8::from(*two_way)
        ),
        Extra::Rest(states) => format!("rest,{}", states.join(",")),
        Extra::Patch(Patch { surface, points }) => {
            listed(SURFACES[*surface as usize].0.into(), points)
        }
        Extra::Path(agent, points) => listed(format!("path,{agent}"), points),
        Extra::Note(agent, text) => format!("note,{agent},{text}"),
        Extra::Drawing(category, Figure::Line(points)) => {
            listed(format!("line,{category}"), points)
        }
        Extra::Drawing(category, Figure::Circle([x, y], radius)) => {
            format!("circle,{category},{x},{y},{radius}")
        }
        Extra::Drawing(category, Figure::Label([x, y], text)) => {
            format!("label,{category},{x},{y},{text}")
        }
    }
}

fn first_field(text: &str) -> (&str, &str) {
    let (first, rest) = text.split_once(',').unwrap_or((text, ""));
    (first.trim(), rest)
}

fn text(field: &str) -> Arc<str> {
    let letters = field.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    String::from_iter(letters.take(MOST_LETTERS)).trim().into()
}

fn number(field: &str) -> Result<f64, String> {
    let value = field.trim().parse().ok().filter(|value: &f64| value.abs() <= LARGEST);
    value.ok_or_else(|| format!("expected a number such as 12.5, not `{field:.40}`"))
}

fn numbers(fields: &str) -> Result<Vec<f64>, String> {
    fields.trim().split_terminator(',').map(number).collect()
}

fn points(fields: &str) -> Result<Arc<[[f64; 2]]>, String> {
    match numbers(fields)?.as_chunks() {
        (points, []) if points.len() <= MOST_POINTS => Ok(points.into()),
        (_, []) => Err(format!("a line can have at most {MOST_POINTS} points")),
        _ => Err("its last point has an x and no y".into()),
    }
}
