//! Gamepads. Whatever one does, the mouse and the keyboard do too.

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod device;
mod mapping;

use std::sync::mpsc;

pub use mapping::{Button, PadEvent, Stick};

use crate::command::Command;
use crate::workbench::Workbench;

/// Takes events from any thread, and turns them into commands once a frame.
pub struct Gamepad {
    port: mpsc::Sender<PadEvent>,
    events: mpsc::Receiver<PadEvent>,
    state: mapping::PadState,
}

impl Default for Gamepad {
    fn default() -> Self {
        let (port, events) = mpsc::channel();
        Self { port, events, state: mapping::PadState::default() }
    }
}

impl Gamepad {
    /// Where events are sent, be they a device's or made up.
    pub fn port(&self) -> mpsc::Sender<PadEvent> {
        self.port.clone()
    }

    /// Listens to the system's gamepads, in a build that can.
    pub fn connect(&self, context: egui::Context) {
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        device::listen(self.port(), context);
        #[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
        drop(context);
    }

    pub fn commands(&mut self, workbench: &Workbench, seconds: f32) -> Vec<Command> {
        let setting = mapping::Setting::of(workbench);
        let presses = self.events.try_iter().filter_map(|event| self.state.take(event, setting));
        let mut commands: Vec<_> = presses.collect();
        commands.extend(self.state.held(seconds, setting));
        commands
    }

    /// Whether a stick or a zoom button is held, which acts in every frame.
    pub fn is_held(&self) -> bool {
        self.state.is_held()
    }
}
