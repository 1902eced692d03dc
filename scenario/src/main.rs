//! Prints the scenario's trace, played in plain Rust, for a binding to compare with its own.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    io::stdout().write_all(heading_scenario::Scenario::read().trace().as_bytes())
}
