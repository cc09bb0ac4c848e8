//! The custom fields of levels and entities.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;
use serde_json::Value;

use crate::geom::rounded;
use crate::level::files::beside;
use crate::level::json::Fields as _;
use crate::level::property::{Properties, Property, color};

pub(super) struct Fields<'a> {
    project: &'a Path,
    /// Each entity's number, by its `iid`.
    ids: HashMap<&'a str, u32>,
}

impl<'a> Fields<'a> {
    pub fn new(project: &'a Path, levels: impl Iterator<Item = &'a Value>) -> Self {
        let entities = levels.flat_map(|level| level.list("layerInstances")).flat_map(|it| it.list("entityInstances"));
        Self {
            project,
            ids: entities.zip(1..).filter_map(|(entity, id)| Some((entity["iid"].as_str()?, id))).collect(),
        }
    }

    /// The fields that have values, and each tag as `true`. Points are on a `grid` whose corner is at `offset`.
    pub fn properties(&self, owner: &Value, offset: DVec2, grid: u32) -> Properties {
        let tags = owner.list("__tags").iter().filter_map(|tag| Some((tag.as_str()?.into(), Property::Bool(true))));
        let point = |cell: DVec2| rounded(offset + (cell + 0.5) * f64::from(grid.max(1)));
        let field = |field: &Value| {
            let kind = field.text("__type");
            let value =
                self.value(kind.trim_start_matches("Array<").trim_end_matches('>'), &field["__value"], &point)?;
            Some((field.text("__identifier").into(), value))
        };
        tags.chain(owner.list("fieldInstances").iter().filter_map(field)).collect()
    }

    fn value(&self, kind: &str, value: &Value, point: &dyn Fn(DVec2) -> [f32; 2]) -> Option<Property> {
        Some(match (kind, value) {
            (_, Value::Null) => return None,
            (_, Value::Array(items)) => {
                Property::List(items.iter().filter_map(|it| self.value(kind, it, point)).collect())
            }
            (_, Value::Bool(value)) => Property::Bool(*value),
            (_, Value::Number(number)) => match number.as_i64() {
                Some(whole) if kind != "Float" => Property::Int(whole),
                _ => Property::Float(number.as_f64()?),
            },
            ("Color", Value::String(text)) => Property::Color(color(text)?),
            ("FilePath", Value::String(name)) => Property::File(beside(self.project, name)),
            (_, Value::String(text)) => Property::String(text.clone()),
            ("Point", _) => Property::Point(point(value.vector(["cx", "cy"]).ok()?)),
            ("EntityRef", _) => Property::Object(self.ids.get(&*value.text("entityIid")).copied().unwrap_or(0)),
            (_, Value::Object(members)) => {
                let member = |(name, value): (&String, _)| Some((name.clone(), self.value("", value, point)?));
                Property::Class { class: kind.into(), members: members.iter().filter_map(member).collect() }
            }
        })
    }
}
