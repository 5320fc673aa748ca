//! Prints the tables of `docs/validation.md`, each after a comment that names it.

use std::path::Path;

use glam::Vec2;
use jamscope_engine::maze::{Maze, Model, Steering};
use jamscope_engine::run::Run;

use crate::outflow::{Crowd, Outflow, flow, spacing};
use crate::peer::{Detour, Peer};
use crate::scenes::{
    Door, Turn, steered, {self},
};
use crate::table::{heading, row};
use crate::{Fallible, score};

#[derive(Clone, Copy)]
enum Simulator<'a> {
    Ours(Model, Steering),
    Detour(Detour),
    /// With a Python that has it.
    JuPedSim(&'a Path),
}

const HORDE: (&str, Simulator) = ("Horde", Simulator::Ours(Model::Horde, Steering::Spread));
const NAVMESH: (&str, Simulator) = ("Navmesh", Simulator::Ours(Model::Navmesh, Steering::Spread));
const SHORTEST: (&str, Simulator) =
    ("Horde, `Shortest`", Simulator::Ours(Model::Horde, Steering::Shortest));
const DETOUR: (&str, Simulator) =
    ("DetourCrowd, separation", Simulator::Detour(Detour::Separation));
const FULL_DETOUR: (&str, Simulator) =
    ("DetourCrowd, everything", Simulator::Detour(Detour::Everything));
const GAME_CROWDS: [(&str, Simulator); 5] = [HORDE, NAVMESH, SHORTEST, DETOUR, FULL_DETOUR];

impl Simulator<'_> {
    fn start(self, maze: &Maze) -> Fallible<Box<dyn Crowd>> {
        Ok(match self {
            Self::Ours(model, steering) => Box::new(Run::new(steered(maze, model, steering))?),
            Self::Detour(features) => Box::new(Peer::detour(maze, features)?),
            Self::JuPedSim(python) => Box::new(Peer::jupedsim(maze, python)?),
        })
    }

    fn outflow(self, maze: &Maze) -> Fallible<Outflow> {
        Outflow::of(&mut *self.start(maze)?, maze, |_| {})
    }
}

pub fn run(data: &Path, python: &Path) -> Fallible {
    bends()?;
    doors()?;
    people(data, python)?;
    score::run(score::SEEDS)
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("stuck".into(), |value| format!("{value:.decimals$}"))
}

fn bends() -> Fallible {
    const WIDTHS: std::ops::RangeInclusive<i32> = 2..=12;
    heading(
        "bends",
        ["Corridor width".into()].into_iter().chain(WIDTHS.map(|width| width.to_string())),
    );
    for (name, simulator) in GAME_CROWDS {
        let flows = |turn| -> Fallible<Vec<_>> {
            WIDTHS
                .map(|width| Ok(simulator.outflow(&scenes::corridor(turn, width, 20)?)?.flow))
                .collect()
        };
        let bend = flows(Turn::Bend)?;
        row(&format!("**{name}**: L-bend"), bend.iter().map(|&flow| figure(flow, 1)));
        if let Simulator::Ours(_, Steering::Spread) = simulator {
            let straight = flows(Turn::None)?;
            row("straight", straight.iter().map(|&flow| figure(flow, 1)));
            for (label, turning) in
                [("L-bend ÷ straight", bend), ("U-turn ÷ straight", flows(Turn::Back)?)]
            {
                let ratios = turning.iter().zip(&straight).map(|(&a, &b)| Some(a? / b?));
                row(label, ratios.map(|ratio| figure(ratio, 2)));
            }
        }
    }
    Ok(())
}

fn doors() -> Fallible {
    const TICKS: u32 = 3000;
    heading(
        "doors",
        [
            "",
            "Twin doors: share of the lesser",
            "Flow",
            "Spacing",
            "10,000 at a door: through",
            "Spacing",
        ],
    );
    let (twin, large) = (scenes::twin_doors()?, Door { units: 10_000 }.maze()?);
    for (name, simulator) in GAME_CROWDS {
        let mut side_counts = [0u32; 2];
        let watch = |positions: &[Vec2]| {
            for position in
                positions.iter().filter(|position| scenes::is_beyond_twin_door(**position))
            {
                side_counts[usize::from(position.y > twin.size().height() as f32 / 2.0)] += 1;
            }
        };
        let outflow = Outflow::of(&mut *simulator.start(&twin)?, &twin, watch)?;
        let share =
            100 * side_counts[0].min(side_counts[1]) / (side_counts[0] + side_counts[1]).max(1);
        let mut cells =
            vec![format!("{share}%"), figure(outflow.flow, 1), format!("{:.2}", outflow.spacing)];
        // Obstacle avoidance among 10,000 would take an hour.
        if matches!(simulator, Simulator::Detour(Detour::Everything)) {
            cells.extend(["not run".into(), String::new()]);
        } else {
            let positions = simulator.start(&large)?.advance(TICKS)?;
            cells.push((large.agents().len() - positions.len()).to_string());
            cells.push(if positions.is_empty() {
                "–".into()
            } else {
                format!("{:.2}", spacing(&positions, &large))
            });
        }
        row(name, cells);
    }
    Ok(())
}

fn people(data: &Path, python: &Path) -> Fallible {
    let mut mazes = Vec::new();
    for cells in [1, 2, 3, 4, 6] {
        mazes.push((format!("Door, {} m", f64::from(cells) / 2.0), scenes::bottleneck(cells)?));
    }
    mazes.push(("Corridor, 2 m".into(), scenes::corridor(Turn::None, 4, 12)?));
    mazes.push(("Corner, 2 m".into(), scenes::corridor(Turn::Bend, 4, 12)?));
    mazes.iter_mut().try_for_each(|(_, maze)| scenes::fill_with_people(maze))?;

    heading("people", ["People a second"].into_iter().chain(mazes.iter().map(|(name, _)| &**name)));
    let measured = figure(measured_flow(&data.join("pedestrian/040_c_56_h-.txt"))?, 2);
    row("Measured", [measured].into_iter().chain(mazes[1..].iter().map(|_| String::new())));
    for (name, simulator) in
        [("JuPedSim", Simulator::JuPedSim(python))].into_iter().chain(GAME_CROWDS)
    {
        let flows = mazes.iter().map(|(_, maze)| Ok(figure(simulator.outflow(maze)?.flow, 2)));
        row(name, flows.collect::<Fallible<Vec<_>>>()?);
    }
    Ok(())
}

/// The flow of the filmed crowd into its gap, which is at y = 0.
fn measured_flow(path: &Path) -> Fallible<Option<f64>> {
    const FRAMES_A_SECOND: f64 = 25.0;
    let text =
        std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let mut entered = std::collections::BTreeMap::new();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if let [id, frame, _, y, ..] = line.split_whitespace().collect::<Vec<_>>()[..]
            && y.parse::<f64>()? < 0.0
        {
            entered.entry(id).or_insert(frame.parse::<f64>()? / FRAMES_A_SECOND);
        }
    }
    let mut times: Vec<f64> = entered.into_values().collect();
    times.sort_by(f64::total_cmp);
    Ok(flow(&times, times.len()))
}
