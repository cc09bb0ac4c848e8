//! Code that is written once and compiled for several back ends.

use super::Simd;

/// Work that runs on the active back end.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`: only code inlined into a
/// back end's entry point is compiled with that back end's instructions.
pub(crate) trait Kernel {
    type Output;

    /// Each copy lengthens every user's build, so ask only for those that make this kernel faster.
    const COPIES: Copies = Copies::Vectors;

    fn run<S: Simd>(self) -> Self::Output;
}

/// The back ends that a kernel is compiled for. On any other, it runs on the nearest of these.
#[derive(Clone, Copy)]
pub(crate) enum Copies {
    /// The portable back end and AVX2. This is for kernels that gain from newer instructions, but not from width.
    UpToAvx2,
    /// Those, and AVX-512.
    Vectors,
    /// Those, and plain words, which are the baseline that the benchmarks compare with.
    All,
}
