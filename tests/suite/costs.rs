//! Time and memory must be proportional to the real work. Each input here would take many minutes if the cost grew with
//! the area of a bounding box, or with the product of two sizes. Calls and allocations are counted, and time is not.

use std::sync::atomic::{AtomicU64, Ordering};

use hitmask::{Circle, Mask, Placed, Polygon, Pose, Walker};
use hitmask_tests::Picture;

fn grid(columns: i32, rows: i32) -> Vec<[i32; 2]> {
    (0..columns * rows).map(|index| [index % columns * 16, index / columns * 16]).collect()
}

/// Runs `work`, which must stay within a number of allocations, and of bytes in all.
#[track_caller]
fn within<R>(allocations: u64, bytes: u64, work: impl FnOnce() -> R) -> R {
    let mut result = None;
    let used = allocation_counter::measure(|| result = Some(work()));
    assert!(used.count_total <= allocations && used.bytes_total <= bytes, "{used:?}");
    result.unwrap()
}

/// Runs a query on `places`, which may look at each only a few times, and use memory in proportion to their number.
#[track_caller]
fn linear<'m, R>(places: &[[i32; 2]], mask: &'m Mask, query: impl FnOnce(&dyn Fn(&[i32; 2]) -> Placed<'m>) -> R) -> R {
    let (calls, count) = (AtomicU64::new(0), places.len() as u64);
    let place = |&at: &[i32; 2]| {
        calls.fetch_add(1, Ordering::Relaxed);
        mask.at(at)
    };
    let result = within(200, 1024 * count, || query(&place));
    assert!((count..=16 * count).contains(&calls.load(Ordering::Relaxed)), "{calls:?} calls for {count}");
    result
}

#[test]
fn many_obstacles_cost_only_those_near_each_step() {
    let (body, tile) = (Picture::full(12, 24).mask(), Picture::full(16, 16).mask());
    let (field, floor) = (grid(500, 500), grid(100_000, 1));
    let push = linear(&field, &tile, |place| body.at([4000, 3990]).push_out_list(&field, place, u32::MAX)).unwrap();
    assert_eq!(push.by, [4000, 0]);

    let mut walker = Walker::new([0, -24], 2);
    assert!(linear(&floor, &tile, |place| walker.walk_list(&body, [1.5e6, 1.0], &floor, place)).ground.is_some());
    assert_eq!(walker.position(), [1_500_000, -24]);

    // In the air all the way, and stopped by each stair in turn.
    let stairs: Vec<[i32; 2]> = (0..50_000).map(|step| [16 * step, -step]).collect();
    let mut walker = Walker::new([0, -24], 2);
    linear(&stairs, &tile, |place| walker.walk_list(&body, [790_000.0, -0.5], &stairs, place));
    assert_eq!(walker.position(), [790_000, -24 - 790_011 / 16]);

    // The ray passes through a corner of every dot.
    let (dot, diagonal) = (Picture::full(1, 1).mask(), (0..200_000).map(|step| [step + 1, step]).collect::<Vec<_>>());
    assert_eq!(linear(&diagonal, &dot, |place| Placed::raycast_list([0.5; 2], [200_000.5; 2], &diagonal, place)), None);
}

#[test]
fn thin_slanted_shapes_cost_their_pixels() {
    let bar = Picture::full(50_000, 2).mask();
    for degrees in [10.0_f32, 45.0, 80.0, 135.0] {
        let turned = |degrees: f32| {
            let pose = Pose::new([0.0; 2]).with_pivot([25_000.0, 1.0]).with_scale([100.0, 1.0]);
            bar.posed(pose.with_rotation(degrees.to_radians()))
        };
        let (a, b) = (turned(degrees), turned(degrees + 90.0));
        let shared = Picture::from_fn(9, 9, |[x, y]| a.contains([x - 4, y - 4]) && b.contains([x - 4, y - 4]));
        assert_eq!(within(16, 1 << 20, || a.overlap_area(b)), shared.solid().count() as u64);
        assert_eq!(a.first_overlap(b), shared.solid().next().map(|[x, y]| [x - 4, y - 4]));
        let used = allocation_counter::measure(|| assert!(a.overlap_mask(b).unwrap().mask().width() < 9));
        assert!(used.bytes_max < 4096, "{used:?}");
    }
    let (mut mask, sliver) = (Mask::new(30_000, 30_000).unwrap(), [[0.0, 0.0], [3e4, 3e4], [3e4, 29_999.5]]);
    let sliver = Polygon::new(sliver).unwrap();
    within(32, 1 << 20, || (0..100).for_each(|_| mask.draw(&sliver)));
    assert_eq!(mask.count(), 30_000);
}

#[test]
fn big_shapes_cost_their_outlines_at_most() {
    let disc = Picture::from_fn(64, 64, |[x, y]| (x - 32).pow(2) + (y - 32).pow(2) < 1000).mask();
    let pose = |scale| disc.posed(Pose::new([0.0; 2]).with_pivot([32.0; 2]).with_rotation(0.7).with_scale([scale; 2]));
    let square = Polygon::new([[-1e9, 0.0], [0.0, -1e9], [1e9, 0.0], [0.0, 1e9]]).unwrap();
    within(32, 1 << 20, || {
        assert!(pose(1e6).overlaps(Circle::new([0.0; 2], 1e8)) && pose(1e6).overlaps(&square));
        assert!(!pose(1e6).overlaps(Circle::new([3.5e7; 2], 1e7)));
    });
    let (area, right) = (within(32, 1 << 20, || pose(5000.0).overlap_area(&square)), disc.count() * 25_000_000);
    assert!(area.abs_diff(right) < right / 100_000, "{area} for {right}");
}
