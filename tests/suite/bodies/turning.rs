//! Swept arcs, against many small steps.

use hitmask::{Capsule, Circle, Pose};
use hitmask_tests::laws::dot;
use hitmask_tests::scatter;

use super::*;

#[test]
fn a_swing_meets_what_its_arc_crosses_in_order() {
    trials(150, |rng| {
        let blade = match rng.u8(..5) {
            0 => Collider::new(Capsule::new([0.0, 2.0], [70.0, 2.0], 2.0)),
            _ => Stuff::random(rng).slab([0.0; 2], [70, 4]),
        };
        let (from, turn, by) = (between(-9.0, 9.0, rng), between(-3.0, 3.0, rng), scatter([0.0; 2], 20.0, rng));
        let (way, flip) = (rng.u8(..3), if rng.bool() { 1.0 } else { -1.0 });
        let pivot = if way == 2 { [-9.0, 2.0] } else { [5.5, 2.0] };
        let hand =
            |time: f32| Pose::new(by.map(|it| it * time)).with_rotation(from + turn * time).with_scale([flip, 1.0]);
        let posed = |time| blade.clone().with_pose(hand(time).with_pivot(pivot));
        let mut world = World::new();
        match way {
            0 => world.insert(BODY, posed(0.0).swept().turning()),
            1 => world
                .insert(BODY, blade.clone().with_transform(posed(0.0).transform()).with_pivot(pivot).swept().turning()),
            _ => world.insert(BODY, blade.clone().with_position([9.0, -2.0]).swept()),
        };
        world.insert(50, Collider::empty().with_pose(hand(0.0)).turning());
        assert!(way < 2 || world.attach(BODY, 50));
        let targets = Vec::from_iter((0..8).map(|_| (scatter([0.0; 2], 70.0, rng), between(2.5, 5.0, rng))));
        for (key, &(center, radius)) in (0..).zip(&targets) {
            world.insert(key, Collider::new(Circle::new(center, radius)));
        }
        updated(&mut world);
        let touched = Vec::from_iter(world.touching(BODY));
        match way {
            0 => world.set_pose(BODY, hand(1.0).with_pivot(pivot)),
            1 => world.set_transform(BODY, posed(1.0).transform()),
            _ => world.set_pose(50, hand(1.0)),
        };
        let (events, steps) = (updated(&mut world), Vec::from_iter((0..=400).map(|step| posed(step as f32 / 400.0))));
        assert!(events.strikes(BODY).is_sorted_by_key(|(_, strike)| strike.t));
        for (key, &(center, radius)) in (0..).zip(&targets).filter(|(key, _)| !touched.contains(key)) {
            let meets = |radius| steps.iter().position(|it| it.shape().overlaps(Circle::new(center, radius)));
            let [early, late] = [1.5, -1.5].map(|more| meets(radius + more).map_or(9.0, |step| step as f32 / 400.0));
            let strike = events.strikes(BODY).find(|it| it.0 == key).map(|it| it.1);
            let time = strike.map_or(9.0, |it| it.t);
            assert!(early - 0.01 <= time && time <= late + 0.01, "{way} {early} {late} {strike:?}");
            if let Some(strike) = strike {
                let [x, y] = minus(strike.point, hand(time).position());
                let is_opposed = dot(strike.normal, [by[0] - y * turn, by[1] + x * turn]) < 0.5;
                assert!(is_opposed && !strike.started_inside && length(minus(strike.point, center)) < radius + 2.0);
            }
        }
    });
}
