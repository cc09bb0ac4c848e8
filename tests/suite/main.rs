//! hitmask against its oracles, as one program so that it links once.

mod allocations;
mod arena;
mod files;
mod lists;
mod masks;
mod pairs;
mod polygon_building;
mod polygons;
