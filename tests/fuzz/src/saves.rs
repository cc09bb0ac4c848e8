//! Loads damaged saves. A mask that loads becomes a sprite, so later calls check it against the oracles.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Arena, Baked, Capsule, Circle, Edge, Events, Filter, Mask, Polygon, Pose, Rect, TileMap, Walker, World};
use hitmask_tests::{CheckedMap, CheckedWorld, Habits};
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
        let rng = &mut Rng::with_seed(self.slot.into());
        if let Some(map) = self.reload::<TileMap>(&CheckedMap::random(12, rng).map) {
            let _ = (map.at([0, 0]).raycast([-9.0, -9.0], [99.0, 70.0]), map.at([0, 0]).tile_at([5, 5]));
        }
        let (habits, mut checked) = (Habits { keys: 6, ..Habits::random(rng) }, CheckedWorld::default());
        (0..8).for_each(|_| checked.change(habits, rng));
        if let (Some(mut world), _) = self.damaged::<World<u32>>(&checked.world) {
            // Damage can make a size or a move huge, and sweeping two huge shapes takes time for each step of a long
            // move.
            let is_small =
                |key| world.shape(key).and_then(|it| it.bounds()).is_none_or(|it| it.size[0].max(it.size[1]) < 999);
            if world.keys().all(is_small) {
                world.update(&mut Events::new());
            }
            assert!(world.at_point([0.5, 0.5], Filter::ALL).all(|key| world.contains_key(key)));
        }
    }

    fn reload<T: Serialize + DeserializeOwned + PartialEq>(&self, value: &T) -> Option<T> {
        let (loaded, is_whole) = self.damaged(value);
        assert!(!is_whole || loaded.as_ref() == Some(value));
        loaded
    }

    /// Saves `value`, damages the bytes and loads them. Returns what loaded, and whether the bytes were unchanged.
    fn damaged<T: Serialize + DeserializeOwned>(&self, value: &T) -> (Option<T>, bool) {
        let saved = if self.as_json { serde_json::to_vec(value).ok() } else { postcard::to_stdvec(value).ok() };
        let saved = saved.expect("every value can be saved");
        let mut bytes = saved.clone();
        self.damage.iter().for_each(|&(index, byte)| bytes[usize::from(index) % saved.len()] = byte);
        bytes.truncate(self.length.map_or(usize::MAX, usize::from));
        let loaded = if self.as_json { serde_json::from_slice(&bytes).ok() } else { postcard::from_bytes(&bytes).ok() };
        (loaded, bytes == saved)
    }
}
