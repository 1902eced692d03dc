//! Reads what JavaScript has sent, and says what is wrong with it.

use super::shown::shown;
use super::{Failure, Result, tag};

/// What JavaScript can send. It is read in place, so a record keeps the fields that aren't sent.
pub(crate) trait Take {
    /// What is read into: for a record, its defaults.
    fn blank() -> Self
    where
        Self: Sized;

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()>;
}

pub(crate) struct Reader<'a> {
    slots: &'a [f64],
    words: &'a [String],
    /// The argument or field that is being read.
    name: &'static str,
}

impl<'a> Reader<'a> {
    /// Arguments can be read only once. Those that have been are gone.
    pub(super) fn new(arguments: &'a mut [f64], words: &'a [String]) -> Self {
        let is_fresh = arguments.first_mut().map(std::mem::take) == Some(1.0);
        Self { slots: if is_fresh { &arguments[1..] } else { &[] }, words, name: "" }
    }

    pub(crate) fn take<T: Take>(&mut self, name: &'static str) -> Result<T> {
        let mut value = T::blank();
        self.update(name, &mut value).map(|()| value)
    }

    #[inline(always)]
    pub(crate) fn update(&mut self, name: &'static str, target: &mut dyn Take) -> Result<()> {
        self.name = name;
        target.take(self)
    }

    /// Leaves `target` as it is for `null` or `undefined`.
    #[inline(always)]
    pub(crate) fn update_if_sent(
        &mut self,
        name: &'static str,
        target: &mut dyn Take,
    ) -> Result<()> {
        if self.skip_nothing() { Ok(()) } else { self.update(name, target) }
    }

    /// So many numbers with no tag.
    pub(super) fn bare<const N: usize>(&mut self) -> Result<&'a [f64; N]> {
        let (slots, rest) = self.slots.split_first_chunk().ok_or_else(|| self.refuse("numbers"))?;
        self.slots = rest;
        Ok(slots)
    }

    /// Moves past the next value if that is `null` or `undefined`.
    pub(super) fn skip_nothing(&mut self) -> bool {
        let [tag::NOTHING | tag::NULL, rest @ ..] = self.slots else { return false };
        self.slots = rest;
        true
    }

    /// The next value, which must have this tag and be one that `convert` takes.
    #[inline(always)]
    pub(super) fn tagged<T, const N: usize>(
        &mut self,
        tag: f64,
        expected: &str,
        convert: impl FnOnce([f64; N]) -> Option<T>,
    ) -> Result<T> {
        if let [found, rest @ ..] = self.slots
            && let Some((&slots, rest)) = rest.split_first_chunk()
            && *found == tag
            && let Some(value) = convert(slots)
        {
            self.slots = rest;
            return Ok(value);
        }
        Err(self.refuse(expected))
    }

    /// What the next value names, which must be one of a few strings.
    pub(crate) fn one_of<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&str, T)],
    ) -> Result<T> {
        self.name = name;
        if let [tag::WORD, word, ref rest @ ..] = *self.slots
            && let Some(choice) =
                choices.iter().find(|choice| choice.0 == self.words[word as usize])
        {
            self.slots = rest;
            return Ok(choice.1);
        }
        Err(self.refuse(&choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(" or ")))
    }

    #[cfg(feature = "full")]
    pub(super) fn string(&mut self) -> Result<String> {
        let words = self.words;
        self.tagged(tag::WORD, "a string", |[word]| words.get(word as usize).cloned())
    }

    /// Reads each field of an object into the place that its key names.
    #[inline(never)]
    pub(super) fn record(
        &mut self,
        keys: &[&'static str],
        fields: &mut [&mut dyn Take],
    ) -> Result<()> {
        for _ in
            0..self.tagged(tag::RECORD, "an object of options", |[count]| Some(count as u32))?
        {
            let key = self.words[self.bare::<1>()?[0] as usize].as_str();
            let Some(place) = keys.iter().position(|&known| known == key) else {
                let known = keys.join(", ");
                return Err(Failure::new(format_args!(
                    "there is no option {key:?} here, only {known}"
                )));
            };
            self.update(keys[place], fields[place])?;
        }
        Ok(())
    }

    /// The next value, as an error shows it.
    pub(super) fn show(&self) -> String {
        shown(self.slots, self.words)
    }

    #[cold]
    #[inline(never)]
    fn refuse(&self, expected: &str) -> Failure {
        if self.slots.is_empty() {
            return Failure::new("a getter of an argument must not call Heading");
        }
        Failure::new(format_args!("{} must be {expected}, not {}", self.name, self.show()))
    }
}
