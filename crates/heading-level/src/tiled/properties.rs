use crate::document::{CONTENT, Node};
use crate::error::Result;
use crate::limits::Budget;
use crate::marker::{Properties, Value};

/// The custom properties of a map, layer, tile or object.
pub(super) fn read(owner: Node<'_>, budget: &mut Budget) -> Result<Properties> {
    owner.get("properties").map_or_else(|| Ok(Properties::new()), |table| read_table(table, budget))
}

pub(super) fn read_table(table: Node<'_>, budget: &mut Budget) -> Result<Properties> {
    table.blame(budget.object_bytes.spend(table.weight()))?;
    Ok(members(table))
}

pub(super) fn members(table: Node<'_>) -> Properties {
    let mut members = Properties::new();
    for member in table.children() {
        // JSON from before Tiled 1.2 has a dictionary in place of the list.
        if table.is_xml() || member.key().is_empty() {
            members.insert(member.text("name").into(), value(member));
        } else {
            members.insert(member.key().into(), member.to_value());
        }
    }
    members
}

fn value(property: Node<'_>) -> Value {
    let kind = property.text("type");
    if kind == "list" {
        return property.all("value", "item").map(value).collect();
    }
    if !property.is_xml() {
        return property.get("value").map_or(Value::Null, Node::to_value);
    }
    let text = property.get("value").and_then(Node::as_text).unwrap_or(property.text(CONTENT));
    let typed = match kind {
        "class" => Some(property.get("properties").map_or_default(members).into()),
        "bool" => Some(matches!(text, "true" | "1").into()),
        "int" | "object" | "float" => {
            text.parse::<i64>().map(Value::from).or(text.parse::<f64>().map(Value::from)).ok()
        }
        _ => None,
    };
    typed.unwrap_or_else(|| prose(text))
}

/// Text with the same line ends however the file was saved.
pub(super) fn prose(text: &str) -> Value {
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}
