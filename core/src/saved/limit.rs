//! The limit on the memory of one saved value. A few bytes can describe a huge mask or map, so sizes are added up
//! before anything is built.

use super::Refusal;

/// Leaves room for the loader's own buffers in a 32-bit address space.
const MAX_BYTES: u64 = 2 << 30;

/// Adds up sizes in bytes, and stops at the first error.
pub(super) fn total(sizes: impl IntoIterator<Item = Result<u64, Refusal>>) -> Result<u64, Refusal> {
    sizes.into_iter().try_fold(0, |total: u64, bytes| Ok(total.saturating_add(bytes?)))
}

pub(super) fn fits(bytes: u64) -> bool {
    bytes <= MAX_BYTES
}

pub(super) fn check(bytes: u64) -> Result<(), Refusal> {
    if fits(bytes) {
        return Ok(());
    }
    let [needed, limit] = [bytes, MAX_BYTES].map(|bytes| bytes.div_ceil(1 << 20));
    Err(format!("loading it needs about {needed} MiB of memory, and the limit is {limit} MiB").into())
}
