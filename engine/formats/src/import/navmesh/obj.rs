//! Navigation meshes in Wavefront OBJ, of which only the vertices and the faces matter.

use std::borrow::Cow;
use std::path::Path;

use jamscope_engine::level::mesh::{FloorMesh, is_mostly_level};

use super::GameMesh;
use crate::import::reader::Reader;
use crate::{FileError, ParseError, read_text};

/// What a line of an OBJ file can start with, besides a vertex or a face.
const KEYWORDS: [&str; 14] = [
    "vt", "vn", "vp", "o", "g", "s", "l", "p", "mtllib", "usemtl", "usemap", "maplib", "mg", "lod",
];

pub const READER: Reader = Reader {
    has_signature: |file| is_one(file.text()),
    in_folders: &["obj"],
    is_no_level,
    read: |file, job| {
        let (vertices, faces) = parse(file.text()).map_err(FileError::parsing(&job.path))?;
        let mesh = FloorMesh::new(&vertices, faces).map_err(|cause| job.fault(cause))?;
        GameMesh::bare(mesh).finish(job)
    },
    ..Reader::PLAIN
};

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('#').next().unwrap_or_default().split_whitespace()
}

/// Whether it comes to a vertex before any line that an OBJ file could not have.
fn is_one(text: &str) -> bool {
    let is_other = |line: &&str| words(line).next().is_none_or(|first| KEYWORDS.contains(&first));
    text.lines().find(|line| !is_other(line)).is_some_and(|line| {
        let mut words = words(line);
        words.next() == Some("v") && words.next().is_some_and(|x| x.parse::<f64>().is_ok())
    })
}

/// Most of a game's OBJ files are art. A navigation mesh says so in its name, or is nearly all floor.
fn is_no_level(path: &Path) -> bool {
    let is_named = super::is_named_as_mesh(path);
    let is_floor =
        |text: &str| parse(text).is_ok_and(|(vertices, faces)| is_mostly_level(&vertices, &faces));
    !read_text(path).is_ok_and(|text| is_one(&text) && (is_named || is_floor(&text)))
}

type ObjVertices = Vec<[f64; 3]>;

fn parse(text: &str) -> Result<(ObjVertices, Vec<Vec<u32>>), ParseError> {
    let (mut vertices, mut faces, mut lines) =
        (ObjVertices::new(), Vec::new(), (1..).zip(text.lines()));
    // A face may name a vertex that comes later.
    let mut farthest = (0, 0);
    while let Some((number, line)) = lines.next() {
        let mut line = Cow::from(line.trim_end());
        while line.ends_with('\\') && !line.contains('#') {
            line.to_mut().pop();
            line.to_mut().extend([" ", lines.next().map_or("", |(_, next)| next.trim_end())]);
        }
        let (fault, mut words) = (|cause: String| ParseError::new(number, 1, cause), words(&line));
        match words.next() {
            Some("v" | "V") => vertices.push(vertex(words).map_err(fault)?),
            Some("f" | "F") => {
                let corners = words.map(|word| corner(word, vertices.len()));
                let corners = corners.collect::<Result<Vec<_>, _>>().map_err(fault)?;
                if corners.len() < 3 {
                    return Err(fault(format!(
                        "a face needs three corners, and this has {}",
                        corners.len()
                    )));
                }
                farthest = corners
                    .iter()
                    .map(|&corner| (corner as usize + 1, number))
                    .fold(farthest, std::cmp::max);
                faces.push(corners);
            }
            _ => {}
        }
    }
    match farthest {
        (vertex, line) if vertex > vertices.len() => Err(ParseError::new(
            line,
            1,
            format!("this face has vertex {vertex}, and the file has only {}", vertices.len()),
        )),
        _ => Ok((vertices, faces)),
    }
}

/// A weight or a colour may follow the position.
fn vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f64; 3], String> {
    let mut number = || {
        let word = words.next().ok_or("a vertex needs three numbers")?;
        // Unity's usual export scripts write numbers as the computer's language does.
        let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse());
        number
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| format!("`{word:.30}` is not a finite number"))
    };
    Ok([number()?, number()?, number()?])
}

/// A vertex's place from 0. A file counts from 1, or back from the `known` vertices so far.
fn corner(word: &str, known: usize) -> Result<u32, String> {
    let index = match word.split('/').next().unwrap_or_default().parse::<i64>() {
        Ok(back @ ..0) => known as i64 + back,
        Ok(number) => number - 1,
        Err(_) => -1,
    };
    index.try_into().map_err(|_| {
        format!("`{word:.30}` is no vertex: they count from 1, or back from -1, and there are {known} so far")
    })
}
