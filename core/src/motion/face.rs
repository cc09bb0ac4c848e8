//! Telling a straight face from a step of stairs.
//!
//! ```text
//!       v                v
//!   ..#######      ......###      a face, on the left;
//!   ..#######      ...######      stairs, on the right
//!   ..#######      #########
//! ```

/// Steps up to this size each way are the stairs of enlarged pixel art, and larger ones are ledges.
const LARGEST_STAIR: i64 = 4;

/// A run this long is no step of a slope that would be seen as one.
const LONG_FACE: i64 = 8;

/// What may end a face.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    Corners,
    /// A long face also ends where a much steeper ramp begins. The ragged top of a rotated curve can look like that.
    CornersAndRamps,
}

/// Whether a step met a face that runs on, or ends in corners, and not one step of stairs. The names are for a
/// step down: the surface rises at an end that is concave, and falls at one that is convex.
///
/// `layer` gives the blocked offsets across the step, at some depth past the surface, from the middle out to each side.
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
