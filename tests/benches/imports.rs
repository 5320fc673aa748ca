//! The time and memory that opening each imported format takes, and ten times as much of it.
//!
//! `cargo bench -p jamscope-tests --bench imports`

#[path = "../engine/imports/samples.rs"]
#[allow(dead_code, clippy::unwrap_used, reason = "it is shared with the tests")]
mod samples;

#[path = "../engine/imports/scenes.rs"]
#[allow(dead_code, reason = "it is shared with the tests")]
mod scenes;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use jamscope_formats as formats;
use samples::{layer, level, png, project, tmx, zlib};
use scenes::Version;

const WIDTH: usize = 1000;
const ROWS: usize = 200;
const REPEATS: usize = 3;

type Writer = fn(usize) -> Vec<u8>;

const FILES: [(&str, Writer); 14] = [
    ("csv.tmx", |rows| {
        tmx(WIDTH as u32, rows as u32, &layer("L", &lines(rows, ",").join(",\n"))).into()
    }),
    ("zlib.tmx", |rows| {
        let data = zlib(&cells(rows).collect::<Vec<_>>());
        let layer =
            format!(r#"<layer><data encoding="base64" compression="zlib">{data}</data></layer>"#);
        tmx(WIDTH as u32, rows as u32, &layer).into()
    }),
    ("shapes.tmx", |rows| {
        let tileset = r#"<tileset firstgid="1"><tile id="0"><objectgroup><object width="9" height="9"/></objectgroup></tile></tileset>"#;
        tmx(
            WIDTH as u32,
            rows as u32,
            &(tileset.to_owned() + &layer("L", &lines(rows, ",").join(",\n"))),
        )
        .into()
    }),
    ("tiles.csv", |rows| lines(rows, ",").join("\n").replace('0', "-1").into()),
    ("level.ldtk", |rows| {
        let lines = lines(rows, "");
        let level = level("L", [0; 3], &lines.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
        project([Some("wall"), None], &[level]).to_string().into()
    }),
    ("world.ldtk", |rows| {
        let level = |index: i32| {
            level(
                &format!("L{index}"),
                [index % 20 * 5, index / 20 * 5, 0],
                &["11011", "10001", "00000", "10001", "11011"],
                &[],
            )
        };
        project([Some("wall"), None], &(0..rows as i32 * 5).map(level).collect::<Vec<_>>())
            .to_string()
            .into()
    }),
    ("map.tscn", |rows| scene(Version::Map4, rows)),
    ("layer.tscn", |rows| scene(Version::Layer4, rows)),
    ("mesh.obj", mesh),
    ("grid.csv", |rows| lines(rows, ",").join("\n").into()),
    ("mask.png", |rows| {
        png(
            [WIDTH as u32, rows as u32],
            png::ColorType::Grayscale,
            &cells(rows).map(|cell| 255 - 255 * cell as u8).collect::<Vec<_>>(),
        )
    }),
    ("mouse.txt", |rows| {
        let [posts, squares] =
            ["o---", "|   "].map(|part| part.repeat(WIDTH / 2) + &part[..1] + "\n");
        ((posts.clone() + &squares).repeat(rows / 2) + &posts).into()
    }),
    ("headerless.txt", |rows| {
        let row = |index: usize| {
            format!(
                "{}\t{}\t{}.25\t{}.5\n",
                index / 200 * 10,
                index % 200,
                index / 200 % 500,
                index * 7 % 200
            )
        };
        (0..rows * 500).map(row).collect::<String>().into()
    }),
    ("recording.csv", |rows| {
        let row = |index: usize| {
            format!("{},{},{}.25,{}.5\n", index / 200, index % 200, index / 200 % 500, index % 200)
        };
        ["tick,id,x,y\n".into()]
            .into_iter()
            .chain((0..rows * 500).map(row))
            .collect::<String>()
            .into()
    }),
];

fn cells(rows: usize) -> impl Iterator<Item = u32> {
    (0..rows * WIDTH).map(|index| u32::from(index % 7 == 0))
}

fn lines(rows: usize, separator: &str) -> Vec<String> {
    let digits: Vec<_> = cells(rows).map(|cell| ["0", "1"][cell as usize]).collect();
    digits.chunks(WIDTH).map(|row| row.join(separator)).collect()
}

fn scene(version: Version, rows: usize) -> Vec<u8> {
    let lines: Vec<_> =
        lines(rows, "").iter().map(|row| row.replace('1', "#").replace('0', ".")).collect();
    scenes::tiled(version, [0, 0], &lines).into()
}

/// Hills with pillars on them, of 50 triangles for each row. Each has vertices of its own, as from Unity.
fn mesh(rows: usize) -> Vec<u8> {
    let squares =
        (0..).map(|index| [index % 200, index / 200]).filter(|[x, z]| x % 5 != 2 || z % 5 != 2);
    let triangles = squares.flat_map(|[x, z]| {
        [[[x, z], [x, z + 1], [x + 1, z]], [[x + 1, z], [x, z + 1], [x + 1, z + 1]]]
    });
    let vertex =
        |[x, z]: [usize; 2]| format!("v {x}.{} 0.{} {z}.{}\n", x * z % 3, (x + z) % 4, (x + z) % 3);
    triangles
        .take(50 * rows)
        .map(|corners| corners.map(vertex).concat() + "f -3 -2 -1\n")
        .collect::<String>()
        .into()
}

/// The best time in milliseconds, and the most megabytes held at once.
fn measure(path: &Path) -> Result<[f64; 2], Box<dyn Error>> {
    let mut best = f64::INFINITY;
    for _ in 0..REPEATS {
        let start = Instant::now();
        formats::open(path)?;
        best = best.min(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok([best, allocation_counter::measure(|| _ = formats::open(path)).bytes_max as f64 / 1e6])
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    println!("file               ms   10x ms  ratio       MB   10x MB  ratio");
    for (name, write) in FILES {
        let path = folder.path().join(name);
        fs::write(&path, write(ROWS))?;
        let small = measure(&path)?;
        fs::write(&path, write(10 * ROWS))?;
        let large = measure(&path)?;
        let [time, memory] = [0, 1].map(|index| {
            format!("{:8.1} {:8.1} {:6.1}", small[index], large[index], large[index] / small[index])
        });
        println!("{name:13}{time} {memory}");
    }
    Ok(())
}
