//! What the player asks for in one tick, and the words that scripts write it in.

use std::fmt;
use std::str::FromStr;

use heading::{Angle, Intent, Scheme, Vec2};
use heading_view::View;

/// What the player asks for in one tick. It prints and parses, exactly, as the words of a script.
///
/// ```
/// use heading::Intent;
/// use heading_play::Input;
///
/// let input: Input = "forward fire".parse()?;
/// assert_eq!(input.intent, Intent::FORWARD | Intent::FIRE);
/// assert_eq!(input.to_string(), "forward fire");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// What the hero should do.
    pub intent: Intent,
    /// Starts the game again.
    pub restart: bool,
    /// Gives the hero other controls.
    pub controls: Option<Scheme>,
    /// Changes the view.
    pub view: Option<View>,
}

impl From<Intent> for Input {
    fn from(intent: Intent) -> Self {
        Self { intent, ..Self::default() }
    }
}

const WORDS: &str = "forward, back, left, right, fire, handbrake, restart, move=X,Y, aim=X,Y, \
                     face=DEG, throttle=N, turn=N, controls=NAME and view=NAME";

/// Angles go through `f64` degrees, which, unlike `f32`, hold all 32 bits.
const STEPS_PER_DEGREE: f64 = (1u64 << 32) as f64 / 360.0;

impl Input {
    /// The same, with the commands of an earlier input that had no tick of its own.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self {
            restart: self.restart || earlier.restart,
            controls: self.controls.or(earlier.controls),
            view: self.view.or(earlier.view),
            ..self
        }
    }

    fn add_word(&mut self, word: &str) -> Result<(), String> {
        let intent = &mut self.intent;
        match word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value))) {
            ("forward", None) => intent.throttle += 1.0,
            ("back", None) => intent.throttle -= 1.0,
            ("left", None) => intent.turn -= 1.0,
            ("right", None) => intent.turn += 1.0,
            ("fire", None) => intent.fire = true,
            ("handbrake", None) => intent.handbrake = true,
            ("restart", None) => self.restart = true,
            ("throttle", Some(value)) => intent.throttle += number::<f32>(value)?,
            ("turn", Some(value)) => intent.turn += number::<f32>(value)?,
            ("move", Some(value)) => intent.stick = point(value)?,
            ("aim", Some(value)) => intent.aim = Some(point(value)?),
            ("face", Some(value)) => {
                let steps = (number::<f64>(value)? % 360.0 * STEPS_PER_DEGREE).round();
                intent.face = Some(Angle::from_bits(steps as i64 as u32));
            }
            ("controls", Some(value)) => self.controls = Some(named(value)?),
            ("view", Some(value)) => self.view = Some(named(value)?),
            _ => return Err(format!("not an input; the inputs are {WORDS}")),
        }
        Ok(())
    }
}

fn number<T: FromStr + Into<f64> + Copy>(text: &str) -> Result<T, String> {
    let finite = text.parse().ok().filter(|&number: &T| number.into().is_finite());
    finite.ok_or_else(|| format!("{} is not a finite number", quoted(text)))
}

fn point(text: &str) -> Result<Vec2, String> {
    let (x, y) = text.split_once(',').ok_or("expected two numbers, as X,Y")?;
    Ok(Vec2::new(number(x)?, number(y)?))
}

fn named<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

/// The start of a user's text, safe to print.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}

impl FromStr for Input {
    type Err = String;

    fn from_str(words: &str) -> Result<Self, String> {
        let mut input = Self::default();
        for word in words.split_whitespace() {
            let added = input.add_word(&word.to_ascii_lowercase());
            added.map_err(|cause| format!("{}: {cause}", quoted(word)))?;
        }
        Ok(input)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Intent { throttle, turn, stick, aim, face, fire, handbrake } = self.intent;
        let mut gap = "";
        let mut word =
            |word: fmt::Arguments<'_>| write!(out, "{}{word}", std::mem::replace(&mut gap, " "));
        for (value, name, less, more) in
            [(throttle, "throttle", "back", "forward"), (turn, "turn", "left", "right")]
        {
            match value {
                0.0 => {}
                -1.0 => word(format_args!("{less}"))?,
                1.0 => word(format_args!("{more}"))?,
                _ => word(format_args!("{name}={value}"))?,
            }
        }
        if stick != Vec2::ZERO {
            word(format_args!("move={},{}", stick.x, stick.y))?;
        }
        if let Some(aim) = aim {
            word(format_args!("aim={},{}", aim.x, aim.y))?;
        }
        if let Some(face) = face {
            // A step is 8e-8 degrees, so eight places name it exactly.
            word(format_args!("face={:.8}", f64::from(face.to_bits()) / STEPS_PER_DEGREE))?;
        }
        for (held, name) in [(fire, "fire"), (handbrake, "handbrake"), (self.restart, "restart")] {
            if held {
                word(format_args!("{name}"))?;
            }
        }
        if let Some(controls) = self.controls {
            word(format_args!("controls={controls}"))?;
        }
        self.view.map_or(Ok(()), |view| word(format_args!("view={view}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opposite_words_cancel() {
        assert_eq!("left forward RIGHT Back".parse(), Ok(Input::default()));
    }

    #[test]
    fn any_input_reads_back_exactly() {
        for step in 0..20_000u32 {
            let bits = step.wrapping_mul(0x9e37_79b9);
            let part = bits as i32 as f32 / i32::MAX as f32;
            let input = Input {
                intent: Intent {
                    throttle: part,
                    turn: part.round(),
                    stick: Vec2::new(part * 0.3, 0.1),
                    aim: Some(Vec2::new(part * 1e5, part * 1e-9)),
                    face: Some(Angle::from_bits(!bits)),
                    fire: step % 2 == 0,
                    handbrake: step % 3 == 0,
                },
                restart: step % 5 == 0,
                controls: Scheme::ALL.get(step as usize % 7).copied(),
                view: View::ALL.get(step as usize % 4).copied(),
            };
            assert_eq!(input.to_string().parse(), Ok(input));
        }
    }

    #[test]
    fn a_negative_heading_wraps() {
        let input: Input = "face=-90".parse().unwrap();
        assert_eq!(input.intent.face, Some(Angle::from_bits(3 << 30)));
    }
}
