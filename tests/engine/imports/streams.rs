//! Recordings that arrive in pieces, and what a game sends beside its rows.

use jamscope_assets::TWO_DOORS;
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Maze;
use jamscope_engine::recording::{Columns, Figure, Recorded};
use jamscope_engine::run::Run;
use jamscope_engine::sim::{AgentId, Simulation};
use jamscope_formats as formats;
use jamscope_formats::{Format, RecordingStream, StreamEvent, TraceWriter};
use proptest::prelude::*;

use super::{Folder, rows};
use crate::support::*;
use crate::version_1::fixture;

/// Each take, with the text that was given for it.
fn takes<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<(Recorded, String)> {
    let mut stream = RecordingStream::new(Columns::default());
    for (number, piece) in pieces.into_iter().enumerate() {
        _ = stream.feed(piece);
        // Looking at it on the way must change nothing.
        _ = if number % 3 == 0 { stream.settled().map(|take| take.0) } else { stream.so_far() };
    }
    let (mut takes, mut text) = (Vec::new(), String::new());
    for event in stream.finish().unwrap_or_default() {
        match event {
            StreamEvent::Text(more) => text += &more,
            StreamEvent::Take(take) => takes.push((take.0, std::mem::take(&mut text))),
            _ => {}
        }
    }
    takes
}

pub fn from_file(text: &str) -> Recorded {
    let folder = Folder::new();
    let mut recorded =
        formats::load_recording(&folder.write("run.csv", text), &Columns::default()).unwrap().0;
    recorded.path = None;
    recorded
}

pub fn floor_of(text: &str) -> Maze {
    let mut recorded = from_file(text);
    recorded.fit();
    Maze::around(recorded).unwrap()
}

pub fn trace(maze: Maze, ticks: u32) -> String {
    let (mut text, mut run) = (Vec::new(), Run::new(maze).unwrap());
    let mut trace = TraceWriter::new(&mut text, run.maze()).unwrap();
    while run.tick() <= ticks && !run.frame().agents.is_empty() {
        trace.add(run.frame()).unwrap();
        run.step();
    }
    String::from_utf8(text).unwrap()
}

const GAME: &str = "tick,id,x,y,state\n# fps: 10\n#@name,Gate, west\n#@cell,16\n\
    #@wall,0,0,96,48\n#@floor,0,16,96,32\n#@exit,88,24\n\
    0,5,8,24,walk\n#@path,5,8,24,88,24\n#@note,5,hp 3, angry\n#@circle,sight,8,24,32\n#@end\n\
    #@wall,50,16,52,32\n1,5,20,24,walk\n#@label,ai,20,24,turn, now\n#@end\n\
    #@line,ai,0,0,16,16\n#@end\n#@floor,56,24\n3,5,40,24,run\n#@path,5\n#@end\n";

#[test]
fn in_any_pieces_and_any_dialect_it_is_what_its_file_is() {
    let pooled = |tick: u32| {
        let returner =
            if (5..40).contains(&tick) { String::new() } else { format!("{tick},2,{tick},9\n") };
        format!("{tick},900000,{tick},1\n{returner}")
    };
    let row =
        |tick: u32| format!("{},Orc {};{},5;0,0{};{tick}\r\n", tick, tick % 2, tick * 2, tick % 3);
    for text in [
        trace(sample(TWO_DOORS), 60),
        format!("tick,id,x,y\n{}", String::from_iter((0..60).map(pooled))),
        format!(
            "\u{feff}My run\r\nTime;Name;X;Y;Z\r\n{}",
            String::from_iter((0..30).map(|tick| row(tick).replacen(",O", ",5;O", 1)))
        ),
        GAME.into(),
    ] {
        for size in [1, 7, 500, usize::MAX].into_iter().filter(|&size| text.len() / size < 3000) {
            let [(recorded, kept)] = &takes(text.as_bytes().chunks(size))[..] else {
                panic!("{text:.80}")
            };
            assert_eq!(*recorded, from_file(&text), "{text:.80}");
            assert_eq!(*recorded, from_file(kept), "{kept:.80}");
        }
    }
}

#[test]
fn cut_at_any_byte_it_has_only_whole_ticks_and_all_that_were_followed_by_another() {
    let tick =
        |tick| String::from_iter((0..3).map(|id| format!("{tick},{id},1{tick}.25,{id}.75\n")));
    let text = format!("tick,id,x,y\n{}", String::from_iter((8..13).map(tick)));
    for end in 0..text.len() {
        let (sent, cut) = (&text[..end], takes([&text.as_bytes()[..end]]));
        let (rows, kept) = (
            sent.matches('\n').count().saturating_sub(1),
            cut.first().map_or(0, |take| take.0.recording.samples()),
        );
        if sent.ends_with('\n') {
            assert_eq!(kept, rows, "{sent}");
        } else {
            let has_next_begun = sent.rsplit('\n').next().unwrap().contains(',');
            let least = if has_next_begun { rows / 3 } else { rows.saturating_sub(1) / 3 };
            assert!(kept % 3 == 0 && (3 * least..=rows).contains(&kept), "{kept} of {sent}");
        }
    }
}

proptest! {
    #[test]
    fn whatever_is_mangled_each_take_plays_and_its_text_reads_the_same(
        changes in prop::collection::vec((0..GAME.len(), prop::sample::select(b"0189,.-\n#@e \"x".to_vec())), 1..6),
    ) {
        let mut bytes = GAME.as_bytes().to_vec();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        for (mut recorded, kept) in takes(bytes.chunks(20)) {
            prop_assert_eq!(recorded.recording.samples(), from_file(&kept).recording.samples(), "{}", kept);
            recorded.fit();
            if let Ok(maze) = Maze::around(recorded) && maze.size().area() < 10_000 {
                survey(maze, 50);
            }
        }
    }
}

#[test]
fn a_game_s_level_paths_notes_and_drawings_are_there_at_their_ticks_and_are_saved() {
    let maze = floor_of(GAME);
    assert_eq!((maze.name(), &rows(&maze)[1][..6]), ("Gate, west", ".....E"));
    assert_eq!(
        Vec::from_iter(maze.edits().iter().map(ToString::to_string)),
        ["1:wall:3,1", "3:floor:3,1"]
    );
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    for maze in [maze, formats::load(&fixture("live-take-v2.ron")).unwrap()] {
        let (recorded, agent) = (maze.recording().unwrap(), AgentId(5));
        assert_eq!(
            [2, 3].map(|tick| recorded.path_of(agent, tick)),
            [vec![[0.5, 1.5], [5.5, 1.5]], vec![]]
        );
        assert_eq!(recorded.note_of(agent, 3).as_deref(), Some("hp 3, angry"));
        let drawn = |tick| {
            Vec::from_iter(
                recorded.drawings(tick).into_iter().map(|own| (own.category, own.figure)),
            )
        };
        assert_eq!(drawn(0), [(0, Figure::Circle([0.5, 1.5], 2.0))]);
        assert_eq!(drawn(1), [(1, Figure::Label([1.25, 1.5], "turn, now".into()))]);
        assert_eq!([drawn(2), drawn(3)], [[], []]);
    }
}

#[test]
fn on_a_level_its_wall_changes_come_and_go_with_it_and_the_designer_s_stay() {
    let level = edited(text(&["######", "b....E", "######"]), &["2:wall:1,1"]);
    let mut maze = level.clone();
    maze.play(Some(maze.as_its_game_says(from_file(GAME)))).unwrap();
    assert!(maze.walls_at(1).is_wall(Cell::new(3, 1)) && maze.edits().len() == 3);
    maze.play(None).unwrap();
    assert_eq!(maze, level);
}

#[test]
fn an_agent_beside_a_slanted_wall_is_in_no_breach_and_one_inside_it_is() {
    let breaches = |x: f64| {
        let rows = String::from_iter(
            (0..30).map(|tick| format!("{tick},0,{x},{}\n", 2.0 + f64::from(tick) / 10.0)),
        );
        let maze = floor_of(&format!("tick,id,x,y\n#@cell,1\n#@wall,4.4,0,8,0,8,9,4.3,9\n{rows}"));
        survey(maze, 30).jams().iter().filter(|jam| jam.kind == JamKind::WallBreach).count()
    };
    assert!(breaches(4.2) == 0 && breaches(4.6) > 0);
}

#[test]
fn a_maze_with_no_crowd_simulates_the_recorded_one() {
    let row =
        |id: u32, age: u32| format!("{},{id},{},1.5\n", 10 * id + age, 0.5 + f64::from(age) / 4.0);
    let rows = String::from_iter((0..4).flat_map(|id| (0..=28).map(move |age| row(id, age))));
    let mut maze = Folder::new().played_over(
        text(&["........", "........", "########"]),
        format!("tick,id,x,y\n# fps: 10\n{rows}"),
    );
    maze.simulate_recorded_crowd().unwrap();
    let wave = maze.spawners().next().unwrap().waves[0];
    assert_eq!(
        (maze.agents().len(), wave.count, wave.start_ms, wave.interval_ms),
        (1, 3, 1000, 1000)
    );
    assert_eq!(
        (maze.groups()[0].speed(), Vec::from_iter(maze.groups()[0].exits())),
        (2.5, vec![Cell::new(7, 1)])
    );
}
