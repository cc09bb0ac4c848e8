//! Has Bevy draw seeded sprites, and compares the screen with what collides, pixel by pixel.

mod sprites;

use std::f32::consts::TAU;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::sprite::SpriteAlphaMode;
use bevy::window::WindowResolution;
use bevy_hitmask::prelude::*;
use fastrand::Rng;
use sprites::{Art, Kind};

const CELL: u32 = 128;
const CELLS: u32 = 8;
const SIDE: u32 = CELL * CELLS;
const KINDS: [Kind; 4] = [Kind::Aligned, Kind::Centered, Kind::Free, Kind::Modes];
const SCREENS_A_KIND: usize = 3;

/// Rasterisers snap vertices to a fraction of a pixel, at worst this one. A larger error is a real disagreement.
const TOLERANCE: f32 = 1.0 / 16.0;

/// The number of frames to wait for the renderer to show new sprites.
const SETTLING: u32 = 8;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Collide;

#[derive(Resource)]
struct Captured(Image);

#[derive(Default, Clone, Copy)]
struct Tally {
    drawn: usize,
    differing: usize,
    unexplained: usize,
}

#[derive(Default)]
struct Progress {
    screen: usize,
    frame: u32,
    roots: Vec<Entity>,
    tallies: [Tally; KINDS.len()],
}

fn main() -> AppExit {
    let resolution = WindowResolution::new(SIDE, SIDE).with_scale_factor_override(1.0);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(Window { resolution, resizable: false, ..default() }), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((plugins, HitmaskPlugin::new(Collide)))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(Update, advance)
        .run()
}

fn advance(world: &mut World, mut progress: Local<Progress>) {
    let kind = progress.screen / SCREENS_A_KIND;
    if kind == KINDS.len() {
        return;
    }
    progress.frame += 1;
    if progress.frame == 1 {
        let rng = &mut Rng::with_seed(progress.screen as u64);
        let art = Art::new(world, rng);
        let center =
            |cell: u32| (UVec2::new(cell % CELLS, cell / CELLS) * CELL + CELL / 2).as_vec2() - SIDE as f32 / 2.0;
        progress.roots = (0..CELLS * CELLS).map(|cell| art.spawn(KINDS[kind], center(cell), world, rng)).collect();
    } else if progress.frame == SETTLING {
        world.spawn(Screenshot::primary_window()).observe(|shot: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.insert_resource(Captured(shot.image.clone()));
        });
    } else if let Some(Captured(screen)) = world.remove_resource() {
        let progress = &mut *progress;
        compare(&screen, &progress.roots, world, &mut progress.tallies[kind]);
        progress.roots.drain(..).for_each(|root| _ = world.despawn(root));
        (progress.screen, progress.frame) = (progress.screen + 1, 0);
        if progress.screen == KINDS.len() * SCREENS_A_KIND {
            world.write_message(report(&progress.tallies));
        }
    }
}

fn compare(screen: &Image, roots: &[Entity], world: &mut World, tally: &mut Tally) {
    assert_eq!(screen.size(), UVec2::splat(SIDE), "the window must fit on the display");
    let pixels = screen.data.as_ref().expect("a screenshot has data").chunks(4).zip(0..).map(|(color, index)| {
        let center = UVec2::new(index % SIDE, SIDE - 1 - index / SIDE).as_vec2() + 0.5 - SIDE as f32 / 2.0;
        (center, color[1] > 16)
    });
    let mut pixels: Vec<(Vec2, bool)> = pixels.collect();
    tally.drawn += pixels.iter().filter(|(_, is_drawn)| *is_drawn).count();
    pixels = differing(pixels, world);
    tally.differing += pixels.len();
    // A difference counts as the rasteriser's rounding if a tiny move of the sprite would remove it.
    pixels = unmended(pixels, roots, world);
    // The rasteriser can also cover a pixel just outside the rectangle, and sample a texel outside `rect` there. Such a
    // pixel is inside the rectangle after some tiny moves, and outside it after others.
    world.query::<&mut Sprite>().iter_mut(world).for_each(|mut sprite| sprite.alpha_mode = SpriteAlphaMode::Opaque);
    let both_ways = pixels.iter().flat_map(|&(center, _)| [(center, false), (center, true)]).collect();
    for (center, _) in unmended(both_ways, roots, world) {
        println!("the pixel at {center} differs");
        tally.unexplained += 1;
    }
}

/// The pixels that differ after every tiny move of the sprites.
fn unmended(mut pixels: Vec<(Vec2, bool)>, roots: &[Entity], world: &mut World) -> Vec<(Vec2, bool)> {
    let mut shift = Vec2::ZERO;
    let ring = |radius: f32| (0..16_u8).map(move |step| Vec2::from_angle(f32::from(step) * TAU / 16.0) * radius);
    for next in [TOLERANCE / 64.0, TOLERANCE / 8.0, TOLERANCE].into_iter().flat_map(ring).chain([Vec2::ZERO]) {
        for &root in roots {
            world.get_mut::<Transform>(root).expect("a root has one").translation += (next - shift).extend(0.0);
        }
        (pixels, shift) = (differing(pixels, world), next);
    }
    pixels
}

fn differing(pixels: Vec<(Vec2, bool)>, world: &mut World) -> Vec<(Vec2, bool)> {
    world.run_schedule(Collide);
    let keep = |In(mut pixels): In<Vec<(Vec2, bool)>>, space: SpatialQuery| {
        let filter = SpatialQueryFilter::default();
        pixels.retain(|&(center, is_drawn)| space.point_intersections(center, &filter).is_empty() == is_drawn);
        pixels
    };
    world.run_system_once_with(keep, pixels).expect("the plugin is there")
}

fn report(tallies: &[Tally]) -> AppExit {
    println!(
        "| {} sprites each | Pixels drawn | Pixels that differ | By more than 1/16 px |",
        SCREENS_A_KIND as u32 * CELLS * CELLS
    );
    for (kind, Tally { drawn, differing, unexplained }) in KINDS.iter().zip(tallies) {
        println!(
            "| {kind:?} | {drawn} | {differing} ({:.3}%) | {unexplained} |",
            100.0 * *differing as f64 / *drawn as f64
        );
    }
    let agrees = tallies.iter().all(|tally| tally.drawn > 0 && tally.unexplained == 0) && tallies[0].differing == 0;
    if agrees { AppExit::Success } else { AppExit::error() }
}
