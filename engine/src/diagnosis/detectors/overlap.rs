use glam::Vec2;

use super::{ByAgent, Signs, Situation, Symptom, SymptomCost};
use crate::geometry::cell_at;
use crate::maze::Number;
use crate::sim::{AgentView, Status};

/// Agents that pass through each other are stacked for less than this.
const WINDOWS: u32 = 2;
/// Two are stacked within this share of the distance at which they touch.
const STACKED: f32 = 0.5;
/// Radii that are guessed from how agents keep apart are too large, so then only this many cells count.
const STACKED_IF_GUESSED: f32 = 0.22;
/// A heap on one point must not cost its square.
const MOST_COMPARED: usize = 16;

pub fn detect(situation: &Situation, signs: &mut ByAgent<Signs>) -> Vec<Symptom> {
    if situation.is_on_grid() {
        return Vec::new();
    }
    let (tick, mut found) = (situation.frame.tick, Vec::new());
    // Those who are crushed together behind another are a queue.
    let is_free = |&index: &usize| situation.holder_of(&situation.frame.agents[index]).is_none();
    for index in stacked(situation).filter(is_free) {
        let stacked = &mut signs[situation.frame.agents[index].id].stacked;
        let unbroken = stacked.filter(|&[_, last]| tick - last <= situation.stride);
        let [first, last] = unbroken.unwrap_or([tick; 2]);
        *stacked = Some([first, tick]);
        let least = WINDOWS * situation.window;
        if tick - first >= least {
            let uncharged = if last - first >= least { last } else { first };
            found.push(Symptom::of(index, situation, SymptomCost::Ticks(tick - uncharged)));
        }
    }
    found
}

/// The indices of the agents that are on top of another, in order.
fn stacked(situation: &Situation) -> impl Iterator<Item = usize> {
    let (agents, maze) = (&situation.frame.agents, situation.maze);
    let is_guess = maze.recording().is_some_and(|recorded| !recorded.recording.details().has_radii)
        && maze.settings().chosen(Number::Radius).is_none();
    let within = |radii: f32| if is_guess { STACKED_IF_GUESSED } else { STACKED * radii };
    let counts = |agent: &AgentView| {
        !matches!(agent.status, Status::Parked | Status::Leaving | Status::OnLink)
    };
    let reach = within(2.0 * agents.iter().map(|agent| agent.radius).fold(0.0, f32::max));

    // In strips two reaches high, laid twice, any near pair shares a strip and is close in its order.
    let height = |index: u32| situation.frame.heights.get(index as usize).copied().unwrap_or(0.0);
    let mut is_stacked = vec![false; agents.len()];
    let mut order = Vec::with_capacity(agents.len());
    for shift in [0.0, 0.5].into_iter().filter(|_| reach > 0.0) {
        order.clear();
        order.extend((0u32..).zip(agents).filter(|(_, agent)| counts(agent)).map(
            |(index, agent)| {
                let Vec2 { x, y } = agent.position;
                let place = cell_at(Vec2::new(x / reach, y / (2.0 * reach) + shift));
                ((i64::from(place.y) << 32) + i64::from(place.x), index)
            },
        ));
        order.sort_unstable();
        for (at, &(place, index)) in order.iter().enumerate() {
            let near = order[at + 1..].iter().take_while(|other| other.0 <= place + 1);
            for &(_, other) in near.take(MOST_COMPARED) {
                let [a, b] = [index, other].map(|index| &agents[index as usize]);
                if a.position.extend(height(index)).distance(b.position.extend(height(other)))
                    < within(a.radius + b.radius)
                    && !situation.frame.are_on_other_legs([a, b])
                {
                    (is_stacked[index as usize], is_stacked[other as usize]) = (true, true);
                }
            }
        }
    }
    (0..agents.len()).filter(move |&index| is_stacked[index])
}
