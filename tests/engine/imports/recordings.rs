use jamscope_engine::{
    formats::{self, FileError},
    maze::Maze,
    recording::{Columns, TimeUnit},
    sim::AgentId,
};

use super::{Folder, samples::*};
use crate::support::*;

fn positions(maze: &Maze) -> Vec<Vec<[f32; 2]>> {
    let frame = |tick| {
        run_to(maze.clone(), tick).frame().agents.iter().map(|agent| agent.position).collect()
    };
    (0..=maze.last_recorded_tick().unwrap()).map(frame).collect()
}

fn expected() -> Vec<Vec<[f32; 2]>> {
    vec![vec![[0.5, 1.5]], vec![[1.5, 1.5], [0.5, 1.5]], vec![[2.25, 1.5], [1.5, 1.5]]]
}

#[test]
fn order_case_extra_columns_seconds_heights_and_names_change_nothing() {
    let folder = Folder::new();
    for recording in [
        RECORDING,
        "Y,hp,ID,X,Frame\n1.5,,1,1.5,2\n1.5,9,0,2.25,2\n1.5,9,0,0.5,0\n1.5,9,1,0.5,1\n1.5,9,0,1.5,1\n1.5,8,0,1.5,1",
        "time;name;pos_x;pos_z\n900,1;Orc 1;0,5;1,5\n900,2;Orc 1;1,5;1,5\n900,2;Elf;0,5;1,5\n900,3;Orc 1;2,25;1,5\n900,3;Elf;1,5;1,5",
        "# columns: id frame x y\n0 0 0.5 1.5 2\n0 1 1.5 1.5 2\n0 2 2.25 1.5 2\n1 1 0.5 1.5 2\n1 2 1.5 1.5 2",
        "# x and y by id over time\n0 0 0.5 1.5\n0 1 1.5 1.5\n0 2 2.25 1.5\n1 1 0.5 1.5\n1 2 1.5 1.5",
    ] {
        assert_eq!(
            positions(&folder.played_over(text(&["...", "..."]), recording)),
            expected(),
            "{recording}"
        );
    }
    let upright = folder.played_over(text(&["."]), "tick,id,x,y,z\n0,7,1,0.9,3\n1,7,1,0.9,4");
    assert_eq!(positions(&upright), [[[1.0, 3.0]], [[1.0, 4.0]]]);
    assert_eq!(run_to(upright, 0).frame().agents[0].id, AgentId(7));
}

#[test]
fn unusual_columns_are_listed_and_can_be_mapped() {
    let folder = Folder::new();
    let path = folder.write(
        "a.csv",
        "Wann,Wer,Ost,Nord\n0,a,0.5,1.5\n40,a,1.5,1.5\n40,b,0.5,1.5\n80,a,2.25,1.5\n80,b,1.5,1.5",
    );
    let Err(FileError::UnclearColumns { names, .. }) = formats::open(&path) else { panic!() };
    assert_eq!(names, ["Wann", "Wer", "Ost", "Nord"]);
    assert_eq!(formats::recording_columns(&path).unwrap(), names);
    let mut columns = Columns::default();
    columns.time = Some(("wann".into(), TimeUnit::Milliseconds));
    [columns.id, columns.x, columns.y] = ["Wer", "3", "Nord"].map(|name| Some(name.into()));
    let maze = Maze::around(formats::load_recording(&path, &columns).unwrap().0).unwrap();
    assert_eq!((positions(&maze), maze.settings().tick_ms()), (expected(), 40));
    assert_eq!(maze.recording().unwrap().recording.name_of(AgentId(1)), Some("b"));
}

#[test]
fn a_doubtful_row_is_named_by_its_line() {
    let folder = Folder::new();
    for (row, message) in [
        ("3,0,2,5,1,5", "a.csv:7:1: this row has 6 fields, where 4 are expected"),
        ("3,0,2.5", "a.csv:7:1: this row has 3 fields"),
        ("#N/A,0,2.5,1", "a.csv:7:1: `tick` must be a number such as 12.5, not `#N/A`"),
        ("3,0,NaN,1", "a.csv:7:1: `x` must be a number"),
        ("3,,1,1", "a.csv:7:1: `id` is missing"),
        ("2.5,0,1,1", "a.csv:7:1: `tick` must be a whole number"),
        ("1,1,9,9", "a.csv:7:1: line 4 has agent `1` somewhere else"),
    ] {
        folder.assert_refused("a.csv", RECORDING.to_owned() + row, message);
    }
    folder.assert_refused("a.csv", "tick,id,x,y\n", "no rows");
    folder.assert_refused(
        "a.csv",
        "t,id,x,y\n0,0,0,0\n16,0,1,1",
        "may be in ticks, seconds or milliseconds",
    );
}

#[test]
fn a_name_that_is_misspelled_once_is_pointed_out() {
    let folder = Folder::new();
    let path = folder.write("a.csv", "tick,id,x,y\n0,Orc,1,1\n1,orc,2,1\n2,Orc,3,1");
    let (_, summary) = formats::load_recording(&path, &Columns::default()).unwrap();
    assert_eq!(summary.notes[1], "These agents have only one row each: `orc`.");
}

#[test]
fn pedpy_text_has_its_frame_rate_and_its_y_up() {
    let maze = formats::load(&Folder::new().write("a.txt", PEDPY)).unwrap();
    let (placement, frames) = (maze.recording().unwrap().placement, positions(&maze));
    assert_eq!(maze.settings().tick_ms(), 40);
    assert!(
        frames[1][0][1] > frames[0][0][1]
            && frames.concat().iter().all(|position| position[0] > 0.0 && position[1] > 0.0)
    );
    let [x, y] = placement.to_units(frames[0][0].map(f64::from));
    assert!((x - 2.1).abs() < 1e-5 && (y - 2.6).abs() < 1e-5);
}
