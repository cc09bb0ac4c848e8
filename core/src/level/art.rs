//! Masks from a level's images.

use std::io::Cursor;
use std::sync::{Arc, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;

use super::document::{Document, Image, MaskKey, SetKind, TileRef, TileSet};
use super::files::{Read, damaged, in_file, unplaceable};
use crate::mask::file::{decode_rgba, io_error, unreadable};
use crate::{Error, ErrorKind, Mask, Rect, Solid};

#[derive(Clone, Copy)]
pub(super) struct Art<'a> {
    pub document: &'a Document,
    pub read: Read<'a>,
}

impl<'a> Art<'a> {
    pub fn image(self, image: &Image, solid: Solid) -> Result<Arc<Mask>, Error> {
        let mask = || self.decoded(image, solid).map(Arc::new).map_err(|cause| in_file(&image.path, cause));
        self.remembered((image.clone(), solid, None), &mask)
    }

    fn decoded(self, image: &Image, solid: Solid) -> Result<Mask, Error> {
        let bytes = match &image.embedded {
            Some(text) => from_base64(text)?,
            None => (self.read)(&image.path).map_err(io_error)?,
        };
        let mut pixels = decode_rgba(&mut Cursor::new(bytes)).map_err(|cause| with_true_cause(image, cause))?;
        if let Some([red, green, blue]) = image.transparent {
            pixels.pixels_mut().filter(|pixel| pixel.0 == [red, green, blue, 255]).for_each(|pixel| pixel[3] = 0);
        }
        Mask::from_rgba(pixels.width(), pixels.height(), &pixels, solid)
    }

    fn remembered(self, key: MaskKey, make: &dyn Fn() -> Result<Arc<Mask>, Error>) -> Result<Arc<Mask>, Error> {
        let masks = || self.document.masks.lock().unwrap_or_else(PoisonError::into_inner);
        let known = masks().get(&key).cloned();
        known.unwrap_or_else(|| {
            let mask = make();
            // A file that could not be read may arrive later.
            if !mask.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Io)) {
                masks().insert(key, mask.clone());
            }
            mask
        })
    }

    /// What the editor shows for a tile: its first frame, if it is animated.
    pub fn shown(self, tile: TileRef) -> TileRef {
        TileRef { id: self.document.tile(tile).and_then(|data| data.first_frame).unwrap_or(tile.id), ..tile }
    }

    /// The mask of a tile's own image.
    pub fn tile(self, tile: TileRef, solid: Solid) -> Result<Arc<Mask>, Error> {
        let (image, part) = self.part(tile, solid)?;
        let whole = self.image(image, solid)?;
        if part == Rect::new([0, 0], [whole.width(), whole.height()]) {
            return Ok(whole);
        }
        self.remembered((image.clone(), solid, Some(part)), &|| {
            let mut mask = Mask::new(part.size[0], part.size[1])?;
            mask.draw(whole.at(part.position.map(|along| -along)));
            Ok(mask.into())
        })
    }

    /// A tile's image, and its part of that.
    pub fn part(self, tile: TileRef, solid: Solid) -> Result<(&'a Image, Rect), Error> {
        let (set, data) = (self.document.set(tile)?, self.document.tile(tile));
        let missing = |detail: &str| {
            let reason = format!("there is no tile {} in the set {:?}{detail}", tile.id, set.name);
            unplaceable(reason, "restore it, or erase it in the editor")
        };
        match &set.kind {
            SetKind::Sheet { image, margin, spacing } => {
                let [columns, rows] = self.sheet_size(set, solid)?;
                if tile.id >= columns * rows {
                    return Err(missing(&format!(", whose image holds {}", columns * rows)));
                }
                let start = |place: u32, side: u32| (margin + place * side + place * spacing) as i32;
                let corner = [start(tile.id % columns, set.tile_size[0]), start(tile.id / columns, set.tile_size[1])];
                Ok((image, Rect::new(corner, set.tile_size)))
            }
            SetKind::Atlas(Some(image)) => Ok((image, data.ok_or_else(|| missing(""))?.part)),
            SetKind::Atlas(None) | SetKind::Values => Err(unplaceable(
                format!("the tile set {:?} has no image file", set.name),
                "let it collide by its cells",
            )),
            SetKind::Collection => {
                let (image, part) =
                    data.and_then(|it| Some((it.image.as_ref()?, it.part))).ok_or_else(|| missing(""))?;
                let whole = self.image(image, solid)?;
                let [width, height] = [whole.width(), whole.height()];
                let side = |stated: u32, whole: u32| if stated == 0 { whole } else { stated };
                let rect = Rect::new(part.position, [side(part.size[0], width), side(part.size[1], height)]);
                match whole.bitmap.frame().holds(rect.pixels()) {
                    true => Ok((image, rect)),
                    false => Err(in_file(&image.path, unreadable(Error::OutsideImage { rect, width, height }))),
                }
            }
        }
    }

    /// The number of columns and rows in a sheet. As in Tiled, it comes from the image, whatever the tile set states.
    pub fn sheet_size(self, set: &TileSet, solid: Solid) -> Result<[u32; 2], Error> {
        let SetKind::Sheet { image, margin, spacing } = &set.kind else { return Ok([0, 0]) };
        let (sheet, spacing) = (self.image(image, solid)?, u64::from(*spacing));
        Ok([(sheet.width(), set.tile_size[0]), (sheet.height(), set.tile_size[1])].map(|(side, tile)| {
            ((u64::from(side.saturating_sub(*margin)) + spacing) / (u64::from(tile) + spacing)) as u32
        }))
    }
}

/// Editors also take vector art, other programs' documents and whole maps as images, and no decoder knows those.
fn with_true_cause(image: &Image, cause: Error) -> Error {
    let is_raster = image.embedded.is_some() || ImageFormat::from_path(&image.path).is_ok();
    match image.path.extension() {
        Some(extension) if !is_raster && cause.kind() == ErrorKind::Malformed => {
            unplaceable(format!("a .{} file is not a raster image", extension.display()), "export it as a PNG")
        }
        _ => cause,
    }
}

/// Line breaks and spaces may come anywhere.
pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, Error> {
    BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).map_err(damaged)
}
