//! hitmask against its oracles, as one program so that it links once.

mod allocations;
mod files;
mod lists;
mod masks;
mod pairs;
