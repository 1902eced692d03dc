//! The words and bars that are laid over the picture.

use std::fmt;

use heading::{Scheme, Vec2};
use heading_view::{Colour, Frame, View};

use crate::devices::mouse_looks;
use crate::recorder::append;
use crate::{Outcome, Stage, Status};

const BACKING: Colour = Colour::rgb(0x0b0d16);
const GOLD: Colour = Colour::rgb(0xffd866);
const RED: Colour = Colour::rgb(0xff4d5a);
const TITLE_SECONDS: f32 = 3.0;
const FLASH_SECONDS: f32 = 0.3;

#[derive(Debug, Default)]
pub(crate) struct Hud {
    /// Kept between frames, so that they allocate nothing.
    text: String,
    notice: String,
    notice_seconds: f32,
    health: u32,
    flash_seconds: f32,
}

impl Hud {
    pub(crate) fn notify(&mut self, text: String, seconds: f32) {
        (self.notice, self.notice_seconds) = (text, seconds);
    }

    pub(crate) fn tick(&mut self, status: &Status, seconds: f32) {
        let health = status.health.map_or(0, |(health, _)| health);
        let hurt = health < std::mem::replace(&mut self.health, health);
        self.flash_seconds = if hurt { FLASH_SECONDS } else { self.flash_seconds - seconds };
        self.notice_seconds -= seconds;
    }

    /// Draws how a game stands, `seconds` after it began.
    pub(crate) fn status(&mut self, frame: &mut Frame<'_>, status: &Status, seconds: f32) {
        if self.flash_seconds > 0.0 {
            frame.fill(RED.faded(self.flash_seconds / FLASH_SECONDS * 0.25));
        }
        let line = line_height(frame);
        let mut corner = Vec2::splat(line / 2.0);
        if let Some((health, most)) = status.health {
            corner.x += health_bar(frame, corner, health, most) + line / 4.0;
        }
        if let Some((name, count, total)) = status.progress {
            let text = self.write(format_args!("{name} {count}/{total}"));
            corner.x += label(frame, corner, text, line, Colour::WHITE).x + line / 4.0;
        }
        if let Some(score) = status.score {
            label(frame, corner, self.write(format_args!("Score {score}")), line, GOLD);
        }
        match (status.outcome, status.title) {
            (Some(Outcome::Won), _) => banner(frame, "You win", "R to play again", 1.0),
            (Some(Outcome::Lost), _) => banner(frame, "Game over", "R to try again", 1.0),
            (None, Some((name, goal))) if seconds < TITLE_SECONDS => {
                banner(frame, name, goal, (TITLE_SECONDS - seconds) * 2.0);
            }
            _ => {}
        }
        if self.notice_seconds > 0.0 {
            self.draw_notice(frame, Vec2::new(0.5, 2.5) * line);
        }
    }

    /// Lists the keys that work now, along the bottom.
    pub(crate) fn keys(&mut self, frame: &mut Frame<'_>, stage: &Stage) {
        let (scheme, view) = (stage.hero().controls.scheme, stage.view);
        let moving = match (scheme, view) {
            (Scheme::Walk, View::Top) => "Arrows/WASD move · Mouse aim",
            (Scheme::Follow, View::Top | View::Turning) => "Mouse lead · Arrows/WASD move",
            (Scheme::Walk | Scheme::Follow, _) => "WASD move · Arrows turn",
            (Scheme::Thrust, _) => "Arrows/WASD turn and thrust",
            (Scheme::Car, _) => "Arrows/WASD drive · Shift handbrake",
            (Scheme::Tank, _) => "Arrows/WASD drive",
        };
        let looking = if mouse_looks(scheme, view) { " · Click for mouse look" } else { "" };
        let quitting = if cfg!(target_arch = "wasm32") { "" } else { " · Esc quit" };
        let text = self.write(format_args!(
            "{moving} · Space fire{looking}\n\
             V view: {view} · C controls: {scheme} · O walls · P pause · R restart · H hide{quitting}"
        ));
        let line = fitting(frame, text, line_height(frame) * 0.75);
        label(
            frame,
            Vec2::new(line / 2.0, frame.size().y as f32 - line * 3.0),
            text,
            line,
            Colour::WHITE,
        );
    }

    fn draw_notice(&mut self, frame: &mut Frame<'_>, corner: Vec2) {
        let line = line_height(frame) * 0.75;
        let columns = (frame.size().x as f32 / Frame::text_size("x", line).x - 6.0).max(1.0);
        self.text.clear();
        for (index, letter) in self.notice.chars().enumerate() {
            self.text.extend((index > 0 && index % columns as usize == 0).then_some('\n'));
            self.text.push(letter);
        }
        label(frame, corner, &self.text, line, GOLD);
    }

    fn write(&mut self, text: fmt::Arguments<'_>) -> &str {
        self.text.clear();
        append(&mut self.text, text);
        &self.text
    }
}

/// A large line over a small one, above the middle of the frame, where the hero usually is.
pub(crate) fn banner(frame: &mut Frame<'_>, large: &str, small: &str, opacity: f32) {
    let (size, line, opacity) = (frame.size().as_vec2(), line_height(frame), opacity.min(1.0));
    let lines =
        [(large, line * 2.5, GOLD, 0.4), (small, fitting(frame, small, line), Colour::WHITE, 3.0)];
    let width = Frame::text_size(large, lines[0].1).x.max(Frame::text_size(small, lines[1].1).x);
    let top = (size.y * 0.16).round();
    let corner = [(size.x - width) / 2.0 - line, top];
    frame.panel(corner, [width + line * 2.0, line * 4.7], BACKING.faded(0.75 * opacity));
    for (text, height, colour, row) in lines {
        let left = (size.x - Frame::text_size(text, height).x) / 2.0;
        frame.text(Vec2::new(left, top + row * line).round(), text, height, colour.faded(opacity));
    }
}

fn line_height(frame: &Frame<'_>) -> f32 {
    (frame.size().y as f32 / 30.0).max(14.0).round()
}

/// The height of line, up to `most`, at which a text fits across the frame.
fn fitting(frame: &Frame<'_>, text: &str, most: f32) -> f32 {
    (most * (frame.size().x as f32 / (Frame::text_size(text, most).x + most * 3.0)).min(1.0))
        .floor()
}

/// Draws text on a dark backing, and returns the size of that.
fn label(frame: &mut Frame<'_>, corner: Vec2, text: &str, line: f32, colour: Colour) -> Vec2 {
    let margin = Vec2::new(0.5, 0.25) * line;
    let size = Frame::text_size(text, line) + margin * 2.0;
    frame.panel(corner, size, BACKING.faded(0.7));
    frame.text((corner + margin).round(), text, line, colour);
    size
}

/// Draws one pip for each point of health, and returns the width of them all.
fn health_bar(frame: &mut Frame<'_>, corner: Vec2, health: u32, most: u32) -> f32 {
    const MOST_PIPS: u32 = 20;
    let (line, pips) = (line_height(frame), most.min(MOST_PIPS));
    let (pitch, margin) = (line * 0.6, line * 0.4);
    let width = pitch * pips as f32 + margin * 2.0 - pitch / 4.0;
    frame.panel(corner, [width, line * 1.5], BACKING.faded(0.7));
    for pip in 0..pips {
        let is_full = u64::from(pip) * u64::from(most) < u64::from(health) * u64::from(pips);
        let colour = if is_full { RED } else { Colour::WHITE.faded(0.15) };
        frame.panel(
            corner + Vec2::new(margin + pitch * pip as f32, margin),
            [pitch * 0.75, line * 0.7],
            colour,
        );
    }
    width
}
