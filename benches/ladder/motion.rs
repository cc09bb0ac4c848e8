//! Compares sweeps, push-out and rays with loops that test one position at a time.

use std::hint::black_box;

use fastrand::Rng;
use hitmask::Walker;

use crate::sprites::{Offset, Sprite, pick};
use crate::table::Table;

const REACH: i32 = 24;

/// The obstacle, which sits at the origin; the mover; where it starts; and its motion.
type Move<'a> = (&'a Sprite, &'a Sprite, Offset, Offset);

type Overlaps = fn(&Sprite, &Sprite, Offset) -> bool;

pub fn run(table: &mut Table, movers: &[Sprite], obstacles: &[Sprite]) {
    let rng = &mut Rng::with_seed(6);
    let random_move = |_| {
        let (obstacle, mover) = (pick(obstacles, rng), pick(movers, rng));
        (obstacle, mover, obstacle.near(mover, rng), [rng.i32(-200..200), rng.i32(-200..200)])
    };
    let by_masks: Overlaps = |a, b, at| a.mask.at([0, 0]).overlaps(b.mask.at(at));
    let (mut stuck, free): (Vec<Move>, Vec<Move>) =
        (0..4096).map(random_move).partition(|&(a, b, at, _)| by_masks(a, b, at));
    stuck.truncate(256);
    let mut disc: Vec<Offset> = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| [x, y])).collect();
    disc.retain(|[x, y]| x * x + y * y <= REACH * REACH);
    disc.sort_by_key(|[x, y]| x * x + y * y);
    let search =
        |(a, b, [x, y], _): Move, overlaps: Overlaps| disc.iter().any(|[dx, dy]| !overlaps(a, b, [x + dx, y + dy]));

    table
        .row("sweep", free.len())
        .one_thread("per-pixel loop", || count(&free, |query| step(query, Sprite::loop_overlaps)))
        .one_thread("mask a step", || count(&free, |query| step(query, by_masks)))
        .one_thread("hitmask", || count(&free, |(a, b, at, by)| b.mask.at(at).sweep(by, a.mask.at([0, 0])).is_some()));
    table
        .row("push-out", stuck.len())
        .one_thread("per-pixel loop", || count(&stuck, |query| search(query, Sprite::loop_overlaps)))
        .one_thread("mask a step", || count(&stuck, |query| search(query, by_masks)))
        .one_thread("hitmask", || {
            count(&stuck, |(a, b, at, _)| b.mask.at(at).push_out(a.mask.at([0, 0]), REACH as u32).is_some())
        });
    let ray = |(a, _, [x, y], [dx, dy]): Move| {
        a.mask.at([0, 0]).raycast([x as f32, y as f32], [(x + dx) as f32, (y + dy) as f32]).is_some()
    };
    table.row("raycast", free.len()).one_thread("time", || count(&free, ray));
    let walk = |(a, b, at, by): Move| {
        Walker::new(at, 3).walk(&b.mask, by.map(|value| value as f32 / 20.0), a.mask.at([0, 0])).ground.is_some()
    };
    table.row("walk", free.len()).one_thread("time", || count(&free, walk));
}

fn count(moves: &[Move], answer: impl Fn(Move) -> bool) -> usize {
    black_box(moves).iter().filter(|&&query| answer(query)).count()
}

/// Whether a walk along the line, one axis step at a time, is blocked.
fn step((obstacle, mover, mut at, [dx, dy]): Move, overlaps: Overlaps) -> bool {
    let mut error = dy.abs() - dx.abs();
    (0..dx.abs() + dy.abs()).any(|_| {
        at = if error < 0 { [at[0] + dx.signum(), at[1]] } else { [at[0], at[1] + dy.signum()] };
        error += if error < 0 { 2 * dy.abs() } else { -2 * dx.abs() };
        overlaps(obstacle, mover, at)
    })
}
