//! Records where a mask or a tile map is edited, so that a world can test again only what is near.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::geom::Bounds;

/// Tells one recording from every other, since a game may replace the whole image with another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Recording(u64);

#[derive(Clone, Copy, Default)]
pub(crate) struct EditLog {
    recording: Option<Recording>,
    area: Bounds,
}

impl EditLog {
    /// Forgets the edits so far, and records those that follow.
    pub fn start(&mut self) -> Recording {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let recording = Recording(NEXT.fetch_add(1, Relaxed));
        *self = Self { recording: Some(recording), area: Bounds::EMPTY };
        recording
    }

    #[inline(always)]
    pub fn add(&mut self, area: Bounds) {
        if self.recording.is_some() {
            self.area = self.area.union(area);
        }
    }

    #[inline(always)]
    pub fn add_everything(&mut self) {
        self.recording = None;
    }

    /// A box around every pixel that has changed since `recording` started, or `None` if any may have.
    pub fn since(&self, recording: Recording) -> Option<Bounds> {
        (self.recording == Some(recording)).then_some(self.area)
    }
}
