//! What the designer has put on the map: exits, spawners, obstacles and timed edits.

use egui::Color32;
use glam::UVec2;
use jamscope_engine::{grid::Direction, maze::GroupId};

use super::{markings::lock_colour, obstacles::outline};
use crate::{
    describe,
    render::{Glyph, Item, Mark},
    theme::Palette,
    views::{
        Key, Legend, Subject, Swatch,
        layer_spec::{Draw, Height, Pass, Redraw},
        subject::corner,
        window::Window,
    },
};

pub const PASS: Pass = Pass::new(Height::Landmarks, Redraw::AtEdits, Draw::Within(draw));

/// From afar a crowd would bury the exits, so they are drawn once more above it.
pub const DISTANT_EXITS: Pass = Pass {
    height: Height::OverAgents,
    redraw: Redraw::AtEdits,
    draw: Draw::Within(|subject, window| {
        (window.zoom < 5.0).then(|| exits(subject, window).into_iter().collect())
    }),
};

const GROUPS_IN_LEGEND: usize = 6;

fn exit_colour(group: GroupId, palette: &Palette) -> Color32 {
    palette.exits[group.index() % palette.exits.len()]
}

/// The shape of a group's agents, which its exits repeat.
pub fn group_glyph(group: GroupId) -> Glyph {
    [Glyph::Disc, Glyph::Diamond][group.index() % 2]
}

fn edit_colour(palette: &Palette) -> Color32 {
    palette.ink.gamma_multiply(0.6)
}

fn draw(subject: &Subject, window: &Window) -> Option<Item> {
    let (maze, palette) = (&subject.maze, subject.palette());
    let mut marks = exits(subject, window);
    for spawner in maze.spawners() {
        let min = corner(spawner.at);
        let max = min + UVec2::new(spawner.size.width(), spawner.size.height()).as_vec2();
        marks.push(Mark::filled_box(min, max, palette.spawner.gamma_multiply(0.2)));
        marks.push(Mark::frame(min + 0.05, max - 0.05, 0.1, palette.spawner).at_least(0.8));
    }
    for cell in
        maze.edits().iter().filter_map(|edit| edit.change.tile()).map(|(cell, _)| corner(cell))
    {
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
    let (maze, palette, walls) = (&subject.maze, subject.palette(), subject.walls());
    let groups = maze.groups_with_ids();
    let drawn = groups.flat_map(|(id, group)| group.exits().map(move |cell| (id, cell)));
    let exit_row = (walls.bottom_openings().filter(|_| maze.settings().exit_row))
        .map(|cell| (GroupId::FIRST, cell.neighbour(Direction::South)));

    let mut marks = Vec::new();
    let mut is_shown = window.thinner(2.0);
    let open = drawn.filter(|&(_, cell)| walls.is_floor(cell)).chain(exit_row);
    for (group, cell) in open.filter(|(_, cell)| is_shown(cell.centre())) {
        let (colour, centre) = (exit_colour(group, palette), cell.centre());
        marks.push(Mark::glyph(Glyph::Square, centre, 0.54, colour).at_least(4.5));
        if window.zoom >= 8.0 && maze.groups().len() > 1 {
            marks.push(Mark::glyph(group_glyph(group), centre, 0.2, palette.floor));
        }
    }
    marks
}

/// The keys for whatever this maze has.
pub fn legend(subject: &Subject) -> Legend {
    let (maze, palette) = (&subject.maze, subject.palette());
    let mut keys = vec![Key::new(Swatch::Cell, palette.wall, "Wall")];
    for (id, group) in maze.groups_with_ids().take(GROUPS_IN_LEGEND) {
        let label = if maze.groups().len() > 1 {
            format!("Exit of {}", describe::short(group.name()))
        } else {
            "Exit".into()
        };
        keys.push(Key::new(Swatch::Cell, exit_colour(id, palette), label));
    }
    let optional = [
        (maze.spawners().len(), Key::new(Swatch::Frame, palette.spawner, "Spawner")),
        (
            maze.edits().iter().filter_map(|edit| edit.change.tile()).count(),
            Key::new(Swatch::Frame, edit_colour(palette), "Timed edit"),
        ),
        (maze.has_locks().into(), Key::new(Swatch::Cell, lock_colour(palette), "Locked")),
        (maze.obstacles().len(), Key::new(Swatch::Line, palette.weak_text, "Obstacle")),
    ];
    keys.extend(optional.into_iter().filter(|&(count, _)| count > 0).map(|(_, key)| key));
    Legend::Keys(keys)
}
