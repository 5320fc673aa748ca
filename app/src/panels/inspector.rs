//! Why the selected agent does what it does.

use egui::{Grid, Key, RichText, Sense, TextEdit, Ui, vec2};
use jamscope_engine::{
    crowd::{Candidate, Explanation},
    run::Moment,
    sim::{AgentId, AgentView},
};
use lucide_icons::Icon;

use super::{
    Desk, legend,
    widgets::{IconButton, hint, row, section},
};
use crate::{
    command::Command,
    describe,
    render::Glyph,
    theme::strong,
    views::{Swatch, group_glyph, status_colour},
};

#[derive(Default)]
pub struct Inspector {
    typed_id: String,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        row(ui, RichText::new("Inspector").heading(), |ui| {
            ui.add_enabled_ui(desk.subject.look.selected.is_some(), |ui| {
                IconButton::new(Icon::LocateFixed, Command::ToggleFollow)
                    .help("Keeps the selected agent in the middle of the view.")
                    .selected(desk.workbench.is_following())
                    .show(ui, desk);
            });
            self.finder(ui, desk);
        });

        let subject = desk.subject;
        match (subject.look.selected, subject.selected_agent(), &subject.moment) {
            (_, Some(agent), Some(moment)) => agent_details(ui, agent, moment, desk),
            (Some(id), ..) => {
                _ = ui.weak(format!("Agent {id} is not in the maze at tick {}.", subject.tick()))
            }
            _ => _ = ui.weak("Click an agent in the view to see why it moves or waits."),
        }
    }

    fn finder(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let field =
            TextEdit::singleline(&mut self.typed_id).hint_text("Find by id").desired_width(84.0);
        let field = (ui.add(field).accessible_name("Find agent by id"))
            .on_hover_text("Type an agent's id and press Enter.");
        self.typed_id.retain(|character| character.is_ascii_digit());
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            desk.commands.extend(self.typed_id.parse().ok().map(|id| Command::Find(AgentId(id))));
            self.typed_id.clear();
        }
    }
}

fn agent_details(ui: &mut Ui, agent: &AgentView, moment: &Moment, desk: &mut Desk) {
    ui.horizontal(|ui| {
        let colour = status_colour(agent.status, desk.palette);
        let (rect, _) = ui.allocate_exact_size(vec2(13.0, 13.0), Sense::hover());
        legend::swatch(ui.painter(), rect, Swatch::Glyph(group_glyph(agent.group)), colour);
        ui.label(strong(format!("Agent {}", agent.id)));
        ui.label(describe::status(agent.status));
        ui.weak(format!("at {}", agent.cell()));
    });
    // For a frame after a click, the moment still explains the agent selected before.
    let Some(explanation) = moment.explanation.as_ref().filter(|it| it.agent == agent.id) else {
        return;
    };

    // Room for three lines, or the table below would jump about during playback.
    ui.scope(|ui| {
        ui.set_min_height(3.0 * ui.text_style_height(&egui::TextStyle::Body) + 1.0);
        ui.label(describe::decision(explanation));
    });
    ui.spacing_mut().interact_size = vec2(10.0, 17.0);
    if !explanation.candidates.is_empty() {
        section(ui, "Neighbours");
        neighbours(ui, explanation, desk);
    }
    section(ui, "Details");
    facts(ui, agent, explanation, moment, desk);
}

fn neighbours(ui: &mut Ui, explanation: &Explanation, desk: &mut Desk) {
    Grid::new("neighbours").striped(true).spacing(vec2(7.0, 3.0)).show(ui, |ui| {
        for (title, help) in [
            ("", ""),
            ("Dist.", "Steps to an exit. The lowest wins."),
            ("Cong.", "Congestion. It breaks a tie in distance."),
            ("Order", "Cell order, by column and then row. It breaks the last tie."),
            ("Verdict", "Why the cell was taken or passed over."),
        ] {
            ui.label(RichText::new(title).small().weak()).on_hover_text(help);
        }
        ui.end_row();
        ui.weak("Here");
        ui.weak(describe::or_dash(explanation.distance));
        ui.weak(explanation.congestion.to_string());
        ui.end_row();
        for candidate in &explanation.candidates {
            neighbour(ui, candidate, explanation, desk);
            ui.end_row();
        }
    });
}

fn neighbour(ui: &mut Ui, candidate: &Candidate, explanation: &Explanation, desk: &mut Desk) {
    let text = |text: String| if candidate.chosen { strong(text) } else { RichText::new(text) };
    ui.label(text(describe::capitalised(candidate.direction.name())));
    ui.label(text(describe::or_dash(candidate.distance)));
    ui.label(text(describe::or_dash(candidate.distance.map(|_| candidate.congestion))));
    ui.label(text((candidate.direction as u8).to_string()));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(text(describe::verdict(candidate, explanation).into()).size(12.0));
        if let Some(holder) = candidate.verdict.holder() {
            agent_link(ui, holder, desk);
        }
    });
}

fn facts(
    ui: &mut Ui,
    agent: &AgentView,
    explanation: &Explanation,
    moment: &Moment,
    desk: &mut Desk,
) {
    let search = match explanation.detour_tree.len() as u64 {
        0 => "did not run".to_owned(),
        cells => {
            let depth = describe::count(explanation.search_depth, "step");
            format!("{} within {depth}", describe::count(cells - 1, "cell"))
        }
    };
    let waiting = if moment.waiting.includes(agent) { ", waiting" } else { "" };
    let pace = (moment.waiting.pace(agent.id) * 100.0).round() + 0.0;
    let mut facts = vec![
        ("Rule", describe::rule(explanation.rule)),
        ("Detour search", search),
        ("Stalled for", describe::count(explanation.stalled_for, "tick")),
        ("Recent pace", format!("{pace}% of free speed{waiting}")),
    ];
    if let (Ok(group), [_, _, ..]) = (moment.maze.group(agent.group), moment.maze.groups()) {
        facts.push(("Group", group.name().to_owned()));
    }
    Grid::new("facts").spacing(vec2(14.0, 2.0)).show(ui, |ui| {
        for (name, value) in facts {
            ui.weak(name);
            ui.label(value);
            ui.end_row();
        }
        ui.weak("In its way");
        ui.horizontal(|ui| match explanation.blocker {
            Some(blocker) => {
                let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
                legend::swatch(ui.painter(), rect, Swatch::Glyph(Glyph::Ring), desk.palette.jam);
                agent_link(ui, blocker, desk);
            }
            None => hint(ui, "nobody"),
        });
    });
}

fn agent_link(ui: &mut Ui, agent: AgentId, desk: &mut Desk) {
    let link = ui.link(RichText::new(agent.to_string()).size(12.0));
    if link
        .accessible_name(format!("Select agent {agent}"))
        .on_hover_text("Inspect this agent.")
        .clicked()
    {
        desk.emit(Command::Select(agent));
    }
}
