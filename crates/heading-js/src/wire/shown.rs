//! A value that was sent, as text for an error.

use std::fmt::Write;

use super::tag;

/// The bytes after which a list or a record is cut short.
const LONGEST: usize = 60;

/// The first value in `slots`.
pub(super) fn shown(mut slots: &[f64], words: &[String]) -> String {
    let mut text = String::new();
    show(&mut slots, words, &mut text);
    text
}

fn show(slots: &mut &[f64], words: &[String], text: &mut String) {
    let word = |slots: &mut &[f64]| words.get(next(slots) as usize).map_or("", String::as_str);
    _ = match next(slots) {
        tag::NULL => text.write_str("null"),
        tag::NUMBER => write!(text, "{}", next(slots)),
        tag::BOOLEAN => write!(text, "{}", next(slots) != 0.0),
        tag::WORD => write!(text, "{:?}", word(slots)),
        tag::OTHER => write!(text, "<{}>", word(slots)),
        tag::VECTOR => write!(text, "[{}, {}]", next(slots), next(slots)),
        kind @ (tag::LIST | tag::RECORD) => {
            let is_list = kind == tag::LIST;
            text.push_str(if is_list { "[" } else { "{" });
            for index in 0..next(slots) as usize {
                text.push_str(if index == 0 { "" } else { ", " });
                if text.len() > LONGEST {
                    text.push_str("...");
                    break;
                }
                if !is_list {
                    _ = write!(text, "{}: ", word(slots));
                }
                show(slots, words, text);
            }
            text.write_str(if is_list { "]" } else { "}" })
        }
        _ => text.write_str("undefined"),
    };
}

fn next(slots: &mut &[f64]) -> f64 {
    slots.split_off_first().map_or(tag::NOTHING, |&slot| slot)
}
