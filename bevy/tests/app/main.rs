//! The plugin in a headless `App`.

mod assets;
mod events;
mod game;
mod hierarchy;
mod queries;
mod reflection;
mod shapes;
mod sprites;
mod walkers;
