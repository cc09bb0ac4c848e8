//! The flags that say what is solid in a map.

use std::{ops::RangeInclusive, str::FromStr};

use clap::{Args, ValueEnum};
use hitmask::{Collides, LevelObject, LevelTile, Property, Solid};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "What is solid in a map (inspect, level)")]
pub struct Rules {
    /// A solid layer or group; give it again for more [default: the lowest to inspect, "ground" or the like to play]
    #[arg(long = "layer", value_name = "NAME")]
    pub layers: Vec<String>,
    /// A layer or group that is solid only from above; give it again for more
    #[arg(long, value_name = "NAME")]
    pub one_way: Vec<String>,
    /// Which part of a tile is solid [default: art, or cell where there is no art]
    #[arg(long, value_enum, value_name = "PART")]
    pub by: Option<Part>,
    /// Only these tiles and objects are solid, as in: 3,10-19,CLASS,PROPERTY,PROPERTY=VALUE
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub only: Vec<Pick>,
    /// These tiles and objects of the solid layers are one-way; a list as for --only
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub ledges: Vec<Pick>,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
}

impl Rules {
    /// One of the flags that were given, if any was.
    pub fn any_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--layer", !self.layers.is_empty()),
            ("--one-way", !self.one_way.is_empty()),
            ("--by", self.by.is_some()),
            ("--only", !self.only.is_empty()),
            ("--ledges", !self.ledges.is_empty()),
            ("--level", self.level.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// What an item is, in a layer whose items are `usual` unless the flags say otherwise.
    pub(super) fn role_of(&self, item: Item<'_>, usual: Role) -> Option<Role> {
        let is_in = |list: &[Pick]| list.iter().any(|pick| pick.matches(item));
        match usual {
            Role::Solid if is_in(&self.ledges) => Some(Role::OneWay),
            Role::Solid if !self.only.is_empty() && !is_in(&self.only) => None,
            _ => Some(usual),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solid,
    OneWay,
    /// An object that is shown, though no flag made it solid.
    Other,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// The whole cell
    Cell,
    /// The shapes from Tiled's collision editor
    Shapes,
    /// Its visible pixels
    Art,
}

impl From<Part> for Collides {
    fn from(part: Part) -> Self {
        match part {
            Part::Cell => Self::Cell,
            Part::Shapes => Self::Shapes,
            Part::Art => Self::Art(Solid::Visible),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Tile(LevelTile<'a>),
    Object(LevelObject<'a>),
}

/// One entry of a list of tiles and objects.
#[derive(Clone)]
pub enum Pick {
    Ids(RangeInclusive<u32>),
    /// A class, an object's name, or a property that is true.
    Word(String),
    Value {
        property: String,
        value: String,
    },
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.parse::<u32>(), last.parse(), text.split_once('=')) {
            _ if text.is_empty() => Err("an entry is empty"),
            (Ok(first), Ok(last), _) if first > last => Err("put the lower id first"),
            (Ok(first), Ok(last), _) => Ok(Self::Ids(first..=last)),
            (_, _, Some((property, value))) => Ok(Self::Value { property: property.into(), value: value.into() }),
            _ => Ok(Self::Word(text.into())),
        }
    }
}

impl Pick {
    fn matches(&self, item: Item<'_>) -> bool {
        let (id, names) = match item {
            Item::Tile(tile) => (tile.id(), [tile.class(); 2]),
            Item::Object(object) => (object.id(), [object.class(), object.name()]),
        };
        let find = |name| match item {
            Item::Tile(tile) => tile.property(name),
            Item::Object(object) => object.property(name),
        };
        match self {
            Self::Ids(ids) => ids.contains(&id),
            Self::Word(word) => names.contains(&word.as_str()) || find(word).and_then(Property::as_bool) == Some(true),
            Self::Value { property, value } => find(property).is_some_and(|found| match found {
                Property::Bool(found) => value.parse() == Ok(*found),
                Property::Int(found) => value.parse() == Ok(*found),
                Property::Float(found) => value.parse() == Ok(*found),
                _ => found.as_str() == Some(value),
            }),
        }
    }
}
