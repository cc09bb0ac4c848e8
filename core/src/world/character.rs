//! What a world keeps for a collider that walks.

use crate::Walker;

#[derive(Clone, Copy)]
pub(crate) struct Character {
    /// Its position is the corner that the body's pixels had after the last walk.
    pub walker: Walker,
    /// The collider's position after that walk. If it is elsewhere now, the game has moved it.
    pub origin: [i32; 2],
}

impl Character {
    /// Takes only the walker's options.
    pub fn new(mut walker: Walker) -> Self {
        walker.set_position([0, 0]);
        Self { walker, origin: [0, 0] }
    }
}
