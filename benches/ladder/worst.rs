//! Worst cases: inputs whose bounding boxes or lists are far larger than the work that the query needs.

use hitmask::{Circle, Mask, Pose, Walker};

use crate::table::Table;

pub fn run(table: &mut Table) {
    let full = |width, height| Mask::from_fn(width, height, |_| true).expect("the size is within the limits");
    let (body, tile) = (full(12, 24), full(16, 16));
    let tiles: Vec<[i32; 2]> = (0..320 * 320).map(|index| [index % 320 * 16, index / 320 * 16]).collect();
    let push_out = || body.at([2560, 2560]).push_out_list(&tiles, |&at| tile.at(at), u32::MAX);
    table.row("worst: push out of 320² tiles", 1).one_thread("time", push_out);
    let row: Vec<[i32; 2]> = (0..4000).map(|index| [index * 16, 0]).collect();
    let walk = || Walker::new([0, -24], 1).walk_list(&body, [63_000.0, 1.0], &row, |&at| tile.at(at));
    table.row("worst: walk along 4000 tiles", 1).one_thread("time", walk);

    let bar = full(50_000, 2);
    let pose = Pose::new([0.0; 2]).with_pivot([25_000.0, 1.0]).with_scale([2.0, 1.0]);
    let [a, b] = [0.8, -0.8].map(|radians| bar.posed(pose.with_rotation(radians)));
    table.row("worst: area of crossing bars", 1).one_thread("time", || a.overlap_area(b));
    let mut disc = Mask::new(64, 64).expect("the size is small");
    disc.draw(Circle::new([32.0; 2], 32.0));
    let big = disc.posed(Pose::new([0.0; 2]).with_pivot([32.0; 2]).with_rotation(0.7).with_scale([1000.0; 2]));
    table.row("worst: a big pose in a circle", 1).one_thread("time", || big.overlaps(Circle::new([0.0; 2], 1e5)));

    let mut terrain = full(4096, 4096);
    for index in 0..100_000 {
        terrain.erase(Circle::new([(index % 400) as f32 * 10.3, (index / 400) as f32 * 8.0], 12.0));
    }
    let fresh = Mask::from_fn(4096, 4096, |pixel| terrain.get(pixel)).expect("the size is within the limits");
    let ray = |mask: &Mask| mask.at([0, 0]).raycast([0.0, 100.0], [4000.0, 1900.0]);
    table.row("worst: a ray after 100000 craters", 1).one_thread("fresh mask", || ray(&fresh));
    table.one_thread("dug mask", || ray(&terrain));
}
