//! Saves a collider's pivot, rotation and scale.

use serde::{Deserialize, Serialize};

use super::exact::{Exact, Pair, exact, plain};
use crate::world::body::Linear;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum SavedLinear {
    Pose { pivot: Pair, rotation: Exact<f32>, scale: Pair },
    Matrix([Exact<f32>; 4]),
    PivotedMatrix { pivot: Pair, columns: [Exact<f32>; 4] },
}

impl SavedLinear {
    pub fn of(linear: Linear) -> Self {
        match linear {
            Linear::Pose { pivot, rotation, scale } => {
                Self::Pose { pivot: exact(pivot), rotation: Exact(rotation), scale: exact(scale) }
            }
            Linear::Matrix { pivot: [0.0, 0.0], columns } => Self::Matrix(exact(columns)),
            Linear::Matrix { pivot, columns } => Self::PivotedMatrix { pivot: exact(pivot), columns: exact(columns) },
        }
    }

    pub fn is_upright(&self) -> bool {
        match *self {
            Self::Pose { rotation, scale, .. } => rotation.0 == 0.0 && plain(scale) == [1.0; 2],
            Self::Matrix(columns) | Self::PivotedMatrix { columns, .. } => plain(columns) == [1.0, 0.0, 0.0, 1.0],
        }
    }

    /// At least the most that it stretches any direction, or `None` if circles are sure to stay round.
    pub fn uneven_stretch(&self) -> Option<f64> {
        let [a, b, c, d] = match *self {
            Self::Pose { scale: [x, y], .. } => [x.0, 0.0, 0.0, y.0],
            Self::Matrix(columns) | Self::PivotedMatrix { columns, .. } => plain(columns),
        }
        .map(f64::from);
        ([a, b] != [d, -c] && [a, b] != [-d, c]).then(|| (a * a + b * b + c * c + d * d).sqrt())
    }

    pub fn load(self) -> Linear {
        match self {
            Self::Pose { pivot, rotation, scale } => {
                Linear::Pose { pivot: plain(pivot), rotation: rotation.0, scale: plain(scale) }
            }
            Self::Matrix(columns) => Linear::Matrix { pivot: [0.0; 2], columns: plain(columns) },
            Self::PivotedMatrix { pivot, columns } => Linear::Matrix { pivot: plain(pivot), columns: plain(columns) },
        }
    }
}
