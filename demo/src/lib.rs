//! Playable scenes that show hitmask at work. Nothing here depends on a window.

pub mod ball;
pub mod boat;
pub mod bullets;
pub mod canvas;
pub mod game;
mod hud;
pub mod input;
pub mod inspect;
pub mod level;
pub mod map_art;
pub mod own_map;
mod pen;
mod rect;
pub mod scene;
mod sprite;
pub mod stealth;
pub mod swarm;
pub mod terrain;
pub mod trees;

/// The tutorial's programs are compiled here, since they open a window as the demo does.
#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;
