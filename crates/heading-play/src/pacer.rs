//! Turns the time into frames and fixed ticks.

use std::time::Duration;

/// The most time that one frame makes up for. After a longer stall the game goes on from where it
/// was, or catching up would make the next frame late in its turn.
const LONGEST_FRAME: f64 = 0.1;
/// Covers rounding, so that a frame or tick that is exactly due counts as due.
const SLACK: f64 = 1e-4;

/// Frames fall on an even grid of moments, however late the system wakes us, so motion is even.
#[derive(Debug)]
pub(crate) struct Pacer {
    frame_rate: f64,
    frame: u64,
    /// The part of a tick by which the world is ahead of the last frame. Running ahead, not
    /// behind, is what lets input show in the frame that read it.
    ahead: f64,
}

/// What one frame has to do.
#[derive(Debug, PartialEq)]
pub(crate) struct Pace {
    pub(crate) ticks: u32,
    /// Where the frame falls between the last tick but one, at 0, and the last, at 1.
    pub(crate) alpha: f32,
    pub(crate) dt: f32,
}

impl Pacer {
    pub(crate) fn new(frame_rate: f64) -> Self {
        Self { frame_rate, frame: 0, ahead: 0.0 }
    }

    /// When the next frame is due, counted from the start.
    pub(crate) fn next_frame(&self) -> Duration {
        Duration::from_secs_f64((self.frame + 1) as f64 / self.frame_rate)
    }

    pub(crate) fn frame(&mut self, now: Duration, tick_rate: f32) -> Pace {
        let frame = (now.as_secs_f64() * self.frame_rate + SLACK) as u64;
        let seconds =
            (frame.saturating_sub(self.frame) as f64 / self.frame_rate).min(LONGEST_FRAME);
        let owed = seconds * f64::from(tick_rate) - self.ahead;
        let ticks = (owed - SLACK).ceil().max(0.0);
        (self.frame, self.ahead) = (frame, (ticks - owed).max(0.0));
        Pace { ticks: ticks as u32, alpha: 1.0 - self.ahead as f32, dt: seconds as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_show_evenly_spaced_moments_however_late_they_wake() {
        for (frame_rate, tick_rate) in [(144.0, 60.0), (60.0, 60.0), (60.0, 144.0), (75.0, 30.0)] {
            let (mut pacer, mut ticks) = (Pacer::new(frame_rate), 0);
            for frame in 1..=10_000u32 {
                let late = Duration::from_micros(u64::from(frame * 7919 % 5000));
                let pace = pacer.frame(pacer.next_frame() + late, tick_rate as f32);
                ticks += pace.ticks;
                let shown = (f64::from(ticks) - 1.0 + f64::from(pace.alpha)) / tick_rate;
                assert!((shown - f64::from(frame) / frame_rate).abs() < 1e-6, "frame {frame}");
            }
        }
    }

    #[test]
    fn at_equal_rates_each_frame_shows_its_own_tick_whole() {
        let mut pacer = Pacer::new(60.0);
        for _ in 0..100_000 {
            let pace = pacer.frame(pacer.next_frame(), 60.0);
            assert_eq!((pace.ticks, pace.alpha), (1, 1.0));
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut pacer = Pacer::new(60.0);
        assert_eq!(pacer.frame(Duration::from_secs(30), 60.0).ticks, 6);
        assert_eq!(pacer.frame(pacer.next_frame(), 60.0).ticks, 1);
    }
}
