//! Works out what Bevy draws for a `Sprite`: a rectangle, and the picture on it. `tests/screen` checks this against
//! Bevy's renderer.

use bevy_color::Alpha;
use bevy_math::{DVec2, Rect, Vec2};
use bevy_sprite::{Anchor, SliceScaleMode, Sprite, SpriteAlphaMode, SpriteImageMode, SpriteScalingMode, TextureSlicer};

use super::alpha::VISIBLE;
use super::picture::{Axis, Picture};

pub(super) struct Quad {
    pub picture: Picture,
    /// In the entity's units.
    pub size: Vec2,
    pub center: Vec2,
}

impl Quad {
    /// `frame` is the sprite's atlas frame, or else the whole image. Returns `None` if nothing is drawn.
    pub fn of(sprite: &Sprite, anchor: Anchor, frame: Rect) -> Option<Self> {
        let window = sprite.rect.map_or(frame, |rect| Rect { min: frame.min + rect.min, max: frame.min + rect.max });
        let (start, texels) = (window.min.as_dvec2(), window.size().as_dvec2());
        let flips = [sprite.flip_x, sprite.flip_y];
        let mut axes = [0, 1].map(|axis| Axis::plain(start[axis], texels[axis], flips[axis]));
        let (mut size, mut center) = (sprite.custom_size.unwrap_or(window.size()).as_dvec2(), DVec2::ZERO);
        if !(size.is_finite() && start.is_finite() && texels.is_finite())
            || size.x * size.y * texels.x * texels.y == 0.0
        {
            return None;
        }
        match sprite.custom_size.map(|_| &sprite.image_mode) {
            Some(SpriteImageMode::Scale(mode)) => {
                let (is_filled, share_before) = alignment(*mode);
                let is_wider = texels.x / texels.y > size.x / size.y;
                let scaled = texels * if is_wider == is_filled { size.y / texels.y } else { size.x / texels.x };
                if is_filled {
                    let shown = texels * size / scaled;
                    let start = start + (texels - shown) * share_before;
                    axes = [0, 1].map(|axis| Axis::plain(start[axis], shown[axis], flips[axis]));
                } else {
                    (size, center) = (scaled, (size - scaled) * (share_before - 0.5) * DVec2::new(1.0, -1.0));
                }
            }
            Some(&SpriteImageMode::Tiled { tile_x, tile_y, stretch_value }) => {
                for axis in [0, 1].into_iter().filter(|&axis| [tile_x, tile_y][axis]) {
                    axes[axis].periods = [texels[axis] * f64::from(stretch_value) / size[axis]; 2];
                }
            }
            Some(mode @ SpriteImageMode::Sliced(slicer)) if !mode.slice_border_out_of_bounds(window.size()) => {
                slice(&mut axes, slicer, size, texels);
            }
            Some(SpriteImageMode::Sliced(_) | SpriteImageMode::Auto) | None => {}
        }
        let cutoff = match sprite.alpha_mode {
            SpriteAlphaMode::Opaque => 0.0,
            SpriteAlphaMode::Mask(cutoff) if cutoff <= 0.0 => 0.0,
            SpriteAlphaMode::Mask(cutoff) => cutoff / sprite.color.alpha().max(0.0),
            SpriteAlphaMode::Blend => VISIBLE,
        };
        let (size, center) = (size.as_vec2(), center.as_vec2());
        Some(Self { picture: Picture { axes, cutoff }, size, center: center - anchor.0 * size })
    }
}

/// Returns whether the image fills the rectangle (rather than fitting inside it), and its alignment: 0 for the start,
/// 0.5 for the centre and 1 for the end.
fn alignment(mode: SpriteScalingMode) -> (bool, f64) {
    match mode {
        SpriteScalingMode::FillStart => (true, 0.0),
        SpriteScalingMode::FillCenter => (true, 0.5),
        SpriteScalingMode::FillEnd => (true, 1.0),
        SpriteScalingMode::FitStart => (false, 0.0),
        SpriteScalingMode::FitCenter => (false, 0.5),
        SpriteScalingMode::FitEnd => (false, 1.0),
    }
}

fn slice(axes: &mut [Axis; 2], slicer: &TextureSlicer, size: DVec2, texels: DVec2) {
    let corner_scale = (size / texels).min_element().min(slicer.max_corner_scale.into()).max(f32::EPSILON.into());
    for (index, axis) in axes.iter_mut().enumerate() {
        axis.borders = [slicer.border.min_inset, slicer.border.max_inset].map(|inset| inset[index].into());
        axis.border_texel = corner_scale / size[index];
        let (middle, drawn_middle) = axis.middle();
        axis.periods = [slicer.sides_scale_mode, slicer.center_scale_mode].map(|mode| match mode {
            SliceScaleMode::Tile { stretch_value } if stretch_value != 0.0 => {
                f64::from(stretch_value) * middle / (size[index] * drawn_middle)
            }
            SliceScaleMode::Tile { .. } | SliceScaleMode::Stretch => 1.0,
        });
    }
}
