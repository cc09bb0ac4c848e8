//! The seeded sprites that are compared.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::{Anchor, SpriteAlphaMode};
use bevy_hitmask::prelude::*;
use fastrand::Rng;

/// One side is even and one is odd, since their rounding ties fall differently.
const FRAME: UVec2 = UVec2::new(20, 15);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Quarter turns and whole scales, with a corner on a whole pixel.
    Aligned,
    /// Upright and unflipped, with the centre on a whole pixel.
    Centered,
    /// Any angle, scale, anchor and size, under a parent that shears it.
    Free,
    /// The same, tiled, sliced, fitted or filled.
    Modes,
}

pub struct Art {
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
}

impl Art {
    /// White noise with several alphas, so that a texel that is misplaced shows.
    pub fn new(world: &mut World, rng: &mut Rng) -> Self {
        // At a rounding tie a GPU samples just outside a frame, so each frame has a transparent border of one texel.
        let pitch = FRAME + 1;
        let size = pitch * UVec2::new(3, 2) + 1;
        let is_in_frame = |index: u32| (UVec2::new(index % size.x, index / size.x) % pitch).min_element() > 0;
        let alpha = |index: u32| [0, 0, 0, 90, 180, 255][rng.usize(..6)] * u8::from(is_in_frame(index));
        let bytes = (0..size.x * size.y).map(alpha).flat_map(|alpha| [255, 255, 255, alpha]).collect();
        let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let image =
            Image::new(extent, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
        Self {
            image: world.add_asset(image),
            layout: world.add_asset(TextureAtlasLayout::from_grid(FRAME, 3, 2, Some(UVec2::ONE), Some(UVec2::ONE))),
        }
    }

    /// Spawns a sprite within 64 pixels of `center`, and returns the root of its hierarchy.
    pub fn spawn(&self, kind: Kind, center: Vec2, world: &mut World, rng: &mut Rng) -> Entity {
        let atlas = TextureAtlas { layout: self.layout.clone(), index: rng.usize(..8) };
        let mut sprite = Sprite::from_atlas_image(self.image.clone(), atlas);
        let (mut parent, mut child) = (Transform::from_translation(center.extend(0.0)), Transform::IDENTITY);
        let mut anchor = Anchor::CENTER;
        if kind != Kind::Centered && rng.u8(..3) == 0 {
            let [x, y] = [rng.u8(..5), rng.u8(..4)].map(f32::from);
            sprite.rect = Some(Rect::new(x, y, x + f32::from(rng.u8(10..16)), y + f32::from(rng.u8(9..12))));
            sprite.texture_atlas.take_if(|_| rng.bool());
        }
        sprite.alpha_mode = match rng.u8(..12) {
            0 => SpriteAlphaMode::Opaque,
            1..4 => SpriteAlphaMode::Mask(rng.f32()),
            _ => SpriteAlphaMode::Blend,
        };
        sprite.color.set_alpha(if rng.bool() { 1.0 } else { 0.8 });
        if kind != Kind::Centered {
            (sprite.flip_x, sprite.flip_y) = (rng.bool(), rng.bool());
        }
        let sign = |rng: &mut Rng| if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
        match kind {
            Kind::Centered => {}
            Kind::Aligned => {
                anchor = [Anchor::TOP_LEFT, Anchor::BOTTOM_RIGHT, Anchor::BOTTOM_LEFT][rng.usize(..3)];
                child.rotate_z(FRAC_PI_2 * f32::from(rng.u8(..4)));
                child.scale = Vec3::new(f32::from(rng.u8(1..4)) * sign(rng), f32::from(rng.u8(1..4)) * sign(rng), 1.0);
            }
            Kind::Free | Kind::Modes => {
                let between = |rng: &mut Rng, low: f32, high: f32| low + (high - low) * rng.f32();
                let pair =
                    |rng: &mut Rng, low: f32, high: f32| Vec2::new(between(rng, low, high), between(rng, low, high));
                anchor = Anchor(pair(rng, -0.3, 0.3));
                for transform in [&mut parent, &mut child] {
                    transform.translation += pair(rng, -1.0, 1.0).extend(0.0);
                    transform.rotate_z(between(rng, 0.0, TAU));
                    transform.scale = (pair(rng, 0.7, 1.1) * Vec2::new(sign(rng), sign(rng))).extend(1.0);
                }
                sprite.custom_size = Some(pair(rng, 8.0, 44.0));
                if kind == Kind::Modes {
                    (sprite.custom_size, sprite.image_mode) = (Some(pair(rng, 16.0, 44.0).round()), image_mode(rng));
                }
            }
        }
        world.spawn((parent, Visibility::default(), children![(sprite, anchor, child, SpriteCollider)])).id()
    }
}

fn image_mode(rng: &mut Rng) -> SpriteImageMode {
    use SpriteScalingMode::*;
    let stretch = |rng: &mut Rng| [0.5, 1.0, 1.5][rng.usize(..3)];
    let scale_mode = |rng: &mut Rng| match rng.bool() {
        true => SliceScaleMode::Tile { stretch_value: stretch(rng) },
        false => SliceScaleMode::Stretch,
    };
    let inset = |rng: &mut Rng| Vec2::new(rng.u8(..5).into(), rng.u8(..5).into());
    match rng.u8(..3) {
        0 => SpriteImageMode::Scale([FillStart, FillCenter, FillEnd, FitStart, FitCenter, FitEnd][rng.usize(..6)]),
        1 => SpriteImageMode::Tiled { tile_x: rng.u8(..4) > 0, tile_y: rng.u8(..4) > 0, stretch_value: stretch(rng) },
        _ => SpriteImageMode::Sliced(TextureSlicer {
            border: BorderRect { min_inset: inset(rng), max_inset: inset(rng) },
            center_scale_mode: scale_mode(rng),
            sides_scale_mode: scale_mode(rng),
            max_corner_scale: [1.0, 1.0, 0.5][rng.usize(..3)],
        }),
    }
}
