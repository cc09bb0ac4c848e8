//! The per-pixel oracle.

use std::collections::BTreeSet;

use fastrand::Rng;
use hitmask::{Baked, Mask, Rect};

/// Solid pixels of the world, as `[x, y]`.
pub type PixelSet = BTreeSet<[i64; 2]>;

/// The topmost, then leftmost, pixel, saturated to `i32`.
pub fn first_of(pixels: &PixelSet) -> Option<[i32; 2]> {
    let first = pixels.iter().min_by_key(|&&[x, y]| (y, x))?;
    Some(first.map(|value| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32))
}

/// An image with one `bool` for each pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    solid: Vec<bool>,
}

impl Picture {
    pub fn from_fn(width: i32, height: i32, is_solid: impl FnMut([i32; 2]) -> bool) -> Self {
        let solid = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).map(is_solid).collect();
        Self { width, height, solid }
    }

    /// Rows of `#` and `.`, with spaces between them.
    pub fn parse(text: &str) -> Self {
        let rows: Vec<&[u8]> = text.split(' ').map(str::as_bytes).collect();
        Self::from_fn(rows[0].len() as i32, rows.len() as i32, |[x, y]| rows[y as usize][x as usize] == b'#')
    }

    pub fn full(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_| true)
    }

    pub fn of(mask: &Mask) -> Self {
        Self::from_fn(mask.width() as i32, mask.height() as i32, |pixel| mask.get(pixel))
    }

    /// A picture in one of several textures. Its size is often near a word or SIMD vector boundary, and it is sometimes
    /// empty.
    pub fn random(max_side: i32, rng: &mut Rng) -> Self {
        let [width, height] = [(); 2].map(|()| match rng.u8(..12) {
            0 => rng.i32(0..3),
            1..4 => ((8 << rng.u8(..5)) + rng.i32(-1..=1)).min(max_side),
            _ => rng.i32(1..=max_side),
        });
        let ([cx, cy], radius) = ([rng.i32(0..=width), rng.i32(0..=height)], rng.i32(1..=max_side));
        let (texture, period, density) = (rng.u8(..7), rng.i32(2..6), rng.f32() * rng.f32() * rng.f32());
        Self::from_fn(width, height, |[x, y]| {
            let squared = (x - cx).pow(2) + (y - cy).pow(2);
            match texture {
                0 => true,
                1 => rng.f32() < density,
                2 => rng.i32(0..width * height) < 3,
                3 => (x + y) % period == 0 && squared < radius.pow(2),
                4 => (radius.pow(2) / 6..radius.pow(2) / 4).contains(&squared),
                5 => (y - cy) * period > (x - cx) * 3,
                _ => squared < radius.pow(2) / 2,
            }
        })
    }

    pub fn get(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y) && self.solid[(y * self.width + x) as usize]
    }

    pub fn mask(&self) -> Mask {
        Mask::from_fn(self.width as u32, self.height as u32, |pixel| self.get(pixel)).expect("test sizes are small")
    }

    /// The solid pixels, in reading order.
    pub fn solid(&self) -> impl Iterator<Item = [i32; 2]> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| [x, y])).filter(|&pixel| self.get(pixel))
    }

    /// The world pixels that this picture at `here` shares with `other` at `there`, in reading order.
    pub fn shared(&self, here: [i32; 2], other: &Self, there: [i32; 2]) -> impl Iterator<Item = [i64; 2]> {
        let ([ax, ay], [bx, by]) = (here.map(i64::from), there.map(i64::from));
        let columns = ax.max(bx)..(ax + i64::from(self.width)).min(bx + i64::from(other.width));
        let rows = ay.max(by)..(ay + i64::from(self.height)).min(by + i64::from(other.height));
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y])).filter(move |&[x, y]| {
            self.get([(x - ax) as i32, (y - ay) as i32]) && other.get([(x - bx) as i32, (y - by) as i32])
        })
    }

    pub fn overlaps(&self, here: [i32; 2], other: &Self, there: [i32; 2]) -> bool {
        self.shared(here, other, there).next().is_some()
    }
}

/// The solid world pixels of a baked mask.
pub fn pixels_of(baked: &Baked) -> PixelSet {
    let [left, top] = baked.position().map(i64::from);
    Picture::of(baked.mask()).solid().map(|[x, y]| [left + i64::from(x), top + i64::from(y)]).collect()
}

/// The bounding box of some pixels.
pub fn rect_round(pixels: impl Iterator<Item = [i32; 2]>) -> Option<Rect> {
    let [left, top, right, bottom] = pixels
        .map(|[x, y]| [x, y, x, y])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some(Rect::new([left, top], [right.abs_diff(left) + 1, bottom.abs_diff(top) + 1]))
}
