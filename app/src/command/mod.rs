//! Everything that a designer can ask for. Menus, buttons, keys and the help sheet all speak this.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};
use glam::Vec2;
use jamscope_assets::Sample;
use jamscope_engine::{
    diagnosis::Jam,
    grid::Cell,
    maze::{GroupId, Model, Tick},
    sim::AgentId,
};

use crate::{
    views::Layer,
    workbench::{Alteration, ExportOptions, PathPurpose, Speed, Tool},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open,
    OpenByPath,
    OpenSample(Sample),
    Reload,
    Save,
    SaveAs,
    SaveByPath,
    Export,
    Quit,
    /// Asks the system's file dialog for a path.
    Browse(PathPurpose),
    UsePath(PathPurpose, PathBuf),
    SetExportOptions(ExportOptions),

    /// The open prompt's answers.
    Confirm,
    Decline,
    Cancel,

    Undo,
    Redo,
    Alter(Alteration),
    ChooseTool(Tool),
    ChooseGroup(GroupId),
    /// A click in the view with the current tool, at a position in cells.
    UseTool(Vec2),

    TogglePlay,
    StepBack,
    StepForward,
    SkipBack,
    SkipForward,
    ToStart,
    ToEnd,
    Seek(Tick),
    Slower,
    Faster,
    SetSpeed(Speed),
    ToggleLoop,
    LoopFromHere,
    LoopToHere,
    SetLoop(Tick, Tick),

    Select(AgentId),
    /// Selects an agent and brings it into view.
    Find(AgentId),
    Deselect,
    ToggleFollow,
    ShowJam(Jam),
    ShowCell(Cell),

    Fit,
    ZoomIn,
    ZoomOut,
    /// Zooms by a factor, keeping still a point measured from the viewport's top left.
    ZoomAt(Vec2, f32),
    /// Drags the picture by this many points.
    Pan(Vec2),
    ResizeView(Vec2),
    ToggleLayer(Layer),
    ToggleTheme,
    ShowShortcuts,
}

impl Command {
    /// The commands that have a key, by topic.
    pub fn with_shortcuts(model: Model) -> [(&'static str, Vec<Self>); 5] {
        use Command::*;
        let tools = Tool::ALL.map(ChooseTool).into_iter().chain([Undo, Redo]);
        let playback = [TogglePlay, StepBack, StepForward, SkipBack, SkipForward, ToStart, ToEnd];
        let pace = [Slower, Faster, ToggleLoop, LoopFromHere, LoopToHere];
        [
            ("Playback", playback.into_iter().chain(pace).collect()),
            ("File", vec![Open, OpenByPath, Reload, Save, SaveAs, Export, Quit]),
            ("Tools", tools.collect()),
            (
                "View",
                vec![Fit, ZoomIn, ZoomOut, ToggleFollow, Deselect, ToggleTheme, ShowShortcuts],
            ),
            ("Layers", Layer::of(model).iter().copied().map(ToggleLayer).collect()),
        ]
    }

    pub fn label(&self) -> &'static str {
        self.face().0
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        self.face().1
    }

    fn face(&self) -> (&'static str, Option<KeyboardShortcut>) {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let plain = |key| with(Modifiers::NONE, key);
        let shift = |key| with(Modifiers::SHIFT, key);
        let control = |key| with(Modifiers::COMMAND, key);
        let control_shift = |key| with(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::Open => ("Open…", control(Key::O)),
            Self::OpenByPath => ("Open by path…", control(Key::L)),
            Self::OpenSample(sample) => (sample.title, None),
            Self::Reload => ("Reload", control(Key::R)),
            Self::Save => ("Save", control(Key::S)),
            Self::SaveAs => ("Save as…", control_shift(Key::S)),
            Self::SaveByPath => ("Save by path…", None),
            Self::Export => ("Export picture…", control(Key::E)),
            Self::Quit => ("Quit", control(Key::Q)),
            Self::Browse(_) => ("Browse…", None),
            Self::Cancel => ("Cancel", None),
            Self::Undo => ("Undo", control(Key::Z)),
            Self::Redo => ("Redo", control_shift(Key::Z)),
            Self::Alter(alteration) => (alteration.label(), None),
            Self::ChooseTool(tool) => (tool.label(), plain(tool_key(*tool))),
            Self::TogglePlay => ("Play or pause", plain(Key::Space)),
            Self::StepBack => ("Step back", plain(Key::ArrowLeft)),
            Self::StepForward => ("Step forward", plain(Key::ArrowRight)),
            Self::SkipBack => ("Ten ticks back", shift(Key::ArrowLeft)),
            Self::SkipForward => ("Ten ticks forward", shift(Key::ArrowRight)),
            Self::ToStart => ("Go to start", plain(Key::Home)),
            Self::ToEnd => ("Go to end", plain(Key::End)),
            Self::Slower => ("Slower", plain(Key::ArrowDown)),
            Self::Faster => ("Faster", plain(Key::ArrowUp)),
            Self::ToggleLoop => ("Loop", plain(Key::L)),
            Self::LoopFromHere => ("Loop from here", plain(Key::I)),
            Self::LoopToHere => ("Loop to here", plain(Key::O)),
            Self::Deselect => ("Deselect", plain(Key::Escape)),
            Self::ToggleFollow => ("Follow agent", plain(Key::C)),
            Self::Fit => ("Fit maze", plain(Key::F)),
            Self::ZoomIn => ("Zoom in", plain(Key::Equals)),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus)),
            Self::ToggleLayer(layer) => (layer.title(), plain(layer_key(*layer))),
            Self::ToggleTheme => ("Switch theme", plain(Key::T)),
            Self::ShowShortcuts => ("Shortcuts", plain(Key::F1)),
            // These carry a value, and the widget that supplies it has its own label.
            _ => ("", None),
        }
    }
}

fn tool_key(tool: Tool) -> Key {
    match tool {
        Tool::Select => Key::V,
        Tool::Exit => Key::E,
        Tool::Agent => Key::A,
        Tool::Frozen => Key::Z,
        Tool::Spawner => Key::S,
        Tool::Door => Key::D,
    }
}

/// Layers of different models share a key where they play the same part.
fn layer_key(layer: Layer) -> Key {
    match layer {
        Layer::Agents => Key::Num1,
        Layer::Distance => Key::Num2,
        Layer::Flow => Key::Num3,
        Layer::Congestion | Layer::Pressure => Key::Num4,
        Layer::Waiting => Key::Num5,
        Layer::Reservations | Layer::WallField => Key::Num6,
        Layer::Trails => Key::Num7,
        Layer::Detour | Layer::Pushes => Key::Num8,
        Layer::Jams => Key::Num9,
        Layer::Velocities => Key::Num0,
        Layer::WallDistance => Key::W,
        Layer::Contacts => Key::X,
        Layer::Projections => Key::P,
        Layer::Margin => Key::M,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_command_has_a_label_and_a_shortcut_of_its_own() {
        for model in [Model::Grid, Model::Horde] {
            let mut taken = Vec::new();
            for command in
                Command::with_shortcuts(model).into_iter().flat_map(|(_, commands)| commands)
            {
                let shortcut =
                    command.shortcut().unwrap_or_else(|| panic!("{command:?} has no key"));
                assert!(!taken.contains(&shortcut), "{command:?} clashes on {shortcut:?}");
                assert_ne!(command.label(), "", "{command:?}");
                taken.push(shortcut);
            }
        }
    }
}
