//! Tests of the parallel code at small sizes. Unit tests lower `CROSSOVER`, so even small jobs use several threads.

use fastrand::Rng;

use crate::{Circle, HitMap, Hits, Mask, PairFinder};

fn on_every_pool(rounds: u64, mut check: impl FnMut(&mut Rng) + Send) {
    for threads in [2, 3, 7, 20] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..rounds).for_each(|seed| check(&mut Rng::with_seed(seed))));
    }
}

/// Random positions, from tightly piled to sparse. The spread is chosen separately for each axis.
fn positions(count: usize, rng: &mut Rng) -> Vec<[i32; 2]> {
    let reach = [(); 2].map(|()| 1 << rng.u32(..15));
    (0..count).map(|_| reach.map(|reach| rng.i32(0..reach))).collect()
}

fn all_pairs<T>(first: &[T], second: &[T], overlaps: impl Fn(&T, &T) -> bool) -> Vec<[u32; 2]> {
    let pairs = (0..first.len()).flat_map(|i| (0..second.len()).map(move |j| [i, j]));
    pairs.filter(|&[i, j]| overlaps(&first[i], &second[j])).map(|pair| pair.map(|index| index as u32)).collect()
}

#[test]
fn shared_crowds_of_any_lengths_match_the_all_pairs_loop() {
    let mut finder = PairFinder::new();
    on_every_pool(100, |rng| {
        let unit = [1.0, 1e-6][rng.usize(..2)];
        let [a, b] = [(); 2].map(|()| positions([0, 1, 2, 3, 17, 60, 900][rng.usize(..7)], rng));
        let circle = |at: &[i32; 2]| Circle::new(at.map(|value| value as f32 * unit), 4.0 * unit);
        let overlaps = |a: &[i32; 2], b: &[i32; 2]| circle(a).overlaps_circle(circle(b));
        assert_eq!(finder.between(&a, circle, &b, circle), all_pairs(&a, &b, overlaps));
        let mut within = all_pairs(&a, &a, overlaps);
        within.retain(|[i, j]| i < j);
        assert_eq!(finder.within(&a, circle), within);
    });
}

#[test]
fn shared_lists_of_any_length_match_the_plain_loop() {
    let mask = Mask::from_fn(20, 20, |[x, y]| x < y).unwrap();
    let (player, map, mut hits) = (mask.at([0, 0]), HitMap::new(&mask, &mask).unwrap(), Hits::new());
    on_every_pool(100, |rng| {
        let list = positions([0, 127, 190, 255, 2175, 4223][rng.usize(..6)] + rng.usize(..4), rng);
        let right: Vec<usize> = (0..list.len()).filter(|&index| player.overlaps(mask.at(list[index]))).collect();
        player.hits(&list, |&at| mask.at(at), &mut hits);
        assert_eq!(hits.iter().collect::<Vec<_>>(), right);
        map.hits([0, 0], &list, |&at| at, &mut hits);
        assert_eq!(hits.iter().collect::<Vec<_>>(), right);
        assert_eq!(player.hits_any(&list, |&at| mask.at(at)), !right.is_empty());
        assert_eq!(map.hits_any([0, 0], &list, |&at| at), !right.is_empty());
    });
}
