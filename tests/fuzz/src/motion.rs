//! Sweeps, push-out, rays and walking.

use arbitrary::Arbitrary;
use hitmask::{Placed, Walker};
use hitmask_tests::{searched, stepped};

use crate::masks::Sprites;
use crate::values::{Origin, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct Move {
    mover: u8,
    origin: Origin,
    start: [i8; 2],
    obstacles: [Option<(u8, [i8; 2])>; 3],
    kind: Kind,
}

#[derive(Arbitrary, Debug)]
enum Kind {
    Sweep([i8; 2], u8),
    LongSweep([i32; 2]),
    Push(u8),
    Ray(Vector, Vector),
    Walk(u32, [Vector; 3]),
}

impl Move {
    pub fn check(self, sprites: &Sprites) {
        let Self { origin, start, .. } = self;
        let mask = &sprites.get(self.mover).mask;
        let obstacles = self.obstacles.map(|item| item.map(|(slot, at)| sprites.get(slot).mask.at(origin.plus(at))));
        let (start @ [x, y], is_hit) = (origin.plus(start), |at| mask.at(at).hits_any(&obstacles, |&placed| placed));
        // Near the limits of `i32`, the positions that the oracles try would overflow.
        let has_oracle = x.unsigned_abs().max(y.unsigned_abs()) < i32::MAX as u32 - 1000;
        let is_blocked = |[dx, dy]: [i32; 2]| is_hit([x + dx, y + dy]);
        match self.kind {
            Kind::Sweep(direction, scale) => {
                let motion = direction.map(|along| i32::from(along) * i32::from(scale % 4));
                let stop = mask.at(start).sweep_list(motion, &obstacles, |&placed| placed).map(|(_, hit)| hit.stop);
                if has_oracle {
                    let right = if is_hit(start) { Some([[0; 2]; 2]) } else { stepped(motion, is_blocked) };
                    assert_eq!(stop, right.map(|[[dx, dy], _]| [x + dx, y + dy]));
                }
            }
            Kind::LongSweep(motion) => {
                if let Some((_, hit)) = mask.at(start).sweep_list(motion, &obstacles, |&placed| placed) {
                    assert!(hit.started_inside == is_hit(start) && hit.normal.iter().all(|value| value.is_finite()));
                    assert!(!has_oracle || is_hit(hit.stop) == hit.started_inside);
                }
            }
            Kind::Push(reach) => {
                let push = mask.at(start).push_out_list(&obstacles, |&placed| placed, u32::from(reach % 40));
                assert!(!has_oracle || push.map(|push| push.by) == searched(i32::from(reach % 40), is_blocked));
            }
            Kind::Ray(from, to) => {
                let is_tame = from.iter().chain(&to).all(|number| number.is_tame());
                let (from, to) = (floats(from), floats(to));
                let hit = Placed::raycast_list(from, to, &obstacles, |&placed| placed);
                if let Some((index, hit)) = hit {
                    assert!((0.0..=1.0).contains(&hit.t), "{hit:?}");
                    assert!(!has_oracle || obstacles[index].unwrap().contains(hit.pixel));
                }
                let is_well_inside = |t: f32| {
                    [[-0.01, -0.01], [-0.01, 0.01], [0.01, -0.01], [0.01, 0.01]].iter().all(|nudge| {
                        let pixel = [0, 1].map(|i| (from[i] + (to[i] - from[i]) * t + nudge[i]).floor() as i32);
                        obstacles.iter().flatten().any(|obstacle| obstacle.contains(pixel))
                    })
                };
                let end = hit.map_or(1.0, |(_, hit)| hit.t);
                assert!(!is_tame || end == 0.0 || !(0..300).any(|step| is_well_inside(end * step as f32 / 300.0)));
            }
            Kind::Walk(step_height, motions) => {
                let mut walker = Walker::new(start, step_height);
                for motion in motions {
                    let was_free = !is_hit(walker.position());
                    walker.walk_list(mask, floats(motion), &obstacles, |&placed| placed);
                    assert!(!was_free || !is_hit(walker.position()), "{walker:?}");
                }
            }
        }
    }
}
