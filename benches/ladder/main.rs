//! Compares hitmask with simple baselines and other libraries. `HITMASK_SPRITES=folder cargo bench` uses your own
//! sprites.

mod bodies;
mod crowds;
mod lists;
mod maps;
mod motion;
mod pairs;
mod polygons;
mod poses;
mod scaling;
mod shapes;
mod sight;
mod sprites;
mod table;
mod voxels;
mod walkers;
mod worlds;
mod worst;

use std::process::ExitCode;

fn main() -> ExitCode {
    let sets = match sprites::sets() {
        Ok(sets) => sets,
        Err(error) => {
            eprintln!("HITMASK_SPRITES: {error}");
            return ExitCode::FAILURE;
        }
    };
    let middle = &sets[sets.len() / 2].sprites;
    let mut table = table::Table::new();
    pairs::run(&mut table, &sets);
    pairs::run(&mut table, &sprites::other_art());
    voxels::run(&mut table, &sets);
    lists::run(&mut table, middle);
    poses::run(&mut table, middle);
    shapes::run(&mut table, middle);
    motion::run(&mut table, &sets[0].sprites, &sets[sets.len() - 1].sprites);
    crowds::run(&mut table, &sets[0].sprites);
    maps::run(&mut table, &sets[0].sprites);
    worlds::run(&mut table, &sets[0].sprites);
    walkers::run(&mut table);
    bodies::run(&mut table);
    sight::run(&mut table);
    polygons::run(&mut table);
    scaling::run(&mut table, middle);
    worst::run(&mut table);
    table.print();
    ExitCode::SUCCESS
}
