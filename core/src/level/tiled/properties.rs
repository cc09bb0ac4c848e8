//! Custom properties.

use std::path::Path;

use serde_json::Value;

use crate::level::files::beside;
use crate::level::json::{Fields, number_of, whole_of};
use crate::level::property::{Properties, Property, color};

/// The properties of a map, a layer, a tile or an object that is in `file`.
pub(super) fn of(owner: &Value, file: &Path) -> Properties {
    match &owner["properties"] {
        Value::Array(list) => listed(list, file),
        values => keyed(values, &owner["propertytypes"], file),
    }
}

pub(super) fn listed(list: &[Value], file: &Path) -> Properties {
    list.iter().map(|property| (property.text("name").into(), described(property, file))).collect()
}

/// Values by name, as old JSON has them, and as the members of a class are in any JSON.
pub(super) fn keyed(values: &Value, types: &Value, file: &Path) -> Properties {
    let values = values.as_object().into_iter().flatten();
    values.map(|(name, value)| (name.clone(), typed(&types.text(name), value, file))).collect()
}

/// A value that comes with its type.
fn described(property: &Value, file: &Path) -> Property {
    match &*property.text("type") {
        "class" => {
            // A project spells this field with a capital.
            let class = [property.text("propertytype"), property.text("propertyType")].concat();
            let members = if property.has("properties") {
                of(property, file)
            } else {
                keyed(&property["value"], &Value::Null, file)
            };
            Property::Class { class, members }
        }
        "list" => Property::List(
            property.list("items").iter().chain(property.list("value")).map(|it| described(it, file)).collect(),
        ),
        kind => typed(kind, &property["value"], file),
    }
}

/// A value that does not fit its type is kept as it is written.
fn typed(kind: &str, value: &Value, file: &Path) -> Property {
    let as_typed = match kind {
        "bool" => value.as_str().and_then(|text| text.parse().ok()).map(Property::Bool),
        "int" => whole_of(value).map(Property::Int),
        "float" => number_of(value).map(Property::Float),
        "color" => value.as_str().and_then(color).map(Property::Color),
        "file" => value.as_str().filter(|name| !name.is_empty()).map(|name| Property::File(beside(file, name))),
        "object" => whole_of(value).map(Property::Object),
        _ => None,
    };
    as_typed.unwrap_or_else(|| match value {
        Value::Bool(value) => Property::Bool(*value),
        Value::Number(number) => {
            number.as_i64().map_or(Property::Float(number.as_f64().unwrap_or_default()), Property::Int)
        }
        Value::Array(items) => Property::List(items.iter().map(|item| described(item, file)).collect()),
        Value::Object(_) => Property::Class { class: String::new(), members: keyed(value, &Value::Null, file) },
        Value::String(_) | Value::Null => Property::String(value.as_str().unwrap_or_default().into()),
    })
}
