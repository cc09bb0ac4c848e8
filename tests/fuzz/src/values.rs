//! Arguments for the calls. Most are close enough for shapes to overlap, and some are arbitrary.

use arbitrary::Arbitrary;
use hitmask::Pose;

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Number {
    /// A multiple of 0.5, which causes many exact ties.
    Half(i8),
    Fine(i16),
    Any(f32),
}

impl Number {
    pub fn get(self) -> f32 {
        match self {
            Self::Half(halves) => f32::from(halves) / 2.0,
            Self::Fine(steps) => f32::from(steps) / 128.0,
            Self::Any(value) => value,
        }
    }

    /// Whether the `f64` oracles are exact for it.
    pub fn is_tame(self) -> bool {
        !matches!(self, Self::Any(_))
    }
}

pub type Vector = [Number; 2];

pub fn floats(vector: Vector) -> [f32; 2] {
    vector.map(Number::get)
}

/// The place that a call's positions are near.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Origin {
    Zero,
    Least,
    Greatest,
    Any([i32; 2]),
}

impl Origin {
    /// Adds an offset. The sum wraps at the limits of `i32`, so that an overflow bug would show as a false hit.
    pub fn plus(self, [x, y]: [i8; 2]) -> [i32; 2] {
        let [left, top] = match self {
            Self::Zero => [0, 0],
            Self::Least => [i32::MIN; 2],
            Self::Greatest => [i32::MAX; 2],
            Self::Any(position) => position,
        };
        [left.wrapping_add(x.into()), top.wrapping_add(y.into())]
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Posture {
    position: Vector,
    pivot: Vector,
    rotation: Number,
    scale: Vector,
}

impl Posture {
    pub fn is_small(self) -> bool {
        [self.position, self.pivot, self.scale].as_flattened().iter().all(|number| number.is_tame())
    }

    pub fn pose(self) -> Pose {
        let pose = Pose::new(floats(self.position)).with_pivot(floats(self.pivot));
        pose.with_rotation(self.rotation.get()).with_scale(floats(self.scale).map(|scale| scale / 32.0))
    }
}
