//! What the designer has put on the map: exits, spawners, obstacles and timed edits.

use egui::Color32;
use glam::{UVec2, Vec2};
use jamscope_engine::geometry::{Cell, Direction};
use jamscope_engine::maze::{Change, FeatureKind, GroupId, Maze};

use super::markings::lock_colour;
use super::obstacles::outline;
use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::subject::corner;
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const PASS: Pass = Pass::new(SceneBand::Landmarks, Redraw::AtEdits, Draw::Within(draw));

/// From afar a crowd would bury the exits, so they are drawn once more above it.
pub const DISTANT_EXITS: Pass = Pass {
    height: SceneBand::OverAgents,
    redraw: Redraw::AtEdits,
    draw: Draw::Within(|subject, window| {
        (window.zoom < 5.0).then(|| exits(subject, window).into_iter().collect())
    }),
};

const GROUPS_IN_LEGEND: usize = 6;

pub fn exit_colour(group: GroupId, palette: &Palette) -> Color32 {
    palette.exits[group.index() % palette.exits.len()]
}

/// The shape of a group's agents, which its exits repeat.
pub fn group_glyph(group: GroupId) -> Glyph {
    [Glyph::Disc, Glyph::Diamond][group.index() % 2]
}

fn edit_colour(palette: &Palette) -> Color32 {
    palette.ink.gamma_multiply(0.6)
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (maze, palette) = (&subject.maze, subject.palette());
    let mut marks = exits(subject, window);
    for spawner in maze.spawners() {
        let min = corner(spawner.at);
        let max = min + UVec2::new(spawner.size.width(), spawner.size.height()).as_vec2();
        marks.push(Mark::filled_box(min, max, palette.spawner.gamma_multiply(0.2)));
        marks.push(Mark::frame(min + 0.05, max - 0.05, 0.1, palette.spawner).at_least(0.8));
    }
    for cell in edited_cells(maze).map(corner) {
        marks.push(Mark::frame(cell + 0.08, cell + 0.92, 0.05, edit_colour(palette)));
    }
    marks.extend(
        maze.obstacles_at(subject.tick())
            .iter()
            .flat_map(|obstacle| outline(obstacle, 0.04, palette.weak_text)),
    );
    Some(marks.into_iter().collect())
}

fn exits(subject: &Subject, window: &Window) -> Vec<Mark> {
    let (maze, palette, walls) = (subject.now(), subject.palette(), subject.walls());
    let groups = maze.groups_with_ids();
    let drawn = groups.flat_map(|(id, group)| group.exits().map(move |cell| (cell, id)));
    let exit_row = (walls.bottom_openings().filter(|_| maze.settings().exit_row))
        .map(|cell| (cell.neighbour(Direction::South), GroupId::FIRST));
    let mut open: Vec<_> =
        drawn.filter(|&(cell, _)| walls.is_floor(cell)).chain(exit_row).collect();
    open.sort_unstable();

    let mut marks = Vec::new();
    let mut is_shown = window.thinner(2.0);
    for shared in open.chunk_by(|a, b| a.0 == b.0).filter(|shared| is_shown(shared[0].0.centre())) {
        let (centre, width) = (shared[0].0.centre(), 1.0 / shared.len() as f32);
        // An exit that groups share has a stripe for each.
        for (stripe, &(_, group)) in shared.iter().enumerate() {
            let (colour, min) = (
                exit_colour(group, palette),
                centre + Vec2::new(stripe as f32 * width - 0.5, -0.5),
            );
            marks.push(match stripe {
                0 => Mark::glyph(Glyph::Square, centre, 0.54, colour).at_least(4.5),
                _ => Mark::filled_box(min, min + Vec2::new(width, 1.0), colour),
            });
            if window.zoom >= 8.0 && maze.groups().len() > 1 {
                let middle = min + Vec2::new(width, 1.0) / 2.0;
                marks.push(Mark::glyph(
                    group_glyph(group),
                    middle,
                    0.2 * width.sqrt(),
                    palette.floor,
                ));
            }
        }
    }
    marks
}

/// The keys for whatever this maze has.
pub fn legend(subject: &Subject) -> Legend {
    let (maze, palette) = (&subject.maze, subject.palette());
    let mut keys = vec![Key::new(Swatch::Cell, palette.wall, "Wall")];
    for (id, group) in
        maze.groups_with_ids().filter(|&(id, _)| !maze.stays(id)).take(GROUPS_IN_LEGEND)
    {
        let label = if maze.groups().len() > 1 {
            format!("Exit of {}", describe::short(group.name()))
        } else {
            "Exit".into()
        };
        keys.push(Key::new(Swatch::Cell, exit_colour(id, palette), label));
    }
    if maze.groups().len() > 1 {
        keys.extend(maze.groups_with_ids().take(GROUPS_IN_LEGEND).map(|(id, group)| {
            Key::new(
                Swatch::Glyph(group_glyph(id)),
                palette.weak_text,
                describe::short(group.name()),
            )
        }));
    }
    let optional = [
        (
            maze.edits().iter().filter(|edit| matches!(edit.change, Change::Target(..))).count(),
            Key::new(Swatch::Glyph(Glyph::Ring), palette.exits[1], "An agent's target"),
        ),
        (maze.spawners().len(), Key::new(Swatch::Frame, palette.spawner, "Spawner")),
        (edited_cells(maze).count(), Key::new(Swatch::Frame, edit_colour(palette), "Timed edit")),
        (
            maze.ever_has(FeatureKind::Tower).into(),
            Key::new(Swatch::Glyph(Glyph::Diamond), palette.contact, "Tower"),
        ),
        (maze.has_locks().into(), Key::new(Swatch::Cell, lock_colour(palette), "Locked")),
        (maze.obstacles().len(), Key::new(Swatch::Line, palette.weak_text, "Obstacle")),
    ];
    keys.extend(optional.into_iter().filter(|&(count, _)| count > 0).map(|(_, key)| key));
    Legend::Keys(keys)
}

/// What a game builds and tears down is just its level, and is not marked.
fn edited_cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    let edits = if maze.is_game_level() { &[] } else { maze.edits() };
    edits.iter().filter_map(|edit| edit.change.tile()).map(|(cell, _)| cell)
}
