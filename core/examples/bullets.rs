//! A volley against a line of spinning enemies: `cargo run --example bullets`.

use hitmask::{Circle, Error, Mask, PairFinder, Pose};

struct Enemy {
    position: [f32; 2],
    angle: f32,
    alive: bool,
}

fn main() -> Result<(), Error> {
    let blade = Mask::from_fn(31, 31, |[x, y]| (x - 15).abs() < 2 || (y - 15).abs() < 2)?;
    let mut enemies: Vec<Enemy> = (0..10_u8)
        .map(|row| Enemy { position: [200.0, 40.0 * f32::from(row)], angle: row.into(), alive: true })
        .collect();
    let mut bullets: Vec<[f32; 2]> = (0..8_u8).map(|row| [0.0, 53.0 * f32::from(row)]).collect();
    let mut finder = PairFinder::new();

    for frame in 0..60 {
        bullets.iter_mut().for_each(|[x, _]| *x += 4.0);
        enemies.iter_mut().for_each(|enemy| enemy.angle += 0.05);
        let place_enemy = |enemy: &Enemy| {
            enemy
                .alive
                .then(|| blade.posed(Pose::new(enemy.position).with_pivot([15.5, 15.5]).with_rotation(enemy.angle)))
        };
        for &[bullet, enemy] in finder.between(&bullets, |&at| Circle::new(at, 2.0), &enemies, place_enemy) {
            println!("frame {frame}: bullet {bullet} hits enemy {enemy}");
            enemies[enemy as usize].alive = false;
        }
    }
    Ok(())
}
