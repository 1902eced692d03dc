//! Saves a run as a GIF.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use heading::UVec2;
use heading_play::Session;
use heading_view::Frame;

use crate::output::{Output, cannot_write};
use crate::palette::{UNCHANGED, quantise};

const GIF_SIZE: UVec2 = UVec2::new(640, 360);
/// A GIF counts time in hundredths of a second. Five of them are a whole number of ticks at 60 Hz.
const GIF_FRAME_HUNDREDTHS: u16 = 5;

/// An animation of a run, at the speed of play whatever the tick rate.
pub(crate) struct Gif {
    path: PathBuf,
    encoder: gif::Encoder<BufWriter<File>>,
    size: UVec2,
    pixels: Vec<u32>,
    /// The last frame, so that only what has changed is written.
    shown: Vec<u32>,
    frames: u64,
    progress: Progress,
}

impl Gif {
    pub(crate) fn create(path: &Path, size: Option<UVec2>, ticks: u64) -> Result<Self> {
        let (Output { path, draft }, size) = (Output::create(path)?, size.unwrap_or(GIF_SIZE));
        let mut encoder = gif::Encoder::new(draft, size.x.try_into()?, size.y.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let pixels = vec![0; size.element_product() as usize];
        let progress = Progress { ticks, told: Instant::now(), has_spoken: false };
        Ok(Self { path, encoder, size, shown: pixels.clone(), pixels, frames: 0, progress })
    }

    /// Adds the frames whose moments fell in the last tick.
    pub(crate) fn add_if_due(&mut self, session: &mut Session) -> Result<()> {
        let ticks_per_frame =
            f64::from(GIF_FRAME_HUNDREDTHS) / 100.0 / f64::from(session.stage.world.dt());
        loop {
            let ticks_ago = session.ticks() as f64 - self.frames as f64 * ticks_per_frame;
            if ticks_ago < 0.0 {
                self.progress.reach(session.ticks());
                return Ok(());
            }
            self.add(session, 1.0 - ticks_ago as f32)?;
        }
    }

    fn add(&mut self, session: &mut Session, alpha: f32) -> Result<()> {
        let (width, height) = (self.size.x, self.size.y);
        let seconds = f32::from(GIF_FRAME_HUNDREDTHS) / 100.0;
        session.draw(&mut Frame::new(&mut self.pixels, width, height)?, alpha, seconds);
        for (pixel, shown) in self.pixels.iter_mut().zip(&mut self.shown) {
            if std::mem::replace(shown, *pixel) == *pixel {
                *pixel = 0;
            }
        }
        let (palette, indices) = quantise(&self.pixels);
        let mut frame = gif::Frame::from_palette_pixels(
            width as u16,
            height as u16,
            indices,
            palette,
            Some(UNCHANGED),
        );
        (frame.delay, frame.dispose) = (GIF_FRAME_HUNDREDTHS, gif::DisposalMethod::Keep);
        self.frames += 1;
        self.encoder.write_frame(&frame).with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn finish(mut self, session: &mut Session) -> Result<()> {
        if self.frames == 0 {
            self.add(session, 1.0)?;
        }
        self.progress.finish();
        Output { draft: self.encoder.into_inner()?, path: self.path }.finish()
    }
}

/// Says how far a long run has got: in place on a terminal, and in rarer whole lines elsewhere.
struct Progress {
    ticks: u64,
    told: Instant,
    has_spoken: bool,
}

impl Progress {
    fn reach(&mut self, tick: u64) {
        let is_terminal = io::stderr().is_terminal();
        if self.told.elapsed() >= Duration::from_millis(if is_terminal { 500 } else { 2000 }) {
            (self.told, self.has_spoken) = (Instant::now(), true);
            let end = if is_terminal { '\r' } else { '\n' };
            _ = write!(io::stderr(), "drawing the GIF: {}%{end}", tick * 100 / self.ticks);
        }
    }

    fn finish(&self) {
        if self.has_spoken {
            _ = writeln!(io::stderr(), "drawing the GIF: 100%");
        }
    }
}
