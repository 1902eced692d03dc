//! Writes an answer for JavaScript.

use super::tag;

/// What JavaScript can be sent.
pub(crate) trait Give {
    fn give(&self, writer: &mut Writer);
}

pub(crate) struct Writer {
    room: Vec<f64>,
    written: usize,
}

impl Writer {
    pub(super) const fn new() -> Self {
        Self { room: Vec::new(), written: 0 }
    }

    /// Starts an answer, and gives its address once `write` has succeeded.
    pub(super) fn answer(&mut self, write: impl FnOnce(&mut Self) -> super::Result<()>) -> usize {
        self.written = 0;
        write(self).map_or(0, |()| self.room.as_ptr().expose_provenance())
    }

    /// Plain stores. Extending the vector would be a bulk copy, which is a slow call out of wasm.
    #[inline(always)]
    pub(super) fn slots<const N: usize>(&mut self, slots: [f64; N]) {
        *self.claim() = slots;
    }

    fn claim<const N: usize>(&mut self) -> &mut [f64; N] {
        let start = self.written;
        self.written += N;
        if self.written > self.room.len() {
            self.grow();
        }
        self.room[start..].first_chunk_mut().expect("there is room")
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.room.resize(2 * self.written, 0.0);
    }

    /// A word crosses as its place in memory, which JavaScript reads once and remembers.
    #[inline(never)]
    pub(super) fn word(&mut self, word: &'static str) {
        self.slots([word.as_ptr().expose_provenance() as f64, word.len() as f64]);
    }

    #[inline(never)]
    pub(crate) fn record(&mut self, keys: &[&'static str], fields: &[&dyn Give]) {
        self.slots([tag::RECORD, fields.len() as f64]);
        for (key, field) in keys.iter().zip(fields) {
            self.word(key);
            field.give(self);
        }
    }
}
