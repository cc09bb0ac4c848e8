//! Choosing a back end at run time, and running a kernel on it.

use std::fmt;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::portable::Portable;
use super::scalar::Scalar;
use super::{Copies, Kernel};

/// A set of CPU instructions that the pixel kernels can run on. All give the same answers.
///
/// The fastest that the CPU has is chosen at the first query; no compiler flag is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain 64-bit words for pairs of masks, as a baseline. Other queries run as on [`Backend::Portable`].
    Scalar,
    /// The vectors that the build target always has: SSE2, NEON or wasm `simd128`.
    Portable,
    /// AVX2, on x86-64.
    Avx2,
    /// AVX-512 with VBMI2, on x86-64: Ice Lake, Zen 4 and later.
    Avx512,
}

const ALL: [Backend; 4] = [Backend::Scalar, Backend::Portable, Backend::Avx2, Backend::Avx512];

/// Out of range until the first query, and then only ever a back end that this CPU has.
static ACTIVE: AtomicU8 = AtomicU8::new(u8::MAX);

impl Backend {
    /// The back end that queries run on.
    #[inline]
    pub fn active() -> Self {
        match ACTIVE.load(Relaxed) {
            0 => Self::Scalar,
            1 => Self::Portable,
            2 => Self::Avx2,
            3 => Self::Avx512,
            _ => Self::detect(),
        }
    }

    /// The back ends that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// Makes this the active back end, if the CPU has it, and says whether it does.
    pub(crate) fn activate(self) -> bool {
        let is_available = self.is_available();
        if is_available {
            ACTIVE.store(self as u8, Relaxed);
        }
        is_available
    }

    #[cold]
    fn detect() -> Self {
        let best = Self::available().last().unwrap_or(Self::Scalar);
        // A pin from another thread wins.
        ACTIVE
            .compare_exchange(u8::MAX, best as u8, Relaxed, Relaxed)
            .map_or_else(|pin| ALL[usize::from(pin)], |_| best)
    }

    fn is_available(self) -> bool {
        match self {
            Self::Scalar | Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::is_available(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Scalar => "scalar",
            Self::Portable if cfg!(target_feature = "sse2") => "SSE2",
            Self::Portable if cfg!(target_feature = "neon") => "NEON",
            Self::Portable if cfg!(target_feature = "simd128") => "simd128",
            Self::Portable => "portable",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

/// Runs `kernel` on the active back end.
#[inline(always)]
pub(crate) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    dispatch_parts(kernel, (), |kernel, ()| kernel)
}

/// [`dispatch`] for a kernel that `join` makes from two parts. Parts of up to two words travel in registers;
/// a larger struct goes through memory, where a stalled store costs more than a whole small query.
#[inline(always)]
pub(crate) fn dispatch_parts<A, B, K: Kernel>(a: A, b: B, join: impl FnOnce(A, B) -> K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    {
        // The conditions are constants, so that a copy which a kernel does not ask for is never compiled.
        let active = ACTIVE.load(Relaxed);
        if const { !matches!(K::COPIES, Copies::UpToAvx2) } && active == Backend::Avx512 as u8 {
            // SAFETY: `ACTIVE` only holds back ends whose instructions were detected.
            return unsafe { <K as super::avx512::Entry>::enter(a, b, join) };
        }
        if active == Backend::Avx2 as u8 || active == Backend::Avx512 as u8 {
            // SAFETY: as above, and the AVX-512 back end is only detected where the AVX2 one is too.
            return unsafe { <K as super::avx2::Entry>::enter(a, b, join) };
        }
    }
    K::enter(a, b, join)
}

/// Each back end is entered by a method of the kernel, because the compiler then files that code with the kernel's
/// module. As free functions, all kernels would be one unit, built on one core and again after every change.
trait Entry: Kernel + Sized {
    #[inline(never)]
    fn enter<A, B>(a: A, b: B, join: impl FnOnce(A, B) -> Self) -> Self::Output {
        match Backend::active() {
            Backend::Scalar if const { matches!(Self::COPIES, Copies::All) } => join(a, b).run::<Scalar>(),
            Backend::Scalar | Backend::Portable => join(a, b).run::<Portable>(),
            // The first query has just detected one of these.
            Backend::Avx2 | Backend::Avx512 => dispatch_parts(a, b, join),
        }
    }
}

impl<K: Kernel> Entry for K {}
