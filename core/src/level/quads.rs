//! What the editor draws for a layer.

use std::path::Path;
use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::art::Art;
use super::decoded::Decoded;
use super::document::{Cells, Content, DrawOrder, Geometry, Gid, Image, LayerData, ObjectData, SetKind, Tiles};
use super::files::{resolved, too_large};
use super::object_collider::art_frame;
use super::placing::vector;
use crate::geom::{Point, pixel_corner, widen};
use crate::sort::sort_by;
use crate::{Error, Rect, Solid};

/// A small file can hold a layer whose quads would fill the memory.
const MAX_QUADS: usize = 1 << 22;

/// A part of an image, and where the editor draws it. [`Layer::quads`](crate::Layer::quads) lists them, so that a game
/// can draw a level without parsing it again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// The image's file, as [`Level::images`](crate::Level::images) names it.
    pub image: Arc<Path>,
    /// A colour of the image that is not drawn.
    pub transparent: Option<[u8; 3]>,
    /// The part of the image. At the edge of a sheet from LDtk, it may reach outside the image.
    pub source: Rect,
    /// Takes a point of that part to the level, in the form that [`Mask::transformed`](crate::Mask::transformed) takes.
    pub transform: [f32; 6],
}

pub(super) fn of(art: Art, layer: &LayerData) -> Result<Vec<Quad>, Error> {
    match &layer.content {
        Content::Group(_) | Content::Image(None) => Ok(Vec::new()),
        Content::Flawed { error, .. } => Err(error.clone()),
        Content::Image(Some(image)) => {
            let mask = art.image(image, Solid::Visible)?;
            let whole = Rect::new([0, 0], [mask.width(), mask.height()]);
            Ok(Vec::from_iter(quad((image, whole), DAffine2::from_translation(layer.position))))
        }
        Content::Objects(objects) => {
            let mut objects = Vec::from_iter(objects);
            if let DrawOrder::TopDown = layer.draw_order {
                objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
            }
            objects.into_iter().filter_map(|object| of_object(art, object, layer.position).transpose()).collect()
        }
        Content::Tiles(tiles @ Tiles { cells: Cells::Loose { tiles: loose, .. }, .. }) => {
            let at = |&(corner, gid)| of_tile(art, tiles, gid, &|_| layer.position + pixel_corner(widen(corner)));
            loose.iter().filter_map(|tile| at(tile).transpose()).collect()
        }
        Content::Tiles(tiles) => of_grid(art, tiles, layer),
    }
}

fn of_grid(art: Art, tiles: &Tiles, layer: &LayerData) -> Result<Vec<Quad>, Error> {
    let mut cells = Vec::from_iter(Decoded::decode(tiles)?.iter().take(MAX_QUADS + 1));
    if cells.len() > MAX_QUADS {
        return Err(too_large(format!("it has over {MAX_QUADS} tiles to draw"), "divide it into several layers"));
    }
    if let DrawOrder::Rows([across, down]) = layer.draw_order {
        sort_by(&mut cells, &|([a, b], _), ([c, d], _)| (b * down, a * across).cmp(&(d * down, c * across)));
    }
    let in_cell = |([column, row], gid): (Point, Gid)| {
        let bottom_left = layer.position + pixel_corner([column, row + 1]) * vector(tiles.cell);
        of_tile(art, tiles, gid, &|size| bottom_left - size.with_x(0.0)).transpose()
    };
    cells.into_iter().filter_map(in_cell).collect()
}

fn of_object(art: Art, object: &ObjectData, offset: DVec2) -> Result<Option<Quad>, Error> {
    let (Geometry::Tile(tile, flips), false) = (&object.geometry, object.is_hidden) else { return Ok(None) };
    let frame = art_frame(art, object, offset, (*tile, *flips), Solid::Visible)?;
    Ok(quad(art.part(art.shown(*tile), Solid::Visible)?, frame.affine()))
}

/// `corner` gives the top-left corner of a box of that size.
fn of_tile(art: Art, tiles: &Tiles, gid: Gid, corner: &dyn Fn(DVec2) -> DVec2) -> Result<Option<Quad>, Error> {
    let tile = tiles.numbering.find(gid.id())?;
    let set = art.document.set(tile)?;
    if matches!(set.kind, SetKind::Values | SetKind::Atlas(None)) {
        return Ok(None);
    }
    let size = vector(set.size_in_layer(art.part(tile, Solid::Visible)?.1.size, tiles.cell));
    let part = art.part(art.shown(tile), Solid::Visible)?;
    Ok(quad(part, DAffine2::from_translation(corner(size)) * set.drawing(part.1.size, size, gid.tile(0))))
}

fn quad((image, source): (&Image, Rect), affine: DAffine2) -> Option<Quad> {
    let transform = affine.to_cols_array().map(|number| number as f32);
    let quad = Quad { image: resolved(&image.path).into(), transparent: image.transparent, source, transform };
    image.embedded.is_none().then_some(quad)
}
