//! Every command, found by typing part of its name.

use egui::{Button, Key, Modifiers, TextEdit, Ui, vec2};
use jamscope_assets::{SAMPLES, WORLDS};
use jamscope_engine::maze::Model;

use crate::command::{Command, MazeCommand, PathPurpose};
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::edit::toolbar::USUAL_SCATTER;
use crate::panels::widgets::shortcut_text;

const ROWS: usize = 12;

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    chosen: usize,
}

impl CommandPalette {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = ui.add(
            TextEdit::singleline(&mut self.query)
                .hint_text("Type a command, a layer or a sample")
                .desired_width(f32::INFINITY),
        );
        field.request_focus();
        let found = matching(&self.query, entries(cx));
        let moved = (self.chosen + usize::from(down))
            .saturating_sub(up.into())
            .min(found.len().saturating_sub(1));
        self.chosen = if field.accessible_name("Command").changed() { 0 } else { moved };

        ui.spacing_mut().item_spacing.y = 1.0;
        ui.set_min_height(ROWS as f32 * 24.0 + 24.0);
        if found.is_empty() {
            ui.weak("No command has that in its name.");
        }
        for (index, (name, command)) in
            found.into_iter().enumerate().skip(self.chosen.saturating_sub(ROWS - 1)).take(ROWS)
        {
            let button = Button::selectable(index == self.chosen, &name)
                .shortcut_text(shortcut_text(ui, &command).unwrap_or_default());
            if ui
                .add(button.truncate().min_size(vec2(ui.available_width(), 23.0)))
                .accessible_name(name)
                .clicked()
                || enter && index == self.chosen
            {
                cx.commands.extend([Command::Cancel, command]);
            }
        }
    }
}

fn entries(cx: &PanelContext) -> Vec<(String, Command)> {
    let (keymap, named) = (cx.workbench.keymap(), |topic: &str, command: Command| {
        (format!("{topic}: {}", command.label()), command)
    });
    let mut entries: Vec<_> = keymap
        .topics()
        .into_iter()
        .flat_map(|(topic, commands)| {
            commands.into_iter().map(move |command| named(topic, command))
        })
        .collect();
    entries.retain(|(_, command)| *command != Command::ShowPalette);
    entries.extend(keymap.keyless().into_iter().map(|(topic, command)| named(topic, command)));
    if cx.workbench.world().is_none() {
        let scatter = MazeChange::Scatter(cx.subject.look.group, USUAL_SCATTER, None);
        entries.push((format!("Edit: Scatter {USUAL_SCATTER} agents"), scatter.into()));
        entries.extend(Model::ALL.iter().map(|&model| {
            (format!("Model: {}", model.name()), MazeChange::SetModel(model).into())
        }));
        entries.extend(describe::STEERINGS.map(|(steering, ..)| {
            (format!("Steering: {}", steering.name()), MazeChange::SetSteering(steering).into())
        }));
    }
    entries.extend(
        SAMPLES.iter().chain(WORLDS).map(|&sample| named("Sample", Command::OpenSample(sample))),
    );
    let recent = cx.workbench.preferences().recent().iter();
    entries.extend(recent.map(|path| {
        (format!("Recent: {}", path.display()), Command::UsePath(PathPurpose::Open, path.clone()))
    }));
    entries
}

/// What else people call it.
fn other_words(command: &Command) -> &'static str {
    match command {
        Command::Maze(MazeCommand::ToggleLayer(layer)) if layer.spec().is_heatmap => "heatmap",
        Command::Export | Command::CopyPicture => "screenshot png bug report",
        Command::Open => "import load tiled ldtk godot obj navmesh",
        Command::ToggleTheme => "dark light",
        Command::ToggleTimings => "performance profile",
        Command::ShowShortcuts => "help keys",
        _ => "",
    }
}

/// Keeps the entries that have every word of the query. One in which they start words comes before
/// the others.
fn matching(query: &str, mut entries: Vec<(String, Command)>) -> Vec<(String, Command)> {
    let query = query.to_lowercase();
    entries.retain(|(name, command)| {
        let words = format!("{name} {}", other_words(command)).to_lowercase();
        query.split_whitespace().all(|word| words.contains(word))
    });
    entries.sort_by_cached_key(|(name, _)| {
        let own = name.split_once(": ").map_or("", |parts| parts.1).to_lowercase();
        (
            !own.starts_with(query.trim()),
            query
                .split_whitespace()
                .filter(|part| !own.split(' ').any(|word| word.starts_with(part)))
                .count(),
        )
    });
    entries
}
