//! What an eye sees among the pixels of a sprite.

use arbitrary::Arbitrary;
use hitmask::{Baked, Collider, Filter, Sight, World};

use crate::masks::Sprites;
use crate::values::{Number, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct Look {
    walls: (u8, [i8; 2]),
    eye: Vector,
    radius: Number,
    cone: Option<Vector>,
    /// Pixels to cast a ray to, relative to the eye's.
    probes: [[i8; 2]; 8],
}

impl Look {
    pub fn check(self, sprites: &Sprites, view: &mut Baked) {
        let (mask, at) = (&sprites.get(self.walls.0).mask, self.walls.1);
        let (walls, eye, radius) = (mask.at(at.map(i32::from)), floats(self.eye), self.radius.get());
        // Such a view is allowed, but slow to fill.
        if (300.0..20_000.0).contains(&radius) {
            return;
        }
        let all_round = Sight::new(eye, radius);
        let result = walls.visible(all_round, view);
        assert_eq!(result.is_ok(), radius.is_finite() && radius < 300.0);
        if result.is_err() {
            return;
        }
        if self.radius.is_tame() && self.eye.iter().all(|number| number.is_tame()) {
            for offset in self.probes {
                let pixel = [0, 1].map(|axis| eye[axis] as i32 + i32::from(offset[axis] / 2));
                let center = pixel.map(|along| along as f32 + 0.5);
                let [x, y] = [0, 1].map(|axis| f64::from(center[axis] - eye[axis]));
                let is_near = radius >= 0.0 && x * x + y * y <= f64::from(radius).powi(2);
                if !walls.contains(pixel) {
                    assert_eq!(view.contains(pixel), is_near && walls.raycast(eye, center).is_none());
                }
            }
        }

        let sight = self.cone.map(floats).map_or(all_round, |[heading, width]| all_round.with_cone(heading, width));
        let (mut world, mut in_world) = (World::new(), Baked::default());
        world.insert(0, Collider::new(mask.clone()).with_position(at.map(f32::from)));
        world.visible(sight, Filter::ALL, &mut in_world).unwrap();
        assert!(in_world.count() == 0 || view.covers(&in_world));
        walls.visible(sight, view).unwrap();
        assert_eq!([in_world.count(), view.overlap_area(&in_world)], [view.count(); 2]);
    }
}
