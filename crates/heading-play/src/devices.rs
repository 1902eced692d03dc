//! Turns the keyboard, the mouse and a gamepad into the hero's intent.

use heading::{Actor, Angle, Camera, Intent, Scheme, Turn, Vec2};
use heading_view::View;
use winit::keyboard::KeyCode;

/// The share of a stick's travel that counts as rest.
const DEAD_ZONE: f32 = 0.2;
const LOOK_DEGREES_PER_COUNT: f32 = 0.12;
/// How far mouse look may run ahead of a hero that turns slowly. Past a half turn it would reverse.
const LONGEST_LOOK: f32 = 90.0;

/// Anything that can be held down. Each has its own state, so one can't release another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Button {
    Key(KeyCode),
    Mouse,
    PadFire,
    PadHandbrake,
}

/// What a walker faces in the top view: whichever device last spoke.
#[derive(Clone, Copy, Debug, Default)]
enum Aim {
    #[default]
    WhereItGoes,
    /// A place on the screen, in pixels.
    Pointer(Vec2),
    Stick(Angle),
}

#[derive(Debug, Default)]
pub(crate) struct Devices {
    held: Vec<Button>,
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    tapped: Vec<Button>,
    aim: Aim,
    /// Mouse movement since the last tick, and the heading that it has asked for so far.
    look: (f32, Option<Angle>),
    left_stick: Vec2,
    right_stick: Vec2,
}

impl Devices {
    pub(crate) fn set(&mut self, button: Button, down: bool) {
        self.held.retain(|&held| held != button);
        if down {
            self.held.push(button);
            if !self.tapped.contains(&button) {
                self.tapped.push(button);
            }
        }
    }

    /// For a window that loses the focus, which never hears of the keys coming up.
    pub(crate) fn release_all(&mut self) {
        *self = Self { aim: self.aim, ..Self::default() };
    }

    pub(crate) fn point_at(&mut self, pixel: Vec2) {
        self.aim = Aim::Pointer(pixel);
    }

    pub(crate) fn look_by(&mut self, counts: f32) {
        self.look.0 += counts;
    }

    /// Takes both sticks as the pad reports them, but with y down.
    pub(crate) fn tilt(&mut self, left: Vec2, right: Vec2) {
        (self.left_stick, self.right_stick) = (past_dead_zone(left), past_dead_zone(right));
        if let Some(angle) = Angle::of(self.right_stick) {
            self.aim = Aim::Stick(angle);
        }
    }

    /// The intent for the next tick.
    pub(crate) fn intent(&mut self, hero: &Actor, view: View, camera: &Camera) -> Intent {
        use KeyCode::*;
        let down = |button| self.held.contains(&button) || self.tapped.contains(&button);
        let any = |keys: &[KeyCode]| keys.iter().any(|&key| down(Button::Key(key)));
        let axis = |less, more| f32::from(any(more)) - f32::from(any(less));
        let ahead = axis(&[KeyS, ArrowDown], &[KeyW, ArrowUp]) - self.left_stick.y;
        let across = axis(&[KeyA, ArrowLeft], &[KeyD, ArrowRight]) + self.left_stick.x;
        let strafe = axis(&[KeyA], &[KeyD]) + self.left_stick.x;
        let swivel = axis(&[ArrowLeft], &[ArrowRight]) + self.right_stick.x;
        let pointer = match self.aim {
            Aim::Pointer(pixel) if view != View::FirstPerson => Some(camera.to_world(pixel)),
            _ => None,
        };

        let mut intent = Intent {
            fire: any(&[Space]) || down(Button::Mouse) || down(Button::PadFire),
            handbrake: any(&[ShiftLeft, ShiftRight]) || down(Button::PadHandbrake),
            ..Intent::NONE
        };
        let (body, scheme) = (hero.body, hero.controls.scheme);
        let forward = body.heading.direction();
        let stick = match view {
            View::Top => Vec2::new(across, -ahead),
            _ => forward * ahead + forward.perp() * strafe,
        };
        // Adding zero clears negative zeros, which a recording would not keep.
        let stick = stick.clamp_length_max(1.0) + Vec2::ZERO;
        match (scheme, view) {
            (Scheme::Walk, View::Top) => {
                (intent.stick, intent.aim) = (stick, pointer);
                intent.face = match self.aim {
                    Aim::WhereItGoes => Angle::of(stick),
                    Aim::Pointer(_) => None,
                    Aim::Stick(angle) => Some(angle),
                };
            }
            (Scheme::Follow, _) if stick == Vec2::ZERO && swivel == 0.0 => intent.aim = pointer,
            (Scheme::Follow, View::Top) => (intent.stick, intent.face) = (stick, Angle::of(stick)),
            (Scheme::Walk | Scheme::Follow, _) => (intent.stick, intent.turn) = (stick, swivel),
            _ => {
                (intent.throttle, intent.turn) = (ahead, across + self.right_stick.x);
                intent.aim = pointer.filter(|_| hero.turret.is_some());
            }
        }
        intent.throttle = intent.throttle.clamp(-1.0, 1.0);
        intent.turn = intent.turn.clamp(-1.0, 1.0);
        intent.face = self.mouse_look(body.heading, intent.turn).or(intent.face);
        self.tapped.clear();
        intent
    }

    /// The heading that the mouse asks for, until the hero gets there or turns by other means.
    fn mouse_look(&mut self, heading: Angle, turn: f32) -> Option<Angle> {
        let (counts, wanted) = self.look;
        let owed = wanted.map_or(0.0, |wanted| heading.turn_to(wanted).to_degrees());
        let degrees = (owed + counts * LOOK_DEGREES_PER_COUNT).clamp(-LONGEST_LOOK, LONGEST_LOOK);
        let looking = turn == 0.0 && degrees.abs() > LOOK_DEGREES_PER_COUNT / 2.0;
        self.look = (0.0, looking.then(|| heading + Turn::from_degrees(degrees)));
        self.look.1
    }
}

/// Whether moving the mouse turns the hero, or else moves a pointer.
pub(crate) fn mouse_looks(scheme: Scheme, view: View) -> bool {
    view == View::FirstPerson || (view == View::Turning && scheme == Scheme::Walk)
}

/// Keeps the direction, which a dead zone on each axis would bend, and spreads what is left of the
/// travel from 0 to 1.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPACE: Button = Button::Key(KeyCode::Space);

    fn intent(devices: &mut Devices, scheme: Scheme, view: View) -> Intent {
        devices.intent(&Actor::new(scheme, [0.0, 0.0]), view, &Camera::new([100.0, 100.0]))
    }

    fn tank(devices: &mut Devices) -> Intent {
        intent(devices, Scheme::Tank, View::Top)
    }

    fn holding(keys: &[KeyCode]) -> Devices {
        let mut devices = Devices::default();
        keys.iter().for_each(|&key| devices.set(Button::Key(key), true));
        devices
    }

    #[test]
    fn a_tap_between_ticks_fires_on_one_tick_of_the_three_that_follow() {
        let mut devices = Devices::default();
        devices.set(SPACE, true);
        devices.set(SPACE, false);
        assert_eq!([(); 3].map(|()| tank(&mut devices).fire), [true, false, false]);
    }

    #[test]
    fn losing_focus_releases_every_key() {
        let mut devices = holding(&[KeyCode::KeyW, KeyCode::ArrowLeft, KeyCode::Space]);
        assert_eq!(tank(&mut devices), Intent::FORWARD | Intent::LEFT | Intent::FIRE);
        devices.release_all();
        assert_eq!(tank(&mut devices), Intent::NONE);
    }

    #[test]
    fn two_keys_for_one_action_neither_add_up_nor_release_each_other() {
        let mut devices = holding(&[KeyCode::KeyW, KeyCode::ArrowUp]);
        assert_eq!(tank(&mut devices), Intent::FORWARD);
        devices.set(Button::Key(KeyCode::KeyW), false);
        assert_eq!(tank(&mut devices), Intent::FORWARD);
    }

    #[test]
    fn the_dead_zone_is_round_and_rest_keeps_the_last_aim() {
        let mut devices = Devices::default();
        for right in [Vec2::new(0.1, 0.9), Vec2::new(0.1, 0.1)] {
            devices.tilt(Vec2::new(0.1, 0.1), right);
            let intent = intent(&mut devices, Scheme::Walk, View::Top);
            assert!((intent.face.unwrap().to_degrees() - 83.7).abs() < 0.05);
            assert_eq!(intent.stick, Vec2::ZERO);
        }
        assert!((past_dead_zone(Vec2::ONE).length() - 1.0).abs() < 1e-6);
    }

    #[test]
    fn in_first_person_a_walker_strafes_and_looks_to_its_own_right() {
        let mut devices = holding(&[KeyCode::KeyD]);
        devices.look_by(100.0);
        let intent = intent(&mut devices, Scheme::Walk, View::FirstPerson);
        assert_eq!(intent.stick, Vec2::Y);
        assert!((intent.face.unwrap().to_degrees() - 12.0).abs() < 1e-3);
    }

    #[test]
    fn a_still_pointer_means_the_point_under_it_as_the_camera_moves_and_turns() {
        let mut devices = Devices::default();
        devices.point_at(Vec2::new(50.0, 30.0));
        let mut camera = Camera::new([100.0, 100.0]);
        (camera.position, camera.heading, camera.zoom) = (Vec2::new(7.0, 9.0), Angle::ZERO, 2.0);
        let aim = devices.intent(&Actor::follow([0.0, 0.0]), View::Turning, &camera).aim;
        // 20 pixels up the screen is 10 units along +x.
        assert_eq!(aim, Some(Vec2::new(17.0, 9.0)));
    }
}
