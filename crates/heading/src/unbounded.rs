//! Reads numbers for which infinity is a usual value, such as a shot's range.

use serde::{Deserialize, Deserializer};

/// JSON has no infinity, and writes `null` in its place.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or null for infinity")]
enum Written {
    Number(f32),
    Null,
}

pub(crate) fn read<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    if !input.is_human_readable() {
        return f32::deserialize(input);
    }
    Ok(match Written::deserialize(input)? {
        Written::Number(number) => number,
        Written::Null => f32::INFINITY,
    })
}
