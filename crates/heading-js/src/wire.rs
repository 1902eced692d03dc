//! Arguments and answers, as a row of `f64` in wasm's memory. `lib/wire.ts` is the other end.
//!
//! A value is a [`tag`] and what follows it. Field names cross as numbers, so the TypeScript side
//! needs no list of them. The few types that cross most often have no tags: see [`packed`].

mod packed;
mod reader;
mod records;
mod scalars;
mod writer;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

pub(crate) use self::packed::Moved;
pub(crate) use self::reader::{Reader, Take, Value};
#[cfg(feature = "full")]
pub(crate) use self::scalars::radians_of;
pub(crate) use self::writer::{Give, Writer};

mod tag {
    pub(super) const NOTHING: u32 = 0;
    pub(super) const NULL: u32 = 1;
    pub(super) const NUMBER: u32 = 2;
    pub(super) const BOOLEAN: u32 = 3;
    pub(super) const WORD: u32 = 4;
    pub(super) const VECTOR: u32 = 5;
    pub(super) const LIST: u32 = 6;
    pub(super) const RECORD: u32 = 7;
    pub(super) const FAILURE: u32 = 8;
}

/// The message of an exception.
pub(crate) struct Failure(pub(crate) String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The address of an answer, which lasts until the next call.
pub(crate) type Answer = usize;

#[derive(Default)]
struct Wire {
    arguments: Vec<f64>,
    answer: Writer,
    words: Vec<String>,
    failure: String,
}

thread_local! {
    static WIRE: RefCell<Wire> = RefCell::default();
}

/// Makes room for so many slots of arguments, keeping those written, and gives their address.
#[wasm_bindgen]
pub fn reserve(slots: usize) -> usize {
    WIRE.with_borrow_mut(|wire| {
        wire.arguments.resize(slots, 0.0);
        wire.arguments.as_mut_ptr().expose_provenance()
    })
}

/// Gives a string the number by which it crosses from now on.
#[wasm_bindgen]
pub fn learn(word: String) -> usize {
    WIRE.with_borrow_mut(|wire| {
        wire.words.push(word);
        wire.words.len() - 1
    })
}

/// The message of the last call that failed.
#[wasm_bindgen]
pub fn failure() -> String {
    WIRE.with_borrow_mut(|wire| std::mem::take(&mut wire.failure))
}

/// Runs one call from JavaScript.
pub(crate) fn serve(run: &mut dyn FnMut(&mut Reader<'_>, &mut Writer) -> Result<()>) -> Answer {
    WIRE.with_borrow_mut(|Wire { arguments, answer, words, failure }| {
        answer.restart(tag::NOTHING);
        if let Err(Failure(message)) = run(&mut Reader::new(arguments, words), answer) {
            *failure = message;
            answer.restart(tag::FAILURE);
        }
        answer.address()
    })
}

/// Reads the arguments of a constructor, whose answer is a handle.
pub(crate) fn construct<T>(
    make: impl FnOnce(&mut Reader<'_>) -> Result<T>,
) -> std::result::Result<T, JsError> {
    WIRE.with_borrow(|wire| make(&mut Reader::new(&wire.arguments, &wire.words)))
        .map_err(|Failure(message)| JsError::new(&message))
}

/// Serves a call with what looks like a closure: its parameters are read from the wire, and are
/// named in any failure. It may use `?`.
macro_rules! call {
    (|| $body:expr) => {
        $crate::wire::call!(| | $body)
    };
    (|$($name:ident: $type:ty),*| $body:expr) => {
        $crate::wire::serve(&mut |_arguments, answer| {
            $(let $name: $type = _arguments.take(stringify!($name))?;)*
            $crate::wire::Give::give(&$body, answer);
            Ok(())
        })
    };
}
pub(crate) use call;
