//! The demo end to end: the program from its command line, and the game from its keys.

mod art;
mod bullets;
mod inspect;
mod keys;
mod level;
mod own_art;
mod play;
mod program;
mod sliding;
mod swarm;
mod terrain;
