//! A UDP socket for GGRS, whose own always listens on every interface.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

pub struct Socket(UdpSocket);

impl Socket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true).map(|()| Self(socket))
    }
}

impl NonBlockingSocket<SocketAddr> for Socket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        // A packet that can't be sent is one more lost packet, which GGRS sends again.
        if let Ok(packet) = postcard::to_allocvec(message) {
            _ = self.0.send_to(&packet, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut packet) = (Vec::new(), [0; 4096]);
        loop {
            match self.0.recv_from(&mut packet) {
                Ok((length, from)) => {
                    messages.extend(
                        postcard::from_bytes(&packet[..length]).map(|message| (from, message)),
                    );
                }
                // Windows reports here that an earlier packet found nobody listening.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                Err(_) => return messages,
            }
        }
    }
}
