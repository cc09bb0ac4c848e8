//! The collider of an object.

use glam::DVec2;

use super::Collides;
use super::art::Art;
use super::document::{Geometry, ObjectData, TileRef};
use super::outline::{joined, pieces, pieces_of_tile, rectangle};
use super::placing::Frame;
use crate::{Collider, Error, Solid, Tile};

/// `offset` is the object's layer's.
pub(super) fn build(
    art: Art,
    object: &ObjectData,
    offset: DVec2,
    collides: Collides,
) -> Result<Option<Collider>, Error> {
    let frame = object.frame(offset);
    let (Geometry::Tile(tile, flips), None) = (&object.geometry, &object.flaw) else {
        return joined(pieces(object, frame)?, frame.position);
    };
    let stated = || art.document.set(*tile).map(|set| (set, art.document.stated_size(set, *tile)));
    match collides {
        Collides::Nothing => Ok(None),
        Collides::Cell => {
            let (set, tile_size) = stated()?;
            let (frame, size) = object.tile_box(offset, set, tile_size);
            if size.x == 0.0 || size.y == 0.0 {
                return Ok(None);
            }
            // The editor draws the box where the tile set's offset puts the art.
            let offset = set.fitting(tile_size, size).matrix2 * DVec2::from(set.offset.map(f64::from));
            Ok(Some(rectangle(size, frame.within(glam::DAffine2::from_translation(offset)))))
        }
        Collides::Shapes => {
            let (set, tile_size) = stated()?;
            let (frame, size) = object.tile_box(offset, set, tile_size);
            joined(
                pieces_of_tile(art.document, *tile, frame.within(set.drawing(tile_size, size, *flips)))?,
                frame.position,
            )
        }
        Collides::Art(solid) => {
            let frame = art_frame(art, object, offset, (*tile, *flips), solid)?;
            Ok(Some(frame.collider(art.tile(art.shown(*tile), solid)?)))
        }
    }
}

/// Places the pixels that a tile object shows.
pub(super) fn art_frame(
    art: Art,
    object: &ObjectData,
    offset: DVec2,
    (tile, flips): (TileRef, Tile),
    solid: Solid,
) -> Result<Frame, Error> {
    let set = art.document.set(tile)?;
    let (frame, size) = object.tile_box(offset, set, art.part(tile, solid)?.1.size);
    Ok(frame.within(set.drawing(art.part(art.shown(tile), solid)?.1.size, size, flips)))
}
