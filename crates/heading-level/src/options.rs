/// Choices for reading a level. The defaults suit most.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Options {
    /// The layers, objects, tile properties, tile classes or IntGrid values that are walls, in
    /// place of those that would be recognised. `"none"` gives a level with no walls.
    pub walls: Vec<String>,
    /// Which level of an LDtk project: `Name`, `World/Name` or its `iid`. The default is the first.
    pub level: Option<String>,
    /// The size of a cell in a text or Moving AI level. The default is 32.
    pub tile_size: f32,
    /// Whether to read images. Without them the art is empty and all else is the same.
    pub art: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { walls: Vec::new(), level: None, tile_size: 32.0, art: true }
    }
}
