//! Reading and writing the demo's images.
//!
//! The decoders are generic, so they are compiled in the crate that calls them. This one is apart from the scenes so
//! that it need not be optimised, which would take longer than building all of those.

mod pictures;

pub use pictures::{decode_picture, open_picture, save_png};
