//! Two players fight over UDP, with rollback.

mod duel;
mod link;
mod socket;
mod window;

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Error, Result, ensure};
use clap::{Parser, value_parser};

use crate::duel::{Duel, Input};
use crate::link::{INPUT_DELAY, Link, MOST_GUESSES};

/// Two tanks fight over UDP. Run `duel 1` and `duel 2` to try it on one machine.
#[derive(Parser)]
struct Options {
    /// Which player you are: 1 or 2
    #[arg(value_parser = value_parser!(u16).range(1..=2))]
    player: u16,
    /// Where to listen [default: 127.0.0.1:7001 for player 1, :7002 for player 2]
    #[arg(long, value_name = "IP:PORT")]
    listen: Option<SocketAddr>,
    /// Where the other player listens [default: their default]
    #[arg(long, value_name = "IP:PORT")]
    peer: Option<SocketAddr>,
    /// Let a bot play this many ticks with no window, and print the result
    #[arg(long, value_name = "TICKS")]
    bot: Option<u64>,
}

fn main() {
    run(Options::parse()).unwrap_or_else(|error| fail(&error));
}

fn fail(error: &Error) -> ! {
    eprintln!("duel: {error:#}");
    process::exit(1)
}

fn run(Options { player, listen, peer, bot }: Options) -> Result<()> {
    let loopback = |player| SocketAddr::from((Ipv4Addr::LOCALHOST, 7000 + player));
    let (listen, peer) = (listen.unwrap_or(loopback(player)), peer.unwrap_or(loopback(3 - player)));
    ensure!(
        peer.ip().is_loopback() || !listen.ip().is_loopback(),
        "{peer} can't reach {listen}: give --listen an address that it can"
    );
    let duel = Duel::new(bot.unwrap_or(u64::MAX))?;
    let link = Link::open(duel, usize::from(player - 1), listen, peer)?;
    match bot {
        Some(ticks) => play_as_bot(link, ticks),
        None => window::play(link),
    }
}

fn play_as_bot(mut link: Link, ticks: u64) -> Result<()> {
    let mut due = Instant::now();
    let mut play_until = |link: &mut Link, ticks| -> Result<()> {
        while link.certain_ticks() < ticks {
            due = (due + Duration::from_secs(1) / 60).max(Instant::now());
            thread::sleep(due.saturating_duration_since(Instant::now()));
            link.poll()?;
            link.tick(Input::of_bot(link.player, link.duel.world.tick()))?;
        }
        Ok(())
    };
    play_until(&mut link, ticks)?;
    let (duel, rollbacks) = (&link.duel, link.rollbacks);
    println!(
        "tick {ticks}, score {}:{}, checksum {:032x}",
        duel.score(0),
        duel.score(1),
        duel.checksum()
    );
    eprintln!("rolled back {rollbacks} times");
    // The other side can only get this far once it has all our inputs. If it leaves first, it had.
    _ = play_until(&mut link, ticks + (INPUT_DELAY + MOST_GUESSES) as u64 + 2);
    Ok(())
}
