//! A survey that follows a live take gives what the take's file does.

use std::fmt::Write;
use std::fs;
use std::sync::Arc;

use jamscope_assets::TWO_DOORS;
use jamscope_engine::diagnosis::JamKind;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::recording::{Columns, Recorded};
use jamscope_engine::run::{Counts, Detail, Findings, Replay, Run, Standing, Survey, Timeline};
use jamscope_formats::{RecordingStream, StreamEvent};

use super::streams::{floor_of, from_file, trace};
use crate::support::*;
use crate::version_1::fixture;

/// A survey, with its counts at each tick.
struct Followed {
    survey: Survey,
    counts: Vec<Counts>,
    /// The take's last tick when the survey began.
    begun_at: Tick,
}

impl Followed {
    fn new(maze: &Arc<Maze>) -> Self {
        let survey = Survey::new(Run::new(Arc::clone(maze)).unwrap());
        Self { counts: vec![survey.counts()], begun_at: maze.last_recorded_tick().unwrap(), survey }
    }

    fn advance_until(&mut self, stops: impl Fn(&Survey) -> bool) {
        while !stops(&self.survey) {
            self.survey.advance();
            self.counts.push(self.survey.counts());
        }
    }

    fn results(mut self) -> (Findings, Vec<Counts>) {
        self.advance_until(Survey::is_over);
        (self.survey.findings(), self.counts)
    }
}

/// Follows a take as the window does, on the level of `like`. Gives that survey, and the whole take.
fn follow(text: &str, piece: usize, like: &Maze) -> (Followed, Arc<Maze>) {
    let on_level = |mut recorded: Recorded| {
        let mut maze = like.clone();
        recorded.placement = like.recording().map_or(recorded.placement, |own| own.placement);
        maze.play(Some(recorded)).map(|()| Arc::new(maze)).unwrap()
    };
    let (mut stream, mut live) = (RecordingStream::new(Columns::default()), None::<Followed>);
    for (number, piece) in (1u32..).zip(text.as_bytes().chunks(piece)) {
        stream.feed(piece).unwrap();
        let is_settled = number.is_power_of_two() || live.is_none();
        let take = if is_settled { stream.settled().map(|take| take.0) } else { stream.so_far() };
        let Some(maze) = take.map(on_level) else { continue };
        live.take_if(|live| !maze.grows_from(live.survey.run().maze()));
        live.iter_mut().for_each(|live| live.survey.follow(&maze));
        live.take_if(|live| live.survey.standing() == Standing::Outdated);
        live.get_or_insert_with(|| Followed::new(&maze)).advance_until(Survey::awaits_rows);
    }
    let ended = stream.finish().unwrap().into_iter().find_map(|event| match event {
        StreamEvent::Take(take) => Some(take.0),
        _ => None,
    });
    let (mut live, maze) = (live.unwrap(), on_level(ended.unwrap()));
    if !maze.grows_from(live.survey.run().maze()) {
        live = Followed::new(&maze);
    }
    live.survey.finish_take(&maze);
    (live, maze)
}

/// Checks a take whose survey is exact against its file. Says whether that survey began in its first half.
#[track_caller]
fn is_analysed_once(text: &str, piece: usize, like: &Maze) -> bool {
    let (mut live, maze) = follow(text, piece, like);
    live.advance_until(Survey::is_over);
    let is_early = live.begun_at < maze.last_recorded_tick().unwrap() / 2;
    let is_exact = live.survey.standing() == Standing::Exact;
    if is_exact {
        let (own, file) = (live.results(), Followed::new(&maze).results());
        let differs = own.1.iter().zip(&file.1).position(|(own, file)| own != file);
        assert_eq!((differs, own.0), (None, file.0), "{text:.200}");
    }
    is_exact && is_early
}

/// Ten agents queue at a gate that opens now and then, one paces beside them, one circles, and more come late.
fn game(radius: &str) -> String {
    let mut text = String::from("tick,id,x,y,goal_x,goal_y,radius\n# fps: 20\n#@cell,1\n");
    text += "#@floor,0,0,60,30\n#@wall,30,0,31,4\n#@wall,30,5,31,30\n";
    let mut queue = Vec::from_iter((0..14).map(|id| 20.0 - f64::from(id % 10) * 1.5));
    for tick in 0..1200 {
        let mut ahead = f64::MAX;
        for (id, x) in (0..).zip(&mut queue).filter(|&(id, _)| id < 10 || tick > 600) {
            let gate = if *x <= 29.5 && tick % 90 > 3 { 29.5 } else { f64::MAX };
            *x = (*x + 0.15).min(gate).min(ahead - 0.9).max(*x);
            ahead = if *x < 55.0 { *x } else { f64::MAX };
            if *x < 55.0 {
                writeln!(text, "{tick},{id},{x:.3},4.5,55,4.5,{radius}").unwrap();
            }
        }
        let beat = 5.0 + (f64::from(tick) * 0.15 % 20.0 - 10.0).abs();
        let (sin, cos) = (f64::from(tick) * 0.05).sin_cos();
        writeln!(text, "{tick},20,{beat:.3},12,50,12,{radius}").unwrap();
        writeln!(text, "{tick},21,{:.3},{:.3},15,22,{radius}", 15.0 + 3.0 * cos, 22.0 + 3.0 * sin)
            .unwrap();
    }
    text
}

#[test]
fn a_game_that_sends_goals_and_sizes_is_analysed_once_in_pieces_of_any_size() {
    let (text, level) = (game("0.4"), floor_of(&game("0.4")));
    for piece in [300, 4000, 50_000] {
        assert!(is_analysed_once(&text, piece, &level), "{piece}");
    }
    let jams = Followed::new(&level.into()).results().0.jams;
    for kind in [JamKind::Oscillation, JamKind::Orbit] {
        let jam = jams.iter().find(|jam| jam.kind == kind).unwrap();
        assert!(jam.start_tick < 70 && jam.end_tick > 1190, "{jam:?}");
    }
}

#[test]
fn an_agent_that_is_silent_for_long_and_then_goes_on_makes_a_survey_provisional() {
    let is_sent = |row: &&str| {
        let tick = row.split_once(",0,").and_then(|(tick, _)| tick.parse().ok());
        row.starts_with('#') || tick.is_none_or(|tick: u32| !(70..88).contains(&tick))
    };
    let text: String = game("0.4").lines().filter(is_sent).map(|row| format!("{row}\n")).collect();
    let late = text.replace("\n1000,20,", "\n1000,0,55,4.5,55,4.5,0.4\n1000,20,");
    assert!(is_analysed_once(&text, 50_000, &floor_of(&text)));
    assert!(!is_analysed_once(&late, 4000, &floor_of(&late)));
}

#[test]
fn whenever_a_survey_calls_itself_exact_it_is() {
    let mut once = 0;
    for folder in ["trips", "games", "symptoms"].map(fixture) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let text = fs::read_to_string(&path).unwrap_or_default();
            if !text.starts_with("tick,id,") {
                continue;
            }
            let mut level = floor_of(&text);
            if let Ok(mut own) = jamscope_formats::load(&path.with_extension("txt")) {
                own.play(Some(from_file(&text))).unwrap();
                level = own;
            }
            once += usize::from(is_analysed_once(&text, text.len() / 60, &level));
        }
    }
    assert!(once >= 10, "{once}");
}

#[test]
fn a_crowd_with_wide_gaps_in_its_ids_is_followed_and_shown_at_its_head() {
    let level = with(sample(TWO_DOORS), &["model=horde", "radius=0.3"]);
    let renamed = |row: &str| match row.split(',').collect::<Vec<_>>()[..] {
        [tick, id, x, y] if id != "id" => {
            format!("{tick},{},{x},{y}\n", id.parse::<u32>().unwrap() * 7919 % 100_003)
        }
        _ => format!("{row}\n"),
    };
    let text: String = trace(level.clone(), 600).lines().map(renamed).collect();
    assert!(is_analysed_once(&text, 9000, &level));

    let (mut stream, mut replay) = (RecordingStream::new(Columns::default()), None);
    for piece in text.as_bytes().chunks(9000) {
        stream.feed(piece).unwrap();
        let mut maze = level.clone();
        maze.play(stream.so_far()).unwrap();
        let (head, maze) = (maze.last_recorded_tick().unwrap(), Arc::new(maze));
        let start = || Replay::new(Run::new(maze.clone()).unwrap(), Timeline::new(1 << 20).into());
        let replay = replay.get_or_insert_with(start);
        replay.follow(&maze);
        let shown = replay.preview(head, Detail::default()).unwrap().frame;
        let position = |id| maze.recording().unwrap().position(id, head).unwrap().plan.as_vec2();
        assert!(!shown.agents.is_empty());
        assert!(shown.agents.iter().all(|agent| agent.position == position(agent.id)));
    }
}
