//! Loading damaged saves. A mask that loads becomes a sprite, so later calls hold it to the oracles.

use arbitrary::Arbitrary;
use hitmask::{Arena, Baked, Capsule, Circle, Edge, Mask, Polygon, Pose, Rect, Walker};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::masks::Sprites;

/// The oracles take too long on larger masks.
const MAX_SIDE: u32 = 256;

type Game = (Mask, Baked, Pose, Rect, Circle, Capsule, Edge, Polygon, Arena, Walker);

#[derive(Arbitrary, Debug)]
pub struct Load {
    slot: u8,
    as_json: bool,
    /// Bytes to overwrite: where, and with what.
    damage: Vec<(u16, u8)>,
    length: Option<u16>,
}

impl Load {
    pub fn check(&self, sprites: &mut Sprites) {
        if let Some(mask) = self.reload(&sprites.get(self.slot).mask)
            && mask.width().max(mask.height()) <= MAX_SIDE
        {
            sprites.replace(self.slot, mask);
        }
        let game: Game = postcard::from_bytes(include_bytes!("../../fixtures/v1.postcard")).expect("a fixture opens");
        if let Some((mask, baked, _, _, ball, _, _, polygon, arena, mut walker)) = self.reload(&game) {
            assert_eq!(mask.at([0, 0]).overlap_area(mask.at([0, 0])), mask.count());
            walker.walk(baked.mask(), [1.5, 1.5], mask.at([0, 0]));
            let _ = (baked.placed().overlaps(&polygon), arena.slide(ball, [9.0, 9.0]));
        }
    }

    fn reload<T: Serialize + DeserializeOwned + PartialEq>(&self, value: &T) -> Option<T> {
        let saved = if self.as_json { serde_json::to_vec(value).ok() } else { postcard::to_stdvec(value).ok() };
        let saved = saved.expect("every value can be saved");
        let mut bytes = saved.clone();
        self.damage.iter().for_each(|&(index, byte)| bytes[usize::from(index) % saved.len()] = byte);
        bytes.truncate(self.length.map_or(usize::MAX, usize::from));
        let loaded = if self.as_json { serde_json::from_slice(&bytes).ok() } else { postcard::from_bytes(&bytes).ok() };
        assert!(bytes != saved || loaded.as_ref() == Some(value));
        loaded
    }
}
