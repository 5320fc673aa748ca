//! Floor, grid lines and walls.

use egui::Color32;
use glam::{IVec2, Vec2};
use jamscope_engine::geometry::Cell;

use crate::render::{Face, Mark, SceneItem};
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::subject::corner;
use crate::views::window::Window;
use crate::views::{Subject, maze_area};

pub const FLOOR: Pass = Pass::new(SceneBand::Floor, Redraw::AtEdits, Draw::Within(floor));
pub const GRID_LINES: Pass = Pass::new(SceneBand::Walls, Redraw::AtEdits, Draw::Within(grid_lines));
pub const WALLS: Pass = Pass::new(SceneBand::Walls, Redraw::AtEdits, Draw::Whole(walls));

/// Below this many points a cell, lines would be noise.
const GRID_LINE_ZOOM: f32 = 11.0;

fn floor(subject: &Subject, window: &Window) -> Option<SceneItem> {
    if subject.stack().is_some() {
        return None;
    }
    let size = subject.maze.size();
    let end = corner(Cell::new(size.width() as i32, size.height() as i32));
    let colour = subject.palette().floor;
    if end.min_element() * window.zoom < 4.0 {
        // Never thinner than a point, so that a very long corridor still shows.
        return Some(SceneItem::from_iter([
            Mark::filled_box(Vec2::ZERO, end, colour).at_least(0.5)
        ]));
    }
    Some(
        [Vec2::X, Vec2::Y]
            .into_iter()
            .map(|axis| Face::new([Vec2::ZERO, end * axis, end], colour))
            .collect(),
    )
}

fn grid_lines(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (first, end) = window.span(maze_area(&subject.maze));
    let columns = (first.x..=end.x).map(|x| (IVec2::new(x, first.y), IVec2::new(x, end.y)));
    let rows = (first.y..=end.y).map(|y| (IVec2::new(first.x, y), IVec2::new(end.x, y)));
    let colour = subject.palette().grid_line;
    let line = |(from, to): (IVec2, IVec2)| Mark::line(from.as_vec2(), to.as_vec2(), 0.0, colour);
    (window.zoom >= GRID_LINE_ZOOM && subject.navmesh().is_none() && subject.stack().is_none())
        .then(|| columns.chain(rows).map(line).collect())
}

fn walls(subject: &Subject) -> Option<SceneItem> {
    // The navmesh goes round an obstacle's own shape, not round the cells that it covers.
    let walls = subject
        .navmesh()
        .map_or_else(|| subject.walls(), |_| subject.maze.tiles_at(subject.tick()));
    let opacity = match (&subject.art, &subject.underlay) {
        (Some(_), _) => 0.45,
        (_, Some(_)) => 0.6,
        _ => 1.0,
    };
    let colour = subject.palette().wall.gamma_multiply(opacity);
    // Round a game's own mesh, only the walls that have been put on it are cells.
    let storey = super::storey::walked(subject).cloned();
    Some(subject.field(move |cell| {
        let is_drawn = storey.as_ref().is_none_or(|storey| storey.is_floor(cell));
        if is_drawn && walls.is_wall(cell) { colour } else { Color32::TRANSPARENT }
    }))
}
