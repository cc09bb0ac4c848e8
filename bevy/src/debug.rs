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
use hitmask::{Filter, Mask};

use crate::bodies::Surfaces;
use crate::collider::{Collider, Shape, Shared};
use crate::collisions::Collisions;
use crate::space::{Space, Units};

/// The largest view that is drawn, in pixels a side. If a camera sees more, only the middle of its view is drawn.
const MAX_VIEW: f32 = 8192.0;

/// The length of a normal's arrow, in pixels.
const ARROW: f32 = 16.0;

/// A plugin that draws what collides, for debugging.
///
/// It draws the outlines of the solid pixels and of the geometric shapes, the contact normals, and the normals of the
/// surfaces that walkers touch. It draws whatever is in view of an orthographic camera. It needs Bevy's gizmos, which
/// are part of `DefaultPlugins`.
///
/// To switch it off or change its colours, edit [`HitmaskGizmos`] in Bevy's `GizmoConfigStore`.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn add_collision(app: &mut App) {
///     app.add_plugins((HitmaskPlugin::default(), HitmaskDebugPlugin));
/// }
/// ```
#[doc(alias = "PhysicsDebugPlugin")]
#[derive(Clone, Copy, Debug, Default)]
pub struct HitmaskDebugPlugin;

/// The gizmo group of [`HitmaskDebugPlugin`], which holds its colours.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn toggle_outlines(mut store: ResMut<GizmoConfigStore>) {
///     let (config, _) = store.config_mut::<HitmaskGizmos>();
///     config.enabled = !config.enabled;
/// }
/// ```
#[derive(Clone, Debug, Reflect, GizmoConfigGroup)]
#[reflect(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HitmaskGizmos {
    /// The colour of a collider that is not colliding with anything.
    pub collider_color: Color,
    /// The colour of a collider that is colliding with another.
    pub touching_color: Color,
    /// The colour of contact points and normals.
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

/// Returns the pixels that a camera sees, plus a margin. Outlines are clipped to this area, and the margin keeps the
/// clipped edge off screen.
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

/// Returns a collider's outline as closed loops of points, in pixel coordinates.
fn outline(collider: Option<&Collider>, placed: hitmask::Collider, view: IRect) -> Vec<Vec<Vec2>> {
    let to_pixels = Affine2::from_cols_array(&placed.transform());
    let mapped = |point: Vec2| to_pixels.transform_point2(point);
    let mapped_capsule = |a: Vec2, b: Vec2, radius: f32| vec![capsule(a, b, radius).into_iter().map(mapped).collect()];
    match collider.map(|collider| &collider.0) {
        Some(&Shape::Circle { radius }) => mapped_capsule(Vec2::ZERO, Vec2::ZERO, radius),
        Some(&Shape::Capsule { radius, a, b }) => mapped_capsule(a, b, radius),
        Some(&Shape::Rectangle { size }) => {
            let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
            vec![corners.map(|corner| mapped(corner * size / 2.0)).into()]
        }
        Some(Shape::Shared(Shared::Polygon(polygon))) => {
            polygon.rings().map(|ring| ring.iter().map(|&point| mapped(point.into())).collect()).collect()
        }
        Some(Shape::Shared(_)) | None => traced(placed, view).unwrap_or_default(),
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
    // A tile map's bounding box has to be computed from its pixels, which is slow, so the view is used instead.
    let area = match placed.tile_map() {
        Some(_) => view,
        None => {
            let bounds = placed.shape().bounds()?;
            let min = IVec2::from(bounds.position);
            IRect { min, max: min.saturating_add_unsigned(bounds.size.into()) }.intersect(view)
        }
    };
    let (mut pixels, position) = (Mask::new(area.width() as u32, area.height() as u32).ok()?, placed.position());
    pixels.draw(placed.with_position(Vec2::from(position) - area.min.as_vec2()).shape());
    let moved = |ring: &[[f32; 2]]| ring.iter().map(|&point| Vec2::from(point) + area.min.as_vec2()).collect();
    Some(pixels.outlines().iter().flat_map(|polygon| polygon.rings().map(moved).collect::<Vec<_>>()).collect())
}
