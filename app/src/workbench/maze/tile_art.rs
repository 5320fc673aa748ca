//! Draws the tile art of the maze's level, in the background.

use std::sync::Arc;

use jamscope_formats::{Art, ArtReader, Summary, art_source_of};
use jamscope_world::ArtSource;

use super::MazeBench;
use crate::render::Same;
use crate::tasks::{Task, take_result};

#[derive(Default)]
pub(super) struct TileArt {
    source: Option<ArtSource>,
    /// Each reading of the level's file gives another, and may have changed the tiles alone.
    summary: Option<Same<Summary>>,
    pub drawn: Option<Arc<Art>>,
    pub drawing: Option<Task<Option<Art>>>,
}

impl MazeBench {
    pub(super) fn follow_tile_art(&mut self) {
        let header = &self.document.header;
        let source = header.art.clone().or_else(|| art_source_of(self.maze().source()?));
        let summary = header.summary.clone().map(Same);
        let art = &mut self.tile_art;
        if source != art.source || summary.is_some() && summary != art.summary {
            let draw = |source: ArtSource| {
                self.tasks
                    .run("drawing tile art", move |_| ArtReader::default().read(&source, u32::MAX))
            };
            let drawn = art.drawn.take().filter(|_| source == art.source);
            *art = TileArt { drawing: source.clone().map(draw), source, summary, drawn };
        }
        if let Some(drawn) = take_result(&mut art.drawing) {
            art.drawn = drawn.map(Arc::new);
        }
    }
}
