//! What a move first runs into, among obstacles of any kinds. Every cast and every swept collider comes here.

mod cast;
mod on_pixels;
mod stop;
mod together;

pub(crate) use cast::{Cast, Targets};
pub(crate) use on_pixels::{MAX_DETOUR, stays_clear};
