//! Shoots a hill, and walks into the crater: `cargo run --example crater`.

use hitmask::{Circle, Error, Mask, Walker};

fn main() -> Result<(), Error> {
    let mut hill = Mask::from_fn(70, 20, |[x, y]| y > 14 - x / 8)?;
    if let Some(hit) = hill.at([0, 0]).raycast([20.0, 0.0], [60.0, 20.0]) {
        hill.erase(Circle::new(hit.pixel.map(|value| value as f32 + 0.5), 7.0));
    }

    let (body, mut walker) = (Mask::from_fn(2, 3, |_| true)?, Walker::new([5, 0], 1));
    for _ in 0..100 {
        walker.walk(&body, [0.5, 1.0], hill.at([0, 0]));
    }

    let body = body.at(walker.position());
    let character = |pixel| match (body.contains(pixel), hill.get(pixel)) {
        (true, _) => '@',
        (_, true) => '#',
        _ => ' ',
    };
    (0..20).for_each(|y| println!("{}", (0..70).map(|x| character([x, y])).collect::<String>()));
    Ok(())
}
