//! The demo end to end: the program from its command line, and the game from its keys.

mod art;
mod play;
mod program;
mod sliding;
