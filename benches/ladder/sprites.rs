//! The sprites that are measured, and the per-pixel loop that is the baseline.

use std::error::Error;
use std::f32::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use hitmask::{Mask, Solid};
use image::{ImageReader, Rgba, RgbaImage};

pub type Offset = [i32; 2];

/// Each set's name and longest side.
const SIZES: [(&str, u32); 3] = [("small", 32), ("medium", 128), ("large", u32::MAX)];

pub struct Set {
    pub name: &'static str,
    pub art: &'static str,
    pub sprites: Vec<Sprite>,
}

pub struct Sprite {
    pub mask: Mask,
    pub width: i32,
    pub height: i32,
    image: RgbaImage,
}

/// Groups the sprites by size, and leaves out empty groups.
pub fn sets() -> Result<Vec<Set>, Box<dyn Error>> {
    let (mut sprites, mut art) = (Vec::new(), "yours");
    match std::env::var_os("HITMASK_SPRITES") {
        // Cargo runs a benchmark in its package's folder, but a user's path is relative to the workspace.
        Some(folder) => {
            read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("").join(folder), &mut sprites)?
        }
        None => (sprites, art) = (drawn_sprites(blob)?, "blobs"),
    }
    if sprites.is_empty() {
        return Err("the folder has no image with a visible pixel".into());
    }
    Ok(by_size(sprites, art))
}

/// Returns art that is denser than the blobs, and art that is sparser. Returns nothing if the user supplies the
/// sprites.
pub fn other_art() -> Vec<Set> {
    let kinds = [("solid", solid as Painter), ("thin", thin)].into_iter();
    let kinds = kinds.filter(|_| std::env::var_os("HITMASK_SPRITES").is_none());
    kinds.flat_map(|(art, painter)| by_size(drawn_sprites(painter).expect("the sizes are small"), art)).collect()
}

fn by_size(mut sprites: Vec<Sprite>, art: &'static str) -> Vec<Set> {
    let sets = SIZES.into_iter().map(|(name, side)| {
        let fits = |sprite: &mut Sprite| sprite.mask.width().max(sprite.mask.height()) <= side;
        Set { name, art, sprites: sprites.extract_if(.., fits).collect() }
    });
    sets.filter(|set| !set.sprites.is_empty()).collect()
}

fn read_folder(folder: &Path, sprites: &mut Vec<Sprite>) -> Result<(), Box<dyn Error>> {
    let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, std::io::Error>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            read_folder(&path, sprites)?;
            continue;
        }
        match ImageReader::open(&path)?.with_guessed_format()?.decode() {
            Ok(image) => {
                sprites.extend(Some(Sprite::new(image.into_rgba8())?).filter(|sprite| sprite.mask.count() > 0))
            }
            Err(error) => eprintln!("skipping {}: {error}", path.display()),
        }
    }
    Ok(())
}

/// Makes a random sprite, as a function that says whether a point between (−1, −1) and (1, 1) is solid.
type Painter = fn(&mut Rng) -> Box<dyn Fn(f32, f32) -> bool>;

/// Lobed, and filling about half of its rectangle.
fn blob(rng: &mut Rng) -> Box<dyn Fn(f32, f32) -> bool> {
    let (lobes, depth, phase) = (f32::from(rng.u8(2..8)), 0.05 + 0.2 * rng.f32(), TAU * rng.f32());
    Box::new(move |u, v| u.hypot(v) < 1.0 - depth * (1.0 + (v.atan2(u) * lobes + phase).sin()))
}

/// From a ball to a crate with rounded corners, filling four fifths of its rectangle or more.
fn solid(rng: &mut Rng) -> Box<dyn Fn(f32, f32) -> bool> {
    let power = 2.0 + 6.0 * rng.f32();
    Box::new(move |u, v| u.abs().powf(power) + v.abs().powf(power) < 1.0)
}

/// Spokes, like a bare tree, filling about a fifth of its rectangle.
fn thin(rng: &mut Rng) -> Box<dyn Fn(f32, f32) -> bool> {
    let angles: Vec<f32> = (0..rng.u8(3..7)).map(|_| TAU * rng.f32()).collect();
    let is_on = |u: f32, v: f32, (sin, cos): (f32, f32)| (u * sin - v * cos).abs() < 0.09 && u * cos + v * sin > 0.0;
    Box::new(move |u, v| angles.iter().any(|angle| is_on(u, v, angle.sin_cos())))
}

fn drawn_sprites(painter: Painter) -> Result<Vec<Sprite>, hitmask::Error> {
    let rng = &mut Rng::with_seed(1);
    let sides = [8..33, 40..129, 140..600].into_iter().flat_map(|sides| std::iter::repeat_n(sides, 24));
    let draw = |sides: std::ops::Range<u32>| {
        let (width, height, is_solid) = (rng.u32(sides.clone()), rng.u32(sides), painter(rng));
        Sprite::new(RgbaImage::from_fn(width, height, |x, y| {
            let [u, v] = [(x, width), (y, height)].map(|(at, side)| (2 * at + 1) as f32 / side as f32 - 1.0);
            Rgba([40, 160, 60, if is_solid(u, v) { 255 } else { 0 }])
        }))
    };
    sides.map(draw).collect()
}

impl Sprite {
    fn new(image: RgbaImage) -> Result<Self, hitmask::Error> {
        let mask = Mask::from_rgba(image.width(), image.height(), &image, Solid::Visible)?;
        Ok(Self { mask, width: image.width() as i32, height: image.height() as i32, image })
    }

    /// The pixels of one row.
    pub fn row(&self, y: i32) -> &[[u8; 4]] {
        &self.image.as_raw().as_chunks().0[(y * self.width) as usize..][..self.width as usize]
    }

    /// The loop that everyone writes: intersect the rectangles, and stop at the first shared pixel.
    pub fn loop_overlaps(&self, other: &Self, offset: Offset) -> bool {
        self.shared_rows(other, offset)
            .any(|(mine, theirs)| mine.iter().zip(theirs).any(|(a, b)| a[3] != 0 && b[3] != 0))
    }

    pub fn loop_area(&self, other: &Self, offset: Offset) -> u64 {
        let in_row = |(mine, theirs): (&[[u8; 4]], &[[u8; 4]])| {
            mine.iter().zip(theirs).filter(|(a, b)| a[3] != 0 && b[3] != 0).count() as u64
        };
        self.shared_rows(other, offset).map(in_row).sum()
    }

    fn shared_rows<'a>(
        &'a self,
        other: &'a Self,
        [dx, dy]: Offset,
    ) -> impl Iterator<Item = (&'a [[u8; 4]], &'a [[u8; 4]])> {
        let (left, right) = (dx.max(0), self.width.min(dx + other.width));
        let rows = if left < right { dy.max(0)..self.height.min(dy + other.height) } else { 0..0 };
        rows.map(move |y| (&self.row(y)[left as usize..right as usize], &other.row(y - dy)[(left - dx) as usize..]))
    }

    /// An offset of `other` at which the two rectangles overlap.
    pub fn near(&self, other: &Self, rng: &mut Rng) -> Offset {
        [rng.i32(1 - other.width..self.width), rng.i32(1 - other.height..self.height)]
    }
}

pub fn pick<'a>(sprites: &'a [Sprite], rng: &mut Rng) -> &'a Sprite {
    &sprites[rng.usize(..sprites.len())]
}
