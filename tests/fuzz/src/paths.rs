//! Circles and polygons.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Arena, Circle, Polygon};
use hitmask_tests::Rings;

use crate::masks::Sprites;
use crate::queries::check_shape;
use crate::values::{Number, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct Path {
    center: Vector,
    radius: Number,
    motion: Vector,
    sprite: (u8, [i8; 2]),
    is_frame: bool,
    placing: Option<(Vector, Number)>,
    /// The seed of a polygon with enough edges to have a spatial index. Random vertices would never form one.
    seed: Option<u16>,
    /// Each is an outline and then its holes.
    polygons: Vec<Vec<Vec<Vector>>>,
}

impl Path {
    pub fn check(self, sprites: &Sprites) {
        let (center, radius, motion) = (floats(self.center), self.radius.get(), floats(self.motion));
        let (sprite, at) = (sprites.get(self.sprite.0), self.sprite.1.map(i32::from));
        let circle = Circle::new(center, radius);
        let mut numbers = self.polygons.iter().flatten().flatten().flatten().chain(&self.center);
        // Extreme numbers only have to avoid a panic or a hang. Ordinary ones must also give the right answer.
        let is_tame = numbers.all(|number| number.is_tame()) && self.radius.is_tame() && self.placing.is_none();
        let middle = |pixel: [i32; 2]| pixel.map(|value| value as f32 + 0.5);
        if is_tame {
            let squared = |pixel| (0..2).map(|i| f64::from(middle(pixel)[i] - center[i]).powi(2)).sum::<f64>();
            let home = center.map(|along| along.floor() as i32);
            let holds = |pixel| radius >= 0.0 && (pixel == home || squared(pixel) <= f64::from(radius).powi(2));
            check_shape(sprite, at, circle, holds);
        } else {
            assert_eq!(sprite.mask.at(at).overlaps(circle), sprite.mask.at(at).overlap_area(circle) > 0);
        }

        let mut polygons: Vec<Polygon> = self.polygons.iter().take(3).filter_map(|rings| built(rings)).collect();
        polygons.extend(self.seed.map(|seed| Rings::random([0.0; 2], &mut Rng::with_seed(seed.into())).polygon()));
        if let (Some(polygon), Some((position, radians))) = (polygons.first_mut(), self.placing) {
            polygon.place(floats(position), radians.get());
        }
        for polygon in &polygons {
            let (distance, strike) = (polygon.signed_distance(center), polygon.sweep_circle(circle, motion));
            assert_eq!(polygon.contact(circle).is_some(), polygon.overlaps_circle(circle));
            assert!(strike.into_iter().chain(polygon.raycast(center, motion)).all(|hit| (0.0..=1.0).contains(&hit.t)));
            let meets_first = polygon.overlaps_polygon(&polygons[0]);
            if is_tame {
                let rings = Rings::of(polygon);
                let (right, reach) = (rings.signed_distance(center), f64::from(radius));
                assert!((f64::from(distance) - right).abs() < 1e-4);
                assert_eq!(polygon.contains(center), rings.contains(center));
                if (right.abs() - reach).abs() > 1e-9 {
                    assert_eq!(polygon.overlaps_circle(circle), reach >= 0.0 && right <= reach);
                    assert_eq!(polygon.contains_circle(circle), reach >= 0.0 && right <= -reach);
                }
                assert_eq!(meets_first, rings.overlaps(&Rings::of(&polygons[0])));
                check_shape(sprite, at, polygon, |pixel| rings.contains(middle(pixel)));
            } else {
                assert_eq!(sprite.mask.at(at).overlaps(polygon), sprite.mask.at(at).overlap_area(polygon) > 0);
            }
        }

        let frame = if self.is_frame { polygons.pop() } else { None };
        let arena = frame.into_iter().fold(Arena::new(polygons), Arena::with_frame);
        let slide = arena.slide(circle, motion);
        if is_tame && radius >= 0.0 && self.motion.iter().all(|number| number.is_tame()) && !slide.stuck {
            let room = |polygon| Rings::of(polygon).signed_distance(slide.center);
            let least = arena.obstacles().iter().map(room).chain(arena.frame().map(|frame| -room(frame)));
            assert!(least.fold(f64::MAX, f64::min) >= f64::from(radius) - 1e-4, "{slide:?}");
        }
    }
}

fn built(rings: &[Vec<Vector>]) -> Option<Polygon> {
    let mut rings = rings.iter().map(|ring| ring.iter().copied().map(floats));
    Polygon::with_holes(rings.next()?, rings).ok()
}
