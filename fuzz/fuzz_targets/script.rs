//! Any bytes as a script or recording.

#![no_main]

use heading_play::{Input, Script};

const MOST_TICKS: u64 = 100;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(script) = Script::parse(bytes) {
        let inputs: Vec<_> = script.inputs().take(MOST_TICKS as usize).collect();
        assert_eq!(inputs.len() as u64, script.ticks().min(MOST_TICKS));
        // Whatever was read can be recorded, and read again.
        assert!(inputs.iter().all(|input| input.to_string().parse::<Input>().is_ok()));
    }
});
