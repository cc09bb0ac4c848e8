//! Draws a bitmap's sketch once it has been in enough pairs to repay that. So building and editing cost nothing extra,
//! and a mask that is used only a few times never pays.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::{MAX_SIDE, Sketch};
use crate::bitmap::Bitmap;

/// Drawing takes about as long as this many pairs, and one more for each [`WORDS_A_PAIR`] words.
const PATIENCE: usize = 2000;
const WORDS_A_PAIR: usize = 8;

/// Each edit that discards a sketch doubles the wait for the next, up to this many times.
const MAX_DOUBLINGS: u8 = 6;

#[derive(Default)]
pub(crate) struct LazySketch {
    sketch: OnceLock<Sketch>,
    /// Threads may lose each other's counts, which only delays the sketch.
    pairs: AtomicU32,
    doublings: u8,
}

impl Clone for LazySketch {
    fn clone(&self) -> Self {
        Self { sketch: self.sketch.clone(), ..Self::default() }
    }
}

impl LazySketch {
    #[inline(always)]
    pub fn get(&self) -> Option<&Sketch> {
        self.sketch.get()
    }

    /// Call this whenever pixels change.
    #[inline(always)]
    pub fn discard(&mut self) {
        if self.sketch.get_mut().is_some() {
            (self.sketch, self.doublings) = (OnceLock::new(), MAX_DOUBLINGS.min(self.doublings + 1));
        }
        *self.pairs.get_mut() = 0;
    }

    /// Counts a pair that `bitmap`, whose sketch this is, was in without one.
    #[inline(always)]
    pub fn count_pair(&self, bitmap: &Bitmap) {
        if bitmap.width().max(bitmap.height()) <= MAX_SIDE {
            let count = self.pairs.load(Relaxed);
            self.pairs.store(count + 1, Relaxed);
            if count as usize > (PATIENCE + bitmap.words().len() / WORDS_A_PAIR) << self.doublings {
                self.draw(bitmap);
            }
        }
    }

    #[cold]
    fn draw(&self, bitmap: &Bitmap) {
        self.sketch.get_or_init(|| Sketch::of(bitmap));
    }
}
