use std::rc::Rc;

use glam::UVec2;

use super::data;
use crate::document::{CONTENT, Node};
use crate::error::Result;
use crate::plan::Sheet;

/// The image of a tileset, tile or layer.
pub(super) struct StatedImage {
    pub sheet: Rc<Sheet>,
    /// As the file states it, or zero.
    pub size: UVec2,
}

impl StatedImage {
    pub(super) fn read(owner: Node<'_>) -> Result<Option<Self>> {
        let Some(image) = owner.get("image") else { return Ok(None) };
        let (node, [source, key, width, height]) = if owner.is_xml() {
            (image, ["source", "trans", "width", "height"])
        } else {
            (owner, ["image", "transparentcolor", "imagewidth", "imageheight"])
        };
        let colour_key = node.colour(key)?;
        let embedded = match node.text(source).strip_prefix("data:") {
            Some(url) => url.split_once(',').map(|(_, text)| text),
            None => image.get("data").map(|data| data.text(CONTENT)),
        };
        let sheet = match (embedded, node.path(source)) {
            // A damaged image is reported when it fails to decode.
            (Some(text), _) => {
                Sheet::Embedded { bytes: data::base64(text).unwrap_or_default(), colour_key }
            }
            (None, Some(path)) => Sheet::File { path, colour_key },
            (None, None) => return Ok(None),
        };
        Ok(Some(Self { sheet: Rc::new(sheet), size: node.size([width, height], UVec2::ZERO)? }))
    }
}
