//! What a walker remembers of its last step, so that it keeps its ground when its body changes.

use crate::Mask;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    /// How far the body reached toward the ground from its position.
    pub sole: i32,
    /// The pixel of the ground that it stood on, if it stood.
    pub foothold: Option<[i32; 2]>,
    /// The lowest row in which it overlapped a one-way platform, if it was passing through any.
    pub passing: Option<i32>,
    /// On a turning platform, the way from its foot to the exact place that it rides on.
    pub drift: [f32; 2],
}

impl Stance {
    /// `down` is the sign of y toward the ground. `None` if the body has no pixels.
    pub(super) fn of(body: &Mask, down: i64, foothold: Option<[i32; 2]>) -> Option<Self> {
        let bounds = body.bitmap.bounds();
        (!bounds.is_empty()).then_some(Self {
            sole: if down > 0 { bounds.bottom } else { -bounds.top } as i32,
            foothold,
            passing: None,
            drift: [0.0; 2],
        })
    }

    /// Whether a body that is passing through ledges down to `row` is lower in them than the last one was.
    pub(super) fn is_deeper(self, row: Option<i64>, down: i64) -> bool {
        row.is_some_and(|row| self.passing.is_none_or(|last| (row - i64::from(last)) * down > 0))
    }

    /// How much farther `body` reaches toward the ground than the last one did.
    pub(super) fn growth(self, body: &Mask, down: i64) -> i64 {
        Self::of(body, down, None).map_or(0, |now| i64::from(now.sole) - i64::from(self.sole))
    }
}
