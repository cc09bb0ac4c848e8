//! Walking in a level: platforms, slopes, corner nudges and top-down movement. Each case also runs mirrored, and with y
//! up.

use hitmask::{Collider, Events, Filter, Mask, Surfaces, Tile, TileMap, Walker, World};
use hitmask_tests::{Picture, on_every_backend};

/// A small level, whose coordinates are given for y down and may be mirrored on either axis.
struct Stage {
    world: World<u8>,
    sizes: Vec<[i32; 2]>,
    walker: Walker,
    body: Mask,
    signs: [i32; 2],
}

fn on_every_stage(check: impl Fn(&mut Stage)) {
    on_every_backend(1, |_| {
        for signs in [[1, 1], [-1, 1], [1, -1], [-1, -1]] {
            println!("signs {signs:?}");
            check(&mut Stage {
                world: World::new(),
                sizes: Vec::new(),
                walker: Walker::new([0, 0], 1),
                body: Mask::default(),
                signs,
            });
        }
    });
}

impl Stage {
    /// Mirrors a position. Doing so twice gives the original.
    fn mirrored(&self, at: [i32; 2], size: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| if self.signs[axis] > 0 { at[axis] } else { -at[axis] - size[axis] })
    }

    fn collider(&mut self, picture: &Picture, at: [i32; 2]) -> (u8, Collider) {
        let size = [picture.width, picture.height];
        let mask = Picture::from_fn(size[0], size[1], |pixel| {
            picture
                .get([0, 1].map(|axis| if self.signs[axis] > 0 { pixel[axis] } else { size[axis] - 1 - pixel[axis] }))
        });
        self.sizes.push(size);
        (
            self.sizes.len() as u8 - 1,
            Collider::new(mask.mask()).with_position(self.mirrored(at, size).map(|it| it as f32)),
        )
    }

    fn solid(&mut self, picture: Picture, at: [i32; 2]) -> u8 {
        let (key, collider) = self.collider(&picture, at);
        self.world.insert(key, collider);
        key
    }

    fn block(&mut self, [width, height]: [i32; 2], at: [i32; 2]) -> u8 {
        self.solid(Picture::full(width, height), at)
    }

    fn one_way(&mut self, picture: Picture, at: [i32; 2]) -> u8 {
        let (key, collider) = self.collider(&picture, at);
        self.world.insert(key, collider.one_way());
        key
    }

    fn put(&mut self, key: u8, at: [i32; 2]) {
        self.world.set_position(key, self.mirrored(at, self.sizes[usize::from(key)]).map(|it| it as f32));
    }

    /// `walker` has the options; its own position is ignored.
    fn enter(&mut self, size: [i32; 2], at: [i32; 2], walker: Walker) {
        self.body = Picture::full(size[0], size[1]).mask();
        self.walker = if self.signs[1] > 0 { walker } else { walker.with_y_up() };
        self.walker.set_position(self.mirrored(at, size));
    }

    fn at(&self) -> [i32; 2] {
        self.mirrored(self.walker.position(), [self.body.width() as i32, self.body.height() as i32])
    }

    /// Finishes a frame: moves the walker and updates the world.
    fn walk(&mut self, motion: [f32; 2]) -> Surfaces<u8> {
        let motion = [0, 1].map(|axis| motion[axis] * self.signs[axis] as f32);
        let surfaces = self.world.walk(&mut self.walker, &self.body, motion, Filter::ALL);
        self.world.update(&mut Events::new());
        assert_eq!(serde_json::from_str::<Walker>(&serde_json::to_string(&self.walker).unwrap()).unwrap(), self.walker);
        surfaces
    }
}

fn step(height: u32) -> Walker {
    Walker::new([0, 0], height)
}

/// Level ground at y = 300, and from x = 100 a slope up to the right.
fn hill(degrees: f32) -> Picture {
    Picture::from_fn(400, 310, |[x, y]| (300 - y) as f32 <= (x - 99).max(0) as f32 * degrees.to_radians().tan())
}

#[test]
fn a_press_crushes_and_never_puts_a_body_through_the_floor() {
    on_every_stage(|stage| {
        stage.block([12, 2], [0, 10]);
        let press = stage.block([12, 8], [0, -2]);
        stage.enter([2, 4], [5, 6], step(1));
        for (y, motion) in [(-1, [0.0, 0.0]), (-1, [0.0, 0.0]), (0, [0.0, -9.0]), (-1, [0.0, 5.0])] {
            stage.put(press, [0, y]);
            assert!(stage.walk(motion).crushed && stage.at() == [5, 6], "{:?}", stage.at());
        }
        stage.put(press, [0, -30]);
        assert!(!stage.walk([0.0, 1.0]).crushed && stage.at() == [5, 6]);
        // The press passes right through the walker in one frame.
        stage.put(press, [0, 50]);
        assert!(stage.walk([0.0; 2]).crushed && stage.at() == [5, 6]);
        assert!(!stage.walk([0.0; 2]).crushed);
        stage.world.remove(press);
        let press = stage.block([7, 8], [0, -2]);
        stage.put(press, [0, -1]);
        assert!(stage.walk([1.0, 0.0]).crushed && !stage.walk([2.0, 0.0]).crushed && stage.at() == [8, 6]);
    });
}

#[test]
fn a_crushed_body_keeps_its_side_and_is_let_go() {
    for depth in 1..4 {
        on_every_stage(|stage| {
            let lift = stage.block([40, 9], [0, 20]);
            stage.block([40, 1], [0, 11]);
            stage.enter([4, 8], [5, 12], step(1));
            stage.put(lift, [0, 20 - depth]);
            assert!(stage.walk([0.0; 2]).crushed);
            stage.put(lift, [0, 29]);
            assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [5, 12]);

            stage.one_way(Picture::full(12, 2), [100, 10]);
            let press = stage.block([12, 8], [100, -2]);
            stage.enter([2, 4], [105, 6], step(1));
            stage.put(press, [100, depth - 2]);
            assert!((0..3).all(|_| stage.walk([0.0, 1.0]).crushed) && stage.at() == [105, 6]);

            stage.block([depth, 40], [207, -18]);
            stage.enter([8, 4], [199 + depth, 0], step(1).with_max_push(0));
            assert!(stage.walk([20.0, 0.0]).crushed && stage.at() == [199 + depth, 0]);
            assert!(!stage.walk([-4.0, 0.0]).crushed);
        });
    }
}

#[test]
fn a_body_that_grows_as_a_platform_moves_keeps_its_side() {
    for speed in [1, 4, 9] {
        on_every_stage(|stage| {
            let lift = stage.block([40, 2], [0, 20]);
            stage.block([2, 15], [15, 5]);
            stage.enter([5, 4], [11, 16], step(1));
            stage.put(lift, [speed, 20]);
            assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [10, 16], "{:?}", stage.at());

            let pusher = stage.block([2, 30], [108, 0]);
            stage.enter([4, 4], [109, 16], step(1));
            stage.put(pusher, [108 + speed, 0]);
            assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [110 + speed, 16], "{:?}", stage.at());
        });
    }
}

#[test]
fn a_body_with_room_all_the_while_is_not_crushed() {
    for (speed, order) in [(1, [6, 14]), (2, [6, 14]), (2, [14, 6]), (5, [6, 14])] {
        on_every_stage(|stage| {
            for x in order {
                let wall = stage.block([4, 20], [x, 0]);
                stage.put(wall, [x + speed, i32::from(x == 14)]);
            }
            stage.enter([4, 4], [10, 10], step(1));
            assert!(!stage.walk([0.0; 2]).crushed && stage.at()[0] == 10 + speed, "{:?}", stage.at());

            let ramp = stage.solid(Picture::from_fn(20, 20, |[x, y]| x + y >= 20), [100, 0]);
            stage.block([1, 11], [108, 0]);
            stage.enter([1, 1], [109, 10], step(1));
            stage.put(ramp, [100 - speed, 0]);
            assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [109, 10 - speed], "{:?}", stage.at());
        });
    }
}

#[test]
fn from_above_a_one_way_collider_stops_nothing() {
    on_every_stage(|stage| {
        stage.one_way(Picture::full(4, 4), [0, 0]);
        for [x, y] in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
            stage.enter([2, 2], [1 - 5 * x, 1 - 5 * y], step(0).top_down());
            assert!(stage.walk([x, y].map(|it| 10.0 * it as f32)).wall.is_none());
            assert_eq!(stage.at(), [1 + 5 * x, 1 + 5 * y]);
        }
    });
}

#[test]
fn a_solid_pushes_along_its_move_and_up_slopes() {
    on_every_stage(|stage| {
        let pusher = stage.block([8, 4], [-3, 3]);
        stage.enter([2, 2], [5, 3], step(1).with_max_push(0));
        stage.put(pusher, [0, 3]);
        let surfaces = stage.walk([0.0; 2]);
        assert_eq!((stage.at(), surfaces.crushed, surfaces.pushed), ([8, 3], false, [3 * stage.signs[0], 0]));
        stage.put(pusher, [1_000_000, 3]);
        assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [1_000_008, 3]);

        stage.solid(hill(30.0), [0, 0]);
        let wall = stage.block([4, 300], [80, 0]);
        stage.enter([6, 6], [84, 294], step(1));
        stage.put(wall, [150, 0]);
        assert!(!stage.walk([0.0, 1.0]).crushed && stage.at()[0] == 154 && stage.at()[1] < 270);
    });
}

#[test]
fn a_rider_is_carried_once_at_any_speed_and_keeps_its_ground() {
    on_every_stage(|stage| {
        let halves = [stage.block([4, 1], [0, 4]), stage.block([4, 1], [4, 4])];
        stage.enter([2, 2], [3, 2], step(1));
        for [x, y] in [[2, 0], [2, 1], [-90, 700], [5000, -40_000], [4999, -40_001]] {
            stage.put(halves[0], [x, y + 4]);
            stage.put(halves[1], [x + 4, y + 4]);
            let surfaces = stage.walk([0.0, 0.3]);
            assert_eq!((stage.at(), surfaces.ground.map(|it| it.obstacle)), ([x + 3, y + 2], Some(0)));
        }
        // The walker follows the platform that ends up highest.
        stage.put(halves[0], [4999, -39_990]);
        stage.put(halves[1], [5004, -40_000]);
        assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [5003, -40_002]);
    });
}

#[test]
fn a_wall_scrapes_a_rider_off_and_a_ceiling_crushes_it() {
    on_every_stage(|stage| {
        let lift = stage.block([40, 2], [0, 20]);
        stage.block([1, 10], [15, 10]);
        stage.block([40, 1], [0, 5]);
        stage.enter([4, 4], [5, 16], step(1));
        stage.put(lift, [9, 20]);
        assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [11, 16]);
        stage.put(lift, [9, -20]);
        assert!(stage.walk([0.0; 2]).crushed && stage.at() == [11, 6]);
    });
}

#[test]
fn freeing_keeps_to_its_side_and_to_its_limit() {
    on_every_stage(|stage| {
        stage.block([1, 90], [20, 0]);
        stage.block([14, 90], [6, 0]);
        stage.enter([2, 2], [17, 40], step(1).with_max_push(5));
        assert!(stage.walk([0.0; 2]).crushed && stage.at() == [17, 40]);
        stage.enter([2, 2], [17, 40], step(1));
        assert!(!stage.walk([0.0; 2]).crushed && stage.at() == [4, 40]);
    });
    on_every_backend(1, |_| {
        let (body, rock) = (Picture::full(2, 2).mask(), Picture::full(20, 20).mask());
        let mut walker = Walker::new([9, 3], 1).with_max_push(4);
        assert!(walker.walk(&body, [0.0, 3.0], rock.at([0, 0])).crushed && walker.position() == [9, 3]);
        assert_eq!(walker.with_max_push(5).walk(&body, [0.0; 2], rock.at([0, 0])).pushed, [0, -5]);
    });
}

#[test]
fn a_one_way_platform_is_solid_only_from_above() {
    on_every_stage(|stage| {
        let ledge = stage.one_way(Picture::full(6, 1), [0, 3]);
        stage.enter([2, 4], [1, 1], step(1));
        assert!(stage.walk([0.0, 1.0]).ground.is_none() && stage.at() == [1, 2]);
        stage.put(ledge, [0, 4]);
        stage.enter([2, 2], [2, 5], step(1));
        assert!(stage.walk([0.0, -5.0]).ceiling.is_none() && stage.at() == [2, 0]);
        assert!(stage.walk([0.0, 900.0]).ground.is_some() && stage.at() == [2, 2]);
        stage.put(ledge, [1, -6]);
        assert!(stage.walk([0.0; 2]).ground.is_some() && stage.at() == [3, -8]);
        stage.walker.drop_through();
        assert!(stage.walk([0.0, 0.4]).ground.is_none() && stage.walk([0.0, 9.0]).ground.is_none());
        // The ledge does not block from the side. When it rises, it picks up a body that was not yet standing on it.
        stage.enter([2, 6], [-9, -9], step(1));
        assert!(stage.walk([30.0, 0.0]).wall.is_none() && stage.at() == [21, -9]);
        stage.enter([2, 2], [2, -20], step(1));
        stage.put(ledge, [1, -50]);
        assert!(stage.walk([0.0; 2]).ground.is_some() && stage.at() == [2, -52]);
    });
}

#[test]
fn one_way_slopes_are_walked_and_one_collider_can_be_many_ledges() {
    on_every_stage(|stage| {
        stage.one_way(Picture::from_fn(60, 33, |[x, y]| (0..3).contains(&(y - 30 + x / 2))), [0, 0]);
        stage.enter([4, 8], [0, 0], step(1).with_max_slope(0.9));
        stage.walk([0.0, 99.0]);
        for speed in [2.0, -1.5] {
            assert!((0..22).all(|_| stage.walk([speed, 0.5]).ground.is_some()));
        }
        // A body that is partly through the slope falls on. One that falls onto it sideways lands.
        stage.enter([12, 8], [20, 9], step(1));
        assert!(stage.walk([0.0, 30.0]).ground.is_none() && stage.at() == [20, 39]);
        stage.enter([4, 8], [0, 5], step(1));
        assert!(stage.walk([40.0, 3.0]).ground.is_some() && stage.at() == [40, 1]);

        stage.one_way(Picture::from_fn(9, 20, |[_, y]| y % 6 == 0), [100, 0]);
        stage.enter([2, 9], [102, -6], step(1));
        assert_eq!((stage.walk([0.0, 9.0]).ground.map(|it| it.obstacle), stage.at()), (Some(1), [102, -3]));
    });
}

#[test]
fn steep_ground_is_a_wall_even_to_a_jumper() {
    for (degrees, limit) in [(85.0, 50.0), (70.0, 45.0), (55.0, 45.0), (40.0, 30.0), (20.0, 12.0_f32)] {
        on_every_stage(|stage| {
            stage.solid(hill(degrees), [0, 0]);
            stage.enter([12, 24], [60, 276], step(4).with_max_slope(limit.to_radians()));
            let mut fall = 0.0;
            for frame in 0..600 {
                fall += 0.4;
                if stage.walk([2.0, fall]).ground.is_some() {
                    assert!(stage.at()[1] >= 276 - 4, "{degrees}°: stands at {:?}", stage.at());
                    fall = if frame < 400 { -7.0 } else { 0.0 };
                }
            }
            assert!(stage.at()[1] >= 276 - 4);
            stage.enter([12, 24], [88 + (60.0 / degrees.to_radians().tan()) as i32, 100], stage.walker);
            assert!((0..200).any(|_| stage.walk([0.0, 2.0]).ground.is_some()) && stage.at()[1] >= 272, "{degrees}°");
        });
    }
}

#[test]
fn walkable_ground_is_climbed_whatever_the_step_and_does_not_creep() {
    for (degrees, limit, height) in
        [(45.0, 45.0, 1), (44.0, 45.0, 0), (60.0, 62.0, 1), (26.6, 30.0, 2), (5.0, 6.0_f32, 1)]
    {
        on_every_stage(|stage| {
            stage.solid(hill(degrees), [0, 0]);
            stage.block([9, 300], [230, 0]);
            stage.enter([12, 24], [60, 276], step(height).with_max_slope(limit.to_radians()).with_corner_nudge(2));
            for speed in [1.7, -1.7] {
                for _ in 0..100 {
                    assert!(stage.walk([speed, 1.0]).ground.is_some(), "{degrees}° at {:?}", stage.at());
                    let at = stage.at();
                    assert!(stage.walk([0.0, 3.0]).ground.is_some() && stage.at() == at);
                }
                assert!(speed < 0.0 || stage.at()[0] == 218, "{degrees}° stops at {:?}", stage.at());
            }
        });
    }
}

#[test]
fn a_kerb_is_not_a_slope() {
    for (kerb, height, limit) in [(4, 4, 45.0), (5, 4, 45.0), (1, 1, 5.0), (2, 1, 70.0_f32)] {
        on_every_stage(|stage| {
            stage.solid(Picture::from_fn(200, 20, |[x, y]| y >= 10 - if x < 100 { 0 } else { kerb }), [0, 0]);
            stage.enter([12, 24], [60, -14], step(height).with_max_slope(limit.to_radians()));
            assert!((0..40).all(|_| stage.walk([2.0, 1.0]).ground.is_some()));
            assert_eq!(stage.at(), if kerb <= height as i32 { [140, -14 - kerb] } else { [88, -14] });
        });
    }
}

#[test]
fn a_nudge_slips_past_corners_and_bumps_but_never_off_a_ledge() {
    on_every_stage(|stage| {
        stage.solid(Picture::from_fn(120, 200, |[x, y]| x >= 100 || [x, y] == [99, 90]), [0, 0]);
        let walker = step(3).with_corner_nudge(2);
        for (from, motion, end) in
            [(100, [0.0, -20.0], 80), (60, [0.0, 20.0], 80), (60, [3.0, 20.0], 80), (100, [3.0, -20.0], 80)]
        {
            stage.enter([12, 24], [88, from], walker);
            let surfaces = stage.walk(motion);
            assert!(stage.at() == [87, end] && surfaces.ground.or(surfaces.ceiling).is_none(), "{:?}", stage.at());
        }
        stage.enter([12, 24], [88, 60], walker);
        assert!((0..40).all(|_| stage.walk([1.0, 1.0]).ground.is_none()));
        // Pressing on the wall, it ducks the last two pixels under the bump.
        assert_eq!(stage.at(), [88, 102]);

        stage.block([20, 5], [0, 50]);
        for (x, end) in [(18, [20, 46]), (17, [17, 55])] {
            stage.enter([12, 24], [x, 56], walker);
            assert_eq!((stage.walk([0.0, -10.0]).ceiling.is_some(), stage.at()), (x == 17, end));
        }
        stage.enter([12, 24], [19, 10], walker);
        assert!(stage.walk([0.0, 30.0]).ground.is_some() && stage.at() == [19, 26]);
        // Sideways in the air, over a ledge and under an overhang.
        for (y, end) in [(28, 26), (53, 55)] {
            stage.enter([12, 24], [22, y], step(0).with_corner_nudge(2));
            assert!(stage.walk([-5.0, 0.0]).wall.is_none() && stage.at() == [17, end]);
        }
    });
}

#[test]
fn an_option_forbids_warping_on_to_a_ledge() {
    on_every_stage(|stage| {
        stage.block([4, 12], [4, 0]);
        for (walker, end) in [(step(3), [3, -2]), (step(3).with_grounded_steps(), [2, 1])] {
            stage.enter([2, 2], [2, 1], walker);
            stage.walk([1.0, 0.5]);
            assert_eq!(stage.at(), end);
        }
    });
}

#[test]
fn from_above_it_slides_along_slanted_walls_alike_on_every_side() {
    for is_transposed in [false, true] {
        let turned = |[x, y]: [i32; 2]| if is_transposed { [y, x] } else { [x, y] };
        on_every_stage(|stage| {
            stage.solid(Picture::from_fn(200, 200, |pixel| turned(pixel)[1] <= turned(pixel)[0]), [-100, -100]);
            for (from, motion, end) in [([2, 4], [4, 0], [4, 6]), ([5, 7], [0, -4], [3, 5]), ([4, 6], [3, -3], [4, 6])]
            {
                stage.enter([2, 2], turned(from), step(1).top_down());
                let surfaces = stage.walk(turned(motion).map(|it| it as f32));
                // `end` is the motion projected on to the wall. The body may be one step of the staircase from there.
                let error: u32 = (0..2).map(|axis| stage.at()[axis].abs_diff(turned(end)[axis])).sum();
                assert!(error <= u32::from(from != end), "from {from:?} to {:?}", turned(stage.at()));
                assert!(surfaces.wall.is_some() && surfaces.ground.is_none());
            }
            stage.enter([2, 2], turned([100, 5]), step(1).top_down());
            assert!((0..20).all(|_| stage.walk(turned([-1, 0]).map(|it| it as f32 * 0.1)).wall.is_some()));
        });
    }
}

#[test]
fn walkers_stand_on_each_other_and_can_ask_for_room() {
    on_every_backend(1, |_| {
        let mut map = TileMap::new(vec![Picture::full(16, 16).mask()], [16, 16], [20, 4]).unwrap();
        (0..20).map(|column| [column, 3]).chain([[9, 1]]).for_each(|cell| map.set(cell, Some(Tile::new(0))).unwrap());
        let (body, mut world) = (Picture::full(10, 12).mask(), World::new());
        let mut walkers = [Walker::new([20, 36], 1), Walker::new([22, 24], 1), Walker::new([80, 36], 1)];
        world.insert(9, Collider::new(map));
        (0..3).for_each(|key| {
            _ = world
                .insert(key, Collider::new(body.clone()).with_position(walkers[key].position().map(|it| it as f32)))
        });
        for _ in 0..60 {
            for (key, walker) in walkers.iter_mut().enumerate() {
                let surfaces = world.walk(walker, &body, [[1.5, 0.0, 0.0][key], 1.0], Filter::ALL.except(key));
                world.set_position(key, walker.position().map(|it| it as f32));
                assert_eq!(surfaces.ground.unwrap().obstacle, [9, 0, 9][key]);
            }
            world.update(&mut Events::new());
        }
        assert_eq!(walkers.map(|walker| walker.position()), [[70, 36], [72, 24], [80, 36]]);
        let tall = Picture::full(10, 24).mask();
        assert!(world.has_room(&tall, [120, 24], Filter::ALL) && !world.has_room(&tall, [140, 24], Filter::ALL));
    });
}
