//! Points, and conversions between the user's `i32` and `f32` and our `i64` and `f64`.

use glam::{DVec2, Vec2};

/// A coordinate limit that is far beyond any `i32` position, but still far from overflowing an `i64`.
pub(crate) const WORLD: f64 = (1_u64 << 44) as f64;

/// A pixel, or the offset between two.
pub(crate) type Point = [i64; 2];

#[inline(always)]
pub(crate) fn widen([x, y]: [i32; 2]) -> Point {
    [x.into(), y.into()]
}

#[inline(always)]
pub(crate) fn saturate(point: Point) -> [i32; 2] {
    point.map(|value| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

#[inline(always)]
pub(crate) fn sum(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(crate) fn difference(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// Rounds a value within ±2^51, without the library call of `round` or the range checks of `as`.
#[inline(always)]
pub(crate) fn nearest_whole(value: f64) -> i64 {
    nearest_and_value(value).0
}

/// Returns [`nearest_whole`] as both an `i64` and an `f64`, which saves converting it back.
#[inline(always)]
pub(crate) fn nearest_and_value(value: f64) -> (i64, f64) {
    // A sum this large has no fraction bits, so the addition rounds and leaves the integer in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    ((value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64, value + ROUNDER - ROUNDER)
}

#[inline(always)]
pub(crate) fn pixel_corner([x, y]: Point) -> DVec2 {
    DVec2::new(x as f64, y as f64)
}

#[inline(always)]
pub(crate) fn pixel_center([x, y]: Point) -> DVec2 {
    DVec2::new(x as f64 + 0.5, y as f64 + 0.5)
}

#[inline(always)]
pub(crate) fn precise(point: [f32; 2]) -> DVec2 {
    Vec2::from(point).as_dvec2()
}

/// Rounds to the nearest `f32`s. The results are never infinite or negative zero.
#[inline]
pub(crate) fn rounded(point: DVec2) -> [f32; 2] {
    point.to_array().map(|value| (value as f32).clamp(f32::MIN, f32::MAX) + 0.0)
}

/// The pixel that contains `point`. A very distant point is clamped to a pixel that is still beyond every shape.
#[inline(always)]
pub(crate) fn pixel_at(point: DVec2) -> Point {
    let floor = |value: f64| {
        let nearest = nearest_whole(value.clamp(-2.0 * WORLD, 2.0 * WORLD));
        nearest - i64::from(nearest as f64 > value)
    };
    [floor(point.x), floor(point.y)]
}

/// Unlike a float's own `clamp`, it is two instructions, and gives `low` for NaN.
#[inline(always)]
pub(crate) fn clamped<T: PartialOrd>(value: T, low: T, high: T) -> T {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}
