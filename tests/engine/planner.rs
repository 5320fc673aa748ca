//! The grid planner's rules, one at a time.

use jamscope_assets::{BYPASS, HEAD_ON_WIDE};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze, Occupant, Tick};
use jamscope_engine::models::grid::{GridExplanation, Rule, Verdict, effective_speed};
use jamscope_engine::run::Run;
use jamscope_engine::sim::{AgentId, Simulation};

use crate::support::*;

fn explain(maze: Maze, tick: Tick, agent: u32) -> GridExplanation {
    decision(&run_to(maze, tick), AgentId(agent))
}

fn path(explanation: &GridExplanation) -> Vec<(i32, i32)> {
    explanation.path.iter().copied().map(pair).collect()
}

/// West, north, south, east.
fn verdicts(explanation: &GridExplanation) -> Vec<Verdict> {
    explanation.candidates.iter().map(|candidate| candidate.verdict).collect()
}

fn congestion_row(maze: Maze) -> Vec<u8> {
    let (size, view) = (maze.size(), grid_view(&run_to(maze, 0)));
    size.cells().map(|cell| view.congestion(cell)).collect()
}

#[test]
fn congestion_counts_the_lookahead_but_not_an_agents_own_cell() {
    assert_eq!(congestion_row(text(&["b.b......E"])), [0, 1, 1, 2, 2, 2, 1, 1, 0, 0]);
    assert_eq!(congestion_row(with(text(&["b.b..zE"]), &["lookahead=2"])), [0, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn congestion_breaks_a_tie_in_distance_and_cell_order_breaks_the_rest() {
    let maze = || text(&["b..", "...", "..E"]);
    assert_eq!(path(&explain(with(maze(), &["lookahead=0"]), 0, 0)), [(0, 1)]);

    let explanation = explain(maze(), 0, 0);
    let congestion: Vec<_> =
        explanation.candidates.iter().map(|candidate| candidate.congestion).collect();
    assert_eq!(congestion, [0, 0, 1, 0]);
    assert_eq!((explanation.rule, path(&explanation)), (Rule::Progress, vec![(1, 0)]));
}

#[test]
fn a_nearer_cell_wins_however_congested() {
    let explanation = explain(text(&["....E", "bbb.E", "....E"]), 0, 2);
    assert_eq!((explanation.rule, path(&explanation)), (Rule::Progress, vec![(3, 1)]));
    assert_eq!(explanation.candidates[3].congestion, 3);
}

#[test]
fn a_side_step_needs_a_less_congested_cell() {
    let crowded = explain(text(&["#...E", "b.bzE", "##z#E"]), 0, 1);
    assert_eq!((crowded.rule, path(&crowded)), (Rule::SideStep, vec![(2, 0)]));

    let alone = explain(text(&["#...E", "..bzE", "##z#E"]), 0, 0);
    assert_eq!((alone.rule, verdicts(&alone)[1]), (Rule::Stall, Verdict::NoLessCongested));
}

#[test]
fn a_side_step_never_returns_to_a_cell_of_the_last_two_ticks() {
    // Face to face in row 2, the pair both step up to row 1, and are face to face again.
    let at = |tick| explain(sample(HEAD_ON_WIDE), tick, 0);
    assert_eq!((at(3).rule, path(&at(3))), (Rule::SideStep, vec![(6, 1)]));
    for tick in [4, 5] {
        let south = at(tick).candidates[2];
        assert_eq!((pair(south.cell), south.verdict), ((6, 2), Verdict::JustLeft));
        assert!(south.congestion < at(tick).congestion);
    }
}

#[test]
fn the_lower_id_gets_a_contested_cell() {
    let loser = explain(text(&["b.b", "#E#"]), 0, 1);
    assert_eq!((loser.rule, loser.blocker), (Rule::Stall, Some(AgentId(0))));
    assert_eq!(verdicts(&loser)[0], Verdict::Reserved(AgentId(0)));
}

#[test]
fn an_agent_follows_only_one_whose_move_is_already_in_the_ledger() {
    let behind_lower_id = explain(text(&["E.bb"]), 0, 1);
    assert_eq!((behind_lower_id.rule, path(&behind_lower_id)), (Rule::Follow, vec![(2, 0)]));
    assert_eq!(verdicts(&behind_lower_id)[0], Verdict::Vacating(AgentId(0)));

    let behind_higher_id = explain(text(&["bb.E"]), 0, 0);
    assert_eq!(behind_higher_id.rule, Rule::Stall);
    assert_eq!(verdicts(&behind_higher_id)[3], Verdict::Occupied(AgentId(1)));
}

const SIDE_CORRIDOR: [&str; 2] = ["bz..E", "...##"];

#[test]
fn the_detour_search_finds_the_side_corridor() {
    let explanation = explain(literal(text(&SIDE_CORRIDOR)), 0, 0);
    assert_eq!(
        (explanation.rule, path(&explanation)),
        (Rule::Detour, vec![(0, 1), (1, 1), (2, 1)])
    );
    let tree: Vec<_> = explanation
        .detour_tree
        .iter()
        .map(|node| (pair(node.cell), node.parent.map(pair), node.depth))
        .collect();
    assert_eq!(
        tree,
        [
            ((0, 0), None, 0),
            ((0, 1), Some((0, 0)), 1),
            ((1, 1), Some((0, 1)), 2),
            ((2, 1), Some((1, 1)), 3)
        ]
    );
}

#[test]
fn the_settled_planner_stalls_a_tick_before_it_detours() {
    let at = |tick| explain(text(&SIDE_CORRIDOR), tick, 0);
    assert_eq!((at(0).rule, at(0).search_depth), (Rule::Stall, 1));
    assert_eq!((at(1).rule, at(1).stalled_for, at(1).search_depth), (Rule::Detour, 1, 6));
    assert_eq!(
        (at(2).rule, at(2).stalled_for, path(&at(2))),
        (Rule::Detour, 0, vec![(1, 1), (2, 1)])
    );
}

#[test]
fn the_detour_radius_bounds_the_search() {
    let clears = |radius| cleared_at(&survey(with(sample(BYPASS), &[radius]), 200)).is_some();
    assert!(clears("detour_radius=5"));
    assert!(!clears("detour_radius=4"));
}

#[test]
fn a_detour_that_becomes_blocked_is_dropped() {
    let explanation = explain(edited(text(&SIDE_CORRIDOR), &["2:wall:1,1"]), 2, 0);
    assert_eq!((explanation.rule, path(&explanation)), (Rule::Progress, vec![(0, 0)]));
}

#[test]
fn only_the_literal_planner_backs_off() {
    let maze = || text(&["..bz.E"]);
    assert_eq!(explain(maze(), 5, 0).rule, Rule::Stall);
    let explanation = explain(literal(maze()), 0, 0);
    assert_eq!((explanation.rule, path(&explanation)), (Rule::BackOff, vec![(1, 0)]));
}

#[test]
fn a_dense_column_advances_until_it_touches_the_blocker() {
    let run = run_to(text(&["bbbbbbbbbbbb..........z.E"]), 25);
    assert_eq!(cells(&run), (10..=22).map(|x| (x, 0)).collect::<Vec<_>>());
}

#[test]
fn a_dense_column_diverts_into_a_side_hallway() {
    // The main lane is open but slow: its first agent walks at an eighth of the others' speed.
    let mut maze = text(&["bbbbbbbbbbbb..c...............E", "#############.................E"]);
    maze.add_exit(GroupId(1), Cell::new(30, 0)).unwrap();
    maze.set_group_speed(GroupId(1), 0.5).unwrap();
    let run = run_to(maze, 80);
    assert_eq!(run.frame().tally.exited, 12);
    assert!(run.frame().agent(AgentId(12)).is_some());
}

#[test]
fn followers_keep_stepping_while_one_far_ahead_pauses() {
    let mut run = Run::new(text(&["b.b.b.........z.E"])).unwrap();
    for tick in 1..=9 {
        run.step();
        assert_eq!(cells(&run)[..3], [(tick, 0), (tick + 2, 0), (tick + 4, 0)]);
    }
    (0..2).for_each(|_| run.step());
    assert_eq!(cells(&run)[..3], [(11, 0), (12, 0), (13, 0)]);
}

#[test]
fn speeds_round_to_whole_ticks() {
    for (settings, ticks_per_step, effective) in [
        (["speed=4", "tick_ms=250"], 1, 4.0),
        (["speed=9", "tick_ms=250"], 1, 4.0),
        (["speed=3", "tick_ms=250"], 2, 2.0),
        (["speed=4", "tick_ms=100"], 3, 1000.0 / 300.0),
        (["speed=0.25", "tick_ms=250"], 16, 0.25),
    ] {
        let maze = with(text(&["b.........E"]), &settings);
        assert_eq!(effective_speed(&maze.groups()[0], maze.settings()), effective);
        let survey = survey(maze, 1000);
        assert_eq!(cleared_at(&survey), Some(10 * ticks_per_step), "{settings:?}");
        assert_eq!(survey.run().waiting().heat().peak(), 0, "slow is not waiting");
    }
}

#[test]
fn a_slow_agent_that_has_stalled_takes_a_gap_at_once() {
    let maze = edited(with(text(&["b#E"]), &["speed=1"]), &["9:floor:1,0"]);
    assert_eq!(explain(maze.clone(), 9, 0).stalled_for, 6);
    assert_eq!(cells(&run_to(maze.clone(), 10)), [(1, 0)]);
    assert_eq!(cleared_at(&survey(maze, 100)), Some(14));
}

#[test]
fn other_groups_exits_are_floor() {
    let survey = survey(text(&["bF.E", "####", "cE.F"]), 100);
    assert_eq!((cleared_at(&survey), cells(survey.run())), (Some(3), vec![(3, 0), (3, 2)]));
}

#[test]
fn an_agent_placed_on_its_exit_leaves_at_tick_0() {
    let mut maze = text(&["E."]);
    maze.add_agent(Cell::new(0, 0), Occupant::Agent(GroupId::FIRST)).unwrap();
    assert_eq!(cleared_at(&survey(maze, 10)), Some(0));
}
