//! Under spread steering a crowd uses the room that it has, in both models that have discs.

use std::collections::HashMap;

use glam::Vec2;
use jamscope_assets::{TWIN_DOORS, TWO_DOORS};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::models::navmesh::Invalidation;
use jamscope_engine::run::{Run, Timeline};
use jamscope_engine::sim::{AgentId, Simulation, Status};

use crate::horde_crowd::crowd_at_door;
use crate::support::*;

/// Both models that steer.
pub fn both(maze: Maze) -> [Maze; 2] {
    [horde(maze.clone()), navmesh(maze)]
}

pub fn drawn(width: i32, height: i32, symbol: impl Fn(i32, i32) -> char) -> Maze {
    let row = |y| (0..width).map(|x| symbol(x, y)).collect::<String>();
    text(&[&(0..height).map(row).collect::<Vec<_>>().join("\n")])
}

/// Runs a maze until it clears, which it must, and returns the tick on which each agent left.
pub fn leaving_ticks(maze: Maze, limit: u32, mut watch: impl FnMut(&Run)) -> Vec<u32> {
    let (mut run, mut ticks) = (Run::new(maze).unwrap(), Vec::new());
    while !run.frame().tally.is_cleared() {
        assert!(run.tick() < limit, "still inside: {:?}", run.frame().agents.first());
        watch(&run);
        run.step();
        ticks.resize(run.frame().tally.exited as usize, run.tick());
    }
    ticks
}

/// Each agent's distance to its nearest neighbour, as a share of that at which they touch. Sorted.
pub fn spacings(run: &Run) -> Vec<f32> {
    let mut agents: Vec<_> =
        run.frame().agents.iter().filter(|agent| agent.status != Status::Leaving).collect();
    agents.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
    let reach = agents.iter().map(|agent| 2.0 * agent.radius).fold(0.0, f32::max);
    let mut spacings = vec![1.0f32; agents.len()];
    for (own, a) in agents.iter().enumerate() {
        let later = agents.iter().enumerate().skip(own + 1);
        for (other, b) in later.take_while(|(_, b)| b.position[0] - a.position[0] < reach) {
            let spacing = a.position.distance(b.position) / (a.radius + b.radius);
            (spacings[own], spacings[other]) =
                (spacings[own].min(spacing), spacings[other].min(spacing));
        }
    }
    spacings.sort_by(f32::total_cmp);
    spacings
}

fn assert_keeps_its_spacing(run: &Run) {
    let spacings = spacings(run);
    assert!(
        spacings.len() < 100 || spacings[spacings.len() / 20] >= 0.8,
        "{} at tick {}",
        spacings[spacings.len() / 20],
        run.tick()
    );
}

#[derive(Clone, Copy)]
enum Turn {
    None,
    Bend,
    Back,
}

/// 400 agents, and a corridor that turns after 24 cells.
fn corridor(turn: Turn, width: i32) -> Maze {
    let (top, bottom) = (11 - width / 2, 11 - width / 2 + width);
    let (across, back) = (45..45 + width, bottom + 1..bottom + 1 + width);
    drawn(71, 44, |x, y| match turn {
        _ if (1..21).contains(&x) && (1..21).contains(&y) => 'b',
        _ if (21..across.end).contains(&x) && (top..bottom).contains(&y) => '.',
        Turn::None if (top..bottom).contains(&y) && (21..70).contains(&x) => {
            if x == 69 {
                'E'
            } else {
                '.'
            }
        }
        Turn::Bend if across.contains(&x) && (top..=bottom + 24).contains(&y) => {
            if y == bottom + 24 { 'E' } else { '.' }
        }
        Turn::Back if across.contains(&x) && y == bottom => '.',
        Turn::Back if back.contains(&y) && (23..across.end).contains(&x) => {
            if x == 23 {
                'E'
            } else {
                '.'
            }
        }
        _ => '#',
    })
}

/// Agents a second, between the 20th and the 80th percentile to leave.
fn flow(maze: Maze) -> f32 {
    let ticks = leaving_ticks(maze, 5000, |run| {
        if run.tick() % 50 == 0 {
            assert_keeps_its_spacing(run);
        }
    });
    let (first, last) = (ticks.len() / 5, ticks.len() * 4 / 5);
    (last - first) as f32 / ((ticks[last] - ticks[first]) as f32 * 0.033)
}

#[test]
fn a_bend_carries_most_of_what_a_straight_corridor_does_and_more_the_wider_it_is() {
    for model in [horde, navmesh] {
        let bends = [2, 5, 8, 12].map(|width| {
            let [straight, bend, back] =
                [Turn::None, Turn::Bend, Turn::Back].map(|turn| flow(model(corridor(turn, width))));
            assert!(
                bend >= 0.7 * straight && back >= 0.6 * straight,
                "{width}: {straight} {bend} {back}"
            );
            bend
        });
        assert!(
            bends[0] > 8.1 && bends.is_sorted_by(|narrow, wide| narrow * 1.2 < *wide),
            "{bends:?}"
        );
    }
}

#[test]
fn under_shortest_steering_it_carries_a_single_file_however_wide_it_is() {
    let maze = shortest(horde(corridor(Turn::Bend, 8)));
    let passed =
        run_to(maze.clone(), 1500).frame().tally.exited - run_to(maze, 900).frame().tally.exited;
    assert!((60..90).contains(&passed), "{passed}");
}

#[test]
fn two_equal_doors_share_a_crowd_and_nobody_dithers_between_them() {
    for maze in both(sample(TWIN_DOORS)) {
        // For each agent: the farthest that it has gone up or down, which of the two, and its turns.
        let (mut doors, mut swings) = (HashMap::new(), HashMap::new());
        leaving_ticks(maze, 700, |run| {
            for agent in &run.frame().agents {
                let Vec2 { x, y } = agent.position;
                let (farthest, way, turns) = swings.entry(agent.id).or_insert((y, 0.0f32, 0));
                if x > 20.5 {
                    doors.entry(agent.id).or_insert(y > 11.5);
                } else if (y - *farthest) * *way > 0.0 {
                    *farthest = y;
                } else if (y - *farthest).abs() > 2.0 {
                    *turns += u32::from(*way != 0.0);
                    (*way, *farthest) = ((y - *farthest).signum(), y);
                }
            }
        });
        let far = doors.values().filter(|&&is_far| is_far).count();
        assert!((51..=117).contains(&far) && doors.len() == 168, "{far}");
        assert!(swings.values().all(|&(.., turns)| turns <= 2));
    }
}

#[test]
fn ten_thousand_keep_their_spacing_in_a_press_and_get_through_the_door() {
    let mut run = Run::new(navmesh(crowd_at_door(100, 4))).unwrap();
    while run.frame().tally.exited < 1200 {
        assert!(run.tick() < 3000);
        (0..100).for_each(|_| run.step());
        assert_keeps_its_spacing(&run);
    }
    assert_keeps_its_spacing(&run_to(crowd_at_door(100, 4), 600));
}

#[test]
fn so_does_a_crowd_at_a_door_one_cell_wide() {
    for maze in both(sample(TWO_DOORS)) {
        leaving_ticks(maze, 1500, assert_keeps_its_spacing);
    }
}

/// Makes the second group leave where the first does.
pub fn with_second_group(mut maze: Maze, speed: f64, radius: f64) -> Maze {
    for exit in Vec::from_iter(maze.groups()[0].exits()) {
        maze.add_exit(GroupId(1), exit).unwrap();
    }
    maze.set_group_speed(GroupId(1), speed).unwrap();
    maze.set_group_radius(GroupId(1), Some(radius)).unwrap();
    maze
}

#[test]
fn fast_agents_overtake_a_slow_one_without_touching_it() {
    for (speed, radius, height) in [(1.0, 0.3, 9), (3.4, 0.3, 9), (1.0, 0.9, 9), (2.0, 0.45, 2)] {
        let lane = drawn(60, height, |x, y| match x {
            59 => 'E',
            1 | 3 | 5 if y == height / 2 => 'b',
            8 if y == height / 2 => 'c',
            _ => '.',
        });
        for maze in both(with_second_group(lane, speed, radius)) {
            let ticks = leaving_ticks(maze, 2000, |run| {
                assert!(spacings(run).iter().all(|&gap| gap > 0.94))
            });
            // The last of the three takes 436 ticks with nobody in its way.
            assert!(ticks[2] <= 445 && ticks[3] > ticks[2], "{speed} {radius}: {ticks:?}");
        }
    }
}

#[test]
fn agents_of_different_sizes_keep_their_spacing_in_a_press() {
    let hall = drawn(40, 24, |x, y| match (x, y) {
        (0..18, _) if x % 3 == 1 && y % 6 == 2 => 'c',
        (0..18, _) if y % 6 > 3 || y % 6 == 0 => 'b',
        (24, ..10 | 14..) => '#',
        (39, _) => 'E',
        _ => '.',
    });
    for maze in both(with_second_group(hall, 3.0, 0.8)) {
        leaving_ticks(maze, 3000, assert_keeps_its_spacing);
    }
}

#[test]
fn a_lone_agent_takes_the_shortest_way_and_does_not_wobble() {
    let hall = |x, y| match (x, y) {
        (1, 2) => 'b',
        (38, 19) => 'E',
        _ => '.',
    };
    let walled = |x, y| if x == 12 && y < 16 || x == 26 && y > 5 { '#' } else { hall(x, y) };
    // When it leaves, and the degrees that it turns by in all.
    let walk = |maze| {
        let mut steps = Vec::new();
        let ticks = leaving_ticks(maze, 900, |run| {
            let agent = run.frame().agents[0];
            steps.push(agent.next - agent.position);
        });
        let turns = steps.windows(2).map(|pair| pair[0].angle_to(pair[1]).abs().to_degrees());
        (ticks[0], turns.sum::<f32>())
    };
    for (maze, corners) in [(drawn(40, 22, hall), 0.0), (drawn(40, 22, walled), 4.0)] {
        let (least_ticks, least_turning) = walk(shortest(navmesh(maze.clone())));
        assert_eq!(walk(navmesh(maze.clone())), (least_ticks, least_turning));
        // A field of cells swings a little wide of each corner, and into the exit.
        let (ticks, turning) = walk(horde(maze));
        assert!(ticks <= least_ticks + least_ticks / 100 + 1, "{ticks} for {least_ticks}");
        assert!(turning <= least_turning + 25.0 * (corners + 1.0), "{turning} for {least_turning}");
    }
}

/// The first tick and agent for which the shortest way has been turned down.
fn first_to_go_round(maze: Maze) -> (Run, AgentId) {
    let mut run = run_to(maze, 60);
    loop {
        let goes_round = |&id: &AgentId| {
            run.explain(id).unwrap().choice().is_some_and(|choice| choice.rejected.is_some())
        };
        let behind = run.frame().agents.iter().filter(|agent| agent.position[0] < 15.0);
        if let Some(id) = behind.map(|agent| agent.id).find(goes_round) {
            return (run, id);
        }
        assert!(run.tick() < 200);
        (0..10).for_each(|_| run.step());
    }
}

#[test]
fn an_explanation_names_the_crowded_door_and_the_time_by_each_way() {
    for maze in both(sample(TWIN_DOORS)) {
        let (run, id) = first_to_go_round(maze);
        let explanation = run.explain(id).unwrap();
        let choice = explanation.choice().unwrap();
        let (chosen, rejected) = (&choice.chosen, choice.rejected.as_ref().unwrap());
        assert!(
            chosen.length > rejected.length && chosen.seconds.unwrap() < rejected.seconds.unwrap()
        );
        assert!(chosen.seconds.unwrap() >= chosen.length / 4.0);
        let door = |points: &[Vec2]| points.iter().find(|point| point[0] > 20.2).unwrap()[1];
        assert!(door(&rejected.points) < 8.0 && door(&chosen.points) > 15.0);
        let crowded = rejected.crowded_at.unwrap().centre();
        assert!(crowded.distance(Vec2::new(20.0, 7.0)) < 6.0, "{crowded}");
    }
}

#[test]
fn a_navmesh_agent_that_changes_doors_gets_a_valid_path_through_the_new_one() {
    let (mut run, mut changed) = (run_to(navmesh(sample(TWIN_DOORS)), 100), 0);
    for _ in 0..4 {
        let view = run.view().navmesh().unwrap().clone();
        for (agent, path) in run.frame().agents.iter().zip(view.paths()) {
            let path = path.as_ref().unwrap().path.as_ref().unwrap();
            assert_eq!(path.violations(view.mesh(GroupId::FIRST).unwrap()), []);
            let why = run.explain(agent.id).unwrap().navmesh().unwrap().invalidation;
            changed += usize::from(
                why == Some(Invalidation::CrowdChanged) && path.waypoints().any(|[_, y]| y > 15.0),
            );
        }
        (0..30).for_each(|_| run.step());
    }
    assert!(changed > 20, "{changed}");
}

#[test]
fn a_seek_brings_back_the_hash_and_the_field_that_was_in_force() {
    let field = |run: &Run| {
        let view = run.view();
        let of_horde = view.horde().and_then(|horde| horde.travel_field(GroupId::FIRST));
        let field = of_horde.or_else(|| view.navmesh()?.travel_field(GroupId::FIRST)).unwrap();
        let reading = |cell: Cell| (field.cost(cell.centre()), field.heading(cell.centre()));
        Vec::from_iter(run.maze().size().cells().map(reading))
    };
    for maze in both(edited(sample(TWIN_DOORS), &["75:wall:20,6"])) {
        let (timeline, mut run, mut seen) =
            (Timeline::new(100_000), Run::new(maze).unwrap(), Vec::new());
        for _ in 0..150 {
            timeline.record(&run);
            seen.push((run.hash(), run.frame().clone(), field(&run)));
            run.step();
        }
        assert!(seen[0].2 != seen[70].2);
        for tick in (0..150).rev().step_by(7) {
            timeline.seek(&mut run, tick);
            assert!(
                seen[tick as usize] == (run.hash(), run.frame().clone(), field(&run)),
                "{tick}"
            );
        }
    }
}
