//! Reads scripts, and recordings, which are scripts with a header and checksums.

use std::iter::repeat_n;

use crate::input::quoted;
use crate::{Error, Input};

/// The version of the recording format that this crate writes.
pub(crate) const VERSION: u32 = 1;
/// Hexadecimal digits in one tick's digest.
pub(crate) const DIGEST_DIGITS: usize = 4;

/// Lines of a tick count and the inputs held for it. A recording is a script with a header.
///
/// ```
/// use heading_play::Script;
///
/// let script = Script::parse(b"# drive off, then wait\n30 forward left\n10\n")?;
/// assert_eq!(script.ticks(), 40);
/// assert_eq!(script.inputs().filter(|input| input.intent.throttle > 0.0).count(), 30);
/// # Ok::<(), heading_play::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    header: Vec<(String, String)>,
    lines: Vec<(u32, Input)>,
    /// The last line, if it lasts no ticks. Its commands wait for the next tick.
    waiting: Option<Input>,
    ticks: u64,
    /// A digest of the motion in each tick, which places a difference exactly.
    digests: Vec<u16>,
    /// Whole checksums by tick, in order, which leave no difference to chance.
    checksums: Vec<(u64, u64)>,
}

impl Script {
    /// The largest script, in bytes.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The most lines: a day of input that changes on every tick.
    pub(crate) const MAX_LINES: usize = 6_000_000;
    /// The most ticks: 19 days at 60 Hz.
    const MAX_TICKS: u64 = 100_000_000;

    /// Reads a script in UTF-8 or UTF-16, with any line ends.
    ///
    /// # Errors
    /// Names the first bad line and its fault, or the limit that was passed:
    /// [`MAX_BYTES`](Self::MAX_BYTES), 6 million lines or 100 million ticks.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::LongScript);
        }
        let text = heading_level::decode_text(bytes);
        let lines = || text.lines().flat_map(|line| line.split('\r'));
        if lines().nth(Self::MAX_LINES).is_some() {
            return Err(Error::LongScript);
        }
        let mut script = Self::default();
        for (line, text) in (1..).zip(lines()) {
            script.add_line(text.trim()).map_err(|cause| Error::Script { line, cause })?;
        }
        Ok(script)
    }

    /// How many ticks it lasts.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The input of each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.lines.clone().into_iter().flat_map(|(ticks, input)| repeat_n(input, ticks as usize))
    }

    /// The names and values of a recording's header, as they were given to its recorder.
    pub fn header(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The digest that was recorded after a tick, counted from 1.
    pub(crate) fn digest(&self, tick: u64) -> Option<u16> {
        self.digests.get(tick as usize - 1).copied()
    }

    /// The checksum that was recorded after a tick, if that ended a second.
    pub(crate) fn checksum(&self, tick: u64) -> Option<u64> {
        let found = self.checksums.binary_search_by_key(&tick, |&(tick, _)| tick).ok()?;
        Some(self.checksums[found].1)
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        match line.strip_prefix('@').map(first_word) {
            Some(("recording", version)) if version.parse() == Ok(VERSION) => Ok(()),
            Some(("recording", version)) => Err(format!(
                "the recording has format {}, and this version of Heading reads format {VERSION}",
                quoted(version)
            )),
            Some(("check", fields)) => self.add_check(fields),
            Some(_) if !self.lines.is_empty() || self.waiting.is_some() => {
                Err("the header must come before the inputs".into())
            }
            Some((name, value)) => {
                self.header.push((name.into(), value.into()));
                Ok(())
            }
            None => self.add_inputs(line.split_once('#').map_or(line, |(inputs, _)| inputs)),
        }
    }

    fn add_inputs(&mut self, line: &str) -> Result<(), String> {
        let (count, words) = first_word(line);
        if count.is_empty() {
            return Ok(());
        }
        if !count.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!(
                "{} is not a tick count; a line starts with a whole number, as in \"30 forward\"",
                quoted(count)
            ));
        }
        let fits = |&ticks: &u32| self.ticks + u64::from(ticks) <= Self::MAX_TICKS;
        let ticks = (count.parse().ok().filter(fits))
            .ok_or_else(|| format!("a script may last at most {} ticks", Self::MAX_TICKS))?;
        let input: Input = words.parse()?;
        let waiting = self.waiting.take();
        let first = waiting.map_or(input, |earlier| input.after(earlier));
        match ticks {
            0 => self.waiting = Some(first),
            _ if first == input => self.lines.push((ticks, input)),
            _ => self.lines.extend([(1, first), (ticks - 1, input)]),
        }
        self.ticks += u64::from(ticks);
        Ok(())
    }

    fn add_check(&mut self, fields: &str) -> Result<(), String> {
        const MALFORMED: &str = "expected \"@check CHECKSUM DIGESTS\", in hexadecimal";
        let (checksum, digests) = first_word(fields);
        let checksum = u64::from_str_radix(checksum, 16).map_err(|_| MALFORMED)?;
        if digests.is_empty() || digests.len() % DIGEST_DIGITS != 0 {
            return Err(MALFORMED.into());
        }
        for digits in digests.as_bytes().chunks(DIGEST_DIGITS) {
            let digits = str::from_utf8(digits).map_err(|_| MALFORMED)?;
            self.digests.push(u16::from_str_radix(digits, 16).map_err(|_| MALFORMED)?);
        }
        self.checksums.push((self.digests.len() as u64, checksum));
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

#[cfg(test)]
mod tests {
    use heading::{Intent, Vec2};

    use super::*;

    const CLEAN: &str = "# café\n2 forward left\n1 move=0.6,-0.8 aim=200,120 fire # strafe\n3\n";

    #[test]
    fn each_line_holds_its_inputs_for_its_ticks() {
        let intents: Vec<_> =
            Script::parse(CLEAN.as_bytes()).unwrap().inputs().map(|input| input.intent).collect();
        let turning = Intent { throttle: 1.0, turn: -1.0, ..Intent::NONE };
        let strafing = Intent {
            stick: Vec2::new(0.6, -0.8),
            aim: Some(Vec2::new(200.0, 120.0)),
            ..Intent::FIRE
        };
        assert_eq!(intents, [turning, turning, strafing, Intent::NONE, Intent::NONE, Intent::NONE]);
    }

    #[test]
    fn the_commands_of_a_line_of_no_ticks_come_once_with_the_next_tick() {
        let inputs =
            |text: &str| Script::parse(text.as_bytes()).unwrap().inputs().collect::<Vec<_>>();
        assert_eq!(
            inputs("0 controls=car view=turning fire\n0 restart controls=walk\n3 left"),
            inputs("1 left restart controls=walk view=turning\n2 left")
        );
    }

    #[test]
    fn a_script_reads_the_same_however_it_was_saved() {
        let marked = format!("\u{feff}{CLEAN}");
        let saved: [Vec<u8>; 8] = [
            CLEAN.replace('\n', "\r\n").into(),
            CLEAN.replace('\n', "\r").into(),
            CLEAN.replace('\n', " \n\n\t\n  ").into(),
            CLEAN.to_uppercase().replace(' ', "\t").trim_end().into(),
            CLEAN.chars().map(|latin| latin as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for bytes in saved {
            assert_eq!(Script::parse(&bytes).unwrap(), Script::parse(CLEAN.as_bytes()).unwrap());
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("forward", "\"forward\" is not a tick count"),
            ("-5 fire", "\"-5\" is not a tick count"),
            ("1.5", "\"1.5\" is not a tick count"),
            ("5 foward", "\"foward\": not an input"),
            ("5 \u{1b}[2J", "\"\\u{1b}[2J\": not an input"),
            ("5 aim=1", "\"aim=1\": expected two numbers"),
            ("5 aim=1,NaN", "\"nan\" is not a finite number"),
            ("5 move=1e39,0", "\"1e39\" is not a finite number"),
            ("5 controls=boat", "boat"),
            ("100000000", "at most 100000000 ticks"),
            ("99999999999999999999999", "at most 100000000 ticks"),
            ("@recording 2", "format \"2\""),
            ("@seed 2", "before the inputs"),
            ("@check 12 abcé1234567", "hexadecimal"),
        ] {
            let error =
                Script::parse(format!("1\r\n\r\n{line}\r\n").as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
        }
    }
}
