//! The values that designers attach to the parts of a level.

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(super) type Properties = BTreeMap<String, Property>;

/// The value of a custom property from Tiled, or of a field from LDtk.
///
/// Old maps have no types, and store every value as text. The `as_` methods read that too.
///
/// ```
/// use hitmask::Property;
///
/// assert_eq!(Property::Int(3).as_float(), Some(3.0));
/// assert_eq!(Property::String("true".into()).as_bool(), Some(true));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A tick box.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number.
    Float(f64),
    /// Text, or the name of an enum's value.
    String(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A path, joined to the folder of the file that names it.
    File(PathBuf),
    /// The [`id`](crate::LevelObject::id) of an object. Zero means none.
    Object(u32),
    /// A point from LDtk: the centre of its cell, in pixels.
    Point([f32; 2]),
    /// Several values. The empty entries of an array from LDtk are left out.
    List(Vec<Property>),
    /// A value that has members.
    Class {
        /// The name of its class, if the file gives one.
        class: String,
        /// Its members, by name.
        members: BTreeMap<String, Property>,
    },
}

impl Property {
    /// Its value, if it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { self.as_str()?.parse().ok() }
    }

    /// Its value, if it is a whole number.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = *self { Some(value) } else { self.as_str()?.parse().ok() }
    }

    /// Its value, if it is any number.
    pub fn as_float(&self) -> Option<f32> {
        match *self {
            Self::Float(value) => Some(value as f32),
            Self::Int(value) => Some(value as f32),
            _ => self.as_str()?.parse().ok(),
        }
    }

    /// Its value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Its items, or none if it is not a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// One of its members, if it has any.
    pub fn member(&self, name: &str) -> Option<&Self> {
        if let Self::Class { members, .. } = self { members.get(name) } else { None }
    }
}

/// Reads `#rgb`, `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [alpha, red, green, blue] = number.to_be_bytes();
    match digits.len() {
        3 => Some([number >> 8, number >> 4, number, 15].map(|digit| (digit & 15) as u8 * 17)),
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
