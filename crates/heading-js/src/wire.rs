//! Arguments and answers, as a row of `f64` in wasm's memory. `lib/wire.ts` is the other end.
//!
//! A value is a [`tag`] and what follows it. Field names cross as numbers, so the TypeScript side
//! needs no list of them. The few types that cross most often have no tags: see [`packed`].

mod failure;
mod packed;
mod reader;
mod records;
mod scalars;
mod shown;
mod writer;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

pub(crate) use self::failure::Failure;
pub(crate) use self::packed::{Maybe, Moved};
pub(crate) use self::reader::{Reader, Take};
#[cfg(feature = "full")]
pub(crate) use self::scalars::radians_of;
pub(crate) use self::writer::{Give, Writer};

mod tag {
    pub(super) const NOTHING: f64 = 0.0;
    pub(super) const NULL: f64 = 1.0;
    pub(super) const NUMBER: f64 = 2.0;
    pub(super) const BOOLEAN: f64 = 3.0;
    pub(super) const WORD: f64 = 4.0;
    pub(super) const VECTOR: f64 = 5.0;
    pub(super) const LIST: f64 = 6.0;
    pub(super) const RECORD: f64 = 7.0;
    /// The name of a type that nothing takes.
    pub(super) const OTHER: f64 = 8.0;
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The address of an answer, which lasts until the next call, or 0 if the call failed.
pub(crate) type Answer = usize;

struct Wire {
    arguments: Vec<f64>,
    answer: Writer,
    words: Vec<String>,
}

thread_local! {
    static WIRE: RefCell<Wire> = const {
        RefCell::new(Wire { arguments: Vec::new(), answer: Writer::new(), words: Vec::new() })
    };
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

/// The value that was sent, as an error shows it.
#[wasm_bindgen]
pub fn show() -> String {
    WIRE.with_borrow_mut(|wire| Reader::new(&mut wire.arguments, &wire.words).show())
}

/// Runs one call from JavaScript.
#[inline(never)]
pub(crate) fn serve(run: &mut dyn FnMut(&mut Reader<'_>, &mut Writer) -> Result<()>) -> Answer {
    WIRE.with_borrow_mut(|Wire { arguments, answer, words }| {
        answer.answer(|answer| run(&mut Reader::new(arguments, words), answer))
    })
}

/// Reads the arguments of a constructor, whose answer is a handle.
pub(crate) fn construct<T>(
    make: impl FnOnce(&mut Reader<'_>) -> Result<T>,
) -> std::result::Result<T, JsError> {
    WIRE.with_borrow_mut(|wire| make(&mut Reader::new(&mut wire.arguments, &wire.words)))
        .map_err(|_| JsError::new(&failure::failure()))
}

/// Serves a call with what looks like a closure: its parameters are read from the wire, and are
/// named in any failure. It may use `?`.
macro_rules! call {
    (|| $body:expr) => {
        $crate::wire::call!(| | $body)
    };
    (|$($name:ident: $type:ty),*| $body:expr) => {
        $crate::wire::serve(&mut |_arguments, answer| {
            $(
                let mut $name: $type = $crate::wire::Take::blank();
                _arguments.update(stringify!($name), &mut $name)?;
            )*
            $crate::wire::Give::give(&$body, answer);
            Ok(())
        })
    };
}
pub(crate) use call;
