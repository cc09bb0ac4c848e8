//! Normals on pixels: those of the surface along which the mover can slide.

use hitmask::{Mask, Walker};
use hitmask_tests::{Picture, on_every_backend};

const STEPS: [[i32; 2]; 4] = [[0, 1], [0, -1], [1, 0], [-1, 0]];

fn degrees_between(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1]).abs().to_degrees()
}

#[test]
fn normals_follow_slopes_and_thin_lines_at_every_angle() {
    let ball = Picture::from_fn(13, 13, |[x, y]| (x - 6).pow(2) + (y - 6).pow(2) <= 40).mask();
    for degrees in 0..360_u16 {
        let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
        for thickness in [1.5, 500.0] {
            let slope = Picture::from_fn(160, 160, |[x, y]| {
                (-thickness..0.0).contains(&((x - 80) as f32 * cos + (y - 80) as f32 * sin))
            })
            .mask();
            for along in [-20.0, -9.0, 0.0, 7.0, 13.0, 21.0] {
                let (slope, from) = (slope.at([-80, -80]), [30.0 * cos - along * sin, 30.0 * sin + along * cos]);
                let ray = slope.raycast(from, [-30.0 * cos, -30.0 * sin]).unwrap();
                let sweep = ball
                    .at(from.map(|value| value as i32 - 6))
                    .sweep([(-60.0 * cos) as i32, (-60.0 * sin) as i32], slope)
                    .unwrap();
                for normal in [ray.normal, sweep.normal] {
                    assert!(
                        normal[0] * cos + normal[1] * sin > 10_f32.to_radians().cos(),
                        "{degrees}°, {thickness}: {normal:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_box_on_a_floor_has_an_upright_normal_in_corners_and_at_seams() {
    let (body, tile) = (Picture::full(20, 20).mask(), Picture::full(16, 16).mask());
    let tiles = [[-16, 0], [0, 0], [16, 0], [32, 0], [-16, -16], [-16, -32]];
    for x in 0..20 {
        assert_eq!(body.at([x, -30]).sweep_list([0, 50], &tiles, |&at| tile.at(at)).unwrap().1.normal, [0.0, -1.0]);
    }
}

#[test]
fn boxes_meet_by_their_faces_at_any_overhang() {
    on_every_backend(40, |rng| {
        let mut size = || [(); 2].map(|()| [1, 2, 3, 6, 16, 70][rng.usize(..6)]);
        let (mover, block) = (size(), size());
        let masks = [mover, block].map(|[width, height]| Picture::full(width, height).mask());
        for step @ [dx, dy] in STEPS {
            let across = usize::from(dx != 0);
            for along in 1 - mover[across]..block[across] {
                let start = if dx == 0 { [along, -200 * dy] } else { [-200 * dx, along] };
                let impact = masks[0].at(start).sweep([400 * dx, 400 * dy], masks[1].at([0, 0])).unwrap();
                assert_eq!(impact.normal, step.map(|along| -along as f32), "{mover:?} on {block:?} from {start:?}");
            }
        }
    });
}

#[test]
fn ground_on_a_thin_plate_or_a_ledge_is_level() {
    for (body, at, ground, ground_at) in [([2, 4], [1, -1], [6, 1], [0, 3]), ([2, 2], [-1, -2], [16, 16], [0, 0])] {
        let [body, ground] = [body, ground].map(|[width, height]| Picture::full(width, height).mask());
        let surfaces = Walker::new(at, 1).walk(&body, [0.0; 2], ground.at(ground_at));
        assert_eq!(surfaces.ground.unwrap().normal, [0.0, -1.0]);
    }
}

#[test]
fn a_floor_is_level_up_to_a_ramp_or_a_kerb() {
    let body = Picture::full(5, 9).mask();
    let rises: [fn(i32) -> i32; 5] = [|x| x + 1, |x| x / 2 + 1, |x| 3 * x + 3, |_| 2, |_| 40];
    for (kind, rise) in rises.into_iter().enumerate() {
        let ground = Mask::from_fn(100, 60, |[x, y]| y >= 50 - if x < 50 { 0 } else { rise(x - 50) }).unwrap();
        for x in 30..=45 {
            assert_eq!(body.at([x, -20]).sweep([0, 99], ground.at([0, 0])).unwrap().normal, [0.0, -1.0], "{kind} {x}");
        }
    }
}

#[test]
fn a_disc_rolls_off_a_corner_by_its_own_curve() {
    let block = Picture::full(100, 100).mask();
    for diameter in [41, 64, 91, 150] {
        let radius = diameter as f32 / 2.0;
        let is_inside = |[x, y]: [i32; 2]| (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius) <= radius;
        let disc = Picture::from_fn(diameter, diameter, is_inside).mask();
        for left in -diameter * 19 / 20..0 {
            let impact = disc.at([left, -300]).sweep([0, 400], block.at([0, 0])).unwrap();
            let center = impact.stop.map(|corner| corner as f32 + radius);
            let error = degrees_between(impact.normal, [center[0].min(0.0), center[1]]);
            assert!(error < 10.0, "{diameter} px at {left}: {error}° in {impact:?}");
        }
    }
}

#[test]
fn enlarged_stairs_are_smoothed() {
    for scale in 2..=4 {
        let slope = Mask::from_fn(120, 120, |[x, y]| x / scale + y / scale >= 120 / scale).unwrap();
        for x in 40..80 {
            let normal = slope.at([0, 0]).raycast([x as f32 + 0.5, 0.0], [x as f32 + 0.5, 200.0]).unwrap().normal;
            assert!(degrees_between(normal, [-1.0, -1.0]) < 15.0, "{scale} at {x}: {normal:?}");
        }
    }
}

#[test]
fn a_mover_has_the_normal_that_a_ray_has_on_the_minkowski_difference() {
    on_every_backend(300, |rng| {
        let (mover, obstacle) = (Picture::random(110, rng).mask(), Picture::random(110, rng).mask());
        let difference = hitmask::HitMap::new(&obstacle, &mover).unwrap().to_baked().unwrap();
        let (start, motion) = ([rng.i32(-150..150), rng.i32(-150..150)], [rng.i32(-40..40), rng.i32(-40..40)]);
        let motion = [motion[0] - start[0], motion[1] - start[1]];
        let [from, to] = [start, [start[0] + motion[0], start[1] + motion[1]]].map(|at| at.map(|x| x as f32 + 0.5));
        assert_eq!(
            mover.at(start).sweep(motion, obstacle.at([0, 0])).map(|impact| impact.normal),
            difference.placed().raycast(from, to).map(|hit| hit.normal)
        );
    });
}
