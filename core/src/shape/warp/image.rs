//! The trait for the images that a warp can sample: masks and tile maps.

use crate::bitmap::Bitmap;
use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::geom::{Bounds, Coverage, Octagon, Point};
use crate::simd::{Copies, Ints, Kernel, Scalar, Simd, Words, dispatch};
use crate::{Mask, TileMap};

pub(crate) trait Image {
    /// A box around the solid pixels.
    fn bounds(&self) -> Bounds;
    fn with_octagon<R>(&self, work: impl FnOnce(&Octagon) -> R) -> R;
    /// Reads a slab in which at least the 16 × 16 pixels starting at `corner` are valid.
    fn window<W: Words>(&self, corner: Point) -> Slab;
    /// Reads the pixel at each lane's `x` and `y`, as one bit per lane.
    fn gather<I: Ints>(&self, x: I, y: I) -> u64;
    fn coverage(&self, area: Bounds) -> Coverage;
    /// Runs a kernel that samples this kind of image.
    fn run<K: Kernel>(kernel: K) -> K::Output;
}

impl Image for Mask {
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        self.bitmap.bounds()
    }

    #[inline(always)]
    fn with_octagon<R>(&self, work: impl FnOnce(&Octagon) -> R) -> R {
        work(self.bitmap.octagon())
    }

    #[inline(always)]
    fn window<W: Words>(&self, corner: Point) -> Slab {
        self.bitmap.slab::<W>(corner)
    }

    #[inline(always)]
    fn gather<I: Ints>(&self, x: I, y: I) -> u64 {
        self.bitmap.gather(x, y)
    }

    fn coverage(&self, area: Bounds) -> Coverage {
        if !dispatch(AnyIn(&self.bitmap, area)) {
            Coverage::Clear
        } else if self.bitmap.all_in(area) {
            Coverage::Solid
        } else {
            Coverage::Unknown
        }
    }

    #[inline(always)]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        dispatch(kernel)
    }
}

struct AnyIn<'a>(&'a Bitmap, Bounds);

impl Kernel for AnyIn<'_> {
    type Output = bool;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        self.0.any_in::<S::Words>(self.1)
    }
}

/// Most of the time goes on finding the tiles, so SIMD would gain little here.
impl Image for TileMap {
    fn bounds(&self) -> Bounds {
        self.loose_bounds()
    }

    fn with_octagon<R>(&self, work: impl FnOnce(&Octagon) -> R) -> R {
        work(&Octagon::new(self.loose_bounds(), [0.0; 4]))
    }

    fn window<W: Words>(&self, corner: Point) -> Slab {
        let mut rows = [0; SLAB_ROWS];
        self.read(Bounds::new(corner, [16, 16]), &mut rows);
        rows
    }

    fn gather<I: Ints>(&self, x: I, y: I) -> u64 {
        let (x, y) = (x.to_array(), y.to_array());
        (0..I::LANES)
            .fold(0, |bits, lane| bits | u64::from(self.has([x[lane], y[lane]].map(|it| (it as i32).into()))) << lane)
    }

    fn coverage(&self, area: Bounds) -> Coverage {
        TileMap::coverage(self, area)
    }

    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Scalar>()
    }
}
