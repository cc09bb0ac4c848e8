//! The keys and the layers of the scene's colliders.

/// What blasts dig: the land, and the pieces that have come loose from it.
pub const SOIL: u32 = 1;
pub const BEDROCK: u32 = 2;
pub const GROUND: u32 = SOIL | BEDROCK;
pub const ACTORS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Land,
    Bedrock,
    Piece(u32),
    Player,
    Grenade(u32),
}

pub type Colliders = hitmask::World<Key>;
