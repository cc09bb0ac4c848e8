//! Every pair in a crowd, beside broccoli's broad phase with hitmask's own pair test.

use std::hint::black_box;

use fastrand::Rng;
use hitmask::{PairFinder, Placed};

use crate::sprites::{Offset, Sprite, pick};
use crate::table::Table;

type Member<'a> = (&'a Sprite, Offset);

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let (rng, finder) = (&mut Rng::with_seed(7), &mut PairFinder::new());
    // Each sprite has about six times its own area to itself.
    let spacing = 2.5 * sprites.iter().map(|sprite| f64::from(sprite.width * sprite.height).sqrt()).sum::<f64>()
        / sprites.len() as f64;
    for count in [1000, 10_000, 100_000, 1_000_000] {
        let side = (spacing * f64::from(count).sqrt()) as i32;
        let crowd: Vec<Member> =
            (0..count).map(|_| (pick(sprites, rng), [rng.i32(0..side), rng.i32(0..side)])).collect();
        let mut ours = || finder.within(black_box(&crowd), place).len();
        table
            .row(format!("crowd: {count} sprites"), crowd.len())
            .one_thread("broccoli", || broccoli_pairs(&crowd))
            .each_backend(&mut ours)
            .all_threads("parallel", ours);
    }
}

fn place<'a>(&(sprite, at): &Member<'a>) -> Placed<'a> {
    sprite.mask.at(at)
}

fn broccoli_pairs(crowd: &[Member]) -> Vec<[u32; 2]> {
    let rect = |&(sprite, [x, y]): &Member| broccoli::rect(x, x + sprite.width - 1, y, y + sprite.height - 1);
    let (mut boxes, mut pairs) = (crowd.iter().map(rect).zip(0_u32..).collect::<Vec<_>>(), Vec::new());
    broccoli::Tree::new(&mut boxes).find_colliding_pairs(|a, b| {
        if place(&crowd[a.1 as usize]).overlaps(place(&crowd[b.1 as usize])) {
            pairs.push([a.1, b.1]);
        }
    });
    pairs
}
