//! Saved games: the stored format, which `docs/saving.md` describes.
//!
//! Each type is stored through a *mirror*: an enum with one variant for each version of the format. Never change a
//! released variant, or its position in the enum. To store more, add a variant at the end, save as that variant, and
//! keep loading the older ones.

mod bodies;
mod bytes;
mod exact;
mod limit;
mod linear;
mod maps;
mod masks;
mod polygons;
mod scene;
mod shapes;
mod shared;
mod walker;
mod world;
mod world_v1;

/// The reason that saved data is invalid. Only its message reaches the caller.
type Refusal = Box<dyn std::error::Error>;

/// Stores a type as a mirror that has `fn of(&Type) -> Self` and `fn load(self) -> Result<Type, Refusal>`. A
/// mirror that `load` may find too large also names its check, so that it is refused when it is written.
macro_rules! saved_as {
    ($type:ident, $mirror:ident $(, $check:ident)?) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mirror = $mirror::of(self);
                $(mirror.$check().map_err(|cause| {
                    serde::ser::Error::custom(format_args!("cannot save this {}: {cause}", stringify!($type)))
                })?;)?
                serde::Serialize::serialize(&mirror, serializer)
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
