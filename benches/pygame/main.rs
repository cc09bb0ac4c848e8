//! hitmask against pygame-ce's C, on one thread: `cargo bench --bench pygame`. Linux only.

mod chart;
mod peer;
#[allow(dead_code, reason = "the per-pixel loops serve the ladder")]
#[path = "../ladder/sprites.rs"]
mod sprites;

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use fastrand::Rng;
use hitmask::{Backend, HitMap, Hits};
use peer::Pygame;
use sprites::{Offset, Sprite};

type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The indices of two sprites, and the offset of the second.
type Query = (u32, u32, Offset);

/// There are enough queries that the branch predictor cannot learn their answers.
const QUERIES: usize = 1 << 16;

struct Race {
    pygame: Pygame,
    /// The two fastest back ends that this CPU supports.
    backends: Vec<Backend>,
    rows: Vec<(String, Vec<f64>)>,
}

fn main() -> Outcome<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let (mut sprites, mut sets) = (Vec::<Sprite>::new(), Vec::new());
    let usual = sprites::sets().map_err(|error| format!("HITMASK_SPRITES: {error}"))?;
    let sizes = usual.len();
    for set in usual.into_iter().chain(sprites::other_art()) {
        sets.push((
            format!("{} {}", set.name, set.art),
            sprites.len() as u32..(sprites.len() + set.sprites.len()) as u32,
        ));
        sprites.extend(set.sprites);
    }
    let backends: Vec<Backend> = Backend::available().collect();
    let mut race = Race { pygame: Pygame::start()?, backends: backends[backends.len() - 2..].into(), rows: Vec::new() };
    sprites.iter().try_for_each(|sprite| race.pygame.add(&sprite.mask))?;
    println!("| Query | pygame-ce | {} | {} |\n|---|--:|--:|--:|", race.backends[0], race.backends[1]);

    let (rng, mask) = (&mut Rng::with_seed(8), |number: u32| &sprites[number as usize].mask);
    let mut near = |first: Range<u32>, second: Range<u32>| -> Vec<Query> {
        let query = |_| {
            let (a, b) = (rng.u32(first.clone()), rng.u32(second.clone()));
            (a, b, sprites[a as usize].near(&sprites[b as usize], rng))
        };
        (0..QUERIES).map(query).collect()
    };
    for (name, numbers) in &sets {
        let queries = near(numbers.clone(), numbers.clone());
        let pairs = || black_box(&queries).iter().map(|&(a, b, at)| (mask(a).at([0, 0]), mask(b).at(at)));
        race.row(&format!("Pair, {name}"), "bitmask_overlap", &queries, || {
            pairs().filter(|(a, b)| a.overlaps(*b)).count() as u64
        })?;
        race.row(&format!("Area, {name}"), "bitmask_overlap_area", &queries, || {
            pairs().map(|(a, b)| a.overlap_area(b)).sum()
        })?;
    }

    let (middle, hits) = (sets[sizes / 2].1.clone(), &mut Hits::new());
    let (player, tree) = (middle.start, middle.end - 1);
    let copies = near(player..player + 1, tree..tree + 1);
    let (map, positions): (_, Vec<Offset>) =
        (HitMap::new(mask(player), mask(tree))?, copies.iter().map(|query| query.2).collect());
    race.row("Hit map", "bitmask_overlap", &copies, || {
        map.hits([0, 0], black_box(&positions), |&at| at, hits);
        hits.count() as u64
    })?;
    let screen: Vec<Query> =
        (0..QUERIES).map(|_| (player, rng.u32(middle.clone()), [rng.i32(-960..960), rng.i32(-540..540)])).collect();
    race.row("List, across a screen", "bitmask_overlap", &screen, || {
        mask(player).at([0, 0]).hits(black_box(&screen), |&(_, tree, at)| mask(tree).at(at), hits);
        hits.count() as u64
    })?;

    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/pygame.svg");
    std::fs::write(path, chart::svg(&race.backends, &race.rows))?;
    println!("\nThe chart is {path}");
    race.pygame.finish()
}

impl Race {
    /// Times the two libraries in turn, checks that their answers agree, and compares their best rounds.
    fn row(&mut self, name: &str, routine: &str, queries: &[Query], mut ours: impl FnMut() -> u64) -> Outcome<()> {
        self.pygame.set_queries(queries)?;
        let (mut theirs, mut mine, start) = (f64::MAX, vec![f64::MAX; self.backends.len()], Instant::now());
        while start.elapsed() < Duration::from_secs(2) {
            let (right, nanoseconds) = self.pygame.time(routine)?;
            theirs = theirs.min(nanoseconds);
            for (backend, best) in self.backends.iter().zip(&mut mine) {
                backend.pin()?;
                let round = Instant::now();
                let answer = ours();
                *best = best.min(round.elapsed().as_secs_f64() * 1e9);
                assert_eq!(answer, right, "{name} on {backend}");
            }
        }
        let ratios: Vec<f64> = mine.iter().map(|mine| theirs / mine).collect();
        println!("| {name} | {:.1} ns | {:.1}× | {:.1}× |", theirs / queries.len() as f64, ratios[0], ratios[1]);
        self.rows.push((name.into(), ratios));
        Ok(())
    }
}
