//! A random shape of any kind, with plain tests of its points and pixels.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{AnyShape, Baked, Capsule, Circle, Mask, OwnedShape, Polygon, Pose, Rect, TileMap};

use crate::{CheckedMap, Picture, Point, gap, scatter, star};

#[derive(Clone, Debug)]
pub enum Specimen {
    Placed(Mask, [i32; 2]),
    Posed(Mask, Pose),
    Baked(Baked),
    Rect(Rect),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Polygon),
    Map(TileMap, [i32; 2]),
}

impl Specimen {
    pub const KINDS: u8 = 8;

    /// About `size` across, and about that far from the origin.
    pub fn random(kind: u8, size: i32, rng: &mut Rng) -> Self {
        let (reach, mask) = (size as f32, Picture::random(size, rng).mask());
        let mut at = scatter([0.0; 2], reach / 2.0, rng);
        if rng.bool() {
            at = at.map(|value| (2.0 * value).round() / 2.0);
        }
        let (corner, radius) = (at.map(|value| (value - reach / 2.0) as i32), reach * rng.f32() * rng.f32());
        let scale = [(); 2].map(|()| [1.0, 1.0, -1.0, 0.6, 1.5][rng.u32(..5) as usize]);
        let pose = Pose::new(at).with_pivot([reach / 2.0; 2]).with_rotation(TAU * rng.f32()).with_scale(scale);
        match kind {
            0 => Self::Placed(mask, corner),
            1 => Self::Posed(mask, pose),
            2 => Self::Baked(mask.posed(pose).bake().expect("the pose is small")),
            3 => Self::Rect(Rect::new(corner, [mask.width(), mask.height()])),
            4 => Self::Circle(Circle::new(at, radius)),
            5 => Self::Capsule(Capsule::new(at, scatter(at, reach, rng), radius / 3.0)),
            7 => Self::Map(CheckedMap::random(size / 2, rng).map, corner),
            _ => {
                let points = star(at, rng.u32(3..12) as usize, |_| reach * (0.1 + 0.6 * rng.f32()));
                Self::Polygon(Polygon::new(points).expect("a star is valid"))
            }
        }
    }

    pub fn shape(&self) -> AnyShape<'_> {
        match self {
            Self::Placed(mask, at) => mask.at(*at).into(),
            Self::Posed(mask, pose) => mask.posed(*pose).into(),
            Self::Baked(baked) => baked.into(),
            Self::Rect(rect) => (*rect).into(),
            Self::Circle(circle) => (*circle).into(),
            Self::Capsule(capsule) => (*capsule).into(),
            Self::Polygon(polygon) => polygon.into(),
            Self::Map(map, at) => map.at(*at).into(),
        }
    }

    /// Returns the shape for use in a collider. A mask loses its position or pose, since the collider has its own.
    pub fn owned(&self) -> OwnedShape {
        match self.clone() {
            Self::Placed(mask, _) | Self::Posed(mask, _) => mask.into(),
            Self::Baked(baked) => baked.into_mask().into(),
            Self::Rect(rect) => rect.into(),
            Self::Circle(circle) => circle.into(),
            Self::Capsule(capsule) => capsule.into(),
            Self::Polygon(polygon) => polygon.into(),
            Self::Map(map, _) => map.into(),
        }
    }

    pub fn has_pixels(&self) -> bool {
        matches!(self, Self::Placed(..) | Self::Posed(..) | Self::Baked(_) | Self::Map(..))
    }

    pub fn holds(&self, point @ [x, y]: Point) -> bool {
        let pixel = point.map(|value| value.floor() as i32);
        match self {
            Self::Placed(mask, at) => mask.get([pixel[0] - at[0], pixel[1] - at[1]]),
            Self::Posed(mask, pose) => mask.posed(*pose).contains(pixel),
            Self::Baked(baked) => baked.placed().contains(pixel),
            Self::Rect(rect) => {
                [0, 1].iter().all(|&it| (0..rect.size[it] as i32).contains(&(pixel[it] - rect.position[it])))
            }
            Self::Circle(circle) => gap(circle.center(), point) <= circle.radius().into(),
            Self::Capsule(capsule) => {
                let [[ax, ay], [bx, by]] = [capsule.start(), capsule.end()].map(|end| end.map(f64::from));
                let ([px, py], [dx, dy]) = ([f64::from(x) - ax, f64::from(y) - ay], [bx - ax, by - ay]);
                let share = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                (px - share * dx).hypot(py - share * dy) <= capsule.radius().into()
            }
            Self::Polygon(polygon) => polygon.contains(point),
            Self::Map(map, at) => map.at(*at).tile_at(pixel).is_some(),
        }
    }

    /// Rasterises the shape within `reach` of the origin, by pixel centres. The picture's corner belongs at
    /// `[-reach; 2]`.
    pub fn picture(&self, reach: i32) -> Picture {
        Picture::from_fn(2 * reach, 2 * reach, |pixel| self.has_pixel(pixel.map(|value| value - reach)))
    }

    pub fn has_pixel(&self, pixel: [i32; 2]) -> bool {
        self.holds(pixel.map(|value| value as f32 + 0.5))
            || match self {
                Self::Circle(circle) => passes_through(circle.center(), circle.center(), pixel),
                Self::Capsule(capsule) => passes_through(capsule.start(), capsule.end(), pixel),
                _ => false,
            }
    }
}

/// Clips the segment to the pixel's square, which lacks its right and bottom sides.
fn passes_through(from: Point, to: Point, pixel: [i32; 2]) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let (start, span) =
            (f64::from(from[axis]) - f64::from(pixel[axis]), f64::from(to[axis]) - f64::from(from[axis]));
        let [a, b] = [-1e-12, 1.0 - 1e-9].map(|side| (side - start) / span);
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters <= leaves
}
