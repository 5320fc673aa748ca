//! A picture in words, as Markdown for a tracker.

use jamscope_engine::run::Outcome;

use super::{Picture, PictureSubject};
use crate::describe;
use crate::views::Subject;
use crate::views::world::WorldSubject;

const JAMS_IN_SUMMARY: usize = 5;

impl Picture {
    pub fn summary(&self, outcome: Option<Outcome>) -> String {
        let note = self.annotations.note.lines().map(|line| format!("> {line}\n")).collect();
        let findings = match &self.subject {
            PictureSubject::Maze(subject, _) => of_maze(subject, outcome),
            PictureSubject::World(subject, ..) => of_world(subject),
        };
        let parts = [format!("### {}", self.title), note, self.subject.facts().join(" · ")];
        let paragraphs: Vec<_> = parts
            .iter()
            .chain(&findings)
            .map(|text| text.trim_end())
            .filter(|text| !text.is_empty())
            .collect();
        paragraphs.join("\n\n") + "\n"
    }
}

fn of_maze(subject: &Subject, outcome: Option<Outcome>) -> Vec<String> {
    let Some(moment) = &subject.moment else { return Vec::new() };
    let (tally, waiting) = (moment.frame.tally, describe::thousands(moment.waiting.count()));
    let fates = subject.maze.has_health().then(|| {
        format!(
            ", {} killed, {} leaked",
            describe::thousands(tally.killed),
            describe::thousands(tally.leaked)
        )
    });
    let crowd = format!(
        "{} in the maze, {waiting} waiting{}. {}.",
        describe::count(tally.remaining(), "agent"),
        fates.unwrap_or_default(),
        describe::outcome(outcome, &subject.maze)
    );
    let why =
        subject.selected_agent().filter(|_| subject.maze.recording().is_none()).map(|agent| {
            format!(
                "Agent {}: {}",
                agent.id,
                describe::reasons(agent, moment.explanation.as_ref(), moment.current_goal.as_ref())
            )
        });
    let mut jams: String = (1..)
        .zip(subject.jams.iter().take(JAMS_IN_SUMMARY))
        .map(|(rank, jam)| {
            format!(
                "{rank}. {}\n",
                describe::jam_sentence(jam, &describe::Terms::of(&subject.maze))
            )
        })
        .collect();
    if let Some(more @ 1..) = subject.jams.len().checked_sub(JAMS_IN_SUMMARY) {
        jams += &format!("\nand {more} smaller");
    }
    vec![crowd, why.unwrap_or_default(), jams, format!("State hash `{}`", moment.hash)]
}

fn of_world(subject: &WorldSubject) -> Vec<String> {
    let (world, atlas) = (&subject.world, subject.atlas());
    let here = format!(
        "The explorer is in {}, {}.",
        world[atlas.place().map].name(),
        describe::room(world, atlas.place())
    );
    let route = subject.under_way().map(|guidance| {
        format!(
            "Its route leads to {}.",
            describe::destination(world, guidance.route.destination())
        )
    });
    let worst = subject.under_way().and_then(|guidance| describe::worst_on(atlas, &guidance.route));
    vec![
        here,
        route.unwrap_or_default(),
        worst.unwrap_or_default(),
        format!("State hash `{}`", atlas.hash()),
    ]
}
