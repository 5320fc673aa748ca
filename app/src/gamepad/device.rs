//! Reads real gamepads through gilrs, on a thread that sleeps until one is touched.

use std::sync::mpsc::Sender;

use gilrs::{Axis, EventType, Gilrs};
use glam::Vec2;

use super::{Button, PadEvent, Stick};
use crate::command::Heading;

pub(super) fn listen(port: Sender<PadEvent>, context: egui::Context) {
    std::thread::spawn(move || {
        let Ok(mut gilrs) =
            Gilrs::new().inspect_err(|cause| eprintln!("warning: no gamepads: {cause}"))
        else {
            return;
        };
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else { continue };
            let pad = gilrs.gamepad(event.id);
            if let Some(event) = translate(event.event, |axis| pad.value(axis)) {
                if port.send(event).is_err() {
                    return;
                }
                context.request_repaint();
            }
        }
    });
}

fn translate(event: EventType, value: impl Fn(Axis) -> f32) -> Option<PadEvent> {
    // gilrs has up as positive, and the screen has down.
    let stick = |stick, x, y| Some(PadEvent::Moved(stick, Vec2::new(value(x), -value(y))));
    match event {
        EventType::ButtonPressed(pad, _) => button(pad).map(PadEvent::Pressed),
        EventType::ButtonReleased(pad, _) => button(pad).map(PadEvent::Released),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            stick(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            stick(Stick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    Some(match button {
        South => Button::South,
        East => Button::East,
        West => Button::West,
        North => Button::North,
        LeftTrigger => Button::L1,
        RightTrigger => Button::R1,
        LeftTrigger2 => Button::L2,
        RightTrigger2 => Button::R2,
        Select => Button::Select,
        Start => Button::Start,
        DPadUp => Button::Pad(Heading::Up),
        DPadLeft => Button::Pad(Heading::Left),
        DPadDown => Button::Pad(Heading::Down),
        DPadRight => Button::Pad(Heading::Right),
        _ => return None,
    })
}
