//! Exact 2D collision for games: the answers of the per-pixel loop, from word-wide ANDs in SIMD lanes.
//!
//! ```
//! use hitmask::{Hits, Mask};
//!
//! let rock = Mask::from_fn(32, 32, |[x, y]| (x - 16).pow(2) + (y - 16).pow(2) < 256)?;
//! assert!(!rock.at([0, 0]).overlaps(rock.at([28, 28]))); // Only the boxes' corners meet.
//!
//! let (rocks, mut hits) = ([[90, 0], [20, 10], [28, 28]], Hits::new());
//! rock.at([0, 0]).hits(&rocks, |&position| rock.at(position), &mut hits);
//! assert!(hits.iter().eq([1]));
//! # Ok::<(), hitmask::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Keep colliders under your own keys, with layers, events and queries | [`World`] |
//! | Collide with a level of tiles | [`TileMap`] |
//! | Make, cut, edit or trace a mask | [`Mask`] |
//! | Test two shapes, or one against a list | [`Placed`], [`Posed`] with rotation and scale, and every other [`Shape`] |
//! | Test one sprite against many copies of another | [`HitMap`] |
//! | Find every pair in a crowd | [`PairFinder`] |
//! | Cast rays and shapes, bounce or walk | [`AnyShape::raycast`], [`AnyShape::cast`], [`AnyShape::contact`], [`Walker`] |
//! | Collide circles and polygons | [`Polygon`], [`Arena`] |
//!
//! # Conventions
//!
//! - x runs right and y down. Pixel (i, j) covers [i, i+1) × [j, j+1). A position is an image's top-left corner.
//! - Vectors come in as anything that converts to an array, such as tuples and glam's, mint's or nalgebra's
//!   vectors, and go out as arrays.
//! - Queries do not panic. Any `i32` position is valid, and returned coordinates saturate. An empty mask, a NaN,
//!   an infinity, a zero scale or a negative radius hits nothing.
//! - Once buffers have grown, queries allocate nothing, but for a move among more than 64 obstacles.
//! - Every type is `Send + Sync`.
//! - Within one version, answers do not depend on the CPU, the [`Backend`] or the number of threads.
//!
//! # Features
//!
//! `image` and `rayon` are on by default. Every query exists with no feature.
//!
//! - `image`: masks from image files.
//! - `rayon`: long lists and crowds run on the caller's current rayon pool, where that pays.
//! - `serde`: masks, poses, shapes, tile maps, worlds and walkers can be saved, and go on exactly when loaded.
//! - `tiled`: tile maps from Tiled's `.tmx` files. It turns `image` on.
#![warn(missing_docs)]

mod batch;
#[allow(unsafe_code)]
mod bitmap;
mod bits;
mod error;
mod figure;
mod geom;
mod mask;
mod motion;
mod outline;
mod pin;
mod polygon;
#[cfg(feature = "serde")]
mod saved;
mod shape;
#[allow(unsafe_code)]
mod simd;
#[cfg(feature = "tiled")]
mod tiled;
mod tilemap;
mod world;

pub use batch::{HitMap, Hits, PairFinder};
pub use error::Error;
pub use geom::Rect;
pub use mask::{Grid, Mask, Pixels, Region, Solid};
pub use motion::{Impact, Push, RayHit, Surface, Surfaces, Walker};
pub use polygon::{Arena, Capsule, Circle, Contact, Edge, Polygon, Slide, Strike, Wall};
pub use shape::{AnyShape, Baked, Placed, PlacedMap, Pose, Posed, Shape, snap};
pub use simd::Backend;
pub use tilemap::{Tile, TileMap};
pub use world::{Collider, Events, Filter, OwnedShape, World};
