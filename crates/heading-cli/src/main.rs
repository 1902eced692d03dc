//! The `heading` command: plays a level or a built-in game, runs it with no display, or checks it.

mod animation;
mod check;
mod options;
mod output;
mod palette;
mod play;
mod reload;
mod run;
mod setup;
mod state;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Turn, move, aim, shoot and see on 2D tile maps. With no command, it plays the dungeon game.
#[derive(Parser)]
#[command(name = "heading", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level or a game in a window
    Play(play::Arguments),
    /// Run a level or a game with no display, and print the hero's state as JSON
    Run(run::Arguments),
    /// Say what was found in a level, and what is wrong with it
    Check(check::Arguments),
}

fn main() -> ExitCode {
    let matches = Cli::command()
        .mut_subcommands(|command| command.mut_args(options::allow_minus))
        .get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let given = matches.subcommand().map(|(_, matches)| matches);
    let result = match cli.command.zip(given) {
        None => play::dungeon_or_demo(),
        Some((Command::Play(arguments), given)) => play::play(&arguments, given),
        Some((Command::Check(arguments), _)) => check::check(&arguments),
        Some((Command::Run(arguments), given)) => run::run(&arguments, given),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes one line to standard error. Names from files may hold control characters, which are
/// shown rather than sent to the terminal.
fn tell(kind: &str, message: impl Display) {
    let mut line = format!("{kind}: ");
    for letter in message.to_string().chars() {
        if letter.is_control() { line.extend(letter.escape_default()) } else { line.push(letter) }
    }
    // There is nowhere left to report that this failed.
    _ = writeln!(io::stderr(), "{line}");
}
