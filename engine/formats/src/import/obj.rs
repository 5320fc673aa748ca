//! Navigation meshes in Wavefront OBJ, of which only the vertices and the faces matter.

use std::{borrow::Cow, path::Path, sync::Arc};

use jamscope_engine::{
    level::mesh::{FloorMesh, MeshError, Storey, is_mostly_level},
    maze::{Maze, Model},
};

use super::{job::ImportJob, level::Level, reader::Reader};
use crate::{FileError, ParseError, error::counted, read_text};

/// What a line of an OBJ file can start with, besides a vertex or a face.
const KEYWORDS: [&str; 14] = [
    "vt", "vn", "vp", "o", "g", "s", "l", "p", "mtllib", "usemtl", "usemap", "maplib", "mg", "lod",
];

pub(super) const READER: Reader = Reader {
    has_signature: |file| is_one(file.text()),
    in_folders: &["obj"],
    is_no_level,
    read: |file, mut job| {
        let (vertices, faces) = parse(file.text()).map_err(FileError::parsing(&job.path))?;
        let mesh = FloorMesh::new(&vertices, faces).map_err(|cause| job.fault(cause))?;
        let maze = lay_out(mesh, &mut job)?;
        job.finish(maze)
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
    let is_named =
        path.file_stem().is_some_and(|stem| stem.to_string_lossy().to_lowercase().contains("nav"));
    let is_floor =
        |text: &str| parse(text).is_ok_and(|(vertices, faces)| is_mostly_level(&vertices, &faces));
    !read_text(path).is_ok_and(|text| is_one(&text) && (is_named || is_floor(&text)))
}

type Vertices = Vec<[f64; 3]>;

fn parse(text: &str) -> Result<(Vertices, Vec<Vec<u32>>), ParseError> {
    let (mut vertices, mut faces, mut lines) =
        (Vertices::new(), Vec::new(), (1..).zip(text.lines()));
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

fn lay_out(mesh: FloorMesh, job: &mut ImportJob) -> Result<Maze, FileError> {
    job.check_choices()?;
    let mesh = Arc::new(mesh);
    job.summary.offer.levels = (0..mesh.storeys()).map(|number| number.to_string()).collect();
    let unknown = |wanted: &String| MeshError::NoStorey {
        wanted: format!("`{wanted}`"),
        count: mesh.storeys(),
    };
    let storey = || {
        let wanted = job.choices.level.as_ref().map(|name| name.parse().map_err(|_| unknown(name)));
        let number = wanted.transpose()?.unwrap_or(mesh.main_storey());
        let cell = match job.choices.cell_size {
            Some(size) => size.units(),
            None => match Storey::fitted(Arc::clone(&mesh))? {
                fitted if fitted.number() == number => return Ok(fitted),
                fitted => fitted.cell_size(),
            },
        };
        Storey::new(Arc::clone(&mesh), number, cell)
    };
    let storey = storey().map_err(|cause| job.fault(cause))?;

    job.take_cell_size(storey.cell_size())?;
    job.note(format!(
        "It has {} in {} on {}, with {} up.",
        counted(mesh.faces().len(), "face"),
        counted(mesh.islands(), "island"),
        counted(mesh.storeys(), "storey"),
        mesh.up().name(),
    ));
    if mesh.storeys() > 1 {
        job.warn(format!(
            "A crowd runs on storey {} alone, of 0 to {}. A single path can cross them all.",
            storey.number(),
            mesh.storeys() - 1,
        ));
    }
    if !storey.follows_well() {
        job.note("Its cells are too large for some narrow ways, which only the navmesh model has; a smaller cell size follows them.".into());
    }
    let mut maze = Level::placed(storey.tiles(), storey.transform()).into_maze(job)?;
    let level = Some(storey.number().to_string());
    let source = maze.source().cloned().map(|mut source| {
        source.choices.level = level;
        source
    });
    maze.set_source(source).map_err(|cause| job.fault(cause))?;
    maze.set_storey(Some(storey));
    maze.settings_mut().model = Model::Navmesh;
    Ok(maze)
}
