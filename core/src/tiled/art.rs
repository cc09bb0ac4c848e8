//! Masks from tile sets.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::PathBuf;

use tiled::{Image, Map, TileRenderSize, Tileset};

use super::{Read, in_file, unplaceable};
use crate::mask::file::{decode_rgba, unreadable};
use crate::{Error, Mask, Rect, Solid};

/// Global ids up to this one keep their numbers. Later ones are packed, so that memory does not follow them.
const KEPT_IDS: u32 = 1 << 16;

/// A tile set's place in the map, and a tile's id in that set.
type Key = (usize, u32);

#[derive(Default)]
pub(super) struct Tiles {
    pub masks: Vec<Mask>,
    pub offsets: Vec<[i32; 2]>,
    pub indices: BTreeMap<Key, u32>,
}

impl Tiles {
    /// The tiles in use, and the others of their sheets, which a game may set later.
    pub fn cut(
        map: &Map,
        first_ids: &[u32],
        used: &BTreeSet<Key>,
        solid: Solid,
        read: Read<'_>,
    ) -> Result<Self, Error> {
        let (mut tiles, mut art) = (Self::default(), Art { read, solid, images: BTreeMap::new() });
        let cell = [map.tile_width, map.tile_height];
        for (place, (set, &first)) in map.tilesets().iter().zip(first_ids).enumerate() {
            let in_use = used.range((place, 0)..=(place, u32::MAX));
            if let (Some(image), Some(_)) = (&set.image, in_use.clone().next()) {
                let [columns, rows] = sheet_size(set, art.image(image, true)?);
                let end = first_ids.get(place + 1).map_or(u32::MAX, |&next| next).min(KEPT_IDS + 1);
                for id in (0..end.saturating_sub(first).min(columns * rows)).filter(|&id| !used.contains(&(place, id)))
                {
                    // A flaw in a tile that is not in use does not spoil the layer.
                    if let Ok(mask) = art.drawn(set, id, cell) {
                        tiles.put(first + id - 1, mask, set);
                    }
                }
            }
            for &(_, id) in in_use {
                if first == 0 {
                    let reason = format!("the global id {id} is in no tile set");
                    return Err(unplaceable(reason, "add its tile set, or erase it in Tiled"));
                }
                let index =
                    if first + id <= KEPT_IDS { first + id - 1 } else { KEPT_IDS.max(tiles.masks.len() as u32) };
                tiles.put(index, art.drawn(set, id, cell)?, set);
                tiles.indices.insert((place, id), index);
            }
        }
        Ok(tiles)
    }

    fn put(&mut self, index: u32, mask: Mask, set: &Tileset) {
        let (index, length) = (index as usize, self.masks.len().max(index as usize + 1));
        self.masks.resize_with(length, Mask::default);
        self.offsets.resize(length, [0, 0]);
        (self.masks[index], self.offsets[index]) = (mask, [set.offset_x, set.offset_y]);
    }
}

struct Art<'a> {
    read: Read<'a>,
    solid: Solid,
    images: BTreeMap<(PathBuf, Option<[u8; 4]>), Mask>,
}

impl Art<'_> {
    /// Tiled applies a transparent colour to sheets only.
    fn image(&mut self, image: &Image, is_sheet: bool) -> Result<&Mask, Error> {
        let clear =
            image.transparent_colour.filter(|_| is_sheet).map(|color| [color.red, color.green, color.blue, 255]);
        let key = (image.source.clone(), clear);
        if !self.images.contains_key(&key) {
            let bytes = (self.read)(&image.source).map_err(unreadable);
            let mask = bytes.and_then(|bytes| decode_rgba(Cursor::new(bytes))).and_then(|mut pixels| {
                pixels.pixels_mut().filter(|pixel| Some(pixel.0) == clear).for_each(|pixel| pixel[3] = 0);
                Mask::from_rgba(pixels.width(), pixels.height(), &pixels, self.solid)
            });
            self.images.insert(key.clone(), mask.map_err(|cause| in_file(&image.source, cause))?);
        }
        Ok(&self.images[&key])
    }

    /// What Tiled draws for a tile: its first frame, if it is animated.
    fn drawn(&mut self, set: &Tileset, id: u32, cell: [u32; 2]) -> Result<Mask, Error> {
        let size = |mask: &Mask| [mask.width(), mask.height()];
        let own = self.still(set, id)?;
        let own_size = size(&own);
        let frame = set.get_tile(id).and_then(|tile| Some(tile.animation.as_ref()?.first()?.tile_id));
        let mask = frame.map_or(Ok(own), |frame| self.still(set, frame))?;
        let (drawn_size, remedy) = match set.tile_render_size {
            TileRenderSize::Grid => (cell, "set Tile Render Size to Tile Size, and scale the art"),
            TileRenderSize::Tile => (own_size, "give it a first frame of its own size"),
        };
        if size(&mask) != drawn_size {
            let reason = format!("tile {id} of {:?} is scaled from {:?} to {drawn_size:?}", set.name, size(&mask));
            return Err(unplaceable(reason, remedy));
        }
        Ok(mask)
    }

    fn still(&mut self, set: &Tileset, id: u32) -> Result<Mask, Error> {
        let missing = |detail: String| {
            unplaceable(
                format!("there is no tile {id} in the set {:?}{detail}", set.name),
                "restore it, or erase it in Tiled",
            )
        };
        if let Some(image) = &set.image {
            let sheet = self.image(image, true)?;
            let [columns, rows] = sheet_size(set, sheet);
            if id >= columns * rows {
                return Err(missing(format!(", whose image holds {}", columns * rows)));
            }
            let start = |place: u32, side: u32| (set.margin + place * side + place * set.spacing) as i32;
            let corner = [start(id % columns, set.tile_width), start(id / columns, set.tile_height)];
            return sheet.cropped(Rect::new(corner, [set.tile_width, set.tile_height]));
        }
        let tile = set.get_tile(id).and_then(|tile| tile.image.clone().zip(tile.image_rect));
        let (image, part) = tile.ok_or_else(|| missing(String::new()))?;
        let whole = self.image(&image, false)?;
        // Screening states every image's size as zero, which a tile with no rectangle of its own inherits.
        let side = |stated: i32, whole: u32| if stated == 0 { whole } else { stated as u32 };
        let rect = Rect::new([part.x, part.y], [side(part.width, whole.width()), side(part.height, whole.height())]);
        whole.cropped(rect).map_err(|cause| in_file(&image.source, cause))
    }
}

/// Columns and rows. As in Tiled, the image decides, whatever the set states.
fn sheet_size(set: &Tileset, sheet: &Mask) -> [u32; 2] {
    let spacing = u64::from(set.spacing);
    [(sheet.width(), set.tile_width), (sheet.height(), set.tile_height)].map(|(side, tile)| {
        ((u64::from(side.saturating_sub(set.margin)) + spacing) / (u64::from(tile) + spacing)) as u32
    })
}
