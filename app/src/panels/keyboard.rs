use egui::text_selection::LabelSelectionState;
use egui::{Context, Event, Key, KeyboardShortcut, Popup};

use crate::command::{Command, MazeCommand, PathPurpose};
use crate::edit::Tool;
use crate::workbench::{Prompt, Workbench};

/// The commands that come from the keyboard and from files dropped on the window.
pub fn keys_and_drops(context: &Context, workbench: &Workbench) -> Vec<Command> {
    let mut commands = if matches!(workbench.prompt(), None | Some(Prompt::Welcome)) {
        shortcuts(context, workbench)
    } else {
        Vec::new()
    };
    let takes_files = matches!(
        workbench.prompt(),
        None | Some(Prompt::Welcome | Prompt::Path { purpose: PathPurpose::Open, .. })
    );
    let dropped =
        context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
    let purpose = workbench.purpose_of_drop();
    commands.extend(dropped.filter(|_| takes_files).map(|path| Command::UsePath(purpose, path)));
    commands
}

fn shortcuts(context: &Context, workbench: &Workbench) -> Vec<Command> {
    // A focused widget or an open menu keeps the plain keys, and a text field its own undo too.
    let plain_keys_taken = context.egui_wants_keyboard_input()
        || Popup::is_any_open(context)
        || workbench.prompt().is_some();
    let is_typing = context.text_edit_focused();
    let is_available = |command: &Command, shortcut: KeyboardShortcut| match command {
        Command::Undo | Command::Redo => !is_typing,
        _ => shortcut.modifiers.command || !plain_keys_taken,
    };
    let mut bindings: Vec<_> = (workbench.keymap().commands())
        .filter_map(|command| Some((command.shortcut_on(context.os())?, command)))
        .filter(|(shortcut, command)| is_available(command, *shortcut))
        .collect();
    // Some layouts need Shift for a digit, so an extra Shift matches; those that ask for it go first.
    bindings.sort_by_key(|(shortcut, _)| (!shortcut.modifiers.alt, !shortcut.modifiers.shift));

    let has_selection = context.plugin::<LabelSelectionState>().lock().has_selection();
    let can_copy_line = workbench.has_line() && !is_typing && !has_selection;
    let bench = workbench.maze_bench();
    let area_tool =
        (workbench.world().is_none() && bench.tool() == Tool::Area).then(|| bench.editor());
    let (mut commands, is_mac) = (Vec::new(), context.os().is_mac());
    context.input_mut(|input| {
        input.events.retain(|event| {
            // The clipboard's keys come as events of their own.
            match event {
                Event::Paste(_)
                    if !is_typing && area_tool.is_some_and(|editor| editor.clip.is_some()) =>
                {
                    commands.push(MazeCommand::PasteArea.into())
                }
                Event::Copy | Event::Cut
                    if !is_typing && area_tool.is_some_and(|editor| editor.area.is_some()) =>
                {
                    commands.push(Command::CopyArea);
                    commands
                        .extend((*event == Event::Cut).then_some(MazeCommand::DeletePicked.into()));
                }
                Event::Paste(text) if !is_typing => commands.push(Command::Paste(text.clone())),
                Event::PasteImage(image) if !is_typing => {
                    commands.push(Command::PastePicture(image.clone()))
                }
                Event::Copy if can_copy_line => commands.push(Command::CopyLine),
                _ => {}
            }
            let Event::Key { key, pressed: true, modifiers, .. } = *event else { return true };
            // A Mac's larger keyboards have the other delete key too.
            let key = if key == Key::Delete && is_mac { Key::Backspace } else { key };
            let bound = bindings.iter().find(|(shortcut, _)| {
                shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
            });
            commands.extend(bound.map(|(_, command)| command.clone()));
            bound.is_none()
        });
    });
    // Ending the edit hands in a half-typed value before, say, a save.
    if is_typing
        && !commands.is_empty()
        && let Some(field) = context.memory(|memory| memory.focused())
    {
        context.memory_mut(|memory| memory.surrender_focus(field));
    }
    commands
}
