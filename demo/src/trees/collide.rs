//! Three ways to count the trees that touch the person.

use glam::IVec2;
use hitmask::{HitMap, Hits};

use crate::sprite::Sprite;

/// The largest `hit_map_work` for which a hit map is built. It is that of two sprites about 720 px a side. With
/// dithered art the build has no early exit, so its time grows with this number.
const MAX_HIT_MAP_WORK: u64 = 1 << 40;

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
    /// `None` for art so large that a hit map could take too long to build, or is refused.
    map: Option<HitMap>,
    hits: Hits,
}

impl Grove {
    pub fn new(person: &Sprite, sprite: Sprite) -> Self {
        let is_affordable = hit_map_work(person.size(), sprite.size()) <= MAX_HIT_MAP_WORK;
        let map = if is_affordable { HitMap::new(&person.mask, &sprite.mask).ok() } else { None };
        Self { map, sprite, positions: Vec::new(), hits: Hits::new() }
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

/// Estimates the worst-case cost of building a hit map: the number of offsets at which images of these sizes overlap,
/// times the largest number of pixels that they can share.
fn hit_map_work(a: IVec2, b: IVec2) -> u64 {
    let area = |size: IVec2| size.as_u64vec2().element_product();
    area(a + b).saturating_mul(area(a.min(b)))
}

/// The usual loop: walks the shared rectangle until both alphas are non-zero.
fn pixels_touch(a: &Sprite, a_position: IVec2, b: &Sprite, b_position: IVec2) -> bool {
    let is_visible = |sprite: &Sprite, pixel: IVec2| sprite.picture.get_pixel(pixel.x as u32, pixel.y as u32)[3] != 0;
    let shared = a.bounds(a_position).intersection(b.bounds(b_position));
    shared.pixels().any(|pixel| is_visible(a, pixel - a_position) && is_visible(b, pixel - b_position))
}
