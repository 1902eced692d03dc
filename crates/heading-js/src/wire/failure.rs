//! Exceptions, and their messages.
//!
//! JavaScript writes the numbers and quoted words in them, since Rust's code for that would be a
//! twentieth of the download.

use std::cell::RefCell;
use std::fmt::{self, Display};

use heading::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/failure.js")]
extern "C" {
    pub(super) fn shown(number: f64) -> String;
    #[wasm_bindgen(js_name = shown)]
    pub(super) fn quoted(word: &str) -> String;
}

thread_local! {
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The message of the last call that failed.
#[wasm_bindgen]
pub fn failure() -> String {
    MESSAGE.take()
}

/// An exception to be thrown. Its message is kept aside, so that each `?` is only a branch.
pub(crate) struct Failure(());

impl Failure {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(message: impl Display) -> Self {
        MESSAGE.set(message.to_string());
        Self(())
    }

    pub(super) fn bad_value(name: &str, expected: &str, found: &str) -> Self {
        Self::new(format_args!("{name} must be {expected}, not {found}"))
    }
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        if let Error::BadValue { name, expected, value } = error {
            return Self::bad_value(name, expected, &shown(value.into()));
        }
        Self::new(fmt::from_fn(|formatter| match error {
            // Ruling these out here lets the compiler leave their formatting out.
            Error::BadValue { .. } | Error::UnknownScheme(_) => unreachable!(),
            _ => error.fmt(formatter),
        }))
    }
}
