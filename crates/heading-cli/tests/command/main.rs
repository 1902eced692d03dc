//! The command, run as a user runs it.

mod bad_input;
mod basics;
mod check;
mod options;
mod pictures;
mod recordings;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder with a level in it, called `level.txt`.
struct Folder(TempDir);

impl Folder {
    fn with_level(level: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("level.txt", level);
        folder
    }

    /// A square room with this many cells along each side, walls included.
    fn with_room(side: usize) -> Self {
        let (wall, row) = ("#".repeat(side) + "\n", format!("#{}#\n", ".".repeat(side - 2)));
        Self::with_level(&format!("{wall}{}{wall}", row.repeat(side - 2)))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// The command with no display, in this folder, which is also its temporary folder.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heading"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("TMPDIR", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn heading(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The state after every tick of a script, which goes in by standard input.
    fn trace(&self, options: &str, script: &str) -> Vec<Value> {
        self.write("script.txt", script);
        let mut command = self.command(&format!("run level.txt --trace --script - {options}"));
        states(&command.stdin(fs::File::open(self.path("script.txt")).unwrap()).output().unwrap())
    }

    fn last(&self, options: &str, script: &str) -> Value {
        self.trace(options, script).pop().unwrap()
    }
}

fn states(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", errors(output));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn errors(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

fn events<'a>(trace: &'a [Value], kind: &str) -> Vec<&'a Value> {
    let all = trace.iter().flat_map(|state| state["events"].as_array().unwrap());
    all.filter(|event| event["kind"] == kind).collect()
}

#[track_caller]
fn assert_near<const N: usize>(state: &Value, expected: [(&str, f64); N]) {
    for (field, value) in expected {
        assert!(
            (state[field].as_f64().unwrap() - value).abs() < 0.005,
            "{field} is not {value}: {state}"
        );
    }
}
