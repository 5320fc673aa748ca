//! What holds of any maze, with any rules, in every model.

use jamscope_engine::maze::{Change, Edit, GroupId, Maze, Model};
use jamscope_engine::run::{Run, Survey};
use jamscope_engine::sim::{AgentId, Simulation, Status};
use jamscope_formats::Format;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::arbitrary;

fn ruled_maze() -> impl Strategy<Value = Maze> {
    let change = (0..13usize, [0..9u8, 0..9, 0..9, 0..9], 0..3u8, 1..5u8).prop_map(
        |(kind, [x, y, u, v], group, n)| {
            let speed = 0.4 * f64::from(n);
            [
                format!("exit:{x},{y},group={group}"),
                format!("checkpoint:{x},{y},group={group}"),
                format!(
                    "tower:{x},{y},range={n},interval_ms={n}00,aim={}",
                    if u < 4 { "first" } else { "nearest" }
                ),
                format!(
                    "zone:{x},{y},{n},2,speed={speed:.1},cost={},damage={group}",
                    0.5 + f64::from(u)
                ),
                format!("link:{x},{y},{u},{v},ms={group}00,two_way={},capacity={group}", n < 3),
                format!("barricade:{x},{y},1,{n}"),
                format!("moving_target:{x},{y},{u},{v},group={group}"),
                format!("spawner:{x},{y},group={group},count={n}"),
                format!("remove:agent,{x}"),
                format!("remove:link,{x},{y}"),
                format!("remove:checkpoint,{x},{y}"),
                format!("remove:tower,{x},{y}"),
                format!("remove:moving_target,{x},{y}"),
            ][kind]
                .clone()
        },
    );
    let edit = (prop_oneof![Just(0), 0..40u32], change)
        .prop_map(|(tick, change)| format!("{tick}:{change}").parse::<Edit>().unwrap());
    (arbitrary::maze(), vec(edit, 1..24), 0..3usize, any::<bool>()).prop_map(
        |(mut maze, edits, model, is_spread)| {
            for edit in edits {
                _ = match edit.change {
                    Change::Add(feature) if edit.tick == 0 => maze.add_feature(feature),
                    _ => maze.add_edit(edit),
                };
            }
            maze.set_group_health(GroupId(0), Some(3.0)).unwrap();
            maze.set_group_loops(GroupId(1), true).unwrap();
            maze.settings_mut().model = Model::ALL[model];
            maze.set("steering", if is_spread { "spread" } else { "shortest" }).unwrap();
            maze
        },
    )
}

proptest! {
    #![proptest_config(arbitrary::config(600))]

    #[test]
    fn it_is_saved_whole_and_its_edits_read_as_they_print(maze in ruled_maze()) {
        prop_assert_eq!(&Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), &maze);
        for edit in maze.edits() {
            prop_assert_eq!(&edit.to_string().parse::<Edit>().unwrap(), edit);
        }
    }

    #[test]
    fn nobody_is_lost_and_a_seek_gives_the_same_frames(maze in ruled_maze(), keyframe in 0..50u32) {
        let (mut survey, mut other) = (Survey::new(Run::new(maze.clone()).unwrap()), Run::new(maze).unwrap());
        for tick in 0..70 {
            let (run, frame) = (survey.run(), survey.run().frame());
            let present = frame.agents.iter().filter(|agent| !matches!(agent.status, Status::Frozen | Status::Leaving));
            prop_assert_eq!(present.count() as u32, frame.tally.remaining(), "tick {}", tick);
            prop_assert!(frame.agents.is_sorted_by(|a, b| a.id < b.id));
            _ = (run.explain(AgentId(tick % 8)), run.current_goal(AgentId(tick % 8)), survey.counts());
            if tick == keyframe {
                other.restore(&run.snapshot());
            }
            if tick >= keyframe {
                prop_assert_eq!((other.hash(), &other.frame().agents), (run.hash(), &frame.agents), "tick {}", tick);
                other.step();
            }
            survey.advance();
        }
    }
}
