//! The plugin in a headless `App`.

mod assets;
mod bodies;
mod bullets;
mod events;
mod families;
mod game;
mod hierarchy;
mod laws;
mod levels;
mod queries;
mod reflection;
mod shapes;
mod sight;
mod sprites;
mod walkers;
