use std::fmt;
use std::path::PathBuf;

/// How a level was understood. Text from the file is escaped in `walls_from` and `warnings`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The kind of file.
    pub format: Format,
    /// The name of the level read from an LDtk project. Otherwise empty.
    pub level: String,
    /// The names of all the levels in an LDtk project.
    pub levels: Vec<String>,
    /// The rules that found walls, such as `tile property "collides"`.
    pub walls_from: Vec<String>,
    /// The names that [`Options::walls`](crate::Options::walls) could take.
    pub candidates: Vec<String>,
    /// The images that could not be read.
    pub missing_images: Vec<PathBuf>,
    /// What the author should be told, one line each: missing images, or that no walls were found.
    pub warnings: Vec<String>,
}

/// The kinds of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Rows of characters.
    Text,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// Tiled's TMX.
    TiledXml,
    /// Tiled's JSON.
    TiledJson,
    /// An LDtk project.
    Ldtk,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "text",
            Self::MovingAi => "Moving AI",
            Self::TiledXml => "Tiled XML",
            Self::TiledJson => "Tiled JSON",
            Self::Ldtk => "LDtk",
        })
    }
}
