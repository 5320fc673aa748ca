//! What must hold in every maze.

use std::collections::{HashMap, HashSet};

use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::{Cell, Direction};
use jamscope_engine::maze::{GroupId, Tile};
use jamscope_engine::models::grid::Rule;
use jamscope_engine::run::{Run, Timeline};
use jamscope_engine::sim::{AgentView, Simulation, Status};
use jamscope_formats::Format;
use proptest::prelude::*;

use crate::arbitrary::{config, maze, still_maze};
use crate::support::*;

const TICKS: u32 = 45;

fn next_cell(agent: &AgentView) -> Cell {
    Cell::containing(agent.next)
}

fn each_tick(maze: jamscope_engine::maze::Maze, mut check: impl FnMut(&Run)) {
    let mut run = Run::new(maze).unwrap();
    for _ in 0..TICKS {
        check(&run);
        run.step();
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_two_agents_share_a_cell_and_none_is_in_a_wall(maze in maze()) {
        each_tick(maze, |run| {
            let frame = run.frame();
            let taken: HashSet<_> = frame.agents.iter().map(AgentView::cell).collect();
            assert_eq!(taken.len(), frame.agents.len());

            let floor_is_full = frame.walls.size().cells().all(|cell| !frame.walls.is_floor(cell) || taken.contains(&cell));
            assert!(floor_is_full || taken.iter().all(|&cell| frame.walls.get(cell) != Some(Tile::Wall)));
        });
    }

    #[test]
    fn agents_move_one_cell_as_announced_and_never_swap(maze in maze()) {
        let mut announced = HashMap::new();
        each_tick(maze, |run| {
            let frame = run.frame();
            let moves: HashMap<_, _> = frame.agents.iter().map(|agent| (agent.cell(), next_cell(agent))).collect();
            for agent in &frame.agents {
                let (from, to) = (agent.cell(), next_cell(agent));
                assert!((from.x - to.x).abs() + (from.y - to.y).abs() <= 1);
                assert!(from == to || moves.get(&to) != Some(&from), "swap at {from}");
                if let Some(expected) = announced.insert(agent.id, to) {
                    assert!(from == expected || frame.walls.get(expected) == Some(Tile::Wall));
                }
            }
        });
    }

    #[test]
    fn no_ready_agent_waits_beside_a_free_unreserved_downhill_cell(maze in maze()) {
        each_tick(maze, |run| {
            let (frame, view) = (run.frame(), grid_view(run));
            let staying = || frame.agents.iter().filter(|agent| agent.status != Status::Leaving);
            for agent in frame.agents.iter().filter(|agent| agent.status == Status::Stalled) {
                let field = view.distances(agent.group).unwrap();
                for cell in Direction::ALL.map(|direction| agent.cell().neighbour(direction)) {
                    let downhill = field.get(cell).is_some_and(|steps| Some(steps) < field.get(agent.cell()));
                    let claimed = staying().any(|other| other.cell() == cell || other.id < agent.id && next_cell(other) == cell);
                    assert!(!downhill || claimed, "agent {} ignores {cell}", agent.id);
                }
            }
        });
    }

    #[test]
    fn nobody_is_lost_or_invented(maze in maze()) {
        let frozen = maze.agents().filter(|&(_, occupant)| occupant == jamscope_engine::maze::Occupant::Frozen).count();
        let expected = maze.agents().len() - frozen + maze.agents_to_spawn();
        each_tick(maze, |run| {
            let (frame, tally) = (run.frame(), run.frame().tally);
            let staying = frame.agents.iter().filter(|agent| agent.status != Status::Leaving).count();
            assert_eq!(staying, tally.remaining() as usize + frozen);
            assert_eq!((tally.spawned + tally.queued + tally.scheduled) as usize, expected);
        });
    }

    #[test]
    fn an_explanation_is_the_decision_that_is_carried_out(maze in maze()) {
        each_tick(maze, |run| {
            for agent in run.frame().agents.iter().step_by(3) {
                let explanation = decision(run, agent.id);
                assert_eq!(*explanation.path.first().unwrap_or(&explanation.cell), next_cell(agent));
                assert_eq!(explanation.rule == Rule::Stall, agent.status == Status::Stalled);
                assert_eq!(explanation.blocker, agent.blocker);
            }
        });
    }

    #[test]
    fn one_group_on_its_own_always_clears(mut maze in still_maze(), count in 1..60usize) {
        maze.clear_agents();
        let placed = (1..=count).rev().find(|&count| scatter(&mut maze, GroupId::FIRST, count).is_ok());
        let survey = survey(maze, 2000);
        assert!(cleared_at(&survey).is_some());
        assert_eq!(survey.run().frame().tally.exited as usize, placed.unwrap_or(0));
    }

    #[test]
    fn seeking_backwards_through_every_tick_equals_a_straight_run(maze in maze(), budget in 0..40_000usize) {
        let timeline = Timeline::new(budget);
        let mut straight = Vec::new();
        each_tick(maze, |run| {
            timeline.record(run);
            straight.push(run.clone());
        });
        let mut playhead = straight[straight.len() - 1].clone();
        for expected in straight.iter().rev() {
            timeline.seek(&mut playhead, expected.tick());
            assert_eq!(playhead.hash(), expected.hash());
            assert_eq!(playhead.frame(), expected.frame());
            assert_eq!(playhead.waiting(), expected.waiting());
        }
    }

    #[test]
    fn the_jams_of_a_run_are_always_the_same_and_lie_within_it(maze in maze()) {
        let found = survey(maze.clone(), 80).jams();
        assert_eq!(found, survey(maze, 80).jams());
        assert!(found.is_sorted_by(|a, b| a.ticks_lost >= b.ticks_lost));
        assert!(found.iter().all(|jam| jam.start_tick <= jam.end_tick && jam.end_tick <= 80 && jam.agents > 0));
    }

    #[test]
    fn saving_then_loading_is_the_identity(maze in maze()) {
        assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    }

    #[test]
    fn what_a_format_has_kept_it_keeps_without_loss(maze in maze()) {
        for format in [Format::Text, Format::MovingAi] {
            let kept = format.parse(&format.write(&maze)).unwrap();
            assert_eq!(kept.tiles(), maze.tiles());
            assert_eq!(format.losses(&kept), []);
            assert_eq!(format.parse(&format.write(&kept)).unwrap(), kept);
        }
    }
}
