//! Checks colliders that have parents against Bevy's own `GlobalTransform`.

use bevy::math::Affine2;
use bevy::prelude::*;
use bevy_hitmask::hitmask::Mask;
use bevy_hitmask::prelude::*;
use fastrand::Rng;

use crate::game::Game;

fn random_transform(rng: &mut Rng) -> Transform {
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    Transform::from_xyz(between(-6.0, 6.0), between(-6.0, 6.0), between(0.0, 5.0))
        .with_rotation(Quat::from_rotation_z(between(0.0, 7.0)))
        .with_scale(Vec3::new(between(0.6, 1.5), between(-1.5, -0.6), between(0.0, 2.0).floor()))
}

#[test]
fn colliders_follow_any_history_of_moves_and_parents() {
    let (mut game, rng) = (Game::new(), &mut Rng::with_seed(3));
    let mask = Mask::from_fn(8, 6, |[x, y]| x > y).unwrap();
    let entities: Vec<Entity> = (0..8).map(|_| game.spawn(random_transform(rng))).collect();
    let colliders: Vec<Entity> = entities.iter().copied().skip(1).step_by(2).collect();
    colliders.iter().for_each(|&entity| _ = game.entity(entity).insert(Collider::mask(mask.clone())));
    let mut solid = 0;
    for _ in 0..80 {
        // Only an earlier entity is a parent, so there is no cycle.
        let child = rng.usize(1..entities.len());
        match rng.u8(..4) {
            0 => _ = game.entity(entities[child]).insert(ChildOf(entities[rng.usize(..child)])),
            1 => _ = game.entity(entities[child]).remove::<ChildOf>(),
            _ => _ = game.entity(entities[rng.usize(..child)]).insert(random_transform(rng)),
        }
        game.update();
        for &entity in &colliders {
            let affine = game.get::<GlobalTransform>(entity).affine();
            let to_world = Affine2::from_cols(affine.x_axis.xy(), affine.y_axis.xy(), affine.translation.xy());
            let around = to_world.translation.round() - 5.5;
            let centers: Vec<Vec2> =
                (0..144_u8).map(|it| around + Vec2::new((it % 12).into(), (it / 12).into())).collect();
            let points = centers.clone();
            let found: Vec<bool> = game.ask(move |space, _| {
                points.iter().map(|&it| space.point_intersections(it, &default()).contains(&entity)).collect()
            });
            for (center, is_found) in centers.into_iter().zip(found) {
                let texel = to_world.inverse().transform_point2(center) * Vec2::new(1.0, -1.0) + Vec2::new(4.0, 3.0);
                let is_on_border = (texel - texel.round()).abs().min_element() < 0.01;
                assert!(is_on_border || is_found == mask.get(texel.floor().as_ivec2()));
                solid += usize::from(is_found);
            }
        }
    }
    assert!(solid > 3000);
}

#[test]
fn despawning_a_parent_ends_its_childrens_pairs() {
    let mut game = Game::new();
    game.spawn(Collider::circle(1.0));
    let parent = game.spawn((Transform::IDENTITY, children![Collider::circle(1.0)]));
    assert_eq!(game.step(), (1, 0));
    game.world_mut().despawn(parent);
    assert_eq!(game.step(), (0, 1));
}

#[test]
fn only_what_has_changed_is_read() {
    let mut game = Game::new();
    game.spawn(Collider::circle(1.0));
    let other = game.spawn(Collider::circle(1.0));
    game.steps(2);
    game.step();
    game.entity(other).get_mut::<Transform>().unwrap().bypass_change_detection().translation.x = 50.0;
    assert_eq!(game.step(), (0, 0));
    game.entity(other).get_mut::<Transform>().unwrap().set_changed();
    assert_eq!(game.step(), (0, 1));
}
