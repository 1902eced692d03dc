//! Two copies of the program, joined on loopback by a bad line.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use heading::Random;

const DELAY: Duration = Duration::from_millis(100);
const LOSS_PERCENT: u32 = 5;

struct Player {
    child: Child,
    log: BufReader<ChildStderr>,
}

impl Player {
    fn start(number: &str, listen: SocketAddr, peer: SocketAddr, ticks: &str) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_duel"))
            .args([
                number,
                "--bot",
                ticks,
                "--listen",
                &listen.to_string(),
                "--peer",
                &peer.to_string(),
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self { log: BufReader::new(child.stderr.take().unwrap()), child }
    }

    fn log_line(&mut self, start: &str) -> String {
        let mut lines =
            (&mut self.log).lines().map(Result::unwrap).inspect(|line| eprintln!("{line}"));
        lines.find(|line| line.starts_with(start)).expect("it ended without saying so")
    }

    /// Whether it succeeded, and what it printed.
    fn end(&mut self) -> (bool, String) {
        let mut result = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut result).unwrap();
        (self.child.wait().unwrap().success(), result)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn any_port() -> UdpSocket {
    UdpSocket::bind("127.0.0.1:0").unwrap()
}

/// Passes what comes to `inlet` on through `outlet`, late, and not all of it.
fn relay(inlet: UdpSocket, outlet: UdpSocket, to: SocketAddr) {
    inlet.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
    let (mut on_the_way, mut packet, mut random) = (VecDeque::new(), [0; 4096], Random::new(1));
    loop {
        if let Ok(length) = inlet.recv(&mut packet)
            && random.below(100) >= LOSS_PERCENT
        {
            on_the_way.push_back((Instant::now() + DELAY, packet[..length].to_vec()));
        }
        while let Some((_, packet)) = on_the_way.pop_front_if(|(due, _)| *due <= Instant::now()) {
            _ = outlet.send_to(&packet, to);
        }
    }
}

fn start_both(ticks: &str) -> [Player; 2] {
    // Each player takes one end of the line for the other player.
    let ends = [any_port(), any_port()];
    let homes = [any_port(), any_port()].map(|socket| socket.local_addr().unwrap());
    [0, 1].map(|player| {
        let [inlet, outlet] = [player, 1 - player].map(|end| ends[end].try_clone().unwrap());
        let peer = inlet.local_addr().unwrap();
        thread::spawn(move || relay(inlet, outlet, homes[1 - player]));
        Player::start(["1", "2"][player], homes[player], peer, ticks)
    })
}

#[test]
fn both_end_on_the_same_checksum_through_delay_and_loss() {
    let [mut first, mut second] = start_both("900");
    for player in [&mut first, &mut second] {
        assert_ne!(player.log_line("rolled back"), "rolled back 0 times");
    }
    let (succeeded, result) = first.end();
    assert!(succeeded && result.starts_with("tick 900, "), "{result}");
    assert_eq!(second.end(), (true, result));
}

#[test]
fn one_that_loses_its_peer_says_so_and_stops() {
    let [mut stays, mut leaves] = start_both("100000");
    stays.log_line("connected");
    leaves.log_line("connected");
    drop(leaves);
    assert!(stays.log_line("duel: ").contains("lost the other player"));
    assert_eq!(stays.end(), (false, String::new()));
}
