//! A map's bytes, kept so that a snapshot costs what has been edited and not the whole map.

use std::ops::Deref;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

/// Copies are compared and mended in pages of this many cells.
const PAGE: usize = 4096;

/// One flat array, as queries want it. Copies share it until one is edited. After that they stay
/// apart, since sharing again would only make the next edit copy it all again.
pub(super) struct Cells {
    shared: Arc<Contents>,
    /// A hash of the bytes before any edit.
    made_as: u64,
}

#[derive(Clone)]
struct Contents {
    bytes: Vec<u8>,
    /// A hash of how each page differs from what it was made as. Empty until the first edit.
    changes: Vec<u64>,
}

impl Cells {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { made_as: xxh3_64(&bytes), shared: Arc::new(Contents { bytes, changes: Vec::new() }) }
    }

    pub(super) fn made_as(&self) -> u64 {
        self.made_as
    }

    pub(super) fn set(&mut self, index: usize, byte: u8) {
        let Contents { bytes, changes } = self.own();
        let hash = |byte| xxh3_64(&((index as u64) << 8 | u64::from(byte)).to_le_bytes());
        changes[index / PAGE] ^= hash(std::mem::replace(&mut bytes[index], byte)) ^ hash(byte);
    }

    fn own(&mut self) -> &mut Contents {
        let contents = Arc::make_mut(&mut self.shared);
        contents.changes.resize(contents.bytes.len().div_ceil(PAGE), 0);
        contents
    }
}

impl Deref for Cells {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        &self.shared.bytes
    }
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.made_as != source.made_as {
            *self = source.clone();
        } else if !Arc::ptr_eq(&self.shared, &source.shared) {
            let Contents { bytes, changes } = self.own();
            let pages = bytes.chunks_mut(PAGE).zip(source.chunks(PAGE));
            let wanted = source.shared.changes.iter().chain(std::iter::repeat(&0));
            for ((page, model), (change, &wanted)) in pages.zip(changes.iter_mut().zip(wanted)) {
                if *change != wanted {
                    page.copy_from_slice(model);
                    *change = wanted;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_that_are_edited_and_restored_at_random_match_plain_arrays() {
        let mut random = fastrand::Rng::with_seed(1);
        let made = [vec![0; 3 * PAGE + 5], vec![1; 3 * PAGE + 5], vec![0; 9]];
        let mut pairs = [0; 5].map(|_| (Cells::new(made[0].clone()), made[0].clone()));
        for _ in 0..20_000 {
            let chosen = [random.usize(..5), random.usize(..5)];
            let Ok([(cells, plain), other]) = pairs.get_disjoint_mut(chosen) else { continue };
            match random.u8(..40) {
                0 => {
                    plain.clone_from(&made[random.usize(..3)]);
                    *cells = Cells::new(plain.clone());
                }
                1..4 => (*cells, *plain) = other.clone(),
                4..20 => {
                    cells.clone_from(&other.0);
                    plain.clone_from(&other.1);
                }
                _ => {
                    let index = (random.usize(..4) * PAGE + random.usize(..4)) % plain.len();
                    plain[index] = random.u8(..3);
                    cells.set(index, plain[index]);
                }
            }
            assert!(pairs.iter().all(|(cells, plain)| **cells == *plain));
        }
    }
}
