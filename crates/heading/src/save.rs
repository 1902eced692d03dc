//! Worlds to bytes and back.
//!
//! A world becomes a [`form`] of plain values, which is checked on the way out just as it is on
//! the way in, so that nothing is ever written that would then be refused.

mod check;
mod effort;
pub(crate) mod form;

use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, World};

/// The first and last bytes show a transfer that cleared high bits or changed line ends.
const MAGIC: &[u8; 12] = b"\x89HEADING\r\n\x1a\n";
const VERSION: u32 = 1;
/// The magic, the version, and the body's length and hash.
const HEADER: usize = MAGIC.len() + 4 + 8 + 8;

/// Why a world could not be saved or loaded.
///
/// ```
/// let error = heading::World::from_bytes(b"<map/>").unwrap_err();
/// assert_eq!(error.to_string(), "not a saved Heading world");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes don't begin as a saved world does.
    #[error("not a saved Heading world")]
    NotAWorld,
    /// It is in a format that came after this release.
    #[error("the saved world is in format {0}, and this Heading reads up to {VERSION}: update it")]
    Newer(u32),
    /// Its end is missing.
    #[error("the saved world is cut short: it ends after {0} bytes")]
    Cut(usize),
    /// It is not what was written.
    #[error("the saved world is damaged: {0}")]
    Damaged(&'static str),
    /// A part of it holds a value that no world can use.
    #[error("{part} of the saved world is unusable: {cause}")]
    Unusable {
        /// The part, such as "actor 3".
        part: String,
        /// What is wrong with it.
        cause: Error,
    },
    /// Stepping it would take time or memory out of all proportion to its size.
    #[error("the saved world is past the limit of effort for its size, most of all in its {0}")]
    TooDemanding(&'static str),
}

impl World {
    /// The whole world as bytes, which every later release on any platform can load.
    ///
    /// It fails only for a world that [`from_bytes`](Self::from_bytes) would refuse, such as one
    /// whose guns fire millions of bullets a second.
    ///
    /// ```
    /// use heading::{Actor, Intent, Map, World};
    ///
    /// let mut world = World::new(Map::from_text("....#", 32.0)?);
    /// let hero = world.spawn(Actor::tank([16.0, 16.0]))?;
    /// world.drive(hero, Intent::FORWARD | Intent::FIRE);
    /// let mut loaded = World::from_bytes(&world.to_bytes()?)?;
    /// assert_eq!(loaded.step(), world.step());
    /// assert_eq!(loaded.checksum(), world.checksum());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        let form = self.to_form();
        form.check()?;
        Ok(encode(&form))
    }

    /// The world that [`to_bytes`](Self::to_bytes) saved. It goes on exactly as that one would
    /// have, though its [`events`](Self::events) are empty until the first step.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let body = body_of(bytes)?;
        let Ok((form, [])) = postcard::take_from_bytes::<form::World>(body) else {
            return Err(SaveError::Damaged("its contents are not in the format"));
        };
        form.check()?;
        Self::from_form(form, xxh3_64(body)).map_err(check::of("the map"))
    }
}

fn encode(form: &form::World) -> Vec<u8> {
    let mut bytes = postcard::to_extend(form, vec![0; HEADER]).expect("a Vec takes any form");
    let (header, body) = bytes.split_at_mut(HEADER);
    let [length, hash] = [body.len() as u64, xxh3_64(body)].map(u64::to_le_bytes);
    header.copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &hash].concat());
    bytes
}

fn body_of(bytes: &[u8]) -> Result<&[u8], SaveError> {
    if bytes.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
        return Err(SaveError::NotAWorld);
    }
    let cut = || SaveError::Cut(bytes.len());
    let (version, rest) =
        bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut)?;
    match u32::from_le_bytes(*version) {
        0 => return Err(SaveError::Damaged("its version is 0")),
        VERSION => {}
        newer => return Err(SaveError::Newer(newer)),
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let (hash, body) = rest.split_first_chunk().ok_or_else(cut)?;
    let length = u64::from_le_bytes(*length);
    match (length == body.len() as u64, xxh3_64(body) == u64::from_le_bytes(*hash)) {
        (true, true) => Ok(body),
        (false, false) if length > body.len() as u64 => Err(cut()),
        (false, _) => Err(SaveError::Damaged("it is not as long as its header says")),
        (true, false) => Err(SaveError::Damaged("its contents don't match their hash")),
    }
}
