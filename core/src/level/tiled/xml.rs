//! Converts Tiled's XML to the form of its JSON. Attributes keep their names, and their values stay text.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Map, Value, json};

use crate::Error;
use crate::level::files::damaged;
use crate::level::json::Fields;

/// The limit of the JSON parser too. Groups and properties are read recursively.
const MAX_DEPTH: usize = 128;

struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

/// The root element, with its tag as its `type`.
pub(in crate::level) fn parse(text: &str) -> Result<Value, Error> {
    let (mut reader, mut open) = (Reader::from_str(text), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let text = match reader.read_event().map_err(damaged)? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(damaged(format_args!("it nests past {MAX_DEPTH} deep")));
            }
            Event::Start(start) => {
                let mut fields = Map::new();
                for attribute in start.attributes().with_checks(false) {
                    let attribute = attribute.map_err(damaged)?;
                    let value = attribute.unescape_value().map_err(damaged)?;
                    fields.insert(String::from_utf8_lossy(attribute.key.as_ref()).into(), value.into());
                }
                open.push(Element {
                    tag: String::from_utf8_lossy(start.name().as_ref()).into(),
                    fields,
                    text: String::new(),
                });
                continue;
            }
            Event::End(_) => {
                let mut element = open.pop().ok_or_else(|| damaged("it closes an element that is not open"))?;
                let Some(parent) = open.last_mut() else {
                    element.fields.insert("type".into(), element.tag.into());
                    return Ok(element.fields.into());
                };
                parent.adopt(element);
                continue;
            }
            Event::Text(text) => text.unescape().map_err(damaged)?,
            Event::CData(data) => data.decode().map_err(damaged)?,
            Event::Eof => return Err(damaged("it is cut short")),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text += &text.replace("\r\n", "\n");
        }
    }
}

impl Element {
    /// Adds a child, where JSON would have it.
    fn adopt(&mut self, Self { tag, fields, text }: Self) {
        let mut child = Value::from(fields);
        match (&*self.tag, &*tag) {
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                child["type"] = if tag == "layer" { "tilelayer".into() } else { tag.into() };
                self.push("layers", child);
            }
            ("map", "tileset") => self.push("tilesets", child),
            ("objectgroup", "object") => self.push("objects", child),
            ("tileset", "tile") => self.push("tiles", child),
            ("animation", "frame") | ("properties", "property") | ("property" | "item", "item") => {
                if !child.has("value") && !child.has("items") && !child.has("properties") {
                    child["value"] = text.into();
                }
                self.push("items", child);
            }
            (_, "animation" | "properties") => self.set(&tag, child["items"].take()),
            ("data" | "chunk", "tile") => {
                self.push("data", if child.has("gid") { child["gid"].take() } else { 0.into() })
            }
            ("data", "chunk") => {
                if !child.has("data") {
                    child["data"] = text.into();
                }
                self.push("chunks", child);
            }
            ("layer", "data") => {
                ["encoding", "compression", "chunks"].iter().for_each(|name| self.set(name, child[name].take()));
                self.set("data", if child.has("data") { child["data"].take() } else { text.into() });
            }
            ("image", "data") => self.set("data", text.into()),
            (_, "image") => {
                let names = ["image", "imagewidth", "imageheight", "transparentcolor", "imagedata"];
                for (name, own) in names.iter().zip(["source", "width", "height", "trans", "data"]) {
                    self.set(name, child[own].take());
                }
            }
            ("object", "polygon" | "polyline") => {
                let point = |pair: &str| {
                    pair.split_once(',').map_or(json!({ "x": pair, "y": "?" }), |(x, y)| json!({ "x": x, "y": y }))
                };
                self.set(&tag, child.text("points").split_whitespace().map(point).collect());
            }
            ("object", "ellipse" | "capsule" | "point" | "text")
            | ("tileset", "tileoffset")
            | ("tile", "objectgroup")
            | ("template", "tileset" | "object") => self.set(&tag, child),
            _ => {}
        }
    }

    fn set(&mut self, name: &str, value: Value) {
        self.fields.insert(name.into(), value);
    }

    fn push(&mut self, name: &str, item: Value) {
        match self.fields.get_mut(name) {
            Some(Value::Array(items)) => items.push(item),
            _ => self.set(name, vec![item].into()),
        }
    }
}
