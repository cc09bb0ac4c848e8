//! Choosing a back end manually. This is outside `simd` to avoid a dependency cycle: `Error` refers to `Backend`.

use crate::{Backend, Error};

impl Backend {
    /// Makes every later query in the process use this back end, for tests and benchmarks.
    ///
    /// # Errors
    /// If this CPU does not support the back end.
    pub fn pin(self) -> Result<(), Error> {
        self.activate().then_some(()).ok_or(Error::BackendUnavailable { backend: self })
    }
}
