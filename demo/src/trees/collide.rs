//! Three ways to count the trees that touch the person.

use glam::IVec2;
use hitmask::{HitMap, Hits};

use crate::sprite::Sprite;

#[derive(Clone, Copy)]
pub enum Method {
    Hitmask,
    Boxes,
    PixelLoop,
}

impl Method {
    pub fn next(self) -> Self {
        match self {
            Self::Hitmask => Self::Boxes,
            Self::Boxes => Self::PixelLoop,
            Self::PixelLoop => Self::Hitmask,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hitmask => "hitmask",
            Self::Boxes => "boxes only",
            Self::PixelLoop => "per-pixel loop",
        }
    }
}

/// All the trees of one kind.
pub struct Grove {
    pub sprite: Sprite,
    pub positions: Vec<IVec2>,
    /// `None` for art so large that a hit map is refused.
    map: Option<HitMap>,
    hits: Hits,
}

impl Grove {
    pub fn new(person: &Sprite, sprite: Sprite) -> Self {
        Self { map: HitMap::new(&person.mask, &sprite.mask).ok(), sprite, positions: Vec::new(), hits: Hits::new() }
    }

    pub fn has_hit_map(&self) -> bool {
        self.map.is_some()
    }

    /// Counts the trees that touch `person`, the same one that [`Grove::new`] was given.
    pub fn count_touching(&mut self, method: Method, person: &Sprite, position: IVec2) -> usize {
        let Self { sprite, positions, map, hits } = self;
        let person_box = person.bounds(position);
        let in_box = positions.iter().filter(|&&tree| person_box.overlaps(sprite.bounds(tree)));
        match method {
            Method::Boxes => in_box.count(),
            Method::PixelLoop => in_box.filter(|&&tree| pixels_touch(person, position, sprite, tree)).count(),
            Method::Hitmask => {
                match map {
                    Some(map) => map.hits(position, positions, |&tree| tree, hits),
                    None => person.mask.at(position).hits(positions, |&tree| sprite.mask.at(tree), hits),
                }
                hits.count()
            }
        }
    }
}

/// The usual loop: walks the shared rectangle until both alphas are non-zero.
fn pixels_touch(a: &Sprite, a_position: IVec2, b: &Sprite, b_position: IVec2) -> bool {
    let is_visible = |sprite: &Sprite, pixel: IVec2| sprite.picture.get_pixel(pixel.x as u32, pixel.y as u32)[3] != 0;
    let shared = a.bounds(a_position).intersection(b.bounds(b_position));
    shared.pixels().any(|pixel| is_visible(a, pixel - a_position) && is_visible(b, pixel - b_position))
}
