//! Where the editor draws objects and tiles.

use glam::{DAffine2, DMat2, DVec2};

use super::document::{Document, ObjectData, TileRef, TileSet};
use crate::geom::rounded;
use crate::world::body::Linear;
use crate::{Collider, OwnedShape, Pose, Tile};

/// The coordinates of something that is placed at `position`, and is turned about that.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub position: DVec2,
    radians: f32,
    /// Applied before the turn.
    local: DAffine2,
}

impl Frame {
    pub const WORLD: Self = Self { position: DVec2::ZERO, radians: 0.0, local: DAffine2::IDENTITY };

    /// The frame of something that `inner` places within this one.
    pub fn within(self, inner: DAffine2) -> Self {
        Self { local: self.local * inner, ..self }
    }

    pub fn affine(self) -> DAffine2 {
        DAffine2::from_mat2_translation(Pose::default().with_rotation(self.radians).matrix(), self.position)
            * self.local
    }

    pub fn collider(self, shape: impl Into<OwnedShape>) -> Collider {
        let (collider, matrix) = (Collider::new(shape), self.local.matrix2);
        let pivot = rounded(self.local.inverse().translation);
        if let [x, 0.0, 0.0, y] = matrix.to_cols_array() {
            let pose = Pose::new(rounded(self.position)).with_pivot(pivot).with_rotation(self.radians);
            return collider.with_pose(pose.with_scale(rounded(DVec2::new(x, y))));
        }
        let columns = self.affine().matrix2.to_cols_array().map(|number| number as f32);
        collider.placed(rounded(self.position), Linear::Matrix { pivot, columns })
    }
}

impl ObjectData {
    /// `offset` is its layer's.
    pub fn frame(&self, offset: DVec2) -> Frame {
        Frame { position: offset + self.position, radians: (self.degrees % 360.0).to_radians() as f32, ..Frame::WORLD }
    }

    /// The frame of a tile object's box, whose size is also returned. `tile_size` is used if it states none.
    pub fn tile_box(&self, offset: DVec2, set: &TileSet, tile_size: [u32; 2]) -> (Frame, DVec2) {
        let size = DVec2::select(self.size.cmpeq(DVec2::ZERO), vector(tile_size), self.size);
        (self.frame(offset).within(DAffine2::from_translation(-set.alignment * size)), size)
    }
}

impl TileSet {
    /// Takes the pixels of a tile of `tile_size` into a box of `size` that it is drawn in, before any flip or offset.
    pub fn fitting(&self, tile_size: [u32; 2], size: DVec2) -> DAffine2 {
        let scale = size / vector(tile_size).max(DVec2::ONE);
        let scale = if self.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        DAffine2::from_mat2_translation(DMat2::from_diagonal(scale), (size - scale * vector(tile_size)) / 2.0)
    }

    /// Takes the pixels of a tile to where they are drawn, from the top-left corner of their box.
    pub fn drawing(&self, tile_size: [u32; 2], size: DVec2, flips: Tile) -> DAffine2 {
        let fitting = self.fitting(tile_size, size);
        let offset = fitting.matrix2 * DVec2::from(self.offset.map(f64::from));
        DAffine2::from_translation(offset) * flipping(size, flips) * fitting
    }

    /// The size of the box in which a layer draws a tile.
    pub fn size_in_layer(&self, tile_size: [u32; 2], cell: [u32; 2]) -> [u32; 2] {
        if self.fits_grid { cell } else { tile_size }
    }
}

impl Document {
    /// The size of a tile, as far as it is known without reading an image.
    pub fn stated_size(&self, set: &TileSet, tile: TileRef) -> [u32; 2] {
        self.tile(tile).and_then(|data| data.size).unwrap_or(set.tile_size)
    }
}

/// Flips a box of `size`, keeping its bottom-left corner in place.
fn flipping(size: DVec2, flips: Tile) -> DAffine2 {
    let (axes, flipped) = match flips.is_transposed() {
        true => (DMat2::from_cols(DVec2::Y, DVec2::X), DVec2::new(size.y, size.x)),
        false => (DMat2::IDENTITY, size),
    };
    let signs =
        DVec2::from([flips.is_flipped_x(), flips.is_flipped_y()].map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }));
    let corner = (flipped - flipped * signs) / 2.0 + DVec2::new(0.0, size.y - flipped.y);
    DAffine2::from_mat2_translation(DMat2::from_diagonal(signs) * axes, corner)
}

pub(super) fn vector(size: [u32; 2]) -> DVec2 {
    DVec2::from(size.map(f64::from))
}
