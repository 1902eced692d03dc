use glam::{Affine2, UVec2, Vec2};
use heading_art::Picture;

use super::Reader;
use crate::document::Node;
use crate::error::Result;
use crate::limits::Budget;
use crate::marker::{Figure, Marker, Properties, Value};
use crate::plan::Object;

/// The custom fields of a level or entity.
pub(super) fn fields(owner: Node<'_>, budget: &mut Budget) -> Result<Properties> {
    let fields = owner.list("fieldInstances").map(|field| {
        let value = field.get("__value");
        field.blame(budget.object_bytes.spend(value.map_or(0, Node::weight)))?;
        Ok((field.text("__identifier").to_owned(), value.map_or(Value::Null, Node::to_value)))
    });
    fields.collect()
}

impl Reader<'_, '_> {
    pub(super) fn read_entities(&mut self, layer: Node<'_>, offset: Vec2) -> Result<Vec<Object>> {
        let name = layer.text("__identifier");
        layer.list("entityInstances").map(|entity| self.read_entity(entity, name, offset)).collect()
    }

    fn read_entity(&mut self, entity: Node<'_>, layer: &str, offset: Vec2) -> Result<Object> {
        // Old versions keep the size and pivot only in the definition.
        let definition =
            self.entity_definitions.get(&entity.whole("defUid", 0)?).copied().unwrap_or(entity);
        let size = entity
            .vector(["width", "height"], definition.vector(["width", "height"], Vec2::ZERO)?)?
            .abs();
        let pivot = match entity.get("__pivot") {
            Some(pivot) => pivot.as_array()?.into(),
            None => definition.vector(["pivotX", "pivotY"], Vec2::ZERO)?,
        };
        let tags: Vec<_> = definition.list("tags").filter_map(Node::as_text).collect();
        let round = definition.text("renderMode") == "Ellipse";
        let marker = Marker {
            id: entity.text("iid").into(),
            name: entity.text("__identifier").into(),
            class: tags.join(", "),
            layer: layer.into(),
            position: Vec2::from(entity.need("px")?.as_array()?) + offset,
            corner: -pivot * size,
            size,
            figure: if round { Figure::Ellipse } else { Figure::Rectangle },
            properties: fields(entity, self.budget)?,
            ..Marker::default()
        };
        entity.blame(marker.spend(self.budget))?;
        let picture = self.entity_picture(entity, definition, &marker, pivot)?;
        Ok(Object { marker, picture, depth: Some(0.0), is_note: false })
    }

    fn entity_picture(
        &mut self,
        entity: Node<'_>,
        definition: Node<'_>,
        marker: &Marker,
        pivot: Vec2,
    ) -> Result<Option<Picture>> {
        let Some(shown) = entity.get("__tile") else { return Ok(None) };
        let (corner, source) = match shown.get("srcRect") {
            Some(old) => {
                let [x, y, width, height] = old.as_array()?.map(|number| number as u32);
                (UVec2::new(x, y), UVec2::new(width, height))
            }
            None => (shown.size(["x", "y"], UVec2::ZERO)?, shown.size(["w", "h"], UVec2::ONE)?),
        };
        let Some(tile) = self.tile(shown.whole("tilesetUid", 0)?, corner, Some(source), shown)?
        else {
            return Ok(None);
        };
        let source = source.max(UVec2::ONE).as_vec2();
        let size = match definition.text("tileRenderMode") {
            "FitInside" => source * (marker.size / source).min_element(),
            "FullSizeUncropped" | "FullSizeCropped" | "Crop" => source,
            _ => marker.size,
        };
        let transform =
            Affine2::from_translation(marker.position - pivot * size) * Affine2::from_scale(size);
        Ok(Some(Picture {
            tile,
            transform,
            opacity: definition.number("tileOpacity", 1.0)?.clamp(0.0, 1.0),
        }))
    }
}
