//! A view of any shape as world pixels, which can be shifted by whole pixels. The pixel algorithms read shapes through
//! it.

use super::warp::Scatter;
use super::{Form, PixelCache, Placed};
use crate::Mask;
use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::figure::Figure;
use crate::geom::{Bounds, Coverage, Point, difference, sum};
use crate::simd::{Copies, Kernel, Simd, Words, dispatch};

/// An area up to this size each way is not worth halving in search of clear parts.
const PIECE: i64 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Raster<'a> {
    pub(super) source: Source<'a>,
    /// Where the source's origin is.
    pub(super) position: Point,
}

/// Reads of an upright mask are inlined. Any other shape costs a function call.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Mask(&'a Mask),
    Form(&'a Form<'a>),
    Cached(&'a PixelCache<'a>),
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
            Form::Placed(placed, _) => (*placed).into(),
            _ => Self { source: Source::Form(form), position: [0, 0] },
        }
    }
}

impl<'a> Raster<'a> {
    /// A cache for the part of this shape that is in `area`. `None` if that is too large, or is quick to read anyway.
    #[inline(always)]
    pub fn cache_for(self, area: Bounds) -> Option<PixelCache<'a>> {
        let Source::Form(form) = self.source else { return None };
        PixelCache::new(form, area.moved(difference([0, 0], self.position)))
    }

    /// The same, for all of it.
    #[inline(always)]
    pub fn cache(self) -> Option<PixelCache<'a>> {
        self.cache_for(Bounds::I32)
    }

    /// This shape, read through a cache that was made for it.
    #[inline(always)]
    pub fn through(self, cache: &'a Option<PixelCache<'a>>) -> Self {
        Self { source: cache.as_ref().map_or(self.source, Source::Cached), ..self }
    }

    #[inline(always)]
    pub fn placed(self) -> Option<Placed<'a>> {
        match self.source {
            Source::Mask(mask) => Some(Placed { mask, position: self.position }),
            Source::Form(_) | Source::Cached(_) => None,
        }
    }

    /// The geometric shape that this was made from, before any move.
    pub fn figure(self) -> Option<&'a Figure<'a>> {
        match self.source {
            Source::Mask(_) => None,
            Source::Form(form) | Source::Cached(&PixelCache { form, .. }) => form.figure(),
        }
    }

    /// A quick way to sample single pixels, and the position of its origin, if this is a rotated or scaled mask.
    #[inline(always)]
    pub fn scatter(self) -> Option<(Scatter<'a>, Point)> {
        let Source::Form(Form::Warped(warp)) = self.source else { return None };
        Some((Scatter::of(warp)?, self.position))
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
            Source::Cached(cache) => cache.bounds.moved(self.position),
        }
    }

    #[inline(always)]
    pub fn has(self, pixel: Point) -> bool {
        match self.source {
            Source::Mask(mask) => mask.bitmap.get(difference(pixel, self.position)),
            Source::Form(form) => form.has(difference(pixel, self.position)),
            Source::Cached(cache) => cache.has(difference(pixel, self.position)),
        }
    }

    /// Whether the shape is known to cover all of `area`, or none of it.
    #[inline(always)]
    pub fn coverage<S: Simd>(self, area: Bounds) -> Coverage {
        let area = area.moved(difference([0, 0], self.position));
        match self.source {
            Source::Mask(mask) if mask.bitmap.any_in::<S::Words>(area) => Coverage::Unknown,
            Source::Mask(_) => Coverage::Clear,
            // Reading the pixels would be as quick as an estimate.
            Source::Cached(cache) if cache.knows(area) && area.may_meet(cache.bounds) => Coverage::Unknown,
            Source::Form(form) | Source::Cached(&PixelCache { form, .. }) => form.coverage(area),
        }
    }

    /// Clears the bits of the slab at `corner` whose pixels are outside the shape.
    #[inline(always)]
    pub fn clip<S: Simd>(self, corner: Point, slab: &mut Slab) {
        match self.source {
            Source::Mask(_) => {
                let pixels = self.slab::<S>(corner, 64);
                slab.iter_mut().zip(pixels).for_each(|(word, pixels)| *word &= pixels);
            }
            Source::Form(form) => form.clip(difference(corner, self.position), slab),
            Source::Cached(cache) => cache.clip(difference(corner, self.position), slab),
        }
    }

    /// Reads the slab at `corner`. Only the first `width` columns are sure to be right, and the rest may be clear.
    #[inline(always)]
    pub fn slab<S: Simd>(self, corner: Point, width: i64) -> Slab {
        let [slab] = self.slabs::<S, 1>(Bounds::new(corner, [width, SLAB_ROWS as i64]));
        slab
    }

    /// Reads the `N` slabs from the corner of `area` down. Only `area` is sure to be right, and the rest may be clear.
    #[inline(always)]
    pub fn slabs<S: Simd, const N: usize>(self, area: Bounds) -> [Slab; N] {
        let (area, mut slabs) = (area.moved(difference([0, 0], self.position)), [[0; SLAB_ROWS]; N]);
        match self.source {
            Source::Mask(mask) => {
                for (slab, top) in slabs.iter_mut().zip((area.top..).step_by(SLAB_ROWS)) {
                    *slab = mask.bitmap.slab::<S::Words>([area.left, top]);
                }
            }
            Source::Form(form) => _ = form.read(area, slabs.as_flattened_mut()),
            Source::Cached(cache) => _ = cache.read(area, slabs.as_flattened_mut()),
        }
        slabs
    }

    /// Reads the pixels of `area`, which is at most 64 wide, into `rows`, and returns whether any is solid. It
    /// overwrites whole slabs, so pixels to the right of the area and below it may be included. `inside` must have a
    /// bit set for each pixel of the area.
    #[inline(always)]
    pub fn read<S: Simd>(self, area: Bounds, inside: &[u64], rows: &mut [u64]) -> bool {
        let (area, height) = (area.moved(difference([0, 0], self.position)), area.height() as usize);
        let mask = match self.source {
            Source::Mask(mask) => mask,
            Source::Form(form) => return form.read(area, rows),
            Source::Cached(cache) => return cache.read(area, rows),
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

    /// Sets the bits of `rows` at which the shape has pixels in `area`, which is at most 64 × 128. Pixels to the right of
    /// the area and below it may be included. Returns false only if it has none.
    pub fn add_to(self, area: Bounds, rows: &mut [u64]) -> bool {
        let area = area.moved(difference([0, 0], self.position));
        if let Source::Form(Form::Map(placed, _)) = self.source {
            return placed.map.add_to(placed.own(area), rows);
        }
        let mut own = [0; 8 * SLAB_ROWS];
        let own = &mut own[..(area.height() as usize).next_multiple_of(SLAB_ROWS)];
        let has_any = match self.source {
            Source::Mask(mask) => Form::Placed(mask.at([0, 0]), None).read(area, own),
            Source::Form(form) | Source::Cached(&PixelCache { form, .. }) => form.read(area, own),
        };
        if has_any {
            rows.iter_mut().zip(own).for_each(|(row, own)| *row |= *own);
        }
        has_any
    }

    /// The 64 columns from `left`, and the rows in which they may have pixels.
    #[inline(always)]
    pub fn rows_used(self, left: i64) -> Bounds {
        let Source::Mask(mask) = self.source else { return Bounds { left, right: left + 64, ..self.bounds() } };
        let (span, y) = (mask.bitmap.column(left - self.position[0]).span(), self.position[1]);
        Bounds { left, right: left + 64, top: y + i64::from(span.top), bottom: y + i64::from(span.bottom) }
    }

    /// Visits small areas that together contain every pixel of this shape that can hit `obstacle` when moved by one of
    /// `offsets`. It stops when `visit` returns true.
    #[inline(always)]
    pub fn any_piece_near(self, obstacle: Self, offsets: Bounds, visit: &mut dyn FnMut(Bounds) -> bool) -> bool {
        let area = obstacle.bounds().reached_by(offsets).intersection(self.bounds());
        if area.width().max(area.height()) <= PIECE {
            return !area.is_empty() && visit(area);
        }
        !area.is_empty() && any_piece_in(area, PIECE, [self, obstacle], offsets, visit)
    }

    /// True only if it cannot hit `obstacle` when moved by any of `offsets`. It looks no more closely than the size of
    /// those, so a long leap of a huge shape costs as little as a short leap of a small one.
    pub fn stays_clear_of(self, obstacle: Self, offsets: Bounds) -> bool {
        let area = obstacle.bounds().reached_by(offsets).intersection(self.bounds());
        let piece = PIECE.max(offsets.width()).max(offsets.height());
        area.is_empty() || !any_piece_in(area, piece, [self, obstacle], offsets, &mut |_| true)
    }
}

fn any_piece_in(
    area: Bounds,
    piece: i64,
    rasters: [Raster; 2],
    offsets: Bounds,
    visit: &mut dyn FnMut(Bounds) -> bool,
) -> bool {
    if rasters[0].is_clear(area) || rasters[1].is_clear(area.swept(offsets)) {
        return false;
    }
    if area.width().max(area.height()) <= piece {
        return visit(area);
    }
    area.halves(1).into_iter().any(|half| any_piece_in(half, piece, rasters, offsets, visit))
}

impl Raster<'_> {
    /// True only if the shape has every pixel of `area`.
    pub fn is_solid(self, area: Bounds) -> bool {
        let area = area.moved(difference([0, 0], self.position));
        match self.source {
            Source::Mask(mask) => mask.bitmap.all_in(area),
            Source::Form(form) | Source::Cached(&PixelCache { form, .. }) => form.coverage(area) == Coverage::Solid,
        }
    }

    /// True only if the shape has no pixel in `area`.
    pub fn is_clear(self, area: Bounds) -> bool {
        dispatch(IsClear(self, area))
    }
}

struct IsClear<'a>(Raster<'a>, Bounds);

impl Kernel for IsClear<'_> {
    type Output = bool;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        self.0.coverage::<S>(self.1) == Coverage::Clear
    }
}

/// Puts the cheaper shape first for clipping a slab, since the second works only on the pixels that the first leaves.
pub(super) fn cheaper_first<'a>(a: Raster<'a>, b: Raster<'a>) -> [Raster<'a>; 2] {
    let is_warped = matches!(a.source, Source::Form(Form::Warped(_) | Form::WarpedMap(_)));
    if b.placed().is_some() || is_warped { [b, a] } else { [a, b] }
}
