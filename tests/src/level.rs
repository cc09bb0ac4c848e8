//! A tile map together with its oracle, which is a plain list of the pixels in each cell.

use std::collections::BTreeMap;

use fastrand::Rng;
use hitmask::{AnyShape, Circle, Mask, Tile, TileMap};

use crate::{Picture, gap, scatter};

pub struct CheckedMap {
    pub map: TileMap,
    pictures: Vec<Picture>,
    /// By row and then column.
    cells: BTreeMap<[i32; 2], (Tile, Vec<[i32; 2]>)>,
}

impl CheckedMap {
    /// At most about `side` pixels each way. Tiles may be smaller or larger than a cell.
    pub fn random(side: i32, rng: &mut Rng) -> Self {
        let cell = [(); 2].map(|()| [1, 3, 8, 8, 16, 21][rng.u32(..6) as usize].min(side as u32));
        let size = cell.map(|cell| rng.u32(1..=side as u32 / cell));
        let picture = |_| match rng.u8(..4) {
            0 => Picture::random(side.min(70), rng),
            1 => Picture::full(cell[0] as i32, cell[1] as i32),
            _ => Picture::random(cell[0].max(cell[1]) as i32, rng),
        };
        let pictures: Vec<Picture> = (0..4).map(picture).collect();
        let map = TileMap::new(pictures.iter().map(Picture::mask).collect(), cell, size).expect("the map is small");
        let mut checked = Self { map, pictures, cells: BTreeMap::new() };
        let edits = (size[0] * size[1] / rng.u32(1..20)).min(300);
        (0..=edits).for_each(|_| checked.edit(rng));
        checked
    }

    /// Makes a random edit: sets a cell, empties one, or erases some pixels.
    pub fn edit(&mut self, rng: &mut Rng) {
        let (cell, size) = (self.map.cell_size().map(|it| it as i32), self.map.cells().size.map(|it| it as i32));
        let [column, row] = size.map(|cells| rng.i32(0..cells));
        let (left, bottom) = (column * cell[0], (row + 1) * cell[1]);
        match rng.u8(..8) {
            0 => {
                self.map.set([column, row], None).expect("the cell is there");
                self.cells.remove(&[row, column]);
            }
            1 => {
                let (center, radius) = (scatter([left as f32, bottom as f32], 9.0, rng), 9.0 * rng.f32());
                self.map.erase(Circle::new(center, radius));
                for (_, pixels) in self.cells.values_mut() {
                    pixels.retain(|&pixel| {
                        pixel != center.map(|at| at.floor() as i32)
                            && gap(pixel.map(|value| value as f32 + 0.5), center) > radius.into()
                    });
                }
            }
            _ => {
                let index = rng.u32(..4);
                let (mut tile, mut it) = (Tile::new(index), self.pictures[index as usize].clone());
                for _ in 0..rng.u8(..4) {
                    let (width, height) = (it.width, it.height);
                    (tile, it) = match rng.u8(..3) {
                        0 => (tile.transposed(), Picture::from_fn(height, width, |[x, y]| it.get([y, x]))),
                        1 => (tile.flipped_x(), Picture::from_fn(width, height, |[x, y]| it.get([width - 1 - x, y]))),
                        _ => (tile.flipped_y(), Picture::from_fn(width, height, |[x, y]| it.get([x, height - 1 - y]))),
                    };
                }
                self.map.set([column, row], Some(tile)).expect("the cell and the tile are there");
                self.cells.insert(
                    [row, column],
                    (tile, it.solid().map(|[x, y]| [left + x, bottom - it.height + y]).collect()),
                );
            }
        }
        assert_eq!(self.map.get([column, row]), self.cells.get(&[row, column]).map(|&(tile, _)| tile));
    }

    /// The cell and tile that are drawn last at a pixel.
    pub fn tile_at(&self, pixel: [i32; 2]) -> Option<([i32; 2], Tile)> {
        let (&[row, column], &(tile, _)) = self.cells.iter().rfind(|(_, (_, pixels))| pixels.contains(&pixel))?;
        Some(([column, row], tile))
    }

    /// Every tile drawn into one mask, and where that lies when the map is at the origin.
    pub fn flattened(&self) -> (Mask, [i32; 2]) {
        const MARGIN: i32 = 70;
        let [width, height] =
            [0, 1].map(|axis| self.map.cell_size()[axis] * self.map.cells().size[axis] + MARGIN as u32);
        let mut mask = Mask::new(width, height).expect("the map is small");
        self.cells.values().flat_map(|(_, pixels)| pixels).for_each(|&[x, y]| mask.set([x, y + MARGIN], true));
        (mask, [0, -MARGIN])
    }

    /// Asks the map and one big mask the same questions about `other`, which is near `point`.
    pub fn compare(&self, flat: &(Mask, [i32; 2]), at: [i32; 2], other: AnyShape, point: [f32; 2], by: [f32; 2]) {
        let (map, flat) = (self.map.at(at), flat.0.at([at[0] + flat.1[0], at[1] + flat.1[1]]));
        let to = [point[0] + by[0], point[1] + by[1]];
        assert_eq!((map.overlaps(other), other.overlaps(map)), (flat.overlaps(other), flat.overlaps(other)));
        assert_eq!(
            (map.overlap_area(other), map.first_overlap(other)),
            (flat.overlap_area(other), flat.first_overlap(other))
        );
        assert_eq!(map.overlap_mask(other).ok(), flat.overlap_mask(other).ok());
        assert_eq!((map.cast(by, other), other.cast(by, map)), (flat.cast(by, other), other.cast(by, flat)));
        assert_eq!((map.contact(other), other.contact(map)), (flat.contact(other), other.contact(flat)));
        assert_eq!(
            (map.raycast(point, to), map.contains_point(point)),
            (flat.raycast(point, to), flat.contains_point(point))
        );
        assert_eq!(
            (map.nearest_to(point, by[0].abs()), map.bounds()),
            (flat.nearest_to(point, by[0].abs()), flat.bounds())
        );
        if let Some(hit) = map.raycast(point, to) {
            assert_eq!(map.tile_at(hit.pixel), self.tile_at([hit.pixel[0] - at[0], hit.pixel[1] - at[1]]));
        }
    }
}
