//! Writes play down as it goes.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use heading::World;

use crate::Input;
use crate::replay::digest;
use crate::script::{DIGEST_DIGITS, VERSION};

/// Writes a recording: a [`Script`](crate::Script) with a header and checksums.
///
/// Each second of play is written whole, so a crash leaves a good recording of all but the last.
pub(crate) struct Recorder {
    out: Box<dyn Write>,
    ticks_per_check: usize,
    /// The line that may yet grow longer: a tick count and its input.
    held: (u32, Input),
    lines: String,
    digests: String,
    checksum: u64,
}

impl Recorder {
    pub(crate) fn new(
        mut out: Box<dyn Write>,
        header: &[(&str, &str)],
        tick_rate: f32,
    ) -> io::Result<Self> {
        let mut text = format!("@recording {VERSION}\n");
        for (name, value) in header {
            let line = format!("@{name} {value}");
            if line.contains(char::is_control) {
                return Err(io::Error::other(format!("{line:?} can't be one line of a header")));
            }
            text = text + line.trim_end() + "\n";
        }
        out.write_all(text.as_bytes())?;
        out.flush()?;
        Ok(Self {
            out,
            ticks_per_check: tick_rate as usize,
            held: (0, Input::default()),
            lines: String::new(),
            digests: String::new(),
            checksum: 0,
        })
    }

    /// Adds one tick: its input, and the world after it.
    pub(crate) fn add(&mut self, input: Input, world: &World) -> io::Result<()> {
        if input != self.held.1 {
            self.end_line();
        }
        self.held = (self.held.0 + 1, input);
        self.checksum = world.checksum();
        append(&mut self.digests, format_args!("{:0DIGEST_DIGITS$x}", digest(world)));
        if self.digests.len() >= self.ticks_per_check * DIGEST_DIGITS {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Writes all ticks so far.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        if self.digests.is_empty() {
            return Ok(());
        }
        self.end_line();
        append(&mut self.lines, format_args!("@check {:016x} {}\n", self.checksum, self.digests));
        let written = self.out.write_all(self.lines.as_bytes());
        self.lines.clear();
        self.digests.clear();
        written.and_then(|()| self.out.flush())
    }

    fn end_line(&mut self) {
        let (ticks, input) = std::mem::take(&mut self.held);
        if ticks > 0 {
            let gap = if input == Input::default() { "" } else { " " };
            append(&mut self.lines, format_args!("{ticks}{gap}{input}\n"));
        }
    }
}

/// Keeps the last ticks of a game that panics, which are the ones a bug report needs.
impl Drop for Recorder {
    fn drop(&mut self) {
        _ = self.flush();
    }
}

pub(crate) fn append(text: &mut String, more: fmt::Arguments<'_>) {
    text.write_fmt(more).expect("a string takes any text");
}
