//! What a warp can sample.

use crate::bitmap::Bitmap;
use crate::geom::{Bounds, Coverage};
use crate::simd::{Ints, Kernel, Scalar, Simd, Words, dispatch};
use crate::{Mask, TileMap};

pub(super) trait Image {
    /// A box round the solid pixels.
    fn bounds(&self) -> Bounds;
    /// The pixel at each lane's `x` and `y`.
    fn gather<I: Ints>(&self, x: I, y: I) -> u64;
    /// False only if no pixel of `area` is solid.
    fn any_in<W: Words>(&self, area: Bounds) -> bool;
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
    fn gather<I: Ints>(&self, x: I, y: I) -> u64 {
        self.bitmap.gather(x, y)
    }

    #[inline(always)]
    fn any_in<W: Words>(&self, area: Bounds) -> bool {
        self.bitmap.any_in::<W>(area)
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

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        self.0.any_in::<S::Words>(self.1)
    }
}

/// Each pixel is looked up by itself, so lanes would gain nothing.
impl Image for TileMap {
    fn bounds(&self) -> Bounds {
        self.loose_bounds()
    }

    fn gather<I: Ints>(&self, x: I, y: I) -> u64 {
        let (x, y) = (x.to_array(), y.to_array());
        (0..I::LANES)
            .fold(0, |bits, lane| bits | u64::from(self.has([x[lane], y[lane]].map(|it| (it as i32).into()))) << lane)
    }

    fn any_in<W: Words>(&self, area: Bounds) -> bool {
        self.may_hold(area)
    }

    fn coverage(&self, area: Bounds) -> Coverage {
        if self.may_hold(area) { Coverage::Unknown } else { Coverage::Clear }
    }

    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Scalar>()
    }
}
