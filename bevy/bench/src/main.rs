//! A frame of 10,000 sprites with hitmask, with avian2d's sensors, and with neither.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use avian2d::prelude as avian;
use bevy::asset::RenderAssetUsages;
use bevy::image::TextureAtlasPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hitmask::prelude as ours;
use fastrand::Rng;

const SPRITES: usize = 10_000;
const FIELD: f32 = 6_000.0;
const SIDE: u32 = 32;
const STEP: Duration = Duration::from_micros(16_667);
const WARM_UP: usize = 30;
const ROUNDS: usize = 10;
const FRAMES_A_ROUND: usize = 15;

#[derive(Clone, Copy, PartialEq)]
enum Engine {
    Neither,
    Hitmask,
    /// Convex hulls, which are the roughest outlines that a tracer gives, and so the fastest.
    AvianHulls,
    AvianCircles,
}

#[derive(Component)]
struct Drift {
    velocity: Vec2,
    spin: f32,
}

#[derive(Resource, Default)]
struct Starts(usize);

/// Returns whether `point` is inside a blob with the given number of lobes.
fn is_solid(point: Vec2, lobes: f32) -> bool {
    point.length() < SIDE as f32 * (0.38 + 0.11 * (lobes * point.to_angle()).sin())
}

fn texels() -> impl Iterator<Item = Vec2> {
    (0..SIDE * SIDE).map(|index| UVec2::new(index % SIDE, SIDE - 1 - index / SIDE).as_vec2() + 0.5 - SIDE as f32 / 2.0)
}

fn image(lobes: f32) -> Image {
    let mut image = Image { asset_usage: RenderAssetUsages::all(), ..default() };
    (image.texture_descriptor.size.width, image.texture_descriptor.size.height) = (SIDE, SIDE);
    image.data = Some(texels().flat_map(|point| [255 * u8::from(is_solid(point, lobes)); 4]).collect());
    image
}

fn drift(sprites: Query<(&Drift, &mut Transform)>) {
    for (drift, mut transform) in sprites {
        let position = (transform.translation.xy() + drift.velocity).rem_euclid(Vec2::splat(FIELD));
        transform.translation = position.extend(0.0);
        if drift.spin != 0.0 {
            transform.rotate_z(drift.spin);
        }
    }
}

fn count<M: Message>(mut messages: MessageReader<M>, mut starts: ResMut<Starts>) {
    starts.0 += messages.read().count();
}

fn scene(engine: Engine, one_mover_in: usize, spin: f32) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        ImagePlugin::default(),
        TextureAtlasPlugin,
    ))
    .insert_resource(Time::<Fixed>::from_duration(STEP))
    .insert_resource(TimeUpdateStrategy::ManualDuration(STEP))
    .init_resource::<Starts>()
    .add_systems(FixedUpdate, drift);
    match engine {
        Engine::Neither => &mut app,
        Engine::Hitmask => {
            app.add_plugins(ours::HitmaskPlugin::new(FixedPostUpdate)).add_systems(Last, count::<ours::CollisionStart>)
        }
        // Sensors need no more of the solver than this.
        Engine::AvianHulls | Engine::AvianCircles => app
            .add_plugins(avian::PhysicsPlugins::default().with_length_unit(SIDE as f32))
            .insert_resource(avian::SubstepCount(1))
            .add_systems(Last, count::<avian::CollisionStart>),
    };
    let world = app.world_mut();
    let kinds = [2.0, 3.0, 4.0, 5.0].map(|lobes| {
        let outline = match engine {
            Engine::AvianCircles => avian::Collider::circle(0.42 * SIDE as f32),
            _ => avian::Collider::convex_hull(&Vec::from_iter(texels().filter(|&point| is_solid(point, lobes))))
                .expect("a blob has area"),
        };
        (world.add_asset(image(lobes)), outline)
    });
    let mut rng = Rng::with_seed(1);
    for (number, (image, outline)) in kinds.iter().cycle().take(SPRITES).enumerate() {
        let transform = Transform::from_xyz(FIELD * rng.f32(), FIELD * rng.f32(), 0.0)
            .with_rotation(Quat::from_rotation_z(if spin == 0.0 { 0.0 } else { TAU * rng.f32() }));
        let mut entity = world.spawn((Sprite::from_image(image.clone()), transform));
        if number % one_mover_in == 0 {
            entity.insert(Drift { velocity: 2.0 * Vec2::from_angle(TAU * rng.f32()), spin: spin * (rng.f32() - 0.5) });
        }
        match engine {
            Engine::Neither => &mut entity,
            Engine::Hitmask => entity.insert(ours::SpriteCollider),
            Engine::AvianHulls | Engine::AvianCircles => entity.insert((
                outline.clone(),
                avian::RigidBody::Kinematic,
                avian::Sensor,
                avian::CollisionEventsEnabled,
            )),
        };
    }
    app.finish();
    app.cleanup();
    (0..WARM_UP).for_each(|_| app.update());
    app.insert_resource(Starts(0));
    app
}

fn main() {
    println!("Median ms for a whole frame of {SPRITES} sprites, and collisions that start in a frame\n");
    println!("| Scene | No collision | hitmask | avian2d, convex hulls | avian2d, circles |");
    for (name, one_mover_in, spin) in
        [("All move", 1, 0.0), ("All move and turn", 1, 0.1), ("5% move and turn", 20, 0.1)]
    {
        let engines = [Engine::Neither, Engine::Hitmask, Engine::AvianHulls, Engine::AvianCircles];
        let mut runs = engines.map(|engine| (scene(engine, one_mover_in, spin), Vec::new()));
        // The engines take turns, so that a change in the machine's speed affects them all equally.
        for _ in 0..ROUNDS {
            for (app, times) in &mut runs {
                times.extend((0..FRAMES_A_ROUND).map(|_| {
                    let start = Instant::now();
                    app.update();
                    start.elapsed()
                }));
            }
        }
        let [neither, hitmask, hulls, circles] = runs.map(|(app, mut times)| {
            times.sort();
            (times[times.len() / 2].as_secs_f64() * 1e3, app.world().resource::<Starts>().0 / times.len())
        });
        let peer = |(time, starts): (f64, usize)| format!("{time:.2} ({starts}): {:.1}×", time / hitmask.0);
        println!(
            "| {name} | {:.2} | {:.2} ({}) | {} | {} |",
            neither.0,
            hitmask.0,
            hitmask.1,
            peer(hulls),
            peer(circles)
        );
    }
}
