//! Playable scenes that show hitmask at work. Nothing here knows of a window.

pub mod canvas;
pub mod game;
mod hud;
pub mod input;
mod rect;
pub mod scene;
mod sprite;
pub mod trees;
