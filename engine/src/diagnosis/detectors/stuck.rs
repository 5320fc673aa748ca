use glam::Vec2;

use super::{ByAgent, Signs, Situation, Symptom, SymptomCost};
use crate::diagnosis::Cause;
use crate::diagnosis::features::barricade_against;
use crate::diagnosis::look::PAUSE_WINDOWS;
use crate::geometry::{Cell, Grid, Rect};
use crate::maze::Tile;
use crate::sim::{AgentView, Status};

/// A wall holds an agent from this many cells beyond its radius, and a corner from twice as many:
/// a recording's radius is a guess.
const TOUCH: f32 = 0.15;
/// A gap's posts can hold one from this far, since it may be that much wider than was guessed.
const WIDEST_GUESS: f32 = 1.5;

pub fn detect(situation: &Situation, signs: &mut ByAgent<Signs>) -> Vec<Symptom> {
    let (tick, window, mut found) = (situation.frame.tick, situation.window, Vec::new());
    let standing = situation.troubled().filter(|(_, agent)| agent.status == Status::Stalled);
    for (index, agent) in standing {
        // Until a barricade fell, it may have stood for that.
        let since = situation.histories[agent.id].stand.1.max(situation.frame.last_fall());
        let signs = &mut signs[agent.id];
        let is_alone = situation.waits[agent.id].hold.since(tick.saturating_sub(window)).is_none();
        if is_alone && tick - since >= window {
            signs.alone_in = Some(since);
        }
        // Those who come later and press round it are not why it stopped.
        let stopped_alone = signs.alone_in == Some(since) && (is_alone || situation.is_recorded());
        if !stopped_alone
            || tick - since < PAUSE_WINDOWS * window
            || situation.is_in_moving_queue(agent)
        {
            continue;
        }
        if barricade_against(agent, situation.frame).is_some() {
            continue;
        }
        let mut symptom = Symptom::of(index, situation, SymptomCost::Waiting);
        match wall_against(agent, &situation.frame.walls) {
            Some(cause) => symptom.suspect.cause = cause,
            // Agents that stand on one another in the open are a stack.
            None if signs.stacked.is_some_and(|[_, last]| tick - last < PAUSE_WINDOWS * window) => {
                continue;
            }
            None => {}
        }
        found.push(symptom);
    }
    found
}

fn wall_against(agent: &AgentView, walls: &Grid<Tile>) -> Option<Cause> {
    let (here, reach) = (agent.position, WIDEST_GUESS.max(agent.radius + 2.0 * TOUCH));
    let offset = |wall: Cell| wall.centre() - here;
    let distance = |wall: Cell| (offset(wall).abs() - 0.5).max(Vec2::ZERO).length();
    let near = Rect::new(agent.cell(), 1, 1).grown(reach.ceil().min(16.0) as i32);
    let near: Vec<_> =
        near.cells().filter(|&cell| walls.is_wall(cell) && distance(cell) <= reach).collect();
    let wall = near.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;

    // It stands before a gap, as near to one post as to the other, and is too wide to go nearer.
    let gap_to = |&post: &Cell| {
        let (width, between) = (post.steps_to(wall).checked_sub(1)?, offset(post) + offset(wall));
        let is_across = (post.x == wall.x || post.y == wall.y)
            && !walls.is_wall(Cell::containing(here + between / 2.0));
        let is_held =
            distance(post) <= distance(wall) + TOUCH && 2.0 * distance(wall) > width as f32 + TOUCH;
        (width > 0 && is_across && is_held).then_some(Cause::Gap { hundredths: 100 * width })
    };
    let is_corner = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().any(|(dx, dy)| {
        let point = offset(wall) + Vec2::new(dx as f32, dy as f32) / 2.0;
        let beside =
            [(dx, 0), (0, dy), (dx, dy)].map(|(dx, dy)| Cell::new(wall.x + dx, wall.y + dy));
        point.length() <= agent.radius + 4.0 * TOUCH
            && beside.iter().all(|&cell| !walls.is_wall(cell))
    });
    let touches = |times: f32| distance(wall) <= agent.radius + times * TOUCH;
    (near.iter().find_map(gap_to))
        .or((is_corner && touches(2.0)).then_some(Cause::Corner { wall }))
        .or(touches(1.0).then_some(Cause::Wall { wall }))
}
