//! Times a pair of sprites with the per-pixel loop, and then with each back end.

use std::hint::black_box;

use fastrand::Rng;

use crate::sprites::{Offset, Set, Sprite, pick};
use crate::table::Table;

/// There are enough queries that the branch predictor cannot learn their answers.
const QUERIES: usize = 1 << 15;

type Query<'a> = (&'a Sprite, &'a Sprite, Offset);

pub fn run(table: &mut Table, sets: &[Set]) {
    let rng = &mut Rng::with_seed(2);
    for Set { name, art, sprites } in sets {
        // The tries are bounded, since a user's sprites may be too sparse to meet by chance.
        let tries = (0..256 * QUERIES).map(|_| random_query(sprites, rng));
        let hits: Vec<Query> = tries.filter(|&query| overlaps(query)).take(QUERIES).collect();
        if hits.is_empty() {
            continue;
        }
        let misses: Vec<Query> = hits.iter().map(|&query| backed_off(query, rng)).collect();
        for (kind, queries) in [("hits", &hits), ("near misses", &misses)] {
            table
                .row(format!("pair: {name} {art}, {kind}"), hits.len())
                .one_thread("per-pixel loop", || total(queries, |(a, b, at)| a.loop_overlaps(b, at).into()))
                .each_backend(|| total(queries, |query| overlaps(query).into()));
        }
        // It has no early exit, so the kind of art matters little.
        if ["solid", "thin"].contains(art) {
            continue;
        }
        table
            .row(format!("pair: {name} {art}, area"), hits.len())
            .one_thread("per-pixel loop", || total(&hits, |(a, b, at)| a.loop_area(b, at)))
            .each_backend(|| total(&hits, |(a, b, at)| a.mask.at([0, 0]).overlap_area(b.mask.at(at))));
    }
}

fn overlaps((a, b, offset): Query) -> bool {
    a.mask.at([0, 0]).overlaps(b.mask.at(offset))
}

fn total(queries: &[Query], answer: impl Fn(Query) -> u64) -> u64 {
    black_box(queries).iter().copied().map(answer).sum()
}

fn random_query<'a>(sprites: &'a [Sprite], rng: &mut Rng) -> Query<'a> {
    let (a, b) = (pick(sprites, rng), pick(sprites, rng));
    (a, b, a.near(b, rng))
}

/// Turns a hit into a miss that is one step away from a hit, where no early exit helps.
fn backed_off<'a>((a, b, mut at): Query<'a>, rng: &mut Rng) -> Query<'a> {
    let step = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]][rng.usize(..8)];
    while overlaps((a, b, at)) {
        at = [at[0] + step[0], at[1] + step[1]];
    }
    (a, b, at)
}
