//! A body whose parent also moves its ground must take that move only once.

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};

use crate::hierarchy::Ancestry;
use crate::space::Units;

/// A body that is put back this near to where it was, in pixels, is put exactly there, so that rounding does not add up.
const ROUNDING: f32 = 1.0 / 64.0;

/// How a body's last step ended.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct LastStep {
    /// Its origin, in pixels.
    pub(super) origin: Vec2,
    pub(super) carrier: Option<Carrier>,
}

/// The nearest ancestor of a body that moves its ground too, and where that was.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    entity: Entity,
    global: Affine2,
    has_turning_ground: bool,
}

impl Carrier {
    pub fn of(body: Entity, ground: Entity, has_turning_ground: bool, ancestry: &Ancestry) -> Option<Self> {
        let entity = ancestry.lineage(body).skip(1).find(|&own| ancestry.lineage(ground).any(|it| it == own))?;
        Some(Self { entity, global: ancestry.global(entity), has_turning_ground })
    }
}

impl LastStep {
    /// If the carrier has moved, the origin that a body at `point` would have without the part of that move which its
    /// ground passes on.
    pub(super) fn uncarried(self, body: Entity, point: Vec2, units: Units, ancestry: &Ancestry) -> Option<Vec2> {
        let Carrier { entity, global, has_turning_ground } = self.carrier?;
        let now = Some(ancestry.global(entity)).filter(|&now| now != global)?;
        let origin = units.to_pixels(match has_turning_ground {
            true => (global * now.inverse()).transform_point2(point),
            false => point - (now.translation - global.translation),
        });
        let origin = if origin.abs_diff_eq(self.origin, ROUNDING) { self.origin } else { origin };
        ancestry.lineage(body).any(|it| it == entity).then_some(origin)
    }
}
