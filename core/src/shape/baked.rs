//! A mask that is stored together with its position.

use super::{Placed, Raster, Sealed, intersection};
use crate::bitmap::slab::Slab;
use crate::geom::{Bounds, Point, difference, saturate, sum};
use crate::pool::{Pooled, pooled};
use crate::{Error, Mask, Polygon};

/// Up to this size, drawing into a loose bounding box and trimming it is cheaper than finding the exact box first.
const LOOSE_SIDE: i64 = 1024;

/// A mask stored together with its position in the world, such as a baked pose or the overlap of two shapes.
///
/// [`Posed::bake`](crate::Posed::bake) and [`Placed::overlap_mask`] make one. Pass it to queries by reference.
///
/// ```
/// use hitmask::{Mask, Pose};
///
/// let block = Mask::from_fn(8, 8, |_| true)?;
/// let big = block.posed(Pose::new([100.0, 50.0]).with_scale([2.0, 2.0])).bake()?;
/// assert_eq!((big.position(), big.mask().width()), ([100, 50], 16));
/// assert!(block.at([112, 60]).overlaps(&big));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Baked {
    pub(crate) mask: Mask,
    pub(crate) position: Point,
}

impl Baked {
    /// Fills a closed outline that may cross itself, such as a lasso. A pixel is solid if its centre is on the outline, or
    /// inside it by the even-odd rule. Fewer than three points give no pixels.
    ///
    /// ```
    /// let bow = hitmask::Baked::from_outline([[0.0, 0.0], [20.0, 10.0], [20.0, 0.0], [0.0, 10.0]])?;
    /// assert!(bow.contains([2, 5]) && bow.contains([17, 5]) && !bow.contains([10, 1]));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a point is not finite or is too far out, or the outline is larger than a [`Mask`] can be.
    #[doc(alias("lasso", "fill"))]
    pub fn from_outline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        Self::filled(points.into_iter().map(Into::into).collect())
    }

    fn filled(points: Vec<[f32; 2]>) -> Result<Self, Error> {
        let Some(outline) = &Polygon::unchecked(points)? else { return Ok(Self::default()) };
        // A sliver may have few pixels, but finding them takes time for all of its length.
        let [min, max] = outline.extent().corners();
        Mask::check_size((max.x - min.x) as u64, 1).and(Mask::check_size(1, (max.y - min.y) as u64))?;
        Self::of(&[(&outline.form()).into()])
    }

    /// The mask at its position, ready for queries.
    #[inline]
    pub fn placed(&self) -> Placed<'_> {
        Placed { mask: &self.mask, position: self.position }
    }

    /// The mask, which is trimmed to the bounding box of its solid pixels.
    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    /// Returns the mask, and discards the position.
    pub fn into_mask(self) -> Mask {
        self.mask
    }

    /// The world pixel of the mask's top-left corner.
    pub fn position(&self) -> [i32; 2] {
        saturate(self.position)
    }

    /// Bakes the pixels that are solid in every one of `shapes`.
    pub(super) fn of(shapes: &[Raster]) -> Result<Self, Error> {
        let mut baked = Self::default();
        baked.set_to(shapes).map(|()| baked)
    }

    pub(crate) fn set_to(&mut self, shapes: &[Raster]) -> Result<(), Error> {
        let mut window = intersection::window(shapes);
        if !window.is_empty() && window.width().max(window.height()) > LOOSE_SIDE {
            let fits = |bounds: Bounds| Mask::check_size(bounds.width() as u64, bounds.height() as u64).is_ok();
            let exact = intersection::bounds(shapes, fits);
            // If the search gave up, its box is incomplete, so keep the loose one.
            window = if fits(exact) { exact } else { window };
        }
        self.set_to_part(shapes, window)
    }

    fn set_to_part(&mut self, shapes: &[Raster], window: Bounds) -> Result<(), Error> {
        let window = if window.is_empty() { Bounds::EMPTY } else { window };
        self.draw(window, &mut |add_slab| intersection::for_each_slab(shapes, window, add_slab))
    }

    /// Overwrites it with the slabs that `slabs` passes to its argument, which must have no pixel outside `window`.
    pub(crate) fn draw(&mut self, window: Bounds, slabs: &mut dyn FnMut(AddSlab)) -> Result<(), Error> {
        self.mask.reset(window.width() as u64, window.height() as u64)?;
        let corner = self.mask.bitmap.draw_and_trim(|add_slab| {
            slabs(&mut |corner, slab| add_slab(difference(corner, window.corner()), slab));
        });
        self.position = corner.map_or([0, 0], |corner| sum(window.corner(), corner));
        Ok(())
    }
}

type AddSlab<'a> = &'a mut dyn FnMut(Point, &Slab);

pooled!(Baked);

impl Raster<'_> {
    /// Runs `work` on an upright mask that contains at least this shape's pixels in `area`. The area must be small.
    pub(crate) fn with_baked<R>(self, area: Bounds, work: impl FnOnce(Placed) -> R) -> R {
        if let Some(placed) = self.placed() {
            return work(placed);
        }
        let mut baked = Pooled::<Baked>::take();
        baked.set_to_part(&[self], area.intersection(self.bounds())).expect("a small area fits in a mask");
        work(baked.placed())
    }
}
