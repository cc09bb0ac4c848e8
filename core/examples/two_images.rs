//! Says how two images overlap: `cargo run --example two_images -- a.png b.png 20 -5`.

use std::process::ExitCode;

use hitmask::{Mask, Solid};

fn report() -> Result<String, Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, second, x, y] = &arguments[..] else { return Err("usage: two_images FIRST SECOND X Y".into()) };
    let (first, second) = (Mask::open(first, Solid::Visible)?, Mask::open(second, Solid::Visible)?);
    let (first, second) = (first.at([0, 0]), second.at([x.parse()?, y.parse()?]));
    Ok(match first.first_overlap(second) {
        Some(pixel) => format!("{} shared pixels, the first at {pixel:?}", first.overlap_area(second)),
        None => "no shared pixel".into(),
    })
}

fn main() -> ExitCode {
    report().map(|report| println!("{report}")).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
