//! The demo end to end: the program from its command line, and the game from its keys.

mod art;
mod bullets;
mod inspect;
mod keys;
mod level;
mod level_bot;
mod own_art;
mod own_map;
mod play;
mod program;
mod sliding;
mod stealth;
mod swarm;
mod terrain;
