//! Counting and covering pixels, and the shapes that are made from outlines and sectors.

use arbitrary::Arbitrary;
use hitmask::{AnyShape, Baked, Capsule, Circle, Mask, Polygon};

use crate::masks::Sprites;
use crate::values::{Number, Posture, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct Area {
    sprite: (u8, [i8; 2]),
    other: Other,
}

#[derive(Arbitrary, Debug)]
enum Other {
    Posed(u8, Posture),
    Circle(Vector, Number),
    Capsule([Vector; 2], Number),
    Outline(Vec<Vector>),
    Sector { center: Vector, radius: Number, cone: Vector },
}

impl Area {
    pub fn check(self, sprites: &Sprites) {
        let (sprite, at) = (sprites.get(self.sprite.0), self.sprite.1.map(i32::from));
        let (placed, dot) = (sprite.mask.at(at), Mask::from_fn(1, 1, |_| true).unwrap());
        let compare = |shape: AnyShape, is_small: bool| {
            let pixels = sprite.picture.solid().map(|[x, y]| [x + at[0], y + at[1]]);
            let inside: Vec<bool> = pixels.map(|pixel| shape.overlaps(dot.at(pixel))).collect();
            let shared = inside.iter().filter(|&&is_inside| is_inside).count() as u64;
            assert_eq!([shape.overlap_area(placed), placed.overlap_area(shape)], [shared; 2]);
            assert_eq!(shape.covers(placed), shared > 0 && shared == inside.len() as u64);
            // Counting a huge shape takes as long as its outline is.
            if is_small {
                assert!(shape.count() >= shared);
                assert_eq!(placed.covers(shape), shared > 0 && shared == shape.count());
            }
        };
        let are_tame = |numbers: &[Number]| numbers.iter().all(|number| number.is_tame());
        match self.other {
            Other::Posed(slot, posture) => {
                let (pose, posed) = (posture.pose(), sprites.get(slot).mask.posed(posture.pose()));
                assert_eq!(placed.overlap_bounds(posed).is_some(), placed.overlaps(posed));
                let _ = pose.to_local(pose.to_world([3.5, 2.5]));
                compare(posed.into(), posture.is_small());
            }
            Other::Circle(center, radius) => {
                compare(Circle::new(floats(center), radius.get()).into(), radius.is_tame())
            }
            Other::Capsule(ends, radius) => {
                let capsule = Capsule::new(floats(ends[0]), floats(ends[1]), radius.get());
                compare(capsule.into(), radius.is_tame() && are_tame(ends.as_flattened()));
            }
            Other::Outline(points) => match Baked::from_outline(points.iter().copied().map(floats)) {
                Ok(lasso) => compare((&lasso).into(), are_tame(points.as_flattened())),
                Err(error) => assert!(!are_tame(points.as_flattened()), "{error}"),
            },
            Other::Sector { center, radius, cone } => {
                let [heading, width] = floats(cone);
                if let Ok(sector) = Polygon::sector(floats(center), radius.get(), heading, width) {
                    assert!(radius.get() > 0.0 && width > 0.0);
                    compare((&sector).into(), radius.is_tame() && are_tame(&center));
                }
            }
        }
    }
}
