//! A bot that presses random keys, on random levels with moving platforms.

use fastrand::Rng;
use hitmask::{Circle, Collider, Events, Filter, Mask, Rect, Solid, Surfaces, Tile, TileMap, Walker, World};
use hitmask_tests::Picture;

const SOLIDS: u32 = 1;
const STILL: u32 = 2;
const LEDGES: u32 = 4;
const STEP: i32 = 3;
const NUDGE: i32 = 2;

/// It goes to and fro.
struct Platform {
    home: [i32; 2],
    velocity: [i32; 2],
    period: i32,
}

struct Level {
    world: World<usize>,
    platforms: Vec<Platform>,
    size: [i32; 2],
    /// −1 if it is mirrored about x = 0.
    sign: i32,
}

impl Level {
    fn random(seed: u64, sign: i32) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let shapes: [fn([i32; 2]) -> bool; 6] = [
            |_| true,
            |[x, y]| x + y >= 15,
            |[x, y]| x / 2 + y >= 15,
            |[x, y]| 3 * x + y >= 45,
            |[x, y]| x > (y * 7 % 5) / 3,
            |[_, y]| y == 8,
        ];
        let tiles = shapes.map(|shape| Picture::from_fn(16, 16, shape).mask());
        let mut maps = [(); 2].map(|()| TileMap::new(tiles.to_vec(), [16, 16], [30, 16]).unwrap());
        for [column, row] in (0..30).flat_map(|column| (0..16).map(move |row| [column, row])) {
            let (is_border, luck) = (column % 29 == 0 || row % 15 == 0, rng.u8(..100));
            let tile = Tile::new(if is_border { 0 } else { rng.u32(..6) });
            let tile = if rng.bool() == (sign > 0) { tile.flipped_x() } else { tile };
            let cell = [if sign > 0 { column } else { 29 - column }, row];
            if is_border || luck < if row == 14 { 60 } else { 12 } {
                maps[usize::from(!is_border && luck % 3 == 0)].set(cell, Some(tile)).unwrap();
            }
        }
        let [solid, ledges] =
            maps.map(|map| Collider::new(map).with_position([if sign > 0 { 0.0 } else { -480.0 }, 0.0]));
        let mut level = Self::on(solid, [480, 256], sign, rng);
        level.world.insert(101, ledges.one_way().with_layers(LEDGES, 0));
        level
    }

    fn on(solid: Collider, size: [i32; 2], sign: i32, rng: &mut Rng) -> Self {
        let (mut world, mut platforms) = (World::new(), Vec::new());
        world.insert(100, solid.with_layers(SOLIDS | STILL, 0));
        for key in 0..9 {
            let (home, half) = (size.map(|side| rng.i32(0..side)), [rng.i32(2..30), rng.i32(1..12)]);
            let velocity = [(); 2].map(|()| [0, 0, 1, -1, 3, 11][rng.usize(..6)]);
            let shape = match key % 4 {
                0 => Collider::new(Circle::new([0.0; 2], half[0] as f32)),
                _ => Collider::new(Rect::new(half.map(|half| -half), half.map(|half| 2 * half as u32))),
            };
            let shape = shape.with_position([(sign * home[0]) as f32, home[1] as f32]);
            world.insert(
                key,
                if key % 3 == 2 { shape.one_way().with_layers(LEDGES, 0) } else { shape.with_layers(SOLIDS, 0) },
            );
            platforms.push(Platform { home, velocity, period: rng.i32(5..60) });
        }
        Self { world, platforms, size, sign }
    }

    /// Returns the unmirrored position in each frame, and the numbers of frames spent grounded, pushed and crushed.
    fn play(mut self, frames: i32, seed: u64) -> (Vec<[i32; 2]>, [i32; 3]) {
        let (rng, sign, mut events) = (&mut Rng::with_seed(seed), self.sign, Events::new());
        let body = Picture::from_fn(10, 18, |[x, y]| seed.is_multiple_of(2) || y < 15 || (2..8).contains(&x)).mask();
        let options = Walker::new([0, 0], STEP as u32).with_corner_nudge(NUDGE as u32 * (seed as u32 % 3).min(1));
        let mut walker =
            if !seed.is_multiple_of(5) { options.with_max_slope(0.9) } else { options.with_grounded_steps() };
        let (mut run, mut fall, mut last, mut is_lost) = (0.0, 0.0_f32, Surfaces::default(), true);
        let (mut path, mut counts) = (Vec::new(), [0; 3]);
        for frame in 0..frames {
            while is_lost {
                let [x, y] = self.size.map(|side| rng.i32(0..side - 20));
                walker.set_position([if sign > 0 { x } else { -x - 10 }, y]);
                (is_lost, fall) = (!self.world.has_room(&body, walker.position(), Filter::ALL), 0.0);
            }
            for (key, Platform { home, velocity, period }) in self.platforms.iter().enumerate() {
                let gone = period - ((frame + 1) % (2 * period) - period).abs();
                self.world.set_position(
                    key,
                    [sign * (home[0] + gone * velocity[0]), home[1] + gone * velocity[1]].map(|it| it as f32),
                );
            }
            match rng.u8(..40) {
                0 | 1 => run = [-2.5, -0.3, 0.0, 0.7, 2.5, 6.0][rng.usize(..6)],
                2..5 if last.ground.is_some() => fall = -7.0,
                5 => walker.drop_through(),
                _ => fall = (fall + 0.4).min(9.0),
            }
            let before = walker.position();
            last = self.world.walk(&mut walker, &body, [sign as f32 * run, fall], Filter::ALL);
            self.check(&body, before, walker.position(), [run, fall], &last);
            fall = if last.ground.is_some() {
                0.0
            } else if last.ceiling.is_some() {
                fall.max(0.0)
            } else {
                fall
            };
            counts = [0, 1, 2]
                .map(|it| counts[it] + i32::from([last.ground.is_some(), last.pushed != [0, 0], last.crushed][it]));
            let [x, y] = walker.position();
            path.push([if sign > 0 { x } else { -x - 10 }, y]);
            is_lost = last.crushed && rng.u8(..9) == 0 || y > self.size[1] || frame % 500 == 499;
            self.world.update(&mut events);
        }
        (path, counts)
    }

    fn check(&self, body: &Mask, before: [i32; 2], after: [i32; 2], motion: [f32; 2], surfaces: &Surfaces<usize>) {
        let case = format!("from {before:?} to {after:?} by {motion:?}: {surfaces:?}");
        assert!(surfaces.crushed || self.world.has_room(body, after, Filter::layers(SOLIDS)), "inside, {case}");
        let [across, down] = motion.map(|along| along.abs().ceil() as i32);
        let own = [0, 1].map(|axis| (after[axis] - before[axis] - surfaces.pushed[axis]).abs());
        assert!(own[0] <= across + down * NUDGE && own[1] <= down + across * STEP + 1, "too far, {case}");
        // The limit is the fastest platform's move, doubled in case two platforms move the walker in one frame, plus
        // the steps that it is pushed over.
        assert!(surfaces.pushed[0].abs() <= 22 && surfaces.pushed[1].abs() <= 22 + 11 * STEP, "pushed too far, {case}");
        // The walker did not tunnel: there is a path around the static solids, within the bounding box of its moves.
        let slack =
            [surfaces.pushed[0].abs() + across + NUDGE * down, surfaces.pushed[1].abs() + down + STEP * across + 1];
        let is_open = |at: [i32; 2]| {
            (0..2).all(|it| {
                (before[it].min(after[it]) - slack[it]..=before[it].max(after[it]) + slack[it]).contains(&at[it])
            }) && self.world.has_room(body, at, Filter::layers(STILL))
        };
        let (mut seen, mut waiting) = (vec![before], vec![before]);
        while let Some(at @ [x, y]) = waiting.pop() {
            if at == after {
                return;
            }
            for next in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                if !seen.contains(&next) && is_open(next) {
                    seen.push(next);
                    waiting.push(next);
                }
            }
            waiting.sort_by_key(|at| -(at[0] - after[0]).abs() - (at[1] - after[1]).abs());
        }
        panic!("it crossed a solid, {case}");
    }
}

#[test]
fn it_is_never_inside_or_through_a_solid_and_a_mirrored_level_mirrors_its_path() {
    let mut totals = [0; 3];
    for seed in 0..40 {
        let [(path, counts), (mirrored, _)] = [1, -1].map(|sign| Level::random(seed, sign).play(2500, seed));
        let parting = path.iter().zip(&mirrored).position(|(a, b)| a != b);
        assert_eq!(parting.map(|frame| (frame, path[frame - 1], path[frame], mirrored[frame])), None, "seed {seed}");
        totals = [0, 1, 2].map(|it| totals[it] + counts[it]);
    }
    assert!(totals[0] > 20_000 && totals[1] > 1000 && totals[2] > 100, "grounded, pushed and crushed: {totals:?}");
}

/// `BOT_MAP` and `BOT_LAYER` name another map to play, such as Tiled's example platformer.
#[test]
fn it_plays_a_map_from_tiled() {
    let path = std::env::var("BOT_MAP").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/finite.tmx").into());
    let map = TileMap::open_tiled(path, &std::env::var("BOT_LAYER").unwrap_or("csv".into()), Solid::Visible).unwrap();
    let size = [0, 1].map(|axis| (map.cells().size[axis] * map.cell_size()[axis]).max(64) as i32);
    for seed in 0..10 {
        let (_, counts) = Level::on(Collider::new(map.clone()), size, 1, &mut Rng::with_seed(seed)).play(10_000, seed);
        assert!(counts[0] > 100, "{counts:?}");
    }
}
