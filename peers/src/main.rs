//! Times the engine beside its peers: one row of `docs/performance.md`, chosen by name.
//!
//! `scripts/bench` starts a process for each row, so that peak memory is that row's own. Within a
//! row the two sides take turns, so that a machine whose speed drifts is fair to both.
//!
//! `scripts/validate` has it compare how crowds flow instead.

mod array_bfs;
mod measure;
mod outflow;
mod peer;
mod rows;
mod scenes;
mod score;
mod table;
mod validation;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let names = rows::ALL.map(|row| row.name).join(" ");
    let result = match &arguments[..] {
        [] => {
            println!("{names}");
            Ok(())
        }
        [name, first, end] if name == "score" => (|| score::run(first.parse()?..end.parse()?))(),
        [data, name] => match rows::ALL.iter().find(|row| row.name == name) {
            Some(row) => (row.run)(Path::new(data)),
            None => Err(format!("there is no row `{name}`; the rows are: {names}").into()),
        },
        [data, name, python] if name == "validation" => {
            validation::run(Path::new(data), Path::new(python))
        }
        _ => Err("expected the data folder and a row's name, or nothing to list the rows".into()),
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
