//! A walker's options, in a form that Bevy can reflect.

use bevy_reflect::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[type_path = "bevy_hitmask::walker"]
pub(super) struct Settings {
    pub step_height: u32,
    pub max_slope: f32,
    pub max_push: u32,
    pub corner_nudge: u32,
    pub has_grounded_steps: bool,
    pub is_top_down: bool,
}

impl Settings {
    pub fn core(self) -> hitmask::Walker {
        let walker = hitmask::Walker::new([0, 0], self.step_height)
            .with_max_slope(self.max_slope)
            .with_max_push(self.max_push)
            .with_corner_nudge(self.corner_nudge);
        let walker = if self.has_grounded_steps { walker.with_grounded_steps() } else { walker };
        if self.is_top_down { walker.top_down() } else { walker }
    }
}
