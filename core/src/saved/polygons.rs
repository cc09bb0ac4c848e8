//! Saves polygons and arenas. A polygon is stored as its original vertices plus its placement, because the placed
//! vertices are rounded and may not form a valid polygon.

use serde::{Deserialize, Serialize};

use super::exact::{Exact, Pair, exact, plain};
use super::{Refusal, saved_as};
use crate::{Arena, Polygon};

saved_as!(Polygon, SavedPolygon);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum SavedPolygon {
    V1 { outline: Vec<Pair>, holes: Vec<Vec<Pair>>, placement: Option<(Pair, Exact<f32>)> },
}

impl SavedPolygon {
    pub fn of(polygon: &Polygon) -> Self {
        let mut rings = polygon.built_rings().map(|ring| ring.iter().copied().map(exact).collect());
        Self::V1 {
            outline: rings.next().unwrap_or_default(),
            holes: rings.collect(),
            placement: polygon.placement.map(|(position, radians)| (exact(position), Exact(radians))),
        }
    }

    /// Roughly the memory that it takes once loaded.
    pub fn bytes(&self) -> u64 {
        let Self::V1 { outline, holes, .. } = self;
        holes.iter().chain([outline]).map(|ring| ring_bytes(ring.len() as u64)).sum()
    }

    pub fn load(self) -> Result<Polygon, Refusal> {
        let Self::V1 { outline, holes, placement } = self;
        let points = |ring: Vec<Pair>| ring.into_iter().map(plain);
        let mut polygon = Polygon::with_holes(points(outline), holes.into_iter().map(points))?;
        if let Some((position, radians)) = placement {
            polygon.place(plain(position), radians.0);
        }
        Ok(polygon)
    }
}

/// A generous estimate for a ring with its index.
pub(super) fn ring_bytes(vertices: u64) -> u64 {
    512 + 64 * vertices
}

saved_as!(Arena, SavedArena);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedArena {
    V1 { obstacles: Vec<SavedPolygon>, frame: Option<SavedPolygon> },
}

impl SavedArena {
    fn of(arena: &Arena) -> Self {
        Self::V1 {
            obstacles: arena.obstacles().iter().map(SavedPolygon::of).collect(),
            frame: arena.frame().map(SavedPolygon::of),
        }
    }

    fn load(self) -> Result<Arena, Refusal> {
        let Self::V1 { obstacles, frame } = self;
        let load = |(index, obstacle): (usize, SavedPolygon)| {
            obstacle.load().map_err(|cause| format!("obstacle {index}: {cause}"))
        };
        let arena = Arena::new(obstacles.into_iter().enumerate().map(load).collect::<Result<Vec<_>, _>>()?);
        Ok(match frame {
            Some(frame) => arena.with_frame(frame.load().map_err(|cause| format!("the frame: {cause}"))?),
            None => arena,
        })
    }
}
