//! Tells a flat face from one step of a pixelated slope, since they need different normals.
//!
//! ```text
//!       v                v
//!   ..#######      ......###      a face, on the left;
//!   ..#######      ...######      stairs, on the right
//!   ..#######      #########
//! ```

/// Steps up to this size each way are the stairs of enlarged pixel art, and larger ones are ledges.
const LARGEST_STAIR: i64 = 4;

/// A flat run this long looks like a face, and not like one step of a slope.
const LONG_FACE: i64 = 8;

/// What may end a face.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    Corners,
    /// A long face also ends where a much steeper ramp begins. The ragged top of a rotated curve can look like that.
    CornersAndRamps,
}

/// Whether the mover hit a flat face, which either continues or ends in corners, rather than one step of a slope. The
/// variables are named for a downward move: the surface rises at a concave end, and falls at a convex one.
///
/// `layer(depth)` returns the blocked offsets in a line perpendicular to the move, `depth` pixels past the surface. It
/// returns one word for each side, with bits counted outward from the centre.
#[inline(always)]
pub(super) fn is_face(ends_at: Ends, layer: impl Fn(i64) -> [u32; 2]) -> bool {
    let [high, above, surface, below] = [layer(-2), layer(-1), layer(0), layer(1)];
    let ends = [0, 1].map(|side| (surface[side] & !above[side]).trailing_ones());
    let length = i64::from(ends[0] + ends[1]) - 1;
    let rises = [0, 1].map(|side| above[side] >> ends[side] & 1 != 0);
    let is_corner = |side: usize| {
        // The next tread, if that is one pixel higher or lower.
        let tread = if rises[side] { above[side] & !high[side] } else { below[side] & !surface[side] };
        let tread = (tread >> ends[side]).trailing_ones();
        tread == 0
            || ends_at == Ends::CornersAndRamps && length >= LONG_FACE && tread <= if rises[side] { 3 } else { 1 }
    };
    if !(is_corner(0) && is_corner(1)) {
        return false;
    }
    let is_tall = |side: usize| {
        let depth = if rises[side] { -LARGEST_STAIR - 1 } else { LARGEST_STAIR };
        (layer(depth)[side] >> ends[side] & 1 != 0) == rises[side]
    };
    rises[0] == rises[1] || length > LARGEST_STAIR || length > 1 && is_tall(0) && is_tall(1)
}
