//! Colliders for the shapes that designers draw.

use glam::{DAffine2, DVec2};

use super::document::{Document, Geometry, ObjectData, TileRef};
use super::placing::Frame;
use crate::geom::{Bounds, difference, pixel_corner, rounded};
use crate::shape::Raster;
use crate::{Baked, Capsule, Circle, Collider, Error, Mask, OwnedShape, Polygon, Pose};

/// The radius of a polyline.
const LINE_RADIUS: f32 = 1.0;

/// The colliders that together make a shape, whose own coordinates are `frame`.
pub(super) fn pieces(shape: &ObjectData, frame: Frame) -> Result<Vec<Collider>, Error> {
    shape.flaw.clone().map_or(Ok(()), Err)?;
    let (size, has_area) = (shape.size, shape.size.x != 0.0 && shape.size.y != 0.0);
    let piece = match &shape.geometry {
        Geometry::Polyline(points) => return Ok(polyline(points, frame)),
        Geometry::Polygon(points) => polygon(points, frame)?,
        Geometry::Marker => None,
        _ if !has_area => None,
        Geometry::Rectangle | Geometry::Tile(..) => Some(rectangle(size, frame)),
        Geometry::Pivoted(pivot) => Some(rectangle(size, frame.within(DAffine2::from_translation(-*pivot * size)))),
        Geometry::Ellipse => {
            let (radius, frame) = (size.x.abs() as f32 / 2.0, frame.within(DAffine2::from_scale(size / size.x.abs())));
            Some(frame.collider(Circle::new([radius; 2], radius)))
        }
        Geometry::Capsule => {
            let (radius, center) = (size.abs().min_element() / 2.0, size / 2.0);
            let [start, end] = [-1.0, 1.0].map(|side| rounded(center + side * (center.abs() - radius)));
            Some(frame.collider(Capsule::new(start, end, radius as f32)))
        }
    };
    Ok(piece.into_iter().collect())
}

/// The pieces of the shapes from Tiled's collision editor, for a tile whose pixels are placed by `frame`.
pub(super) fn pieces_of_tile(document: &Document, tile: TileRef, frame: Frame) -> Result<Vec<Collider>, Error> {
    let mut all = Vec::new();
    for shape in document.tile(tile).map_or(&[][..], |data| &data.shapes) {
        all.extend(pieces(shape, frame.within(shape.frame(DVec2::ZERO).affine()))?);
    }
    Ok(all)
}

/// A negative side runs backward from the origin.
pub(super) fn rectangle(size: DVec2, frame: Frame) -> Collider {
    frame.collider(OwnedShape::rectangle(rounded(size.min(DVec2::ZERO)), rounded(size.abs())))
}

fn polygon(points: &[DVec2], frame: Frame) -> Result<Option<Collider>, Error> {
    match Polygon::new(points.iter().map(|&point| rounded(point))) {
        Ok(polygon) => Ok(Some(frame.collider(polygon))),
        Err(Error::NoArea { .. }) => Ok(None),
        Err(_) if points.len() < 3 => Ok(None),
        Err(Error::EdgesCross { .. } | Error::RingMisplaced { .. }) => {
            let placed = points.iter().map(|&point| frame.affine().transform_point2(point));
            // Checked first, since searching a long sliver for its last pixel can take minutes.
            let size = placed.clone().fold(DVec2::MIN, DVec2::max) - placed.clone().fold(DVec2::MAX, DVec2::min);
            Mask::check_size(size.x as u64, size.y as u64)?;
            let filled = Baked::from_outline(placed.map(rounded))?;
            Ok((filled.mask.count() > 0).then(|| placed_mask(filled, frame.position)))
        }
        Err(error) => Err(error),
    }
}

/// The points are placed first, so that a scaled tile does not thicken its lines.
fn polyline(points: &[DVec2], frame: Frame) -> Vec<Collider> {
    let relative = |point: DVec2| rounded(frame.affine().transform_point2(point) - frame.position);
    let segment = |ends: &[DVec2]| Capsule::new(relative(ends[0]), relative(ends[1]), LINE_RADIUS);
    points.windows(2).map(|ends| Collider::new(segment(ends)).with_position(rounded(frame.position))).collect()
}

/// One collider at `position` that covers all the pieces. Several are drawn into a mask.
pub(super) fn joined(mut pieces: Vec<Collider>, position: DVec2) -> Result<Option<Collider>, Error> {
    if pieces.len() <= 1 {
        return Ok(pieces.pop());
    }
    let area = bounds(&pieces);
    Ok(Some(placed_mask(Baked { mask: drawn(&pieces, area)?, position: area.corner() }, position)))
}

pub(super) fn bounds(pieces: &[Collider]) -> Bounds {
    pieces.iter().map(|piece| piece.shape().0.bounds()).fold(Bounds::EMPTY, Bounds::union)
}

/// The pixels that the pieces have in `area`.
pub(super) fn drawn(pieces: &[Collider], area: Bounds) -> Result<Mask, Error> {
    let mut mask = Mask::default();
    mask.reset(area.width() as u64, area.height() as u64)?;
    for piece in pieces {
        mask.draw_raster(Raster::from(&piece.shape().0).moved(difference([0, 0], area.corner())));
    }
    Ok(mask)
}

fn placed_mask(baked: Baked, position: DVec2) -> Collider {
    let pivot = rounded(position - pixel_corner(baked.position));
    Collider::new(baked.mask).with_pose(Pose::new(rounded(position)).with_pivot(pivot))
}
