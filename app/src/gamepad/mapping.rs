//! What each button and stick does.

use glam::Vec2;

use crate::command::{Command, Heading, KeypadKey, ListStep, Pane, Workspace, WorldCommand};
use crate::workbench::Workbench;

/// A stick never rests quite in the middle.
const DEAD_ZONE: f32 = 0.18;
/// These are for a second at full tilt: points, radians of yaw and tilt, a factor, and rows.
const PAN_RATE: f32 = 750.0;
const TURN_RATE: Vec2 = Vec2::new(2.0, -1.2);
const ZOOM_RATE: f32 = 4.0;
const SCROLL_RATE: f32 = 16.0;

/// Face buttons go by where they are: south is A on one make, and a cross on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    South,
    East,
    West,
    North,
    L1,
    R1,
    L2,
    R2,
    Select,
    Start,
    Pad(Heading),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// Each axis goes from -1 to 1, with right and down positive.
    Moved(Stick, Vec2),
    Unplugged,
}

/// What the window is showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setting {
    Prompt,
    Maze,
    World(Pane),
}

impl Setting {
    pub fn of(workbench: &Workbench) -> Self {
        match (workbench.prompt(), workbench.world()) {
            (Some(_), _) => Self::Prompt,
            (_, Some(world)) => Self::World(world.pane()),
            _ => Self::Maze,
        }
    }
}

#[derive(Default)]
pub(super) struct PadState {
    sticks: [Vec2; 2],
    /// Whether L1 and R1 are down.
    shoulders: [bool; 2],
    /// The part of a row that the left stick has scrolled.
    scrolled: f32,
}

impl PadState {
    pub fn is_held(&self) -> bool {
        self.sticks != [Vec2::ZERO; 2] || self.shoulders != [false; 2]
    }

    pub fn take(&mut self, event: PadEvent, setting: Setting) -> Option<Command> {
        match event {
            PadEvent::Pressed(shoulder @ (Button::L1 | Button::R1))
            | PadEvent::Released(shoulder @ (Button::L1 | Button::R1)) => {
                self.shoulders[usize::from(shoulder == Button::R1)] =
                    event == PadEvent::Pressed(shoulder);
            }
            PadEvent::Pressed(button) => return press(button, setting),
            PadEvent::Released(_) => {}
            PadEvent::Moved(stick, to) => {
                let reach = ((to.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
                self.sticks[stick as usize] = to.normalize_or_zero() * reach;
            }
            PadEvent::Unplugged => *self = Self::default(),
        }
        None
    }

    pub fn held(&mut self, seconds: f32, setting: Setting) -> Vec<Command> {
        let [left, right] = self.sticks;
        let mut commands = Vec::new();
        match setting {
            Setting::Prompt => return commands,
            Setting::World(Pane::Table | Pane::Keypad) => {
                self.scrolled += left.y * SCROLL_RATE * seconds;
                let step = if self.scrolled > 0.0 { ListStep::Next } else { ListStep::Previous };
                commands.extend(
                    (0..self.scrolled.abs() as u32).map(|_| WorldCommand::Row(step).into()),
                );
                self.scrolled = self.scrolled.fract();
            }
            _ if left != Vec2::ZERO => commands.push(Command::Pan(left * -PAN_RATE * seconds)),
            _ => {}
        }
        if right != Vec2::ZERO && setting != Setting::Maze {
            commands.push(WorldCommand::Turn(right * TURN_RATE * seconds).into());
        }
        if let [out, closer] = self.shoulders
            && out != closer
        {
            commands.push(Command::Zoom(ZOOM_RATE.powf(if closer { seconds } else { -seconds })));
        }
        commands
    }
}

fn press(button: Button, setting: Setting) -> Option<Command> {
    let pane = match (setting, button) {
        (Setting::World(pane), _) => pane,
        (Setting::Prompt, Button::East) => return Some(Command::Cancel),
        (Setting::Maze, Button::South) => return Some(Command::TogglePlay),
        (Setting::Maze, Button::East | Button::North) => {
            return Some(Command::Show(Workspace::World));
        }
        _ => return None,
    };
    let is_forward = matches!(button, Button::R2 | Button::Pad(Heading::Down | Heading::Right));
    let step = if is_forward { ListStep::Next } else { ListStep::Previous };
    Some(Command::World(match (button, pane) {
        (Button::South, _) => WorldCommand::Activate,
        (Button::East, _) => WorldCommand::BackOut,
        (Button::Select, Pane::Table) => WorldCommand::Focus(Pane::Keypad),
        (Button::Select, Pane::Keypad) => WorldCommand::Focus(Pane::Table),
        (Button::Pad(heading), Pane::Keypad) => WorldCommand::MoveOnKeypad(heading),
        (Button::West, Pane::Keypad) => WorldCommand::Press(KeypadKey::Backspace),
        (Button::West, Pane::Table) => WorldCommand::ViewOnMap,
        (Button::West, _) => WorldCommand::TakePortal,
        (Button::North, _) => return Some(Command::EnterMap),
        (Button::Select, _) => WorldCommand::TogglePane(Pane::Minimap),
        (Button::Start, _) => WorldCommand::TogglePane(Pane::Table),
        (Button::L2 | Button::R2, Pane::Minimap) => WorldCommand::StepRoom(step),
        (Button::L2 | Button::R2, _) => WorldCommand::StepMap(step),
        (Button::Pad(Heading::Up | Heading::Down), Pane::Table) => WorldCommand::Row(step),
        (Button::Pad(_), Pane::Table) => WorldCommand::Page(step),
        (Button::Pad(heading), _) => WorldCommand::Walk(heading),
        (Button::L1 | Button::R1, _) => return None,
    }))
}
