//! A map's tile masks. A level may use a few tiles with high indices, so the gaps between them hold no masks.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::Mask;

pub(crate) struct TileList {
    masks: Vec<Mask>,
    /// For each index, the place of its mask. Empty if every mask is at its own index.
    places: Vec<u32>,
    /// A mask for every index, made only if a caller asks for a slice.
    spread: OnceLock<Vec<Mask>>,
}

impl TileList {
    pub fn len(&self) -> usize {
        if self.places.is_empty() { self.masks.len() } else { self.places.len() }
    }

    /// The mask of a gap has no size.
    pub fn mask(&self, index: usize) -> &Mask {
        &self.masks[self.places.get(index).map_or(index, |&place| place as usize)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mask> {
        (0..self.len()).map(|index| self.mask(index))
    }

    pub fn as_slice(&self) -> &[Mask] {
        match self.places.is_empty() {
            true => &self.masks,
            false => self.spread.get_or_init(|| self.iter().map(Mask::shared).collect()),
        }
    }
}

impl From<Vec<Mask>> for TileList {
    fn from(masks: Vec<Mask>) -> Self {
        Self { masks, places: Vec::new(), spread: OnceLock::new() }
    }
}

impl From<BTreeMap<u32, Mask>> for TileList {
    fn from(by_index: BTreeMap<u32, Mask>) -> Self {
        let (count, length) = (by_index.len(), by_index.last_key_value().map_or(0, |(&last, _)| last as usize + 1));
        if count == length {
            return Vec::from_iter(by_index.into_values()).into();
        }
        let mut places = vec![count as u32; length];
        by_index.keys().zip(0..).for_each(|(&index, place)| places[index as usize] = place);
        Self { masks: by_index.into_values().chain([Mask::default()]).collect(), places, spread: OnceLock::new() }
    }
}

impl PartialEq for TileList {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for TileList {}
