//! Builds and edits masks, and compares each with the picture that it should equal.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Grid, Mask, Pixels, Pose, Rect, Solid};
use hitmask_tests::{Picture, rect_round};

pub struct Sprite {
    pub mask: Mask,
    pub picture: Picture,
}

pub struct Sprites([Sprite; 3]);

impl Sprites {
    pub fn new(seed: u8) -> Self {
        let rng = &mut Rng::with_seed(seed.into());
        Self(
            [12, 40, 140]
                .map(|side| Picture::random(side, rng))
                .map(|picture| Sprite { mask: picture.mask(), picture }),
        )
    }

    pub fn replace(&mut self, slot: u8, mask: Mask) {
        self.0[usize::from(slot) % 3] = Sprite { picture: Picture::of(&mask), mask };
    }

    pub fn get(&self, slot: u8) -> &Sprite {
        &self.0[usize::from(slot) % 3]
    }
}

#[derive(Arbitrary, Debug)]
pub struct Change {
    slot: u8,
    edit: Edit,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Edit {
    Pack { seed: u16, side: u8, spare_bytes: u8, has_color: bool },
    Set([i16; 2], bool),
    Fill,
    Clear,
    Invert,
    Draw(u8, [i8; 2]),
    Erase(u8, [i8; 2]),
    Intersect(u8, [i8; 2]),
    Crop([i8; 2], [u8; 2]),
    FlipX,
    FlipY,
    Turn(u8),
    Pad([u8; 2], [u8; 2]),
    Frame([u8; 2], [u8; 2]),
    Resize([u8; 2]),
    Grow(u8),
    Shrink(u8),
    Trace(u8),
    Islands([i8; 2], [u8; 2], u8),
    Convert,
}

impl Change {
    pub fn check(self, sprites: &mut Sprites) {
        let Sprite { mask, picture } = sprites.get(self.slot);
        // Clone the mask instead of rebuilding it, to keep any internal state that earlier edits have left.
        let mut mask = mask.clone();
        let picture = self.edit.apply(&mut mask, picture, sprites);
        // Later queries then meet masks with sketches, and later edits have to discard them.
        if self.slot.is_multiple_of(2) {
            mask = mask.clone();
            hitmask_tests::warm_up(&mask);
        }
        assert_eq!(Picture::of(&mask), picture);
        assert_eq!((mask.count(), mask.solid_bounds()), (picture.solid().count() as u64, rect_round(picture.solid())));
        let turned = |mask: &Mask| {
            let summaries = (mask.centroid(), mask.orientation());
            (mask.posed(Pose::default().with_rotation(0.7)).bounds(), summaries)
        };
        assert_eq!(turned(&mask), turned(&picture.mask()));
        sprites.0[usize::from(self.slot) % 3] = Sprite { mask, picture };
    }
}

impl Edit {
    /// Edits `mask`, and returns the picture that it should now equal.
    fn apply(self, mask: &mut Mask, old: &Picture, sprites: &Sprites) -> Picture {
        let (width, height) = (old.width, old.height);
        let each = |is_solid: &dyn Fn([i32; 2]) -> bool| Picture::from_fn(width, height, is_solid);
        match self {
            Self::Pack { seed, side, spare_bytes, has_color } => {
                let picture = Picture::random(i32::from(side).max(1), &mut Rng::with_seed(seed.into()));
                *mask = packed(&picture, spare_bytes.into(), if has_color { 4 } else { 1 });
                picture
            }
            Self::Set(at, solid) => {
                mask.set(at.map(i32::from), solid);
                each(&|pixel| if pixel == at.map(i32::from) { solid } else { old.get(pixel) })
            }
            Self::Fill => {
                mask.fill();
                each(&|_| true)
            }
            Self::Clear => {
                mask.clear();
                each(&|_| false)
            }
            Self::Invert => {
                mask.invert();
                each(&|pixel| !old.get(pixel))
            }
            Self::Draw(slot, at) | Self::Erase(slot, at) | Self::Intersect(slot, at) => {
                let (brush, [left, top]) = (sprites.get(slot), at.map(i32::from));
                let placed = brush.mask.at([left, top]);
                let brushed = |[x, y]: [i32; 2]| brush.picture.get([x - left, y - top]);
                match self {
                    Self::Draw(..) => mask.draw(placed),
                    Self::Erase(..) => mask.erase(placed),
                    _ => mask.intersect(placed),
                }
                each(&|pixel| match self {
                    Self::Draw(..) => old.get(pixel) || brushed(pixel),
                    Self::Erase(..) => old.get(pixel) && !brushed(pixel),
                    _ => old.get(pixel) && brushed(pixel),
                })
            }
            Self::Crop(corner, size) => {
                let ([left, top], [wide, tall]) = (corner.map(i32::from), size.map(i32::from));
                let cropped = mask.cropped(Rect::new([left, top], size.map(u32::from)));
                assert_eq!(cropped.is_ok(), left >= 0 && top >= 0 && left + wide <= width && top + tall <= height);
                let Ok(cropped) = cropped else { return old.clone() };
                *mask = cropped;
                Picture::from_fn(wide, tall, |[x, y]| old.get([x + left, y + top]))
            }
            Self::FlipX => {
                *mask = mask.flipped_x();
                each(&|[x, y]| old.get([width - 1 - x, y]))
            }
            Self::FlipY => {
                *mask = mask.flipped_y();
                each(&|[x, y]| old.get([x, height - 1 - y]))
            }
            Self::Turn(way) => {
                *mask = [Mask::transposed, Mask::rotated_cw, Mask::rotated_ccw][usize::from(way % 3)](mask);
                Picture::from_fn(height, width, |[x, y]| {
                    old.get([[y, x], [y, height - 1 - x], [width - 1 - y, x]][usize::from(way % 3)])
                })
            }
            Self::Pad(size, offset) => {
                let ([wide, tall], [left, top]) = (size.map(i32::from), offset.map(i32::from));
                let Ok(padded) = mask.padded(size.map(u32::from), offset.map(u32::from)) else { return old.clone() };
                *mask = padded;
                Picture::from_fn(wide, tall, |[x, y]| old.get([x - left, y - top]))
            }
            Self::Frame(cell, margin) => {
                let grid = Grid::new(cell.map(u32::from)).with_margin(margin.map(u32::from));
                let Some(first) = mask.frames(grid).into_iter().flatten().next() else { return old.clone() };
                *mask = first;
                let [left, top] = margin.map(i32::from);
                Picture::from_fn(cell[0].into(), cell[1].into(), |[x, y]| old.get([x + left, y + top]))
            }
            Self::Resize(size) => {
                let [wide, tall] = size.map(i32::from);
                *mask = mask.resized(wide as u32, tall as u32).unwrap();
                Picture::from_fn(wide, tall, |[x, y]| {
                    old.get([(2 * x + 1) * width / (2 * wide), (2 * y + 1) * height / (2 * tall)])
                })
            }
            Self::Grow(radius) => {
                let radius = i32::from(radius % 4);
                *mask = mask.grown(radius as u32).unwrap();
                Picture::from_fn(width + 2 * radius, height + 2 * radius, |[x, y]| {
                    disc(radius).any(|[dx, dy]| old.get([x - radius + dx, y - radius + dy]))
                })
            }
            Self::Shrink(radius) => {
                let radius = i32::from(radius % 4);
                *mask = mask.shrunk(radius as u32);
                each(&|[x, y]| disc(radius).all(|[dx, dy]| old.get([x + dx, y + dy])))
            }
            Self::Trace(tolerance) => {
                assert_eq!(mask.regions().iter().map(|region| region.count()).sum::<u64>(), mask.count());
                let outlines = mask.outlines();
                for simple in mask.simplified_outlines(f32::from(tolerance) / 16.0) {
                    hitmask_tests::Rings::of(&simple).polygon();
                }
                mask.clear();
                outlines.iter().for_each(|outline| mask.draw(outline));
                old.clone()
            }
            Self::Islands(corner, size, max_count) => {
                let islands =
                    mask.islands_near(Rect::new(corner.map(i32::from), size.map(u32::from)), max_count.into());
                let regions = Vec::from_iter(mask.regions().iter().map(|it| (it.bounds(), it.count())));
                assert!(islands.iter().all(|it| regions.contains(&(it.bounds(), it.to_mask().count()))));
                assert_eq!(mask.regions_by_sides().iter().map(|region| region.count()).sum::<u64>(), mask.count());
                old.clone()
            }
            Self::Convert => {
                let rgba = mask.to_rgba([255; 4], [0; 4]);
                let from_rgba = Mask::from_rgba(mask.width(), mask.height(), &rgba, Solid::Visible).unwrap();
                let from_rows = Mask::from_bit_rows(&Vec::from_iter(mask.bit_rows())).unwrap();
                assert_eq!(from_rows.count(), from_rgba.count());
                *mask = Mask::union([&from_rgba, &*mask]).unwrap();
                old.clone()
            }
        }
    }
}

fn disc(radius: i32) -> impl Iterator<Item = [i32; 2]> {
    let square = (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| [x, y]));
    square.filter(move |[x, y]| x * x + y * y <= radius * radius)
}

/// Builds a mask from a buffer that ends at the last pixel, so that any read past it is caught.
fn packed(picture: &Picture, spare_bytes: usize, channels: usize) -> Mask {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let stride = width * channels + spare_bytes;
    let mut bytes = vec![0; (stride * height).saturating_sub(spare_bytes)];
    for [x, y] in picture.solid() {
        bytes[y as usize * stride + (x as usize + 1) * channels - 1] = (x ^ y) as u8 | 1;
    }
    let pixels = if channels == 4 { Pixels::rgba } else { Pixels::alpha };
    Mask::from_pixels(pixels(width as u32, height as u32, &bytes).with_stride(stride), Solid::Visible).unwrap()
}
