//! Times `visible` against a fan of rays, and against a roguelike library that has one cell for each pixel.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{IVec2, Vec2};
use hitmask::{Baked, Circle, Collider, Filter, Mask, Placed, Polygon, Sight, World};
use symmetric_shadowcasting::compute_fov;

use crate::table::Table;

const SIDE: i32 = 2048;
const ROOM: i32 = 256;
const EYES: usize = 16;
const RAYS: u16 = 360;

pub fn run(table: &mut Table) {
    let rng = &mut Rng::with_seed(26);
    let level = rooms(rng);
    let walls = level.at([0, 0]);
    let cells: Vec<bool> = (0..SIDE * SIDE).map(|index| level.get([index % SIDE, index / SIDE])).collect();
    // The grid's eye can only be at the centre of a cell.
    let pixels = std::iter::repeat_with(|| IVec2::from([(); 2].map(|()| rng.i32(512..SIDE - 512))));
    let eyes: Vec<Vec2> = pixels.filter(|&it| !level.get(it)).map(|it| it.as_vec2() + 0.5).take(EYES).collect();
    let (mut world, mut view) = (World::new(), Baked::default());
    world.insert(0, Collider::new(level.clone()));

    for radius in [100_u16, 200, 400] {
        let side = 2 * u32::from(radius) + 3;
        let mut lit = Mask::new(side, side).expect("the size is small");
        let mut lit_cells = vec![false; (side * side) as usize];
        let sights: Vec<Sight> = eyes.iter().map(|&eye| Sight::new(eye, radius.into())).collect();
        table
            .row(format!("sight: radius {radius}"), EYES)
            .one_thread("fan of rays", || sights.iter().for_each(|&sight| fan(walls, sight, &mut lit)))
            .one_thread("shadowcasting", || sights.iter().for_each(|&sight| grid(&cells, sight, &mut lit_cells)))
            .one_thread("visible", || sights.iter().for_each(|&sight| walls.visible(sight, &mut view).unwrap()))
            .one_thread("in a world", || {
                sights.iter().for_each(|&sight| world.visible(sight, Filter::ALL, &mut view).unwrap());
            });
    }
}

/// Square rooms with a door in each wall, and about three round pillars in each.
fn rooms(rng: &mut Rng) -> Mask {
    let is_wall = |across: i32, along: i32| across % ROOM < 12 && !(100..160).contains(&(along % ROOM));
    let mut level = Mask::from_fn(SIDE as u32, SIDE as u32, |[x, y]| is_wall(x, y) || is_wall(y, x))
        .expect("the size is within the limits");
    for _ in 0..200 {
        level.draw(Circle::new([(); 2].map(|()| SIDE as f32 * rng.f32()), 6.0 + 14.0 * rng.f32()));
    }
    level
}

/// Joins the ends of the rays into a polygon, and draws it with the eye in the middle of `lit`.
fn fan(walls: Placed, sight: Sight, lit: &mut Mask) {
    let (eye, middle) = (Vec2::from(sight.eye()), sight.radius() + 1.5);
    let ends = (0..RAYS).map(|ray| {
        let reach = Vec2::from_angle(TAU * f32::from(ray) / f32::from(RAYS)) * sight.radius();
        reach * walls.raycast(eye, eye + reach).map_or(1.0, |hit| hit.t) + middle
    });
    lit.clear();
    lit.draw(&Polygon::new(ends).expect("a fan does not cross itself"));
}

/// The library has no radius, so cells beyond it count as walls.
fn grid(cells: &[bool], sight: Sight, lit: &mut [bool]) {
    let ([left, top], radius) = (sight.eye().map(|along| along as isize), sight.radius() as isize);
    lit.fill(false);
    compute_fov(
        (0, 0),
        &mut |(x, y)| x * x + y * y > radius * radius || cells[((top + y) * SIDE as isize + left + x) as usize],
        &mut |(x, y)| lit[((y + radius + 1) * (2 * radius + 3) + x + radius + 1) as usize] = true,
    );
}
