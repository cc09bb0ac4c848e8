//! The art of a level's layers, from files or from embedded bytes.

use std::{collections::HashMap, io, path::Path, sync::Arc};

use anyhow::{Context, Result};
use glam::{Affine2, IVec2, UVec2, Vec2};
use hitmask::{Layer, Quad};
use image::RgbaImage;

use crate::{canvas::Canvas, rect::Rect};

pub type Read<'a> = &'a (dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync);

/// Parts of images, from the back to the front.
#[derive(Default)]
pub struct MapArt {
    images: HashMap<Arc<Path>, Arc<RgbaImage>>,
    pieces: Vec<Piece>,
}

struct Piece {
    image: Arc<RgbaImage>,
    transparent: Option<[u8; 3]>,
    corner: IVec2,
    size: Vec2,
    from_level: Affine2,
    /// The pixels of the level that it may cover.
    area: Rect,
}

impl MapArt {
    /// Puts a layer in front of the others, and returns whether it shows anything.
    pub fn add(&mut self, layer: Layer<'_>, read: Read<'_>) -> Result<bool> {
        let quads = layer.quads()?;
        for quad in &quads {
            let image = self.image(&quad.image, read).with_context(|| quad.image.display().to_string())?;
            self.pieces.push(Piece::new(quad, image));
        }
        Ok(!quads.is_empty())
    }

    fn image(&mut self, path: &Arc<Path>, read: Read<'_>) -> Result<Arc<RgbaImage>> {
        if !self.images.contains_key(path) {
            self.images.insert(path.clone(), demo_files::decode_picture(&read(path)?)?.into());
        }
        Ok(self.images[path].clone())
    }

    /// `camera` is the level's pixel that appears at the canvas's top-left corner.
    pub fn draw(&self, canvas: &mut Canvas, camera: IVec2) {
        let view = Rect::new(camera, crate::canvas::SIZE);
        for piece in self.pieces.iter().filter(|piece| piece.area.overlaps(view)) {
            let Rect { min, max } = piece.area.intersection(view);
            canvas.paint(Rect::new(min - camera, max - min), |pixel| piece.color_at(pixel + camera));
        }
    }
}

impl Piece {
    fn new(quad: &Quad, image: Arc<RgbaImage>) -> Self {
        let (to_level, size) = (Affine2::from_cols_array(&quad.transform), UVec2::from(quad.source.size).as_vec2());
        let corners = [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size].map(|it| to_level.transform_point2(it));
        let area = Rect {
            min: corners.into_iter().fold(Vec2::MAX, Vec2::min).floor().as_ivec2(),
            max: corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil().as_ivec2(),
        };
        let corner = quad.source.position.into();
        Self { image, transparent: quad.transparent, corner, size, from_level: to_level.inverse(), area }
    }

    fn color_at(&self, pixel: IVec2) -> Option<image::Rgba<u8>> {
        let point = self.from_level.transform_point2(pixel.as_vec2() + 0.5);
        let is_inside = point.cmpge(Vec2::ZERO).all() && point.cmplt(self.size).all();
        let source = is_inside.then(|| self.corner + point.as_ivec2())?;
        let color = *self.image.get_pixel_checked(source.x.try_into().ok()?, source.y.try_into().ok()?)?;
        let is_keyed = self.transparent.is_some_and(|[red, green, blue]| color.0 == [red, green, blue, 255]);
        (color[3] > 0 && !is_keyed).then_some(color)
    }
}
