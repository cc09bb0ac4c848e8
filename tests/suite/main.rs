//! hitmask against its oracles, as one program so that it links once.

mod allocations;
mod arena;
mod bot;
mod controller;
mod costs;
mod crowds;
mod determinism;
mod editing;
mod files;
mod lists;
mod masks;
mod motion;
mod normals;
mod outlines;
mod pairs;
mod polygon_building;
mod polygons;
mod poses;
mod saving;
mod shapes;
mod sheets;
mod tile_maps;
mod tiled;
mod values;
mod walking;
mod worlds;
