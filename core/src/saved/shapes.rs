//! Saves poses and simple shapes. Their constructors accept any numbers, so loading does too.

use serde::{Deserialize, Serialize};

use super::exact::{Exact, Pair, exact, plain};
use super::{Refusal, saved_as};
use crate::{Capsule, Circle, Edge, Pose, Rect};

saved_as!(Pose, SavedPose);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedPose {
    V1 { position: Pair, pivot: Pair, rotation: Exact<f32>, scale: Pair },
}

impl SavedPose {
    fn of(pose: &Pose) -> Self {
        Self::V1 {
            position: exact(pose.position()),
            pivot: exact(pose.pivot()),
            rotation: Exact(pose.rotation()),
            scale: exact(pose.scale()),
        }
    }

    fn load(self) -> Result<Pose, Refusal> {
        let Self::V1 { position, pivot, rotation, scale } = self;
        Ok(Pose::new(plain(position)).with_pivot(plain(pivot)).with_rotation(rotation.0).with_scale(plain(scale)))
    }
}

saved_as!(Rect, SavedRect);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedRect {
    V1 { position: [i32; 2], size: [u32; 2] },
}

impl SavedRect {
    fn of(rect: &Rect) -> Self {
        Self::V1 { position: rect.position, size: rect.size }
    }

    fn load(self) -> Result<Rect, Refusal> {
        let Self::V1 { position, size } = self;
        Ok(Rect::new(position, size))
    }
}

saved_as!(Circle, SavedCircle);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedCircle {
    V1 { center: Pair, radius: Exact<f32> },
}

impl SavedCircle {
    fn of(circle: &Circle) -> Self {
        Self::V1 { center: exact(circle.center()), radius: Exact(circle.radius()) }
    }

    fn load(self) -> Result<Circle, Refusal> {
        let Self::V1 { center, radius } = self;
        Ok(Circle::new(plain(center), radius.0))
    }
}

saved_as!(Capsule, SavedCapsule);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedCapsule {
    V1 { start: Pair, end: Pair, radius: Exact<f32> },
}

impl SavedCapsule {
    fn of(capsule: &Capsule) -> Self {
        Self::V1 { start: exact(capsule.start()), end: exact(capsule.end()), radius: Exact(capsule.radius()) }
    }

    fn load(self) -> Result<Capsule, Refusal> {
        let Self::V1 { start, end, radius } = self;
        Ok(Capsule::new(plain(start), plain(end), radius.0))
    }
}

saved_as!(Edge, SavedEdge);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedEdge {
    V1 { start: Pair, end: Pair },
}

impl SavedEdge {
    fn of(edge: &Edge) -> Self {
        Self::V1 { start: exact(edge.start()), end: exact(edge.end()) }
    }

    fn load(self) -> Result<Edge, Refusal> {
        let Self::V1 { start, end } = self;
        Ok(Edge::new(plain(start), plain(end)))
    }
}
