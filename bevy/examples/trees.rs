//! Dodge the falling trees with the arrow keys. D shows what collides.

use bevy::prelude::*;
use bevy::window::WindowResolution;
use bevy_hitmask::prelude::*;

const PERSON: u32 = 1;
const TREES: u32 = 2;

#[derive(Component, Default)]
struct Person {
    hits: u32,
}

#[derive(Component)]
struct Tree {
    speed: f32,
    spin: f32,
}

fn main() -> AppExit {
    let window = Window { title: "Falling trees".into(), resolution: WindowResolution::new(800, 600), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { file_path: "../demo/assets".into(), ..default() })
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((plugins, HitmaskPlugin::default(), HitmaskDebugPlugin))
        .insert_resource(ClearColor(Color::srgb(0.62, 0.8, 0.95)))
        .add_systems(Startup, spawn)
        .add_systems(Update, (steer, fall, tint, toggle_outlines))
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    let (sprite, place) = (Sprite::from_image(assets.load("person.png")), Transform::from_xyz(0.0, -200.0, 1.0));
    commands.spawn((Person::default(), sprite, place, SpriteCollider, CollisionLayers::new(PERSON, TREES))).observe(
        |_: On<CollisionStart>, mut person: Single<&mut Person>, mut window: Single<&mut Window>| {
            person.hits += 1;
            window.title = format!("Falling trees: {} hits", person.hits);
        },
    );
    for (row, image) in (0..9).zip(["oak.png", "pine.png", "maple.png"].into_iter().cycle()) {
        commands.spawn((
            Tree { speed: 90.0 + 90.0 * fastrand::f32(), spin: 2.0 * fastrand::f32() - 1.0 },
            Sprite { flip_x: fastrand::bool(), ..Sprite::from_image(assets.load(image)) },
            Transform::from_xyz(800.0 * fastrand::f32() - 400.0, 90.0 * row as f32, 0.0),
            SpriteCollider,
            CollisionLayers::new(TREES, PERSON),
        ));
    }
}

fn steer(mut person: Single<&mut Transform, With<Person>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let heading = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    person.translation.x = (person.translation.x + 320.0 * heading * time.delta_secs()).clamp(-370.0, 370.0);
}

fn fall(trees: Query<(&Tree, &mut Transform)>, time: Res<Time>) {
    for (tree, mut transform) in trees {
        transform.translation.y -= tree.speed * time.delta_secs();
        transform.rotate_z(tree.spin * time.delta_secs());
        if transform.translation.y < -420.0 {
            transform.translation = Vec3::new(800.0 * fastrand::f32() - 400.0, 420.0, 0.0);
        }
    }
}

fn tint(person: Single<(Entity, &mut Sprite), With<Person>>, collisions: Collisions) {
    let (entity, mut sprite) = person.into_inner();
    let is_hit = collisions.entities_colliding_with(entity).next().is_some();
    sprite.color = if is_hit { Color::srgb(1.0, 0.3, 0.3) } else { Color::WHITE };
}

fn toggle_outlines(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<HitmaskGizmos>().0.enabled ^= keys.just_pressed(KeyCode::KeyD);
}
