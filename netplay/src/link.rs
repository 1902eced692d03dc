//! Keeps a duel in step with the other player's, through GGRS.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
};

use crate::duel::{Duel, Input};
use crate::socket::Socket;

/// How many ticks a player's input waits, and how many more the other side may guess it for.
pub const INPUT_DELAY: usize = 2;
pub const MOST_GUESSES: usize = 12;
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub struct Rollback;

impl ggrs::Config for Rollback {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Duel;
    type Address = SocketAddr;
}

pub struct Link {
    pub duel: Duel,
    pub player: usize,
    pub rollbacks: u64,
    session: P2PSession<Rollback>,
    opened: Instant,
    /// Ticks to sit out, so that a slower peer catches up.
    idle: u32,
}

impl Link {
    pub fn open(duel: Duel, player: usize, listen: SocketAddr, peer: SocketAddr) -> Result<Self> {
        let socket = Socket::bind(listen).with_context(|| format!("can't listen on {listen}"))?;
        let session = SessionBuilder::new()
            .with_input_delay(INPUT_DELAY)
            .with_max_prediction_window(MOST_GUESSES)
            .with_disconnect_timeout(LONGEST_SILENCE)
            .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(peer), 1 - player)?
            .start_p2p_session(socket)?;
        eprintln!("listening on {listen}, and waiting for {peer}");
        Ok(Self { duel, player, rollbacks: 0, session, opened: Instant::now(), idle: 0 })
    }

    pub fn is_connected(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    /// How many ticks have been run with no guess in them.
    pub fn certain_ticks(&self) -> u64 {
        (self.session.confirmed_frame() + 1).min(self.session.current_frame()) as u64
    }

    /// Call it 60 times a second.
    pub fn tick(&mut self, input: Input) -> Result<()> {
        if self.idle > 0 {
            self.idle -= 1;
        } else if self.is_connected() {
            self.session.add_local_input(self.player, input)?;
            for request in self.session.advance_frame()? {
                self.rollbacks += u64::from(matches!(request, GgrsRequest::LoadGameState { .. }));
                obey(&mut self.duel, request)?;
            }
        }
        self.hear_news()
    }

    /// Sends and receives, without moving the game on.
    pub fn poll(&mut self) -> Result<()> {
        self.session.poll_remote_clients();
        self.hear_news()
    }

    fn hear_news(&mut self) -> Result<()> {
        for event in self.session.events() {
            match event {
                GgrsEvent::Synchronized { addr } => eprintln!("connected to {addr}"),
                GgrsEvent::WaitRecommendation { skip_frames } => self.idle = skip_frames,
                GgrsEvent::Disconnected { addr } => bail!("lost the other player, at {addr}"),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    bail!("the two games differ by tick {frame}: are they the same version?")
                }
                _ => {}
            }
        }
        if !self.is_connected() && self.opened.elapsed() > LONGEST_WAIT {
            bail!("the other player did not come in {} s", LONGEST_WAIT.as_secs());
        }
        Ok(())
    }
}

/// All that rollback asks of a game.
fn obey(duel: &mut Duel, request: GgrsRequest<Rollback>) -> Result<()> {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, Some(duel.clone()), Some(duel.checksum()));
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            duel.restore(&*cell.data().context("no snapshot to go back to")?);
        }
        GgrsRequest::AdvanceFrame { inputs } => duel.advance([inputs[0].0, inputs[1].0])?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rolls back 7 ticks on every tick, and compares the checksums of the replays.
    fn sync_test(mut meddle: impl FnMut(&mut Duel)) -> Result<Duel> {
        let mut session = SessionBuilder::new().with_check_distance(7).start_synctest_session()?;
        let mut duel = Duel::new(u64::MAX)?;
        for tick in 0..10_000 {
            for player in 0..2 {
                session.add_local_input(player, Input::of_bot(player, tick))?;
            }
            for request in session.advance_frame()? {
                obey(&mut duel, request)?;
                meddle(&mut duel);
            }
        }
        Ok(duel)
    }

    #[test]
    fn the_sync_test_passes_for_10_000_ticks() {
        let duel = sync_test(|_| ()).unwrap();
        assert_eq!(duel.world.tick(), 10_000);
        assert!(duel.score(0) > 0 && duel.score(1) > 0, "they never fought");
    }

    #[test]
    fn the_sync_test_catches_state_that_is_kept_outside_the_snapshot() {
        let mut outside = 0.0;
        let result = sync_test(|duel| {
            outside += 1.0;
            duel.world.knock(duel.tanks[0], [outside, 0.0]);
        });
        let error = result.err().unwrap().downcast();
        std::assert_matches!(error, Ok(ggrs::GgrsError::MismatchedChecksum { .. }));
    }
}
