//! Choosing a back end by hand. It is here so that the back ends need not know of errors, which name them.

use crate::{Backend, Error};

impl Backend {
    /// Makes every later query in the process use this back end, for tests and benchmarks.
    ///
    /// # Errors
    /// If this CPU does not have it.
    pub fn pin(self) -> Result<(), Error> {
        self.activate().then_some(()).ok_or(Error::BackendUnavailable { backend: self })
    }
}
