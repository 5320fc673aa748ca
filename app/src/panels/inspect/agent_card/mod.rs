//! Why the selected agent does what it does.

mod grid;
mod horde;
mod navmesh;
mod trips;

use egui::{Color32, Grid, Key, RichText, Sense, TextEdit, Ui, vec2};
use jamscope_engine::maze::Occupant;
use jamscope_engine::run::{Explanation, Moment};
use jamscope_engine::sim::{AgentId, AgentView, Status};
use lucide_icons::Icon;

use crate::command::MazeCommand;
use crate::describe;
use crate::edit::MazeChange;
use crate::overlay::legend;
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, row, section};
use crate::render::Glyph;
use crate::theme::strong;
use crate::views::{Swatch, group_glyph, status_colour};

/// A name and its value.
type Fact = (&'static str, String);

#[derive(Default)]
pub struct Inspector {
    typed_id: String,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        row(ui, RichText::new("Inspector").heading(), |ui| {
            ui.add_enabled_ui(cx.subject.look.selected.is_some(), |ui| {
                IconButton::new(Icon::LocateFixed, MazeCommand::ToggleFollow)
                    .help("Keeps the selected agent in the middle of the view.")
                    .selected(cx.bench.is_following())
                    .show(ui, cx);
            });
            self.finder(ui, cx);
        });

        let subject = cx.subject;
        match (subject.look.selected, subject.selected_agent(), &subject.moment) {
            (_, Some(agent), Some(moment)) => agent_details(ui, agent, moment, cx),
            (Some(id), ..) => {
                _ = ui.weak(format!(
                    "Agent {id} is not in the maze at tick {}.",
                    describe::thousands(subject.tick())
                ))
            }
            _ => _ = ui.weak("Click an agent in the view to see why it moves or waits."),
        }
    }

    fn finder(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let field =
            TextEdit::singleline(&mut self.typed_id).hint_text("Find by id").desired_width(84.0);
        let field = (ui.add(field).accessible_name("Find agent by id"))
            .on_hover_text("Type an agent's id and press Enter.");
        self.typed_id.retain(|character| character.is_ascii_digit());
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            cx.commands.extend(self.typed_id.parse().ok().map(|id| MazeCommand::Find(AgentId(id))));
            self.typed_id.clear();
        }
    }
}

fn agent_details(ui: &mut Ui, agent: &AgentView, moment: &Moment, cx: &mut PanelContext) {
    let terms = describe::Terms::of(&moment.maze);
    ui.horizontal(|ui| {
        let colour = status_colour(agent.status, cx.palette);
        swatch(ui, Swatch::Glyph(group_glyph(agent.group)), colour);
        ui.label(strong(format!("Agent {}", terms.own_name(agent.id))));
        ui.label(describe::status(agent.status));
        ui.add(
            egui::Label::new(RichText::new(format!("at {}", terms.place(agent.position))).weak())
                .truncate(),
        );
        if moment.maze.recording().is_none() {
            row(ui, "", |ui| actions(ui, agent, moment, cx));
        }
    });
    if let Some(recorded) = moment.maze.recording() {
        let details = recorded.details(agent.id, moment.frame.tick);
        let stated = [
            details.state.map(|state| ("State", describe::state(&state, 22))),
            details.group.map(|group| ("Recorded group", describe::shortened(&group, 24))),
            recorded.goal_of(agent.id, moment.frame.tick).map(|goal| ("Goal", terms.told(goal))),
            details
                .radius
                .map(|radius| ("Radius", terms.length((radius * recorded.placement.scale) as f32))),
        ];
        recorded
            .note_of(agent.id, moment.frame.tick)
            .into_iter()
            .for_each(|note| _ = ui.label(&*note));
        trips::show(ui, agent.id, recorded, cx);
        return facts(ui, stated.into_iter().flatten().collect(), agent, moment, cx);
    }
    // For a frame after a click, the moment still explains the agent selected before.
    let explanation = moment.explanation.as_ref();
    if explanation
        .map_or(agent.status != Status::OnLink, |explanation| explanation.agent() != agent.id)
    {
        return;
    }

    // Room for three lines, or the table below would jump about during playback.
    ui.scope(|ui| {
        ui.set_min_height(3.0 * ui.text_style_height(&egui::TextStyle::Body) + 1.0);
        ui.label(describe::reasons(agent, explanation, moment.current_goal.as_ref()));
    });
    ui.spacing_mut().interact_size = vec2(10.0, 17.0);
    let mut model_facts = match explanation {
        Some(Explanation::Grid(decision)) => {
            grid::neighbours(ui, decision, cx);
            grid::facts(decision)
        }
        Some(Explanation::Horde(motion)) => {
            horde::stages(ui, motion, cx);
            horde::facts(motion, moment.maze.settings().steering)
        }
        Some(Explanation::Navmesh(navigation)) => {
            navmesh::target(ui, navigation, cx);
            navmesh::facts(navigation)
        }
        _ => Vec::new(),
    };
    if let Some(choice) = explanation.and_then(Explanation::choice) {
        model_facts.insert(0, ("Expected time", describe::route_time(&choice.chosen)));
    }
    if let Some([left, full]) = moment.current_goal.and_then(|current_goal| current_goal.health) {
        let [left, full] = [left, full].map(|health| describe::decimal(health.into()));
        model_facts.insert(0, ("Health", format!("{left} of {full}")));
    }
    facts(ui, model_facts, agent, moment, cx);
}

fn actions(ui: &mut Ui, agent: &AgentView, moment: &Moment, cx: &mut PanelContext) {
    ui.spacing_mut().item_spacing.x = 0.0;
    // Only one that is there from the start can stay where it starts.
    if let Some((cell, occupant)) = moment.maze.agents().nth(agent.id.0 as usize) {
        let is_frozen = occupant == Occupant::Frozen;
        let other =
            if is_frozen { Occupant::Agent(cx.subject.look.group) } else { Occupant::Frozen };
        IconButton::new(Icon::Snowflake, MazeChange::SetOccupant(cell, other))
            .help("A frozen agent stays on its starting cell for the whole run.")
            .selected(is_frozen)
            .show(ui, cx);
    }
    if agent.status != Status::Frozen {
        IconButton::new(Icon::UserMinus, MazeChange::Withdraw(moment.frame.tick, agent.id))
            .help("A timed edit: it is gone from this tick on.")
            .show(ui, cx);
    }
}

fn facts(
    ui: &mut Ui,
    mut facts: Vec<Fact>,
    agent: &AgentView,
    moment: &Moment,
    cx: &mut PanelContext,
) {
    let pace = describe::percent(moment.waiting.pace(agent.id));
    facts.push(("Recent speed", format!("{pace} of normal")));
    if let (Ok(group), [_, _, ..]) = (moment.maze.group(agent.group), moment.maze.groups()) {
        facts.push(("Group", describe::short(group.name())));
    }
    section(ui, "Details");
    Grid::new("facts").num_columns(2).spacing(vec2(14.0, 2.0)).show(ui, |ui| {
        for (name, value) in facts {
            ui.weak(name);
            ui.add(egui::Label::new(value).wrap());
            ui.end_row();
        }
        ui.weak("Held up by");
        ui.horizontal(|ui| match agent.blocker {
            Some(blocker) => {
                swatch(ui, Swatch::Glyph(Glyph::Ring), cx.palette.search);
                agent_link(ui, blocker, cx);
            }
            None => _ = ui.label("nobody"),
        });
    });
}

fn swatch(ui: &mut Ui, swatch: Swatch, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
    legend::swatch(ui.painter(), rect, swatch, colour);
}

fn agent_link(ui: &mut Ui, agent: AgentId, cx: &mut PanelContext) {
    let link = ui.link(RichText::new(describe::Terms::of(&cx.subject.maze).name(agent)).size(12.0));
    if link
        .accessible_name(format!("Select agent {agent}"))
        .on_hover_text("Inspect this agent.")
        .clicked()
    {
        cx.emit(MazeCommand::Select(agent));
    }
}
