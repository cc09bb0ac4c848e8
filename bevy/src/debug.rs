//! Draws colliders and contacts.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_camera::{Camera, Projection};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::{Affine2, IRect, IVec2, Rect, Vec2, Vec3Swizzles};
use bevy_reflect::prelude::*;
use bevy_transform::TransformSystems;
use bevy_transform::components::GlobalTransform;
use hitmask::Filter;

use crate::collider::{Collider, Shape, Shared};
use crate::collisions::Collisions;
use crate::space::{Space, Units, rasterized, seen_from};
use crate::walker::Surfaces;

/// A camera that sees more pixels than this from side to side has only its middle drawn.
const MAX_VIEW: f32 = 8192.0;

/// The length of a normal's arrow, in pixels.
const ARROW: f32 = 16.0;

/// Draws the outline of the very pixels that collide, the geometric shapes, and the normals of contacts and of what
/// walkers touch, in view of each orthographic camera. It needs Bevy's gizmos, which `DefaultPlugins` has.
///
/// Switch it off, or change its colours, through [`HitmaskGizmos`] in Bevy's `GizmoConfigStore`.
#[doc(alias = "PhysicsDebugPlugin")]
#[derive(Clone, Copy, Debug, Default)]
pub struct HitmaskDebugPlugin;

/// The gizmo group of [`HitmaskDebugPlugin`].
#[derive(Clone, Debug, Reflect, GizmoConfigGroup)]
#[reflect(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HitmaskGizmos {
    /// For a collider that is in no pair.
    pub collider_color: Color,
    /// For one that is in a pair.
    pub touching_color: Color,
    /// For normals.
    pub contact_color: Color,
}

impl Default for HitmaskGizmos {
    fn default() -> Self {
        Self {
            collider_color: Color::srgb(1.0, 0.6, 0.0),
            touching_color: Color::srgb(1.0, 0.0, 0.3),
            contact_color: Color::srgb(0.0, 1.0, 1.0),
        }
    }
}

impl Plugin for HitmaskDebugPlugin {
    fn build(&self, app: &mut App) {
        let is_on = |store: Res<GizmoConfigStore>| store.config::<HitmaskGizmos>().0.enabled;
        app.init_gizmo_group::<HitmaskGizmos>().add_systems(
            PostUpdate,
            draw.after(TransformSystems::Propagate).run_if(resource_exists::<Space>).run_if(is_on),
        );
    }
}

fn draw(
    mut gizmos: Gizmos<HitmaskGizmos>,
    space: Res<Space>,
    collisions: Collisions,
    cameras: Query<(&Camera, &Projection, &GlobalTransform)>,
    parts: Query<(Option<&Collider>, Option<&Surfaces>)>,
) {
    let (units, colors) = (space.units, gizmos.config_ext.clone());
    for (_, projection, transform) in cameras.iter().filter(|(camera, ..)| camera.is_active) {
        let Projection::Orthographic(projection) = projection else { continue };
        let view = pixels_in_view(projection.area, transform, units);
        for entity in space.world.overlapping(core_rect(view), Filter::ALL) {
            let (Some(placed), Ok((collider, surfaces))) = (space.world.get(entity), parts.get(entity)) else {
                continue;
            };
            let is_touching = collisions.entities_colliding_with(entity).next().is_some();
            let color = if is_touching { colors.touching_color } else { colors.collider_color };
            for ring in outline(collider, placed, view) {
                gizmos.lineloop_2d(ring.into_iter().map(|point| units.to_units(point)), color);
            }
            let others = collisions.entities_colliding_with(entity).filter(|&other| entity < other);
            let contacts = others.filter_map(|other| collisions.contact(entity, other)).map(|it| (it.point, it.normal));
            let touched = surfaces.into_iter().flat_map(|it| [it.ground, it.wall, it.ceiling]).flatten();
            for (point, normal) in contacts.chain(touched.map(|it| (it.point, it.normal))) {
                gizmos.circle_2d(point, ARROW / 8.0 / units.pixels_per_unit, colors.contact_color);
                if normal != Vec2::ZERO {
                    gizmos.arrow_2d(point, point + normal * ARROW / units.pixels_per_unit, colors.contact_color);
                }
            }
        }
    }
}

/// With a margin, so that the edge where a collider is cut off is not seen.
fn pixels_in_view(area: Rect, camera: &GlobalTransform, units: Units) -> IRect {
    let corners = [area.min, area.max, area.min.with_x(area.max.x), area.max.with_x(area.min.x)];
    let corners = corners.map(|corner| units.to_pixels(camera.transform_point(corner.extend(0.0)).xy()));
    let view = corners.into_iter().fold(Rect::EMPTY, |view, corner| view.union_point(corner));
    let (center, half) = (view.center().clamp(Vec2::splat(-1e9), Vec2::splat(1e9)), view.half_size());
    let half = half.max(Vec2::ZERO).min(Vec2::splat(MAX_VIEW / 2.0)).as_ivec2() + 4;
    IRect { min: center.as_ivec2() - half, max: center.as_ivec2() + half }
}

fn core_rect(rect: IRect) -> hitmask::Rect {
    hitmask::Rect::new(rect.min, rect.size().as_uvec2())
}

/// Closed rings, in pixels.
fn outline(collider: Option<&Collider>, placed: hitmask::Collider, view: IRect) -> Vec<Vec<Vec2>> {
    let to_pixels = Affine2::from_cols_array(&placed.transform());
    let mapped = |point: Vec2| to_pixels.transform_point2(point);
    let scale = to_pixels.matrix2.x_axis.length().max(to_pixels.matrix2.y_axis.length());
    match collider.map(|collider| &collider.0) {
        Some(&Shape::Circle { radius }) => vec![capsule(to_pixels.translation, to_pixels.translation, radius * scale)],
        Some(&Shape::Capsule { radius, a, b }) => vec![capsule(mapped(a), mapped(b), radius * scale)],
        Some(Shape::Rectangle { .. }) => {
            vec![[Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)].map(mapped).into()]
        }
        Some(Shape::Shared(Shared::Polygon(polygon))) => {
            polygon.rings().map(|ring| ring.iter().map(|&point| mapped(point.into())).collect()).collect()
        }
        Some(Shape::Shared(Shared::Mask(_) | Shared::TileMap(_))) | None => traced(placed, view).unwrap_or_default(),
    }
}

fn capsule(a: Vec2, b: Vec2, radius: f32) -> Vec<Vec2> {
    const STEPS: u8 = 16;
    let side = (b - a).normalize_or(Vec2::X).perp() * radius;
    let half_turn = |center: Vec2, start: Vec2| {
        let angle = |step: u8| std::f32::consts::PI * f32::from(step) / f32::from(STEPS);
        (0..=STEPS).map(move |step| center + Vec2::from_angle(angle(step)).rotate(start))
    };
    half_turn(a, side).chain(half_turn(b, -side)).collect()
}

fn traced(placed: hitmask::Collider, view: IRect) -> Option<Vec<Vec<Vec2>>> {
    // A map's own box would cost its whole outline.
    let area = match placed.tile_map() {
        Some(_) => view,
        None => {
            let bounds = placed.shape().bounds()?;
            let min = IVec2::from(bounds.position);
            IRect { min, max: min.saturating_add_unsigned(bounds.size.into()) }.intersect(view)
        }
    };
    let pixels = rasterized(&seen_from(core_rect(area), placed), core_rect(area).size).ok()?;
    let moved = |ring: &[[f32; 2]]| ring.iter().map(|&point| Vec2::from(point) + area.min.as_vec2()).collect();
    Some(pixels.outlines().iter().flat_map(|polygon| polygon.rings().map(moved).collect::<Vec<_>>()).collect())
}
