//! The path of a ray or a moving shape, used to search the tree for what it may hit.

use glam::DVec2;

use crate::motion::obstacles::NORMAL_RADIUS;
use crate::motion::strikes::MAX_DETOUR;
use crate::rtree::BoxPath;

/// How far from its line a move on pixels reads obstacles. It is rounded, takes one axis at a time and may step aside,
/// and its normal looks around the place where it stops.
pub(super) const PIXEL_SLACK: f64 = (4 + MAX_DETOUR + NORMAL_RADIUS) as f64;

/// The same for a ray, which only has a normal.
pub(super) const RAY_SLACK: f64 = (2 + NORMAL_RADIUS) as f64;

/// Each stage of a search starts at the root of the tree, so the first goes this many times the size of the box.
const FIRST_STAGE: f64 = 3.0;

pub(super) struct Path {
    pub moving_box: BoxPath,
    /// The time up to which to gather obstacles at first.
    pub first_stage: f64,
}

impl Path {
    /// `slack` is added to the box on every side.
    pub fn new([min, max]: [DVec2; 2], motion: DVec2, slack: f64) -> Self {
        let length = FIRST_STAGE * ((max - min).min_element() + 2.0 * slack);
        Self {
            moving_box: BoxPath::new([min - slack, max + slack], motion),
            first_stage: (length / motion.abs().max_element()).min(1.0),
        }
    }
}
