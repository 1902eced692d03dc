//! Writes an answer for JavaScript.

use super::tag;

/// What JavaScript can be sent.
pub(crate) trait Give {
    fn give(&self, writer: &mut Writer);
}

#[derive(Default)]
pub(crate) struct Writer(Vec<f64>);

impl Writer {
    /// An answer begins by saying whether the call failed.
    pub(super) fn restart(&mut self, status: u32) {
        self.0.clear();
        self.0.push(status.into());
    }

    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    pub(super) fn slots(&mut self, slots: &[f64]) {
        self.0.extend_from_slice(slots);
    }

    pub(super) fn tagged(&mut self, tag: u32, slots: &[f64]) {
        self.0.push(tag.into());
        self.slots(slots);
    }

    /// A word crosses as its place in memory, which JavaScript reads once and remembers.
    pub(super) fn word(&mut self, word: &'static str) {
        self.slots(&[word.as_ptr().expose_provenance() as f64, word.len() as f64]);
    }

    pub(crate) fn record(&mut self, fields: &[(&'static str, &dyn Give)]) {
        self.tagged(tag::RECORD, &[fields.len() as f64]);
        for (name, value) in fields {
            self.word(name);
            value.give(self);
        }
    }
}
