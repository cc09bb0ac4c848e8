//! Timing with criterion, and the closing table of speed-ups.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use hitmask::Backend;
use rayon::{ThreadPool, ThreadPoolBuilder};

const SAMPLES: usize = 20;

pub struct Table {
    criterion: Criterion,
    one_thread: ThreadPool,
    rows: Vec<Row>,
    notes: Vec<String>,
}

/// One job done several ways, of which the first is the baseline.
struct Row {
    name: String,
    items: usize,
    /// Whether the entries are different jobs, so that each shows its time instead of a speed-up.
    has_no_baseline: bool,
    /// Each method's name and nanoseconds per item. The time is `None` if a filter skipped the method.
    ways: Vec<(String, Option<f64>)>,
}

impl Table {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(350))
            .configure_from_args();
        let one_thread = ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
        Self { criterion, one_thread, rows: Vec::new(), notes: Vec::new() }
    }

    /// Starts a row in which each method processes `items` items per call.
    pub fn row(&mut self, name: impl Into<String>, items: usize) -> &mut Self {
        self.rows.push(Row { name: name.into(), items, has_no_baseline: false, ways: Vec::new() });
        self
    }

    /// A row with no baseline.
    pub fn row_of_times(&mut self, name: impl Into<String>, items: usize) -> &mut Self {
        self.rows.push(Row { name: name.into(), items, has_no_baseline: true, ways: Vec::new() });
        self
    }

    pub fn one_thread<R>(&mut self, way: &str, work: impl FnMut() -> R + Send) -> &mut Self {
        measure(&mut self.criterion, &mut self.rows, Some(&self.one_thread), way, work);
        self
    }

    pub fn all_threads<R>(&mut self, way: &str, work: impl FnMut() -> R + Send) -> &mut Self {
        measure(&mut self.criterion, &mut self.rows, None, way, work);
        self
    }

    /// Times `work` with each back end, on one thread. The last back end, which is the fastest, stays pinned.
    pub fn each_backend<R>(&mut self, mut work: impl FnMut() -> R + Send) -> &mut Self {
        for backend in Backend::available() {
            backend.pin().expect("an available back end can be pinned");
            self.one_thread(&backend.to_string(), &mut work);
        }
        self
    }

    /// Adds a result that is not a timing to the end of the table.
    pub fn note(&mut self, text: String) {
        self.notes.push(text);
    }

    pub fn print(&self) {
        println!(
            "\nSpeed-ups over each row's baseline ({}, {} threads)",
            Backend::active(),
            rayon::current_num_threads()
        );
        let mut header = String::new();
        for Row { name, ways, has_no_baseline, .. } in
            self.rows.iter().filter(|row| row.ways.iter().any(|(_, time)| time.is_some()))
        {
            let names: String = ways.iter().map(|(way, _)| format!("{way:>16}")).collect();
            if names != header {
                println!("\n{:36}{names}", "");
                header = names;
            }
            let cell = |(index, (_, time)): (usize, &(String, Option<f64>))| match (ways[0].1, time) {
                (_, None) => format!("{:>16}", "-"),
                (Some(baseline), Some(time)) if index > 0 && !has_no_baseline => format!("{:>15.1}x", baseline / time),
                (_, Some(time)) => format!("{time:>13.1} ns"),
            };
            println!("{name:36}{}", ways.iter().enumerate().map(cell).collect::<String>());
        }
        self.notes.iter().for_each(|note| println!("\n{note}"));
    }
}

/// Adds the best of criterion's samples to the last row, since noise only ever adds time.
fn measure<R>(
    criterion: &mut Criterion,
    rows: &mut [Row],
    pool: Option<&ThreadPool>,
    way: &str,
    mut work: impl FnMut() -> R + Send,
) {
    let row = rows.last_mut().expect("a row is started before it is timed");
    let mut samples = Vec::new();
    let mut group = criterion.benchmark_group(&row.name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(row.items as u64));
    group.bench_function(way, |bencher| {
        bencher.iter_custom(|calls| {
            let mut timed = || {
                let start = Instant::now();
                (0..calls).for_each(|_| drop(black_box(work())));
                start.elapsed()
            };
            let time = match pool {
                Some(pool) => pool.install(timed),
                None => timed(),
            };
            samples.push(time.as_secs_f64() * 1e9 / (calls as f64 * row.items as f64));
            time
        });
    });
    group.finish();
    // All but the last `SAMPLES` samples are criterion's warm-up.
    let mut samples = samples.split_off(samples.len().saturating_sub(SAMPLES));
    samples.sort_by(f64::total_cmp);
    row.ways.push((way.into(), samples.first().copied()));
}
