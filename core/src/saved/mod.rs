//! Saved games: the stored format, which `docs/saving.md` describes.
//!
//! Each type is stored as a mirror, an enum with one variant for each version. A released variant never changes, nor
//! does its place in the enum: to store more, add a variant at the end, save as that, and go on loading the others.

mod bytes;
mod exact;
mod maps;
mod masks;
mod polygons;
mod shapes;
mod walker;
mod world;

/// Why a mirror is no valid value. Only its message reaches the caller.
type Refusal = Box<dyn std::error::Error>;

/// Stores a type as a mirror that has `fn of(&Type) -> Self` and `fn load(self) -> Result<Type, Refusal>`.
macro_rules! saved_as {
    ($type:ident, $mirror:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&$mirror::of(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$mirror as serde::Deserialize>::deserialize(deserializer)?
                    .load()
                    .map_err(|cause| serde::de::Error::custom(format_args!("bad saved {}: {cause}", stringify!($type))))
            }
        }
    };
}
use saved_as;
