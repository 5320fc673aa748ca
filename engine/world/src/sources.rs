//! Maps that follow a file. Each keeps the maze that it last read, so a missing file loses nothing.

use std::path::PathBuf;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::{Maze, Source};

use crate::{ArtSource, Map, MapId, PortalKind, World, WorldError};

/// What the file that a map follows was found to hold.
#[derive(Clone, Debug)]
pub struct SourceReading {
    pub map: MapId,
    /// The maze and its source as that is now, or why there is none.
    pub found: Result<(Arc<Maze>, Source), String>,
    pub path: PathBuf,
    pub level: Option<String>,
}

impl World {
    /// The files that its maps follow, each once.
    pub fn source_files(&self) -> Vec<PathBuf> {
        let sources = self.maps().filter_map(|(_, map)| map.source_file());
        let mut paths: Vec<_> = sources.map(|source| source.path.clone()).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    /// Brings maps up to date with their files, and gives those whose mazes have changed. A map that
    /// cannot follow stays as it is, and a check says why.
    pub fn follow_sources(&mut self, readings: &[SourceReading]) -> Vec<MapId> {
        let followed = |reading: &SourceReading| {
            let old = self.map(reading.map)?;
            let source = old.source_file()?;
            let is_same_link =
                (&source.path, &source.choices.level) == (&reading.path, &reading.level);
            let new = is_same_link.then(|| old.following(source, reading))?;
            (new != **old).then_some((reading.map, new))
        };
        let changed: Vec<_> = readings.iter().filter_map(followed).collect();
        if changed.is_empty() {
            return Vec::new();
        }
        let is_resized = changed.iter().any(|(id, map)| map.size() != self[*id].size());
        let mut rework = if is_resized { self.rework_layout() } else { self.rework() };
        let mut redrawn = Vec::new();
        for (id, map) in changed {
            redrawn.extend((map.stored_maze() != self[id].stored_maze()).then_some(id));
            rework.maps[id.index()] = map.into();
        }
        self.adopt(rework);
        redrawn
    }

    /// Makes a map a copy, which no longer follows its file.
    pub fn make_copy(&mut self, id: MapId) -> Result<(), WorldError> {
        self.check_map(id)?;
        self.change_sources(|map, _, source| _ = source.take_if(|_| map == id));
        Ok(())
    }

    /// Changes which files maps follow, or how those are named, and reads none.
    pub fn change_sources(&mut self, change: impl Fn(MapId, &Map, &mut Option<Source>)) {
        let changes = self.maps().filter_map(|(id, map)| {
            let mut source = map.source_file().cloned();
            change(id, map, &mut source);
            (source.as_ref() != map.source_file()).then_some((id, source))
        });
        for (id, source) in changes.collect::<Vec<_>>() {
            let map = Arc::make_mut(&mut Arc::make_mut(&mut self.map_set).maps[id.index()]);
            map.file_fault.take_if(|_| source.is_none());
            map.source_mut().file = source;
        }
    }

    /// Changes where the maps' tile art is read from.
    pub fn change_art(&mut self, change: impl Fn(Option<&ArtSource>) -> Option<ArtSource>) {
        for index in 0..self.map_set.maps.len() {
            let old = self.map_set.maps[index].source().art.as_ref();
            let art = change(old);
            if art.as_ref() != old {
                let map_set = Arc::make_mut(&mut self.map_set);
                Arc::make_mut(&mut map_set.maps[index]).source_mut().art = art;
            }
        }
    }
}

impl Map {
    fn following(&self, old: &Source, reading: &SourceReading) -> Self {
        let followed = reading.found.clone().and_then(|(maze, new)| {
            if self.stored_maze() == Some(&maze) && *old == new {
                return Ok(self.clone());
            }
            // A level that has grown to the left or upwards takes its portals along.
            let shift = old.shift_to(&new);
            let moved = self.redrawn(|source| {
                (source.maze, source.file) = (Some(maze), Some(new));
                let moved = |area: Rect| {
                    let corner = Cell::new(area.min.x + shift.x, area.min.y + shift.y);
                    Rect::new(corner, area.width(), area.height())
                };
                for portal in &mut source.portals {
                    portal.area = portal.area.map(moved);
                    portal.kind =
                        portal.kind.door().map(moved).map_or(portal.kind, PortalKind::Door);
                }
                source.outlines.iter_mut().for_each(|area| *area = moved(*area));
                source
                    .items
                    .iter_mut()
                    .for_each(|item| item.at = moved(Rect::new(item.at, 1, 1)).min);
            });
            moved.map_err(|error| format!("with what {} holds now, {error}", old.path.display()))
        });
        let file_fault = followed.as_ref().err().cloned();
        let mut map = followed.unwrap_or_else(|_| self.clone());
        map.file_fault = file_fault;
        map
    }
}
