//! The vector traits, a back end for each instruction set, and the dispatch between them.
//!
//! Its `unsafe` is calls of intrinsics, which `dispatch` has detected, and loads of whole vectors.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod lanes;
mod portable;
mod prefetch;
mod scalar;

pub use dispatch::Backend;
pub(crate) use dispatch::{Kernel, dispatch, dispatch_parts};
pub(crate) use lanes::{Aligned, Ints, MAX_LANES, MAX_ROWS, Simd, Words};
pub(crate) use prefetch::{Addresses, prefetch};
pub(crate) use scalar::{Int, Scalar, Word};
