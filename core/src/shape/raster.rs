//! Any shape as world pixels that can be moved by whole pixels: what the algorithms on pixels read.

use super::{Form, Placed, meet, shared};
use crate::Mask;
use crate::bitmap::slab::{SLAB_ROWS, Slab, is_clear, slab_of};
use crate::geom::{Bounds, Coverage, Point, difference, sum};
use crate::simd::{Kernel, Simd, Words, dispatch};

/// An area up to this size each way is not worth halving in search of clear parts.
const PIECE: i64 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Raster<'a> {
    source: Source<'a>,
    /// Where the source's origin is.
    position: Point,
}

/// An upright mask is read in line. Anything else costs a call.
#[derive(Clone, Copy)]
enum Source<'a> {
    Mask(&'a Mask),
    Form(&'a Form<'a>),
}

impl<'a> From<Placed<'a>> for Raster<'a> {
    #[inline(always)]
    fn from(Placed { mask, position }: Placed<'a>) -> Self {
        Self { source: Source::Mask(mask), position }
    }
}

impl<'a> From<&'a Form<'a>> for Raster<'a> {
    #[inline(always)]
    fn from(form: &'a Form<'a>) -> Self {
        match form {
            Form::Placed(placed) => (*placed).into(),
            _ => Self { source: Source::Form(form), position: [0, 0] },
        }
    }
}

impl<'a> Raster<'a> {
    #[inline(always)]
    pub fn placed(self) -> Option<Placed<'a>> {
        match self.source {
            Source::Mask(mask) => Some(Placed { mask, position: self.position }),
            Source::Form(_) => None,
        }
    }

    #[inline(always)]
    pub fn moved(self, by: Point) -> Self {
        Self { position: sum(self.position, by), ..self }
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        match self.source {
            Source::Mask(mask) => mask.bitmap.bounds().moved(self.position),
            Source::Form(form) => form.bounds().moved(self.position),
        }
    }

    #[inline(always)]
    pub fn has(self, pixel: Point) -> bool {
        match self.source {
            Source::Mask(mask) => mask.bitmap.get(difference(pixel, self.position)),
            Source::Form(form) => form.has(difference(pixel, self.position)),
        }
    }

    /// Whether the two share a pixel.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        match (self.source, other.source) {
            (Source::Mask(a), Source::Mask(b)) => Placed { mask: a, position: self.position }
                .against(Placed { mask: b, position: other.position })
                .overlaps(),
            (Source::Mask(mask), Source::Form(form)) => meet::overlaps(
                &Form::Placed(Placed { mask, position: difference(self.position, other.position) }),
                form,
            ),
            (Source::Form(_), Source::Mask(_)) => other.overlaps(self),
            (Source::Form(_), Source::Form(_)) => shared::any(&[self, other]),
        }
    }

    /// The topmost, then leftmost, pixel of two that only just meet.
    #[inline(always)]
    pub fn first_shared(self, other: Self) -> Option<Point> {
        match (self.placed(), other.placed()) {
            (Some(a), Some(b)) => Some(sum(a.against(b).first_of_few()?, a.position)),
            _ => shared::first(&cheaper_first(self, other)),
        }
    }

    /// How much of `area` is the shape's.
    #[inline(always)]
    pub fn coverage<S: Simd>(self, area: Bounds) -> Coverage {
        let area = area.moved(difference([0, 0], self.position));
        match self.source {
            Source::Mask(mask) if mask.bitmap.any_in::<S::Words>(area) => Coverage::Unknown,
            Source::Mask(_) => Coverage::Clear,
            Source::Form(form) => form.coverage(area),
        }
    }

    /// Clears the bits of the slab at `corner` whose pixels are not the shape's.
    #[inline(always)]
    pub fn clip<S: Simd>(self, corner: Point, slab: &mut Slab) {
        match self.source {
            Source::Mask(_) => {
                let pixels = self.slab::<S>(corner, 64);
                slab.iter_mut().zip(pixels).for_each(|(word, pixels)| *word &= pixels);
            }
            Source::Form(form) => form.clip(difference(corner, self.position), slab),
        }
    }

    /// The pixels from `corner`. Only the first `width` columns need be right; the rest may be clear.
    #[inline(always)]
    pub fn slab<S: Simd>(self, corner: Point, width: i64) -> Slab {
        let (corner, mut slab) = (difference(corner, self.position), [0; SLAB_ROWS]);
        match self.source {
            Source::Mask(mask) => slab = mask.bitmap.slab::<S::Words>(corner),
            Source::Form(form) => _ = form.read(Bounds::new(corner, [width, SLAB_ROWS as i64]), &mut slab),
        }
        slab
    }

    /// Overwrites whole slabs of `rows` with the pixels of `area`, which is at most 64 wide, and says whether there
    /// are any. Pixels right of it and below it may be kept too. `inside` has the bits of the area.
    #[inline(always)]
    pub fn read<S: Simd>(self, area: Bounds, inside: &[u64], rows: &mut [u64]) -> bool {
        let (area, height) = (area.moved(difference([0, 0], self.position)), area.height() as usize);
        let mask = match self.source {
            Source::Mask(mask) => mask,
            Source::Form(form) => return form.read(area, rows),
        };
        let (column, mut solid) = (mask.bitmap.column(area.left), S::Words::splat(0));
        for row in (0..height).step_by(S::Words::ROWS) {
            let pixels = column.rows_with_no_branch::<S::Words>(area.top + row as i64);
            solid = solid.or(pixels.and(S::Words::load(&inside[row..])));
        }
        if !solid.any() {
            return false;
        }
        for row in (0..height).step_by(S::Words::ROWS) {
            column.rows_with_no_branch::<S::Words>(area.top + row as i64).store(&mut rows[row..]);
        }
        true
    }

    /// The 64 columns from `left`, and the rows in which they may have pixels.
    #[inline(always)]
    pub fn rows_used(self, left: i64) -> Bounds {
        let Source::Mask(mask) = self.source else { return Bounds { left, right: left + 64, ..self.bounds() } };
        let (span, y) = (mask.bitmap.column(left - self.position[0]).span(), self.position[1]);
        Bounds { left, right: left + 64, top: y + i64::from(span.top), bottom: y + i64::from(span.bottom) }
    }

    /// Visits small areas that hold every pixel of this that meets `obstacle` when it is moved by one of `offsets`,
    /// until `visit` returns true.
    #[inline(always)]
    pub fn any_piece_near(self, obstacle: Self, offsets: Bounds, visit: &mut dyn FnMut(Bounds) -> bool) -> bool {
        let area = obstacle.bounds().reached_by(offsets).intersection(self.bounds());
        if area.width().max(area.height()) <= PIECE {
            return !area.is_empty() && visit(area);
        }
        !area.is_empty() && any_piece_in(area, [self, obstacle], offsets, visit)
    }
}

fn any_piece_in(area: Bounds, rasters: [Raster; 2], offsets: Bounds, visit: &mut dyn FnMut(Bounds) -> bool) -> bool {
    if dispatch(IsClear(rasters[0], area)) || dispatch(IsClear(rasters[1], area.swept(offsets))) {
        return false;
    }
    if area.width().max(area.height()) <= PIECE {
        return visit(area);
    }
    area.halves(1).into_iter().any(|half| any_piece_in(half, rasters, offsets, visit))
}

struct IsClear<'a>(Raster<'a>, Bounds);

impl Kernel for IsClear<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        self.0.coverage::<S>(self.1) == Coverage::Clear
    }
}

/// The order in which to clip a slab, since the second shape works only on what the first leaves.
pub(super) fn cheaper_first<'a>(a: Raster<'a>, b: Raster<'a>) -> [Raster<'a>; 2] {
    let is_warped = matches!(a.source, Source::Form(Form::Warped(_) | Form::WarpedMap(_)));
    if b.placed().is_some() || is_warped { [b, a] } else { [a, b] }
}

/// [`Form::read`], for a shape that can only clip slabs.
pub(super) fn read_by_clipping(form: &Form, area: Bounds, rows: &mut [u64]) -> bool {
    let (wanted, mut any) = (area.intersection(form.bounds()), false);
    for (slab, top) in rows.as_chunks_mut().0.iter_mut().zip((area.top..area.bottom).step_by(SLAB_ROWS)) {
        *slab = slab_of(wanted, [area.left, top]);
        if !is_clear(slab) {
            form.clip([area.left, top], slab);
            any |= !is_clear(slab);
        }
    }
    any
}
