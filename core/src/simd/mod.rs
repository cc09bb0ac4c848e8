//! The vector traits, a back end for each instruction set, and the dispatch between them.
//!
//! Its `unsafe` is calls of intrinsics, which `dispatch` has detected, and loads of whole vectors.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod kernel;
mod lanes;
mod portable;
mod prefetch;
mod scalar;
mod sides;

pub use dispatch::Backend;
pub(crate) use dispatch::{dispatch, dispatch_parts};
pub(crate) use kernel::{Copies, Kernel};
pub(crate) use lanes::{Aligned, Ints, MAX_LANES, MAX_ROWS, Simd, Words};
pub(crate) use prefetch::{Addresses, prefetch};
pub(crate) use scalar::{Int, Scalar, Word};
pub(crate) use sides::{Boxes, Sides};
