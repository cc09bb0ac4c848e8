//! An image under inspection: its pose, and the rule that makes its mask.

use std::f32::consts::TAU;

use glam::{DAffine2, DVec2, IVec2, Vec2};
use hitmask::{Mask, Pose, Posed, Solid};
use image::{Pixel, Rgba};

use crate::sprite::Sprite;

/// Limits on an image's longer side on screen, in pixels: the maximum at the start, and the range of scaling.
const START_SPAN: f32 = 320.0;
const MIN_SPAN: f32 = 8.0;
const MAX_SPAN: f32 = 2048.0;
const THRESHOLDS: [u8; 12] = [0, 7, 15, 31, 63, 95, 127, 159, 191, 223, 247, 254];
/// The point at which hitmask samples a world pixel: its centre, offset slightly to break ties.
const SAMPLE: DVec2 = DVec2::new(0.5 + 1.0 / 2048.0, 0.5 + 1.0 / 4096.0);

/// Where an image is on screen. It turns, scales and flips about its middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub center: Vec2,
    pub radians: f32,
    /// Negative on a flipped axis.
    pub scale: Vec2,
}

impl Placement {
    /// Shrinks a large image to fit, and enlarges a small one by a whole factor.
    fn fitted(size: IVec2, center: Vec2) -> Self {
        let fit = START_SPAN / size.max_element().max(1) as f32;
        Self { center, radians: 0.0, scale: Vec2::splat(if fit < 1.0 { fit } else { fit.floor() }) }
    }

    pub fn turn(&mut self, radians: f32) {
        self.radians = (self.radians + radians).rem_euclid(TAU);
    }

    /// Mirrors what is on screen: `signs` is -1 on the axis to reverse.
    pub fn flip(&mut self, signs: Vec2) {
        self.scale *= signs;
        self.turn(-2.0 * self.radians);
    }
}

pub struct Subject {
    pub sprite: Sprite,
    pub placement: Placement,
    /// The number of solid pixels in the mask, before it is posed.
    pub count: u64,
    start: Placement,
    threshold_index: usize,
    color_key: Option<[u8; 3]>,
    least_alpha: u8,
    most_alpha: u8,
    is_one_color: bool,
}

impl Subject {
    pub fn new(sprite: Sprite, center: Vec2) -> Self {
        let start = Placement::fitted(sprite.size(), center);
        let pixels = || sprite.picture.pixels();
        Self {
            placement: start,
            count: sprite.mask.count(),
            start,
            threshold_index: 0,
            color_key: None,
            least_alpha: pixels().map(|pixel| pixel[3]).min().unwrap_or(0),
            most_alpha: pixels().map(|pixel| pixel[3]).max().unwrap_or(0),
            is_one_color: pixels().zip(pixels().skip(1)).all(|(pixel, next)| pixel.to_rgb() == next.to_rgb()),
            sprite,
        }
    }

    pub fn put_back(&mut self) {
        self.placement = self.start;
    }

    pub fn zoom(&mut self, factor: f32) {
        let side = self.sprite.size().max_element().max(1) as f32;
        let scale = (self.placement.scale.x.abs() * factor).clamp(MIN_SPAN / side, MAX_SPAN / side);
        self.placement.scale = self.placement.scale.signum() * scale;
    }

    pub fn solid(&self) -> Solid {
        match (self.color_key, THRESHOLDS[self.threshold_index]) {
            (Some(color), _) => Solid::NotColor(color),
            (None, 0) => Solid::Visible,
            (None, threshold) => Solid::AlphaAbove(threshold),
        }
    }

    /// Changes the alpha threshold. This also turns the colour key off, since a mask is built by only one rule.
    pub fn shift_threshold(&mut self, levels: isize) {
        self.threshold_index = self.threshold_index.saturating_add_signed(levels).min(THRESHOLDS.len() - 1);
        self.color_key = None;
        self.rebuild_mask();
    }

    pub fn toggle_color_key(&mut self) {
        let corner = self.sprite.picture.get_pixel_checked(0, 0).map(|pixel| pixel.to_rgb().0);
        self.color_key = corner.filter(|_| self.color_key.is_none());
        self.rebuild_mask();
    }

    fn rebuild_mask(&mut self) {
        let picture = &self.sprite.picture;
        self.sprite.mask = Mask::from_rgba(picture.width(), picture.height(), picture, self.solid())
            .expect("this picture has made a mask before");
        self.count = self.sprite.mask.count();
    }

    /// What is wrong with the mask, and what to try.
    pub fn warning(&self) -> Option<&'static str> {
        let is_full = self.count == self.sprite.picture.pixels().len() as u64;
        Some(match self.count {
            0 if self.most_alpha == 0 => "is empty: every pixel is transparent. Export it again with a visible layer",
            0 if self.color_key.is_some() => "is empty: all of it has the key colour. Select it and press K",
            0 => "is empty: no alpha is above the threshold. Select it and press A to lower that",
            _ if !is_full => return None,
            _ if self.least_alpha < self.most_alpha => {
                "is wholly solid: even its faintest pixels count. Select it and press D to raise the threshold"
            }
            _ if self.is_one_color => {
                "is wholly solid: it is one flat colour. Unless it is a box, export it with alpha"
            }
            _ => "is wholly solid: nothing is transparent. Select it and press K to clear its top-left colour",
        })
    }

    fn pivot(&self) -> Vec2 {
        self.sprite.size().as_vec2() / 2.0
    }

    pub fn posed(&self) -> Posed<'_> {
        let Placement { center, radians, scale } = self.placement;
        self.sprite.mask.posed(Pose::new(center).with_pivot(self.pivot()).with_rotation(radians).with_scale(scale))
    }

    fn image_to_screen(&self) -> DAffine2 {
        let Placement { center, radians, scale } = self.placement;
        DAffine2::from_scale_angle_translation(scale.as_dvec2(), radians.into(), center.as_dvec2())
            * DAffine2::from_translation(-self.pivot().as_dvec2())
    }

    /// The image's corners on screen.
    pub fn corners(&self) -> [Vec2; 4] {
        let (size, to_screen) = (self.sprite.size().as_dvec2(), self.image_to_screen());
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| to_screen.transform_point2(corner * size).as_vec2())
    }

    /// The nearest-neighbour colour at each screen pixel; none outside the image.
    pub fn sampler(&self) -> impl Fn(IVec2) -> Option<Rgba<u8>> {
        let to_image = self.image_to_screen().inverse();
        move |pixel| {
            let point = to_image.transform_point2(pixel.as_dvec2() + SAMPLE);
            let color = self.sprite.picture.get_pixel_checked(point.x as u32, point.y as u32);
            color.filter(|_| point.cmpge(DVec2::ZERO).all()).copied()
        }
    }
}
