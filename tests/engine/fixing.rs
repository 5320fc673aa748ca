//! Editing, branching and suggested fixes.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use jamscope_assets::{CASTLE_GATE, CORNER_GAP, EXIT_ROW, QUEUE, TWO_DOORS};
use jamscope_engine::diagnosis::sealed_spawners;
use jamscope_engine::fields::DistanceField;
use jamscope_engine::generate::{Layout, generate};
use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::maze::{Change, Edit, GroupId, Maze, Occupant, Spawner, Tile, Wave};
use jamscope_engine::models::navmesh::Mesh;
use jamscope_engine::run::SearchProgress;
use jamscope_engine::run::{
    Fix, RemedyKind, Run, SearchLimits, Suggestions, Survey, Timeline, suggest, suggest_and_tell,
};
use jamscope_engine::sim::Simulation;
use jamscope_formats::Format;
use proptest::prelude::*;

use crate::arbitrary::{self, config};
use crate::navmesh_support::{rectangle, with_obstacles};
use crate::support::*;

fn suggestions(maze: &Maze) -> Suggestions {
    suggest(maze, SearchLimits::default(), |_| true).unwrap().unwrap()
}

fn best(maze: &Maze) -> Vec<String> {
    suggestions(maze).fixes[0].edits.iter().map(Edit::to_string).collect()
}

#[test]
fn two_doors_are_fixed_together_and_every_promise_is_kept() {
    let maze = sample(TWO_DOORS);
    let found = suggestions(&maze);
    let columns: Vec<_> =
        found.fixes[0].edits.iter().map(|edit| edit.change.tile().unwrap().0.x).collect();
    assert_eq!(columns, [16, 29]);
    assert!(found.fixes[0].ticks_saved * 3 >= found.cleared_at.unwrap());
    assert!(found.fixes.is_sorted_by_key(|fix| fix.cleared_at));
    for fix in found.fixes {
        let edits: Vec<_> = fix.edits.iter().map(Edit::to_string).collect();
        let fixed = edited(maze.clone(), &edits.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(cleared_at(&survey(fixed, 1000)), fix.cleared_at);
    }
}

#[test]
fn locked_cells_are_left_alone() {
    let mut maze = sample(TWO_DOORS);
    maze.lock(Rect::new(Cell::new(16, 0), 20, 8).cells(), true);
    let fixes = suggestions(&maze).fixes;
    assert!(
        !fixes.is_empty()
            && fixes
                .iter()
                .flat_map(|fix| &fix.edits)
                .all(|edit| edit.change.tile().unwrap().0.y > 8)
    );
    maze.lock(maze.size().cells(), true);
    assert_eq!((suggestions(&maze).tried, suggestions(&maze).fixes), (0, vec![]));
}

#[test]
fn a_sealed_room_a_thick_wall_a_closed_door_and_an_obstacle_each_get_their_fix() {
    assert_eq!(best(&sample(CORNER_GAP)).len(), 1);
    assert_eq!(best(&text(&["b.........##.E"])), ["0:floor:10,0", "0:floor:11,0"]);
    assert_eq!(best(&edited(text(&["b.........E"]), &["3:wall:8,0"])), ["3:floor:8,0"]);
    let crated = with_obstacles(text(&["b.........E"]), &[&rectangle(6.0, 0.0, 9.0, 1.0)]);
    assert_eq!(
        suggestions(&crated).fixes[0].edits[0].change,
        Change::Vanish(crated.obstacles()[0].id.clone())
    );
}

#[test]
fn where_nothing_helps_there_is_no_fix_and_a_search_can_be_cancelled() {
    assert_eq!([QUEUE, EXIT_ROW].map(|level| suggestions(&sample(level)).fixes), [[], []]);
    assert_eq!(
        suggest(&sample(TWO_DOORS), SearchLimits::default(), |progress| !matches!(
            progress,
            SearchProgress::Trials { done: 3.., .. }
        )),
        Ok(None)
    );
}

#[test]
fn a_spawner_is_sealed_only_if_no_later_edit_frees_it() {
    let sealed = |edits| sealed_spawners(&edited(text(&["S...E..S"]), edits));
    assert_eq!(
        [sealed(&[]), sealed(&["9:wall:2,0"]), sealed(&["9:wall:2,0", "20:floor:2,0"])],
        [vec![], vec![Cell::new(0, 0)], vec![]]
    );
}

#[test]
fn a_wall_replaces_what_stood_there_and_a_group_takes_its_own_along() {
    let mut maze = text(&["bcSEF", "bc..z"]);
    maze.paint([0, 2, 3, 9].map(|x| Cell::new(x, 0)), Tile::Wall);
    assert_eq!(Format::Text.write(&maze), "#c##F\nbc..z\n");
    maze.remove_group(GroupId::FIRST).unwrap();
    assert_eq!(Format::Text.write(&maze), "#b##E\n.b..z\n");
    assert!(maze.remove_group(GroupId::FIRST).is_err());
}

#[test]
fn a_named_region_has_that_name_on_the_navmesh() {
    let mut maze = sample(TWO_DOORS);
    [(3, "Yard"), (22, "Yard"), (35, "Keep")]
        .into_iter()
        .for_each(|(x, name)| maze.name_region(Cell::new(x, 3), name).unwrap());
    let mesh = Mesh::of(&maze, 0, 0.3).unwrap();
    let name = |x| mesh.locate([x, 12.0]).unwrap().region().1.name.clone();
    assert_eq!([6.0, 25.0, 38.0].map(name), ["Yard", "Yard 2", "Keep"]);
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn a_generated_level_is_of_one_piece_and_follows_from_its_seed(kind in 0..3usize, width in 1..70u64, height in 1..70u64, seed: u64) {
        let (layout, size) = ([Layout::Maze, Layout::Rooms, Layout::Caves][kind], Size::new(width, height).unwrap());
        let maze = generate(layout, size, seed);
        let field = DistanceField::of(&maze, GroupId::FIRST, 0).unwrap();
        prop_assert!(size.cells().all(|cell| field.get(cell).is_some() == maze.tiles().is_floor(cell)));
        prop_assert!(maze.has_crowd() && maze == generate(layout, size, seed));
        prop_assert!(width.min(height) < 40 || maze.tiles() != generate(layout, size, seed ^ 1).tiles());
    }

    #[test]
    fn a_reshaped_maze_is_still_one_that_saves_whole(mut maze in arbitrary::maze(), width in 1..16u64, height in 1..16u64, group in 0..3u16) {
        maze.lock(Rect::new(Cell::new(1, 0), 3, 9).cells(), true);
        maze.name_region(Cell::new(maze.size().width() as i32 - 1, 0), "Hall").unwrap();
        maze.paint(Rect::new(Cell::new(2, 2), 3, 3).cells(), Tile::Wall);
        maze.remove_group(GroupId(group)).unwrap();
        maze.resize(Size::new(width, height).unwrap()).unwrap();
        prop_assert!(maze.agents().all(|(_, occupant)| occupant != Occupant::Agent(GroupId(2))));
        prop_assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    }

    #[test]
    fn a_run_resumed_before_an_edit_equals_a_fresh_run_of_the_saved_file(maze in arbitrary::maze(), model in 0..3usize, tick in 1..50u32, adds: bool) {
        let old = with(maze, &[["model=grid", "model=horde", "model=navmesh"][model]]);
        let mut new = old.clone();
        match old.edits().last().filter(|_| !adds) {
            Some(last) => _ = new.remove_edit(last),
            None => new.add_edit(Edit::new(tick, Change::Wall(Cell::new(0, 0)))).unwrap(),
        }
        let (mut before, checkpoints) = (Survey::new(Run::new(old.clone()).unwrap()), Timeline::new(1 << 24));
        for _ in 0..60 {
            checkpoints.record(&before);
            before.advance();
        }
        let (shared, saved) = (new.ticks_shared_with(&old), Format::Ron.parse(&Format::Ron.write(&new)).unwrap());
        let [mut resumed, mut fresh] = [new, saved].map(|maze| Survey::new(Run::new(Arc::new(maze)).unwrap()));
        checkpoints.branch(shared).resume(&mut resumed);
        prop_assert_eq!(resumed.tick(), shared.saturating_sub(1) / 8 * 8);
        for survey in [&mut resumed, &mut fresh] {
            (survey.tick()..120).for_each(|_| survey.advance());
        }
        let findings = |survey: &Survey| (survey.hash(), survey.jams(), survey.outcome(), survey.travel_times(), survey.run().waiting().clone());
        prop_assert_eq!(findings(&resumed), findings(&fresh));
    }
}

fn kinds(fix: &Fix) -> Vec<RemedyKind> {
    fix.remedies.iter().map(|remedy| remedy.kind).collect()
}

/// Each fix gives its figures when its edits are applied as text.
fn assert_delivers(maze: &Maze, found: &Suggestions) {
    for fix in &found.fixes {
        let edits: Vec<_> = fix.edits.iter().map(Edit::to_string).collect();
        let run =
            survey(edited(maze.clone(), &Vec::from_iter(edits.iter().map(String::as_str))), 10_000);
        let lost = run.jams().iter().map(|jam| jam.ticks_lost).sum();
        assert_eq!((cleared_at(&run), lost), (fix.cleared_at, fix.ticks_lost));
    }
}

#[test]
fn a_thick_door_is_widened_through_its_whole_wall_unless_the_edits_are_too_few() {
    let mut rows = ["#bbbbbbbbbb###...............E"; 10];
    rows[3] = "#bbbbbbbbbb..................E";
    let found = suggestions(&text(&rows));
    assert!(found.fixes[0].ticks_saved * 10 >= found.cleared_at.unwrap() * 3);
    let widened =
        found.fixes.iter().find(|fix| kinds(fix).iter().all(|&kind| kind == RemedyKind::Widen));
    let columns = widened.unwrap().edits.iter().map(|edit| edit.change.tile().unwrap().0.x);
    assert!(columns.take(3).eq(11..14));
    assert_delivers(&text(&rows), &found);

    let limits = SearchLimits { edits: 2, ..SearchLimits::default() };
    let few = suggest(&text(&rows), limits, |_| true).unwrap().unwrap();
    assert_eq!((few.fixes, few.edits_needed), (vec![], Some(3)));
}

#[test]
fn the_castle_gate_has_fixes_that_differ_and_the_best_so_far_is_told() {
    let (maze, told) = (sample(CASTLE_GATE), Mutex::new(Vec::new()));
    let tell = |best: Suggestions| told.lock().unwrap().extend(best.fixes.first().cloned());
    let found = suggest_and_tell(&maze, SearchLimits::default(), |_| true, tell).unwrap().unwrap();
    assert!(found.fixes.len() > 1 && found.fixes[0].ticks_saved * 10 >= found.cleared_at.unwrap());
    assert_eq!(told.lock().unwrap().last(), found.fixes.first());
    let moves =
        |fix: &Fix| BTreeSet::from_iter(fix.remedies.iter().map(|remedy| (remedy.kind, remedy.at)));
    assert_eq!(BTreeSet::from_iter(found.fixes.iter().map(moves)).len(), found.fixes.len());
    assert_delivers(&maze, &found);
}

#[test]
fn a_shortcut_is_called_one_and_ranks_below_a_fix_that_keeps_the_route() {
    let maze = text(&[
        "##################################",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb........................#",
        "#bbbbbbbb###################.....#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "#bbbbbbbb#.......................#",
        "##########EEEEE###################",
    ]);
    let found = suggestions(&maze);
    let shortcut = found.fixes.iter().find(|fix| fix.is_shortcut).unwrap();
    assert!(!found.fixes[0].is_shortcut && shortcut.cleared_at < found.fixes[0].cleared_at);
    assert!(shortcut.route_length.unwrap() < found.route_length.unwrap() / 2.0);
}

#[test]
fn a_fix_says_where_the_jam_only_moves_to() {
    let mut maze = text(&["bbbbbbbbbbbb#...........#......E"; 13]);
    maze.paint([(12, 6), (24, 5), (24, 6)].map(|(x, y)| Cell::new(x, y)), Tile::Floor);
    maze.lock(Rect::new(Cell::new(24, 0), 1, 13).cells(), true);
    maze.add_edit("30:wall:24,5".parse().unwrap()).unwrap();
    let found = suggestions(&maze);
    assert_eq!(found.fixes[0].jam_moves_to.map(|cell| cell.x), Some(24), "{found:?}");
    assert_eq!(suggestions(&sample(TWO_DOORS)).fixes[0].jam_moves_to, None);
}

#[test]
fn a_spawner_that_outruns_its_lane_is_slowed_to_its_pace() {
    let (mut maze, mut wave) = (text(&["...............E"]), Wave::new(GroupId::FIRST, 60));
    wave.interval_ms = 100;
    maze.add_spawner(Spawner::new(Cell::new(0, 0), vec![wave])).unwrap();
    let found = suggestions(&maze);
    assert_eq!(kinds(&found.fixes[0]), [RemedyKind::SlowSpawner]);
    assert!(found.fixes[0].ticks_lost * 4 < found.ticks_lost);
    assert_delivers(&maze, &found);
    for bad in ["5:slow:0,0,200", "0:slow:3,0,200"] {
        assert!(maze.add_edit(bad.parse().unwrap()).is_err(), "{bad}");
    }
}
