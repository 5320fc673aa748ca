use jamscope_engine::maze::Maze;
use jamscope_engine::recording::{Columns, Recorded, TimeUnit};
use jamscope_engine::sim::AgentId;
use jamscope_formats as formats;
use jamscope_formats::{FileError, Summary};

use super::Folder;
use super::samples::*;
use crate::support::*;

fn positions(maze: &Maze) -> Vec<Vec<[f32; 2]>> {
    let frame = |tick| {
        run_to(maze.clone(), tick)
            .frame()
            .agents
            .iter()
            .map(|agent| agent.position.to_array())
            .collect()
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
    let mut columns =
        Columns { time: Some(("wann".into(), TimeUnit::Milliseconds)), ..Columns::default() };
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
        folder.assert_refused("a.csv", RECORDING.to_owned() + row + "\n", message);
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

fn loaded(text: &str) -> (Recorded, Summary) {
    formats::load_recording(&Folder::new().write("a.txt", text), &Columns::default()).unwrap()
}

/// Agents that walk east in lanes, as (id, frame, x, y).
fn walkers(agents: u32, frames: u32) -> Vec<(u32, u32, f64, f64)> {
    let walker = |frame: u32, id: u32| {
        (id + 1, frame, f64::from(id * 7 % 5) + 0.3 * f64::from(frame), f64::from(id * 3 % 11))
    };
    (0..frames).flat_map(|frame| (0..agents).map(move |id| walker(frame, id))).collect()
}

#[test]
fn ids_are_told_from_frames_whichever_comes_first_and_however_the_rows_are_sorted() {
    for (agents, frames) in [(1, 30), (4, 40), (12, 12), (200, 6)] {
        let mut by_agent = walkers(agents, frames);
        by_agent.sort_by_key(|row| row.0);
        for rows in [walkers(agents, frames), by_agent] {
            let id_first =
                rows.iter().map(|(id, frame, x, y)| format!("{id} {frame} {x:.2} {y}\n"));
            let frame_first =
                rows.iter().map(|(id, frame, x, y)| format!("{frame}\t{id}\t{x:.2}\t{y}\n"));
            for text in [
                id_first.collect(),
                frame_first.clone().collect(),
                frame_first.collect::<String>().replace('\t', ","),
            ] {
                let (recorded, summary) = loaded(&text);
                assert_eq!(
                    (recorded.recording.agents(), summary.warnings),
                    (agents as usize, vec![])
                );
            }
        }
    }
    let either = loaded("0 0 0.5 0.5\n0 1 1.5 0.5\n1 0 0.5 1.5\n1 1 1.5 1.5\n").1;
    assert!(either.warnings[0].contains("either of its first two columns"));
}

#[test]
fn the_height_is_the_axis_that_agents_hardly_use() {
    let ground = |height: fn(u32, u32) -> f64, header: &str| {
        let rows = walkers(4, 20).into_iter().map(|(id, frame, x, y)| {
            format!("{frame},{id},{x},{},{}\n", height(id, frame), y + 0.2 * f64::from(frame))
        });
        let (recorded, summary) =
            loaded(&format!("tick,id,{header}\n{}", rows.collect::<String>()));
        (recorded.recording.columns().y.clone().unwrap(), summary.warnings.len())
    };
    let jitter = |_, frame| 1.0 + f64::from(frame % 3) * 0.004;
    assert_eq!(ground(jitter, "x,y,z"), ("z".into(), 0));
    assert_eq!(ground(jitter, "x,z,y"), ("y".into(), 0));
    assert_eq!(ground(|id, _| f64::from(id % 2) * 8.0, "x,y,z"), ("z".into(), 0));
    assert_eq!(ground(|_, frame| f64::from(frame) * 0.4, "x,y,z"), ("y".into(), 1));
}

#[test]
fn a_log_cut_at_any_byte_loses_that_row_or_its_unfinished_tick_and_no_more() {
    let rows = walkers(3, 9)
        .into_iter()
        .map(|(id, frame, x, y)| format!("{frame},{id},{x:.3},{:.3}\n", y + 10.125));
    let lines: Vec<_> = ["tick,id,x,y\n".to_owned()].into_iter().chain(rows).collect();
    let (whole, last_tick) = (lines.concat(), lines[..25].concat());
    let [without_tick, without_row] =
        [25, 27].map(|end| loaded(&lines[..end].concat()).0.recording);
    for end in last_tick.len() + 1..whole.len() - 1 {
        if !whole[..=end].ends_with('\n') && !whole[..end].ends_with('\n') {
            let (recorded, summary) = loaded(&whole[..end]);
            let expected =
                if end < lines[..27].concat().len() { &without_tick } else { &without_row };
            assert!(recorded.recording == *expected, "{}", &whole[last_tick.len()..end]);
            assert!(summary.warnings[0].contains("is cut off"));
        }
    }
    let (recorded, summary) = loaded(whole.trim_end());
    assert_eq!((recorded.recording.samples(), summary.warnings.len()), (27, 0));
}

#[test]
fn a_rate_and_a_unit_are_read_from_comments() {
    for (comments, fps, metres) in [
        ("#framerate: 16.00\n#X,Y,Z: the agents coordinates (in metres)", Some(16.0), Some(1.0)),
        ("# filmed at 12,5fps\n# units: mm", Some(12.5), Some(0.001)),
        ("# Frame rate = 30\n# corridor 3 m wide\n# time unit: ms", Some(30.0), None),
    ] {
        let (recorded, _) = loaded(&format!("{comments}\n#ID FR X Y\n1 0 0.5 1\n1 1 0.7 1\n"));
        assert_eq!((recorded.placement.fps, recorded.recording.metres_per_unit()), (fps, metres));
    }
}
