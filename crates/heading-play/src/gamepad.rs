//! Reads gamepads, where the build has them.

use heading::Vec2;
use winit::keyboard::KeyCode;

use crate::devices::Button;

/// Something that a gamepad did.
#[derive(Debug)]
#[allow(dead_code, reason = "a build without gamepads makes none of these")]
pub(crate) enum PadEvent {
    Button(Button, bool),
    /// A button that does what this key does, once.
    Command(KeyCode),
    /// The left and right sticks, with y down.
    Sticks(Vec2, Vec2),
    Unplugged,
}

cfg_select! {
    any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32") => {
        use gilrs::Button::{LeftTrigger2, North, RightTrigger2, Select, Start};
        use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

        pub(crate) struct Gamepads(Option<Gilrs>);

        impl Gamepads {
            pub(crate) fn new() -> Self {
                // The default filters would put their dead zone on top of ours.
                Self(GilrsBuilder::new().with_default_filters(false).build().ok())
            }

            pub(crate) fn next_event(&mut self) -> Option<PadEvent> {
                let pads = self.0.as_mut()?;
                loop {
                    let event = pads.next_event()?;
                    let down = matches!(event.event, EventType::ButtonPressed(..));
                    return Some(match event.event {
                        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                            match button {
                                RightTrigger2 => PadEvent::Button(Button::PadFire, down),
                                LeftTrigger2 => PadEvent::Button(Button::PadHandbrake, down),
                                North if down => PadEvent::Command(KeyCode::KeyV),
                                Start if down => PadEvent::Command(KeyCode::KeyP),
                                Select if down => PadEvent::Command(KeyCode::KeyR),
                                _ => continue,
                            }
                        }
                        EventType::AxisChanged(..) => {
                            let pad = pads.gamepad(event.id);
                            let stick = |x, y| Vec2::new(pad.value(x), -pad.value(y));
                            let left = stick(Axis::LeftStickX, Axis::LeftStickY);
                            PadEvent::Sticks(left, stick(Axis::RightStickX, Axis::RightStickY))
                        }
                        EventType::Disconnected => PadEvent::Unplugged,
                        _ => continue,
                    });
                }
            }
        }
    }
    _ => {
        pub(crate) struct Gamepads;

        impl Gamepads {
            pub(crate) fn new() -> Self {
                Self
            }

            pub(crate) fn next_event(&mut self) -> Option<PadEvent> {
                None
            }
        }
    }
}
