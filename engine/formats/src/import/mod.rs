//! Levels from other editors.
//!
//! Each reader makes an [`ImportedLevel`](level::ImportedLevel): walls, and the things that lie on them. What the
//! things become, how levels join into a world and what the summary says is shared.

mod job;
mod world_builder;

mod arrangement;
mod art;
mod backdrop;
mod bytes;
mod doors;
mod features;
mod free_ground;
mod godot;
mod id_grid;
mod ldtk;
mod level;
mod locks;
mod mask;
mod maze_defence;
mod micromouse;
mod names;
mod navmesh;
mod offer;
mod openings;
mod pixels;
pub(crate) mod reader;
mod shape;
mod sheet;
mod source_formats;
mod sprite;
mod summary;
mod tiled;
mod words;

pub use art::{Art, ArtReader, art_source_of};
pub(crate) use godot::named_in as named_by_godot;
pub(crate) use job::{Purpose, Wanted};
pub use maze_defence::{LineError, maze_defence_line, parse_maze_defence};
pub use offer::{ObjectType, Offer, WallCandidate};
pub use pixels::{Image, load_image};
pub use source_formats::SourceFormat;
pub(crate) use summary::listing;
pub use summary::{CutOff, Ignored, Summary};
pub(crate) use tiled::world::{layouts_in, maps_by_pattern, maps_in, read_folder};
