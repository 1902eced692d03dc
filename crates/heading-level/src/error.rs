use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level can't be used. It prints as one line: `file:line:column: cause`.
///
/// ```
/// use heading_level::{Level, Options};
///
/// let error = Level::from_bytes(b"###\n#?#", &Options::default()).unwrap_err();
/// assert_eq!(error.place(), Some((2, 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: PathBuf,
    place: Option<(usize, usize)>,
    cause: String,
    missing: Option<PathBuf>,
}

impl Error {
    pub(crate) fn new(file: &Path, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self(Box::new(Details { file: file.into(), place: None, cause, missing: None }))
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place = Some((line, column));
        self
    }

    /// Places the error at a byte of the file's text.
    pub(crate) fn at_byte(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let ends = before.matches('\n').count().max(before.matches('\r').count());
        self.at(ends + 1, line.chars().count() + 1)
    }

    pub(crate) fn for_want_of(mut self, path: &Path) -> Self {
        self.0.missing = Some(path.into());
        self
    }

    /// The file at fault: the level, or one that it refers to.
    #[must_use]
    pub fn file(&self) -> &Path {
        &self.0.file
    }

    /// The line and column, from 1, where the fault has a place.
    #[must_use]
    pub fn place(&self) -> Option<(usize, usize)> {
        self.0.place
    }

    /// The file that could not be read, if that is the cause. Supply it and try again.
    #[must_use]
    pub fn missing_file(&self) -> Option<&Path> {
        self.0.missing.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Printable(&self.0.file.to_string_lossy()))?;
        if let Some((line, column)) = self.0.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", Printable(&self.0.cause))
    }
}

impl std::error::Error for Error {}

/// Text from a file, made short and safe for a terminal.
pub(crate) struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.chars();
        for character in characters.by_ref().take(1000) {
            if character.is_control() {
                write!(f, "{}", character.escape_debug())?;
            } else {
                f.write_char(character)?;
            }
        }
        characters.next().map_or(Ok(()), |_| f.write_char('…'))
    }
}

/// Names in quotes, for a message.
pub(crate) fn list(names: &[String]) -> String {
    const MOST: usize = 24;
    let quoted: Vec<_> = names.iter().take(MOST).map(|name| format!("{name:?}")).collect();
    match names.len() {
        0 => "none".into(),
        1..=MOST => quoted.join(", "),
        all => format!("{} and {} more", quoted.join(", "), all - MOST),
    }
}
