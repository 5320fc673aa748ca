//! What a layer says of itself, and how it is drawn.

use jamscope_engine::maze::{Maze, Model};
use jamscope_engine::recording::DetailSummary;

use super::window::Window;
use super::{Label, Legend, Stack, Subject};
use crate::render::{Camera, Lifted, SceneItem};

/// All that there is to know about a layer. Each layer's file defines its own.
pub struct LayerSpec {
    pub title: &'static str,
    pub help: &'static str,
    pub legend: fn(&Subject) -> Legend,
    pub shown_for: ShownFor,
    /// Layers of different models share a key where they play the same part.
    pub key: egui::Key,
    pub is_shifted: bool,
    pub starts_on: bool,
    pub is_heatmap: bool,
    /// Whether it is about the selected agent or the probe, and empty without one.
    pub needs_selection: bool,
    /// How far back it needs the agents' positions.
    pub trail_ms: u32,
    pub passes: &'static [Pass],
    pub labels: fn(&Subject, Camera) -> Vec<Label>,
}

impl LayerSpec {
    /// The values of the fields that a layer leaves out.
    pub const PLAIN: Self = Self {
        title: "",
        help: "",
        legend: |_| Legend::Keys(Vec::new()),
        shown_for: ShownFor::EveryRun,
        key: egui::Key::Num0,
        is_shifted: false,
        starts_on: false,
        is_heatmap: false,
        needs_selection: false,
        trail_ms: 0,
        passes: &[],
        labels: |_, _| Vec::new(),
    };
}

pub enum ShownFor {
    /// It needs nothing but frames, so recordings have it too.
    EveryRun,
    Models(&'static [Model]),
    /// The recordings that have the columns for it.
    Recordings(fn(&DetailSummary) -> bool),
    /// The mazes that have the towers, zones or such that it shows. Its key is pressed with Alt.
    Rules(fn(&Maze) -> bool),
    /// Any run, while another is pinned.
    PinnedRun,
    /// Any run of a maze that has a game's own mesh.
    ImportedMesh,
    /// Any run of a maze whose tile art has been drawn.
    TileArt,
}

/// One item of the scene: where it lies, when it goes out of date, and how it is made.
#[derive(Clone, Copy)]
pub struct Pass {
    pub height: SceneBand,
    pub redraw: Redraw,
    pub draw: Draw,
}

impl Pass {
    pub const fn new(height: SceneBand, redraw: Redraw, draw: Draw) -> Self {
        Self { height, redraw, draw }
    }
}

/// The bands of a scene, from the bottom up. Within one, the map is under the layers, and those
/// follow their table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SceneBand {
    Backdrop,
    Floor,
    Fields,
    Waiting,
    Crowding,
    Walls,
    Outlines,
    Landmarks,
    UnderAgents,
    Agents,
    OverAgents,
    Findings,
    Selection,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Redraw {
    /// It depends only on the maze and its walls.
    AtEdits,
    /// It also depends on the travel field, which is solved again every few ticks.
    AtNewField,
    EveryTick,
}

#[derive(Clone, Copy)]
pub enum Draw {
    /// It is made only for a level with height, and lies in space already.
    Stacked(fn(&Subject, Stack) -> Lifted),
    /// It is made once for any view, and the renderer does the culling.
    Whole(fn(&Subject) -> Option<SceneItem>),
    /// It is culled and thinned to the view.
    Within(fn(&Subject, &Window) -> Option<SceneItem>),
}
