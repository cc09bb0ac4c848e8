//! Art in flat colours, so that a picture alone tells whether a tree touches the person.

use std::path::Path;

use image::{RgbImage, Rgba, RgbaImage};

pub const PERSON: [u8; 3] = [0, 0, 255];
pub const TREE: [u8; 3] = [0, 255, 0];
const RADIUS: u32 = 30;
/// The pixels in a diamond.
pub const AREA: usize = (2 * RADIUS * (RADIUS + 1) + 1) as usize;

/// Writes `person.png` and `tree.png`: diamonds, which fill only half of their boxes.
pub fn write_diamonds(folder: &Path) {
    for (name, [red, green, blue]) in [("person.png", PERSON), ("tree.png", TREE)] {
        let diamond = RgbaImage::from_fn(2 * RADIUS + 1, 2 * RADIUS + 1, |x, y| {
            let is_inside = x.abs_diff(RADIUS) + y.abs_diff(RADIUS) <= RADIUS;
            Rgba([red, green, blue, if is_inside { 255 } else { 0 }])
        });
        diamond.save(folder.join(name)).unwrap();
    }
}

pub fn count(picture: &RgbImage, color: [u8; 3]) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == color).count()
}

/// Trees are drawn over the person, so a touch hides part of the diamond.
pub fn hidden_pixels(picture: &RgbImage) -> usize {
    AREA - count(picture, PERSON)
}

/// Whether most of the picture is red.
pub fn is_red(picture: &RgbImage) -> bool {
    let red = picture.pixels().filter(|pixel| pixel[0] / 2 > pixel[1].max(pixel[2]));
    red.count() > picture.pixels().len() / 2
}

/// The value of the summary's line `name: value`.
pub fn field<'a>(summary: &'a str, name: &str) -> &'a str {
    let value = summary.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    value.unwrap_or_else(|| panic!("no {name} in {summary}"))
}
