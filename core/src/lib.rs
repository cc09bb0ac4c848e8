//! Pixel-perfect 2D collision detection for games. It gives the same answers as testing every pixel, but tests many
//! pixels at once with SIMD.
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
//! | Collide with a level of tiles | [`TileMap`], and `Level` for the files of Tiled and LDtk |
//! | Make, cut, edit or trace a mask | [`Mask`] |
//! | Test two shapes, or one against a list | [`Placed`], [`Posed`] for rotation and scale, or any other [`Shape`] |
//! | Test one sprite against many copies of another | [`HitMap`] |
//! | Find every overlapping pair in a list of shapes | [`PairFinder`] |
//! | Cast rays and shapes, bounce or walk | [`AnyShape::raycast`], [`AnyShape::cast`], [`AnyShape::contact`], [`Walker`] |
//! | Find what can be seen from a point | [`Sight`] |
//! | Collide circles and polygons | [`Polygon`], [`Arena`] |
//!
//! # Conventions
//!
//! - x runs right and y down. Pixel (i, j) covers [i, i+1) × [j, j+1). A position is an image's top-left corner.
//! - You can pass a vector as anything that converts to an array, such as a tuple or a glam, mint or nalgebra
//!   vector. Results are arrays.
//! - No shape or position makes a query panic. Any `i32` position is valid, and returned coordinates are clamped to
//!   their type's range.
//! - An empty mask hits nothing, and so does a shape with a NaN, an infinity, a zero scale or a negative radius.
//! - Queries reuse their buffers, and stop allocating once those are large enough. See [Threads](#threads) for what
//!   rayon adds.
//! - Every type is `Send + Sync`.
//! - Within one version, answers do not depend on the CPU, the [`Backend`] or the number of threads.
//!
//! # Features
//!
//! `image` and `rayon` are on by default. Every query is available with all features off.
//!
//! - `image`: masks from image files.
//! - `rayon`: queries on long lists run on the caller's current rayon pool, when that is faster.
//! - `serde`: save masks, poses, shapes, tile maps, worlds and walkers. Once loaded, they behave exactly as before.
//! - `tiled`, `ldtk`: `Level`, which makes colliders from those editors' files. Each turns `image` on.
//!
//! # Threads
//!
//! Outside a rayon pool, a long job uses the global pool, and starts it if need be. If your game configures that pool,
//! build it before you call hitmask. rayon panics if it cannot start the pool's threads, and it allocates memory once in
//! every 63 jobs that it is given from outside the pool. Without the `rayon` feature, none of this applies.
#![warn(missing_docs)]

mod batch;
#[allow(unsafe_code)]
mod bitmap;
mod bits;
mod edit_log;
mod error;
mod figure;
mod geom;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod level;
mod mask;
mod motion;
mod outline;
mod pin;
mod polygon;
mod pool;
mod rtree;
#[cfg(feature = "serde")]
mod saved;
mod shape;
mod sight;
#[allow(unsafe_code)]
mod simd;
mod sort;
mod tilemap;
mod world;

pub use batch::{HitMap, Hits, PairFinder};
pub use error::{Error, ErrorKind};
pub use geom::{Capsule, Circle, Contact, Rect, Strike};
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use level::{Collides, Layer, Level, LevelObject, LevelTile, Property, Quad};
pub use mask::{Grid, Mask, Pixels, Region, Solid};
pub use motion::{Impact, Push, RayHit, Surface, Surfaces, Walker};
pub use polygon::{Arena, Edge, Polygon, Slide, Wall};
pub use shape::{AnyShape, Baked, Placed, PlacedMap, Pose, Posed, Shape, snap};
pub use sight::Sight;
pub use simd::Backend;
pub use tilemap::{Tile, TileMap};
pub use world::{Bounce, Bounced, Collider, Events, Filter, OwnedShape, World};
