//! Exceptions, and their messages.

use std::cell::RefCell;
use std::fmt::Display;

use wasm_bindgen::prelude::*;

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
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
